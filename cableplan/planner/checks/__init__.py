"""The findings that a finished plan calls for."""
