"""How long a link would be between any two rack sides, while racks move. It finds lengths only, and no routes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cableplan.core.tables import Floats, Ints
from cableplan.design.floor_plan import Rack
from cableplan.design.resolved import Design
from cableplan.floor.layout import Layout
from cableplan.floor.network import split_into_segments
from cableplan.floor.router import Entries, Router, side_middles
from cableplan.floor.routes import through_racks
from cableplan.search.optimizing.junctions import JunctionDistances

_NEXT_RACK_M = 2  # no rack beside another has its center farther away


class TrayPoints(NamedTuple):
    """Points on the trays, such as those where rack sides enter them."""

    segment: Ints
    start: Ints  # the junctions of that segment
    end: Ints
    to_start: Floats  # infinite if there is no such point
    to_end: Floats
    offset: Floats  # as in Entries
    height: Floats

    def at(self, rows: Ints) -> "TrayPoints":
        return TrayPoints._make(field[rows] for field in self)


class TrayNetwork:
    """The trays of one pathway."""

    def __init__(self, router: Router, racks: Sequence[Rack]) -> None:
        self.router = router
        self.sides = self._entered(racks)  # by rack side
        self._junctions = JunctionDistances(router)
        self._junctions.prepare(np.append(self.sides.start, self.sides.end))
        self._seen = {_where(rack): self.sides.at(2 * n + np.arange(2)) for n, rack in enumerate(racks)}

    def move(self, number: int, rack: Rack) -> None:
        if (where := _where(rack)) not in self._seen:
            self._seen[where] = self._entered([rack])
        for field, values in zip(self.sides, self._seen[where], strict=True):
            field[2 * number : 2 * number + 2] = values

    def points(self, entries: Entries) -> TrayPoints:
        start, end = self.router.ends[entries.segment].T
        to_end = self.router.lengths[entries.segment] - entries.along
        along = (np.nan_to_num(meters, nan=np.inf) for meters in (entries.along, to_end))
        return TrayPoints(entries.segment, start, end, *along, *np.nan_to_num([entries.offset, entries.height]))

    def _entered(self, racks: Sequence[Rack]) -> TrayPoints:
        return self.points(self.router.enter(side_middles(racks)))

    def along(self, a: TrayPoints, z: TrayPoints) -> Floats:
        """The shortest way from each `a` to its `z`; the two broadcast. Infinite where there is none."""
        between = self._junctions.between
        by_start, by_end = (
            np.minimum(between(junction, z.start) + z.to_start, between(junction, z.end) + z.to_end)
            for junction in (a.start, a.end)
        )
        around = np.minimum(a.to_start + by_start, a.to_end + by_end)
        with np.errstate(invalid="ignore"):
            return np.where((a.segment == z.segment) & (a.segment >= 0), np.abs(a.to_start - z.to_start), around)


class Distances:
    """A rack side is 2 x rack, plus 1 at the rear."""

    def __init__(self, design: Design, layout: Layout) -> None:
        self.keys, self.pass_through = design.keys.lengths, design.keys.floor.pass_through
        self.racks, self.segments = list(layout.racks), split_into_segments(layout.trays)
        self.centers = np.array([(rack.x, rack.y) for rack in self.racks], float).T
        self.depth = np.array([rack.keys.depth for rack in self.racks])
        routers = [Router(self.segments, pathway) for pathway in ("fiber", "copper")]
        self.fiber = TrayNetwork(routers[0], self.racks)
        self.copper = self.fiber if routers[0].usable == routers[1].usable else TrayNetwork(routers[1], self.racks)

    def move(self, racks: Mapping[int, Rack]) -> None:
        for number, rack in racks.items():
            self.racks[number], self.centers[:, number] = rack, (rack.x, rack.y)
            for network in {self.fiber, self.copper}:
                network.move(number, rack)

    def lengths(self, a: Ints, z: Ints, a_height: Floats, z_height: Floats) -> tuple[Floats, Floats]:
        """As fiber and as copper, with the slack that `floor.lengths` adds. The arguments broadcast."""
        inside = self.inside(a, z) + np.abs(a_height - z_height)
        is_by_tray, by_tray = np.isnan(inside), {}
        for network in {self.fiber, self.copper}:
            one, other = network.sides.at(a), network.sides.at(z)
            to_trays = (one.offset + np.abs(one.height - a_height)) + (other.offset + np.abs(other.height - z_height))
            by_tray[network] = network.along(one, other) + to_trays

        def routed(network: TrayNetwork, loop: float) -> Floats:
            meters = np.where(is_by_tray, by_tray[network], inside) + 2 * self.keys.dressing
            return np.asarray(meters * (1 + self.keys.margin) + is_by_tray * loop).round(3)

        return routed(self.fiber, self.keys.service_loop.fiber), routed(self.copper, self.keys.service_loop.copper)

    def inside(self, a: Ints, z: Ints) -> Floats:
        """The level distance of a cable that stays within its racks; NaN for one that must go by tray."""
        one, other = a // 2, z // 2
        meters = np.where(one == other, (a != z) * self.depth[one], np.nan)
        if self.pass_through:
            x, y = self.centers
            is_near = (np.hypot(x[one] - x[other], y[one] - y[other]) < _NEXT_RACK_M) & (one != other)
            if is_near.any():
                sides = np.stack([side[is_near] for side in np.broadcast_arrays(a, z)])
                racks, local = np.unique(sides.ravel() // 2, return_inverse=True)
                near, far = 2 * local.reshape(2, -1) + sides % 2
                meters[is_near] = through_racks([self.racks[n] for n in racks.tolist()], near, far, pass_through=True)
        return meters


def _where(rack: Rack) -> tuple[object, ...]:
    """All that decides where its sides are."""
    return rack.x, rack.y, rack.front, rack.angle, rack.keys.depth
