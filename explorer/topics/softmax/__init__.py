"""The Softmax topic, which asks how scores become probabilities."""
