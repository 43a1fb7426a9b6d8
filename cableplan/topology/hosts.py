"""Wiring hosts to their leaves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache

import numpy as np

from cableplan.core.baseline_pins import BaselineLinks
from cableplan.core.rows import index_of, rank_within
from cableplan.core.tables import Ints, arrays
from cableplan.topology.attach import Access, Attachment, Pool
from cableplan.topology.fabric import Fabric
from cableplan.topology.mode_ports import ModePorts
from cableplan.topology.ports import block_ports
from cableplan.topology.switch import FreeCages, Load, Switch
from cableplan.topology.units import HostSlots, Unit, first_leaves


@dataclass(frozen=True)
class HostLinks:
    attachment: Attachment
    host: Ints  # a position in the batch's slots
    port: Ints
    leaf: Ints
    leaf_port: Ints


class Seats:
    """The leaf ports of every seat. They are the same on each leaf of a unit."""

    def __init__(self, leaf: Switch, host_slots: HostSlots) -> None:
        self.leaf, self.host_slots = leaf, host_slots
        self._of_blocks = cache(self._lay_out)

    def of(self, unit: Unit) -> tuple[list[Ints], FreeCages]:
        """Each seat's ports, and the cages that no seat has."""
        return self._of_blocks(unit.blocks, unit.loads)

    def _lay_out(self, blocks: Sequence[tuple[Load, int]], loads: Sequence[Load]) -> tuple[list[Ints], FreeCages]:
        face = self.leaf.face(loads, self.host_slots.uplinks)
        assert face
        ports: list[Ints] = []
        for ((bank, links), count), cages in zip(blocks, face.down, strict=True):
            seat = np.repeat(np.arange(count), links)
            ports += list(block_ports(bank, cages, np.zeros_like(seat), seat).reshape(count, links))
        return ports, face.spare


def wire_hosts(fabric: Fabric, access: Access, leaf: Switch, host_slots: HostSlots) -> Iterator[HostLinks]:
    seats = Seats(leaf, host_slots)
    for pool in access.pools:
        yield from _seated(pool, seats)
    if access.fillers:
        vacancies = _Vacancies(fabric, access, seats)
        yield from map(vacancies.fill, access.fillers)


def kept_fillers(fabric: Fabric, attachment: Attachment) -> dict[tuple[str, int], tuple[int, int]]:
    """For each host and port of a `fill: free` group that an issued plan has: its leaf and the port there."""
    if not fabric.kept:
        return {}
    links, leaf_bank = fabric.pins.links, attachment.leaf_bank
    own = (links[BaselineLinks.fabric] == fabric.name) & (links[BaselineLinks.z_mode] == str(leaf_bank.mode))
    link = arrays(links, (own & links[BaselineLinks.a_device].isin(attachment.hosts.devices)).to_numpy())
    port, leaf_port = (
        index_of(bank.cages.port_names(bank.mode, fabric.keys.protocol), link[column])
        for bank, column in ((attachment.bank, BaselineLinks.a_port), (leaf_bank, BaselineLinks.z_port))
    )
    box = index_of(fabric.kept.leaves, link[BaselineLinks.z_device])
    part, in_part = np.divmod(leaf_port, leaf_bank.span * leaf_bank.mode.ports)
    leaf = box * leaf_bank.model.switches + part
    return {
        (link[BaselineLinks.a_device][row], int(port[row])): (int(leaf[row]), int(in_part[row]))
        for row in np.flatnonzero((port >= 0) & (leaf_port >= 0) & (box >= 0))
    }


def _seated(pool: Pool, seats: Seats) -> Iterator[HostLinks]:
    units = seats.host_slots.units
    seat_of = {
        name: (first, ports)
        for unit, first in zip(units, first_leaves(units), strict=True)
        if unit.pool is pool
        for (_, name), ports in zip(unit.seats, seats.of(unit)[0], strict=True)
    }
    for attachment in pool.attachments:
        hosts, leaf_of_port = attachment.hosts, pool.leaf_of_port(attachment)
        if present := [n for n, name in enumerate(hosts.names) if name not in hosts.omitted]:
            first, ports = (np.array(column) for column in zip(*map(seat_of.__getitem__, hosts.devices), strict=True))
            yield HostLinks(
                attachment,
                np.repeat(present, len(leaf_of_port)),
                np.tile(attachment.ports, len(present)),
                (first[:, None] + leaf_of_port).ravel(),
                ports[:, rank_within(leaf_of_port)].ravel(),
            )


class _OpenLeaf:
    """What the seated hosts leave of one leaf: their vacant seats' ports, then the cages that no seat has."""

    def __init__(self, seats: Sequence[tuple[ModePorts, Ints, bool]], spare: FreeCages) -> None:
        self.vacant: dict[ModePorts, list[int]] = defaultdict(list)
        for bank, ports, is_vacant in seats:
            self.vacant[bank] += ports.tolist() * is_vacant
        self.spare = copy(spare)
        self.spare.closed, self.spare.ports = set(spare.closed), spare.ports.copy()

    def take(self, bank: ModePorts, may_open_spare: bool) -> int | None:
        if not self.vacant[bank] and not self._convert(bank) and may_open_spare:
            self.vacant[bank] = bank.ports_in(self.spare.highest(Load(bank, 1)) or []).tolist()[::-1]
        return self.vacant[bank].pop() if self.vacant[bank] else None

    def claim(self, bank: ModePorts, port: int) -> bool:
        """Takes that very port, if it is to be had."""
        cage = port // bank.mode.ports
        if port not in self.vacant[bank] and not self._convert(bank, cage):
            self.vacant[bank] += bank.ports_in(self.spare.take(Load(bank, 1), [cage]) or []).tolist()[::-1]
        is_vacant = port in self.vacant[bank]
        self.vacant[bank] = [other for other in self.vacant[bank] if other != port]
        return is_vacant

    def _convert(self, bank: ModePorts, only: int | None = None) -> bool:
        """A cage has one mode, so only one that is wholly vacant can change to this bank's."""
        for other, ports in self.vacant.items():
            if other.cages is not bank.cages or bank.mode.entry.takes_cages > other.mode.entry.takes_cages:
                continue
            cages = [port // other.mode.ports for port in ports]
            logical = self.spare.ports[bank.cages] + bank.mode.ports - other.mode.ports
            whole = [cage for cage in cages if cages.count(cage) == other.mode.ports and only in (None, cage)]
            if whole and logical <= (bank.cages.group.max_ports or logical):
                self.vacant[other] = [port for port, cage in zip(ports, cages, strict=True) if cage != whole[-1]]
                self.vacant[bank] += bank.ports_in(whole[-1:]).tolist()[::-1]
                self.spare.ports[bank.cages] = logical
                return True
        return False


class _Vacancies:
    """Deals the ports of `fill: free` hosts over the leaves of the last unit that has room, one leaf after another."""

    def __init__(self, fabric: Fabric, access: Access, seats: Seats) -> None:
        self.fabric, self.seats = fabric, seats
        self.empty = {"", *(name for attachment in access.attachments for name in attachment.hosts.omitted)}
        self.units = list(zip(seats.host_slots.units, first_leaves(seats.host_slots.units), strict=True))[::-1]
        self.leaves: dict[int, _OpenLeaf] = {}
        self.turn = [0] * fabric.keys.planes
        self.full: dict[tuple[ModePorts, int], int] = defaultdict(int)  # how many tries are known to fail
        unit_of = [unit for unit in seats.host_slots.units for _ in range(unit.pool.planes * unit.pool.rails)]
        self.kept = {
            (each, *host_port): (leaf, port)
            for each in access.fillers
            for host_port, (leaf, port) in kept_fillers(fabric, each).items()
            if leaf < len(unit_of) and self._open(unit_of[leaf], leaf).claim(each.leaf_bank, port)
        }

    def fill(self, attachment: Attachment) -> HostLinks:
        hosts, rows = attachment.hosts, []
        for host, name in enumerate(hosts.names):
            for port, order in zip(attachment.ports.tolist(), attachment.rail_order.tolist(), strict=True):
                if name not in hosts.omitted:
                    found = self.kept.get((attachment, name, port))
                    found = found or self._take(attachment.leaf_bank, order % len(self.turn))
                    if not found:
                        raise self.fabric.refusal(
                            f"no leaf has a free {attachment.leaf_bank.mode} cage or port for {name}; "
                            "`omit` a host to leave its slot empty, or use `leaves: own`",
                            "attach",
                            attachment.group,
                        )
                    rows.append((host, port, *found))
        return HostLinks(attachment, *np.array(rows, np.int64).reshape(-1, 4).T)

    def _take(self, bank: ModePorts, plane: int) -> tuple[int, int] | None:
        """Vacant seats come first in every unit, since the uplinks were sized for them."""
        while (attempt := self.full[bank, plane]) < 2 * len(self.units):
            unit, first = self.units[attempt % len(self.units)]
            for _ in range(unit.pool.rails):
                leaf = first + plane * unit.pool.rails + self.turn[plane] % unit.pool.rails
                self.turn[plane] += 1
                if (port := self._open(unit, leaf).take(bank, attempt >= len(self.units))) is not None:
                    return leaf, port
            self.full[bank, plane] += 1
        return None

    def _open(self, unit: Unit, leaf: int) -> _OpenLeaf:
        if leaf not in self.leaves:
            ports, spare = self.seats.of(unit)
            seats = [(load.bank, own, name in self.empty) for (load, name), own in zip(unit.seats, ports, strict=True)]
            self.leaves[leaf] = _OpenLeaf(seats, spare)
        return self.leaves[leaf]
