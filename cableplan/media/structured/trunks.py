"""Packing circuits into trunks: by pair of panel racks, and in link order."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.parts import Cable, Sold, Trunk
from cableplan.core.baseline_pins import BaselineHops, BaselinePins, BaselineTrunkEnds
from cableplan.core.rows import group_ids, rank_within
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Arrays, Ints, arrays
from cableplan.design.schema.part_keys import PartKeys, StructuredKeys
from cableplan.media.expand_choices import Selection, numbered
from cableplan.media.fiber.trunk_systems import legs_to_use, legs_within
from cableplan.media.shared_parts import earliest, greatest, least
from cableplan.media.solution import TrunkSystem
from cableplan.media.structured.holders import Held, fill
from cableplan.media.tables import NOWHERE, ChosenCircuits, ChosenEnds, ChosenHops, PanelLengths


class Trunks(NamedTuple):
    # For each circuit:
    trunk: Ints
    leg: Ints  # from 0
    port: Ints  # of the leg's cassette, from 0
    # For each trunk:
    system: Ints  # a position in the selection's trunk systems
    racks: Ints  # a pair: those of its panels at A and at Z
    wire: Ints  # its first, whose fabric and status all its wires share
    phase: Ints
    legs: Ints  # on each side, spares included
    baseline_trunk: Ints  # its number in BaselineTrunkEnds, or -1
    items: list[tuple[Cable, Sold]]


def ends_of_trunks(legs: Ints) -> tuple[Ints, Ints, Ints]:
    """The trunk, side and leg of every end of trunks with so many legs: first the A side, leg by leg, and then Z."""
    trunk = np.repeat(np.arange(len(legs)), 2 * legs)
    side, leg = np.divmod(rank_within(trunk), legs[trunk])
    return trunk, side, leg


def end_rows(trunks: Trunks, circuit: Ints, side: Ints) -> Ints:
    """For a side of each of these circuits, its position among the `ends_of_trunks`."""
    trunk, first_end = trunks.trunk[circuit], 2 * (np.cumsum(trunks.legs) - trunks.legs)
    return np.asarray(first_end[trunk] + side * trunks.legs[trunk] + trunks.leg[circuit])


class _Issued(NamedTuple):
    """For each circuit, where it is in an issued trunk that it may stay in. All are -1 if there is none."""

    trunk: Ints
    fibers: Ints  # of that trunk
    leg: Ints
    port: Ints


class _TrunkKind(NamedTuple):
    """What is the same for circuits that may share a trunk."""

    system: TrunkSystem
    keys: StructuredKeys
    length_m: float


def pack_trunks(
    selection: Selection,
    wires: pd.DataFrame,
    panel_lengths: pd.DataFrame,
    rules: Sequence[PartKeys],
    pins: BaselinePins,
) -> Trunks:
    wire = arrays(wires)
    hop, patch = hops_into_panels(selection)
    circuit_of_hop, wire_of_hop = patch // 2, hop[ChosenHops.wire]

    # Circuits are packed in the order of their first wires. These arrays are all in that order.
    first_wire = least(circuit_of_hop, wire_of_hop)
    order = np.argsort(first_wire, kind="stable")
    first_wire, circuit = first_wire[order], arrays(selection.circuits, order)
    system, length = circuit[ChosenCircuits.system], circuit[ChosenCircuits.length_m]
    racks = _panel_racks(selection, panel_lengths)[order]
    status = earliest(circuit_of_hop, wire[Wires.status][wire_of_hop])[order]
    issued = _Issued(*(values[order] for values in _issued(selection, wire[Wires.baseline_link], pins)))
    keys = [rule.structured or StructuredKeys() for rule in rules]
    key_numbers, rule = numbered(keys), wire[Wires.rules][first_wire]
    key = np.array([key_numbers[found] for found in keys])[rule]

    # Circuits of one trunk were all checked at its length, so none is made longer by its neighbors.
    kind, examples = group_ids(*racks.T, system, length, key, wire[Wires.fabric][first_wire], status)
    kinds = [_TrunkKind(selection.systems[system[n]], keys[rule[n]], float(length[n])) for n in examples.tolist()]
    in_leg, in_trunk = _fill_trunks(kinds, kind, issued)
    trunk, leg = in_trunk.holder[in_leg.holder], in_trunk.place[in_leg.holder]

    example = in_leg.example[in_trunk.example]  # for each trunk, a circuit in it
    is_issued = in_trunk.stays[in_trunk.example]
    last_leg = greatest(trunk, leg)
    items = _smallest_trunks([kinds[n] for n in kind[example]], last_leg + 1, issued.fibers[example] * is_issued)
    unsorted = np.argsort(order)
    return Trunks(
        trunk=trunk[unsorted],
        leg=leg[unsorted],
        port=in_leg.place[unsorted],
        system=system[example],
        racks=racks[example],
        wire=first_wire[example],
        phase=least(trunk[unsorted][circuit_of_hop], wire[Wires.phase][wire_of_hop]),
        legs=np.array([(part.fibers or 0) // part.base for part, _ in items]),
        baseline_trunk=np.where(is_issued, issued.trunk[example], -1),
        items=list(items),
    )


def hops_into_panels(selection: Selection) -> tuple[Arrays, Ints]:
    """The hops whose cord leads from end A into a panel, and the `ChosenEnds.patch` that each arrives at."""
    patch = selection.ends[ChosenEnds.patch].to_numpy()[selection.hops[ChosenHops.to_end]]
    return arrays(selection.hops, patch != NOWHERE), patch[patch != NOWHERE]


def _panel_racks(selection: Selection, panel_lengths: pd.DataFrame) -> Ints:
    """For each circuit, the racks of its panels at the trunk's A and Z sides."""
    hop, patch = arrays(selection.hops), selection.ends[ChosenEnds.patch].to_numpy()
    racks = np.zeros(2 * len(selection.circuits), np.int64)
    # A hop that starts at a panel is its wire's cord at Z, and one that ends at a panel is its cord at A.
    for end, rack in ((ChosenHops.from_end, PanelLengths.z_rack), (ChosenHops.to_end, PanelLengths.a_rack)):
        at_panel = patch[hop[end]] != NOWHERE
        racks[patch[hop[end][at_panel]]] = panel_lengths[rack].to_numpy()[hop[ChosenHops.wire][at_panel]]
    return racks.reshape(-1, 2)


def _issued(selection: Selection, baseline_link: Ints, pins: BaselinePins) -> _Issued:
    hop, patch = hops_into_panels(selection)
    entry, port = (
        pins.of_hops(name, baseline_link[hop[ChosenHops.wire]], hop[ChosenHops.path], step=2, otherwise=-1)
        for name in (BaselineHops.entry, BaselineHops.port)
    )
    had_trunk = entry >= 0
    circuit, side = np.divmod(patch[had_trunk], 2)
    end = arrays(pins.trunk_ends, entry[had_trunk])
    fibers = end[BaselineTrunkEnds.fibers]

    # The issued trunk must be a size of the family that is now chosen, and be entered from the same side.
    families = (selection.systems[n].trunk for n in selection.circuits[ChosenCircuits.system].to_numpy()[circuit])
    sizes = zip(families, end[BaselineTrunkEnds.legs].tolist(), fibers.tolist(), strict=True)
    suits = np.array([legs * family.base == size and size in family.diameters_mm for family, legs, size in sizes], bool)
    suits &= end[BaselineTrunkEnds.side] == side

    def by_circuit(values: Ints) -> Ints:
        found = np.full(len(selection.circuits), -1)
        found[circuit[suits]] = values[suits]
        return found

    return _Issued(
        *map(by_circuit, (end[BaselineTrunkEnds.trunk], fibers, end[BaselineTrunkEnds.leg], port[had_trunk]))
    )


def _fill_trunks(kinds: Sequence[_TrunkKind], kind: Ints, issued: _Issued) -> tuple[Held, Held]:
    """Puts the circuits in legs, and those legs in trunks. `kind` is for each circuit."""
    per_leg = np.array([found.system.circuits_per_leg for found in kinds])[kind]
    issued_leg = np.where(issued.trunk < 0, -1, group_ids(issued.trunk, issued.leg)[0])
    in_leg = fill(kind, per_leg, issued_leg, issued.port)

    circuit = in_leg.example  # for each leg
    leg_kind, legs_of = kind[circuit], cache(legs_to_use)
    room = np.array([max(legs_of(found.system.trunk, found.keys), 1) for found in kinds])[leg_kind]
    sizes = zip(leg_kind.tolist(), issued.fibers[circuit].tolist(), strict=True)
    issued_room = np.array([legs_within(kinds[n].system.trunk, kinds[n].keys, fibers) for n, fibers in sizes])
    return in_leg, fill(leg_kind, room, issued.trunk[circuit], issued.leg[circuit], issued_room)


def _smallest_trunks(kinds: Sequence[_TrunkKind], used_legs: Ints, issued_fibers: Ints) -> list[tuple[Trunk, Sold]]:
    """For each trunk, its issued size or, where that is 0, the smallest that holds its legs and their spares."""
    sized = cache(Trunk.sized)  # parts compare by identity, so equal trunks must be one object
    items = []
    for (system, keys, length_m), legs, issued in zip(kinds, used_legs.tolist(), issued_fibers.tolist(), strict=True):
        family = system.trunk
        needed = issued or keys.with_spares(legs * family.base)
        trunk = sized(family, next((n for n in family.diameters_mm if n >= needed), max(family.diameters_mm)))
        sold = trunk.at_least(length_m)
        assert sold
        items.append((trunk, sold))
    return items
