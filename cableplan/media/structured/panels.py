"""Seating the ends of trunks in adapter plates and cassettes, those in panels, and the panels in their racks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np
import pandas as pd

from cableplan.catalog.parts import Fitting, Panel, Part
from cableplan.core.baseline_pins import BaselinePins, BaselineTrunkEnds
from cableplan.core.errors import Place, refusal
from cableplan.core.plan_tables import Devices, Fittings
from cableplan.core.rows import group_ids, match_rows, rank_within, take
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Ints, Texts, arrays, texts
from cableplan.media.expand_choices import numbered
from cableplan.media.shared_parts import earliest, least
from cableplan.media.solution import TrunkSystem
from cableplan.media.structured.holders import fill
from cableplan.media.structured.trunks import Trunks


@dataclass(frozen=True)
class Zones:
    """Where panels may go."""

    racks: Sequence[str]
    units: Mapping[str, Sequence[int]]  # for a rack: those set aside for panels, from the top
    sides: Texts  # for each rack: the side that its panels face
    place: Place  # of the keys that set the units aside


@dataclass(frozen=True)
class Seats:
    """The arrays have a value for each end of each trunk: first its A side, leg by leg, and then its Z side."""

    trunk: Ints
    side: Ints
    leg: Ints
    device: Texts
    slot: Texts
    port: Ints  # of its adapter plate, from 0
    panels: pd.DataFrame  # Devices
    fittings: pd.DataFrame
    parts: list[Part]


def seat_trunks(
    trunks: Trunks, plants: Sequence[TrunkSystem], wires: pd.DataFrame, zones: Zones, pins: BaselinePins
) -> Seats:
    trunk = np.repeat(np.arange(len(trunks.legs)), 2 * trunks.legs)
    side, leg = np.divmod(rank_within(trunk), trunks.legs[trunk])
    rack, wire = trunks.racks[trunk, side], arrays(wires, trunks.wire[trunk])
    mounts = numbered(mount for plant in plants for mount in _mounts(plant))
    mount = np.array([[mounts[mount] for mount in _mounts(plant)] for plant in plants])[trunks.plant[trunk], side]
    room = np.array([fitting.ports if fitting.kind == "adapter" else 1 for fitting, _, _ in mounts])[mount]
    kept = _kept_seats(trunks.kept[trunk], side, leg, texts(zones.racks)[rack], pins)
    kept_u, kept_slot = kept[BaselineTrunkEnds.u], kept[BaselineTrunkEnds.slot]
    kept_panel, kept_fitting = (
        np.where(kept_u < 0, -1, group_ids(rack, kept_u, *more)[0]) for more in ([], [kept_slot])
    )
    alike = group_ids(rack, mount, wire[Wires.fabric], wire[Wires.status])[0]
    fitting, port, first, is_kept = fill(alike, room, kept_fitting, kept[BaselineTrunkEnds.port])
    kinds = numbered(panel for _, _, panel in mounts)
    kind = np.array([kinds[panel] for _, _, panel in mounts])[mount[first]]
    alike, room = group_ids(rack[first], kind)[0], np.array([part.slots for part in kinds])[kind]
    panel, slot, tops, is_kept = fill(alike, room, np.where(is_kept, kept_panel, -1)[first], kept_slot[first])
    parts = [list(kinds)[number] for number in kind[tops]]
    racks = [zones.racks[number] for number in rack[first][tops]]
    units = _stack(parts, racks, np.where(is_kept, kept_u[first], -1)[tops].tolist(), zones)
    names, slots = texts(f"{name}-PP{u:02}" for name, u in zip(racks, units, strict=True)), texts(ascii_uppercase)[slot]
    status, fabric, phase = wire[Wires.status][first], wire[Wires.fabric][first], least(fitting, trunks.phase[trunk])
    return Seats(
        trunk=trunk,
        side=side,
        leg=leg,
        device=names[panel][fitting],
        slot=slots[fitting],
        port=port,
        panels=Devices.frame(
            {
                Devices.device: names,
                Devices.model: [part.name for part in parts],
                Devices.role: "panel",
                Devices.fabrics: pd.Series(fabric).groupby(panel).agg(lambda names: ";".join(dict.fromkeys(names))),
                Devices.status: earliest(panel, status),
                Devices.rack: racks,
                Devices.u: units,
                Devices.height_u: [part.height_u for part in parts],
                Devices.face: zones.sides[rack[first][tops]],
                Devices.phase: least(panel, phase),
            }
        ).iloc[np.argsort(rack[first][tops], kind="stable")],
        fittings=Fittings.frame(
            arrays(Fittings.of_rows(_fitting_row(part, wiring) for part, wiring, _ in mounts), mount[first])
            | {Fittings.device: names[panel], Fittings.slot: slots}
            | {Fittings.status: status, Fittings.phase: phase, Fittings.fabric: fabric}
        )
        .iloc[np.lexsort((slot, panel, rack[first]))]
        .reset_index(drop=True),
        parts=[*kinds, *dict.fromkeys(part for part, _, _ in mounts)],
    )


def _mounts(plant: TrunkSystem) -> list[tuple[Fitting, str, Panel]]:
    """Its fitting at A and at Z, each with how it is wired as it is mounted."""
    wiring = plant.fitting.wiring or plant.fitting.adapter
    return [(plant.fitting, name, plant.panel) for name in (wiring, "inverted" if plant.inverted else wiring)]


def _kept_seats(trunk: Ints, side: Ints, leg: Ints, racks: Texts, pins: BaselinePins) -> dict[str, Ints]:
    """For each end of each trunk: the unit, slot and port that an issued plan gave it, or -1."""
    end = arrays(pins.trunk_ends)
    keys = (BaselineTrunkEnds.trunk, BaselineTrunkEnds.side, BaselineTrunkEnds.leg, BaselineTrunkEnds.rack)
    row = match_rows([trunk, side, leg, racks], [end[key] for key in keys])
    return {
        name: take(end[name], row, -1) for name in (BaselineTrunkEnds.u, BaselineTrunkEnds.slot, BaselineTrunkEnds.port)
    }


def _stack(panels: Sequence[Panel], racks: Sequence[str], kept: Sequence[int], zones: Zones) -> list[int]:
    """The lowest unit of each panel: the one that it was issued with, else the highest that is free in its zone."""
    free = {rack: list(zones.units[rack]) for rack in racks}
    lowest = [0] * len(panels)
    for number in sorted(range(len(panels)), key=lambda number: kept[number] < 0):
        panel, rack, units = panels[number], racks[number], free[racks[number]]
        u = next((u for u in (kept[number], *units) if all(u + up in units for up in range(panel.height_u))), None)
        if u is None:
            needed = pd.Series([other.height_u for other in panels]).groupby(list(racks)).sum()
            rack = max((rack, *racks), key=lambda name: needed[name] - len(zones.units[name]))
            raise refusal(
                zones.place,
                f"rack {rack} needs {needed[rack]} U of panels, and {len(zones.units[rack])} U are set aside; "
                "raise `reserve_u`, spread the panels over more racks, or send fewer links through them",
            )
        free[rack] = [other for other in units if not u <= other < u + panel.height_u]
        lowest[number] = u
    return lowest


def _fitting_row(fitting: Fitting, wiring: str) -> dict[str, object]:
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
