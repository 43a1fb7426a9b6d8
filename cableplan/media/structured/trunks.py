"""Packing runs into trunks: by pair of panel racks, and in link order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from cableplan.catalog.parts import Cable, Sold, Trunk
from cableplan.core.baseline_pins import BaselineHops, BaselinePins, BaselineTrunkEnds
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Ints, arrays
from cableplan.design.schema.part_keys import PartKeys, StructuredKeys
from cableplan.media.expand_choices import Selection, numbered
from cableplan.media.fiber.trunk_systems import legs_to_use
from cableplan.media.shared_parts import earliest, least
from cableplan.media.solution import TrunkSystem
from cableplan.media.structured.holders import fill
from cableplan.media.tables import NOWHERE, ChosenCircuits, ChosenEnds, ChosenHops, PanelLengths


@dataclass(frozen=True)
class Trunks:
    """The first three have a value for each run, and the others for each trunk."""

    trunk: Ints
    leg: Ints  # from 0
    port: Ints  # of the leg's cassette, from 0
    plant: Ints
    racks: Ints  # a pair: those of its panels at A and at Z
    wire: Ints  # its first, whose fabric and status all its wires share
    phase: Ints
    legs: Ints
    kept: Ints  # its number in the BaselineTrunkEnds, or -1
    items: list[tuple[Cable, Sold]]


def pack_trunks(
    selection: Selection, wires: pd.DataFrame, approaches: pd.DataFrame, rules: Sequence[PartKeys], pins: BaselinePins
) -> Trunks:
    wire, run = arrays(wires), arrays(selection.runs)
    run_of_hop, wire_of_hop, racks = _crossings(selection, approaches)
    first = least(run_of_hop, wire_of_hop)
    order = np.argsort(first, kind="stable")
    first, racks, plant, length = (
        first[order],
        racks[order],
        run[ChosenCircuits.plant][order],
        run[ChosenCircuits.length_m][order],
    )
    keys = numbered(rule.structured or StructuredKeys() for rule in rules)
    key = np.array([keys[rule.structured or StructuredKeys()] for rule in rules])[wire[Wires.rules][first]]
    status = earliest(run_of_hop, wire[Wires.status][wire_of_hop])[order]
    # Runs of one trunk were all checked at its length, so none is made longer by its neighbors.
    alike, examples = group_ids(*racks.T, plant, length, key, wire[Wires.fabric][first], status)
    systems = [(selection.plants[plant[row]], list(keys)[key[row]]) for row in examples.tolist()]
    per_leg = np.array([system.runs_per_leg for system, _ in systems])[alike]
    legs_of, sized = cache(legs_to_use), cache(Trunk.sized)
    most_legs = np.array([max(legs_of(system.trunk, keys), 1) for system, keys in systems])[alike]
    kept = {name: values[order] for name, values in _kept_runs(selection, wire[Wires.baseline_link], pins).items()}
    issued, issued_leg = kept[BaselineTrunkEnds.trunk], kept[BaselineTrunkEnds.leg]
    in_leg = fill(alike, per_leg, np.where(issued < 0, -1, group_ids(issued, issued_leg)[0]), kept[BaselineHops.port])
    row = in_leg.first
    issued_as = zip(alike[row].tolist(), kept[BaselineTrunkEnds.fibers][row].tolist(), strict=True)
    usable = [_legs_within(systems[n][0], systems[n][1], fibers) for n, fibers in issued_as]
    in_trunk = fill(alike[row], most_legs[row], issued[row], issued_leg[row], np.array(usable))
    trunk, leg, port = in_trunk.holder[in_leg.holder], in_trunk.place[in_leg.holder], in_leg.place
    heads, is_kept = row[in_trunk.first], in_trunk.is_kept[in_trunk.first]
    used, sizes = 1 - least(trunk, -leg), kept[BaselineTrunkEnds.fibers][heads] * is_kept
    items = [
        _smallest(sized, systems[alike[n]][0].trunk, systems[alike[n]][1], legs, size, float(length[n]))
        for n, legs, size in zip(heads.tolist(), used.tolist(), sizes.tolist(), strict=True)
    ]
    back = np.argsort(order)
    return Trunks(
        trunk=trunk[back],
        leg=leg[back],
        port=port[back],
        plant=plant[heads],
        racks=racks[heads],
        wire=first[heads],
        phase=least(trunk[back][run_of_hop], wire[Wires.phase][wire_of_hop]),
        legs=np.array([(part.fibers or 0) // part.base for part, _ in items]),
        kept=np.where(is_kept, issued[heads], -1),
        items=list(items),
    )


def _crossings(selection: Selection, approaches: pd.DataFrame) -> tuple[Ints, Ints, Ints]:
    """The run and the wire of each hop into a panel, and for each run its two racks."""
    hop, patch = arrays(selection.hops), selection.ends[ChosenEnds.patch].to_numpy()
    racks = np.zeros(2 * len(selection.runs), np.int64)
    for end, rack in ((ChosenHops.from_end, PanelLengths.z_rack), (ChosenHops.to_end, PanelLengths.a_rack)):
        rows = patch[hop[end]] != NOWHERE
        racks[patch[hop[end][rows]]] = approaches[rack].to_numpy()[hop[ChosenHops.wire][rows]]
    return patch[hop[ChosenHops.to_end][rows]] // 2, hop[ChosenHops.wire][rows], racks.reshape(-1, 2)


def _kept_runs(selection: Selection, kept_link: Ints, pins: BaselinePins) -> dict[str, Ints]:
    """For each run: the issued trunk that it stays in or -1, that trunk's fibers, and its leg and port there."""
    patches = selection.ends[ChosenEnds.patch].to_numpy()[selection.hops[ChosenHops.to_end]]
    hop, (run, side) = arrays(selection.hops, patches != NOWHERE), np.divmod(patches[patches != NOWHERE], 2)
    entry, port = (
        pins.of_hops(name, kept_link[hop[ChosenHops.wire]], hop[ChosenHops.path], 2, -1)
        for name in (BaselineHops.entry, BaselineHops.port)
    )
    rows = np.flatnonzero(entry >= 0)
    end = arrays(pins.trunk_ends, entry[rows]) | {BaselineHops.port: port[rows]}
    plants = (selection.plants[plant] for plant in selection.runs[ChosenCircuits.plant].to_numpy()[run[rows]])
    sizes = zip(plants, end[BaselineTrunkEnds.legs].tolist(), end[BaselineTrunkEnds.fibers].tolist(), strict=True)
    suits = np.array([legs * p.trunk.base == size and size in p.trunk.diameters_mm for p, legs, size in sizes], bool)
    suits &= end[BaselineTrunkEnds.side] == side[rows]
    found: dict[str, Ints] = {}
    for name in (BaselineTrunkEnds.trunk, BaselineTrunkEnds.fibers, BaselineTrunkEnds.leg, BaselineHops.port):
        found[name] = np.full(len(selection.runs), -1)
        found[name][run[rows[suits]]] = end[name][suits]
    return found


def _legs_within(plant: TrunkSystem, keys: StructuredKeys, fibers: int) -> int:
    """Those of an issued trunk that may be used, leaving its spare fibers."""
    return sum(keys.with_spares(used) <= fibers for used in range(plant.trunk.base, fibers + 1, plant.trunk.base))


def _smallest(
    sized: Callable[[Trunk, int], Trunk],
    family: Trunk,
    keys: StructuredKeys,
    legs: int,
    issued_fibers: int,
    meters: float,
) -> tuple[Trunk, Sold]:
    needed = issued_fibers or keys.with_spares(legs * family.base)
    trunk = sized(family, next((n for n in family.diameters_mm if n >= needed), max(family.diameters_mm)))
    sold = trunk.at_least(meters)
    assert sold
    return trunk, sold
