"""The Backpropagation view of the example by hand."""
