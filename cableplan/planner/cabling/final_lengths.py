"""The chosen cables as they will lie: each hop measured, now that panels have their units."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from cableplan.catalog.forms import pathway_of
from cableplan.core.baseline_pins import BaselineHops
from cableplan.core.plan_tables import Devices
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Measures, Wires
from cableplan.core.tables import Arrays, Floats, Ints, arrays
from cableplan.floor.lengths import Measured
from cableplan.media.expand_choices import Selection, numbered
from cableplan.media.structured.packing import Packed
from cableplan.media.tables import ChosenCables, ChosenEnds, ChosenHops, PanelLengths
from cableplan.planner.cabling.panel_lengths import LinkLengths, measure_between


@dataclass(frozen=True)
class Cabling:
    link_lengths: LinkLengths
    packed: Packed
    selection: Selection  # the packed one, with its hops in link order and its cables at their final lengths
    devices: pd.DataFrame  # with the panels
    measured: Measured
    measure: Arrays  # of Measures: for each hop, on its cable's pathway

    @cached_property
    def wire(self) -> Arrays:
        return arrays(self.link_lengths.wiring.wires)

    @cached_property
    def cage(self) -> Arrays:
        return arrays(self.packed.cages)

    @cached_property
    def hop(self) -> Arrays:
        return arrays(self.selection.hops)

    @cached_property
    def end(self) -> Arrays:
        return arrays(self.selection.ends)

    @cached_property
    def cable_item(self) -> Ints:
        return np.asarray(self.selection.cables[ChosenCables.item])

    @cached_property
    def longest_hop(self) -> Ints:
        """For each cable, the hop that needs most of it."""
        return _longest(self.hop[ChosenHops.cable], self.measure[Measures.routed_m])


def measure_cables(link_lengths: LinkLengths, packed: Packed) -> Cabling:
    hops = packed.selection.hops
    hop = arrays(hops, np.lexsort((hops[ChosenHops.step], hops[ChosenHops.path], hops[ChosenHops.wire])))
    selection = replace(packed.selection, hops=ChosenHops.frame(hop))
    item = selection.cables[ChosenCables.item].to_numpy()
    is_copper = np.array([pathway_of(cable.kind) == "copper" for cable, _ in selection.cable_items], bool)
    devices, measured, rows = link_lengths.layout.devices, link_lengths.direct, hop[ChosenHops.wire]
    if len(packed.panels):
        devices = Devices.concat([devices, packed.panels])
        measured, rows = _measure_hops(link_lengths, packed, hop, devices), np.arange(len(hops))
    fiber, copper = (arrays(measured.by_pathway[way], rows) for way in ("fiber", "copper"))
    on_copper = is_copper[item[hop[ChosenHops.cable]]]
    measure = Arrays({name: np.where(on_copper, copper[name], fiber[name]) for name in fiber})
    if len(packed.panels):
        kept = link_lengths.wiring.wires[Wires.baseline_link].to_numpy()[hop[ChosenHops.wire]]
        issued = link_lengths.pins.of_hops(BaselineHops.length_m, kept, hop[ChosenHops.path], hop[ChosenHops.step], 0)
        selection = _shortened(selection, np.maximum(measure[Measures.routed_m], issued))
    return Cabling(link_lengths, packed, selection, devices, measured, measure)


def is_through_panels(step: Ints) -> Any:
    """For each hop, given the steps of all of them in order."""
    return (step > 1) | (np.append(step[1:], 1) > 1)


def _measure_hops(link_lengths: LinkLengths, packed: Packed, hop: Arrays, devices: pd.DataFrame) -> Measured:
    wire, step, cage = hop[ChosenHops.wire], hop[ChosenHops.step], packed.selection.ends[ChosenEnds.cage].to_numpy()
    stated = link_lengths.wiring.wires[Wires.measured_m].to_numpy()[wire]
    trunk = np.where(step == 2, link_lengths.demand.approaches[PanelLengths.trunk_m].to_numpy()[wire], np.nan)
    pinned = np.where(is_through_panels(step) & ~np.isnan(stated), trunk, stated)
    a, z = cage[hop[ChosenHops.from_end]], cage[hop[ChosenHops.to_end]]
    return measure_between(
        link_lengths.design, replace(link_lengths.layout, devices=devices), packed.cages, a, z, pinned
    )


def _shortened(selection: Selection, routed_m: Floats) -> Selection:
    """Cords and trunks were chosen for the worst unit of their panels' zones. Some can now be a size shorter."""
    cable, step = (selection.hops[name].to_numpy() for name in (ChosenHops.cable, ChosenHops.step))
    longest, item = _longest(cable, routed_m), selection.cables[ChosenCables.item].to_numpy()
    needed = np.where(is_through_panels(step)[longest], routed_m[longest], np.inf)
    alike, first = group_ids(item, needed)
    chosen = []
    for row in first.tolist():
        family, sold = selection.cable_items[item[row]]
        chosen.append((family, family.at_least(needed[row]) or sold))
    items = numbered(chosen)
    cables = ChosenCables.frame({ChosenCables.item: np.array([items[found] for found in chosen])[alike]})
    return replace(selection, cables=cables, cable_items=tuple(items))


def _longest(cable: Ints, routed_m: Floats) -> Ints:
    order = np.lexsort((-routed_m, cable))
    return np.asarray(order[np.unique(cable[order], return_index=True)[1]])
