"""Racks, placement, the tray network, routes, and lengths with their slack."""
