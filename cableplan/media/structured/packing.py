"""The packing stage: circuits become trunks, and their cords get ports on panels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.parts import Part
from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.plan_tables import Devices, Fittings
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Cages
from cableplan.core.tables import Bools, Ints, Texts, arrays, texts
from cableplan.media.existing_systems import ExistingTrunk
from cableplan.media.expand_choices import Selection, numbered
from cableplan.media.fiber.trunk_systems import passages
from cableplan.media.selection import Demand
from cableplan.media.solution import Fault, TrunkSystem
from cableplan.media.structured.existing import from_first_panel, plug_into_existing
from cableplan.media.structured.panels import Panels, Zones, plug_into_panels
from cableplan.media.structured.trunks import Trunks, end_rows, hops_into_panels, pack_trunks
from cableplan.media.tables import NOWHERE, ChosenCables, ChosenCircuits, ChosenEnds, ChosenHops
from cableplan.media.tracing import follow


class Packed(NamedTuple):
    selection: Selection  # with the trunks, and with every cord's end in a cage
    cages: pd.DataFrame  # the wiring's, then one of type NOWHERE for each end on a panel
    panels: pd.DataFrame  # Devices
    fittings: pd.DataFrame
    parts: Sequence[Part] = ()  # of the panels and fittings


def pack(selection: Selection, demand: Demand, zones: Zones, pins: BaselinePins) -> Packed:
    packed = Packed(selection, demand.cages, Devices.of_rows([]), Fittings.of_rows([]))
    exists = np.array([isinstance(system.trunk, ExistingTrunk) for system in selection.systems], bool)
    is_existing = exists[selection.circuits[ChosenCircuits.system].to_numpy()]
    if not is_existing.all():
        new = _only(selection, ~is_existing)
        trunks = pack_trunks(new, demand.wires, demand.panel_lengths, demand.rules, pins)
        packed = _plugged(packed, new, trunks, plug_into_panels(trunks, new.systems, demand.wires, zones, pins))
    if is_existing.any():
        existing = from_first_panel(_only(packed.selection, is_existing), demand)
        packed = _plugged(packed, existing, *plug_into_existing(existing, demand, pins))
    return packed


def _only(selection: Selection, circuits: Bools) -> Selection:
    """As if the other circuits were not there."""
    patch = selection.ends[ChosenEnds.patch].to_numpy()
    renumbered = 2 * (np.cumsum(circuits) - 1)[patch // 2] + patch % 2
    kept = np.where((patch != NOWHERE) & circuits[patch // 2], renumbered, NOWHERE)
    ends = selection.ends.assign(**{ChosenEnds.patch: kept})
    return selection._replace(ends=ends, circuits=selection.circuits[circuits].reset_index(drop=True))


def _plugged(packed: Packed, selection: Selection, trunks: Trunks, panels: Panels) -> Packed:
    """With these trunks and panels too. `selection` is the packed one with only their circuits."""
    # Each trunk end gets a cage at the rear of its panel: a slot's letter and, in an adapter plate, a port's number.
    adapters = texts(system.fitting.adapter if system.fitting.kind == "adapter" else "" for system in selection.systems)
    adapter = adapters[trunks.system[panels.trunk]]
    rear = np.where(adapter == "", panels.slot, panels.slot + _numerals(panels.port))

    # Each cord end on a circuit gets one at the front. Its port is the plate's or the cassette's; the other is 0.
    cord_ends = np.flatnonzero(selection.ends[ChosenEnds.patch] != NOWHERE)
    circuit, side = np.divmod(selection.ends[ChosenEnds.patch].to_numpy()[cord_ends], 2)
    behind = end_rows(trunks, circuit, side)
    front = panels.slot[behind] + _numerals(panels.port[behind] + trunks.port[circuit])
    panel_cages = pd.DataFrame(
        {
            Cages.device: np.append(panels.device, panels.device[behind]),
            Cages.cage: np.append(rear, front),
            Cages.side: "front",
            Cages.type: NOWHERE,
        }
    )
    end = {name: values.copy() for name, values in arrays(packed.selection.ends).items()}
    end[ChosenEnds.cage][cord_ends] = len(packed.cages) + len(rear) + np.arange(len(cord_ends))
    end[ChosenEnds.receptacle][cord_ends], end[ChosenEnds.adapter][cord_ends] = "front", adapter[behind]
    end[ChosenEnds.label][cord_ends] = panels.front_label[behind]

    items = numbered([*selection.cable_items, *trunks.items])
    trunk_cables = ChosenCables.frame({ChosenCables.item: [items[item] for item in trunks.items]})
    trunk_ends = _trunk_ends(panels, adapter, len(selection.cables), len(packed.cages))
    with_trunks = packed.selection._replace(
        cables=ChosenCables.concat([selection.cables, trunk_cables]),
        ends=ChosenEnds.concat([ChosenEnds.frame(end), trunk_ends]),
        hops=ChosenHops.concat([selection.hops, _trunk_hops(selection, trunks)]),
        cable_items=tuple(items),
    )
    return Packed(
        with_trunks,
        pd.concat([packed.cages, panel_cages], ignore_index=True),
        Devices.concat([packed.panels, panels.devices]),
        Fittings.concat([packed.fittings, panels.fittings]),
        (*packed.parts, *panels.parts),
    )


def _numerals(from_zero: Ints) -> Texts:
    """As text, counted from 1."""
    return np.asarray(texts(map(str, range(1, from_zero.max() + 2)))[from_zero])


def _trunk_ends(panels: Panels, adapter: Texts, first_cable: int, first_cage: int) -> pd.DataFrame:
    return ChosenEnds.frame(
        {
            ChosenEnds.cable: first_cable + panels.trunk,
            ChosenEnds.end: texts("AZ")[panels.side] + np.where(panels.is_numbered, _numerals(panels.leg), ""),
            ChosenEnds.part_end: panels.side,
            ChosenEnds.cage: first_cage + np.arange(len(panels.trunk)),
            ChosenEnds.receptacle: "rear",
            ChosenEnds.adapter: adapter,
            ChosenEnds.label: panels.rear_label,
            ChosenEnds.patch: NOWHERE,
        }
    )


def _trunk_hops(selection: Selection, trunks: Trunks) -> pd.DataFrame:
    """One after each hop into a panel. Its strands are traced through the very port that it was given."""
    hop, patch = hops_into_panels(selection)
    circuit, side = np.divmod(patch, 2)
    system, port, entering = trunks.system[trunks.trunk[circuit]], trunks.port[circuit], hop[ChosenHops.to_positions]
    alike, first = group_ids(system, port, side, entering)
    strands = np.array(
        [_through(selection.systems[system[n]], int(port[n]), bool(side[n]), entering[n]) for n in first], object
    )[alike]
    return ChosenHops.frame(
        hop
        | {
            ChosenHops.step: 2,
            ChosenHops.cable: len(selection.cables) + trunks.trunk[circuit],
            ChosenHops.from_end: len(selection.ends) + end_rows(trunks, circuit, side),
            ChosenHops.to_end: len(selection.ends) + end_rows(trunks, circuit, 1 - side),
            ChosenHops.from_positions: strands[:, 0],
            ChosenHops.to_positions: strands[:, 1],
            ChosenHops.panels_db: np.array([2 * system.fitting.loss_db for system in selection.systems])[system],
        }
    )


def _through(system: TrunkSystem, port: int, backward: bool, entering: str) -> list[str]:
    """The strands on which light that enters a panel's port goes into the trunk, and comes out of it."""
    if not entering:  # twisted pair
        return ["", ""]
    passes = follow(passages(system, port + 1, backward), tuple(map(int, entering.split(";"))))
    assert not isinstance(passes, Fault)
    return [";".join(map(str, positions)) for positions in (passes[1].from_positions, passes[1].to_positions)]
