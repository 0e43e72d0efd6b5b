"""The cards of the Arrows view."""
