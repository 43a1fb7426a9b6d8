"""Writers that format a finished plan."""
