"""What follows from a plan's rows: its BOM, its power and the fill of its trays."""
