"""The links between the tiers of a Clos. Spines are numbered pod by pod, so that growth renames nothing."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from cableplan.topology.ports import block_ports, join
from cableplan.topology.sized import SwitchEnd, SwitchLinks
from cableplan.topology.switch import Load, Switch
from cableplan.topology.units import Unit, with_first_leaf


class Pod(NamedTuple):
    plane: int
    leaves: list[int]


def pods_of(units: Sequence[Unit], per_pod: int, by_rail: bool) -> list[Pod]:
    pods: dict[tuple[int, int, int], list[int]] = {}
    for index, (unit, first) in enumerate(with_first_leaf(units)):
        for offset in range(unit.pool.leaves):
            plane, rail = divmod(offset, unit.pool.rails)
            pods.setdefault((index // per_pod, plane, rail * by_rail), []).append(first + offset)
    return [Pod(plane, leaves) for (_, plane, _), leaves in sorted(pods.items())]


def spine_groups(pods: Sequence[Pod], spines: int) -> list[list[range]]:
    """For each plane, the spines of each of its pods."""
    planes: list[list[range]] = [[] for _ in range(1 + max(pod.plane for pod in pods))]
    for index, pod in enumerate(pods):
        planes[pod.plane].append(range(index * spines, (index + 1) * spines))
    return planes


class Joint(NamedTuple):
    """Links between two tiers. Each row of lower switches spreads its uplinks over upper switches of its own.

    A row is the leaves of one pod, or the spines that share a group of cores.
    """

    lower_tier: str
    lower_switch: Switch
    upper_tier: str
    upper_switch: Switch
    rows: Sequence[Sequence[int]]
    lower: int  # the switches of a full row
    uplinks: int  # of each
    upper: int  # the switches over each row

    @property
    def load(self) -> Load:
        """On the fullest upper switch."""
        return Load(self.upper_switch.down, ceil(self.lower * self.uplinks / self.upper))

    def links(self) -> SwitchLinks:
        """Wires one row, and repeats that for the others."""
        above, up = self.upper_switch, self.lower_switch.up
        # Ports are laid out for all the switches that could ever hang below, so that adding one moves no link.
        is_even = self.uplinks % self.upper == 0
        room = max(above.most(self.uplinks // self.upper), self.lower) if is_even else self.lower
        lower = np.repeat(np.arange(room), self.uplinks)
        in_turn = np.arange(len(lower)) % self.upper
        upper = np.sort(in_turn.reshape(room, -1), axis=1).ravel()  # so that links to one switch are side by side
        lower_cages = self.lower_switch.cage_use([], self.uplinks)
        upper_cages = above.cage_use([Load(above.down, ceil(len(lower) / self.upper))], above.uplinks([self.load]))
        assert up and lower_cages and upper_cages
        lower_port = block_ports(up, lower_cages.up, lower, upper)
        upper_port = block_ports(above.down, upper_cages.down[0], upper, lower)

        # Each real switch takes the links of its position in its row.
        switch, row, position = np.array(
            sorted((switch, n, position) for n, row in enumerate(self.rows) for position, switch in enumerate(row))
        ).T
        link = (position[:, None] * self.uplinks + np.arange(self.uplinks)).ravel()
        upper_switch = row.repeat(self.uplinks) * self.upper + upper[link]
        return SwitchLinks(
            self.upper_tier,
            SwitchEnd(self.lower_tier, up, switch.repeat(self.uplinks), lower_port[link]),
            SwitchEnd(self.upper_tier, above.down, upper_switch, upper_port[link]),
        )


def peer_links(tier: str, switch: Switch, uplinks: int, count: int) -> SwitchLinks:
    """Joins the switches of a tier two by two."""
    cage_use = switch.cage_use([], uplinks)
    assert cage_use and switch.across
    first = np.arange(0, count, 2).repeat(switch.across.links)
    return join("peer", tier, switch.across.mode_ports, cage_use.across, first, first + 1)
