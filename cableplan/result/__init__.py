"""A finished plan, and all that can be read from it without its design or catalog."""
