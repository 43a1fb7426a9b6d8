"""Bounds on input, checked before anything expands."""

MAX_LINKS = 2_000_000
MAX_RACKS = 20_000
MAX_NAMES = 1_000_000
MAX_NAME_LENGTH = 128
MAX_YAML_BYTES = 2_000_000
MAX_YAML_DEPTH = 32
MAX_YAML_VALUES = 500_000  # with aliases expanded
MAX_LENGTH_M = 100_000
