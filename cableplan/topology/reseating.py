"""HostSlots hosts against an issued plan: those that it had keep their seats, and so their leaves and ports."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import pandas as pd

from cableplan.core.codes import FabricCode
from cableplan.core.plan_tables import Slots
from cableplan.topology.attach import Access, Attachment, Pool
from cableplan.topology.fabric import Fabric
from cableplan.topology.hosts import Seats, kept_fillers
from cableplan.topology.switch import Load, Switch
from cableplan.topology.units import HostSlots, Seater, Unit, first_leaves, seats_of

Racks = Mapping[str, Sequence[str]]


def slots_table(fabric: str, host_slots: HostSlots) -> pd.DataFrame:
    """What a later revision restores the host slots from."""
    rows = [
        (number, unit.pool.owner, unit.pool.planes * unit.pool.rails, name, bank.cages.name, str(bank.mode), links)
        for number, unit in enumerate(host_slots.units, 1)
        for (bank, links), name in unit.seats
    ]
    names = (Slots.unit, Slots.owner, Slots.leaves, Slots.host, Slots.ports, Slots.mode, Slots.links)
    return Slots.frame({Slots.fabric: fabric} | dict(zip(names, zip(*rows, strict=True), strict=True)))


def reseat(fabric: Fabric, access: Access, leaf: Switch, racks: Racks) -> HostSlots | None:
    """None if the design has changed the units themselves, so that the issued seats mean nothing now."""
    kept = fabric.kept
    if not kept or kept.models.get(fabric.edge) != leaf.down.model_name:
        return None
    if kept.counts.get("racks_per_unit", 0) != (fabric.keys.racks_per_unit or 0):
        return None
    units = list(_restored(fabric, access, kept.slots))
    seater = Seater(fabric, leaf)
    if len(units) < kept.slots[Slots.unit].max() or not any(unit.pool is access.pools[0] for unit in units):
        return None
    host_slots = HostSlots(units, max(leaf.uplinks(unit.loads) for unit in units if unit.pool is access.pools[0]))
    if seater.stated not in (None, host_slots.hosts_per_unit) or not _holds(leaf, host_slots):
        return None
    if not _Reseater(seater, access, host_slots, racks).seat_all() or not _holds(leaf, host_slots):
        return None
    return host_slots


def _holds(leaf: Switch, host_slots: HostSlots) -> bool:
    return all(leaf.holds(loads, host_slots.uplinks) for loads in {unit.loads for unit in host_slots.units})


def _restored(fabric: Fabric, access: Access, slots: pd.DataFrame) -> Iterator[Unit]:
    """Stops at the first unit that the design could no longer have."""
    pools, planes = {pool.owner: pool for pool in access.pools}, fabric.keys.planes
    banks = {(bank.cages.name, str(bank.mode)): bank for bank in fabric.banks(fabric.edge, 0, None)}
    banks |= {(each.leaf_bank.cages.name, str(each.leaf_bank.mode)): each.leaf_bank for each in access.attachments}
    columns = (Slots.unit, Slots.owner, Slots.leaves, Slots.ports, Slots.mode, Slots.links, Slots.host)
    for (_, owner, leaves), own in groupby(zip(*(slots[c].tolist() for c in columns), strict=True), lambda r: r[:3]):
        rows, pool = list(own), pools.get(owner) or Pool((), planes, max(leaves // planes, 1))
        if pool.planes * pool.rails != leaves or any(row[3:5] not in banks for row in rows):
            return
        yield Unit(pool, [(Load(banks[row[3:5]], row[5]), row[6]) for row in rows])


class _Reseater:
    def __init__(self, seater: Seater, access: Access, host_slots: HostSlots, racks: Racks) -> None:
        self.seater, self.fabric, self.access, self.racks = seater, seater.fabric, access, racks
        self.units, self.uplinks = host_slots.units, host_slots.uplinks
        self.omitted = {name for each in access.attachments for name in each.hosts.omitted}
        self.rack_of = {device: rack for rack, devices in racks.items() for device in devices}
        self.filled = self._filled_seats(host_slots)

    def seat_all(self) -> bool:
        displaced = self._release()
        seated = {name for unit in self.units for _, name in unit.seats}
        for pool in self.access.pools:
            names = {name for _, name in seats_of(pool)}
            # A host whose own seat a `fill: free` host has taken may have that of an omitted one instead.
            for waiting, vacant in ((names - seated - displaced, {""}), (names & displaced, {"", *self.omitted})):
                if not self._seat(pool, waiting, vacant):
                    return False
        self._drop_empty_units()
        return True

    def _filled_seats(self, host_slots: HostSlots) -> dict[int, set[int]]:
        """For each unit by its id, the seats whose ports `fill: free` hosts have."""
        seats, filled = Seats(self.seater.leaf, host_slots), {}
        taken = [
            (each.leaf_bank, *at) for each in self.access.fillers for at in kept_fillers(self.fabric, each).values()
        ]
        for unit, first in zip(self.units, first_leaves(self.units), strict=True):
            own = [(bank, port) for bank, leaf, port in taken if 0 <= leaf - first < unit.pool.planes * unit.pool.rails]
            if own:
                filled[id(unit)] = {
                    number
                    for number, (((bank, _), _), ports) in enumerate(zip(unit.seats, seats.of(unit)[0], strict=True))
                    for other, port in own
                    if other.cages is bank.cages
                    and (port in ports if other == bank else port // other.mode.ports in ports // bank.mode.ports)
                }
        return filled

    def _release(self) -> set[str]:
        """Empties the seats of hosts that have gone or changed. Gives the hosts that find their seats filled."""
        wanted = {(id(pool), seat) for pool in self.access.pools for seat in seats_of(pool)}
        places, displaced = self.fabric.pins.places, set()
        most = self.fabric.keys.racks_per_unit
        for unit in self.units:
            racks = {self.rack_of[name] for _, name in unit.seats if name in self.rack_of}
            for number, (load, name) in enumerate(unit.seats):
                # A host that was omitted, or of a later phase, has a seat and no place.
                has_moved = most and (
                    self.rack_of.get(name) != places[name][0] if name in places else len(racks) > most
                )
                if (id(unit.pool), (load, name)) not in wanted or has_moved:
                    unit.seats[number] = (load, "")
                elif number in self.filled.get(id(unit), ()) and name not in self.omitted:
                    unit.seats[number] = (load, "")
                    displaced.add(name)
        return displaced

    def _seat(self, pool: Pool, names: set[str], vacant: Collection[str]) -> bool:
        units = [unit for unit in self.units if unit.pool is pool]
        by_rack = bool(self.fabric.keys.racks_per_unit) and pool is self.access.pools[0]
        homes = {self.rack_of.get(name): unit for unit in units for _, name in unit.seats if name and by_rack}
        rest: list[Attachment] = []
        for index, each in enumerate(pool.attachments):
            load, step = pool.load(each), self.seater.step(pool, index)
            waiting = deque(name for name in each.hosts.names if name in names)
            for name in [name for name in waiting if self.rack_of.get(name) in homes]:
                waiting.remove(name)
                if not self._put(homes[self.rack_of.get(name)], load, [name], vacant):
                    return False
            for unit in () if by_rack else units:
                while waiting and self._put(unit, load, [waiting[n] for n in range(min(step, len(waiting)))], vacant):
                    for _ in range(min(step, len(waiting))):
                        waiting.popleft()
            rest += [replace(each, hosts=replace(each.hosts, names=tuple(waiting)))] * bool(waiting)
        if rest:
            hosts = replace(pool, attachments=tuple(rest))
            added = self.seater.units(hosts, self.uplinks, self.racks, pool is self.access.pools[0])
            self.units += [Unit(pool, unit.seats) for unit in added]
        return True

    def _put(self, unit: Unit, load: Load, names: Sequence[str], vacant: Collection[str]) -> bool:
        filled = self.filled.get(id(unit), ())
        free = [n for n, (each, name) in enumerate(unit.seats) if each == load and name in vacant and n not in filled]
        if len(free) >= len(names):
            for number, name in zip(free, names, strict=False):
                unit.seats[number] = (load, name)
            return True
        # The vacant seats at its end may be of another kind, and give way.
        last = max((n for n, (_, name) in enumerate(unit.seats) if name or n in filled), default=-1)
        trimmed = Unit(unit.pool, unit.seats[: last + 1])
        if last + 1 == len(unit.seats) or unit.seats[-1][0] == load:
            return False
        room = min(self.seater.room(trimmed, load, self.uplinks), (self.seater.stated or 2**31) - last - 1)
        if room >= len(names):
            unit.seats = [*trimmed.seats, *((load, name) for name in names), *[(load, "")] * (room - len(names))]
        return room >= len(names)

    def _drop_empty_units(self) -> None:
        """Only from the end, since a leaf is named by its number."""
        is_empty = [id(unit) not in self.filled and not any(name for _, name in unit.seats) for unit in self.units]
        while is_empty[-1]:
            self.units.pop()
            is_empty.pop()
        if idle := sum(u.pool.planes * u.pool.rails for u, empty in zip(self.units, is_empty, strict=True) if empty):
            message = f"{idle} leaves of the baseline have lost their hosts. They stay, so that no other is renamed."
            self.fabric.report(FabricCode.IDLE_LEAVES, self.fabric.edge, message)
