"""Giving a star's ways their lengths, and checking reach and loss on the lengths that are ordered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf

from cableplan.catalog.forms import LOSS_DB_PER_KM, Grade
from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, Module, Sold
from cableplan.media.fiber.cord_sets import CordSet, find_ways
from cableplan.media.fiber.harnesses import Star
from cableplan.media.fit import short_legs
from cableplan.media.problem import Need
from cableplan.media.solution import Fault, Rule

Modules = tuple[Module | None, ...]  # for each socket; None where it is not yet chosen


@dataclass(frozen=True)
class Lay:
    """A way with its lengths."""

    way: CordSet
    cords: tuple[Sold, ...]
    trunks: tuple[Sold, ...]  # for each run
    budgets_db: tuple[float | None, ...]  # for each span


class CordSets:
    def __init__(self, star: Star, ways: Sequence[CordSet]) -> None:
        self.star = star
        self.ways = ways
        self._known: dict[tuple[tuple[Need, ...], Modules], Lay | Fault] = {}

    def best(self, needs: tuple[Need, ...], modules: Modules) -> Lay | Fault:
        """`needs` is for each span."""
        if (needs, modules) not in self._known:
            outcomes = [self._lay(way, needs, modules) for way in self.ways]
            lays = [lay for lay in outcomes if isinstance(lay, Lay)]
            faults = (fault for fault in outcomes if isinstance(fault, Fault))
            self._known[needs, modules] = min(lays, key=_order) if lays else max(faults)
        return self._known[needs, modules]

    def _lay(self, way: CordSet, needs: Sequence[Need], modules: Modules) -> Lay | Fault:
        cord_m, trunk_m = [0.0] * len(way.cords), [0.0] * len(set(way.runs))
        least = max((module.min_m for module in modules if module), default=0)
        for span, (hops, need) in enumerate(zip(way.hops, needs, strict=True)):
            for hop, meters in zip(
                hops, (need.a_cord, need.z_cord) if way.plant else (max(need.fiber, least),), strict=True
            ):
                cord_m[hop.cable] = max(cord_m[hop.cable], meters)
            if way.plant:
                trunk_m[way.runs[span]] = max(trunk_m[way.runs[span]], need.trunk)
        cables = [*(cord.cable for cord in way.cords), *([way.plant.trunk] * len(trunk_m) if way.plant else [])]
        ordered = []
        for cable, meters in zip(cables, cord_m + trunk_m, strict=True):
            if not (sold := cable.at_least(meters)):
                reason = f"{cable.name.replace('{fibers}', 'n')} is sold up to {cable.sold[-1].length_m:g} m long"
                return Fault(Rule.LENGTH, "no tray may carry fiber there" if meters == inf else reason)
            ordered.append(sold)
        apart = not way.plant and len({rack for n, rack in enumerate(self.star.racks) if n != way.head}) > 1
        if apart and (fault := short_legs(cables[0], max(need.leg for need in needs))):
            return Fault(fault.rule, f"with {cables[0].name}, {fault.reason}")
        budgets = []
        for span, (ends, hops) in enumerate(zip(self.star.spans, way.hops, strict=True)):
            rows = [*(hop.cable for hop in hops), *(len(cord_m) + run for run in way.runs[span : span + 1])]
            channel = _Channel([(cables[row], ordered[row].length_m) for row in rows], way)
            pair = [module for module in (modules[ends.a], modules[ends.z]) if module]
            if fault := channel.overrun(pair):
                return fault
            budgets.append(channel.budget_db(pair))
        return Lay(way, tuple(ordered[: len(cord_m)]), tuple(ordered[len(cord_m) :]), tuple(budgets))


def ways_for(star: Star, catalog: Catalog) -> CordSets | Fault:
    found = find_ways(star, catalog)
    return found if isinstance(found, Fault) else CordSets(star, found)


def loss_db(stretches: Iterable[tuple[Grade, float]], connections_db: Iterable[float] = ()) -> float:
    """Of some meters of each grade, and the connections between them. A module's own receptacle is no connection."""
    return round(sum(meters / 1000 * LOSS_DB_PER_KM[grade] for grade, meters in stretches) + sum(connections_db), 4)


def _order(lay: Lay) -> tuple[tuple[int, ...], float, list[str]]:
    parts = (*lay.cords, *lay.trunks)
    return lay.way.preference, sum(sold.length_m for sold in parts), [sold.part for sold in parts]


class _Channel:
    """The fiber between two modules. Where its grades differ, the worst of them sets the limits."""

    def __init__(self, cables: Sequence[tuple[Cable, float]], way: CordSet) -> None:
        stretches = [(cable.fiber, meters) for cable, meters in cables if cable.fiber]
        fittings = [way.plant.fitting] * 2 if way.plant else []
        self.grades = sorted({grade for grade, _ in stretches} | {part.fiber for part in fittings if part.fiber})
        self.meters = sum(meters for _, meters in stretches)
        self.loss_db = loss_db(stretches, (fitting.loss_db for fitting in fittings))
        self.is_split = any(cable.legs > 1 for cable, _ in cables)
        self.length = f"the {'cords and trunk are' if way.plant else 'cord is'} {self.meters:g} m"

    def budget_db(self, modules: Sequence[Module]) -> float | None:
        return min((m.budget_db[grade] for m in modules for grade in self.grades if grade in m.budget_db), default=None)

    def overrun(self, modules: Sequence[Module]) -> Fault | None:
        """Reach and loss are separate limits: spare loss buys no reach."""
        for module in modules:
            for grade in self.grades:
                if grade not in module.reach_m:
                    return Fault(Rule.OPTICS, f"{module.name} has no published reach on {grade}")
                if self.meters > (reach := module.reach_m[grade]):
                    return Fault(Rule.LENGTH, f"{module.name} reaches {reach:g} m on {grade}, and {self.length}")
            if self.is_split and self.meters > (module.breakout_reach_m or inf):
                return Fault(Rule.LENGTH, f"{module.name} reaches {module.breakout_reach_m:g} m over a splitter")
            if self.meters < module.min_m:
                return Fault(Rule.LENGTH, f"{module.name} needs at least {module.min_m:g} m, and {self.length}")
        budget = self.budget_db(modules)
        if budget is not None and self.loss_db > budget:
            return Fault(Rule.LOSS, f"the channel loses {self.loss_db:g} dB, over the budget of {budget:g} dB")
        return None
