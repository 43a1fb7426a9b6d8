"""Simulated annealing: each step draws one switch a new site by its cost there, and trades places if that is taken."""

from collections.abc import Callable

import numpy as np

from cableplan.core.tables import Ints
from cableplan.search.optimizing.estimate import Estimate

_SITES_AT_ONCE = 128


class Annealing:
    def __init__(self, estimate: Estimate, random: np.random.Generator) -> None:
        self.estimate, self.occupancy, self.random = estimate, estimate.occupancy, random
        self.movers = np.array(list(estimate.varying))
        heights = self.occupancy.height
        # By height, the sites that suit such a switch.
        self.sites = {height: np.flatnonzero(estimate.sites[2] == height) for height in set(heights[self.movers])}
        self.in_rack: dict[int, list[int]] = {rack: [] for rack in estimate.sites[0].tolist()}
        for device in self.movers.tolist():
            self.in_rack[int(self.occupancy.rack[device])].append(device)
        self.change = 0.0  # of the estimate, since the start
        self.best = (0.0, estimate.place[self.movers])

    def run(self, steps: int, heat: tuple[float, float], is_late: Callable[[], bool]) -> None:
        """`heat` holds the first and the last temperature, as shares of the usual spread of a switch's costs."""
        tried = self.movers[:: -(-len(self.movers) // 32)].tolist()  # up to 32, evenly spaced
        costs = [self.estimate.costs_at(device, self.sites[self.occupancy.height[device]]) for device in tried]
        cost_range = float(np.median([np.percentile(each, 50) - each.min() for each in costs])) or self.estimate.scale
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
        for device, site in zip(self.movers.tolist(), self.best[1].tolist(), strict=True):
            self._set_down(device, site)
        self.change = self.best[0]

    def _step(self, device: int, temperature: float) -> None:
        sites, home = self.sites[self.occupancy.height[device]], int(self.estimate.place[device])
        if len(sites) > _SITES_AT_ONCE:
            sites = sites[self.random.integers(len(sites), size=_SITES_AT_ONCE)]
        costs = self.estimate.costs_at(device, np.append(sites, home))
        # With Gumbel noise, the least is a draw in proportion to exp(-cost / temperature).
        drawn = int(np.argmin(costs[:-1] - temperature * self.random.gumbel(size=len(sites))))
        site, change = int(sites[drawn]), float(costs[drawn] - costs[-1])
        allowed = temperature * self.random.exponential()  # the most that this step may add: the Metropolis rule
        if site == home:
            return
        self._lift(device)
        if self._fits(device, site):
            self._set_down(device, site if change <= allowed else home)
            self.change += change * (change <= allowed)
        elif not self._trade(device, home, site, change, allowed):
            self._set_down(device, home)

    def _trade(self, device: int, home: int, site: int, change: float, allowed: float) -> bool:
        """Sends the switch that is in the way to the rack that this one has left."""
        estimate, occupancy = self.estimate, self.occupancy
        rack, u, _ = estimate.sites[:, site].tolist()
        there = self.in_rack[rack]
        wanted = occupancy.mask(device, u)
        others = [other for other in there if occupancy.mask(other, occupancy.u[other]) & wanted] or there
        if not others:
            return False
        other = others[int(self.random.integers(len(others)))]
        was = int(estimate.place[other])
        self._lift(other)
        if self._fits(device, site):
            self._set_down(device, site)
            options = self._free_sites(other, home)
            if len(options):
                costs = estimate.costs_at(other, np.append(options, was))
                best = int(costs[:-1].argmin())
                if (total := change + float(costs[best] - costs[-1])) <= allowed:
                    self._set_down(other, int(options[best]))
                    self.change += total
                    return True
            self._lift(device)
        self._set_down(other, was)
        return False

    def _free_sites(self, device: int, left: int) -> Ints:
        """Where a displaced switch fits: the site just left if it is of its height, or else any in that rack."""
        sites, all_sites = self.sites[self.occupancy.height[device]], self.estimate.sites
        is_alike = all_sites[2, left] == self.occupancy.height[device]
        near = [left] if is_alike else sites[all_sites[0, sites] == all_sites[0, left]].tolist()
        return np.array([site for site in near if self._fits(device, site)], np.int64)

    def _fits(self, device: int, site: int) -> bool:
        rack, u, _ = self.estimate.sites[:, site].tolist()
        return self.occupancy.fits(device, rack, u)

    def _lift(self, device: int) -> None:
        self.in_rack[int(self.occupancy.rack[device])].remove(device)
        self.occupancy.lift(device)

    def _set_down(self, device: int, site: int) -> None:
        rack, u, _ = self.estimate.sites[:, site].tolist()
        self.occupancy.set_down(device, rack, u)
        self.in_rack[rack].append(device)
        self.estimate.place[device] = site
