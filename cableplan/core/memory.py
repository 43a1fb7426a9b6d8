"""Giving memory back to the system."""

import sys


def return_free_memory() -> None:
    """glibc keeps the memory of freed arrays for new ones. Python's own objects cannot use it, and a fork copies it."""
    if sys.platform == "linux":
        from ctypes import CDLL

        if trim := getattr(CDLL(None), "malloc_trim", None):
            trim(0)
