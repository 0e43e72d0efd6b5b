"""A network so small that one training step can be worked out by hand."""
