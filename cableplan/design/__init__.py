"""The design file: its schema, and its resolution into values that the stages use."""
