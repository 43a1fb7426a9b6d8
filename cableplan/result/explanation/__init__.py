"""Explaining one cable, link or port from a stored plan."""
