"""What stands on a floor: racks, trays, ties and keep-outs, in meters and in the whole floor's coordinates."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cableplan.catalog.forms import Grade
from cableplan.core.directions import FACING, Front, Point, moved, turned
from cableplan.core.errors import Place
from cableplan.core.units import RACK_UNIT_M
from cableplan.design.schema.floor_keys import RackKeys, TrayKeys


@dataclass(frozen=True)
class Rack:
    name: str
    keys: RackKeys
    x: float = 0
    y: float = 0
    front: Front = "-y"
    angle: float = 0  # by which it is turned counterclockwise from `front`
    place: Place = field(default=Place(""), compare=False)

    @property
    def facing(self) -> Point:
        return turned(FACING[self.front], self.angle)

    @property
    def top(self) -> float:
        return self.keys.base + self.keys.height_u * RACK_UNIT_M

    def side_middle(self, side: str) -> Point:
        return moved((self.x, self.y), self.facing, self.keys.depth / 2 * (1 if side == "front" else -1))

    @property
    def corners(self) -> list[Point]:
        dx, dy = self.facing
        front, rear, half = self.side_middle("front"), self.side_middle("rear"), self.keys.width / 2
        return [
            moved(side, (-dy, dx), way) for side, way in ((front, -half), (front, half), (rear, half), (rear, -half))
        ]


@dataclass(frozen=True)
class Tray:
    name: str
    path: tuple[Point, ...]
    keys: TrayKeys
    place: Place = field(default=Place(""), compare=False)


class Span(NamedTuple):
    """Fiber that is already there, as between buildings."""

    name: str
    fiber: Grade
    loss_db: float | None  # None if it was not measured
    length: float
    is_assumed: bool = False  # its tie has no `fiber`, but is too long to pull a cord through


class Tie(NamedTuple):
    """Each end is a point, or the name of a rack, tray or room."""

    name: str
    ends: tuple[Point | str, Point | str]
    length: float
    keys: TrayKeys
    place: Place
    span: Span | None = None


class KeepOut(NamedTuple):
    name: str
    outline: tuple[Point, ...]  # two points are a wall with no thickness


class Floor(NamedTuple):
    racks: tuple[Rack, ...] = ()
    trays: tuple[Tray, ...] = ()  # those that are stated or drawn
    ties: tuple[Tie, ...] = ()
    keep_outs: tuple[KeepOut, ...] = ()
    panel_racks: frozenset[str] | None = None  # those that get panels, once the planner has found out

    @property
    def is_assumed(self) -> bool:
        return not self.racks
