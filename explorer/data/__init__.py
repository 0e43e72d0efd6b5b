"""Data sets: those that come with the app, and those that `tables` reads from a person's files."""
