"""Dragonflies: groups of switches, with global links from every group to every other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from cableplan.core.codes import FabricCode
from cableplan.core.tables import Ints
from cableplan.topology.attach import Access
from cableplan.topology.fabric import Fabric
from cableplan.topology.ports import join
from cableplan.topology.sized import Sized, SwitchLinks
from cableplan.topology.switch import Load, Switch
from cableplan.topology.units import HostSlots

Groups = Sequence[Sequence[Sequence[int]]]  # for each plane, the switches of each group


def dragonfly_switch(fabric: Fabric, access: Access) -> Switch:
    """Its global links count as uplinks, and its local links go across."""
    keys, down = fabric.keys, access.pools[0].attachments[0].leaf_mode_ports
    up, _ = fabric.uplink_mode_ports("switch", "switch", down.mode.gbps)
    local = ((keys.switches_per_group or 1) - 1) * keys.local_links
    return replace(fabric.switch("switch", down, up, keys.global_links), across=Load(up, local) if local else None)


def size_dragonfly(fabric: Fabric, access: Access, switch: Switch, host_slots: HostSlots) -> Sized:
    keys, rails = fabric.keys, access.pools[0].rails
    size, global_ports = keys.switches_per_group or 1, keys.global_links or 1
    if len(access.pools) > 1:
        raise fabric.refusal("a dragonfly has no leaves to give hosts; remove `leaves: own`", "attach")
    if size % rails:
        message = f"a host's {rails} rails must be in one group, so use a multiple of {rails}, or fewer `rails`"
        raise fabric.refusal(message, "switches_per_group")
    units_per_group, stated = size // rails, fabric.stated_count("switch")
    count = ceil(len(host_slots.units) / units_per_group)
    if stated and (stated % size or stated < count * size):
        message = f"the hosts need {count} groups of {size}; use {count * size} switches, or that and whole groups more"
        raise fabric.refusal(message, "switch", "devices" if fabric.picks else "count")
    count = stated // size if stated else count
    check_groups(fabric, "switch", count, size * global_ports)
    vacant = [host_slots.units[-1].vacant_copy() for _ in range(count * units_per_group - len(host_slots.units))]
    # Switches are numbered unit by unit, then by plane and rail. A group is those of some units in one plane.
    numbers = np.arange(count * size * keys.planes).reshape(count, units_per_group, keys.planes, rails)
    groups = numbers.transpose(2, 0, 1, 3).reshape(keys.planes, count, size)

    def wire() -> Iterator[SwitchLinks]:
        cage_use = switch.cage_use([], global_ports)
        if cage_use and switch.across:
            one, other = (groups[..., side].repeat(keys.local_links) for side in np.triu_indices(size, 1))
            yield join("local", "switch", switch.across.mode_ports, cage_use.across, one, other)
        if count > 1:
            yield global_links("switch", switch, global_ports, groups.tolist())

    links = groups.size * (global_ports + (size - 1) * keys.local_links) // 2
    host_slots = host_slots._replace(units=host_slots.units + vacant)
    return Sized(fabric, access, host_slots, {"switch": switch}, {"switch": groups.size}, count, 0, links, wire)


def check_groups(fabric: Fabric, tier: str, groups: int, ports: int) -> None:
    """`ports` is a group's global ports."""
    if groups - 1 > ports:
        raise fabric.refusal(
            f"a group's {ports} global links reach {ports} other groups, and there are {groups} groups in all; "
            "raise `global_links`, or make the groups larger"
        )
    if groups == 1:
        message = f"There is one group, so its {ports} global ports stay free."
        fabric.report(FabricCode.ONE_GROUP, tier, message)
    elif ports % (groups - 1):
        fewest = ports // (groups - 1)
        message = (
            f"A group's {ports} global links do not divide over {groups - 1} other groups, "
            f"so two groups have {fewest} or {fewest + 1} between them. Change `global_links` to make them equal."
        )
        fabric.report(FabricCode.UNEVEN_GLOBAL_LINKS, tier, message)


def global_links(tier: str, switch: Switch, global_ports: int, groups: Groups) -> SwitchLinks:
    """`global_ports` is one switch's. They are consecutive in its group, so lead to as many groups as they can."""
    cage_use, switches = switch.cage_use([], global_ports), np.array(groups)
    assert cage_use and switch.up
    one, one_port, other, other_port = _pair_ports(switches.shape[1], switches.shape[2] * global_ports)
    a, z = switches[:, one, one_port // global_ports].ravel(), switches[:, other, other_port // global_ports].ravel()
    return join("global", tier, switch.up, cage_use.up, a, z)


def _pair_ports(groups: int, ports: int) -> tuple[Ints, Ints, Ints, Ints]:
    """Each link's two groups, and its port in each.

    Ports go in rounds to the groups 1, 2 ... ahead. Those left after the last whole round go to the nearest groups
    on both sides, and an odd one to the group opposite.
    """
    rounds, rest = divmod(ports, groups - 1)
    in_rounds, extra = rounds * (groups - 1), np.arange(rest // 2)
    # One group's links: how many groups ahead each leads, and its port at both ends.
    step = np.arange(in_rounds) % (groups - 1) + 1
    ahead = np.concatenate([step, extra + 1])
    near_port = np.concatenate([np.arange(in_rounds), in_rounds + 2 * extra])
    far_port = np.concatenate([np.arange(in_rounds) + groups - 2 * step, in_rounds + 2 * extra + 1])

    one, link = np.divmod(np.arange(groups * len(ahead)), len(ahead))
    other = (one + ahead[link]) % groups
    once = (link >= in_rounds) | (one < other)  # a whole round lists each link from both of its groups
    links = np.stack([one, near_port[link], other, far_port[link]])[:, once]

    first_half = np.arange(groups // 2 * (rest % 2))  # none unless a port is left
    last_port = np.full(len(first_half), ports - 1)
    opposite = np.stack([first_half, last_port, first_half + groups // 2, last_port])
    a, a_port, z, z_port = np.concatenate([links, opposite], axis=1)
    return a, a_port, z, z_port
