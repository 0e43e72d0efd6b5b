"""The Softmax page."""
