"""How the hosts of a fabric meet its leaves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd
from typing import NamedTuple

import numpy as np

from cableplan.core.rows import rank_within
from cableplan.core.tables import Ints
from cableplan.design.batches import Batch
from cableplan.design.resolved import known
from cableplan.design.schema.fabric_keys import AttachKeys
from cableplan.topology.fabric import Fabric
from cableplan.topology.mode_ports import ModePorts, best_pair, mode_ports_of
from cableplan.topology.switch import Load, divisors


@dataclass(frozen=True, eq=False)
class Attachment:
    """The hosts of one model in one group."""

    group: str  # as `attach` spells it
    keys: AttachKeys
    hosts: Batch
    port_groups: tuple[ModePorts, ...]  # on the host
    leaf_mode_ports: ModePorts

    @cached_property
    def ports(self) -> Ints:
        """The host's ports, each by its number in its group: group by group, and in cage and port order."""
        return np.concatenate([_usable_ports(each) for each in self.port_groups])

    @cached_property
    def port_group(self) -> Ints:
        """For each port, a position in `port_groups`."""
        return np.arange(len(self.port_groups)).repeat([len(_usable_ports(each)) for each in self.port_groups])

    @cached_property
    def rail_order(self) -> Ints:
        """Each port's position in the model's rail order, in which each group follows the one before."""
        order: list[int] = []
        for each in self.port_groups:
            count, stated = len(_usable_ports(each)), each.cages.group.rails or ()
            order += [len(order) + position for position in (stated if len(stated) == count else range(count))]
        return np.array(order)


def _usable_ports(mode_ports: ModePorts) -> Ints:
    step = mode_ports.mode.entry.takes_cages
    return mode_ports.ports_in(range(0, mode_ports.cages_per_switch, step))[: mode_ports.capacity]


class Pool(NamedTuple):
    """Hosts that may share leaves: those of one `leaves: own` group, or all the others."""

    attachments: tuple[Attachment, ...]
    planes: int
    rails: int

    @property
    def leaves(self) -> int:
        """Of one unit."""
        return self.planes * self.rails

    @property
    def owner(self) -> str:
        """The group whose own leaves these are, if they are."""
        return next((each.group.casefold() for each in self.attachments if each.keys.leaves), "")

    def load(self, attachment: Attachment) -> Load:
        """What one host puts on each leaf of its unit."""
        return Load(attachment.leaf_mode_ports, len(attachment.ports) // self.planes // self.rails)

    def leaf_of_port(self, attachment: Attachment) -> Ints:
        """The leaf of each of a host's ports, numbered within the unit: plane by plane, then rail by rail."""
        in_plane, plane = np.divmod(attachment.rail_order, self.planes)
        links, group = self.load(attachment).links, attachment.port_group
        if links > 1 and group.any():
            # Each port group is spread over the rails, so that the loss of a leaf takes no whole group down.
            share = (attachment.rail_order - np.searchsorted(group, group)) / np.bincount(group)[group]
            order = np.lexsort((group, share))
            in_plane[order] = rank_within(plane[order])
        return np.asarray(plane * self.rails + in_plane // links)


class Access(NamedTuple):
    """All the hosts of one fabric."""

    pools: tuple[Pool, ...]  # the first decides how many uplinks a leaf has
    fillers: tuple[Attachment, ...]  # `fill: free` hosts, which take the leaf ports that the pools leave

    @property
    def attachments(self) -> list[Attachment]:
        return [*(attachment for pool in self.pools for attachment in pool.attachments), *self.fillers]

    @property
    def omitted(self) -> set[str]:
        return {name for attachment in self.attachments for name in attachment.hosts.omitted}

    @property
    def host_count(self) -> int:
        """Those that take a host slot, with the omitted ones."""
        return sum(len(attachment.hosts.names) for pool in self.pools for attachment in pool.attachments)


def plan_access(fabric: Fabric, members: Mapping[str, Sequence[Batch]]) -> Access:
    """`members` holds the devices of each host group."""
    attachments = [
        _attach(fabric, group, keys, hosts)
        for group, keys in fabric.keys.attach.items()
        for hosts in members[known(group, members)]
    ]
    shared = [each for each in attachments if not each.keys.fill and not each.keys.leaves]
    owners = dict.fromkeys(each.group for each in attachments if each.keys.leaves)
    pools = [shared] * bool(shared) + [[each for each in attachments if each.group == group] for group in owners]
    return Access(
        tuple(_pool(fabric, pool, is_first=not n) for n, pool in enumerate(pools)),
        tuple(each for each in attachments if each.keys.fill),
    )


def _attach(fabric: Fabric, group: str, keys: AttachKeys, hosts: Batch) -> Attachment:
    path, gbps = ("fabrics", fabric.name, "attach", group), keys.speed or fabric.keys.speed
    choices = [mode_ports_of(fabric.design, path, hosts.model_name, gbps, fabric.keys.protocol, n) for n in keys.ports]
    leaf_choices = fabric.mode_ports_of(fabric.edge, gbps, fabric.keys.tiers[fabric.edge].down)
    on_leaf = best_pair(choices[0], leaf_choices)[1]
    return Attachment(group, keys, hosts, tuple(best_pair(each, [on_leaf])[0] for each in choices), on_leaf)


def _pool(fabric: Fabric, attachments: Sequence[Attachment], is_first: bool) -> Pool:
    """Without `rails`, there are as many as every host has ports for. Own leaves take `rails` only if they can."""
    planes, stated = fabric.keys.planes, fabric.keys.rails
    for each in attachments:
        _check_divides(fabric, each, "planes", len(each.ports), planes)
    most = gcd(*(len(each.ports) // planes for each in attachments))
    if stated and is_first:
        for each in attachments:
            _check_divides(fabric, each, "rails", len(each.ports) // planes, stated)
    elif is_first and most < len(attachments[0].ports) // planes:
        # A few servers with two ports must not quietly undo the rails of the hosts that the fabric is for.
        odd = next(each for each in attachments if len(each.ports) % len(attachments[0].ports))
        raise fabric.refusal(
            f"the {attachments[0].group} hosts have {len(attachments[0].ports)} ports and the {odd.group} hosts "
            f"{len(odd.ports)}; state `rails` ({', '.join(map(str, divisors(most)))} suits both), "
            f"or give {odd.group} `fill: free` or `leaves: own`",
            "attach",
        )
    return Pool(tuple(attachments), planes, stated if stated and most % stated == 0 else most)


def _check_divides(fabric: Fabric, attachment: Attachment, key: str, ports: int, parts: int) -> None:
    if ports % parts:
        noun = "attached ports" if key == "planes" else "ports in a plane"
        remedy = "`fill: free`" if key == "planes" else "`fill: free` or `leaves: own`"
        otherwise = f", or give {attachment.group} {remedy}" if len(fabric.keys.attach) > 1 else ""
        raise fabric.refusal(
            f"the {ports} {noun} of a {attachment.hosts.model_name} do not divide over {parts} {key}; "
            f"choose from {', '.join(map(str, divisors(ports)))}{otherwise}",
            key,
        )
