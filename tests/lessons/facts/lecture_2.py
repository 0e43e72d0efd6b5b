"""Facts of the second lecture."""

WRITTEN_OUT = {}
DERIVATIONS = {}
