"""Parts for the pages that train models."""
