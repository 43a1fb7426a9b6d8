"""The public functions, and the jobs of the other commands."""
