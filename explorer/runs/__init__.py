"""What makes training fit in a window: replay, checkpoints, chunks and time slices."""
