"""The lengths that the choice of media needs besides the direct ones: through panels, and along a breakout's legs."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from cableplan.core.baseline_pins import BaselineHops, BaselinePins, BaselineTrunkEnds
from cableplan.core.plan_tables import Devices, Routes
from cableplan.core.ranges import select
from cableplan.core.rows import group_ids, index_of_rows, take
from cableplan.core.stage_tables import Cages, Measures, Wires
from cableplan.core.tables import Bools, Floats, Ints, Texts, arrays, texts
from cableplan.design.resolved import Design
from cableplan.design.schema.part_keys import StructuredKeys
from cableplan.floor.layout import Layout
from cableplan.floor.lengths import Measured, measure
from cableplan.media.cage_group import Trunked
from cableplan.media.pins import Step
from cableplan.media.selection import Demand
from cableplan.media.structured.panels import Zones
from cableplan.media.tables import ExistingRuns, PanelLengths
from cableplan.planner.cabling.existing_runs import Runs, existing_runs
from cableplan.planner.cabling.measuring import end_cages, leg_lengths, measure_between, routed_m
from cableplan.planner.cabling.pinning import is_installed, site_lengths
from cableplan.topology.link_blocks import Wiring

_KEYS = ("parts", "structured")
_ANOTHER_ROOM_M = 1e9


def is_selected(keys: StructuredKeys, routed: Floats | float, changes_room: Bools | bool) -> Bools:
    """Whether `parts.structured` sends links between two racks through panels."""
    # A wire with no route, whose length is NaN, counts as long. With neither key, every wire does.
    is_long = ~np.less_equal(routed, keys.over) if keys.over is not None else not keys.between
    return np.asarray(is_long | (bool(keys.between) & changes_room))


@dataclass(frozen=True)
class LinkLengths:
    """The lengths of the wires before they have parts. `demand` gathers them for the media stage."""

    design: Design
    layout: Layout
    wiring: Wiring
    pins: BaselinePins

    @cached_property
    def measured_m(self) -> Floats:
        """For each wire, what its route is known to measure, or NaN. On an assumed floor, a listed length is."""
        measured, ordered = (self.wiring.wires[name].to_numpy() for name in (Wires.measured_m, Wires.ordered_m))
        return np.where(np.isnan(measured) & self.design.floor.is_assumed, ordered, measured)

    @cached_property
    def measured_steps_m(self) -> Floats:
        """The same through panels, with a row for each step: the cord at A, the trunk, and the cord at Z."""
        meters = site_lengths(self.pins, self.wiring.wires[Wires.baseline_link].to_numpy())[Step.A_CORD :]
        rows = self.runs.table[ExistingRuns.wire].to_numpy()
        meters[:, rows] = np.where(np.isnan(meters[:, rows]), self.runs.stated_m, meters[:, rows])
        return meters

    @cached_property
    def direct(self) -> Measured:
        return measure(self.design, self.layout, self.wiring.wires, self.wiring.cages, self.measured_m)

    @cached_property
    def runs(self) -> Runs:
        return existing_runs(self.design, self.layout, self.wiring, self.direct, self._may_be_fiber, self.pins)

    @cached_property
    def demand(self) -> Demand:
        wiring, direct, runs = self.wiring, self.direct, self.runs
        way = direct.routes[Routes.way].to_numpy()[direct.by_pathway["copper"][Measures.route]]
        return Demand(
            wires=runs.wires,
            cages=wiring.cages,
            cage_types=wiring.cage_types,
            cage_rack=direct.cage_rack,
            rules=wiring.rules,
            measures=direct.by_pathway,
            panel_lengths=self._panel_lengths(),
            leg_m=leg_lengths(self.design, self.layout, wiring, direct),
            avoids_trays=(way != "tray") & self.design.keys.floor.pass_through,
            extra_db=runs.extra_db,
            runs=runs.table,
            existing_panels=runs.panels,
            equivalents=self.pins.site.equivalents,
        )

    @cached_property
    def zones(self) -> Zones:
        """A rack's panels face the side that most of their cords come from."""
        trunked, panel_racks = self._panel_choices
        rows = trunked == Trunked.MUST
        is_from_front = self.direct.cage_side[self._cages[:, rows]] == "front"
        votes = np.zeros(len(self.layout.racks))
        np.add.at(votes, panel_racks[:, rows], np.where(is_from_front, 1, -1))
        sides = np.where(votes > 0, "front", "rear").astype(object)
        return Zones(self._rack_names.tolist(), self.layout.panel_zones, sides, self.design.file.place(*_KEYS))

    @cached_property
    def wants_panels(self) -> Bools:
        """For each wire, whether its rules would send it through panels."""
        racks, routed = self.direct.cage_rack[self._cages], routed_m(self.direct, "fiber")
        wanted = np.zeros(len(routed), bool)
        for keys, rows in self._wires_by_keys:
            changes_room = self._rooms[racks[0, rows]] != self._rooms[racks[1, rows]]
            wanted[rows] = is_selected(keys, routed[rows], changes_room)
        return np.asarray(wanted & (racks[0] != racks[1]))

    @cached_property
    def _cages(self) -> Ints:
        """Two rows: the cage at each wire's A end, and at its Z end. Other arrays here are paired likewise."""
        return end_cages(self.wiring)

    @cached_property
    def _may_be_fiber(self) -> Bools:
        is_jack = np.array([cage.form == "RJ45" for cage in self.wiring.cage_types], bool)
        return np.asarray(~is_jack[self.wiring.cages[Cages.type].to_numpy()[self._cages]].any(axis=0))

    @cached_property
    def _rack_names(self) -> Texts:
        return texts(rack.name for rack in self.layout.racks)

    @cached_property
    def _rooms(self) -> Texts:
        return texts(rack.keys.room or "" for rack in self.layout.racks)

    @cached_property
    def _wires_by_keys(self) -> list[tuple[StructuredKeys, Ints]]:
        """Each `structured`, with the wires under it that could be optical, and have no panels of their own."""
        wiring = self.wiring
        is_open = self._may_be_fiber & (wiring.wires[Wires.panels].to_numpy() == "")
        is_open[self.runs.table[ExistingRuns.wire].to_numpy()] = False
        rules = np.where(is_open, wiring.wires[Wires.rules], -1)
        found = [(rule.structured, np.flatnonzero(rules == n)) for n, rule in enumerate(wiring.rules)]
        return [(keys, rows) for keys, rows in found if keys and len(rows)]

    @cached_property
    def _panel_choices(self) -> tuple[Ints, Ints]:
        """For each wire, a value of Trunked and the racks of its two panels. No trunk joins a rack to itself."""
        panel_racks = np.zeros_like(self._cages)
        for keys, rows in self._wires_by_keys:
            panel_racks[:, rows] = self.nearest_panel_racks(keys)[self.direct.cage_rack[self._cages[:, rows]]]
        trunked = np.where(self.wants_panels, Trunked.MUST, Trunked.MAY)
        is_one_cable = ~np.isnan(self.wiring.wires[Wires.ordered_m].to_numpy())  # its list gives it one length
        return np.where((panel_racks[0] != panel_racks[1]) & ~is_one_cable, trunked, Trunked.NO), panel_racks

    def nearest_panel_racks(self, keys: StructuredKeys) -> Ints:
        """For each rack: itself if it has a zone for panels, else the nearest that has, in its room if possible."""
        racks, names = self.layout.racks, self._rack_names.tolist()
        named = set(select(keys.panel_racks, names, "rack") if keys.panel_racks else names)
        usable = np.flatnonzero([name in named and bool(self.layout.panel_zones.get(name)) for name in names])
        if not len(usable):
            raise self.design.refusal(_KEYS, "no rack has units free for panels; name some in `panel_racks`")
        xy, rooms = np.array([(rack.x, rack.y) for rack in racks]), self._rooms
        nearest = np.arange(len(racks))
        for rack in np.setdiff1d(nearest, usable).tolist():
            meters = np.abs(xy[usable] - xy[rack]).sum(axis=1) + _ANOTHER_ROOM_M * (rooms[usable] != rooms[rack])
            nearest[rack] = usable[meters.round(6).argmin()]
        return nearest

    def _panel_lengths(self) -> pd.DataFrame:
        trunked, panel_racks = (values.copy() for values in self._panel_choices)
        meters = np.zeros((3, len(trunked)))  # a row for each step: the cord at A, the trunk, and the cord at Z
        if (trunked == Trunked.MUST).any():
            rows = np.flatnonzero(trunked)
            meters[:, rows] = self._at_least_as_issued(rows, self._through_panels(rows, panel_racks[:, rows]))
        if len(self.runs.table):
            run = arrays(self.runs.table)
            rows, needed = run[ExistingRuns.wire], self.runs.needed_m
            trunked[rows] = np.where(run[ExistingRuns.span] == "", Trunked.LISTED, Trunked.SPAN)
            panel_racks[:, rows] = self.runs.racks
            # A cord with no listed length is at least as long as it was issued.
            is_open = np.isnan([run[ExistingRuns.a_cord_m], np.zeros(len(rows)), run[ExistingRuns.z_cord_m]])
            meters[:, rows] = np.where(is_open, self._at_least_as_issued(rows, needed), needed)
        return PanelLengths.frame(
            {
                PanelLengths.trunked: trunked,
                PanelLengths.a_rack: panel_racks[0],
                PanelLengths.z_rack: panel_racks[1],
                PanelLengths.a_cord_m: meters[0],
                PanelLengths.trunk_m: meters[1],
                PanelLengths.z_cord_m: meters[2],
            }
        )

    def _at_least_as_issued(self, rows: Ints, routed: Floats) -> Floats:
        """An issued cord or trunk that is longer than it needs to be stays, so it is checked at that length."""
        link = self.wiring.wires[Wires.baseline_link].to_numpy()[rows]
        measured = site_lengths(self.pins, link)[Step.A_CORD :]
        issued = np.stack(
            [self.pins.of_hops(BaselineHops.length_m, link, np.ones_like(link), step, 0) for step in (1, 2, 3)]
        )
        stays = ~is_installed(self.pins, link)[Step.A_CORD :]
        return np.asarray(np.maximum(np.where(np.isnan(measured), routed, measured), issued * stays))

    def _through_panels(self, rows: Ints, panel_racks: Ints) -> Floats:
        """The three steps of these wires. A panel's U is not yet known, so each is the worst for its zone."""
        units = self._panel_units(rows, panel_racks)
        racks = np.broadcast_to(panel_racks, units.shape).ravel()
        stand_in, first = group_ids(racks, units.ravel())
        layout, cages = self._with_stand_ins(racks[first], units.ravel()[first])
        device_cages = self.wiring.cages
        panels = len(device_cages) + stand_in.reshape(units.shape)  # their cages
        # All the cages on one side of a device are equally far from anything.
        alike, first = group_ids(device_cages[Cages.device].to_numpy(), device_cages[Cages.side].to_numpy())
        a, z = first[alike[self._cages[:, rows]]]

        # Eight stretches for each wire: two for each cord, and four for the trunk. Equal ones are measured once.
        cords = [(end, panels[low, side]) for side, end in enumerate((a, z)) for low in (0, 1)]
        trunks = [(panels[a_low, 0], panels[z_low, 1]) for a_low in (0, 1) for z_low in (0, 1)]
        starts, finishes = np.concatenate([*cords, *trunks], axis=1)
        stretch, first = group_ids(starts, finishes)
        measured = measure_between(self.design, layout, cages, starts[first], finishes[first])
        meters = routed_m(measured, "fiber")[stretch].reshape(8, -1)
        a_cord, z_cord, trunk = meters[:2], meters[2:4], meters[4:]

        # A measured length is from port to port, so the trunk gets what the cords leave of it.
        stated = self.measured_m[rows]
        rest = np.maximum(stated - a_cord.min(axis=0) - z_cord.min(axis=0), 0.001).round(3)
        return np.stack([a_cord.max(axis=0), np.where(np.isnan(stated), trunk.max(axis=0), rest), z_cord.max(axis=0)])

    def _panel_units(self, rows: Ints, panel_racks: Ints) -> Ints:
        """The highest and the lowest U that each wire's panels at A and at Z may have, in three dimensions."""
        zones = [self.layout.panel_zones.get(name, (0,)) for name in self._rack_names]
        units = np.array([(zone[0], zone[-1]) for zone in zones]).T[:, panel_racks]
        if not len(self.pins.site.hops) and not self.pins.site.equivalents:
            return units
        # A part that the site names is checked against the very panels that were issued.
        link, end = self.wiring.wires[Wires.baseline_link].to_numpy()[rows], arrays(self.pins.trunk_ends)
        trunk, side, leg = end[BaselineTrunkEnds.trunk], end[BaselineTrunkEnds.side], end[BaselineTrunkEnds.leg]
        opposite = index_of_rows([trunk, side, leg], [trunk, 1 - side, leg])
        entry = self.pins.of_hops(BaselineHops.entry, link, np.ones_like(link), step=2, otherwise=-1)
        at = np.stack([entry, take(opposite, entry, -1)])
        stays = take(end[BaselineTrunkEnds.rack], at, "") == self._rack_names[panel_racks]
        return np.where(stays, take(end[BaselineTrunkEnds.u], at, 0), units)

    def _with_stand_ins(self, racks: Ints, units: Ints) -> tuple[Layout, pd.DataFrame]:
        """The layout and the cages, with a stand-in panel at each of these places."""
        names = texts(f";{number}" for number in range(len(racks)))  # no device's name may hold a semicolon
        stand_ins = Devices.frame(
            {
                Devices.device: names,
                Devices.rack: self._rack_names[racks],
                Devices.face: self.zones.sides[racks],
                Devices.u: units,
                Devices.height_u: 1,
                Devices.phase: 1,
            }
        )
        layout = replace(self.layout, devices=Devices.concat([self.layout.devices, stand_ins]))
        cages = pd.DataFrame({Cages.device: names, Cages.side: "front"})
        return layout, pd.concat([self.wiring.cages, cages], ignore_index=True)
