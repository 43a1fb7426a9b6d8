"""What each group of cages would cost at any length, from the very solver that plans it."""

from dataclasses import replace
from enum import IntEnum
from functools import cache
from math import inf, pi
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.parts import Cable, Panel
from cableplan.core.plan_tables import Devices
from cableplan.core.rows import group_ids, index_of
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Bools, Floats, Ints, arrays
from cableplan.media.baseline_parts import BaselineSolver
from cableplan.media.cage_group import Link, Need, Trunked
from cableplan.media.searches import CatalogSearches
from cableplan.media.selection import GroupedWires
from cableplan.media.solution import Solution
from cableplan.media.tables import ExistingRuns, PanelLengths
from cableplan.planner.cabling.measuring import end_cages
from cableplan.planner.cabling.panel_lengths import LinkLengths, is_selected
from cableplan.planner.cabling.solution_totals import shares
from cableplan.search.optimizing.goals import Goal

_CORD_M = 2  # from a device to a panel, where the plan has no such cord to go by
_PER_METER = 3e-4  # of a link's mean cost: among equal layouts, the shorter wins


class Separation(IntEnum):
    """How far apart a link's ends are, as the rules for panels see it."""

    SAME_PANELS = 0  # they are in one rack, or would be patched in one
    SAME_ROOM = 1
    OTHER_ROOM = 2


class Terms(NamedTuple):
    """What one group takes."""

    cost: float  # infinite if no parts serve
    fiber_m2: float = 0  # of a tray's cross-section
    copper_m2: float = 0
    panel_u: float = 0  # at each end


class _Shape(NamedTuple):
    """All that decides a group's cost, besides its band and whether its far ends are apart."""

    example: int  # a group
    is_bought: bool
    crosses_existing: bool  # it goes between rooms by fiber that is there already
    uncounted: frozenset[str]  # the families that it needs now, and that have no price


class Pricing:
    """A group is priced as if all its links were equally long, with its far ends together or apart.

    A band is a number for the links that take the same parts: those with the same Separation, and the same lengths
    as fiber and as copper once rounded up to the catalog's. The highest band in a group is that of its longest link.
    """

    def __init__(self, link_lengths: LinkLengths, goal: Goal, searches: CatalogSearches) -> None:
        self.goal, self._searches, wiring = goal, searches, link_lengths.wiring
        device = index_of(link_lengths.layout.devices[Devices.device], wiring.cages[Cages.device])
        direct = PanelLengths.frame(dict.fromkeys(PanelLengths.columns, np.zeros(len(wiring.wires))))
        # Each device counts as a rack of its own, so that a group's shape does not depend on the layout.
        self.grouped = GroupedWires(link_lengths.demand._replace(cage_rack=device, panel_lengths=direct), goal.catalog)
        self.wires = self.grouped.groups.wires
        self.group = self.wires.group
        cages = end_cages(wiring)
        self.devices: Ints = device[cages]  # at the A and at the Z end of each wire
        self.at_rear: Ints = (link_lengths.direct.cage_side[cages] == "rear").astype(np.int64)
        self.legs = self._legs(cages)

        structured = [rules.structured for rules in wiring.rules if rules.structured]
        self._steps = np.union1d(self.grouped.lengths, [keys.over for keys in structured if keys.over is not None])
        self._cords = _usual_cords(link_lengths.demand.panel_lengths)
        self._room = group_ids(np.array([rack.keys.room for rack in link_lengths.layout.racks], object))[0]
        central = next((keys for keys in structured if keys.panel_racks), None)
        self.panel_rack = link_lengths.nearest_panel_racks(central) if central else np.arange(len(self._room))
        self._has_panels = bool(structured) or bool(len(link_lengths.runs.table))
        self._solver, self._solution = cache(self._solver_of), cache(self._solution_of)

        racks = link_lengths.direct.cage_rack[cages]
        self.bands_now = self.bands(*self.grouped.steps[:2], *racks)  # of each wire
        self._longest_now, is_apart = -self.wires.least(-self.bands_now), self.is_apart(device_racks(link_lengths))
        self.shape, self._shapes = self._sort_into_shapes(link_lengths, self._longest_now, is_apart)
        self.has_legs = np.isin(np.arange(len(self._shapes)), self.shape[self.legs[0]])  # for each shape
        self._rows = np.zeros((2 * len(self._shapes), len(Separation) * len(self._steps) ** 2), np.int32)  # in `_terms`
        self._terms = np.zeros((len(Terms._fields), 1))  # columns are added as they are asked for

        now = self.terms(self.shape, is_apart, self._longest_now)[0]
        known = now[np.isfinite(now) & (now > 0)]
        self.scale = float(known.mean()) if len(known) else 1.0
        self.dearest = float(known.max(initial=1))

    def bands(self, fiber_m: Floats, copper_m: Floats, a_rack: Ints, z_rack: Ints) -> Ints:
        bands = len(Separation) * (
            len(self._steps) * self._steps.searchsorted(fiber_m) + self._steps.searchsorted(copper_m)
        )
        if self._has_panels:
            changes_room = self._room[a_rack] != self._room[z_rack]
            bands += (self.panel_rack[a_rack] != self.panel_rack[z_rack]) * (1 + changes_room)
        return np.asarray(bands)

    def tie_break(self, meters: Floats) -> Floats:
        return np.asarray(np.minimum(meters, 1000) * (self.scale * _PER_METER))

    def meters(self, bands: Ints) -> Floats:
        """As fiber and as copper."""
        return np.asarray(self._steps[np.stack(np.divmod(bands // len(Separation), len(self._steps)))])

    def is_apart(self, rack: Ints) -> Bools:
        """For each group, whether links that share a cage end in two racks. `rack` is by device."""
        group, one, other = self.legs
        return np.bincount(group, rack[one] != rack[other], len(self.wires.start) - 1) > 0

    def terms(self, shape: Ints, is_apart: Bools, bands: Ints) -> Floats:
        """A row for each field of Terms, and a column for each group."""
        kind = 2 * shape + (is_apart & self.has_legs[shape])
        if not (rows := self._rows[kind, bands]).all():  # 0 is for those that have not been solved yet
            new = np.unique(np.stack([kind, bands])[:, rows == 0], axis=1)
            self._rows[*new] = self._terms.shape[1] + np.arange(new.shape[1])
            found = [self._terms_of(self._shapes[n // 2], bool(n % 2), band) for n, band in new.T.tolist()]
            self._terms, rows = np.hstack([self._terms, np.array(found).T]), self._rows[kind, bands]
        return np.asarray(self._terms[:, rows])

    def lower_bound(self, is_free: Bools, is_apart: Bools, is_counted: Bools) -> float:
        """The sum of the least that each group could cost if its own devices stood wherever suits it best.

        The arguments are by group. One that is not free stays as long as it is.
        """
        # All the parts of a group suit its longest link, but each cord is only as long as its own.
        now = self._longest_now if self.goal.name == "power" else self.wires.least(self.bands_now)
        is_apart = is_apart & is_counted
        kinds, first = group_ids(self.shape, is_apart, is_free, now * ~is_free)
        lengths = self.meters(self.bands_now)
        steps = np.arange(self._steps.searchsorted(lengths[np.isfinite(lengths)].max(initial=1)) + 1)
        any_length = (
            len(Separation) * (len(self._steps) + 1) * steps
        )  # the bands that are as long on fiber as on copper
        least = []
        for n in first.tolist():
            bands = np.append(any_length if is_free[n] else any_length[:0], now[n])
            least.append(self.terms(self.shape[[n] * len(bands)], is_apart[[n] * len(bands)], bands)[0].min())
        return round(float(np.nan_to_num(least, posinf=0)[kinds] @ is_counted), 3)

    def _legs(self, cages: Ints) -> Ints:
        """Each group with two devices whose links share a cage, and so might share a breakout."""
        ends = pd.DataFrame({"cage": cages.ravel(), "far": self.devices[::-1].ravel(), "group": np.tile(self.group, 2)})
        end = arrays(ends.assign(first=ends.groupby("cage")["far"].transform("min")))
        found = np.stack([end["group"], end["first"], end["far"]])[:, end["first"] != end["far"]]
        return np.asarray(found[:, group_ids(*found)[1]])

    def _sort_into_shapes(self, link_lengths: LinkLengths, longest: Ints, is_apart: Bools) -> tuple[Ints, list[_Shape]]:
        solved_alike = self.grouped.groups.shape
        examples = np.unique(solved_alike, return_index=True)[1][solved_alike]
        is_bought = self.wires.least(link_lengths.wiring.wires[Wires.status].to_numpy() == "new") > 0
        is_bought |= self.goal.name != "cost"
        crosses = np.isin(np.arange(len(longest)), self.group[link_lengths.runs.table[ExistingRuns.wire].to_numpy()])
        kinds, first = group_ids(solved_alike, is_bought, crosses, longest, is_apart)
        numbers: dict[_Shape, int] = {}
        of_kinds = []
        for n in first.tolist():
            solution = self._solution(int(examples[n]), bool(is_apart[n]), int(longest[n]))
            unpriced = self.goal.families_without_price(solution)
            shape = _Shape(int(examples[n]), bool(is_bought[n]), bool(crosses[n]), unpriced)
            of_kinds.append(numbers.setdefault(shape, len(numbers)))
        return np.array(of_kinds, np.int64)[kinds], list(numbers)

    def _terms_of(self, shape: _Shape, is_apart: bool, band: int) -> Terms:
        if shape.crosses_existing and band % len(Separation) == Separation.OTHER_ROOM:
            return Terms(0)  # only its cords change
        if not (solution := self._solution(shape.example, is_apart, band)):
            return Terms(inf)
        cost = self.goal.of_solution(solution, shape.uncounted) if shape.is_bought else 0
        area, is_fiber = _cross_section(solution), bool(solution.modules) or solution.media == "aoc"
        panel_u = sum(pieces * part.height_u for part, _, pieces in shares(solution) if isinstance(part, Panel)) / 2
        return Terms(inf if cost is None else cost, area * is_fiber, area * (not is_fiber), panel_u)

    def _solution_of(self, example: int, is_apart: bool, band: int) -> Solution | None:
        fiber_m, copper_m = self.meters(np.array([band]))[:, 0].tolist()
        links = self._solver(example, is_apart, ()).group.links
        trunked = tuple(
            n for n, link in enumerate(links) if _is_trunked(link, fiber_m, Separation(band % len(Separation)))
        )
        direct = Need(fiber_m, copper_m, leg=min(fiber_m, copper_m) * is_apart)
        through_panels = direct._replace(a_cord=self._cords[0], trunk=fiber_m, z_cord=self._cords[1])
        needs = [through_panels if n in trunked else direct for n in range(len(links))]
        return self._solver(example, is_apart, trunked).best(needs)

    def _solver_of(self, example: int, is_apart: bool, trunked: tuple[int, ...]) -> BaselineSolver:
        group = self.grouped.group(example)
        links = (link._replace(trunked=Trunked.MUST) if n in trunked else link for n, link in enumerate(group.links))
        racks = group.racks if is_apart else (0,) * len(group.cages)
        return BaselineSolver(replace(group, links=tuple(links), racks=racks), self._searches)


def device_racks(link_lengths: LinkLengths) -> Ints:
    return index_of([rack.name for rack in link_lengths.layout.racks], link_lengths.layout.devices[Devices.rack])


def _is_trunked(link: Link, fiber_m: float, separation: Separation) -> bool:
    if not (keys := link.rules.structured) or separation == Separation.SAME_PANELS:
        return False
    return bool(is_selected(keys, fiber_m, separation == Separation.OTHER_ROOM))


def _usual_cords(panel_lengths: pd.DataFrame) -> list[float]:
    """At A and at Z."""
    trunked = panel_lengths[panel_lengths[PanelLengths.trunked] == Trunked.MUST]
    medians = trunked[[PanelLengths.a_cord_m, PanelLengths.z_cord_m]].median()
    return [float(meters) for meters in medians.fillna(_CORD_M)]


def _cross_section(solution: Solution) -> float:
    """In square meters, of what lies in the trays. Cords to panels are taken to stay in their racks."""
    cables = [(part, pieces) for part, _, pieces in shares(solution) if isinstance(part, Cable)]
    laid = [(cable, pieces) for cable, pieces in cables if cable.kind == "trunk" or not solution.circuits]
    return float(np.nansum([pieces * pi * ((cable.diameter_mm or 0) / 2000) ** 2 for cable, pieces in laid]))
