"""The arithmetic of one switch: how many links it takes from below, and how many that sends up."""

from dataclasses import dataclass
from math import ceil

from cableplan.core.units import format_speed
from cableplan.design.keys import UplinkKeys
from cableplan.topology.attach import divisors
from cableplan.topology.banks import Bank, fits


@dataclass(frozen=True)
class Switch:
    """A tier's switch. One in the top tier has no `up`."""

    down: Bank
    up: Bank | None = None
    keys: UplinkKeys | None = None

    def uplinks(self, downlinks: int) -> int:
        if not self.up or not self.keys:
            return 0
        return self.keys.uplinks or self._uplinks_at(downlinks, self.keys.oversubscription or 1)

    def ratio(self, downlinks: int) -> float:
        assert self.up
        return downlinks * self.down.mode.gbps / (self.uplinks(downlinks) * self.up.mode.gbps)

    def holds(self, downlinks: int) -> bool:
        uplinks = self.uplinks(downlinks)
        stated = self.keys.oversubscription if self.keys else None
        keeps_ratio = not stated or self._uplinks_at(downlinks, stated) <= uplinks
        return keeps_ratio and fits(self.down, downlinks, self.up, uplinks)

    def most(self, links_each: int = 1) -> int:
        """The most devices below that it can serve, with so many links from each."""
        return next((n for n in range(self.down.capacity // links_each, 0, -1) if self.holds(n * links_each)), 0)

    def fewest_for(self, devices: int, uplinks: int) -> int | None:
        """The fewest such switches over which each device's uplinks divide evenly."""
        return next((count for count in divisors(uplinks) if self.holds(devices * uplinks // count)), None)

    def shortfall(self, downlinks: int) -> str:
        """Why it cannot hold so many downlinks."""
        links = f"{downlinks} x {format_speed(self.down.mode.gbps)} down"
        if not self.up:
            return f"{links} is more than the {self.down} of a {self.down.model_name}"
        uplinks = self.uplinks(downlinks)
        links += f" and {uplinks} x {format_speed(self.up.mode.gbps)} up is {self.ratio(downlinks):.3g}:1"
        if fits(self.down, downlinks, self.up, uplinks):
            return f"{links}, above the stated oversubscription"
        if self.up.group_name != self.down.group_name:
            return f"{links}, and a {self.down.model_name} has {self.down} and {self.up}"
        cages = self.down.cages_for(downlinks) + self.up.cages_for(uplinks)
        return (
            f"{links} and needs {downlinks + uplinks} ports in {cages} cages, "
            f"and a {self.down.model_name} has {self.down} in {self.down.group.cages} cages"
        )

    def _uplinks_at(self, downlinks: int, ratio: float) -> int:
        assert self.up
        # Rounded first, so that a ratio such as 4:3 does not gain an uplink from floating point.
        return ceil(round(downlinks * self.down.mode.gbps / ratio / self.up.mode.gbps, 6))
