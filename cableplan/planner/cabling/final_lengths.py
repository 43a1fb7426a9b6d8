"""The final lengths of the chosen cables: each hop is measured, now that every panel has its U."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from cableplan.catalog.forms import LOSS_DB_PER_KM, pathway_of
from cableplan.core.baseline_pins import BaselineHops
from cableplan.core.plan_tables import Devices
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Measures, Wires
from cableplan.core.tables import Arrays, Bools, Floats, Ints, arrays
from cableplan.design.resolved import Design
from cableplan.floor.layout import Layout
from cableplan.floor.lengths import Measured
from cableplan.media.expand_choices import Selection, numbered
from cableplan.media.structured.packing import Packed
from cableplan.media.tables import ChosenCables, ChosenEnds, ChosenHops, ExistingRuns, PanelLengths
from cableplan.planner.cabling.measuring import measure_between
from cableplan.planner.cabling.panel_lengths import LinkLengths
from cableplan.topology.link_blocks import Wiring


@dataclass(frozen=True)
class Cabling:
    """Every wire with its parts and lengths: what the plan's tables are made from."""

    link_lengths: LinkLengths
    packed: Packed
    selection: Selection  # the packed one, with its hops in link order and its cables at their final lengths
    devices: pd.DataFrame  # with the panels
    measured: Measured
    measure: Arrays  # the figures of Measures: for each hop, on its cable's pathway

    @property
    def design(self) -> Design:
        return self.link_lengths.design

    @property
    def layout(self) -> Layout:
        return self.link_lengths.layout

    @property
    def wiring(self) -> Wiring:
        return self.link_lengths.wiring

    @cached_property
    def wire(self) -> Arrays:
        return arrays(self.wiring.wires)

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
    def hop_m(self) -> Floats:
        """For each hop, its cable's length."""
        lengths = np.array([sold.length_m for _, sold in self.selection.cable_items])
        return np.asarray(lengths[self.cable_item[self.hop[ChosenHops.cable]]])

    @cached_property
    def fiber_db(self) -> Floats:
        """For each hop, what so much fiber loses. NaN in a cable with plugs."""
        per_km = np.array([LOSS_DB_PER_KM[c.fiber] if c.fiber else np.nan for c, _ in self.selection.cable_items])
        return np.asarray(self.hop_m / 1000 * per_km[self.cable_item[self.hop[ChosenHops.cable]]])

    @cached_property
    def longest_hop(self) -> Ints:
        """For each cable, the hop that needs most of it."""
        return _longest(self.hop[ChosenHops.cable], self.measure[Measures.routed_m])


def measure_cables(link_lengths: LinkLengths, packed: Packed) -> Cabling:
    hops = packed.selection.hops
    hop = arrays(hops, np.lexsort((hops[ChosenHops.step], hops[ChosenHops.path], hops[ChosenHops.wire])))
    selection = packed.selection._replace(hops=ChosenHops.frame(hop))
    if not len(packed.panels):
        # Each hop is then a whole wire, and those are measured already.
        measure = _on_own_pathway(selection, link_lengths.direct, hop[ChosenHops.wire])
        return Cabling(link_lengths, packed, selection, link_lengths.layout.devices, link_lengths.direct, measure)

    devices = Devices.concat([link_lengths.layout.devices, packed.panels])
    measured = _measure_hops(link_lengths, packed, hop, devices)
    measure = _on_own_pathway(selection, measured, np.arange(len(hops)))
    # An issued cord or trunk is not exchanged for a shorter one.
    baseline_link = link_lengths.wiring.wires[Wires.baseline_link].to_numpy()[hop[ChosenHops.wire]]
    issued_m = link_lengths.pins.of_hops(
        BaselineHops.length_m, baseline_link, hop[ChosenHops.path], hop[ChosenHops.step], otherwise=0
    )
    # The cords into panels that are there were chosen for their very places.
    is_final = np.isin(hop[ChosenHops.wire], link_lengths.runs.table[ExistingRuns.wire])
    selection = _shortened(selection, np.where(is_final, np.inf, np.maximum(measure[Measures.routed_m], issued_m)))
    return Cabling(link_lengths, packed, selection, devices, measured, measure)


def is_through_panels(step: Ints) -> Bools:
    """For each hop, given the steps of all of them in order."""
    next_step = np.append(step[1:], 1)
    return np.asarray((step > 1) | (next_step > 1))


def _on_own_pathway(selection: Selection, measured: Measured, rows: Ints) -> Arrays:
    """For each hop, its row of the measures: those of copper or of fiber, as its cable is."""
    is_copper = np.array([pathway_of(cable.kind) == "copper" for cable, _ in selection.cable_items], bool)
    item = selection.cables[ChosenCables.item].to_numpy()[selection.hops[ChosenHops.cable].to_numpy()]
    on_copper = is_copper[item]
    fiber, copper = (arrays(measured.by_pathway[pathway]) for pathway in ("fiber", "copper"))
    names = [name for name in fiber if name != Measures.obstacle]
    return Arrays({name: np.where(on_copper, copper[name][rows], fiber[name][rows]) for name in names})


def _measure_hops(link_lengths: LinkLengths, packed: Packed, hop: Arrays, devices: pd.DataFrame) -> Measured:
    wire, step, cage = hop[ChosenHops.wire], hop[ChosenHops.step], packed.selection.ends[ChosenEnds.cage].to_numpy()
    stated = link_lengths.measured_m[wire]
    trunk = np.where(step == 2, link_lengths.demand.panel_lengths[PanelLengths.trunk_m].to_numpy()[wire], np.nan)
    # Where the user measured a link through panels, its cords are routed and its trunk has the rest.
    pinned = np.where(is_through_panels(step) & ~np.isnan(stated), trunk, stated)
    own = np.where(is_through_panels(step), link_lengths.measured_steps_m[step - 1, wire], np.nan)
    pinned = np.where(np.isnan(own), pinned, own)
    a, z = cage[hop[ChosenHops.from_end]], cage[hop[ChosenHops.to_end]]
    layout = replace(link_lengths.layout, devices=devices)
    return measure_between(link_lengths.design, layout, packed.cages, a, z, pinned)


def _shortened(selection: Selection, routed_m: Floats) -> Selection:
    """Cords and trunks were chosen for the worst U of their panels' zones. Some can now be a size shorter."""
    cable, step = (selection.hops[name].to_numpy() for name in (ChosenHops.cable, ChosenHops.step))
    longest, item = _longest(cable, routed_m), selection.cables[ChosenCables.item].to_numpy()
    # No cable is infinitely long, so a direct one keeps the length that it has.
    needed = np.where(is_through_panels(step)[longest], routed_m[longest], np.inf)
    alike, first = group_ids(item, needed)
    chosen, replaced = [], selection.searches.equivalents.written
    for row in first.tolist():
        family, sold = selection.cable_items[item[row]]
        shorter = family.at_least(needed[row])
        is_replaced = shorter and shorter.part in replaced  # another part is bought in its place, which was not checked
        chosen.append((family, shorter if shorter and not is_replaced else sold))
    items = numbered(chosen)
    cables = ChosenCables.frame({ChosenCables.item: np.array([items[found] for found in chosen])[alike]})
    return selection._replace(cables=cables, cable_items=tuple(items))


def _longest(cable: Ints, routed_m: Floats) -> Ints:
    """For each cable, its longest hop."""
    order = np.lexsort((-routed_m, cable))
    return np.asarray(order[np.unique(cable[order], return_index=True)[1]])
