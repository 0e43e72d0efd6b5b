"""The Softmax page: its cards, and how each view arranges them."""
