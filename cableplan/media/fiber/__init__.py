"""Serving a group with modules: their families, the cords and trunks between them, and reach and loss.

Without lengths: `module_candidates` finds the modules that fit, `harnesses` sorts their receptacles into stars, and
`cord_sets` finds the cords for each star. With lengths: `module_choice` picks modules, and `reach` checks them.
"""
