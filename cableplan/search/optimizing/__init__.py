"""Moving switches to save watts, length or cost.

A plan takes too long to be made for each trial. `tariff` says what a group of cages costs at each length, `sites` where
switches may stand and how far apart that is, and `annealing` searches with those. `search` then plans the best layout
in full, and keeps it only if it is better.
"""
