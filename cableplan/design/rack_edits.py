"""Moving a design's racks, and writing racks as rows. Each edit gives the design's keys as they are to be written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import dist

from cableplan.core.directions import FACING, Front, Point, moved, turned
from cableplan.core.errors import refusal
from cableplan.core.ranges import condensed
from cableplan.core.units import METERS_IN, LengthUnit
from cableplan.design.editing import Keys, section, spelled, updated
from cableplan.design.floor_plan import Rack
from cableplan.design.resolved import Design

_SAME_M = 0.001
_WIDEST_GAP_M = 3  # within one row, as for a column or a few racks that have been taken out


def rows_of(racks: Iterable[Rack]) -> Iterator[list[Rack]]:
    """The racks that stand in one line and face one way, however the design lists them."""
    alike: dict[object, list[Rack]] = defaultdict(list)
    for rack in racks:
        alike[rack.keys.room, round(rack.facing[0], 2), round(rack.facing[1], 2)].append(rack)
    for facing in alike.values():
        dx, dy = facing[0].facing
        for line in _clusters(facing, (dx, dy), min(rack.keys.depth for rack in facing) / 3):
            yield from _clusters(line, (-dy, dx), _WIDEST_GAP_M)


def swapped(one: Rack, other: Rack) -> tuple[Rack, Rack]:
    """Each in the other's place."""
    if bool(one.keys.room) != bool(other.keys.room):
        raise refusal(one.place, f"only one of {one.name} and {other.name} is in a room; give the other a `room` too")
    return _in_place_of(one, other), _in_place_of(other, one)


def shifted(rack: Rack, by: Point) -> Rack:
    x, y = moved((rack.x, rack.y), by, 1)
    return replace(rack, x=x, y=y)


def with_racks_moved(design: Design, racks: Iterable[Rack]) -> Keys:
    """The other racks stay where they are. So does the order of all, which decides the devices that each one gets.

    A row is split where its racks part. Racks from a sheet or a drawing are listed under `floor.moved`.
    """
    before = {rack.name: rack for rack in design.floor.racks}
    changed = {rack.name: rack for rack in racks if rack != before[rack.name]}
    floor, listed = section(design.file.tree, "floor"), section(design.file.tree, "floor", "moved")
    in_rows = {name for row in design.keys.floor.rows for name in row.racks}
    keys: Keys = {}
    if changed.keys() & in_rows:
        keys["rows"] = list(_rows(design, floor["rows"], before, changed))
    for name, rack in changed.items():
        if name not in in_rows:
            key = spelled(name, listed)
            position = listed.get(key, {}) | written_point(design, (rack.x, rack.y), rack.keys.room)
            listed = keys["moved"] = listed | {key: position | _differences(rack, before[name])}
    return updated(design.file.tree, ["floor"], keys)


def with_racks_stated(design: Design, racks: Sequence[Rack]) -> Keys:
    """The racks of an assumed floor, as its `rows`."""
    limits = {rack.keys.power_kw for rack in racks}
    shared = next(iter(limits)) if len(limits) == 1 else design.keys.floor.rack.power_kw
    rows = []
    for run in _runs(racks):
        first = run[0]
        row = {"racks": condensed([rack.name for rack in run]), **written_point(design, (first.x, first.y), "")}
        limit = {"power_kw": f"{first.keys.power_kw:g}"} if first.keys.power_kw != shared else {}
        rows.append(row | {"front": first.front} | limit)
    tree: Keys = design.file.tree
    if shared != design.keys.floor.rack.power_kw:
        tree = updated(tree, ["floor", "rack"], {"power_kw": f"{shared:g}"})
    has_middle = len({rack.y for rack in racks}) > 1
    return updated(tree, ["floor"], {"middle_tray": "true" if has_middle else None, "rows": rows})


def written_point(design: Design, point: Point, room: str) -> dict[str, str]:
    """A point of the whole floor as x and y in the design's unit, from the room's own corner."""
    origin, unit = design.keys.floor.origin_of(room), design.keys.length_unit
    return {axis: _number(at - zero, unit) for axis, at, zero in zip("xy", point, origin, strict=True)}


def _clusters(racks: Sequence[Rack], direction: Point, gap: float) -> list[list[Rack]]:
    """The racks in their order along a direction, parted wherever two are more than the gap apart."""
    along = {rack.name: rack.x * direction[0] + rack.y * direction[1] for rack in racks}
    clusters: list[list[Rack]] = []
    for rack in sorted(racks, key=lambda rack: along[rack.name]):
        if not clusters or along[rack.name] - along[clusters[-1][-1].name] > gap:
            clusters.append([])
        clusters[-1].append(rack)
    return clusters


def _number(meters: float, unit: LengthUnit) -> str:
    """Positions are kept to 0.1 mm, so more digits of a foot would only show that rounding, as in 11.9999."""
    return f"{round(meters / METERS_IN[unit], 4 if unit == 'm' else 3) + 0.0:.10g}"


def _in_place_of(rack: Rack, other: Rack) -> Rack:
    keys = rack.keys.in_room(other.keys.room)
    return replace(rack, keys=keys, x=other.x, y=other.y, front=other.front, angle=other.angle)


def _rows(
    design: Design, written: Sequence[Keys], before: Mapping[str, Rack], changed: Mapping[str, Rack]
) -> Iterator[Keys]:
    is_past_a_change = False
    for keys, row in zip(design.keys.floor.rows, written, strict=True):
        old, follows = [before[name] for name in keys.racks], keys.x is None and not keys.tile
        is_changed = any(name in changed for name in keys.racks)
        # A row with no position stands past the one before, and would move with it.
        if is_changed or (follows and is_past_a_change):
            runs = _runs([changed.get(rack.name, rack) for rack in old])
            for run in runs:
                names = row["racks"] if len(runs) == 1 else condensed([rack.name for rack in run])
                yield _row(design, row | {"racks": names}, run, old[0], follows) | _way(run, keys.along)
        else:
            yield row
        is_past_a_change = is_changed or (is_past_a_change and follows and len(old) == 1)  # one rack shows no `along`


def _row(design: Design, row: Keys, run: Sequence[Rack], was: Rack, follows: bool) -> Keys:
    """`row` is written for a first rack that stood as `was`. Only the keys that must change do."""
    first = run[0]
    now, then = (written_point(design, (rack.x, rack.y), rack.keys.room) for rack in (first, was))
    if "tile" not in row or first != replace(was, name=first.name):
        row = updated(
            row, (), {"tile": None} | {axis: now[axis] for axis in now if axis not in row or now[axis] != then[axis]}
        )
    unstated = Rack("", design.keys.floor.rack)
    return row | (_differences(first, unstated) if follows else {}) | _differences(first, was)


def _way(run: Sequence[Rack], stated: Front | None) -> Keys:
    """The row's `along`, if what is written or left out no longer gives it."""
    usual = "+x" if run[0].front.endswith("y") else "+y"
    along = _along(run[0], run[1]) if len(run) > 1 else usual
    return {} if along == (stated or usual) else {"along": along}


def _differences(rack: Rack, other: Rack) -> Keys:
    """The keys, besides x and y, that make a rack stand as this one does, and not as the other."""
    keys = (
        ("front", rack.front, other.front),
        ("angle", f"{rack.angle:g}", f"{other.angle:g}"),
        ("room", rack.keys.room, other.keys.room),
    )
    return {key: value for key, value, others in keys if value != others}


def _runs(racks: Sequence[Rack]) -> list[list[Rack]]:
    """The racks in their order, in runs that each can be written as one row."""
    runs = [[racks[0]]]
    for rack in racks[1:]:
        run = runs[-1]
        along = _along(run[-1], rack)
        if along and (len(run) == 1 or along == _along(run[0], run[1])):
            run.append(rack)
        else:
            runs.append([rack])
    return runs


def _along(rack: Rack, following: Rack) -> Front | None:
    """The way to the following rack, if that is like this one and stands right beside it."""
    if _differences(rack, following) or rack.keys.power_kw != following.keys.power_kw:
        return None
    sideways = (along for along in FACING if along[1] != rack.front[1])
    beside = {along: moved((rack.x, rack.y), turned(FACING[along], rack.angle), rack.keys.width) for along in sideways}
    return next((along for along, point in beside.items() if dist(point, (following.x, following.y)) < _SAME_M), None)
