"""Giving hosts their slots in units: the sets of hosts that share leaves."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import NamedTuple

from cableplan.core.errors import some
from cableplan.topology.attach import Access, Pool
from cableplan.topology.fabric import Fabric
from cableplan.topology.switch import Load, Switch

HostSlot = tuple[Load, str]  # what a host puts on each leaf, and its name; a vacant slot has none
_MOST_PORTS = 4096 * 16  # of any port group: its cages, each with a port on every lane


@dataclass
class Unit:
    """Host slots that are alike and side by side make a block, which has whole cages of its own on each leaf."""

    pool: Pool
    slots: list[HostSlot] = field(default_factory=list)

    @property
    def blocks(self) -> tuple[tuple[Load, int], ...]:
        """For each block, the load of one host and the number of slots."""
        return tuple((load, len(list(slots))) for load, slots in groupby(self.slots, lambda slot: slot[0]))

    @property
    def loads(self) -> tuple[Load, ...]:
        """Of each whole block."""
        return tuple(Load(load.mode_ports, load.links * slots) for load, slots in self.blocks)

    def vacant_copy(self) -> "Unit":
        return Unit(self.pool, [(load, "") for load, _ in self.slots])


class HostSlots(NamedTuple):
    units: list[Unit]
    uplinks: int  # of every leaf
    lost: int = 0  # vacant slots that no host can have, as ports of their leaves are dead

    @property
    def hosts_per_unit(self) -> int:
        return max(len(unit.slots) for unit in self.units if unit.pool is self.units[0].pool)


def assign_host_slots(fabric: Fabric, access: Access, leaf: Switch, racks: Mapping[str, Sequence[str]]) -> HostSlots:
    """`racks` holds the devices in each rack, if `racks_per_unit` needs them."""
    builder, first = UnitBuilder(fabric, leaf), access.pools[0]
    if fabric.keys.racks_per_unit:
        units = builder.by_rack(first, racks)
    elif builder.stated:
        units = builder.by_count(first, builder.stated)
    else:
        full_loads = [builder.full(first, n) for n in range(len(first.attachments))]
        units = builder.most_that_fit(first, max(leaf.uplinks([load]) for load in full_loads))
    shapes = dict.fromkeys(unit.loads for unit in units)
    uplinks = max(map(leaf.uplinks, shapes))
    for loads in shapes:
        if not leaf.holds(loads, uplinks):
            raise builder.overfull(next(unit for unit in units if unit.loads == loads), uplinks, racks)
    for unit in units if fabric.keys.racks_per_unit else ():
        builder.add_vacant_slots(unit, uplinks)
    for pool in access.pools[1:]:
        units += builder.most_that_fit(pool, uplinks)
    return HostSlots(units, uplinks)


def slots_of(pool: Pool) -> list[HostSlot]:
    return [(load, name) for each in pool.attachments for load in [pool.load(each)] for name in each.hosts.names]


class UnitBuilder:
    """Divides a pool's hosts into units: by rack, by a stated count, or as many as a leaf holds."""

    def __init__(self, fabric: Fabric, leaf: Switch) -> None:
        self.fabric, self.leaf = fabric, leaf
        self.key = "hosts_per_switch" if fabric.keys.hosts_per_switch else "hosts_per_unit"
        self.stated = fabric.keys.hosts_per_switch or fabric.keys.hosts_per_unit
        self.most = cache(leaf.most)

    def units(self, hosts: Pool, uplinks: int, racks: Mapping[str, Sequence[str]], is_first: bool) -> list[Unit]:
        """More units beside those whose leaves have so many uplinks."""
        if is_first and self.fabric.keys.racks_per_unit:
            units = self.by_rack(hosts, racks)
            for unit in units:
                self.add_vacant_slots(unit, uplinks)
            return units
        return self.by_count(hosts, self.stated) if is_first and self.stated else self.most_that_fit(hosts, uplinks)

    def full(self, pool: Pool, index: int) -> Load:
        """The load of a unit that holds as many of one kind of host as fit."""
        load, step = pool.load(pool.attachments[index]), self.step(pool, index)
        return Load(load.mode_ports, self._at_least_one(load, step, self.most(load), None) * load.links)

    def most_that_fit(self, pool: Pool, uplinks: int) -> list[Unit]:
        units = [Unit(pool)]
        for index, attachment in enumerate(pool.attachments):
            load, step, names = pool.load(attachment), self.step(pool, index), attachment.hosts.names
            start = 0
            while start < len(names):
                room = self.room(units[-1], load, uplinks)
                room = room // step * step if units[-1].slots else self._at_least_one(load, step, room, uplinks)
                units[-1].slots += [(load, name) for name in names[start : start + room]]
                start += room
                if start < len(names):
                    units.append(Unit(pool))
        self.add_vacant_slots(units[-1], uplinks, step)
        return units

    def add_vacant_slots(self, unit: Unit, uplinks: int, step: int = 1) -> None:
        """Extends its last block as far as the leaves have room, to a multiple of `step`."""
        load, in_block = unit.blocks[-1]
        unit.slots += [(load, "")] * ((in_block + self.room(unit, load, uplinks)) // step * step - in_block)

    def by_count(self, pool: Pool, size: int) -> list[Unit]:
        slots = slots_of(pool)
        units = [Unit(pool, slots[start : start + size]) for start in range(0, len(slots), size)]
        last, load = units[-1], slots[-1][0]
        vacant = size - len(last.slots)
        if len({load for load, _ in slots}) > 1:
            uplinks = max(self.leaf.uplinks(unit.loads) for unit in units)
            vacant = min(vacant, self.room(last, load, uplinks))
        last.slots += [(load, "")] * min(vacant, _MOST_PORTS)  # More are refused later, without being listed first.
        return units

    def by_rack(self, pool: Pool, racks: Mapping[str, Sequence[str]]) -> list[Unit]:
        slots = slots_of(pool)
        names = {name for _, name in slots}
        used = [devices for devices in racks.values() if not names.isdisjoint(devices)]
        size = self.fabric.keys.racks_per_unit or 1
        unit_of = {device: n // size for n, devices in enumerate(used) for device in devices}
        units = [Unit(pool) for _ in range(0, len(used), size)]
        for slot in slots:
            if slot[1] in unit_of:
                units[unit_of[slot[1]]].slots.append(slot)
        return units

    def overfull(self, unit: Unit, uplinks: int, racks: Mapping[str, Sequence[str]]) -> Exception:
        shortfall = self.leaf.shortfall(unit.loads, uplinks)
        if self.fabric.keys.racks_per_unit:
            names = {name for _, name in unit.slots}
            where = some(rack for rack, devices in racks.items() if not names.isdisjoint(devices))
            message = f"the {len(names)} hosts in {where} do not fit a leaf: {shortfall}"
            remedy = "take fewer racks, more rails, or more oversubscription"
            return self.fabric.refusal(f"{message}; {remedy}", "racks_per_unit")
        most = min(self.most(load) for load, _ in unit.blocks)
        unless = ", unless you allow more oversubscription" * bool(self.leaf.up and not self.leaf.stated_uplinks)
        message = f"{self.stated} hosts do not fit a {self.fabric.edge}: {shortfall}"
        remedy = f"at most {most} do{unless}" if most else "use more rails or fewer uplinks"
        return self.fabric.refusal(f"{message}; {remedy}", self.key)

    def room(self, unit: Unit, load: Load, uplinks: int) -> int:
        """How many more such hosts fit."""
        blocks, loads = unit.blocks, unit.loads
        if blocks and blocks[-1][0] == load:
            return max(self.most(load, loads[:-1], uplinks) - blocks[-1][1], 0)
        return self.most(load, loads, uplinks)

    def _at_least_one(self, load: Load, step: int, room: int, uplinks: int | None) -> int:
        """`room` rounded down to a multiple of `step`. Refuses the design if that leaves none."""
        if room < step:
            shortfall = self.leaf.shortfall([Load(load.mode_ports, load.links * step)], uplinks)
            if room:
                message = f"the {step} hosts of a rack-scale system do not fit a leaf: {shortfall}"
                raise self.fabric.refusal(f"{message}; use more rails, or state `hosts_per_unit` to split it", "leaf")
            raise self.fabric.refusal(f"not one host fits a leaf: {shortfall}; use more rails or fewer uplinks", "leaf")
        return room // step * step

    @staticmethod
    def step(pool: Pool, index: int) -> int:
        """How many of these hosts must be in one unit: all those of a rack-scale system, or else 1."""
        hosts = pool.attachments[index].hosts
        return len(hosts.allowed_u) if hosts.model.system and hosts.allowed_u else 1


def with_first_leaf(units: Sequence[Unit]) -> Iterator[tuple[Unit, int]]:
    """Leaves are numbered unit by unit, then by plane and rail, so that growth renames nothing."""
    number = 0
    for unit in units:
        yield unit, number
        number += unit.pool.leaves
