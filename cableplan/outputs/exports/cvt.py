"""The unified topology workbook of NVIDIA's Cable Validation Tool."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from cableplan.catalog.forms import GENERIC
from cableplan.core.errors import some
from cableplan.core.plan_tables import Cables, Devices, Ends, Links, Modules, Racks
from cableplan.core.tables import Texts, arrays
from cableplan.outputs.exports.export import Export
from cableplan.outputs.exports.wired_ports import WiredPorts, wired_ports, without_rdma_names
from cableplan.outputs.workbook import Field, Sheet, write_plain_workbook
from cableplan.result.link_ends import link_ports
from cableplan.result.plan import Plan
from cableplan.result.port_numbers import infiniband_numbers


def cvt(plan: Plan) -> Export:
    ports = wired_ports(plan)
    nodes = plan.devices[plan.devices[Devices.device].isin(ports[WiredPorts.device][ports[WiredPorts.link] != ""])]
    sheets = [_nodes(plan, nodes), _links(plan, ports), _floor(plan, nodes), _profiles(ports)]
    notes = ["Fill in IP and CredentialProfile on the Nodes sheet if the tool needs them to reach the devices."]
    if models := without_rdma_names(ports):
        notes.append(f"Fill in RDMAName on the Server Profile sheet for {some(models)}: InfiniBand hosts need it.")
    return Export({"cvt-topology.xlsx": partial(write_plain_workbook, sheets=sheets)}, notes)


def _sheet(title: str, columns: dict[str, Any]) -> Sheet:
    count = max(len(values) for values in columns.values() if not isinstance(values, str))
    filled = {header: [cells] * count if isinstance(cells, str) else cells for header, cells in columns.items()}
    return Sheet(title, [Field(header, np.asarray(cells)) for header, cells in filled.items()])


def _nodes(plan: Plan, nodes: pd.DataFrame) -> Sheet:
    models = [plan.manifest.models[name] for name in nodes[Devices.model]]
    is_host = (nodes[Devices.role] == "host").to_numpy()
    systems = np.array([model.os or "" for model in models], object)
    return _sheet(
        "Nodes",
        {
            "FabricId": plan.name,
            "Rack": nodes[Devices.rack],
            "Unit": nodes[Devices.u].where(nodes[Devices.u] > 0),
            "TrayIndex": "",
            "NodeName": nodes[Devices.device],
            "NodeType": np.where(is_host, "host", "switch").astype(object),
            "NodeOs": systems,
            "NodeModel": nodes[Devices.model],
            "ServerProfile": nodes[Devices.model].where(is_host, ""),
            "Managed": np.where(is_host | (systems != ""), "yes", "no").astype(object),
            "CredentialProfile": "",
            "IP": "",
        },
    )


def _links(plan: Plan, ports: pd.DataFrame) -> Sheet:
    port, numbers = arrays(ports), infiniband_numbers(plan, ports)
    # A port with a flat InfiniBand number goes by that, except under NVOS.
    by_name = ports[WiredPorts.model].isin([name for name, model in plan.manifest.models.items() if model.os == "nvos"])
    names = np.where((numbers > 0) & ~by_name, numbers.astype(str).astype(object), port[WiredPorts.port])
    parts = _parts_in_cages(plan, ports)
    a, z = link_ports(plan, ports)
    return _sheet(
        "Links",
        {
            "A-Node": port[WiredPorts.device][a],
            "A-Port": names[a],
            "Z-Node": port[WiredPorts.device][z],
            "Z-Port": names[z],
            "Protocol": plan.links[Links.protocol].replace("infiniband", "ib"),
            "A-Module-PN": parts[a],
            "Z-Module-PN": parts[z],
            "Source-Ref": np.arange(len(a)) + 2,  # its line in tables/links.csv
        },
    )


def _parts_in_cages(plan: Plan, ports: pd.DataFrame) -> Texts:
    """The part number that each port's cage should report. A generic part has none that a module could."""
    cage, named = [Modules.device, Modules.cage], [Modules.vendor, Modules.part]
    plugs = plan.ends[(plan.ends[Ends.receptacle] == "") & (plan.ends[Ends.connector] != "RJ45")][[Ends.cable, *cage]]
    plugs = plugs.merge(plan.cables[[Cables.cable, *named]], validate="many_to_one")
    parts = pd.concat([plan.modules[cage + named], plugs[cage + named]]).drop_duplicates(cage)
    found = ports[cage].merge(parts[parts[Modules.vendor] != GENERIC], how="left", validate="many_to_one")
    return found[Modules.part].fillna("").to_numpy()


def _floor(plan: Plan, nodes: pd.DataFrame) -> Sheet:
    racks = plan.racks[plan.racks[Racks.rack].isin(nodes[Devices.rack])]
    with_gpus = nodes[Devices.model].isin([name for name, model in plan.manifest.models.items() if model.gpus])
    has_gpus = racks[Racks.rack].isin(nodes[Devices.rack][with_gpus])
    return _sheet(
        "DC Floor Layout",
        {
            "FabricId": plan.name,
            "DataHall": racks[Racks.room].replace("", plan.name),
            "ScalableUnit": "",
            "Rack": racks[Racks.rack],
            "RackType": np.where(has_gpus, "GPURack", "NetworkRack").astype(object),
            "RackGroup": "",
        },
    )


def _profiles(ports: pd.DataFrame) -> Sheet:
    used = ports[(ports[WiredPorts.is_host] > 0) & (ports[WiredPorts.link] != "")]
    kinds = used.drop_duplicates([WiredPorts.model, WiredPorts.port]).sort_values(WiredPorts.model, kind="stable")
    names, rdma = kinds[WiredPorts.port], kinds[WiredPorts.rdma_name]
    return _sheet(
        "Server Profile",
        {
            "ServerProfile": kinds[WiredPorts.model],
            "PhysicalPort": kinds[WiredPorts.label],
            "RDMAName": rdma.mask((rdma == "") & names.str.match(r"mlx\d"), names),
            "CustomNICName": "",
            "NICOSName": names,
            "PCIAddress": "",
        },
    )
