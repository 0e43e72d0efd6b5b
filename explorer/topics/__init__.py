"""One folder a page: its state, edits, readings, quantities and examples. Nothing here knows Qt."""
