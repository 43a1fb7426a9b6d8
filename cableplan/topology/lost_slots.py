"""The host slots that dead ports cost. Growth must leave those empty, as their ports serve the links that moved."""

from math import ceil

from cableplan.topology.fabric import Fabric
from cableplan.topology.hosts import SlotPorts
from cableplan.topology.relocation import dead_at
from cableplan.topology.units import Unit


def lost_slots(fabric: Fabric, slot_ports: SlotPorts, unit: Unit, first_leaf: int, omitted: set[str]) -> list[int]:
    """As many of the unit's vacant slots as its worst leaf has lost.

    Those with a lost port come first, and those of omitted hosts last, as such a host may come back.
    """
    assert fabric.baseline
    (mode_ports, links), _ = unit.slots[-1]
    ports_by_slot, spare = slot_ports.of(unit)
    cage_of_port = [(mode_ports.cages, port // mode_ports.mode.ports) for port in range(mode_ports.ports_per_switch)]
    usable = [port for port, cage in enumerate(cage_of_port) if cage not in slot_ports.leaf.reserved]
    spare_ports = sum(cage not in spare.closed for cage in cage_of_port)
    per_cage = mode_ports.mode.ports
    host_cages = {cage_of_port[port] for ports in ports_by_slot for port in ports.tolist() if port < len(cage_of_port)}
    uplink_ports = {port for port, cage in enumerate(cage_of_port) if cage in spare.closed and cage not in host_cages}
    count, touched = 0, set[int]()
    for leaf in range(first_leaf, first_leaf + unit.pool.leaves):
        box, switch = divmod(leaf, mode_ports.model.switches)
        site = fabric.pins.site.ports.get(fabric.baseline.leaves[box]) if box < len(fabric.baseline.leaves) else None
        if not site:
            continue
        first_port = switch * mode_ports.ports_per_switch
        dead = {port for port in usable if dead_at(site.dead, mode_ports, first_port + port)}
        # No host shares a cage with an uplink, so dead uplinks cost whole cages.
        cost = len(dead - uplink_ports) + ceil(len(dead & uplink_ports) / per_cage) * per_cage
        count = max(count, ceil((cost - spare_ports) / links))  # Spare ports make up for dead ones first.
        names = mode_ports.cages.port_names(mode_ports.mode, fabric.keys.protocol)
        taken = {name for name, _ in (*site.moved.values(), *site.plugged.values())}
        lost = dead | {port for port in usable if names[first_port + port] in taken}
        touched |= {slot for slot, ports in enumerate(ports_by_slot) if not lost.isdisjoint(ports.tolist())}
    vacant = {slot: host for slot, (_, host) in enumerate(unit.slots) if not host or host in omitted}
    return sorted(vacant, key=lambda slot: (vacant[slot] in omitted, slot not in touched, -slot))[:count]
