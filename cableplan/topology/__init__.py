"""Sizing and wiring of fabrics, and port assignment."""
