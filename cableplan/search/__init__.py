"""Looking for a better design: comparing variants, and moving switches."""
