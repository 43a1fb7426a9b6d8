"""Racks, placement, the tray network, routes and lengths."""
