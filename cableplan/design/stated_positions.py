"""The places that a design states device by device: in its `devices` sheet, and under `places`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import isnan

from cableplan.catalog.models import find_model, no_model
from cableplan.core.errors import Place, Problem, raise_if_any, suggest
from cableplan.core.yamlfile import quoted
from cableplan.design.batches import StatedPosition
from cableplan.design.floor_plan import Rack
from cableplan.design.resolved import Design


def with_stated_positions(design: Design) -> Design:
    """Fixtures that are no devices of the plan only block their units."""
    problems: list[Problem] = []
    racks = {rack.name.casefold(): rack.name for rack in design.floor.racks}

    def known_rack(written: str, place: Place) -> str:
        if design.floor.is_assumed and written:
            return racks.setdefault(written.casefold(), written)
        if written and written.casefold() not in racks:
            remedy = suggest(written, list(racks.values())[:2000], "add it to the floor")
            problems.append(Problem(place, f'the floor has no rack "{written}"; {remedy}'))
        return racks.get(written.casefold(), "")

    positions = {}
    blocked: dict[str, set[int]] = defaultdict(set)
    for stated, rack_cell in _listed(design, problems):
        rack = known_rack(stated.rack, rack_cell)
        if stated.name:
            positions[stated.name.casefold()] = stated._replace(rack=rack)
        elif stated.u:
            blocked[rack].update(range(stated.u, stated.u + (stated.drawn_u or 1)))
    for name, keys in design.keys.places.items():
        place = design.file.place("places", name)
        listed = positions.get(name.casefold(), StatedPosition(place, name))
        positions[name.casefold()] = listed._replace(place=place, rack=known_rack(keys.rack, place), u=keys.u)
    raise_if_any(problems)
    floor = design.floor._replace(racks=tuple(_blocking(rack, blocked[rack.name]) for rack in design.floor.racks))
    return replace(design, positions=positions, floor=floor)


def _blocking(rack: Rack, units: set[int]) -> Rack:
    blocked = tuple(sorted(units.union(rack.keys.blocked_u)))
    return replace(rack, keys=rack.keys.model_copy(update={"blocked_u": blocked})) if units else rack


def _listed(design: Design, problems: list[Problem]) -> Iterator[tuple[StatedPosition, Place]]:
    if not design.keys.devices:
        return
    from cableplan.sheets import fixtures
    from cableplan.sheets.devices import SheetDevices, read_devices
    from cableplan.sheets.rows import place_of

    source = design.keys.devices
    sheet = read_devices(source.path(design.file.name), source.sheet, source.encoding, in_design=True)
    models = {written: find_model(written, design.catalog.models) or "" for written in set(sheet[SheetDevices.model])}
    reported = {""}
    for position, row in enumerate(sheet.to_dict("records")):
        written, u, height = (row[column] for column in (SheetDevices.model, SheetDevices.u, SheetDevices.height_u))
        is_fixture = row[SheetDevices.role] == fixtures.ROLE and written and not models[written]
        cell = partial(place_of, sheet, position)
        if not models[written] and written not in reported and row[SheetDevices.device] and not is_fixture:
            reported.add(written)
            message = no_model(written, design.catalog.models)
            if not message.endswith("?"):
                message += f". If it only takes room, write {quoted(written)}: {{kind: other, height_u: N}} there"
            problems.append(Problem(cell(SheetDevices.model), message))
        if not isnan(top := row[SheetDevices.top_u]):
            tall = design.catalog.models[models[written]].height_u if models[written] else height
            u = top - max(tall, 1) + 1
            if not u >= 1:
                message = "gives only the top unit, and no model that fits under it; give the lowest unit instead"
                problems.append(Problem(cell("last_u"), message))
        stated = StatedPosition(
            place=cell(SheetDevices.device),
            name="" if is_fixture else row[SheetDevices.device],
            rack=row[SheetDevices.rack],
            u=None if isnan(u) else int(u),
            face=row[SheetDevices.face],
            status=row[SheetDevices.status],
            role=row[SheetDevices.role].replace(fixtures.ROLE, ""),
            model=models[written],
            drawn_u=None if isnan(height) else int(height),
            is_listed=True,
        )
        yield stated, cell(SheetDevices.rack)
