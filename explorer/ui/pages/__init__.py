"""The five pages and their parts."""
