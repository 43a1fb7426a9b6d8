"""The trays of a floor that states none: one over the rear edge of each row, and cross trays past both ends."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import atan2, degrees

import numpy as np
import shapely
from shapely.ops import substring

from cableplan.core.directions import Point, turned
from cableplan.core.graphs import components
from cableplan.design.floor_plan import KeepOut, Rack
from cableplan.floor.gaps import Shapes, narrowest_gaps

Polyline = tuple[Point, ...]
NamedPath = tuple[str, Polyline]  # a tray's name and center line

_ON_M = 0.002  # how near a point is to a line that it is on


def keep_out_shape(keep_out: KeepOut) -> shapely.Geometry:
    outline = keep_out.outline
    return shapely.make_valid(shapely.Polygon(outline) if len(outline) > 2 else shapely.LineString(outline))


class Obstacles:
    """Where the center line of a tray may not be."""

    def __init__(self, keep_outs: Sequence[KeepOut], clearance: float) -> None:
        shapes = [keep_out_shape(keep_out) for keep_out in keep_outs]
        grown = shapely.buffer(np.array(shapes, object), clearance, cap_style="square", join_style="mitre")
        self.area = shapely.union_all(grown)
        self.inside = self.area.buffer(-_ON_M / 2, join_style="mitre")  # so that a tray may run along the edge
        self.rings = shapely.STRtree(shapely.get_rings(shapely.get_parts(self.area)))

    def around(self, path: Iterable[Point]) -> list[Polyline]:
        """The path with its detours, in several pieces where an obstacle has no way around it."""
        line = shapely.LineString(list(path))
        if not line.intersects(self.inside):
            return [_points(line)]
        free = [part for part in shapely.get_parts(line.difference(self.inside)) if part.length > 2 * _ON_M]
        pieces: list[list[Point]] = []
        for part in sorted(free, key=lambda part: line.project(part.interpolate(0.5, normalized=True))):
            points = [self._on_edge(point) for point in _points(part)]
            if pieces and (detour := self._detour(pieces[-1][-1], points[0])):
                pieces[-1] += [*detour, *points]
            else:
                pieces.append(points)
        return [_points(shapely.LineString(piece).simplify(_ON_M)) for piece in pieces]

    def _on_edge(self, point: Point) -> Point:
        """Moves a point that is just inside an obstacle out to its edge."""
        if not self.area.contains(where := shapely.Point(point)):
            return point
        return _points(shapely.shortest_line(where, self.rings.geometries[self.rings.nearest(where)]))[1]

    def _detour(self, start: Point, end: Point) -> Polyline:
        """The shorter way along the edge of the obstacle that both points are on."""
        ends = shapely.Point(start), shapely.Point(end)
        touching = [set(self.rings.query(point, "dwithin", 2 * _ON_M).tolist()) for point in ends]
        if not (shared := touching[0] & touching[1]):
            return ()
        ring = shapely.LineString(self.rings.geometries[min(shared)].coords)
        twice = shapely.LineString([*ring.coords, *ring.coords[1:]])  # so that a way may pass the ring's start
        leaves, arrives = (ring.project(point) for point in ends)
        if abs(arrives - leaves) > ring.length / 2:
            leaves, arrives = (leaves + ring.length, arrives) if leaves < arrives else (leaves, arrives + ring.length)
        return _points(substring(twice, leaves, arrives))


def generate(racks: Sequence[Rack], obstacles: Obstacles, clearance: float, mid_cross: bool) -> list[NamedPath]:
    """Rows that are square to one another share their trays; other rows are linked to them by the shortest way."""
    square: dict[float, list[Rack]] = defaultdict(list)
    for rack in racks:
        square[round(rack.angle % 90, 1) % 90].append(rack)
    paths = [path for group in square.values() for path in _grid(group, obstacles, clearance, mid_cross)]
    if len(square) > 1 or not obstacles.area.is_empty:
        paths += _bridges(paths, obstacles)
    return paths


def parallel_racks(racks: Sequence[Rack]) -> dict[float, list[Rack]]:
    """By the bearing of their rows, in degrees counterclockwise from +x."""
    by_bearing: dict[float, list[Rack]] = defaultdict(list)
    for rack in racks:
        dx, dy = rack.facing
        by_bearing[round(degrees(atan2(dx, -dy)), 1) % 180].append(rack)
    return by_bearing


def _grid(racks: Sequence[Rack], obstacles: Obstacles, clearance: float, mid_cross: bool) -> Iterator[NamedPath]:
    """For racks that are square to one another: a tray over each row, and the cross trays of parallel rows."""
    corners = np.array([rack.corners for rack in racks]).reshape(-1, 2)
    for bearing, parallel in parallel_racks(racks).items():
        # Rows reach past all these racks, so that they meet the rows at right angles to them.
        along = corners @ turned((1, 0), bearing)
        extent = along.min() - clearance, along.max() + clearance
        lines: dict[float, Polyline] = {}
        for edge, row in _rows(parallel, bearing, clearance).items():
            pieces = _over_row(row, edge, extent, bearing, obstacles, clearance)
            yield from ((f"over-{row[0].name}", piece) for piece in pieces)
            if pieces:
                lines[edge] = pieces[0][0], pieces[-1][-1]
        starts, ends = ([lines[edge][end] for edge in sorted(lines)] for end in (0, 1))
        names = ("west", "east") if bearing < 45 else ("east", "west") if bearing > 135 else ("south", "north")
        crossings = dict(zip(names, (starts, ends), strict=True))
        if mid_cross:
            crossings["middle"] = [((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in zip(starts, ends, strict=True)]
        for name, points in crossings.items() if len(lines) > 1 else ():
            straight = _points(shapely.LineString(points).simplify(_ON_M))
            yield from ((f"cross-{name}", piece) for piece in obstacles.around(straight))


def _rows(racks: Sequence[Rack], bearing: float, clearance: float) -> dict[float, list[Rack]]:
    """Racks by their rear edge. One that is a little deeper or shallower than its row stays under its tray."""
    exact: dict[float, list[Rack]] = defaultdict(list)
    for rack in racks:
        exact[round(turned(rack.side_middle("rear"), -bearing)[1], 3)].append(rack)
    rows: dict[float, list[Rack]] = {}
    for edge, row in sorted(exact.items(), key=lambda item: -len(item[1])):
        near = next((other for other in rows if abs(edge - other) <= clearance), edge)
        rows.setdefault(near, []).extend(row)
    return rows


def _over_row(
    row: Sequence[Rack], edge: float, extent: Point, bearing: float, obstacles: Obstacles, clearance: float
) -> list[Polyline]:
    """The pieces of its tray from the first that serves a rack to the last. Beside a wall it moves over the racks."""
    rears = shapely.points([rack.side_middle("rear") for rack in row])
    if shapely.contains(obstacles.inside, rears).mean() > 0.5:
        edge += clearance * turned(row[0].facing, -bearing)[1]
    pieces = obstacles.around(turned((along, edge), bearing) for along in extent)
    distances = [shapely.distance(shapely.LineString(piece), rears) for piece in pieces]
    serving = np.argmin(distances, axis=0) if pieces else np.zeros(1, int)
    return pieces[serving.min() : serving.max() + 1]


def _bridges(paths: Sequence[NamedPath], obstacles: Obstacles) -> Iterator[NamedPath]:
    """Trays across the narrowest gaps between the groups of trays that do not touch."""
    lines = np.array([shapely.LineString(path) for _, path in paths], object)
    one, other = shapely.STRtree(lines).query(lines, "dwithin", _ON_M)
    for number, gap in enumerate(narrowest_gaps(lines, components(one, other, len(lines))), 1):
        yield from ((f"link-{number}", piece) for piece in obstacles.around((gap.start, gap.end)))


def _points(line: shapely.Geometry | Shapes) -> Polyline:
    return tuple((round(x, 4), round(y, 4)) for x, y in shapely.get_coordinates(line).tolist())
