"""The network, its optimisers and a training run. Internal."""
