"""The Next word page."""
