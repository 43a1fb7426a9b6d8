"""A plan's headline figures, as numbers and in words."""
