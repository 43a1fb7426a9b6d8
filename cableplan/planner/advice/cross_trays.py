"""Runs that go around the ends of long rows, where trays across the aisles would shorten them."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil

import numpy as np

from cableplan.catalog.forms import PATHWAYS
from cableplan.core.codes import AdviceCode
from cableplan.core.errors import InputError
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Cables, Routes
from cableplan.core.rows import index_of
from cableplan.core.tables import Floats, Ints, Texts, arrays
from cableplan.core.units import format_length
from cableplan.core.words import counted
from cableplan.design.schema.floor_keys import CrossTrayKeys
from cableplan.floor.cross_trays import columns
from cableplan.floor.generated import parallel_racks
from cableplan.floor.network import split_into_segments
from cableplan.floor.router import Router, side_middles
from cableplan.floor.trays import trays_of
from cableplan.planner.advice.savings import flags
from cableplan.planner.advice.trials import with_keys
from cableplan.planner.cabling.panel_lengths import LinkLengths
from cableplan.result.plan import Plan
from cableplan.result.totals.tray_fill import route_of_cables

_FEWEST_RUNS = 8
_WORTH_A_TRAY = 0.1  # the share of the length of the runs in trays that must be saved
_USUAL_EVERY, _MOST_CROSSINGS = 4, 6


def cross_tray_advice(link_lengths: LinkLengths, plan: Plan) -> Iterator[Finding]:
    """None is given for a floor that is only assumed, nor in a revision, whose cables stay in their trays."""
    design, racks = link_lengths.design, link_lengths.layout.racks
    if design.floor.is_assumed or design.keys.floor.cross_trays or len(link_lengths.pins.routes):
        return
    cable, route = arrays(plan.cables), arrays(plan.routes)
    level_m, route_row = cable[Cables.tray_m] + cable[Cables.horizontal_m], route_of_cables(plan)
    in_trays = np.flatnonzero((route[Routes.trays] != "")[route_row] & ~np.isnan(level_m))
    worth_m = _WORTH_A_TRAY * cable[Cables.routed_m][in_trays].sum()

    # The routes of those cables, each with its count of cables, its level length and its two rack sides.
    used, first, runs = np.unique(route_row[in_trays], return_index=True, return_counts=True)
    route, now_m = route.at(used), level_m[in_trays[first]]
    names, sides = [rack.name for rack in racks], side_middles(racks)
    a = 2 * index_of(names, route[Routes.a_rack]) + (route[Routes.a_side] == "rear")
    z = 2 * index_of(names, route[Routes.z_rack]) + (route[Routes.z_side] == "rear")

    # No tray makes a way shorter than the straight line, which settles most floors without a trial.
    if runs.sum() < _FEWEST_RUNS or runs @ (now_m - np.hypot(*(sides[a] - sides[z]).T)) < worth_m:
        return
    every = _spacing(max(len(columns(own, bearing)) for bearing, own in parallel_racks(racks).items()))
    with suppress(InputError):  # So many trays would be past a limit.
        shorter_m = now_m - _with_cross_trays(link_lengths, every, route[Routes.pathway], a, z)
        saved_m = float(runs @ shorter_m) * (1 + design.keys.lengths.margin)
        count = int(runs[shorter_m > 0.01].sum())
        if count >= _FEWEST_RUNS and saved_m >= worth_m:
            message = (
                f"Trays across the aisles would shorten the routes of {counted(count, 'cable')}. With one every "
                f"{counted(every, 'rack')}, {flags([f'floor.cross_trays.every={every}'])} saves "
                f"{format_length(round(saved_m, 1), design.keys.length_unit)} of their routed length."
            )
            yield Finding(AdviceCode.CROSS_TRAYS, "floor", message)


def _spacing(racks_in_a_row: int) -> int:
    """One tray in the middle of short rows, and only a few in very long ones."""
    return max(min(_USUAL_EVERY, ceil(racks_in_a_row / 2)), ceil(racks_in_a_row / _MOST_CROSSINGS))


def _with_cross_trays(link_lengths: LinkLengths, every: int, pathways: Texts, a: Ints, z: Ints) -> Floats:
    """From each rack side to the trays, along them, and to the other side."""
    racks = link_lengths.layout.racks
    floor = link_lengths.design.keys.floor.model_copy(update={"cross_trays": CrossTrayKeys(every=every)})
    design = with_keys(link_lengths.design, floor=floor)
    segments, meters = split_into_segments(trays_of(design, racks)), np.zeros(len(a))
    for pathway in PATHWAYS:
        if len(rows := np.flatnonzero(pathways == pathway)):
            router = Router(segments, pathway)
            entries = router.enter(side_middles(racks))
            along = router.connect(entries, a[rows], z[rows], only_lengths=True).length
            meters[rows] = entries.offset[a[rows]] + along + entries.offset[z[rows]]
    return meters
