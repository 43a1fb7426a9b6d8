"""Giving a star's cord sets their lengths, and checking reach and loss on the lengths that are ordered.

A fault found here is why `module_choice` rejects a module, and is the reason in the `rejections` table.
"""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from cableplan.catalog.forms import LOSS_DB_PER_KM, Grade
from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, Module, Sold
from cableplan.media.cage_group import Need
from cableplan.media.fiber.cord_sets import CordSet, find_cord_sets
from cableplan.media.fiber.harnesses import Star
from cableplan.media.fit import short_legs
from cableplan.media.lengths import sold_for
from cableplan.media.pins import Step
from cableplan.media.solution import Fault, Rule, TrunkSystem

_SocketModules = tuple[Module | None, ...]  # for each socket; None where it is not yet chosen


class SizedCordSet(NamedTuple):
    """A cord set with its lengths."""

    cord_set: CordSet
    cords: tuple[Sold, ...]
    trunks: tuple[Sold, ...]  # for each circuit
    budgets_db: tuple[float | None, ...]  # for each lane map


class CordSetSizer:
    """The cord sets of one star. It remembers the best for each set of lengths and modules."""

    def __init__(self, star: Star, cord_sets: Sequence[CordSet]) -> None:
        self.star = star
        self.cord_sets = cord_sets
        self._known: dict[tuple[tuple[Need, ...], _SocketModules], SizedCordSet | Fault] = {}

    def best(self, needs: tuple[Need, ...], modules: _SocketModules) -> SizedCordSet | Fault:
        """`needs` is for each lane map. If no cord set passes, gives the fault that came nearest."""
        if (needs, modules) not in self._known:
            outcomes = [self._size(cord_set, needs, modules) for cord_set in self.cord_sets]
            passing = [sized for sized in outcomes if isinstance(sized, SizedCordSet)]
            faults = (fault for fault in outcomes if isinstance(fault, Fault))
            self._known[needs, modules] = min(passing, key=_order) if passing else max(faults)
        return self._known[needs, modules]

    def _size(self, cord_set: CordSet, needs: Sequence[Need], modules: _SocketModules) -> SizedCordSet | Fault:
        # `cables` and `ordered` list the cords, and then a trunk for each circuit.
        cables = [*(cord.cable for cord in cord_set.cords), *(system.trunk for system in cord_set.systems)]
        cords, ordered = len(cord_set.cords), []
        for cable, (meters, step) in zip(cables, self._meters_needed(cord_set, needs, modules), strict=True):
            if meters == inf:
                return Fault(Rule.LENGTH, "no tray may carry fiber there")
            if isinstance(sold := sold_for(cable, meters, step in self.star.rules.ordered), Fault):
                return Fault(sold.rule, f"{cable.name.replace('{fibers}', 'n')} {sold.reason}")
            ordered.append(sold)
        if fault := self._short_legs(cord_set, needs):
            return fault
        budgets = []
        for lane_map, hops, circuit, need in zip(
            self.star.lane_maps, cord_set.hops, cord_set.circuits, needs, strict=True
        ):
            rows = [hop.cable for hop in hops] + ([] if circuit is None else [cords + circuit])
            system = None if circuit is None else cord_set.systems[circuit]
            path = _FiberPath([(cables[row], ordered[row].length_m) for row in rows], system, need.extra_db)
            pair = [module for module in (modules[lane_map.a], modules[lane_map.z]) if module]
            if fault := path.overrun(pair):
                return fault
            budgets.append(path.budget_db(pair))
        return SizedCordSet(cord_set, tuple(ordered[:cords]), tuple(ordered[cords:]), tuple(budgets))

    def _meters_needed(
        self, cord_set: CordSet, needs: Sequence[Need], modules: _SocketModules
    ) -> list[tuple[float, Step]]:
        """For each cord and then for each circuit, the most that any lane map needs of it, and as which step."""
        most = [(0.0, Step.DIRECT)] * (len(cord_set.cords) + len(cord_set.systems))
        is_ordered = Step.DIRECT in self.star.rules.ordered
        shortest_allowed = max((module.min_m for module in modules if module and not is_ordered), default=0)
        for hops, circuit, need in zip(cord_set.hops, cord_set.circuits, needs, strict=True):
            by_row = {hops[0].cable: (max(need.fiber, shortest_allowed), Step.DIRECT)}
            if circuit is not None:
                by_row = {
                    hops[0].cable: (need.a_cord, Step.A_CORD),
                    len(cord_set.cords) + circuit: (need.trunk, Step.TRUNK),
                    hops[1].cable: (need.z_cord, Step.Z_CORD),
                }
            for row, needed in by_row.items():
                most[row] = max(most[row], needed)
        return most

    def _short_legs(self, cord_set: CordSet, needs: Sequence[Need]) -> Fault | None:
        """Through panels, a splitter's legs all end in the rack of one panel, or in that of their devices."""
        if cord_set.systems:
            return None
        cable = cord_set.cords[0].cable
        racks = {rack for socket, rack in enumerate(self.star.racks) if socket != cord_set.head}
        fault = short_legs(cable, max(need.leg for need in needs), len(racks))
        return fault and Fault(fault.rule, f"with {cable.name}, {fault.reason}")


def cord_sets_for(star: Star, catalog: Catalog) -> CordSetSizer | Fault:
    found = find_cord_sets(star, catalog)
    return found if isinstance(found, Fault) else CordSetSizer(star, found)


def loss_db(stretches: Iterable[tuple[Grade, float]], connections_db: Iterable[float] = ()) -> float:
    """Of some meters of each grade, and the connections between them. A module's own receptacle is no connection."""
    return round(sum(meters / 1000 * LOSS_DB_PER_KM[grade] for grade, meters in stretches) + sum(connections_db), 4)


def _order(sized: SizedCordSet) -> tuple[tuple[int, ...], float, list[str]]:
    parts = (*sized.cords, *sized.trunks)
    return sized.cord_set.preference, sum(sold.length_m for sold in parts), [sold.part for sold in parts]


class _FiberPath:
    """The fiber between two modules. Where its grades differ, the worst of them sets the limits."""

    def __init__(self, cables: Sequence[tuple[Cable, float]], system: TrunkSystem | None, extra_db: float) -> None:
        stretches = [(cable.fiber, meters) for cable, meters in cables if cable.fiber]
        fittings = [system.fitting] * 2 if system else []
        self.grades = sorted({grade for grade, _ in stretches} | {part.fiber for part in fittings if part.fiber})
        self.meters = sum(meters for _, meters in stretches)
        self.loss_db = loss_db(stretches, (extra_db, *(fitting.loss_db for fitting in fittings)))
        self.is_split = any(cable.legs > 1 for cable, _ in cables)
        self.length = f"the {'cords and trunk are' if system else 'cord is'} {self.meters:g} m"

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
