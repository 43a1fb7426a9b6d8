"""Annealing of switches: each step draws one a new position by its cost there, and trades places if that is taken."""

from collections.abc import Callable
from math import ceil

import numpy as np

from cableplan.core.tables import Ints
from cableplan.search.optimizing.capacity import Capacity
from cableplan.search.optimizing.estimate import Estimate

_POSITIONS_AT_ONCE = 128
_SAMPLES = 32  # switches, whose costs set the temperature


class Annealing:
    def __init__(self, estimate: Estimate, capacity: Capacity | None, random: np.random.Generator) -> None:
        self.capacity = capacity
        self.estimate, self.occupancy, self.trial, self.random = estimate, estimate.occupancy, estimate.trial, random
        self.movers = np.array(list(estimate.varying))
        heights = self.occupancy.height
        # By height, the positions that suit such a switch.
        self.positions = {
            height: np.flatnonzero(estimate.positions[2] == height) for height in set(heights[self.movers])
        }
        self.in_rack: dict[int, list[int]] = {rack: [] for rack in estimate.positions[0].tolist()}
        for device in self.movers.tolist():
            self.in_rack[int(self.occupancy.rack[device])].append(device)
        self.change = 0.0  # of the estimate, since the start
        self.best = (0.0, estimate.place[self.movers])

    def run(self, steps: int, heat: tuple[float, float], is_late: Callable[[], bool]) -> None:
        """`heat` holds the first and the last temperature, as shares of the usual spread of a switch's costs."""
        tried = self.movers[:: ceil(len(self.movers) / _SAMPLES)].tolist()  # evenly spaced
        costs = [self.estimate.costs_at(device, self.positions[self.occupancy.height[device]]) for device in tried]
        spreads = [np.percentile(each, 50) - each.min() for each in costs]
        cost_range = float(np.median(spreads)) or self.trial.pricing.scale
        for step, device in enumerate(self.random.choice(self.movers, steps).tolist()):
            if step % 64 == 0 and is_late():
                break
            self._step(device, cost_range * heat[0] * (heat[1] / heat[0]) ** (step / steps))
            if self.change < self.best[0] - 1e-9:
                self.best = (self.change, self.estimate.place[self.movers])

    def settle(self) -> None:
        """Puts every switch where it was in the best layout seen."""
        for device in self.movers.tolist():
            self._lift(device)
        for device, position in zip(self.movers.tolist(), self.best[1].tolist(), strict=True):
            self._set_down(device, position)
        self.change = self.best[0]
        if self.capacity:
            self.capacity.recount()

    def _step(self, device: int, temperature: float) -> None:
        positions, home = self.positions[self.occupancy.height[device]], int(self.estimate.place[device])
        if len(positions) > _POSITIONS_AT_ONCE:
            positions = positions[self.random.integers(len(positions), size=_POSITIONS_AT_ONCE)]
        costs = self.estimate.costs_at(device, np.append(positions, home))
        # With Gumbel noise, the least is a draw in proportion to exp(-cost / temperature).
        drawn = int(np.argmin(costs[:-1] - temperature * self.random.gumbel(size=len(positions))))
        position, change = int(positions[drawn]), float(costs[drawn] - costs[-1])
        allowed = temperature * self.random.exponential()  # the most that this step may add: the Metropolis rule
        if position == home:
            return
        self._lift(device)
        if self._fits(device, position):
            is_moved = change <= allowed and self._move(device, position, change, [device])
        else:
            is_moved = self._trade(device, home, position, change, allowed)
        if not is_moved:
            self._set_down(device, home)

    def _move(self, device: int, position: int, change: float, moved: list[int]) -> bool:
        """Ends a step by setting a lifted switch down, unless the step would overfill a tray or a rack's panels."""
        self._set_down(device, position)
        if self.capacity and not self.capacity.admit(self.trial.groups_at(moved)):
            self._lift(device)
            return False
        self.change += change
        return True

    def _trade(self, device: int, home: int, position: int, change: float, allowed: float) -> bool:
        """Sends the switch that is in the way to the rack that this one has left."""
        estimate, occupancy = self.estimate, self.occupancy
        rack, u, _ = estimate.positions[:, position].tolist()
        there = self.in_rack[rack]
        wanted = occupancy.mask(device, u)
        others = [other for other in there if occupancy.mask(other, occupancy.u[other]) & wanted] or there
        if not others:
            return False
        other = others[int(self.random.integers(len(others)))]
        was = int(estimate.place[other])
        self._lift(other)
        if self._fits(device, position):
            self._set_down(device, position)
            options = self._free_positions(other, home)
            if len(options):
                costs = estimate.costs_at(other, np.append(options, was))
                best = int(costs[:-1].argmin())
                total = change + float(costs[best] - costs[-1])
                if total <= allowed and self._move(other, int(options[best]), total, [device, other]):
                    return True
            self._lift(device)
        self._set_down(other, was)
        return False

    def _free_positions(self, device: int, left: int) -> Ints:
        """Where a displaced switch fits: the position just left if it is of its height, or else any in that rack."""
        positions, all_positions = self.positions[self.occupancy.height[device]], self.estimate.positions
        is_alike = all_positions[2, left] == self.occupancy.height[device]
        near = [left] if is_alike else positions[all_positions[0, positions] == all_positions[0, left]].tolist()
        return np.array([position for position in near if self._fits(device, position)], np.int64)

    def _fits(self, device: int, position: int) -> bool:
        rack, u, _ = self.estimate.positions[:, position].tolist()
        return self.occupancy.fits(device, rack, u)

    def _lift(self, device: int) -> None:
        self.in_rack[int(self.occupancy.rack[device])].remove(device)
        self.occupancy.lift(device)

    def _set_down(self, device: int, position: int) -> None:
        rack, u, _ = self.estimate.positions[:, position].tolist()
        self.occupancy.set_down(device, rack, u)
        self.in_rack[rack].append(device)
        self.estimate.place[device] = position
