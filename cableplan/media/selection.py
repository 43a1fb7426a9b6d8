"""The media stage: solve each kind of group once, and give its answer to every group of that kind.

The package's docstring lists where parts are rejected, and how the reasons reach the `rejections` table.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.forms import GENERIC, Pathway
from cableplan.catalog.library import Catalog, find
from cableplan.catalog.models import CageType
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Cages, Measures, Wires
from cableplan.core.tables import Arrays, Bools, Floats, Ints, arrays
from cableplan.design.schema.part_keys import PartKeys
from cableplan.media.baseline_parts import BaselineSolver
from cableplan.media.cage_group import CagePort, Group, Link, Need, Trunked
from cableplan.media.expand_choices import Kind, Selection, expand_choices
from cableplan.media.groups import Groups, Members, catalog_lengths, connect, sort_into_kinds
from cableplan.media.pinned_parts import PartNames
from cableplan.media.pins import Step
from cableplan.media.searches import CatalogSearches
from cableplan.media.stated import stated_kinds
from cableplan.media.tables import ExistingRuns, PanelLengths


class Demand(NamedTuple):
    """The wires that need parts, with every length that they might be served at."""

    wires: pd.DataFrame
    cages: pd.DataFrame
    cage_types: Sequence[CageType]
    cage_rack: Ints
    rules: Sequence[PartKeys]
    measures: Mapping[Pathway, pd.DataFrame]
    panel_lengths: pd.DataFrame  # PanelLengths, row for row with the wires
    leg_m: Floats  # for each wire: as a breakout's leg, from where it parts from the others
    avoids_trays: Bools  # for each wire: see `Link`
    extra_db: Floats  # for each wire: see `Need`
    runs: pd.DataFrame  # ExistingRuns
    existing_panels: pd.DataFrame  # Devices: those of the runs
    equivalents: Mapping[str, str]  # a part or family: the one to buy in its place


def choose_media(demand: Demand, catalog: Catalog) -> Selection:
    grouped = GroupedWires(demand, catalog)
    groups, searches = grouped.groups, CatalogSearches(catalog, demand.equivalents)
    solvers: dict[int, BaselineSolver] = {}  # by shape
    kinds: list[Kind] = []
    for example in groups.examples.tolist():
        shape = int(groups.shape[example])
        if shape not in solvers:
            solvers[shape] = BaselineSolver(grouped.group(example), searches)
        needs = grouped.needs(example)
        kinds.append(Kind(solvers[shape].group, needs, solvers[shape].choose(needs)))
    return expand_choices(kinds, groups, searches)


class GroupedWires:
    """The wires as groups. What cannot affect a group's parts is blanked, so that more groups are of one kind."""

    def __init__(self, demand: Demand, catalog: Catalog) -> None:
        self.demand = demand
        self.wire, panel_length = arrays(demand.wires), arrays(demand.panel_lengths)
        self.cage_type = demand.cages[Cages.type].to_numpy()
        self.makers = [find(cage.vendor, catalog.vendors) or GENERIC for cage in demand.cage_types]
        self.names = PartNames(catalog)
        wires, cages = connect(demand.wires, len(demand.cages))
        run = arrays(demand.runs)

        phase = self.wire[Wires.phase]
        self.later = phase > wires.least(phase)[wires.group]
        # Devices matter only in a group that has links of several phases.
        self.device = pd.factorize(demand.cages[Cages.device].to_numpy())[0] * wires.any(self.later)[cages.group]
        self.trunked = self._trunked(wires, panel_length)
        self.listed_port = self._listed_ports(wires, run)
        ordered_m = self._ordered_lengths(run)
        self.stated_kind, self.stated = stated_kinds(self.wire, {step: ~np.isnan(m) for step, m in ordered_m.items()})

        # A length that is stated, or that a span or listed trunk has, is not rounded up to the catalog's.
        exact = np.concatenate([*ordered_m.values(), panel_length[PanelLengths.trunk_m][run[ExistingRuns.wire]]])
        self.lengths = np.union1d(catalog_lengths(catalog), exact[~np.isnan(exact)])
        self.steps = self._needs(panel_length, ordered_m[Step.DIRECT])
        self.groups = self._sorted_into_kinds(wires, cages)

    def _needs(self, panel_length: Arrays, ordered_m: Floats) -> Floats:
        """A row for each field of Need, and a column for each wire."""
        routed = (self.demand.measures[pathway][Measures.routed_m].to_numpy() for pathway in ("fiber", "copper"))
        # A cable whose length is stated is chosen at that length, provided that it has a route.
        direct = [np.where(np.isnan(ordered_m) | np.isnan(meters), meters, ordered_m) for meters in routed]
        through_panels = [
            np.where(self.trunked, panel_length[name], 0)
            for name in (PanelLengths.a_cord_m, PanelLengths.trunk_m, PanelLengths.z_cord_m)
        ]
        return np.vstack([self.rounded_up([*direct, *through_panels, self.demand.leg_m]), self.demand.extra_db])

    def _sorted_into_kinds(self, wires: Members, cages: Members) -> Groups:
        """By all that `group` and `needs` read."""
        cage_traits = [self.cage_type, cages.number_within(self.demand.cage_rack), cages.number_within(self.device)]
        pins = (Wires.pinned_part, Wires.baseline_parts, Wires.installed_parts)
        columns = (Wires.a_port_index, Wires.z_port_index, Wires.rules, Wires.protocol, *pins)
        derived = (self.trunked, self.later, self.stated_kind, self.listed_port, self.demand.avoids_trays)
        wire_traits = [*(self.wire[name] for name in columns), *derived]
        ends = self.wire[Wires.a_cage], self.wire[Wires.z_cage]
        return sort_into_kinds(wires, cages, ends, cage_traits, wire_traits, self.steps)

    def _listed_ports(self, wires: Members, run: Arrays) -> Ints:
        """For each wire, a number that those of its group share if they go into the same port of a listed panel."""
        port = np.zeros(len(wires.group), np.int64)
        if not len(self.demand.runs):
            return port
        port[run[ExistingRuns.wire]] = group_ids(run[ExistingRuns.a_panel], run[ExistingRuns.a_port])[0]
        return wires.number_within(port)

    def _trunked(self, wires: Members, panel_length: Arrays) -> Ints:
        """For each wire, a value of Trunked. MAY matters only in a group with a MUST."""
        trunked = panel_length[PanelLengths.trunked].astype(np.int64)
        trunked[(trunked == Trunked.MAY) & ~wires.any(trunked == Trunked.MUST)[wires.group]] = Trunked.NO
        cages = np.stack([self.wire[Wires.a_cage], self.wire[Wires.z_cage]])
        racks = np.stack([panel_length[PanelLengths.a_rack], panel_length[PanelLengths.z_rack]])
        panel_rack, rows = np.full(len(self.cage_type), -1), trunked >= Trunked.MUST  # of each cage that has a panel
        panel_rack[cages[:, rows]] = racks[:, rows]
        is_beside = (panel_rack[cages] == self.demand.cage_rack[cages[::-1]]).any(axis=0)
        return np.where(is_beside & (trunked == Trunked.NO), Trunked.BESIDE, trunked)

    def _ordered_lengths(self, run: Arrays) -> dict[Step, Floats]:
        """For each wire, the stated lengths of its cable or of its two cords, or NaN."""
        whole = self.wire[Wires.ordered_m].copy()
        a_cord, z_cord = np.full((2, len(whole)), np.nan)
        rows = run[ExistingRuns.wire]
        whole[rows], a_cord[rows], z_cord[rows] = np.nan, run[ExistingRuns.a_cord_m], run[ExistingRuns.z_cord_m]
        return {Step.DIRECT: whole, Step.A_CORD: a_cord, Step.Z_CORD: z_cord}

    def rounded_up(self, meters: Sequence[Floats] | Floats) -> Floats:
        """To the catalog's next length or reach. NaN, for no route, becomes infinite."""
        return np.asarray(self.lengths[np.searchsorted(self.lengths, np.where(np.isnan(meters), np.inf, meters))])

    def group(self, number: int) -> Group:
        demand = self.demand
        rows, cages = self.groups.wires.of(number).tolist(), self.groups.cages.of(number)
        return Group(
            cages=tuple(demand.cage_types[index] for index in self.cage_type[cages]),
            makers=tuple(self.makers[index] for index in self.cage_type[cages]),
            racks=tuple(demand.cage_rack[cages].tolist()),
            devices=tuple(self.device[cages].tolist()),
            links=tuple(map(self._link, rows)),
            protocol=self.wire[Wires.protocol][rows[0]],
        )

    def _link(self, row: int) -> Link:
        wire, local = self.wire, self.groups.cages.local
        pin, installed = self.names.pin(wire[Wires.pinned_part][row]), self.names.pin(wire[Wires.installed_parts][row])
        issued = self.names.pin(wire[Wires.baseline_parts][row], issued=True)
        if installed.text:  # it must work with the modules that are there
            pin = installed.over(pin).over(issued.without_cables())
        return Link(
            a=CagePort(int(local[wire[Wires.a_cage][row]]), int(wire[Wires.a_port_index][row])),
            z=CagePort(int(local[wire[Wires.z_cage][row]]), int(wire[Wires.z_port_index][row])),
            rules=self.demand.rules[wire[Wires.rules][row]],
            pin=pin,
            trunked=Trunked(self.trunked[row]),
            later=bool(self.later[row]),
            baseline_pin=issued,
            installed=installed,
            stated=self.stated[self.stated_kind[row]],
            avoids_trays=bool(self.demand.avoids_trays[row]),
            listed_port=int(self.listed_port[row]),
        )

    def needs(self, number: int) -> list[Need]:
        return list(map(Need._make, self.steps[:, self.groups.wires.of(number)].T.tolist()))
