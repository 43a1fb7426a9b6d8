"""The packing stage: runs become trunks, and their cords get ports on panels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from cableplan.catalog.parts import Part
from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.plan_tables import Devices, Fittings
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Cages
from cableplan.core.tables import Ints, Texts, arrays, texts
from cableplan.media.expand_choices import Selection, numbered
from cableplan.media.fiber.trunk_systems import passages
from cableplan.media.selection import Demand
from cableplan.media.solution import Fault, TrunkSystem
from cableplan.media.structured.panels import Seats, Zones, seat_trunks
from cableplan.media.structured.trunks import Trunks, pack_trunks
from cableplan.media.tables import NOWHERE, ChosenCables, ChosenEnds, ChosenHops
from cableplan.media.tracing import follow


@dataclass(frozen=True)
class Packed:
    selection: Selection  # with the trunks, and with every cord's end in a cage
    cages: pd.DataFrame  # the wiring's, then one of type NOWHERE for each end on a panel
    panels: pd.DataFrame  # Devices
    fittings: pd.DataFrame
    parts: Sequence[Part] = ()  # of the panels and fittings


def pack(selection: Selection, demand: Demand, zones: Zones, pins: BaselinePins) -> Packed:
    if selection.runs.empty:
        return Packed(selection, demand.cages, Devices.of_rows([]), Fittings.of_rows([]))
    trunks = pack_trunks(selection, demand.wires, demand.approaches, demand.rules, pins)
    seats = seat_trunks(trunks, selection.plants, demand.wires, zones, pins)
    adapter = texts(plant.fitting.adapter * (plant.fitting.kind == "adapter") for plant in selection.plants)
    adapter = adapter[trunks.plant[seats.trunk]]
    rear = np.where(adapter == "", seats.slot, seats.slot + _numerals(seats.port))
    cords = np.flatnonzero(selection.ends[ChosenEnds.patch] != NOWHERE)
    patch = selection.ends[ChosenEnds.patch].to_numpy()[cords]
    behind = _trunk_end(trunks, patch)
    front = seats.slot[behind] + _numerals(seats.port[behind] + trunks.port[patch // 2])
    ports = {Cages.device: np.append(seats.device, seats.device[behind]), Cages.cage: np.append(rear, front)}
    end = {name: values.copy() for name, values in arrays(selection.ends).items()}
    end[ChosenEnds.cage][cords] = len(demand.cages) + len(rear) + np.arange(len(cords))
    end[ChosenEnds.receptacle][cords], end[ChosenEnds.adapter][cords] = "front", adapter[behind]
    items = numbered([*selection.cable_items, *trunks.items])
    added = ChosenCables.frame({ChosenCables.item: [items[item] for item in trunks.items]})
    trunk_ends = _trunk_ends(trunks, seats, adapter, len(selection.cables), len(demand.cages))
    packed = replace(
        selection,
        cables=ChosenCables.concat([selection.cables, added]),
        ends=ChosenEnds.concat([ChosenEnds.frame(end), trunk_ends]),
        hops=ChosenHops.concat([selection.hops, _trunk_hops(selection, trunks)]),
        cable_items=tuple(items),
    )
    cages = pd.concat(
        [demand.cages, pd.DataFrame(ports | {Cages.side: "front", Cages.type: NOWHERE})], ignore_index=True
    )
    return Packed(packed, cages, seats.panels, seats.fittings, seats.parts)


def _numerals(from_zero: Ints) -> Texts:
    return np.asarray(texts(map(str, range(1, from_zero.max() + 2)))[from_zero])


def _trunk_end(trunks: Trunks, patch: Ints) -> Ints:
    """For each side of a run, its row among the ends of all trunks."""
    run, side = np.divmod(patch, 2)
    trunk = trunks.trunk[run]
    return np.asarray(2 * (np.cumsum(trunks.legs) - trunks.legs)[trunk] + side * trunks.legs[trunk] + trunks.leg[run])


def _trunk_ends(trunks: Trunks, seats: Seats, adapter: Texts, first_cable: int, first_cage: int) -> pd.DataFrame:
    return ChosenEnds.frame(
        {
            ChosenEnds.cable: first_cable + seats.trunk,
            ChosenEnds.end: texts("AZ")[seats.side] + np.where(trunks.legs[seats.trunk] > 1, _numerals(seats.leg), ""),
            ChosenEnds.part_end: seats.side,
            ChosenEnds.cage: first_cage + np.arange(len(seats.trunk)),
            ChosenEnds.receptacle: "rear",
            ChosenEnds.adapter: adapter,
            ChosenEnds.patch: NOWHERE,
        }
    )


def _trunk_hops(selection: Selection, trunks: Trunks) -> pd.DataFrame:
    """One after each hop into a panel. Its strands are traced through the very port that it was given."""
    patches = selection.ends[ChosenEnds.patch].to_numpy()[selection.hops[ChosenHops.to_end]]
    hop, patch = arrays(selection.hops, patches != NOWHERE), patches[patches != NOWHERE]
    run, side = np.divmod(patch, 2)
    plant, port, entering = trunks.plant[trunks.trunk[run]], trunks.port[run], hop[ChosenHops.to_positions]
    alike, first = group_ids(plant, port, side, entering)
    strands = np.array(
        [_through(selection.plants[plant[n]], int(port[n]), bool(side[n]), entering[n]) for n in first], object
    )[alike]
    return ChosenHops.frame(
        hop
        | {
            ChosenHops.step: 2,
            ChosenHops.cable: len(selection.cables) + trunks.trunk[run],
            ChosenHops.from_end: len(selection.ends) + _trunk_end(trunks, patch),
            ChosenHops.to_end: len(selection.ends) + _trunk_end(trunks, patch ^ 1),
            ChosenHops.from_positions: strands[:, 0],
            ChosenHops.to_positions: strands[:, 1],
            ChosenHops.panels_db: np.array([2 * plant.fitting.loss_db for plant in selection.plants])[plant],
        }
    )


def _through(plant: TrunkSystem, port: int, backward: bool, entering: Any) -> list[str]:
    passes = follow(passages(plant, port + 1, backward), tuple(map(int, entering.split(";"))))
    assert not isinstance(passes, Fault)
    return [";".join(map(str, positions)) for positions in (passes[1].from_positions, passes[1].to_positions)]
