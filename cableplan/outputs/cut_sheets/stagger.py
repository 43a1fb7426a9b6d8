"""How the ends of a bundle's cables are staggered, so that each lands at its own port."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Racks, Routes, Segments
from cableplan.core.rows import each, group_ids, index_of, take
from cableplan.core.tables import Bools, Floats, Ints
from cableplan.core.units import METERS_IN, RACK_UNIT_M, LengthUnit
from cableplan.outputs.cable_ends import PlacedEnds, is_at_a
from cableplan.outputs.cut_sheets.pulling import Pulls
from cableplan.result.plan import Plan

STAGGER_UNITS: dict[LengthUnit, str] = {"m": "cm", "ft": "in"}


class Stagger(NamedTuple):
    """How far each cable's end is set back from the one of its bundle that reaches farthest, in meters.

    Both are NaN in a bundle that has no shape until it is in the rack. The legs of a cable count as its longest.
    """

    start_m: Floats
    finish_m: Floats

    def rounded(self, unit: LengthUnit) -> tuple[Floats, Floats]:
        """In whole centimeters or inches."""
        step = METERS_IN[STAGGER_UNITS[unit]]
        return np.round(self.start_m / step), np.round(self.finish_m / step)


class _Side(NamedTuple):
    """The plugged ends on one side of the cables."""

    pull: Ints  # each end's row of the pulls
    height: Floats  # and its height above the floor
    lowest: Floats  # for each pull, the lowest of these ends in its bundle
    highest: Floats


def staggers(plan: Plan, ends: pd.DataFrame, pulled: Pulls) -> Stagger:
    bundle, _ = group_ids(pulled.cable[Cables.bundle])
    pull = pulled.row_of_cable[ends[PlacedEnds.cable_row].to_numpy()]
    device = ends[PlacedEnds.device_row].to_numpy()
    is_start = is_at_a(ends) == take(pulled.first_end == "A", pull, False)
    height = _port_heights(plan)[device]

    def side(wanted: Bools) -> _Side:
        rows = wanted & (pull >= 0) & (device >= 0)
        lowest, highest = -_most(bundle[pull[rows]], -height[rows]), _most(bundle[pull[rows]], height[rows])
        return _Side(pull[rows], height[rows], lowest[bundle], highest[bundle])

    def set_back(here: _Side, entry: Floats) -> Floats:
        reach = _most(here.pull, np.abs(here.height - entry[here.pull]))
        return np.asarray(_most(bundle, reach)[bundle] - reach)

    # A bundle enters a rack from its tray. Without one it comes from its other end, unless the two interleave.
    start, finish = side(is_start), side(~is_start)
    is_apart = (start.highest <= finish.lowest) | (finish.highest <= start.lowest)
    has_shape = is_apart | (start.lowest == start.highest) | (finish.lowest == finish.highest)

    def entry_height(tray: Floats, other: _Side) -> Floats:
        from_other_end = np.where(has_shape, (other.lowest + other.highest) / 2, np.nan)
        return np.where(np.isnan(tray), from_other_end, tray)

    first_tray, last_tray = _tray_heights(plan, pulled)
    return Stagger(set_back(start, entry_height(first_tray, finish)), set_back(finish, entry_height(last_tray, start)))


def _most(groups: Ints, values: Floats) -> Floats:
    """The largest value in each group."""
    most = np.full(groups.max(initial=-1) + 1, np.nan)
    np.fmax.at(most, groups, values)
    return most


def _port_heights(plan: Plan) -> Floats:
    """For each device. As in its cables' lengths, its ports are at its middle; at the rack's, if it takes no unit."""
    rack = index_of(plan.racks[Racks.rack], plan.devices[Devices.rack])
    u, height_u = plan.devices[Devices.u].to_numpy(), plan.devices[Devices.height_u].to_numpy()
    middle = np.where(height_u > 0, u - 1 + height_u / 2, plan.racks[Racks.height_u].to_numpy()[rack] / 2)
    return np.asarray(plan.racks[Racks.base_m].to_numpy()[rack] + middle * RACK_UNIT_M)


def _tray_heights(plan: Plan, pulled: Pulls) -> tuple[Floats, Floats]:
    """Where each pull starts, and where it finishes; NaN if it takes no tray."""

    def at(place: int) -> Floats:
        segment = each(pulled.route[Routes.segments], lambda names: int(names.split(";")[place] or -1), int)
        return take(plan.segments[Segments.from_height_m], index_of(plan.segments[Segments.segment], segment), np.nan)

    return at(0), at(-1)
