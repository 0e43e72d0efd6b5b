"""Numbers and formulas, as they are shown and typed."""
