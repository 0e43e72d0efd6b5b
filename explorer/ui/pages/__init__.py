"""One module for each page, and the cards that pages are made of."""
