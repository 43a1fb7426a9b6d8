"""The public functions, and the job of each command. A command parses its arguments, calls its job and prints."""
