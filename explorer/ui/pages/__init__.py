"""One folder a page: its cards and views. A page never imports another."""
