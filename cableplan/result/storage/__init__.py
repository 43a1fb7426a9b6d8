"""A plan's directory: reading it, and writing it with nothing lost."""
