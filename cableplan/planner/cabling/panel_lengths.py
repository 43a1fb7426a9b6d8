"""The lengths that the choice of media needs besides the direct ones: through panels, and along a breakout's legs."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from cableplan.catalog.forms import PATHWAYS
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
from cableplan.media.problem import Trunked
from cableplan.media.selection import Demand
from cableplan.media.structured.panels import Zones
from cableplan.media.tables import PanelLengths
from cableplan.topology.link_blocks import Wiring

_KEYS = ("parts", "structured")
_ANOTHER_ROOM_M = 1e9


def measure_between(
    design: Design, layout: Layout, cages: pd.DataFrame, a: Ints, z: Ints, pinned_m: Floats | None = None
) -> Measured:
    pairs = pd.DataFrame({Wires.a_cage: a, Wires.z_cage: z})
    return measure(design, layout, pairs, cages, np.full(len(a), np.nan) if pinned_m is None else pinned_m)


@dataclass(frozen=True)
class LinkLengths:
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
            self._approaches(),
            self._legs(),
        )

    @cached_property
    def zones(self) -> Zones:
        """A rack's panels face the side that most of their cords come from."""
        trunked, panel_racks = self._choices
        votes = np.zeros(len(self.layout.racks))
        rows = trunked == Trunked.MUST
        np.add.at(votes, panel_racks[:, rows], np.where(self.direct.cage_side[self._ends[:, rows]] == "front", 1, -1))
        sides = np.where(votes > 0, "front", "rear").astype(object)
        return Zones(self._rack_names.tolist(), self.layout.panel_zones, sides, self.design.file.place(*_KEYS))

    @cached_property
    def wanted(self) -> Ints:
        """For each wire, 1 if its rules would send it through panels."""
        racks, rooms = self.direct.cage_rack[self._ends], texts(rack.keys.room or "" for rack in self.layout.racks)
        routed = self.direct.by_pathway["fiber"][Measures.routed_m].to_numpy()
        wanted = np.zeros(len(routed), bool)
        for keys, rows in self._governed:
            is_long = ~(routed[rows] <= keys.over) if keys.over is not None else not keys.between
            wanted[rows] = is_long | (bool(keys.between) & (rooms[racks[0, rows]] != rooms[racks[1, rows]]))
        return np.asarray(wanted & (racks[0] != racks[1]), np.int64)

    @cached_property
    def _ends(self) -> Ints:
        return np.asarray(self.wiring.wires[[Wires.a_cage, Wires.z_cage]].to_numpy().T)

    @cached_property
    def _rack_names(self) -> Texts:
        return texts(rack.name for rack in self.layout.racks)

    @cached_property
    def _governed(self) -> list[tuple[StructuredKeys, Ints]]:
        """Each `structured`, with the wires under it that could be optical."""
        wiring = self.wiring
        is_jack = np.array([cage.form == "RJ45" for cage in wiring.cage_types], bool)[wiring.cages[Cages.type]]
        rules = np.where(is_jack[self._ends[0]], -1, wiring.wires[Wires.rules])
        found = [(rule.structured, np.flatnonzero(rules == n)) for n, rule in enumerate(wiring.rules)]
        return [(keys, rows) for keys, rows in found if keys and len(rows)]

    @cached_property
    def _choices(self) -> tuple[Ints, Ints]:
        """For each wire, a value of Trunked and the racks of its two panels. No trunk joins a rack to itself."""
        panel_racks = np.zeros_like(self._ends)
        for keys, rows in self._governed:
            panel_racks[:, rows] = self._nearest_panel_racks(keys)[self.direct.cage_rack[self._ends[:, rows]]]
        return (panel_racks[0] != panel_racks[1]) * (Trunked.MAY + self.wanted), panel_racks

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

    def _approaches(self) -> pd.DataFrame:
        trunked, panel_racks = self._choices
        meters = np.zeros((3, len(trunked)))
        if (trunked == Trunked.MUST).any():
            rows = np.flatnonzero(trunked)
            meters[:, rows] = self._through_panels(rows, panel_racks[:, rows])
            # An issued cord or trunk that is longer than it needs to be stays, so it is checked at that length.
            kept = self.wiring.wires[Wires.baseline_link].to_numpy()[rows]
            for step in range(3):
                issued = self.pins.of_hops(BaselineHops.length_m, kept, np.ones_like(kept), step + 1, 0)
                meters[step, rows] = np.maximum(meters[step, rows], issued)
        names = (
            PanelLengths.a_rack,
            PanelLengths.z_rack,
            PanelLengths.a_cord_m,
            PanelLengths.trunk_m,
            PanelLengths.z_cord_m,
        )
        return PanelLengths.frame(
            {PanelLengths.trunked: trunked} | dict(zip(names, (*panel_racks, *meters), strict=True))
        )

    def _through_panels(self, rows: Ints, panel_racks: Ints) -> Floats:
        """Measured to a stand-in panel at the top and at the bottom of each zone, since its unit is not yet known."""
        used, zone = np.unique(panel_racks, return_inverse=True)
        racks, cages = self._rack_names[used].repeat(2), self.wiring.cages
        names = texts(f";{number}" for number in range(len(racks)))  # no device's name may hold a semicolon
        stand_ins = Devices.frame(
            {Devices.device: names, Devices.rack: racks, Devices.face: self.zones.sides[used].repeat(2)}
            | {Devices.u: [self.layout.panel_zones[rack][-(n % 2)] for n, rack in enumerate(racks)]}
            | {Devices.height_u: 1, Devices.phase: 1}
        )
        layout = replace(self.layout, devices=Devices.concat([self.layout.devices, stand_ins]))
        a_top, z_top = len(cages) + 2 * zone.reshape(2, -1)
        # All the cages on one side of a device are equally far from anything.
        alike, first = group_ids(cages[Cages.device].to_numpy(), cages[Cages.side].to_numpy())
        a, z = first[alike[self._ends[:, rows]]]
        cords = [(end, top + low) for end, top in ((a, a_top), (z, z_top)) for low in (0, 1)]
        trunks = [(a_top + a_low, z_top + z_low) for a_low in (0, 1) for z_low in (0, 1)]
        starts, finishes = np.concatenate([*cords, *trunks], axis=1)
        pair, first = group_ids(starts, finishes)
        cages = pd.concat([cages, pd.DataFrame({Cages.device: names, Cages.side: "front"})], ignore_index=True)
        measured = measure_between(self.design, layout, cages, starts[first], finishes[first])
        meters = measured.by_pathway["fiber"][Measures.routed_m].to_numpy()[pair].reshape(8, -1)
        # A measured length is from port to port, so the trunk gets what the cords leave of it.
        stated = self.wiring.wires[Wires.measured_m].to_numpy()[rows]
        rest = np.maximum(stated - meters[:2].min(axis=0) - meters[2:4].min(axis=0), 0.001).round(3)
        trunk = np.where(np.isnan(stated), meters[4:].max(axis=0), rest)
        return np.stack([meters[:2].max(axis=0), trunk, meters[2:4].max(axis=0)])

    def _legs(self) -> Floats:
        """Two links that share a cage part where half of (one + the way between their far ends - the other) is left."""
        needs = np.zeros(len(self.wiring.wires))
        if not any(cable.leg_m for cable in self.design.catalog.cables):
            return needs
        ends = pd.DataFrame({"cage": self._ends.ravel(), "far": self._ends[::-1].ravel()})
        ends["wire"] = np.tile(np.arange(len(needs)), 2)
        pair = arrays(ends.merge(ends, on="cage", validate="many_to_many"))
        apart = self.direct.cage_rack[pair["far_x"]] != self.direct.cage_rack[pair["far_y"]]
        if apart.any():
            one, other = pair["wire_x"][apart], pair["wire_y"][apart]
            between = measure_between(
                self.design, self.layout, self.wiring.cages, pair["far_x"][apart], pair["far_y"][apart]
            )
            for way in PATHWAYS:
                direct = self.direct.by_pathway[way][Measures.routed_m].to_numpy()
                meters = (direct[one] + between.by_pathway[way][Measures.routed_m].to_numpy() - direct[other]) / 2
                np.fmax.at(needs, one, meters)
        return needs
