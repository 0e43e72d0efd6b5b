"""The cards and controls of the Confidence view."""
