"""The cards and views of the Weights page."""
