"""Moving switches and racks to save watts, length or cost.

A plan takes too long to be made for each step. So a `trial` estimates: `distances` gives a link's length, `pricing`
what a group of cages costs at that length, and `capacity` how full that makes trays and panels. Switches are moved by
`annealing`, among the positions that `occupancy` leaves and `estimate` prices. Racks are moved by `rack_annealing`,
within `rack_rows`. `search` lets the two take `turns`, plans each result in full, and keeps it if it is better and
within the `limits`.

A cost here is in the unit of the goal: watts, meters or money.
"""
