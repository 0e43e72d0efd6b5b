"""Controls that know no scene."""
