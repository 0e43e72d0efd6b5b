"""Charts that draw a reading, and know no scene."""
