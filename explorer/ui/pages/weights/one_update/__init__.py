"""The cards of the One update view."""
