"""The keys of a design file. The text under each key is its entry in the reference."""
