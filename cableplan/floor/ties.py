"""Finding where each end of a tie meets the trays."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

import shapely

from cableplan.catalog.forms import Pathway
from cableplan.core.directions import Point
from cableplan.core.errors import refusal, suggest
from cableplan.core.units import LengthUnit, format_length
from cableplan.design.floor_plan import Rack, Span, Tie, Tray
from cableplan.floor.gaps import format_point
from cableplan.floor.network import Conduit, Junction, snap

# Cords are made for runs within a building, which end at about 500 m. At twice that, a tie is outside plant: a cable
# that is spliced and ends in panels, or fiber that is leased.
_LONGEST_CONDUIT_M = 1000


class _TieEnd(NamedTuple):
    trays: Sequence[Tray]  # those that it may meet
    where: shapely.Geometry  # where on or near them
    is_exact: bool  # whether the distance from there to the tray adds to the length


def conduits(tie: Tie, trays: Sequence[Tray], racks: Sequence[Rack], length_unit: LengthUnit) -> Iterator[Conduit]:
    """One for both pathways, or one for each where their trays are apart."""
    if not trays:
        raise refusal(tie.place, "has no trays to join, since the keep-outs cover them all; correct those")
    ends = [_end(tie, written, trays, racks, length_unit) for written in tie.ends]
    points = shapely.get_coordinates(shapely.shortest_line(ends[0].where, ends[1].where)).tolist()
    carried: dict[tuple[Junction, Junction, float], list[Pathway]] = defaultdict(list)
    for pathway in tie.keys.carries:
        met = [_meet(end, tuple(point), pathway) for end, point in zip(ends, points, strict=True)]
        if met[0] and met[1] and met[0][0] != met[1][0]:
            carried[met[0][0], met[1][0], tie.length + met[0][1] + met[1][1]].append(pathway)
    if not carried:
        raise refusal(
            tie.place,
            f"its ends are not at two different places on trays that carry {' or '.join(tie.keys.carries)}; "
            "check `from`, `to` and `carries`",
        )
    for (start, end, length), pathways in carried.items():
        keys = tie.keys.model_copy(update={"carries": tuple(pathways)})
        span = (tie.span or _assumed_span(tie)) if "fiber" in pathways else None
        yield Conduit(tie.name, (start[:2], end[:2]), keys, tie.place, ends=(start, end), length=length, span=span)


def _assumed_span(tie: Tie) -> Span | None:
    is_span = tie.length > _LONGEST_CONDUIT_M
    return Span(tie.name, "OS2", None, tie.length, is_assumed=True) if is_span else None


def _end(
    tie: Tie, written: Point | str, trays: Sequence[Tray], racks: Sequence[Rack], length_unit: LengthUnit
) -> _TieEnd:
    """An end is written as a point, or as the name of a tray, a rack or a room, tried in that order."""
    if not isinstance(written, str):
        return _at_point(tie, written, format_point(written, length_unit), trays, length_unit)
    name = written.casefold()
    if named := [tray for tray in trays if tray.name.casefold() == name]:
        return _TieEnd(named, shapely.MultiPoint([tray.path[end] for tray in named for end in (0, -1)]), False)
    if rack := next((rack for rack in racks if rack.name.casefold() == name), None):
        return _at_point(tie, rack.side_middle("rear"), written, trays, length_unit)._replace(is_exact=False)
    rears = shapely.MultiPoint([rack.side_middle("rear") for rack in racks if rack.keys.room.casefold() == name])
    if not rears.is_empty and (near := _near(trays, rears)):
        return _TieEnd(near, shapely.MultiLineString([tray.path for tray in near]), False)
    known = {rack.keys.room for rack in racks} | {tray.name for tray in trays} | {rack.name for rack in racks[:2000]}
    remedy = suggest(written, sorted(known - {""}), "write a point, as in [12, 0.6]")
    raise refusal(tie.place, f'no rack, tray or room with trays is called "{written}"; {remedy}')


def _at_point(tie: Tie, point: Point, shown: str, trays: Sequence[Tray], length_unit: LengthUnit) -> _TieEnd:
    where = shapely.Point(point)
    if near := _near(trays, where):
        return _TieEnd(near, where, True)
    distance, name = min((shapely.LineString(tray.path).distance(where), tray.name) for tray in trays)
    raise refusal(
        tie.place,
        f"no tray is within `max_offset` of {shown}: the nearest is {name}, "
        f"{format_length(distance, length_unit)} away; move that end of the tie to a tray",
    )


def _near(trays: Sequence[Tray], where: shapely.Geometry) -> list[Tray]:
    return [tray for tray in trays if shapely.LineString(tray.path).distance(where) <= tray.keys.max_offset + 1e-6]


def _meet(end: _TieEnd, point: Point, pathway: Pathway) -> tuple[Junction, float] | None:
    """The nearest place on a tray that carries the pathway, and the length that it takes to get there."""
    where = shapely.Point(point)
    lines = [(shapely.LineString(tray.path), tray) for tray in end.trays if pathway in tray.keys.carries]
    if not lines:
        return None
    line, tray = min(lines, key=lambda each: round(each[0].distance(where), 4))
    on_tray = snap(line.interpolate(line.project(where)).coords[0])
    return (*on_tray, tray.keys.height), round(dist(point, on_tray), 3) * end.is_exact
