"""Making the places that a list gives its devices hold: which of them share units, and which do not fit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from cableplan.core.errors import some
from cableplan.core.graphs import components
from cableplan.core.rows import group_ids
from cableplan.core.tables import Bools, Floats, Ints, Texts
from cableplan.core.units import MAX_RACK_U
from cableplan.design.floor_plan import Floor
from cableplan.design.schema.floor_keys import RackKeys

_MOST_SIDE_BY_SIDE = 16


class Devices(NamedTuple):
    """As the list has them. A rack is empty, and a unit NaN, where it does not say."""

    names: Texts
    models: Texts
    heights: Ints
    racks: Texts
    u: Floats


class Places(NamedTuple):
    racks: Texts
    u: Floats
    side_by_side: Mapping[str, int]  # for the models of devices that share their units
    rack_height_u: int  # that holds them, on an assumed floor
    notes: list[str]


def settle_places(devices: Devices, floor: Floor, side_by_side: Mapping[str, int]) -> Places:
    """`side_by_side` is that of the known models. A place that cannot be is dropped, with a note."""
    known = {rack.name.casefold(): rack for rack in floor.racks}
    racks = devices.racks
    if known:
        racks = np.array([known[name.casefold()].name if name.casefold() in known else "" for name in racks], object)
    u = np.where(racks == "", np.nan, devices.u)
    height_u = int(min(np.nanmax([*(u + devices.heights - 1), RackKeys().height_u]), MAX_RACK_U))
    members: dict[str, list[int]] = defaultdict(list)
    for row in np.flatnonzero((racks != "") & (devices.heights > 0)).tolist():
        members[racks[row]].append(row)
    misplaced, crowded = np.zeros(len(u), bool), np.zeros(len(u), bool)
    for name, rows in members.items():
        keys = known[name.casefold()].keys if known else None
        free = set(range(1, keys.height_u + 1)) - set(keys.blocked_u) if keys else set(range(1, MAX_RACK_U + 1))
        misplaced[list(_take_stated(rows, u, devices.heights, free))] = True
        # The others are tried in the free units, the tallest first, only to see whether the rack holds them.
        for row in sorted((r for r in rows if misplaced[r] or np.isnan(u[r])), key=lambda r: -devices.heights[r]):
            top = _take_first(int(devices.heights[row]), free)
            crowded[row], height_u = not top, max(height_u, top)
    u = np.where(misplaced, np.nan, u)
    shared, sharing = _sharing(devices, racks, u, side_by_side)
    notes = [
        f"The sheet puts {some(devices.names[which])} {where}."
        for which, where in (
            (misplaced, "where another device is, or where the rack has no units, so other units were chosen"),
            (crowded, "in a rack that is full, so another was chosen"),
            ((racks == "") & (devices.racks != ""), "in a rack that the floor does not have"),
            (sharing, "on the same units as another device. They stay there, as their models get `side_by_side`"),
        )
        if which.any()
    ]
    return Places(np.where(crowded, "", racks), u, shared, height_u, notes)


def _take_stated(rows: list[int], u: Floats, heights: Ints, free: set[int]) -> Iterator[int]:
    """Takes each device's units from the free ones, and gives the devices that cannot have theirs."""
    abreast: dict[tuple[float, int], int] = defaultdict(int)
    for row in (row for row in rows if u[row] > 0):
        needed, shelf = set(range(int(u[row]), int(u[row]) + heights[row])), (u[row], heights[row])
        if needed <= free or 0 < abreast[shelf] < _MOST_SIDE_BY_SIDE:
            free -= needed
            abreast[shelf] += 1
        else:
            yield row


def _take_first(height: int, free: set[int]) -> int:
    """The highest of the lowest free units that hold a device; 0 if none do."""
    for lowest in sorted(free):
        if free.issuperset(needed := range(lowest, lowest + height)):
            free.difference_update(needed)
            return needed[-1]
    return 0


def _sharing(devices: Devices, racks: Texts, u: Floats, known: Mapping[str, int]) -> tuple[dict[str, int], Bools]:
    """The models whose `side_by_side` must change, and their devices that share. Models that share need one value."""
    rows = np.flatnonzero((u > 0) & (devices.heights > 0))
    shelf, first = group_ids(racks[rows], u[rows])
    model, first_of_model = group_ids(devices.models[rows])
    names, count = devices.models[rows][first_of_model], np.bincount(shelf)[shelf]
    if not (count > 1).any():
        return {}, np.zeros(len(u), bool)
    # Models that share a shelf anywhere form a group, which needs the most that any of its shelves or models has.
    group = components(model, model[first[shelf]], len(names))
    most = np.ones(len(names), np.int64)
    np.maximum.at(most, group[model], count)
    is_shared = most[group] > 1
    np.maximum.at(most, group, [known.get(name, 1) for name in names])
    needed = zip(names[is_shared], most[group][is_shared].tolist(), strict=True)
    changed = {name: across for name, across in needed if across != known.get(name, 1)}
    sharing = np.zeros(len(u), bool)
    sharing[rows] = (count > 1) & np.isin(devices.models[rows], list(changed))
    return changed, sharing
