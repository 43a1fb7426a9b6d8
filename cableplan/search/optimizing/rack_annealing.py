"""Annealing of racks: each step lets a few change places, with all that is in them, and prices their links again."""

from collections.abc import Callable

import numpy as np

from cableplan.core.rows import group_ids
from cableplan.core.tables import Bools, Floats, Ints
from cableplan.search.optimizing.capacity import Capacity
from cableplan.search.optimizing.rack_rows import Orders, RackRows
from cableplan.search.optimizing.trial import Trial

_UNSERVED = 1000  # times the dearest group that there is now
_WIRES_A_STEP = 400  # measuring so many takes as long as the rest of a step
_COUNTS = (1, 1, 1, 1, 2, 2, 3, 4)  # how many racks side by side a step moves
_SAMPLES = 60
_TRIFLE = 1e-4  # of the whole cost: no rack moves for less


class RackAnnealing:
    def __init__(
        self,
        trial: Trial,
        rows: RackRows,
        is_movable: Bools,
        watts: Floats,
        capacity: Capacity | None,
        random: np.random.Generator,
    ) -> None:
        """`is_movable` and `watts` are by rack."""
        self.trial, self.rows, self.capacity, self.random = trial, rows, capacity, random
        self.is_movable, self.movers, self.watts = is_movable, np.flatnonzero(is_movable), watts
        self.limit_w = np.maximum(rows.limit_w, rows.loads(watts)) + 1e-6
        pricing, rack = trial.pricing, trial.occupancy.rack
        self.is_apart = pricing.is_apart(rack)
        self.ends = rack[pricing.devices].ravel(), rack[pricing.devices[::-1]].ravel()  # each link, both ways round
        self.drawn_ends = np.flatnonzero(is_movable[self.ends[0]])

        # Groups that are alike and join the same devices are priced once.
        joined = pricing.wires.number_alike(group_ids(*pricing.devices, *pricing.at_rear)[0])
        alike, first = group_ids(pricing.shape, joined)
        self.weight = np.zeros(len(alike))
        self.weight[first] = np.bincount(alike)
        self.groups = [trial.groups_at(np.flatnonzero(rack == n).tolist()) for n in range(len(watts))]
        self.priced = [groups[self.weight[groups] > 0] for groups in self.groups]
        self.costs = np.zeros((2, len(alike)))  # for each group: its cost, and the tie-break of its meters
        self.work = 0.0  # in steps, so that it does not depend on the machine
        self.costs[:, first] = self._costs(first)
        self.change = 0.0  # of the estimate, since the start
        self.best = (0.0, dict(rows.orders))

    def run(self, steps: float, heat: tuple[float, float], is_late: Callable[[], bool]) -> None:
        """`heat` holds the first and the last temperature, as shares of what a step usually changes."""
        changes = [self._try(self._drawn(), -np.inf) for _ in range(min(_SAMPLES, int(steps) // 10 + 1))]
        usual = float(np.percentile([abs(change) for change in changes if change] or [0], 75))
        start = self.work
        while (done := (self.work - start) / steps) < 1 and not is_late():
            temperature = usual * heat[0] * (heat[1] / heat[0]) ** done
            self._try(self._drawn(), temperature * self.random.exponential())
            if self.change < self.best[0] - 1e-9:
                self.best = (self.change, dict(self.rows.orders))

    def settle(self) -> None:
        """Puts every rack where it was in the best layout seen."""
        self.change, orders = self.best
        self.trial.distances.move(self.rows.stands(orders))
        self.rows.take(orders)
        self.costs[:, self.weight > 0] = self._costs(np.flatnonzero(self.weight))
        if self.capacity:
            self.capacity.recount()

    def send_home(self) -> None:
        """Undoes the moves that gain next to nothing."""
        allowed = _TRIFLE * self.costs[0][self.costs[0] < _UNSERVED * self.trial.pricing.dearest].sum() + 1e-9
        home = {rack: (row, n) for row, order in self.rows.written.items() for n, rack in enumerate(order)}
        for _ in range(2):
            for rack in self.movers.tolist():
                row, position = home[rack]
                if (other := self.rows.orders[row][position]) != rack:
                    self._try(self.rows.exchanged(rack, other), allowed, with_meters=False)

    def _drawn(self) -> Orders | None:
        """Half of the moves take a rack close to one that it has a link to."""
        rows, (kind, first, second, count, beside, way) = self.rows, self.random.random(6).tolist()  # each from 0 to 1
        if kind < 0.75 and len(self.drawn_ends):  # Racks with many links are drawn more often.
            end = self.drawn_ends[int(first * len(self.drawn_ends))]
            one, linked = int(self.ends[0][end]), int(self.ends[1][end])
        else:
            one = linked = int(self.movers[int(first * len(self.movers))])
        if kind < 0.5:  # to within three racks of the linked one
            order = rows.orders[rows.row[linked]]
            other = order[(rows.index_in_row[linked] + int(beside * 7) - 3) % len(order)]
        else:
            other = int(self.movers[int(second * len(self.movers))])
        if one == other:
            return None
        widths = rows.racks[one].keys.width, rows.racks[other].keys.width
        if rows.row[one] == rows.row[other] and abs(widths[0] - widths[1]) > 0.01 and way < 0.7:
            return rows.inserted(one, other)
        return rows.exchanged(one, other, _COUNTS[int(count * len(_COUNTS))])

    def _try(self, orders: Orders | None, allowed: float, with_meters: bool = True) -> float:
        """Makes the move if it adds no more than is `allowed`. Returns what it adds, or 0 if it is impossible."""
        self.work += 0.1
        if not orders or any(self.watts[list(order)].sum() > self.limit_w[row] for row, order in orders.items()):
            return 0
        distances, stands = self.trial.distances, self.rows.stands(orders)
        if not stands or not self.is_movable[list(stands)].all():
            return 0
        were = {rack: distances.racks[rack] for rack in stands}
        distances.move(stands)
        groups = np.unique(np.concatenate([self.priced[rack] for rack in stands]))
        costs = self._costs(groups)
        cost, tie_break = (costs - self.costs[:, groups]).sum(axis=1).tolist()
        if cost + tie_break * with_meters <= allowed and self._has_room(list(stands)):
            self.rows.take(orders)
            self.costs[:, groups] = costs
            self.change += cost + tie_break
        else:
            distances.move(were)
        return float(cost + tie_break)

    def _has_room(self, racks: list[int]) -> bool:
        if not self.capacity or not len(groups := np.unique(np.concatenate([self.groups[rack] for rack in racks]))):
            return True
        self.work += 1 + 2 * len(groups) / _WIRES_A_STEP
        return self.capacity.admit(groups)

    def _costs(self, groups: Ints) -> Floats:
        if not len(groups):
            return np.zeros((2, 0))
        pricing, (wires, starts, sizes) = self.trial.pricing, self.trial.wires_of(groups)
        self.work += 1 + len(wires) / _WIRES_A_STEP
        _, meters, bands = self.trial.measure(wires)
        shape, is_apart = pricing.shape[groups], self.is_apart[groups]
        costs = pricing.terms(shape, is_apart, np.maximum.reduceat(bands, starts))[0]
        if pricing.goal.name == "length":  # Each cord is as long as its own link needs.
            own = pricing.terms(shape.repeat(sizes), is_apart.repeat(sizes), bands)[0]
            costs = np.where(np.isinf(costs), costs, np.add.reduceat(own, starts) / sizes)
        costs = np.minimum(costs, _UNSERVED * pricing.dearest)
        return np.asarray(self.weight[groups] * [costs, np.add.reduceat(pricing.tie_break(meters), starts)])
