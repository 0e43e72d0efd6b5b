"""The public functions and classes: each checks its arguments, then calls the code that does the work."""
