"""Host slots in a revision: the hosts of the issued plan keep theirs, and so their leaves and ports."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice

import pandas as pd

from cableplan.core.codes import FabricCode
from cableplan.core.plan_tables import Slots
from cableplan.core.tables import Ints
from cableplan.topology.attach import Access, Attachment, Pool
from cableplan.topology.fabric import Fabric
from cableplan.topology.hosts import SlotPorts, issued_filler_ports
from cableplan.topology.lost_slots import lost_slots
from cableplan.topology.mode_ports import ModePorts
from cableplan.topology.switch import Load, Switch
from cableplan.topology.units import HostSlots, Unit, UnitBuilder, slots_of, with_first_leaf

Racks = Mapping[str, Sequence[str]]


def slots_table(fabric: str, host_slots: HostSlots) -> pd.DataFrame:
    """What a later revision restores the host slots from."""
    rows = [
        (number, unit.pool.owner, unit.pool.leaves, name, mode_ports.cages.name, str(mode_ports.mode), links)
        for number, unit in enumerate(host_slots.units, 1)
        for (mode_ports, links), name in unit.slots
    ]
    names = (Slots.unit, Slots.owner, Slots.leaves, Slots.host, Slots.ports, Slots.mode, Slots.links)
    return Slots.frame({Slots.fabric: fabric} | dict(zip(names, zip(*rows, strict=True), strict=True)))


def restore_host_slots(fabric: Fabric, access: Access, leaf: Switch, racks: Racks) -> HostSlots | None:
    """None if the design has changed the units themselves, so that the issued slots mean nothing now."""
    baseline = fabric.baseline
    if not baseline or baseline.models.get(fabric.edge) != leaf.down.model_name:
        return None
    if baseline.counts.get("racks_per_unit", 0) != (fabric.keys.racks_per_unit or 0):
        return None
    units = list(_restored(fabric, access, baseline.slots))
    builder = UnitBuilder(fabric, leaf)
    if len(units) < baseline.slots[Slots.unit].max() or not any(unit.pool is access.pools[0] for unit in units):
        return None
    host_slots = HostSlots(units, max(leaf.uplinks(unit.loads) for unit in units if unit.pool is access.pools[0]))
    if builder.stated not in (None, host_slots.hosts_per_unit) or not _holds(leaf, host_slots):
        return None
    reassignment = _Reassignment(builder, access, host_slots, racks)
    if not reassignment.assign_all() or not _holds(leaf, host_slots):
        return None
    return host_slots._replace(lost=sum(map(len, reassignment.lost.values())))


def _holds(leaf: Switch, host_slots: HostSlots) -> bool:
    return all(leaf.holds(loads, host_slots.uplinks) for loads in {unit.loads for unit in host_slots.units})


def _restored(fabric: Fabric, access: Access, slots: pd.DataFrame) -> Iterator[Unit]:
    """Stops at the first unit that the design could no longer have."""
    pools, planes = {pool.owner: pool for pool in access.pools}, fabric.keys.planes
    choices = [*fabric.mode_ports_of(fabric.edge, 0, None), *(each.leaf_mode_ports for each in access.attachments)]
    named = {(each.cages.name, str(each.mode)): each for each in choices}
    columns = (Slots.unit, Slots.owner, Slots.leaves, Slots.ports, Slots.mode, Slots.links, Slots.host)
    rows = zip(*(slots[column].tolist() for column in columns), strict=True)
    for (_, owner, leaves), of_unit in groupby(rows, lambda row: row[:3]):
        own = [((group, mode), links, host) for *_, group, mode, links, host in of_unit]
        pool = pools.get(owner) or Pool((), planes, max(leaves // planes, 1))
        if pool.leaves != leaves or any(name not in named for name, _, _ in own):
            return
        yield Unit(pool, [(Load(named[name], links), host) for name, links, host in own])


def _blocks(filler: ModePorts, port: int, slot: ModePorts, ports: Ints) -> bool:
    """Whether a filler's port is one of a slot's ports, or holds one of their cages in another mode."""
    if filler.cages is not slot.cages:
        return False
    return port in ports if filler == slot else port // filler.mode.ports in ports // slot.mode.ports


class _Reassignment:
    """Frees the issued slots that no longer apply, and finds slots for the hosts that have none."""

    def __init__(self, builder: UnitBuilder, access: Access, host_slots: HostSlots, racks: Racks) -> None:
        self.builder, self.fabric, self.access, self.racks = builder, builder.fabric, access, racks
        self.units, self.uplinks = host_slots.units, host_slots.uplinks
        self.omitted = access.omitted
        self.rack_of = {device: rack for rack, devices in racks.items() for device in devices}
        self.slot_ports = SlotPorts(builder.leaf, host_slots)
        self.filled = self._slots_of_fillers()
        self.lost: dict[int, list[int]] = {}  # for each unit by its id, the vacant slots that dead ports cost

    def assign_all(self) -> bool:
        """False if a host does not fit the unit of its rack."""
        displaced = self._release()
        if self.fabric.pins.site.ports:
            for unit, first in with_first_leaf(self.units):
                self.lost[id(unit)] = lost_slots(self.fabric, self.slot_ports, unit, first, self.omitted)
        assigned = {name for unit in self.units for _, name in unit.slots}
        for pool in self.access.pools:
            names = {name for _, name in slots_of(pool)}
            # A host whose own slot a `fill: free` host has taken may have that of an omitted one instead.
            for waiting, vacant in ((names - assigned - displaced, {""}), (names & displaced, {"", *self.omitted})):
                if not self._assign(pool, waiting, vacant):
                    return False
        self._drop_empty_units()
        return True

    def _slots_of_fillers(self) -> dict[int, set[int]]:
        """For each unit by its id, the slots whose ports `fill: free` hosts have."""
        slot_ports, filled = self.slot_ports, {}
        taken = [
            (each.leaf_mode_ports, leaf, port)
            for each in self.access.fillers
            for leaf, port in issued_filler_ports(self.fabric, each).values()
        ]
        for unit, first in with_first_leaf(self.units):
            if own := [(filler, port) for filler, leaf, port in taken if first <= leaf < first + unit.pool.leaves]:
                filled[id(unit)] = {
                    number
                    for number, ((load, _), ports) in enumerate(zip(unit.slots, slot_ports.of(unit)[0], strict=True))
                    if any(_blocks(filler, port, load.mode_ports, ports) for filler, port in own)
                }
        return filled

    def _release(self) -> set[str]:
        """Empties the slots of hosts that have gone or changed. Returns the hosts whose slots fillers have taken."""
        wanted = {(id(pool), slot) for pool in self.access.pools for slot in slots_of(pool)}
        places, displaced = self.fabric.pins.places, set()
        most = self.fabric.keys.racks_per_unit
        for unit in self.units:
            racks = {self.rack_of[name] for _, name in unit.slots if name in self.rack_of}
            for number, (load, name) in enumerate(unit.slots):
                # A host that was omitted, or of a later phase, has a slot and no place.
                has_moved = most and (
                    self.rack_of.get(name) != places[name][0] if name in places else len(racks) > most
                )
                if (id(unit.pool), (load, name)) not in wanted or has_moved:
                    unit.slots[number] = (load, "")
                elif number in self.filled.get(id(unit), ()) and name not in self.omitted:
                    unit.slots[number] = (load, "")
                    displaced.add(name)
        return displaced

    def _assign(self, pool: Pool, names: set[str], vacant: Collection[str]) -> bool:
        """Tries the unit of a host's rack, or without `racks_per_unit` any unit with room. The rest get new units.

        A slot counts as free if the name in it is one of `vacant`.
        """
        units = [unit for unit in self.units if unit.pool is pool]
        by_rack = bool(self.fabric.keys.racks_per_unit) and pool is self.access.pools[0]
        homes = {self.rack_of.get(name): unit for unit in units for _, name in unit.slots if name and by_rack}
        rest: list[Attachment] = []
        for index, each in enumerate(pool.attachments):
            load, step = pool.load(each), self.builder.step(pool, index)
            waiting = deque(name for name in each.hosts.names if name in names)
            for name in [name for name in waiting if self.rack_of.get(name) in homes]:
                waiting.remove(name)
                if not self._put(homes[self.rack_of.get(name)], load, [name], vacant):
                    return False
            for unit in () if by_rack else units:
                while (together := list(islice(waiting, step))) and self._put(unit, load, together, vacant):
                    for _ in together:
                        waiting.popleft()
            if waiting:
                rest.append(replace(each, hosts=replace(each.hosts, names=tuple(waiting))))
        if rest:
            hosts = pool._replace(attachments=tuple(rest))
            added = self.builder.units(hosts, self.uplinks, self.racks, pool is self.access.pools[0])
            self.units += [Unit(pool, unit.slots) for unit in added]
        return True

    def _put(self, unit: Unit, load: Load, names: Sequence[str], vacant: Collection[str]) -> bool:
        """Gives all these hosts slots in the unit, or none of them."""
        filled = {*self.filled.get(id(unit), ()), *self.lost.get(id(unit), ())}
        free = [n for n, (each, name) in enumerate(unit.slots) if each == load and name in vacant and n not in filled]
        if len(free) >= len(names):
            for number, name in zip(free, names, strict=False):
                unit.slots[number] = (load, name)
            return True
        # Vacant slots of another kind at its end are replaced by as many of this kind as fit.
        last = max((n for n, (_, name) in enumerate(unit.slots) if name or n in filled), default=-1)
        trimmed = Unit(unit.pool, unit.slots[: last + 1])
        if last + 1 == len(unit.slots) or unit.slots[-1][0] == load:
            return False
        room = self.builder.room(trimmed, load, self.uplinks)
        if self.builder.stated:
            room = min(room, self.builder.stated - len(trimmed.slots))
        if room >= len(names):
            unit.slots = [*trimmed.slots, *((load, name) for name in names), *[(load, "")] * (room - len(names))]
        return room >= len(names)

    def _drop_empty_units(self) -> None:
        """Only from the end, since a leaf is named by its number."""
        is_empty = [id(unit) not in self.filled and not any(name for _, name in unit.slots) for unit in self.units]
        while is_empty[-1]:
            self.units.pop()
            is_empty.pop()
        if idle := sum(u.pool.leaves for u, empty in zip(self.units, is_empty, strict=True) if empty):
            message = f"{idle} leaves of the baseline have lost their hosts. They stay, so that no other is renamed."
            self.fabric.report(FabricCode.IDLE_LEAVES, self.fabric.edge, message)
