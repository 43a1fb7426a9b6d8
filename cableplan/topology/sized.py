"""A fabric once it is sized: its switches, counted and numbered, and the links between them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from cableplan.core.tables import Ints
from cableplan.topology.attach import Access
from cableplan.topology.fabric import Fabric
from cableplan.topology.mode_ports import ModePorts
from cableplan.topology.switch import Switch
from cableplan.topology.units import HostSlots


class SwitchEnd(NamedTuple):
    tier: str
    mode_ports: ModePorts
    switch: Ints  # for each link, a switch of the tier
    port: Ints  # and one of the mode ports


class SwitchLinks(NamedTuple):
    tier: str  # what `Links.tier` calls them
    a: SwitchEnd
    z: SwitchEnd


@dataclass(frozen=True)
class Sized:
    fabric: Fabric
    access: Access
    host_slots: HostSlots
    switches: Mapping[str, Switch]  # by tier, from the hosts upward
    counts: Mapping[str, int]  # in all planes
    pods: int  # or dragonfly groups, in one plane
    room_for_units: int  # how many more the switches above the leaves could take
    switch_links: int
    wire_switches: Callable[[], Iterable[SwitchLinks]]  # called once the total is known to be within the limit
    pod_counts: Mapping[str, int] = field(default_factory=dict)  # units_per_pod, its spines, and a group's cores

    @property
    def vacant_slots(self) -> int:
        """The host slots with no host, less those that `fill: free` hosts have begun to use."""
        empty = {"", *self.access.omitted}
        vacant = sum(name in empty for unit in self.host_slots.units for _, name in unit.slots) - self.host_slots.lost
        first = self.access.pools[0].attachments[0]
        filled = sum(
            len(each.hosts.devices) * len(each.ports) * each.leaf_mode_ports.mode.gbps for each in self.access.fillers
        )
        return max(vacant - ceil(filled / (len(first.ports) * first.leaf_mode_ports.mode.gbps)), 0)
