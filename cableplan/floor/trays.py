"""Trays: those that a design states, or those generated over its rows, and the ties between them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cableplan.design.floor_plan import Rack, Tray
from cableplan.design.resolved import Design
from cableplan.floor.generated import Obstacles, generate
from cableplan.floor.ties import conduits


def trays_of(design: Design, racks: Sequence[Rack]) -> list[Tray]:
    trays = list(design.floor.trays or _generated(design, racks))
    return [*trays, *(c for tie in design.floor.ties for c in conduits(tie, trays, racks, design.keys.length_unit))]


def _generated(design: Design, racks: Sequence[Rack]) -> Iterator[Tray]:
    floor, keys = design.floor, design.keys.floor.tray
    rooms: dict[str, list[Rack]] = defaultdict(list)
    for rack in racks:
        rooms[rack.keys.room if floor.ties else ""].append(rack)
    obstacles = Obstacles(floor.keep_outs, keys.width / 2)
    for room, own in rooms.items():
        for name, path in generate(own, obstacles, keys.width / 2, mid_cross=floor.is_assumed):
            suffix = f"-{room.replace(';', '-')}" if len(rooms) > 1 and room and not name.startswith("over") else ""
            yield Tray(name + suffix, path, keys, design.file.place("floor"))
