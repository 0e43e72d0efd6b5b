"""A neural network and its training, as a textbook writes them. Examples are columns."""
