"""Where things are, for drawings. The floor is in meters, with y upward."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from cableplan.core.directions import FACING, Point, turned
from cableplan.core.plan_tables import Racks, Routes, Segments
from cableplan.result.plan import Plan

Box = tuple[float, float, float, float]  # left, bottom, right, top

# What `FloorPlan.route_line` takes.
ROUTE_COLUMNS = [Routes.a_rack, Routes.a_side, Routes.z_rack, Routes.z_side, Routes.segments]


@dataclass(frozen=True)
class Footprint:
    x: float
    y: float
    width: float
    depth: float
    ahead: Point  # the direction that its front faces

    @property
    def corners(self) -> list[Point]:
        """In order around it, starting with the two at its front."""
        dx, dy = self.ahead[1] * self.width / 2, -self.ahead[0] * self.width / 2
        (x, y), (rear_x, rear_y) = self.side_middle("front"), self.side_middle("rear")
        return [(x - dx, y - dy), (x + dx, y + dy), (rear_x + dx, rear_y + dy), (rear_x - dx, rear_y - dy)]

    @property
    def box(self) -> Box:
        """Its bounds, which are more than it covers if it stands at an angle."""
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def side_middle(self, side: str) -> Point:
        reach = self.depth / 2 if side == "front" else -self.depth / 2
        return self.x + self.ahead[0] * reach, self.y + self.ahead[1] * reach


@dataclass(frozen=True)
class Piece:
    """A segment of tray. Seen from above, a change of height starts and ends at one point."""

    tray: str
    start: Point
    end: Point
    width: float
    fill: float

    def nearest(self, point: Point) -> Point:
        (x, y), dx, dy = self.start, self.end[0] - self.start[0], self.end[1] - self.start[1]
        share = min(max(((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy or 1), 0), 1)
        return x + share * dx, y + share * dy


class FloorPlan:
    def __init__(self, plan: Plan) -> None:
        racks = plan.racks[
            [Racks.rack, Racks.x_m, Racks.y_m, Racks.width_m, Racks.depth_m, Racks.front, Racks.angle_deg]
        ]
        self.racks = {
            name: Footprint(x, y, width, depth, turned(FACING[front], angle))
            for name, x, y, width, depth, front, angle in racks.itertuples(index=False)
        }
        self.rooms = {str(room): list(names) for room, names in plan.racks.groupby(Racks.room, sort=False)[Racks.rack]}
        self.pieces = {
            row[Segments.segment]: Piece(
                row[Segments.tray],
                (row[Segments.from_x_m], row[Segments.from_y_m]),
                (row[Segments.to_x_m], row[Segments.to_y_m]),
                row[Segments.width_m],
                row[Segments.fill],
            )
            for row in plan.segments.to_dict("records")
        }

    @property
    def bounds(self) -> Box:
        """Of all racks and trays."""
        boxes = [rack.box for rack in self.racks.values()]
        for piece in self.pieces.values():
            half = piece.width / 2
            boxes += [(x - half, y - half, x + half, y + half) for x, y in (piece.start, piece.end)]
        return around(boxes)

    def around(self, racks: Iterable[str], margin: float) -> Box:
        return around((self.racks[name].box for name in racks), margin)

    def route_line(self, a_rack: str, a_side: str, z_rack: str, z_side: str, segments: str) -> list[Point]:
        """The line that a row of `routes` follows, from one rack's side to the other's."""
        start, end = self.racks[a_rack].side_middle(a_side), self.racks[z_rack].side_middle(z_side)
        pieces = [self.pieces[int(number)] for number in segments.split(";") if number]
        if not pieces:
            return [start, end]
        # Segments may point either way, so a junction is whichever end one shares with the next.
        junctions = (one.start if one.start in (other.start, other.end) else one.end for one, other in pairwise(pieces))
        return [start, pieces[0].nearest(start), *junctions, pieces[-1].nearest(end), end]


def blocked_units(listed: str, height_u: int) -> list[int]:
    """From a rack's `blocked_u`. A design may block the same units in all racks, and a low rack lacks some of them."""
    return [u for u in map(int, filter(None, listed.split(";"))) if u <= height_u]


def around(boxes: Iterable[Box], margin: float = 0) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts) - margin, min(bottoms) - margin, max(rights) + margin, max(tops) + margin
