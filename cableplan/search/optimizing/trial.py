"""A layout that is being changed, and what its links would be like."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cableplan.core.tables import Floats, Ints
from cableplan.planner.cabling.panel_lengths import LinkLengths
from cableplan.search.optimizing.distances import Distances
from cableplan.search.optimizing.occupancy import Occupancy
from cableplan.search.optimizing.pricing import Pricing


class WireBands(NamedTuple):
    """Each field has a column for each wire."""

    sides: Ints  # the rack sides at A and at Z
    meters: Floats  # as fiber or as copper, whichever is less
    bands: Ints


class GroupWires(NamedTuple):
    """The wires of some groups, one group after another."""

    wires: Ints
    starts: Ints  # of each group in `wires`
    sizes: Ints


class Trial:
    """Switches move in its occupancy, and racks in its distances."""

    def __init__(self, link_lengths: LinkLengths, pricing: Pricing, occupancy: Occupancy) -> None:
        self.pricing, self.occupancy = pricing, occupancy
        self.distances = Distances(link_lengths.design, link_lengths.layout)
        self.measured_m = link_lengths.measured_m
        device, group = np.unique([pricing.devices.ravel(), np.tile(pricing.group, 2)], axis=1)
        self._groups = np.split(group, device.searchsorted(np.arange(1, len(occupancy.rack))))  # by device

    def groups_at(self, devices: Iterable[int]) -> Ints:
        return np.unique(np.concatenate([np.zeros(0, np.int64), *(self._groups[device] for device in devices)]))

    def wires_of(self, groups: Ints) -> GroupWires:
        members = self.pricing.wires
        sizes = members.start[groups + 1] - members.start[groups]
        starts = sizes.cumsum() - sizes
        shift = (members.start[groups] - starts).repeat(sizes)  # from a wire's place here to that in `members`
        return GroupWires(members.rows[np.arange(sizes.sum()) + shift], starts, sizes)

    def measure(self, wires: Ints) -> WireBands:
        sides, heights = self.occupancy.ends(self.pricing.devices[:, wires], self.pricing.at_rear[:, wires])
        fiber_m, copper_m = self.distances.lengths(*sides, *heights)
        if (is_measured := ~np.isnan(measured := self.measured_m[wires])).any():
            fiber_m[is_measured] = copper_m[is_measured] = measured[is_measured]
        return WireBands(sides, np.minimum(fiber_m, copper_m), self.pricing.bands(fiber_m, copper_m, *sides // 2))
