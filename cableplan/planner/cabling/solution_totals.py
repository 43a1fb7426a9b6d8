"""The parts of one group, and their watts, as the plan's totals would count them."""

from collections.abc import Iterator
from statistics import median_low
from typing import NamedTuple

from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, Part, Sold
from cableplan.core.plan_tables import Draw
from cableplan.media.solution import Solution
from cableplan.planner.cabling.watts import draw


class Share(NamedTuple):
    """A part of a solution, or so much of one as it takes up."""

    part: Part
    sold: Sold | None = None
    pieces: float = 1


def solution_watts(solution: Solution, catalog: Catalog) -> float:
    """NaN if a part's are unknown."""
    rj45_modules = [adapter for in_cage in solution.adapters for adapter in in_cage if adapter.is_module]
    module_plugs = [(module, module.plug) for module in solution.modules] + [(each, each.plug) for each in rj45_modules]
    cables = (plugged for plugged in solution.cables if plugged.cable.plugs)
    # A cable with plugs has one kind at its head and one on all its legs. Only plugged ends draw power.
    cable_ends = [(c.cable, c.cable.plugs[min(n, 1)]) for c in cables for n, at in enumerate(c.ends) if at]
    return sum(draw(part, plug, catalog)[Draw.budget_max_w] for part, plug in (*module_plugs, *cable_ends))


def solution_meters(solution: Solution) -> float:
    return sum(share.pieces * share.sold.length_m for share in shares(solution) if share.sold)


def shares(solution: Solution) -> Iterator[Share]:
    """A circuit through panels takes its share of a full trunk of a middle size, and of the panels at both ends."""
    yield from (Share(module) for module in solution.modules if not module.built_in)
    yield from (Share(adapter) for in_cage in solution.adapters for adapter in in_cage)
    yield from (Share(plugged.cable, plugged.sold) for plugged in solution.cables)
    for system, length_m in solution.circuits:
        fibers = median_low(system.trunk.diameters_mm)
        trunk: Cable = system.trunk.sized(fibers)
        yield Share(trunk, trunk.at_least(length_m), system.trunk.base / fibers / system.circuits_per_leg)
        yield Share(system.fitting, pieces=2 / system.fitting.ports)
        yield Share(system.panel, pieces=2 / system.fitting.ports / system.panel.slots)
