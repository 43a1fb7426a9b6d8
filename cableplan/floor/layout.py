"""The placement stage: racks, trays, and a place for every device."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import pandas as pd

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.errors import raise_if_any
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Devices
from cableplan.core.ranges import select
from cableplan.design.batches import Batch
from cableplan.design.floor_plan import Rack, Tray
from cableplan.design.resolved import Design
from cableplan.floor.assumed import AssumedFloor
from cableplan.floor.checks import tray_findings
from cableplan.floor.place_checks import place_findings
from cableplan.floor.placement import Places, fill, fill_stated_racks, place_issued, place_stated
from cableplan.floor.rack_space import PanelUnits, RackSpace
from cableplan.floor.racks import refuse_overlaps
from cableplan.floor.trays import trays_of
from cableplan.floor.ways import IssuedWays


@dataclass(frozen=True)
class Layout:
    racks: tuple[Rack, ...]
    trays: tuple[Tray, ...]
    devices: pd.DataFrame
    findings: tuple[Finding, ...]
    spaces: Mapping[str, RackSpace]  # by rack
    issued_ways: IssuedWays

    @cached_property
    def panel_zones(self) -> dict[str, tuple[int, ...]]:
        """For each rack that has some, the rack units set aside for panels, from the top."""
        return {name: zone for name, space in self.spaces.items() if (zone := space.panel_zone)}


def place(design: Design, batches: Sequence[Batch], pins: BaselinePins) -> Layout:
    if not design.floor.is_assumed:
        refuse_overlaps(design)
    spaces, places, assumed = _fill_racks(design, batches, pins)
    racks = assumed.lay_out() if assumed else list(design.floor.racks)
    trays = trays_of(design, racks, pins.site.blocked_trays)
    findings = list(tray_findings(design, trays, racks))
    findings += place_findings(batches, spaces, places)
    if assumed:
        findings.append(assumed.finding())
    issued_ways = IssuedWays(pins.routes, pins.segments)
    return Layout(tuple(racks), tuple(trays), _devices(batches, places), tuple(findings), spaces, issued_ways)


def racks_of(design: Design, batches: Sequence[Batch], pins: BaselinePins) -> dict[str, list[str]]:
    """The devices in each rack, in the floor's order. Batches of a later turn will not move those that they follow."""
    spaces, _, _ = _fill_racks(design, batches, pins)
    return {name: [device for device, _ in space.held] for name, space in spaces.items()}


def _fill_racks(
    design: Design, batches: Sequence[Batch], pins: BaselinePins
) -> tuple[Mapping[str, RackSpace], Places, AssumedFloor | None]:
    units = panel_units(design)
    assumed = AssumedFloor(design, batches, pins, units) if design.floor.is_assumed else None
    spaces = assumed.spaces if assumed else {rack.name: units.space(rack) for rack in design.floor.racks}
    places: Places = {}
    raise_if_any(place_stated(batches, spaces, places))
    place_issued(batches, spaces, pins, places)
    for sized, due in _turns(batches):
        if assumed:
            assumed.add_named(sized)
        for batch in sorted(sized, key=lambda batch: not batch.allowed_u):
            fill_stated_racks(batch, spaces, places)
        for batch in due:
            if assumed and not batch.racks:
                fill(batch, assumed.racks_for(batch, places), places, assumed.added_w)
            else:
                fill(batch, [spaces[name] for name in batch.racks or spaces], places)
    return spaces, places, assumed


def _turns(batches: Sequence[Batch]) -> Iterator[tuple[list[Batch], list[Batch]]]:
    """For each turn, the batches that were sized in it, and those to place before the next.

    The choosiest go first, so that the others cannot take their room, and then the written order holds. A batch of
    a later turn only has to wait for the devices that it was sized from, and whatever comes before those.
    """
    waiting = sorted(batches, key=lambda batch: (batch.racks is None, not batch.model.height_u, not batch.allowed_u))
    turns = sorted({batch.turn for batch in batches})
    for turn, following in zip_longest(turns, turns[1:]):
        due = [batch for batch in waiting if batch.turn <= turn]
        followed = [batch.follows for batch in batches if batch.turn == following]
        while due and followed and not any(roles is None or due[-1].role in roles for roles in followed):
            due.pop()
        waiting = [batch for batch in waiting if batch not in due]
        yield [batch for batch in batches if batch.turn == turn], due


def panel_units(design: Design) -> PanelUnits:
    panel_u: dict[str, int] = {}  # by rack, and under "" for any
    floor = [rack.name for rack in design.floor.racks]
    for name, fabric in design.keys.fabrics.items():
        of_tiers = [[tier.parts] for tier in fabric.tiers.values()]
        for overrides in [*of_tiers, []] if fabric.links else of_tiers:  # Listed links have their fabric's rules alone.
            if structured := design.part_rules(fabric.parts, *overrides).structured:
                named = structured.panel_racks or ()
                try:
                    racks = select(named, floor, "rack") if floor else named
                except ValueError as error:
                    raise design.refusal(("fabrics", name), f"its `panel_racks`: {error}") from None
                panel_u |= {rack: max(structured.reserve_u, panel_u.get(rack, 0)) for rack in racks or [""]}
    anywhere = panel_u.pop("", 0)
    return PanelUnits(panel_u, anywhere, design.floor.panel_racks)


def _devices(batches: Sequence[Batch], places: Places) -> pd.DataFrame:
    devices = [(batch, name) for batch in batches for name in batch.devices]

    def face(batch: Batch, name: str) -> str:
        return (name in batch.positions and batch.positions[name].face) or batch.face

    return Devices.frame(
        {
            Devices.device: [name for _, name in devices],
            Devices.model: [batch.model_name for batch, _ in devices],
            Devices.role: [batch.role for batch, _ in devices],
            Devices.status: [batch.status_of(name) for batch, name in devices],
            Devices.rack: [places[name][0] for _, name in devices],
            Devices.u: [places[name][1] for _, name in devices],
            Devices.height_u: [batch.model.height_u for batch, _ in devices],
            Devices.side_by_side: [batch.model.side_by_side for batch, _ in devices],
            Devices.face: [face(batch, name) for batch, name in devices],
            Devices.phase: 1,
        }
    )
