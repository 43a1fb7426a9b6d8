"""The cost of a switch's links for every position at once, by table.

A position is a rack, a lowest U and a height that a moving switch may take. A place is a position, or where a fixed
device is. A place side is 2 x place, plus 1 at the rear. The bands that occur here are numbered again, in their order.
"""

from dataclasses import dataclass

import numpy as np

from cableplan.core.rows import group_ids
from cableplan.core.tables import Bools, Floats, Ints
from cableplan.floor.lengths import port_heights
from cableplan.search.optimizing.trial import Trial

_UNSERVED = 20  # times the dearest group that can be served


@dataclass(frozen=True)
class _SwitchGroups:
    """The groups that one switch is in. Groups that are alike and join the same devices are listed once."""

    ends: Ints  # for each link, group by group: the device that may be fixed, and the one that moves
    sides: Ints  # of those ends: 1 at the rear
    is_own: Bools  # the second end is this switch
    members: Ints  # a column for each group: its links, of which a small group repeats the last
    group: Ints  # for each link
    shape: Ints  # for each group
    weight: Floats  # how many groups it stands for
    least_band: Ints  # the longest of its links between fixed devices
    legs: Ints  # the group, and two devices that share a cage's links


class Estimate:
    """For the switches that move within some racks, while all others stay."""

    def __init__(self, trial: Trial, racks: Ints, movers: Ints) -> None:
        pricing, occupancy = trial.pricing, trial.occupancy
        self.trial, self.pricing, self.occupancy = trial, pricing, occupancy
        self.positions = occupancy.positions(racks, movers)
        self.is_mover = np.isin(np.arange(len(occupancy.rack)), movers)
        self.groups = np.unique(pricing.group[self.is_mover[pricing.devices].any(axis=0)])
        wires = np.flatnonzero(np.isin(pricing.group, self.groups))
        # The positions come first, so a position and its place have the same number.
        places = np.concatenate([self.positions, np.stack([occupancy.rack, occupancy.u, occupancy.height])], axis=1)
        number, first = group_ids(*places)
        self.place, self.places = number[self.positions.shape[1] :], places[:, first]  # `place` is by device
        self._measure(wires)
        self._price()
        self.varying: dict[int, _SwitchGroups | None] = {}  # a switch's groups whose cost other moves change
        self.steady: dict[int, Floats] = {}  # the cost of its other groups, at each position
        for device in movers.tolist():
            steady, others = self._groups_of(device, wires)
            self.varying[device] = self._gather(device, others)
            self.steady[device] = self._costs(self._gather(device, steady), device, np.arange(self.positions.shape[1]))

    def _measure(self, wires: Ints) -> None:
        """Tabulates the band from each place side that a link may have to each side of each position."""
        pricing, position_count = self.pricing, self.positions.shape[1]
        devices, sides = pricing.devices[:, wires].ravel(), pricing.at_rear[:, wires].ravel()
        columns = (2 * np.arange(position_count)[:, None] + np.unique(sides[self.is_mover[devices]])).ravel()
        rows = np.union1d(columns, 2 * self.place[devices] + sides)
        rack, height = self.places[0], port_heights(self.occupancy.racks, *self.places)
        near, far = rows[:, None] // 2, columns // 2
        sides_of_racks = 2 * rack[near] + rows[:, None] % 2, 2 * rack[far] + columns % 2
        lengths = self.trial.distances.lengths(*sides_of_racks, height[near], height[far])

        # The table's cells and the wires as they are now share one numbering of bands.
        bands = np.append(pricing.bands(*lengths, rack[near], rack[far]), self.trial.measure(wires).bands)
        occurs = np.bincount(bands) > 0
        self.bands = np.flatnonzero(occurs)
        of_cells, of_wires = np.split((np.cumsum(occurs) - 1)[bands], [len(rows) * len(columns)])

        self.row_of_side = np.zeros(2 * self.places.shape[1], np.int64)
        self.row_of_side[rows] = np.arange(len(rows))
        self.band = np.zeros((len(rows), 2 * position_count), np.int16)
        self.band[:, columns] = of_cells.reshape(len(rows), -1)
        self.band_now = np.zeros(len(pricing.group), np.int64)
        self.band_now[wires] = of_wires

    def _price(self) -> None:
        """Tabulates the cost of a group by its shape, whether its far ends are apart, and its band."""
        pricing = self.pricing
        costs, every = np.zeros((len(pricing.has_legs), 2, len(self.bands))), np.ones(len(self.bands), np.int64)
        for shape in np.unique(pricing.shape[self.groups]).tolist():
            costs[shape] = [pricing.terms(shape * every, every == apart, self.bands)[0] for apart in (0, 1)]
        self.is_unserved = np.isinf(costs)
        self.costs = np.where(self.is_unserved, _UNSERVED * costs[~self.is_unserved].max(initial=1), costs)
        self.meters = pricing.tie_break(pricing.meters(self.bands).min(axis=0))

    def _groups_of(self, device: int, wires: Ints) -> tuple[Ints, Ints]:
        """A switch's groups: those whose cost depends on its own position alone, and the others."""
        pricing = self.pricing
        groups = np.unique(pricing.group[wires[(pricing.devices[:, wires] == device).any(axis=0)]])
        rows = wires[np.isin(pricing.group[wires], groups)]
        ends = pricing.devices[:, rows]
        # A link between other switches only matters if the cost of its group depends on length.
        is_flat = (np.ptp(self.costs, axis=(1, 2)) == 0)[pricing.shape[pricing.group[rows]]]
        has_other_mover = (self.is_mover[ends] & (ends != device)).any(axis=0)
        varied = np.unique(pricing.group[rows[has_other_mover & (~is_flat | (ends == device).any(axis=0))]])
        return np.setdiff1d(groups, varied), varied

    def _gather(self, device: int, listed: Ints) -> _SwitchGroups | None:
        if not len(listed):
            return None
        pricing, members = self.pricing, self.pricing.wires
        alike: dict[bytes, list[int]] = {}
        for group in listed.tolist():
            own = members.of(group)
            key = np.array([pricing.shape[group], *pricing.devices[:, own].ravel(), *pricing.at_rear[:, own].ravel()])
            alike.setdefault(key.tobytes(), []).append(group)
        groups = np.array([same[0] for same in alike.values()], np.int64)
        rows = np.concatenate([members.of(group) for group in groups.tolist()])
        group = np.repeat(np.arange(len(groups)), np.diff(members.start)[groups])
        ends, sides = pricing.devices[:, rows], pricing.at_rear[:, rows]

        # Links between fixed devices are dropped, and only set the least band of their group.
        is_fixed, least = ~self.is_mover[ends].any(axis=0), np.zeros(len(groups), np.int64)
        np.maximum.at(least, group[is_fixed], self.band_now[rows[is_fixed]])
        # The second end of each link is this switch, or else another that moves.
        turned = (ends[0] == device) | ~self.is_mover[ends[1]]
        ends, sides = (np.where(turned, both[::-1], both)[:, ~is_fixed] for both in (ends, sides))
        legs = pricing.legs[:, np.isin(pricing.legs[0], groups)]
        is_apart_priced = (self.costs[:, 0] != self.costs[:, 1]).any(axis=1)  # for each shape
        legs = legs[:, is_apart_priced[pricing.shape[legs[0]]]]
        _, starts, sizes = np.unique(group[~is_fixed], return_index=True, return_counts=True)
        return _SwitchGroups(
            ends=ends,
            sides=sides,
            is_own=ends[1] == device,
            members=starts + np.minimum(np.arange(sizes.max())[:, None], sizes - 1),
            group=group[~is_fixed],
            shape=pricing.shape[groups],
            weight=np.array([len(same) for same in alike.values()], float),
            least_band=least,
            legs=np.vstack([np.searchsorted(groups, legs[0]), legs[1:]]),
        )

    def costs_at(self, device: int, positions: Ints) -> Floats:
        """Of the groups that a switch is in, were it at each of these positions."""
        return self.steady[device][positions] + self._costs(self.varying[device], device, positions)

    def _costs(self, own: _SwitchGroups | None, device: int, positions: Ints) -> Floats:
        """The search's inner loop, so it reads the tables by flat index. Arrays have a column for each position."""
        if not own:
            return np.zeros(len(positions))
        place, others = self.place, ~own.is_own
        row = self.row_of_side[2 * place[own.ends[0]] + own.sides[0]]
        band_start = row * self.band.shape[1] + own.sides[1]
        band = self.band.take(band_start[:, None] + 2 * positions)
        # A link between other devices is as long wherever this one goes.
        band[others] = self.band.take(band_start[others] + 2 * place[own.ends[1, others]])[:, None]
        longest = np.maximum(band[own.members].max(axis=0), own.least_band[:, None])

        cost_start = own.shape[:, None] * 2 * len(self.bands)
        if own.legs.size:  # A group whose legs end in two racks takes its costs for far ends apart.
            legs, is_apart = own.legs[1:, :, None], np.zeros(longest.shape, np.int64)
            one_rack, other_rack = self.places[0][np.where(legs == device, positions, place[legs])]
            np.maximum.at(is_apart, own.legs[0], one_rack != other_rack)
            cost_start = cost_start + is_apart * len(self.bands)
        costs = self.costs.take(cost_start + longest)
        if self.pricing.goal.name == "length":  # Each cord is as long as its own link needs.
            total = np.add.reduceat(self.costs.take(cost_start[own.group] + band), own.members[0])
            mean = total / np.bincount(own.group)[:, None]
            costs = np.where(self.is_unserved.take(cost_start + longest), costs, mean)
        return np.asarray(own.weight @ costs + own.weight[own.group] @ self.meters.take(band))
