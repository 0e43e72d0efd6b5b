"""The table reader."""
