"""The rows that racks stand in, and the ways in which they can change places.

Racks are numbered in the floor's order. A row keeps its length, so racks go to another row only in exchange for as many
of the same total width. Within a row, one may also be taken out and put back elsewhere, while those between close up.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import dist, inf

import numpy as np
import shapely

from cableplan.core.directions import moved
from cableplan.core.graphs import components
from cableplan.core.tables import Floats, Ints
from cableplan.design.floor_plan import Rack
from cableplan.floor.racks import footprints
from cableplan.floor.routes import through_racks

Orders = dict[int, tuple[int, ...]]  # for some rows, their racks from one end to the other

_SAME_M = 0.002
_NEAR_M = 0.1


class RackRows:
    """A row is a line of racks that touch and face the same way, however the design writes it."""

    def __init__(self, racks: Sequence[Rack]) -> None:
        self.racks = racks  # as the design has them
        self._widths = [rack.keys.width for rack in racks]
        self.written: Orders = dict(enumerate(_rows(racks)))
        self.limit_w = np.array(
            [sum(1000 * (racks[n].keys.power_kw or inf) for n in row) for row in self.written.values()]
        )
        self.orders: Orders = {}
        self.row, self.index_in_row = np.zeros((2, len(racks)), np.int64)  # of each rack
        self.take(self.written)

    def take(self, orders: Orders) -> None:
        self.orders |= orders
        for row, order in orders.items():
            self.row[list(order)], self.index_in_row[list(order)] = row, range(len(order))

    def exchanged(self, one: int, other: int, count: int = 1) -> Orders | None:
        """With so many racks from `one` on in the place of as many from `other` on, if there is room."""
        (row, start), (other_row, other_start) = ((int(self.row[n]), int(self.index_in_row[n])) for n in (one, other))
        orders = {n: list(self.orders[n]) for n in (row, other_row)}
        here, there = slice(start, start + count), slice(other_start, other_start + count)
        these, those = orders[row][here], orders[other_row][there]
        if len(these) != len(those) or not set(these).isdisjoint(those):
            return None
        if row != other_row:
            depths = self._depths(these) <= self._depths(self.written[other_row])
            depths &= self._depths(those) <= self._depths(self.written[row])
            same_room = self.racks[one].keys.room == self.racks[other].keys.room
            if not (depths and same_room and abs(self._width(these) - self._width(those)) < _SAME_M):
                return None
        orders[row][here], orders[other_row][there] = those, these
        return {n: tuple(order) for n, order in orders.items()}

    def inserted(self, one: int, other: int) -> Orders:
        """With `one` at the position of `other`, which is in its row."""
        order = [n for n in self.orders[self.row[one]] if n != one]
        order.insert(self.index_in_row[other], one)
        return {int(self.row[one]): tuple(order)}

    def stands(self, orders: Orders) -> dict[int, Rack]:
        """Where these orders put the racks that they move."""
        return dict(self._stands(orders, self.orders))

    def moved_racks(self) -> list[Rack]:
        """Those that are not where the design has them."""
        return [rack for n, rack in sorted(self._stands(self.orders, self.written)) if rack != self.racks[n]]

    def loads(self, watts: Floats) -> Floats:
        """By row, from the watts of each rack."""
        return np.asarray(np.bincount(self.row, watts, len(self.orders)), float)

    def _stands(self, orders: Orders, before: Mapping[int, Sequence[int]]) -> Iterator[tuple[int, Rack]]:
        widths = self._widths
        for row, order in orders.items():
            # By how much the racks so far are wider than those that the design has there, and than those before.
            past_written = past_before = 0.0
            for rack, written, was in zip(order, self.written[row], before[row], strict=True):
                wider = widths[rack] - widths[written]
                if rack != was or abs(past_before) > _SAME_M:
                    yield rack, self._stand(rack, written, row, past_written + wider / 2)
                past_written, past_before = past_written + wider, past_before + widths[rack] - widths[was]

    def _stand(self, rack: int, written: int, row: int, shift: float) -> Rack:
        """So far along from the place of the `written` rack, and in line with the row's racks of its own depth."""
        place, depth = self.racks[written], self._depths([rack])
        like = next(self.racks[n] for n in (written, *self.written[row]) if self._depths([n]) == depth)
        x, y = moved((like.x, like.y), _axis(like), _along(place) - _along(like) + shift)
        own = self.racks[rack]
        if dist((x, y), (own.x, own.y)) < _SAME_M:
            return own
        return replace(own, x=x, y=y, front=like.front, angle=like.angle)

    def _width(self, racks: Sequence[int]) -> float:
        return sum(self._widths[n] for n in racks)

    def _depths(self, racks: Sequence[int]) -> set[float]:
        return {round(self.racks[n].keys.depth, 2) for n in racks}


def _rows(racks: Sequence[Rack]) -> Iterator[tuple[int, ...]]:
    boxes, facing = footprints(racks), np.array([rack.facing for rack in racks])
    one, other = shapely.STRtree(boxes).query(boxes, "dwithin", _NEAR_M)
    is_next = ~np.isnan(through_racks(racks, 2 * one, 2 * other, pass_through=True))
    is_next &= (facing[one] * facing[other]).sum(axis=1) > 0.9999
    row: Ints = components(one[is_next], other[is_next], len(racks))
    in_order = np.lexsort((np.array([_along(rack) for rack in racks]), row))
    for members in np.split(in_order, np.flatnonzero(np.diff(row[in_order])) + 1):
        yield tuple(members.tolist())


def _axis(rack: Rack) -> tuple[float, float]:
    dx, dy = rack.facing
    return -dy, dx


def _along(rack: Rack) -> float:
    dx, dy = _axis(rack)
    return rack.x * dx + rack.y * dy
