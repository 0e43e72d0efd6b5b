"""The Gradient page."""
