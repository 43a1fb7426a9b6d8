"""Where trays that do not connect come nearest to one another."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import shapely

from cableplan.core.directions import Point
from cableplan.core.tables import Ints
from cableplan.core.units import METERS_IN, LengthUnit

Shapes = npt.NDArray[np.object_]  # of shapely geometries

_MOST_GAPS = 50


class Gap(NamedTuple):
    one: int  # the positions of the two lines
    other: int
    start: Point
    end: Point

    @property
    def width(self) -> float:
        return dist(self.start, self.end)


def gap_between(lines: Shapes, these: Ints, those: Ints) -> Gap:
    """The narrowest between two sets of lines."""
    (near, far), distances = shapely.STRtree(lines[those]).query_nearest(lines[these], return_distance=True)
    best = np.lexsort((far, near, distances.round(4)))[0]
    one, other = int(these[near[best]]), int(those[far[best]])
    start, end = shapely.get_coordinates(shapely.shortest_line(lines[one], lines[other])).tolist()
    return Gap(one, other, tuple(start), tuple(end))


def narrowest_gaps(lines: Shapes, group: Ints) -> Iterator[Gap]:
    """Those that would join all the groups of lines if they were closed, starting from the largest group."""
    joined = group == np.argmax(np.bincount(group)) if len(group) else group.astype(bool)
    for _ in range(_MOST_GAPS):
        if joined.all():
            return
        gap = gap_between(lines, np.flatnonzero(joined), np.flatnonzero(~joined))
        yield gap
        joined |= group == group[gap.other]


def format_point(point: Point, length_unit: LengthUnit) -> str:
    x, y = (round(value / METERS_IN[length_unit], 2) + 0.0 for value in point)
    return f"[{x:.10g}, {y:.10g}]"
