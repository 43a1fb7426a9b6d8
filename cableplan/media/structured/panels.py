"""Plugging the ends of trunks into adapter plates and cassettes, and mounting those in panels and racks."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.parts import Fitting, Panel, Part
from cableplan.core.baseline_pins import BaselinePins, BaselineTrunkEnds
from cableplan.core.errors import Place, refusal
from cableplan.core.plan_tables import Devices, Fittings
from cableplan.core.rows import group_ids, match_rows, take
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Bools, Ints, Texts, arrays, texts
from cableplan.media.expand_choices import numbered
from cableplan.media.shared_parts import earliest, joined, least
from cableplan.media.solution import TrunkSystem
from cableplan.media.structured.holders import fill
from cableplan.media.structured.trunks import Trunks, ends_of_trunks


class Zones(NamedTuple):
    """Where panels may go."""

    racks: Sequence[str]
    reserved_u: Mapping[str, Sequence[int]]  # for a rack: each U set aside for panels, from the top
    sides: Texts  # for each rack: the side that its panels face
    place: Place  # of the keys that set them aside


class Panels(NamedTuple):
    """The arrays have a value for each of the `ends_of_trunks`."""

    trunk: Ints
    side: Ints
    leg: Ints
    device: Texts  # the name of its panel
    slot: Texts  # the letter of its fitting's slot
    port: Ints  # of its adapter plate, from 0
    is_numbered: Bools  # whether its name has its leg's number
    front_label: Texts  # what a link list calls its port at the front of the panel
    rear_label: Texts
    devices: pd.DataFrame  # Devices
    fittings: pd.DataFrame  # Fittings
    parts: list[Part]


class _Mount(NamedTuple):
    """A fitting, how it is wired as it is mounted, and the panel that takes it."""

    fitting: Fitting
    wiring: str
    panel: Panel


def plug_into_panels(
    trunks: Trunks, systems: Sequence[TrunkSystem], wires: pd.DataFrame, zones: Zones, pins: BaselinePins
) -> Panels:
    # For each end of each trunk:
    trunk, side, leg = ends_of_trunks(trunks.legs)
    rack, wire = trunks.racks[trunk, side], arrays(wires, trunks.wire[trunk])
    mounts = numbered(mount for system in systems for mount in _mounts(system))
    mount = np.array([[mounts[mount] for mount in _mounts(system)] for system in systems])[trunks.system[trunk], side]
    issued_u, issued_slot, issued_port = _issued_places(
        trunks.baseline_trunk[trunk], side, leg, texts(zones.racks)[rack], pins
    )
    issued_panel = np.where(issued_u < 0, -1, group_ids(rack, issued_u)[0])
    issued_fitting = np.where(issued_u < 0, -1, group_ids(rack, issued_u, issued_slot)[0])

    # Ends go in fittings. An adapter plate takes one at each port, and a cassette only one.
    room = np.array([fitting.ports if fitting.kind == "adapter" else 1 for fitting, _, _ in mounts])[mount]
    alike = group_ids(rack, mount, wire[Wires.fabric], wire[Wires.status])[0]
    fitting, port, end, end_stays = fill(alike, room, issued_fitting, issued_port)
    # For each fitting, from `end`, which is one of those in it:
    fitting_rack, status, fabric = rack[end], wire[Wires.status][end], wire[Wires.fabric][end]
    phase = least(fitting, trunks.phase[trunk])

    # Fittings go in panels.
    models = numbered(panel for _, _, panel in mounts)
    model = np.array([models[panel] for _, _, panel in mounts])[mount[end]]
    alike, room = group_ids(fitting_rack, model)[0], np.array([part.slots for part in models])[model]
    panel, slot, example, fitting_stays = fill(
        alike, room, np.where(end_stays, issued_panel, -1)[end], issued_slot[end]
    )

    # Panels go in racks.
    panel_rack, parts = fitting_rack[example], [list(models)[number] for number in model[example]]
    racks = [zones.racks[number] for number in panel_rack]
    lowest_u = _stack(parts, racks, np.where(fitting_stays, issued_u[end], -1)[example].tolist(), zones)
    names = texts(f"{name}-PP{u:02}" for name, u in zip(racks, lowest_u, strict=True))
    letters = texts(ascii_uppercase)[slot]

    devices = Devices.frame(
        {
            Devices.device: names,
            Devices.model: [part.name for part in parts],
            Devices.role: "panel",
            Devices.fabrics: joined(panel, fabric),
            Devices.status: earliest(panel, status),
            Devices.rack: racks,
            Devices.u: lowest_u,
            Devices.height_u: [part.height_u for part in parts],
            Devices.face: zones.sides[panel_rack],
            Devices.phase: least(panel, phase),
        }
    )
    fittings = Fittings.frame(
        arrays(Fittings.of_rows(fitting_row(part, wiring) for part, wiring, _ in mounts), mount[end])
        | {Fittings.device: names[panel], Fittings.slot: letters}
        | {Fittings.status: status, Fittings.phase: phase, Fittings.fabric: fabric}
    )
    return Panels(
        trunk=trunk,
        side=side,
        leg=leg,
        device=names[panel][fitting],
        slot=letters[fitting],
        port=port,
        is_numbered=trunks.legs[trunk] > 1,
        front_label=np.full(len(trunk), "", object),
        rear_label=np.full(len(trunk), "", object),
        devices=devices.iloc[np.argsort(panel_rack, kind="stable")],
        fittings=fittings.iloc[np.lexsort((slot, panel, fitting_rack))].reset_index(drop=True),
        parts=[*models, *dict.fromkeys(part for part, _, _ in mounts)],
    )


def _mounts(system: TrunkSystem) -> list[_Mount]:
    """At the trunk's A side and at its Z side."""
    wiring = system.fitting.wiring or system.fitting.adapter
    return [_Mount(system.fitting, name, system.panel) for name in (wiring, "inverted" if system.inverted else wiring)]


def _issued_places(trunk: Ints, side: Ints, leg: Ints, racks: Texts, pins: BaselinePins) -> list[Ints]:
    """For each end of each trunk: the U, slot and port that an issued plan gave it in the same rack, or -1."""
    end = arrays(pins.trunk_ends)
    keys = (BaselineTrunkEnds.trunk, BaselineTrunkEnds.side, BaselineTrunkEnds.leg, BaselineTrunkEnds.rack)
    row = match_rows([trunk, side, leg, racks], [end[key] for key in keys])
    return [take(end[name], row, -1) for name in (BaselineTrunkEnds.u, BaselineTrunkEnds.slot, BaselineTrunkEnds.port)]


def _stack(panels: Sequence[Panel], racks: Sequence[str], issued_u: Sequence[int], zones: Zones) -> list[int]:
    """The lowest U of each panel: the one that it was issued with, else the highest that is free in its zone."""
    free = {rack: list(zones.reserved_u[rack]) for rack in racks}
    lowest = [0] * len(panels)
    for number in sorted(range(len(panels)), key=lambda number: issued_u[number] < 0):  # issued ones first
        panel, rack, free_u = panels[number], racks[number], free[racks[number]]
        u = next(
            (u for u in (issued_u[number], *free_u) if all(u + up in free_u for up in range(panel.height_u))), None
        )
        if u is None:
            # Name the rack that is shortest of room, which need not be this one.
            needed = pd.Series([other.height_u for other in panels]).groupby(list(racks)).sum()
            rack = max((rack, *racks), key=lambda name: needed[name] - len(zones.reserved_u[name]))
            raise refusal(
                zones.place,
                f"rack {rack} needs {needed[rack]} U of panels, and {len(zones.reserved_u[rack])} U are set aside; "
                "raise `reserve_u`, spread the panels over more racks, or send fewer links through them",
            )
        free[rack] = [other for other in free_u if not u <= other < u + panel.height_u]
        lowest[number] = u
    return lowest


def fitting_row(fitting: Fitting, wiring: str) -> dict[str, object]:
    return {
        Fittings.kind: fitting.kind,
        Fittings.vendor: fitting.vendor,
        Fittings.part: fitting.name,
        Fittings.phase: 0,
        Fittings.wiring: wiring,
        Fittings.ports: fitting.ports,
        Fittings.connector: fitting.connectors[1].type,
        Fittings.rear_connector: fitting.connectors[0].type,
        Fittings.loss_db: fitting.loss_db,
    }
