"""The sheets of ports: the look-up from a host's names for a port, and the state of every port."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Modules
from cableplan.core.rows import index_of, take
from cableplan.core.tables import arrays
from cableplan.core.units import format_speed
from cableplan.outputs.common_fields import if_any, rack_fields
from cableplan.outputs.wording import worded
from cableplan.outputs.workbook import Field, Sheet
from cableplan.result.link_ends import Peers, peers_of
from cableplan.result.lookups import module_rows
from cableplan.result.plan import Plan
from cableplan.result.ports import Ports


def port_sheets(plan: Plan, ports: pd.DataFrame) -> list[Sheet]:
    port, peer = arrays(ports), arrays(peers_of(plan, ports))
    fabric, cable, far_device, far_port = (
        peer[name] for name in (Peers.fabric, Peers.cable, Peers.peer_device, Peers.peer_port)
    )
    aliases = worded(lambda names: names.replace(";", ", "), port[Ports.aliases])
    every = [
        Field("Device", port[Ports.device]),
        Field("Port", port[Ports.port]),
        *if_any(Field("Other names", aliases)),
        Field("Faceplate", port[Ports.label]),
        Field("Form", port[Ports.form]),
        Field("State", port[Ports.state], tones={"free": "good", "reserved": "warn", "disabled": "quiet"}),
        *if_any(Field("Why", port[Ports.purpose])),
        Field("Mode", port[Ports.mode], note="How its cage is split. A free cage is shown in its group's usual mode."),
        Field("Speed", worded(format_speed, port[Ports.speed_gbps])),
        Field("FEC", port[Ports.fec], note="What the port is set to. It is none where the module runs its own."),
        Field("Fabric", fabric),
        Field("Link", port[Ports.link]),
        Field("Cable", cable, note="The one that is plugged in at this end."),
        Field("Far device", far_device),
        Field("Far port", far_port),
    ]
    hosts = plan.devices.loc[plan.devices[Devices.role] == "host", Devices.device]
    wanted = np.flatnonzero((index_of(hosts, port[Ports.device]) >= 0) & (far_device != ""))
    wanted = wanted[np.lexsort((port[Ports.gpu][wanted], pd.factorize(port[Ports.device][wanted])[0]))]
    host = arrays(ports, wanted)
    module = module_rows(plan, host[Ports.device], host[Ports.cage])
    of_hosts = [
        Field("Host", host[Ports.device]),
        Field("OS name", host[Ports.port]),
        *if_any(Field("Other names", aliases[wanted])),
        Field("RDMA name", host[Ports.rdma_name]),
        Field("GPU", host[Ports.gpu], note="From 0. Empty where the model does not say which GPU a port serves."),
        Field("Rail", host[Ports.rail], note="From 0."),
        Field("Faceplate", host[Ports.label]),
        *rack_fields(plan, host[Ports.device]),
        Field("Cable", cable[wanted]),
        Field("Module", take(plan.modules[Modules.part], module, "")),
        Field("Link", host[Ports.link]),
        Field("Fabric", fabric[wanted]),
        Field("Far device", far_device[wanted]),
        Field("Far port", far_port[wanted]),
        *rack_fields(plan, far_device[wanted], "Far"),
    ]
    return [
        Sheet("Host ports", of_hosts, "From a host's OS name, RDMA name, GPU or rail to the cable.", 2, "Host"),
        Sheet("Ports", every, "Every port, as used, free, reserved or disabled, with its mode and FEC.", 2, "Device"),
    ]
