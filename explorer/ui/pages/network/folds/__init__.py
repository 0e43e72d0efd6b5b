"""The cards and charts of the Folds view."""
