"""Everything on screen as frozen values, and the file that holds them. Internal."""
