"""Packing the circuits that the solver chose into trunks, and plugging those into panels."""
