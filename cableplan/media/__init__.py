"""The choice of modules and cables, with polarity and loss."""
