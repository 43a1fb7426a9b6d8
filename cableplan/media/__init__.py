"""The choice of modules and cables, with polarity and loss.

`selection.choose_media` is the way in. It sorts the links into groups (`groups`, `cage_group`), solves one of each
kind (`solver`), and copies the answers to all (`expand_choices`). `structured` then packs circuits into trunks.
What is decided in advance is in `pins`; `pinned_parts`, `stated` and `equivalents` read it.

A `tracing.LaneMap` says which lanes or strands must arrive where. A link has one for each pair of sockets it joins.

A part is rejected by a check that returns a `Fault`: a `Rule` and a reason in the user's words. The checks are in:

    fit                       FORM, LANES, PROTOCOL, POWER, GEARBOX, LEGS, SHAPE: a plug against its cage
    one_piece                 GROUP, SHAPE, PHASE, PANELS: a DAC, ACC, AEC, AOC or twisted pair
    lengths                   LENGTH, STATED: the lengths that a cable is sold in
    port_adapters             LENGTH: the reach of an RJ45 module
    fiber.module_candidates   LPO, OPTICS, CORD, MATING: a module, against a list and against the one it faces
    fiber.harnesses           LANES, GROUP, STATED, LEGS: a link's lanes and pins against the receptacles
    fiber.cord_sets, tracing  CORD, SHAPE, MATING, POLARITY, OPTICS: the cords between them
    fiber.trunk_systems       STRUCTURED: trunks and fittings
    fiber.reach               LENGTH, LOSS, OPTICS: at the lengths that are ordered
    fiber.module_choice       LENGTH, OPTICS: a module's reach; straight cords and splitters on one module
    solver                    PIN: a pin that cannot be used, whatever is tried
    baseline_parts            BASELINE: a part that passes, but gives way to an issued one or to its equivalent

`OnePiece` and `Optics` wrap each fault in a `Rejection`, with the part's name and rank. `Solver` puts those that rank
above its solution in a `Choice`, and `expand_choices` writes them to the `rejections` table, which a link finds by its
`choice` column, and `cableplan explain` prints. A part whose vendor or medium the rules do not allow is never tried,
and so has no row.
"""
