"""A model's logits with their true labels, from arrays, tables and .npz files."""
