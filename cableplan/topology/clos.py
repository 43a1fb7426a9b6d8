"""Wiring a sized Clos.

Leaves are numbered unit by unit and spines pod by pod, with planes inside that, so that growth renames nothing.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from cableplan.core.tables import Ints, rank_within
from cableplan.design.resolved import Batch, Design
from cableplan.topology.ports import block_positions, from_lowest_cage, mesh
from cableplan.topology.runs import Run, RunEnd
from cableplan.topology.sizing import Clos, Joint

_ABSENT = -1


def wire_clos(design: Design, name: str, clos: Clos, tiers: Mapping[str, Batch]) -> list[Run]:
    fabric = design.keys.fabrics[name]
    ends = [("leaf", a, z) for a, z in _host_links(clos, tiers["leaf"])]
    if clos.to_spines:
        ends.append(("spine", *_uplinks(clos.to_spines, _leaves_by_pod(clos), tiers["leaf"], tiers["spine"])))
    if clos.to_cores:
        groups = _spines_by_group(clos, clos.to_cores)
        ends.append(("core", *_uplinks(clos.to_cores, groups, tiers["spine"], tiers["core"])))
    return [
        Run(name, tier, fabric.protocol, design.part_rules(fabric.parts, getattr(fabric, tier).parts), a, z)
        for tier, a, z in ends
    ]


def _host_links(clos: Clos, leaves: Batch) -> Iterator[tuple[RunEnd, RunEnd]]:
    access, bank = clos.access, clos.access.leaf_bank
    seats = np.repeat(np.arange(clos.hosts_per_unit), access.links_per_leaf)
    leaf_ports = from_lowest_cage(bank, block_positions(np.zeros_like(seats), seats, bank.mode.ports))
    first_slot = 0
    for attachment in access.attachments:
        hosts, ports = attachment.hosts, attachment.bank.capacity
        host = np.repeat([n for n, name in enumerate(hosts.slots) if name not in hosts.empty], ports)
        port = np.arange(len(host)) % ports
        unit, seat = np.divmod(first_slot + host, clos.hosts_per_unit)
        leaf = unit * access.planes * access.rails + attachment.leaf_of_port[port]
        leaf_port = leaf_ports[seat * access.links_per_leaf + rank_within(attachment.leaf_of_port)[port]]
        yield (
            RunEnd(attachment.bank, hosts.slots, host, from_lowest_cage(attachment.bank, port)),
            RunEnd(bank, leaves.slots, leaf, leaf_port),
        )
        first_slot += len(hosts.slots)


def _leaves_by_pod(clos: Clos) -> Ints:
    """A row for each pod of each plane, holding its leaves."""
    planes, rails = clos.access.planes, clos.access.rails
    leaves = np.arange(clos.pods * clos.units_per_pod * planes * rails)
    leaves[clos.units * planes * rails :] = _ABSENT
    by_pod = leaves.reshape(clos.pods, clos.units_per_pod, planes, rails).transpose(0, 2, 1, 3)
    return by_pod.reshape(clos.pods * planes, -1)


def _spines_by_group(clos: Clos, joint: Joint) -> Ints:
    """A row for each group of same-numbered spines in each plane."""
    spines = np.arange(clos.switches["spine"] * clos.access.planes).reshape(clos.pods, clos.access.planes, -1)
    return spines.transpose(1, 2, 0).reshape(-1, joint.lower)


def _uplinks(joint: Joint, rows: Ints, lowers: Batch, uppers: Batch) -> tuple[RunEnd, RunEnd]:
    """The joint's mesh over every row of lower switches. Each row has the next `joint.upper` upper switches."""
    pattern = mesh(joint)
    lower = rows[:, pattern.lower].ravel()
    upper = (np.arange(len(rows))[:, None] * joint.upper + pattern.upper).ravel()
    order = np.argsort(lower, kind="stable")
    order = order[lower[order] != _ABSENT]
    link = order % len(pattern.lower)
    return (
        RunEnd(joint.up_bank, lowers.slots, lower[order], pattern.lower_port[link]),
        RunEnd(joint.upper_switch.down, uppers.slots, upper[order], pattern.upper_port[link]),
    )
