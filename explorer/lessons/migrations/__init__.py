"""From each earlier version of the file format to the next, as plain JSON values."""
