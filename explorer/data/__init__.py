"""Data sets: built in, or read from tables. Internal."""
