"""The Landscape view: gradient descent on a model so small that its whole cost can be drawn."""
