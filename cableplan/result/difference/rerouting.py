"""Which racks of one plan stand elsewhere in another, and which cables must be laid another way."""

from functools import cache
from math import dist

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Racks, Routes, Segments
from cableplan.core.rows import group_ids, index_of
from cableplan.core.tables import Arrays, Bools, Ints, Table, Texts, arrays, number, text
from cableplan.result.plan import Plan
from cableplan.result.totals.tray_fill import route_of_cables

_Point = tuple[float, ...]
_Outline = frozenset[tuple[_Point, _Point]]
_PARTS_USED = ((Routes.first_from_m, Routes.first_to_m), (Routes.last_from_m, Routes.last_to_m))
_FROM = [Segments.from_x_m, Segments.from_y_m, Segments.from_height_m]
_TO = [Segments.to_x_m, Segments.to_y_m, Segments.to_height_m]
_SAME_M = 0.05  # A drawing that is corrected by less than this makes no work.


class MovedRacks(Table):
    """A rack that stands elsewhere, or is turned."""

    rack = text("Its name.")
    old_x_m = number("Its center now.")
    old_y_m = number("Its center now.")
    old_front = text("The direction that its front faces now.")
    x_m = number("Where its center is to be.")
    y_m = number("Where its center is to be.")
    front = text("The direction that its front is to face.")


def moved_racks(old: Plan, new: Plan) -> pd.DataFrame:
    row = index_of(old.racks[Racks.rack], new.racks[Racks.rack])
    rows = np.flatnonzero((row >= 0) & _is_one_floor(old, new))
    was, now = arrays(old.racks, row[rows]), arrays(new.racks, rows)
    has_moved = np.hypot(was[Racks.x_m] - now[Racks.x_m], was[Racks.y_m] - now[Racks.y_m]) > _SAME_M
    has_moved |= (was[Racks.front] != now[Racks.front]) | (abs(was[Racks.angle_deg] - now[Racks.angle_deg]) > 1)
    was, now = was.at(has_moved), now.at(has_moved)
    return MovedRacks.frame(
        {name: now[name] for name in (Racks.rack, Racks.x_m, Racks.y_m, Racks.front)}
        | {
            MovedRacks.old_x_m: was[Racks.x_m],
            MovedRacks.old_y_m: was[Racks.y_m],
            MovedRacks.old_front: was[Racks.front],
        }
    )


def _is_one_floor(old: Plan, new: Plan) -> bool:
    """Nothing stood on a floor that was only assumed, so nothing moves when the real one takes its place."""
    return old.manifest.assumed_floor == new.manifest.assumed_floor


def ways_of(plan: Plan, cables: Ints) -> Texts:
    """For these rows of the cables: the trays that each runs in, or else its `way`."""
    route = arrays(plan.routes, route_of_cables(plan)[cables])
    return np.asarray(np.where(route[Routes.trays] == "", route[Routes.way], route[Routes.trays]), object)


def are_rerouted(old: Plan, new: Plan, old_cables: Ints, new_cables: Ints) -> Bools:
    """For pairs of rows of the two plans' cables. Trays that are only renamed, extended or joined make no work."""
    old_rows, new_rows = route_of_cables(old)[old_cables], route_of_cables(new)[new_cables]
    pair, first = group_ids(old_rows, new_rows)
    was, now = arrays(old.routes, old_rows[first]), arrays(new.routes, new_rows[first])
    # A breakout lies on the route of its longest leg, which is another when a longer one comes into use.
    has_same_ends = (_rack_sides(was) == _rack_sides(now)).all(axis=0)
    is_comparable = has_same_ends & (was[Routes.way] != "same-rack") & _is_one_floor(old, new)
    moved = moved_racks(old, new)[MovedRacks.rack].to_numpy()
    differs = (
        np.isin(now[Routes.a_rack], moved) | np.isin(now[Routes.z_rack], moved) | (was[Routes.way] != now[Routes.way])
    )

    is_as_stored = np.full(len(first), old.segments[_FROM + _TO].equals(new.segments[_FROM + _TO]))
    for column in (Routes.segments, *_PARTS_USED[0], *_PARTS_USED[1]):
        is_as_stored &= (was[column] == now[column]) | (was[Routes.segments] == "")
    before, after = _Outlines(old), _Outlines(new)
    for n in np.flatnonzero(is_comparable & ~differs & ~is_as_stored).tolist():
        differs[n] = _are_apart(before.of(old_rows[first[n]]), after.of(new_rows[first[n]]))
    return np.asarray((is_comparable & differs)[pair])


def _rack_sides(route: Arrays) -> Texts:
    """The two that each route joins, whichever it starts at."""
    ends = [route[Routes.a_rack] + route[Routes.a_side], route[Routes.z_rack] + route[Routes.z_side]]
    return np.sort(ends, axis=0)


def _are_apart(one: _Outline, other: _Outline) -> bool:
    """Whether either has a corner that the other has nothing near."""
    return any(
        all(dist(point, near) > _SAME_M for near, _ in others)
        for own, others in ((one, other), (other, one))
        for point, _ in own - others
    )


class _Outlines:
    """A route's outline is its ends and corners, each with the direction of a straight run that stops there.

    Where two segments continue in one line, they have a point and a direction in common, and these cancel out.
    """

    def __init__(self, plan: Plan) -> None:
        self.route, self.length = arrays(plan.routes), plan.segments[Segments.length_m].tolist()
        self.start, self.end = plan.segments[_FROM].to_numpy(), plan.segments[_TO].to_numpy()
        numbers = plan.segments[Segments.segment].tolist()
        self.row_of = {str(segment): row for row, segment in enumerate(numbers)}
        self.stretch = cache(self._stretch)

    def of(self, route: int) -> _Outline:
        rows = [self.row_of[segment] for segment in self.route[Routes.segments][route].split(";") if segment]
        used = {row: (0.0, self.length[row]) for row in rows}
        for position, (start, end) in zip((-1, 0), _PARTS_USED[::-1], strict=True) if rows else ():
            used[rows[position]] = self.route[start][route], self.route[end][route]
        outline: _Outline = frozenset()
        for row, (start_m, end_m) in used.items():
            outline ^= self.stretch(row, start_m, end_m)
        return outline

    def _stretch(self, row: int, start_m: float, end_m: float) -> _Outline:
        if abs(end_m - start_m) < 0.001:
            return frozenset()
        along = self.end[row] - self.start[row]
        direction = tuple(np.abs(along / (np.linalg.norm(along) or 1)).round(2).tolist())
        points = (self.start[row] + along * meters / self.length[row] for meters in (start_m, end_m))
        return frozenset((tuple(point.round(3).tolist()), direction) for point in points)
