"""The Attention view: the softmax inside the language model, whose classes are the tokens so far."""
