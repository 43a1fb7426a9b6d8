"""Errors, findings, units, ranges, YAML reading and table declarations."""
