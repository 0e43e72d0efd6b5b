"""The Boundaries page."""
