"""The cards and controls of the Landscape view."""
