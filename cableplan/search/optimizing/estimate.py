"""The cost of a switch's links for every site at once, by table."""

from dataclasses import dataclass

import numpy as np

from cableplan.core.rows import group_ids
from cableplan.core.tables import Bools, Floats, Ints
from cableplan.search.optimizing.sites import Floor
from cableplan.search.optimizing.tariff import Tariff

_UNSERVED = 20  # times the dearest group that can be served
_PER_METER = 3e-4  # of a link's mean cost: among equal layouts, the shorter wins


@dataclass(frozen=True)
class _Star:
    """The groups that one switch is in. Groups that are alike and join the same devices are listed once."""

    ends: Ints  # for each link, group by group: the device that may be fixed, and the one that moves
    sides: Ints
    is_own: Bools  # the second end is this switch
    members: Ints  # a column for each group: its links, of which a small group repeats the last
    group: Ints  # for each link
    shape: Ints  # for each group
    weight: Floats
    least_span: Ints  # that of its links between fixed devices
    legs: Ints  # the group, and two devices that share a cage's links


class Estimate:
    """For the switches that move within some racks, while all others stay."""

    def __init__(self, tariff: Tariff, floor: Floor, racks: Ints, movers: Ints) -> None:
        self.tariff, self.floor = tariff, floor
        self.sites = floor.sites(racks, movers)
        self.is_mover = np.isin(np.arange(len(floor.rack)), movers)
        self.groups = np.unique(tariff.group[self.is_mover[tariff.devices].any(axis=0)])
        wires = np.flatnonzero(np.isin(tariff.group, self.groups))
        # A place is a site, or where a fixed device is.
        places = np.concatenate([self.sites, np.stack([floor.rack, floor.u, floor.height])], axis=1)
        number, first = group_ids(*places)
        self.place, self.places = number[self.sites.shape[1] :], places[:, first]
        self._measure(wires)
        self._price()
        self.stars: dict[int, _Star | None] = {}
        self.steady: dict[int, Floats] = {}  # by site: the cost of a switch's groups that no other move changes
        for device in movers.tolist():
            steady, others = self._groups_of(device, wires)
            self.stars[device] = self._star(device, others)
            self.steady[device] = self._costs(self._star(device, steady), device, np.arange(self.sites.shape[1]))

    def _measure(self, wires: Ints) -> None:
        tariff, count = self.tariff, self.sites.shape[1]
        devices, sides = tariff.devices[:, wires].ravel(), tariff.at_rear[:, wires].ravel()
        columns = (2 * np.arange(count)[:, None] + np.unique(sides[self.is_mover[devices]])).ravel()
        rows = np.union1d(columns, 2 * self.place[devices] + sides)
        lengths = self.floor.lengths(*(np.vstack([self.places[:, ends // 2], ends % 2]) for ends in (rows, columns)))
        steps = np.concatenate([tariff.problems.rounded_up(lengths.reshape(2, -1)), tariff.steps[:, wires]], axis=1)
        span, first = group_ids(*steps)
        order = np.lexsort(steps[::-1, first])
        self.spans, span = steps[:, first[order]].T, np.argsort(order)[span]
        self.row = np.zeros(2 * self.places.shape[1], np.int64)
        self.row[rows] = np.arange(len(rows))
        self.span = np.zeros((len(rows), 2 * count), np.int16)
        self.span[:, columns] = span[: len(rows) * len(columns)].reshape(len(rows), -1)
        self.span_now = np.zeros(len(tariff.group), np.int64)
        self.span_now[wires] = span[len(rows) * len(columns) :]

    def _price(self) -> None:
        tariff = self.tariff
        costs = np.zeros((len(tariff.examples), 2, len(self.spans)))
        for shape in np.unique(tariff.shape[self.groups]).tolist():
            costs[shape] = tariff.table(shape, self.spans)
        known = costs[np.isfinite(costs) & (costs > 0)]
        self.scale = float(known.mean()) if len(known) else 1.0
        self.is_unserved = np.isinf(costs)
        self.costs = np.where(self.is_unserved, _UNSERVED * known.max(initial=1), costs)
        self.meters = np.minimum(self.spans.min(axis=1), 1000) * self.scale * _PER_METER

    def _groups_of(self, device: int, wires: Ints) -> tuple[Ints, Ints]:
        tariff = self.tariff
        groups = np.unique(tariff.group[wires[(tariff.devices[:, wires] == device).any(axis=0)]])
        rows = wires[np.isin(tariff.group[wires], groups)]
        ends = tariff.devices[:, rows]
        is_flat = (np.ptp(self.costs, axis=(1, 2)) == 0)[tariff.shape[tariff.group[rows]]]
        has_other_mover = (self.is_mover[ends] & (ends != device)).any(axis=0)
        varied = np.unique(tariff.group[rows[has_other_mover & (~is_flat | (ends == device).any(axis=0))]])
        return np.setdiff1d(groups, varied), varied

    def _star(self, device: int, listed: Ints) -> _Star | None:
        if not len(listed):
            return None
        tariff, members = self.tariff, self.tariff.problems.groups.wires
        alike: dict[bytes, list[int]] = {}
        for group in listed.tolist():
            own = members.of(group)
            key = np.array([tariff.shape[group], *tariff.devices[:, own].ravel(), *tariff.at_rear[:, own].ravel()])
            alike.setdefault(key.tobytes(), []).append(group)
        groups = np.array([same[0] for same in alike.values()], np.int64)
        rows = np.concatenate([members.of(group) for group in groups.tolist()])
        group = np.repeat(np.arange(len(groups)), np.diff(members.start)[groups])
        ends, sides = tariff.devices[:, rows], tariff.at_rear[:, rows]
        is_fixed, least = ~self.is_mover[ends].any(axis=0), np.zeros(len(groups), np.int64)
        np.maximum.at(least, group[is_fixed], self.span_now[rows[is_fixed]])
        turned = (ends[0] == device) | ~self.is_mover[ends[1]]
        ends, sides = (np.where(turned, both[::-1], both)[:, ~is_fixed] for both in (ends, sides))
        legs = tariff.legs[:, np.isin(tariff.legs[0], groups)]
        legs = legs[:, (self.costs[:, 0] != self.costs[:, 1]).any(axis=1)[tariff.shape[legs[0]]]]
        _, starts, sizes = np.unique(group[~is_fixed], return_index=True, return_counts=True)
        return _Star(
            ends=ends,
            sides=sides,
            is_own=ends[1] == device,
            members=starts + np.minimum(np.arange(sizes.max())[:, None], sizes - 1),
            group=group[~is_fixed],
            shape=tariff.shape[groups],
            weight=np.array([len(same) for same in alike.values()], float),
            least_span=least,
            legs=np.vstack([np.searchsorted(groups, legs[0]), legs[1:]]),
        )

    def costs_at(self, device: int, sites: Ints) -> Floats:
        """Of the groups that a switch is in, were it at each of these sites."""
        return self.steady[device][sites] + self._costs(self.stars[device], device, sites)

    def _costs(self, star: _Star | None, device: int, sites: Ints) -> Floats:
        if not star:
            return np.zeros(len(sites))
        place = self.place
        row = self.row[2 * place[star.ends[0]] + star.sides[0]]
        row, others = row * self.span.shape[1] + star.sides[1], ~star.is_own
        span = self.span.take(row[:, None] + 2 * sites)
        span[others] = self.span.take(row[others] + 2 * place[star.ends[1, others]])[:, None]
        longest = np.maximum(span[star.members].max(axis=0), star.least_span[:, None])
        table = star.shape[:, None] * 2 * len(self.spans)  # where each group's costs start
        if star.legs.size:
            legs, is_apart = star.legs[1:, :, None], np.zeros(longest.shape, np.int64)
            one, other = self.places[0][np.where(legs == device, sites, place[legs])]
            np.maximum.at(is_apart, star.legs[0], one != other)
            table = table + is_apart * len(self.spans)
        costs = self.costs.take(table + longest)
        if self.tariff.goal.name == "length":  # Each cord is as long as its own link needs.
            mean = np.add.reduceat(self.costs.take(table[star.group] + span), star.members[0])
            costs = np.where(self.is_unserved.take(table + longest), costs, mean / np.bincount(star.group)[:, None])
        return np.asarray(star.weight @ costs + star.weight[star.group] @ self.meters.take(span))
