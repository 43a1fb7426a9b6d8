"""Wiring hosts to their leaves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from cableplan.core.baseline_pins import BaselineLinks
from cableplan.core.rows import index_of, rank_within
from cableplan.core.tables import Ints, arrays
from cableplan.topology.attach import Access, Attachment, Pool
from cableplan.topology.fabric import Fabric
from cableplan.topology.mode_ports import ModePorts
from cableplan.topology.ports import block_ports
from cableplan.topology.switch import FreeCages, Load, Switch
from cableplan.topology.units import HostSlots, Unit, with_first_leaf


class HostLinks(NamedTuple):
    attachment: Attachment
    host: Ints  # a position in the batch's names
    port: Ints  # a position in the attachment's ports
    leaf: Ints
    leaf_port: Ints


class SlotPorts:
    """The leaf ports of every host slot. They are the same on each leaf of a unit."""

    def __init__(self, leaf: Switch, host_slots: HostSlots) -> None:
        self.leaf, self.host_slots = leaf, host_slots
        self._of_blocks = cache(self._lay_out)

    def of(self, unit: Unit) -> tuple[list[Ints], FreeCages]:
        """Each slot's ports, and the cages that no slot has."""
        return self._of_blocks(unit.blocks, unit.loads)

    def _lay_out(self, blocks: Sequence[tuple[Load, int]], loads: Sequence[Load]) -> tuple[list[Ints], FreeCages]:
        cage_use = self.leaf.cage_use(loads, self.host_slots.uplinks)
        assert cage_use
        ports: list[Ints] = []
        for ((mode_ports, links), count), cages in zip(blocks, cage_use.down, strict=True):
            slot = np.repeat(np.arange(count), links)
            ports += list(block_ports(mode_ports, cages, np.zeros_like(slot), slot).reshape(count, links))
        return ports, cage_use.spare


def wire_hosts(fabric: Fabric, access: Access, leaf: Switch, host_slots: HostSlots) -> Iterator[HostLinks]:
    slot_ports = SlotPorts(leaf, host_slots)
    for pool in access.pools:
        yield from _wire_pool(pool, slot_ports)
    if access.fillers:
        vacancies = _Vacancies(fabric, access, slot_ports)
        yield from map(vacancies.fill, access.fillers)


def issued_filler_ports(fabric: Fabric, attachment: Attachment) -> dict[tuple[str, int], tuple[int, int]]:
    """For each host and port of a `fill: free` group that an issued plan has: its leaf and the port there."""
    if not fabric.baseline:
        return {}
    links, leaf_mode_ports = fabric.pins.links, attachment.leaf_mode_ports
    own = (links[BaselineLinks.fabric] == fabric.name) & (links[BaselineLinks.z_mode] == str(leaf_mode_ports.mode))
    link = arrays(links, (own & links[BaselineLinks.a_device].isin(attachment.hosts.devices)).to_numpy())
    *on_host, on_leaf = (
        each.cages.port_names(each.mode, fabric.keys.protocol) for each in (*attachment.port_groups, leaf_mode_ports)
    )
    names = [on_host[group][port] for group, port in zip(attachment.port_group, attachment.ports, strict=True)]
    port, leaf_port = index_of(names, link[BaselineLinks.a_port]), index_of(on_leaf, link[BaselineLinks.z_port])
    # A box may hold several switches, each of which is a leaf.
    box = index_of(fabric.baseline.leaves, link[BaselineLinks.z_device])
    in_box, on_switch = np.divmod(leaf_port, leaf_mode_ports.ports_per_switch)
    leaf = box * leaf_mode_ports.model.switches + in_box
    return {
        (link[BaselineLinks.a_device][row], int(port[row])): (int(leaf[row]), int(on_switch[row]))
        for row in np.flatnonzero((port >= 0) & (leaf_port >= 0) & (box >= 0))
    }


def _wire_pool(pool: Pool, slot_ports: SlotPorts) -> Iterator[HostLinks]:
    units = slot_ports.host_slots.units
    slot_of = {
        name: (first, ports)
        for unit, first in with_first_leaf(units)
        if unit.pool is pool
        for (_, name), ports in zip(unit.slots, slot_ports.of(unit)[0], strict=True)
    }
    for attachment in pool.attachments:
        hosts, leaf_of_port = attachment.hosts, pool.leaf_of_port(attachment)
        if present := [n for n, name in enumerate(hosts.names) if name not in hosts.omitted]:
            first_leaf, ports = map(np.array, zip(*(slot_of[name] for name in hosts.devices), strict=True))
            yield HostLinks(
                attachment,
                np.repeat(present, len(leaf_of_port)),
                np.tile(np.arange(len(attachment.ports)), len(present)),
                (first_leaf[:, None] + leaf_of_port).ravel(),
                ports[:, rank_within(leaf_of_port)].ravel(),  # a host's nth link to a leaf has its slot's nth port
            )


def _stacked(mode_ports: ModePorts, cages: Sequence[int] | None) -> list[int]:
    """The ports of these cages, in such order that `pop` gives the lowest."""
    return list(reversed(mode_ports.ports_in(cages or []).tolist()))


class _OpenLeaf:
    """What the pools' hosts leave of one leaf: the ports of vacant slots, then the cages that no slot has."""

    def __init__(self, slots: Sequence[tuple[ModePorts, Ints, bool]], spare: FreeCages) -> None:
        self.vacant: dict[ModePorts, list[int]] = defaultdict(list)
        for mode_ports, ports, is_vacant in slots:
            self.vacant[mode_ports] += ports.tolist() * is_vacant
        self.spare = FreeCages(spare.closed)  # a copy, since leaves that are alike share theirs
        self.spare.ports.update(spare.ports)

    def take(self, mode_ports: ModePorts, may_open_spare: bool) -> int | None:
        if not self.vacant[mode_ports] and not self._convert(mode_ports) and may_open_spare:
            self.vacant[mode_ports] = _stacked(mode_ports, self.spare.highest(Load(mode_ports, 1)))
        return self.vacant[mode_ports].pop() if self.vacant[mode_ports] else None

    def claim(self, mode_ports: ModePorts, port: int) -> bool:
        """Takes that very port, if it is to be had."""
        cage = port // mode_ports.mode.ports
        if port not in self.vacant[mode_ports] and not self._convert(mode_ports, cage):
            self.vacant[mode_ports] += _stacked(mode_ports, self.spare.take(Load(mode_ports, 1), [cage]))
        is_vacant = port in self.vacant[mode_ports]
        self.vacant[mode_ports] = [other for other in self.vacant[mode_ports] if other != port]
        return is_vacant

    def _convert(self, mode_ports: ModePorts, only: int | None = None) -> bool:
        """A cage has one mode, so only one that is wholly vacant can change to this mode."""
        for other, ports in self.vacant.items():
            if other.cages is not mode_ports.cages or mode_ports.mode.entry.takes_cages > other.mode.entry.takes_cages:
                continue
            cages = [port // other.mode.ports for port in ports]
            logical = self.spare.ports[mode_ports.cages] + mode_ports.mode.ports - other.mode.ports
            whole = [cage for cage in cages if cages.count(cage) == other.mode.ports and only in (None, cage)]
            if whole and logical <= (mode_ports.cages.group.max_ports or logical):
                self.vacant[other] = [port for port, cage in zip(ports, cages, strict=True) if cage != whole[-1]]
                self.vacant[mode_ports] += _stacked(mode_ports, whole[-1:])
                self.spare.ports[mode_ports.cages] = logical
                return True
        return False


class _Vacancies:
    """Spreads the ports of `fill: free` hosts over the leaves of the last unit that has room, a leaf at a time."""

    def __init__(self, fabric: Fabric, access: Access, slot_ports: SlotPorts) -> None:
        self.fabric, self.slot_ports = fabric, slot_ports
        self.empty = {"", *access.omitted}
        self.units = list(with_first_leaf(slot_ports.host_slots.units))[::-1]
        self.leaves: dict[int, _OpenLeaf] = {}
        self.turn = [0] * fabric.keys.planes  # for each plane, counts round its rails
        self.failed_attempts: dict[tuple[ModePorts, int], int] = defaultdict(int)  # by mode ports and plane
        unit_of = [unit for unit in slot_ports.host_slots.units for _ in range(unit.pool.leaves)]
        # Issued ports are claimed before any other is handed out.
        self.issued = {
            (each, *host_port): (leaf, port)
            for each in access.fillers
            for host_port, (leaf, port) in issued_filler_ports(fabric, each).items()
            if leaf < len(unit_of) and self._open(unit_of[leaf], leaf).claim(each.leaf_mode_ports, port)
        }

    def fill(self, attachment: Attachment) -> HostLinks:
        hosts, rows = attachment.hosts, []
        for host, name in enumerate(hosts.names):
            for port, order in enumerate(attachment.rail_order.tolist()):
                if name not in hosts.omitted:
                    found = self.issued.get((attachment, name, port))
                    found = found or self._take(attachment.leaf_mode_ports, order % len(self.turn))
                    if not found:
                        raise self.fabric.refusal(
                            f"no leaf has a free {attachment.leaf_mode_ports.mode} cage or port for {name}; "
                            "`omit` a host to leave its slot empty, or use `leaves: own`",
                            "attach",
                            attachment.group,
                        )
                    rows.append((host, port, *found))
        return HostLinks(attachment, *np.array(rows, np.int64).reshape(-1, 4).T)

    def _take(self, mode_ports: ModePorts, plane: int) -> tuple[int, int] | None:
        """A leaf and its port. Goes through the units twice: for vacant slots, and only then for spare cages.

        The uplinks were sized for the slots, and not for more.
        """
        while (attempt := self.failed_attempts[mode_ports, plane]) < 2 * len(self.units):
            unit, first = self.units[attempt % len(self.units)]
            for _ in range(unit.pool.rails):
                leaf = first + plane * unit.pool.rails + self.turn[plane] % unit.pool.rails
                self.turn[plane] += 1
                if (port := self._open(unit, leaf).take(mode_ports, attempt >= len(self.units))) is not None:
                    return leaf, port
            self.failed_attempts[mode_ports, plane] += 1
        return None

    def _open(self, unit: Unit, leaf: int) -> _OpenLeaf:
        if leaf not in self.leaves:
            ports, spare = self.slot_ports.of(unit)
            slots = [
                (load.mode_ports, own, name in self.empty) for (load, name), own in zip(unit.slots, ports, strict=True)
            ]
            self.leaves[leaf] = _OpenLeaf(slots, spare)
        return self.leaves[leaf]
