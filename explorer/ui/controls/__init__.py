"""Small widgets that know nothing of any page."""
