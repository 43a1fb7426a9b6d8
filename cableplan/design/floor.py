"""The floor that a design states, gathered from its rows, its sheet of racks and its drawing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cableplan.core.directions import FACING, Front, Point, moved, turned
from cableplan.core.errors import Place, Problem, raise_if_any, refusal, suggest
from cableplan.core.limits import MAX_KEEP_OUT_CORNERS, MAX_RACKS
from cableplan.core.schema import overridden
from cableplan.core.yamlfile import YamlFile
from cableplan.design.floor_plan import Floor, KeepOut, Rack, Span, Tie, Tray
from cableplan.design.schema.floor_keys import FloorKeys, RowKeys
from cableplan.design.schema.floor_values import parse_tile

_OPPOSITE: dict[Front, Front] = {"-y": "+y", "+y": "-y", "-x": "+x", "+x": "-x"}


def resolve_floor(file: YamlFile, keys: FloorKeys, length_unit: str) -> Floor:
    reader = _FloorReader(file, keys)
    rows = [(row, file.place("floor", "rows", number)) for number, row in enumerate(keys.rows)]
    if keys.racks:
        from cableplan.sheets.racks import read_racks

        rows += read_racks(
            keys.racks.path(file.name), RowKeys, keys.racks.sheet, length_unit, bool(keys.tiles), keys.racks.encoding
        )
    drawn = Floor()
    if keys.drawing:
        from cableplan.design.drawing import read_drawing

        drawn = read_drawing(file, keys)
    if sum(len(row.racks) for row, _ in rows) + len(drawn.racks) > MAX_RACKS:
        raise refusal(file.place("floor"), f"has over {MAX_RACKS:,} racks, the limit; plan the floor in parts")
    floor = Floor(
        _with_one_spelling_of_rooms(reader.with_moves([*reader.racks(rows), *drawn.racks])),
        (*reader.trays(), *drawn.trays),
        tuple(reader.ties()),
        (*reader.keep_outs(), *drawn.keep_outs),
    )
    raise_if_any([*_named_twice(floor.racks), *_empty_rooms(file, keys, floor.racks)])
    if sum(len(keep_out.outline) for keep_out in floor.keep_outs) > MAX_KEEP_OUT_CORNERS:
        message = f"its keep-outs have over {MAX_KEEP_OUT_CORNERS:,} corners, the limit; keep those near the racks"
        raise refusal(file.place("floor"), message)
    return floor


@dataclass(frozen=True)
class _FloorReader:
    """Turns tiles, aisles and each room's own coordinates into those of the whole floor."""

    file: YamlFile
    keys: FloorKeys

    def racks(self, rows: Sequence[tuple[RowKeys, Place]]) -> Iterator[Rack]:
        before: tuple[Rack, Front] | None = None  # the first rack of the row before, and the way that row runs
        for row, place in rows:
            first = Rack("", overridden(self.keys.rack, row), front=row.front, angle=row.angle, place=place)
            follows = before if row.x is None and not row.tile else None
            first = self._past(follows[0], row, first) if follows else self._positioned(row, first)
            usual: Front = "+x" if first.front.endswith("y") else "+y"
            along = row.along or (follows[1] if follows else usual)
            if along[1] == first.front[1]:
                raise refusal(place, f"cannot run along {along} while it faces {first.front}; write `along: {usual}`")
            step = turned(FACING[along], first.angle)
            for number, name in enumerate(row.racks):
                x, y = moved((first.x, first.y), step, number * first.keys.width)
                yield replace(first, name=name, x=x, y=y)
            before = first, along

    def with_moves(self, racks: list[Rack]) -> list[Rack]:
        numbers = {rack.name.casefold(): number for number, rack in enumerate(racks)}
        in_rows = sum(len(row.racks) for row in self.keys.rows)  # which come first
        for name, keys in self.keys.moved.items():
            place = self.file.place("floor", "moved", name)
            if name.casefold() not in numbers:
                remedy = suggest(name, [rack.name for rack in racks[:2000]], "remove this line")
                raise refusal(place, f'the floor has no rack "{name}"; {remedy}')
            if (number := numbers[name.casefold()]) < in_rows:
                raise refusal(place, f"{name} is in `floor.rows`; give its position there")
            rack = racks[number]
            rack = replace(rack, keys=rack.keys.in_room(keys.room or rack.keys.room), place=place)
            x, y = self._point((keys.x, keys.y), rack.keys.room, place)
            angle = rack.angle if keys.angle is None else keys.angle
            racks[number] = replace(rack, x=x, y=y, front=keys.front or rack.front, angle=angle)
        return racks

    def _positioned(self, row: RowKeys, rack: Rack) -> Rack:
        x, y = self._point(row.tile or (row.x or 0, row.y or 0), rack.keys.room, rack.place)
        if row.tile and self.keys.tiles:  # Its front is flush with the edge of the tile.
            x, y = moved((x, y), rack.facing, (self.keys.tiles.size - rack.keys.depth) / 2)
        return replace(rack, x=x, y=y)

    def _past(self, before: Rack, row: RowKeys, rack: Rack) -> Rack:
        """The first rack of a row that gives no position, one aisle past the first of the row before."""
        front = row.front if "front" in row.model_fields_set else _OPPOSITE[before.front]
        keys = rack.keys if "room" in row.model_fields_set else rack.keys.in_room(before.keys.room)
        if front[1] != before.front[1] or row.angle not in (0, before.angle) or keys.room != before.keys.room:
            raise refusal(rack.place, "is not parallel to the row before, or not in its room; give it x and y")
        is_hot = before.front.startswith("-") and front.startswith("+")
        gap = (before.keys.depth + keys.depth) / 2 + (self.keys.aisles.hot if is_hot else self.keys.aisles.cold)
        onward = turned(FACING["+y" if front.endswith("y") else "+x"], before.angle)
        x, y = moved((before.x, before.y), onward, gap)
        return replace(rack, keys=keys, x=x, y=y, front=front, angle=before.angle)

    def trays(self) -> Iterator[Tray]:
        for number, tray in enumerate(self.keys.trays):
            place = self.file.place("floor", "trays", number)
            path = tuple(self._point(corner, tray.room, place) for corner in tray.path)
            if len({(round(x, 3), round(y, 3)) for x, y in path}) < 2:
                raise refusal(place, "its path stays on one point; give two different ones")
            yield Tray(tray.name, path, overridden(self.keys.tray, tray), place)

    def ties(self) -> Iterator[Tie]:
        for number, tie in enumerate(self.keys.ties):
            span = Span(tie.name, tie.fiber, tie.loss, tie.length) if tie.fiber else None
            keys = overridden(self.keys.tray, tie).model_copy(update={"carries": ("fiber",) if span else tie.carries})
            yield Tie(tie.name, (tie.start, tie.to), tie.length, keys, self.file.place("floor", "ties", number), span)

    def keep_outs(self) -> Iterator[KeepOut]:
        for number, keep_out in enumerate(self.keys.keep_out):
            place = self.file.place("floor", "keep_out", number)
            outline = [self._point(corner, keep_out.room, place) for corner in keep_out.outline]
            if len(outline) == 2:
                (west, east), (south, north) = map(sorted, zip(*outline, strict=True))
                if self.keys.tiles and all(isinstance(corner, str) for corner in keep_out.outline):
                    half = self.keys.tiles.size / 2  # The two tiles are covered whole.
                    west, east, south, north = west - half, east + half, south - half, north + half
                outline = [(west, south), (east, south), (east, north), (west, north)]
            yield KeepOut(keep_out.name, tuple(outline))

    def _point(self, corner: Point | str, room: str, place: Place) -> Point:
        """A tile stands for its center."""
        if isinstance(corner, str):
            if not (tiles := self.keys.tiles):
                raise refusal(place, f"names the floor tile {corner}; add `floor.tiles` with their size, such as 2 ft")
            (column, row), (first_column, first_row) = parse_tile(corner), parse_tile(tiles.first)
            corner = (column - first_column + 0.5) * tiles.size, (row - first_row + 0.5) * tiles.size
        return moved(corner, self.keys.origin_of(room), 1)


def _with_one_spelling_of_rooms(racks: Sequence[Rack]) -> tuple[Rack, ...]:
    rooms = {rack.keys.room.casefold(): rack.keys.room for rack in reversed(racks)}
    return tuple(replace(rack, keys=rack.keys.in_room(rooms[rack.keys.room.casefold()])) for rack in racks)


def _named_twice(racks: Sequence[Rack]) -> Iterator[Problem]:
    seen: dict[str, Rack] = {}
    for rack in racks:
        if (first := seen.setdefault(rack.name.casefold(), rack)) is not rack:
            twice = f"rack {rack.name} is also at {first.place}"
            if first.place.file != rack.place.file:  # as all its racks will be, once a sheet takes over from rows
                yield Problem(rack.place, f"{twice}; keep each rack in one of the two files, and remove the other rows")
                return
            yield Problem(rack.place, f"{twice}; give each rack its own name")


def _empty_rooms(file: YamlFile, keys: FloorKeys, racks: Sequence[Rack]) -> Iterator[Problem]:
    """A misspelled room would leave its things at the wrong coordinates."""
    rooms = {rack.keys.room.casefold(): rack.keys.room for rack in racks if rack.keys.room}
    named = [(("rooms", name), name) for name in keys.rooms]
    for path, room in [
        *named,
        *((("trays", number, "room"), tray.room) for number, tray in enumerate(keys.trays)),
        *((("keep_out", number, "room"), keep_out.room) for number, keep_out in enumerate(keys.keep_out)),
    ]:
        if room and room.casefold() not in rooms:
            remedy = suggest(room, rooms.values(), "" if rooms else "give the rows a `room`")
            yield Problem(file.place("floor", *path), f'no rack is in a room "{room}"; {remedy}')
