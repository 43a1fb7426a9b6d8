"""What each group of cages would cost at any length, from the very solver that plans it."""

from dataclasses import replace
from functools import cache
from math import inf

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices
from cableplan.core.rows import group_ids, index_of
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Floats, Ints, Texts, arrays
from cableplan.media.baseline_parts import BaselineSolver
from cableplan.media.cage_group import Need
from cableplan.media.searches import CatalogSearches
from cableplan.media.selection import GroupedWires
from cableplan.media.tables import PanelLengths
from cableplan.planner.cabling.panel_lengths import LinkLengths
from cableplan.search.optimizing.goals import Goal


class Tariff:
    """A group is priced as if all its links were equally long and ran direct, with its far ends together or apart."""

    def __init__(self, link_lengths: LinkLengths, goal: Goal) -> None:
        self.goal, wiring = goal, link_lengths.wiring
        device = index_of(link_lengths.layout.devices[Devices.device], wiring.cages[Cages.device])
        direct = PanelLengths.frame(dict.fromkeys(PanelLengths.columns, np.zeros(len(wiring.wires))))
        # Each device counts as a rack of its own, so that a group's shape does not depend on the layout.
        self.grouped = GroupedWires(replace(link_lengths.demand, cage_rack=device, panel_lengths=direct), goal.catalog)
        self.group, self.shape = self.grouped.groups.wires.group, self.grouped.groups.shape
        self.examples = np.unique(self.shape, return_index=True)[1]  # a group of each shape
        cages = wiring.wires[[Wires.a_cage, Wires.z_cage]].to_numpy().T
        self.devices: Ints = device[cages]  # at the A and at the Z end of each wire
        self.at_rear: Ints = (link_lengths.direct.cage_side[cages] == "rear").astype(np.int64)
        self.steps = self.grouped.steps[:2]  # of each wire as it is now, as fiber and as copper
        self.legs = self._legs(cages)
        self.has_legs = np.isin(np.arange(len(self.examples)), self.shape[self.legs[0]])  # for each shape
        self._searches = CatalogSearches(goal.catalog)
        self._solver, self.cost = cache(self._solver_of), cache(self._cost_of)

    def _legs(self, cages: Ints) -> Ints:
        """Each group with two devices whose links share a cage, and so might share a breakout."""
        ends = pd.DataFrame({"cage": cages.ravel(), "far": self.devices[::-1].ravel(), "group": np.tile(self.group, 2)})
        end = arrays(ends.assign(first=ends.groupby("cage")["far"].transform("min")))
        found = np.stack([end["group"], end["first"], end["far"]])[:, end["first"] != end["far"]]
        return np.asarray(found[:, group_ids(*found)[1]])

    def _solver_of(self, shape: int, is_apart: bool) -> BaselineSolver:
        group = self.grouped.group(int(self.examples[shape]))
        return BaselineSolver(group if is_apart else replace(group, racks=(0,) * len(group.cages)), self._searches)

    def _cost_of(self, shape: int, is_apart: bool, fiber_m: float, copper_m: float) -> float:
        """Infinite if no parts serve."""
        solver = self._solver(shape, is_apart)
        need = Need(fiber_m, copper_m, leg=min(fiber_m, copper_m) * is_apart)
        solution = solver.best([need] * len(solver.group.links))
        cost = self.goal.of_solution(solution) if solution else None
        return inf if cost is None else cost

    def table(self, shape: int, spans: Floats) -> Floats:
        """With the far ends together and apart, for each pair of a fiber and a copper length."""
        together_and_apart = (False, bool(self.has_legs[shape]))
        return np.array(
            [[self.cost(shape, is_apart, *span) for span in spans.tolist()] for is_apart in together_and_apart]
        )

    def lower_bound(self, is_movable: Ints, rack: Texts, is_counted: Ints) -> float:
        """The sum of the least that each group could cost if its own switches stood wherever suits it best."""
        groups = self.grouped.groups.wires
        is_free = 1 - groups.least(1 - is_movable[self.devices].max(axis=0))  # one of its devices can move
        group, one, other = self.legs
        is_apart = np.zeros(len(self.shape), bool)
        is_apart[group[(is_movable[one] + is_movable[other] == 0) & (rack[one] != rack[other])]] = True
        # All the parts of a group suit its longest link, but each cord is only as long as its own.
        extreme = np.maximum if self.goal.name == "power" else np.minimum
        now = np.where(is_free, 0, extreme.reduceat(self.steps[:, groups.rows], groups.start[:-1], axis=1))
        kinds, first = group_ids(self.shape, is_apart, is_free, *now)
        sold = self.grouped.lengths[self.grouped.lengths <= self.steps[np.isfinite(self.steps)].max(initial=1)]
        least = []
        for n in first.tolist():
            spans = [(meters, meters) for meters in sold.tolist()] if is_free[n] else [now[:, n].tolist()]
            least.append(min(self.cost(int(self.shape[n]), bool(is_apart[n]), *span) for span in spans))
        return round(float((np.nan_to_num(least, posinf=0)[kinds] * groups.least(is_counted)).sum()), 3)
