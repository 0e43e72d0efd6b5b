"""A neural network and its training, as a textbook writes them.

Examples are columns. A batch of m examples with n features is the n×m matrix x, and its logits z, its
probabilities a and its targets y are all K×m. A hidden layer computes the sums s = W·h + b from the
activations h of the layer before it, and then its own activations f(s).
Start with `network.py`, and then read `training.py`.
"""
