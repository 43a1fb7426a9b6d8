"""Giving the ports of a leaf's cage to hosts in one rack, so that one breakout cable can reach them all."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from cableplan.core.plan_tables import Slots
from cableplan.topology.hosts import SlotPorts
from cableplan.topology.sized import Sized
from cableplan.topology.switch import Load
from cableplan.topology.units import Unit


def with_slots_by_rack(sized: Sized, hosts: Collection[str], rack_of: Mapping[str, str]) -> Sized:
    """Deals out the slots of these hosts' units again. Issued hosts keep theirs, and omitted ones too."""
    baseline = sized.fabric.baseline
    issued = set(baseline.slots[Slots.host]) if baseline else set()
    slot_ports, units = SlotPorts(sized.switches[sized.fabric.edge], sized.host_slots), []
    for unit in sized.host_slots.units:
        names = [name for _, name in unit.slots]
        if any(name in hosts for name in names):
            for cages in _slots_by_cage(unit, slot_ports):
                own = [slot for cage in cages for slot in cage if names[slot] in rack_of and names[slot] not in issued]
                waiting = [names[slot] for slot in own]
                for slot in own:
                    names[slot] = ""
                _deal(waiting, cages, names, rack_of)
        units.append(Unit(unit.pool, [(load, name) for (load, _), name in zip(unit.slots, names, strict=True)]))
    return replace(sized, host_slots=sized.host_slots._replace(units=units))


def _slots_by_cage(unit: Unit, slot_ports: SlotPorts) -> list[list[list[int]]]:
    """For each kind of host, and each cage that its last ports are in, the numbers of the slots there."""
    kinds: dict[Load, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, ((load, _), ports) in enumerate(zip(unit.slots, slot_ports.of(unit)[0], strict=True)):
        kinds[load][int(ports[-1]) // load.mode_ports.mode.ports].append(number)
    return [list(cages.values()) for cages in kinds.values()]


def _deal(hosts: Sequence[str], cages: Sequence[Sequence[int]], names: list[str], rack_of: Mapping[str, str]) -> None:
    """Writes the hosts into the empty slots of `names`, a rack at a time.

    A rack's last cage stays partly empty while there are slots to spare, but not for a rack's only host: a breakout
    is not bought for each link. The hosts left over share the last cages.
    """
    by_rack: dict[str, list[str]] = defaultdict(list)
    for host in hosts:
        by_rack[rack_of[host]].append(host)
    to_spare, left_over = sum(not names[slot] for cage in cages for slot in cage) - len(hosts), []
    for rack, waiting in by_rack.items():
        is_alone = len(waiting) == 1
        own = [cage for cage in cages if all(rack_of.get(names[slot], rack) == rack for slot in cage)]
        for cage in sorted(own, key=lambda cage: not any(names[slot] for slot in cage)):  # those that it has begun
            empty = [slot for slot in cage if not names[slot]]
            if waiting and (unused := max(len(empty) - len(waiting), 0)) <= (0 if is_alone else to_spare):
                to_spare -= unused
                for slot in empty[: len(waiting)]:
                    names[slot] = waiting.pop(0)
        left_over += waiting
    unbegun_first = sorted(cages, key=lambda cage: any(names[slot] for slot in cage))
    still_empty = [slot for cage in unbegun_first for slot in cage if not names[slot]]
    for slot, host in zip(still_empty, left_over, strict=False):
        names[slot] = host
