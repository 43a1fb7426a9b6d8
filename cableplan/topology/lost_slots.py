"""The host slots that dead ports cost. Growth must leave those empty, as their ports serve the links that moved."""

from math import ceil

from cableplan.topology.fabric import Fabric
from cableplan.topology.hosts import SlotPorts
from cableplan.topology.relocation import dead_at
from cableplan.topology.units import Unit


def lost_slots(fabric: Fabric, slot_ports: SlotPorts, unit: Unit, first_leaf: int) -> list[int]:
    """Some of the unit's vacant slots: as many as its worst leaf has lost, and those with a lost port before others."""
    assert fabric.baseline
    (mode_ports, links), names = unit.slots[-1][0], fabric.baseline.leaves
    per_switch, in_box = mode_ports.ports_per_switch, mode_ports.model.switches
    count, touched = 0, set[int]()
    for box, switch in (divmod(first_leaf + n, in_box) for n in range(unit.pool.leaves)):
        if box < len(names) and (site := fabric.pins.site.ports.get(names[box])):
            ports, spare = slot_ports.of(unit)
            cages = [(mode_ports.cages, port // mode_ports.mode.ports) for port in range(per_switch)]
            usable = [port for port, cage in enumerate(cages) if cage not in slot_ports.leaf.reserved]
            dead = {port for port in usable if dead_at(site.dead, mode_ports, switch * per_switch + port)}
            count = max(count, ceil((len(dead) - sum(cage not in spare.closed for cage in cages)) / links))
            port_names = mode_ports.cages.port_names(mode_ports.mode, fabric.keys.protocol)[switch * per_switch :]
            taken = {port for port, _ in (*site.moved.values(), *site.plugged.values())}
            lost = dead | {port for port in usable if port_names[port] in taken}
            touched |= {number for number, own in enumerate(ports) if not lost.isdisjoint(own.tolist())}
    vacant = [number for number, (_, host) in enumerate(unit.slots) if not host] if count else []
    return sorted(vacant, key=lambda number: (number not in touched, -number))[:count]
