"""Turning somebody's link list into links.csv, devices.csv and a design that names them."""
