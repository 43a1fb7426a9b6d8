"""Looking for a better design: comparing variants, exploring fabrics, and moving switches and racks."""
