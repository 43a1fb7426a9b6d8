"""The sheets of ports: the look-up from a host's names for a port, and the state of every port."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Modules
from cableplan.core.rows import group_ids, index_of, take
from cableplan.core.tables import Arrays, arrays
from cableplan.core.units import format_speed
from cableplan.outputs.common_fields import if_any, port_addresses, rack_fields
from cableplan.outputs.wording import with_commas, worded
from cableplan.outputs.workbook import Field, Sheet
from cableplan.result.joins import module_rows
from cableplan.result.link_ends import Peers, peers_of
from cableplan.result.plan import Plan
from cableplan.result.ports import Ports


def port_sheets(plan: Plan, ports: pd.DataFrame) -> Iterator[Sheet]:
    port, peer = arrays(ports), arrays(peers_of(plan, ports))
    hosts = plan.devices.loc[plan.devices[Devices.role] == "host", Devices.device]
    linked = np.flatnonzero((index_of(hosts, port[Ports.device]) >= 0) & (peer[Peers.peer_device] != ""))
    host_ids, _ = group_ids(port[Ports.device][linked])
    by_host_and_gpu = linked[np.lexsort((port[Ports.gpu][linked], host_ids))]
    yield _host_ports(plan, port.at(by_host_and_gpu), peer.at(by_host_and_gpu))
    yield _all_ports(plan, port, peer)


def _host_ports(plan: Plan, host: Arrays, peer: Arrays) -> Sheet:
    module = module_rows(plan, host[Ports.device], host[Ports.cage])
    fields = [
        Field("Host", host[Ports.device]),
        Field("OS name", host[Ports.port]),
        *if_any(Field("Other names", with_commas(host[Ports.aliases]))),
        Field("RDMA name", host[Ports.rdma_name]),
        Field("GPU", host[Ports.gpu], note="From 0. Empty where the model does not say which GPU a port serves."),
        Field("Rail", host[Ports.rail], note="From 0."),
        Field("Faceplate", host[Ports.label]),
        *if_any(Field("IP address", port_addresses(plan, host))),
        *rack_fields(plan, host[Ports.device]),
        Field("Cable", peer[Peers.cable]),
        Field("Module", take(plan.modules[Modules.part], module, "")),
        Field("Link", host[Ports.link]),
        Field("Fabric", peer[Peers.fabric]),
        Field("Far device", peer[Peers.peer_device]),
        Field("Far port", peer[Peers.peer_port]),
        *rack_fields(plan, peer[Peers.peer_device], "Far"),
    ]
    about = "From a host's OS name, RDMA name, GPU or rail to the cable."
    return Sheet("Host ports", fields, about, frozen=2, ruled_by="Host")


def _all_ports(plan: Plan, port: Arrays, peer: Arrays) -> Sheet:
    fields = [
        Field("Device", port[Ports.device]),
        Field("Port", port[Ports.port]),
        *if_any(Field("Other names", with_commas(port[Ports.aliases]))),
        Field("Faceplate", port[Ports.label]),
        Field("Form", port[Ports.form]),
        Field("State", port[Ports.state], tones={"free": "good", "reserved": "warn", "disabled": "quiet"}),
        *if_any(Field("Why", port[Ports.purpose])),
        Field("Mode", port[Ports.mode], note="How its cage is split. A free cage is shown in its group's usual mode."),
        Field("Speed", worded(format_speed, port[Ports.speed_gbps])),
        Field("FEC", port[Ports.fec], note="What the port is set to. It is none where the module runs its own."),
        *if_any(Field("IP address", port_addresses(plan, port))),
        Field("Fabric", peer[Peers.fabric]),
        Field("Link", port[Ports.link]),
        Field("Cable", peer[Peers.cable], note="The one that is plugged in at this end."),
        Field("Far device", peer[Peers.peer_device]),
        Field("Far port", peer[Peers.peer_port]),
    ]
    about = "Every port, as used, free, reserved or disabled, with its mode and FEC."
    return Sheet("Ports", fields, about, frozen=2, ruled_by="Device")
