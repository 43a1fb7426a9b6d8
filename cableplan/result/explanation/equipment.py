"""What the plan says of a whole device, panel or rack."""

from cableplan.core.plan_tables import Devices, Ends, Modules, Power, Racks
from cableplan.core.rows import take
from cableplan.core.tables import records
from cableplan.result.explanation.records import Facts, where
from cableplan.result.joins import module_rows
from cableplan.result.link_ends import peers_of
from cableplan.result.lookup.plan_index import PlanIndex
from cableplan.result.ports import Ports
from cableplan.result.totals.power import RackPower, rack_power


def device_facts(index: PlanIndex, name: str) -> Facts:
    """Its `ports` with their modules and far ends. A panel has no ports, so the `ends` in it are given too."""
    plan = index.plan
    ports = index.ports.join(peers_of(plan, index.ports))[index.ports[Ports.device] == name]
    module = take(plan.modules[Modules.part], module_rows(plan, ports[Ports.device], ports[Ports.cage]), "")
    ends = [with_links(index, end) for end in where(plan.ends, Ends.device, [name])]
    return _devices(index, Devices.device, name)[0] | {"ports": records(ports.assign(module=module)), "ends": ends}


def rack_facts(index: PlanIndex, name: str) -> Facts:
    (rack,) = where(index.plan.racks, Racks.rack, [name])
    (load,) = where(rack_power(index.plan), RackPower.rack, [name])
    devices = sorted(_devices(index, Devices.rack, name), key=lambda device: -device[Devices.u])
    return rack | load | {"devices": devices}


def with_links(index: PlanIndex, end: Facts) -> Facts:
    """A spare leg has none."""
    return end | {"links": list(index.links_through([end[Ends.cable]], [end[Ends.end]]))}


def _devices(index: PlanIndex, column: str, value: str) -> list[Facts]:
    devices = index.plan.devices[index.plan.devices[column] == value]
    return records(devices.merge(index.plan.power.drop(columns=Power.rack), how="left", on=Devices.device))
