"""Cards, the views and pages that arrange them, and the cards that several pages share."""
