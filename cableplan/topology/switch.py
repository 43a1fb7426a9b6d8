"""The arithmetic of one switch: how many links it takes from below, how many that sends up, and in which cages."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from cableplan.catalog.port_groups import CageSet
from cableplan.core.units import format_speed
from cableplan.design.schema.fabric_keys import TierKeys
from cableplan.topology.mode_ports import ModePorts


class Load(NamedTuple):
    """Links that take whole cages of their own."""

    mode_ports: ModePorts
    links: int

    @property
    def gbps(self) -> int:
        return self.links * self.mode_ports.mode.gbps

    def __str__(self) -> str:
        return f"{self.links} x {format_speed(self.mode_ports.mode.gbps)}"


class FreeCages:
    """The cages of one switch that are still free, by position in their group."""

    def __init__(self, closed: Iterable[tuple[CageSet, int]]) -> None:
        self.closed = set(closed)
        self.ports: Counter[CageSet] = Counter()

    def take(self, load: Load, order: Iterable[int]) -> list[int] | None:
        """The first cages in this order that can hold the load. A split that disables cages starts on a boundary."""
        group, width = load.mode_ports.cages, load.mode_ports.mode.entry.takes_cages
        needed, end = load.mode_ports.cages_for(load.links), load.mode_ports.cages_per_switch
        taken: list[int] = []
        for cage in order:
            if len(taken) == needed:
                break
            needs = [(group, cage + n) for n in range(width)]
            if cage % width == 0 and cage + width <= end and self.closed.isdisjoint(needs):
                self.closed.update(needs)
                taken.append(cage)
        self.ports[group] += len(taken) * load.mode_ports.mode.ports
        is_within = self.ports[group] <= (group.group.max_ports or self.ports[group])
        return taken if is_within and len(taken) == needed else None

    def lowest(self, load: Load) -> list[int] | None:
        return self.take(load, range(load.mode_ports.cages_per_switch))

    def highest(self, load: Load) -> list[int] | None:
        cages = self.take(load, reversed(range(load.mode_ports.cages_per_switch)))
        return cages and cages[::-1]


class CageUse(NamedTuple):
    """The cages of one switch that each load has."""

    down: list[list[int]]
    up: list[int]
    across: list[int]
    spare: FreeCages


@dataclass(frozen=True, eq=False)
class Switch:
    """A tier's switch. One in the top tier has no `up`."""

    keys: TierKeys
    down: ModePorts  # on a leaf, that of the first hosts
    up: ModePorts | None = None
    stated_uplinks: int | None = None
    across: Load | None = None  # to switches of its own tier
    reserved: Mapping[tuple[CageSet, int], str] = field(default_factory=dict)
    uplink_cages: Sequence[int] = ()

    def uplinks(self, down: Sequence[Load]) -> int:
        if not self.up:
            return 0
        return self.stated_uplinks or self._uplinks_at(down, self.keys.oversubscription or 1)

    def ratio(self, down: Sequence[Load], uplinks: int) -> float:
        """The oversubscription."""
        assert self.up
        return sum(load.gbps for load in down) / Load(self.up, uplinks).gbps

    def cage_use(self, down: Sequence[Load], uplinks: int) -> CageUse | None:
        """Uplinks take the highest cages, links across the next highest, and downlinks the lowest."""
        free = FreeCages(self.reserved)
        up: list[int] | None = []
        if self.up:
            load = Load(self.up, uplinks)
            up = free.take(load, self.uplink_cages) if self.uplink_cages else free.highest(load)
            free.closed.update((self.up.cages, cage) for cage in self.uplink_cages)
        across = free.highest(self.across) if self.across else []
        blocks = [block for load in down if (block := free.lowest(load)) is not None]
        return None if up is None or across is None or len(blocks) < len(down) else CageUse(blocks, up, across, free)

    def holds(self, down: Sequence[Load], uplinks: int | None = None) -> bool:
        """With so many uplinks, or by default with those that the load calls for."""
        uplinks = self.uplinks(down) if uplinks is None else uplinks
        ratio = self.keys.oversubscription or (None if self.stated_uplinks else 1)
        keeps_ratio = not self.up or not ratio or self._uplinks_at(down, ratio) <= uplinks
        return keeps_ratio and self.cage_use(down, uplinks) is not None

    def most(self, each: Load | int = 1, before: Sequence[Load] = (), uplinks: int | None = None) -> int:
        """The most devices below that it can serve, with this load or so many links from each."""
        mode_ports, links = (self.down, each) if isinstance(each, int) else each
        counts = range(1, mode_ports.capacity // links + 1)
        # The position of the first count that does not fit is the last count that does.
        return bisect_left(counts, True, key=lambda n: not self.holds([*before, Load(mode_ports, n * links)], uplinks))

    def fewest_for(self, devices: int, uplinks: int, at_least: int = 1) -> int | None:
        """The fewest such switches over which each device's uplinks divide evenly."""
        counts = [count for count in divisors(uplinks) if not (self.keys.peer and count % 2)]
        counts = [count for count in counts if count >= at_least] or counts
        return next((count for count in counts if self.holds([Load(self.down, devices * uplinks // count)])), None)

    def shortfall(self, down: Sequence[Load] | int, uplinks: int | None = None) -> str:
        """Why it cannot hold these downlinks."""
        down = [Load(self.down, down)] if isinstance(down, int) else down
        uplinks = self.uplinks(down) if uplinks is None else uplinks
        loads, text = list(down), f"{' and '.join(map(str, down))} down"
        if self.up:
            loads.append(Load(self.up, uplinks))
            text += f" and {loads[-1]} up is {self.ratio(down, uplinks):.3g}:1"
            if self.cage_use(down, uplinks):
                return f"{text}, above the oversubscription of {self.keys.oversubscription or 1:g}:1"
            if self.uplink_cages and not FreeCages(self.reserved).take(loads[-1], self.uplink_cages):
                return f"{text}, and the {len(self.uplink_cages)} `uplink_cages` do not hold those uplinks"
            text += " and"
        if self.across:
            loads.append(self.across)
            text += f", with {self.across} across,"
        return f"{text} {self._cages_needed(loads)}"

    def _cages_needed(self, loads: Sequence[Load]) -> str:
        """Describes the port group that is shortest of cages."""

        def cages(group: CageSet) -> int:
            return sum(
                each.cages_for(links) * each.mode.entry.takes_cages for each, links in loads if each.cages is group
            )

        reserved = Counter(group for group, _ in self.reserved)
        fullest = max(
            (load.mode_ports for load in loads),
            key=lambda each: cages(each.cages) + reserved[each.cages] - each.cages_per_switch,
        )
        group, ports = fullest.cages, sum(links for other, links in loads if other.cages is fullest.cages)
        limits = [f"{reserved[group]} of them reserved"] * bool(reserved[group])
        if group.group.max_ports and cages(group) + reserved[group] <= fullest.cages_per_switch:
            limits.append(f"and at most {group.group.max_ports} ports")
        model, cage_count = fullest.model_name, fullest.cages_per_switch
        needs = f"needs {ports} ports in {cages(group)} cages, and a {model} has {fullest} in {cage_count} cages"
        return ", ".join([needs, *limits])

    def _uplinks_at(self, down: Sequence[Load], ratio: float) -> int:
        assert self.up
        # Rounded first, so that a ratio such as 4:3 does not gain an uplink from floating point.
        return max(1, ceil(round(sum(load.gbps for load in down) / ratio / self.up.mode.gbps, 6)))


def divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]
