"""The lengths that the choice of media needs besides the direct ones: through panels, and along a breakout's legs."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from cableplan.catalog.forms import PATHWAYS, Pathway
from cableplan.core.baseline_pins import BaselineHops, BaselinePins
from cableplan.core.plan_tables import Devices
from cableplan.core.ranges import select
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Cages, Measures, Wires
from cableplan.core.tables import Floats, Ints, Texts, arrays, texts
from cableplan.design.resolved import Design
from cableplan.design.schema.part_keys import StructuredKeys
from cableplan.floor.layout import Layout
from cableplan.floor.lengths import Measured, measure
from cableplan.media.cage_group import Trunked
from cableplan.media.selection import Demand
from cableplan.media.structured.panels import Zones
from cableplan.media.tables import PanelLengths
from cableplan.topology.link_blocks import Wiring

_KEYS = ("parts", "structured")
_ANOTHER_ROOM_M = 1e9


def measure_between(
    design: Design, layout: Layout, cages: pd.DataFrame, a: Ints, z: Ints, stated_m: Floats | None = None
) -> Measured:
    """Measures from cage to cage, whether or not a wire joins them."""
    pairs = pd.DataFrame({Wires.a_cage: a, Wires.z_cage: z})
    return measure(design, layout, pairs, cages, np.full(len(a), np.nan) if stated_m is None else stated_m)


@dataclass(frozen=True)
class LinkLengths:
    """The lengths of the wires before they have parts. `demand` gathers them for the media stage."""

    design: Design
    layout: Layout
    wiring: Wiring
    pins: BaselinePins

    @cached_property
    def direct(self) -> Measured:
        wires = self.wiring.wires
        return measure(self.design, self.layout, wires, self.wiring.cages, wires[Wires.measured_m].to_numpy())

    @cached_property
    def demand(self) -> Demand:
        wiring, direct = self.wiring, self.direct
        return Demand(
            wiring.wires,
            wiring.cages,
            wiring.cage_types,
            direct.cage_rack,
            wiring.rules,
            direct.by_pathway,
            self._panel_lengths(),
            self._leg_lengths(),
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
    def wanted(self) -> Ints:
        """For each wire, 1 if its rules would send it through panels."""
        racks, rooms = self.direct.cage_rack[self._cages], texts(rack.keys.room or "" for rack in self.layout.racks)
        routed = _routed_m(self.direct, "fiber")
        wanted = np.zeros(len(routed), bool)
        for keys, rows in self._wires_by_keys:
            # A wire with no route, whose length is NaN, counts as long. With neither key, every wire does.
            is_long = ~(routed[rows] <= keys.over) if keys.over is not None else not keys.between
            changes_room = rooms[racks[0, rows]] != rooms[racks[1, rows]]
            wanted[rows] = is_long | (bool(keys.between) & changes_room)
        return np.asarray(wanted & (racks[0] != racks[1]), np.int64)

    @cached_property
    def _cages(self) -> Ints:
        """Two rows: the cage at each wire's A end, and at its Z end. Other arrays here are paired likewise."""
        return np.asarray(self.wiring.wires[[Wires.a_cage, Wires.z_cage]].to_numpy().T)

    @cached_property
    def _rack_names(self) -> Texts:
        return texts(rack.name for rack in self.layout.racks)

    @cached_property
    def _wires_by_keys(self) -> list[tuple[StructuredKeys, Ints]]:
        """Each `structured`, with the wires under it that could be optical."""
        wiring = self.wiring
        is_jack = np.array([cage.form == "RJ45" for cage in wiring.cage_types], bool)[wiring.cages[Cages.type]]
        rules = np.where(is_jack[self._cages[0]], -1, wiring.wires[Wires.rules])
        found = [(rule.structured, np.flatnonzero(rules == n)) for n, rule in enumerate(wiring.rules)]
        return [(keys, rows) for keys, rows in found if keys and len(rows)]

    @cached_property
    def _panel_choices(self) -> tuple[Ints, Ints]:
        """For each wire, a value of Trunked and the racks of its two panels. No trunk joins a rack to itself."""
        panel_racks = np.zeros_like(self._cages)
        for keys, rows in self._wires_by_keys:
            panel_racks[:, rows] = self._nearest_panel_racks(keys)[self.direct.cage_rack[self._cages[:, rows]]]
        trunked = np.where(self.wanted, Trunked.MUST, Trunked.MAY)
        return np.where(panel_racks[0] != panel_racks[1], trunked, Trunked.NO), panel_racks

    def _nearest_panel_racks(self, keys: StructuredKeys) -> Ints:
        """For each rack: itself if it has a zone for panels, else the nearest that has, in its room if possible."""
        racks, names = self.layout.racks, self._rack_names.tolist()
        named = set(select(keys.panel_racks, names, "rack") if keys.panel_racks else names)
        usable = np.flatnonzero([name in named and bool(self.layout.panel_zones.get(name)) for name in names])
        if not len(usable):
            raise self.design.refusal(_KEYS, "no rack has units free for panels; name some in `panel_racks`")
        xy, rooms = np.array([(rack.x, rack.y) for rack in racks]), texts(rack.keys.room or "" for rack in racks)
        nearest = np.arange(len(racks))
        for rack in np.setdiff1d(nearest, usable).tolist():
            meters = np.abs(xy[usable] - xy[rack]).sum(axis=1) + _ANOTHER_ROOM_M * (rooms[usable] != rooms[rack])
            nearest[rack] = usable[meters.round(6).argmin()]
        return nearest

    def _panel_lengths(self) -> pd.DataFrame:
        trunked, panel_racks = self._panel_choices
        meters = np.zeros((3, len(trunked)))  # a row for each step: the cord at A, the trunk, and the cord at Z
        if (trunked == Trunked.MUST).any():
            rows = np.flatnonzero(trunked)
            meters[:, rows] = self._through_panels(rows, panel_racks[:, rows])
            # An issued cord or trunk that is longer than it needs to be stays, so it is checked at that length.
            baseline_link = self.wiring.wires[Wires.baseline_link].to_numpy()[rows]
            first_path = np.ones_like(baseline_link)
            for step in range(3):
                issued = self.pins.of_hops(BaselineHops.length_m, baseline_link, first_path, step + 1, otherwise=0)
                meters[step, rows] = np.maximum(meters[step, rows], issued)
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

    def _through_panels(self, rows: Ints, panel_racks: Ints) -> Floats:
        """The three steps of these wires. A panel's U is not yet known, so each is the worst for its zone."""
        used_racks, zone = np.unique(panel_racks, return_inverse=True)
        layout, cages = self._with_stand_ins(used_racks)
        device_cages = self.wiring.cages
        a_top, z_top = len(device_cages) + 2 * zone.reshape(2, -1)  # the cage after each is at the zone's bottom
        # All the cages on one side of a device are equally far from anything.
        alike, first = group_ids(device_cages[Cages.device].to_numpy(), device_cages[Cages.side].to_numpy())
        a, z = first[alike[self._cages[:, rows]]]

        # Eight stretches for each wire: two for each cord, and four for the trunk. Equal ones are measured once.
        cords = [(end, top + low) for end, top in ((a, a_top), (z, z_top)) for low in (0, 1)]
        trunks = [(a_top + a_low, z_top + z_low) for a_low in (0, 1) for z_low in (0, 1)]
        starts, finishes = np.concatenate([*cords, *trunks], axis=1)
        stretch, first = group_ids(starts, finishes)
        measured = measure_between(self.design, layout, cages, starts[first], finishes[first])
        meters = _routed_m(measured, "fiber")[stretch].reshape(8, -1)
        a_cord, z_cord, trunk = meters[:2], meters[2:4], meters[4:]

        # A measured length is from port to port, so the trunk gets what the cords leave of it.
        stated = self.wiring.wires[Wires.measured_m].to_numpy()[rows]
        rest = np.maximum(stated - a_cord.min(axis=0) - z_cord.min(axis=0), 0.001).round(3)
        return np.stack([a_cord.max(axis=0), np.where(np.isnan(stated), trunk.max(axis=0), rest), z_cord.max(axis=0)])

    def _with_stand_ins(self, racks: Ints) -> tuple[Layout, pd.DataFrame]:
        """The layout and the cages, with a stand-in panel at the top and at the bottom of each rack's zone."""
        zones = [self.layout.panel_zones[name] for name in self._rack_names[racks]]
        names = texts(f";{number}" for number in range(2 * len(racks)))  # no device's name may hold a semicolon
        stand_ins = Devices.frame(
            {
                Devices.device: names,
                Devices.rack: self._rack_names[racks].repeat(2),
                Devices.face: self.zones.sides[racks].repeat(2),
                Devices.u: [u for zone in zones for u in (zone[0], zone[-1])],
                Devices.height_u: 1,
                Devices.phase: 1,
            }
        )
        layout = replace(self.layout, devices=Devices.concat([self.layout.devices, stand_ins]))
        cages = pd.DataFrame({Cages.device: names, Cages.side: "front"})
        return layout, pd.concat([self.wiring.cages, cages], ignore_index=True)

    def _leg_lengths(self) -> Floats:
        """For each wire, the leg that it would need as part of a breakout whose legs end in different racks.

        Two wires from one cage run together and then fork. From the fork to the far end of the first is
        (its length + the length between their far ends - the other's length) / 2.
        """
        needs = np.zeros(len(self.wiring.wires))
        if not any(cable.leg_m for cable in self.design.catalog.cables):
            return needs
        ends = pd.DataFrame({"cage": self._cages.ravel(), "far": self._cages[::-1].ravel()})
        ends["wire"] = np.tile(np.arange(len(needs)), 2)
        pair = arrays(ends.merge(ends, on="cage", validate="many_to_many"))  # every two wires that share a cage
        apart = self.direct.cage_rack[pair["far_x"]] != self.direct.cage_rack[pair["far_y"]]
        if apart.any():
            pair = pair.at(apart)
            one, other = pair["wire_x"], pair["wire_y"]
            between = measure_between(self.design, self.layout, self.wiring.cages, pair["far_x"], pair["far_y"])
            for pathway in PATHWAYS:
                direct = _routed_m(self.direct, pathway)
                np.fmax.at(needs, one, (direct[one] + _routed_m(between, pathway) - direct[other]) / 2)
        return needs


def _routed_m(measured: Measured, pathway: Pathway) -> Floats:
    return np.asarray(measured.by_pathway[pathway][Measures.routed_m])
