"""Topology files, which switches and InfiniBand tools check their cabling against."""

import re
from collections import defaultdict
from itertools import starmap
from string import ascii_uppercase

import numpy as np
import pandas as pd

from cableplan.core.errors import some
from cableplan.core.graphs import components
from cableplan.core.plan_tables import Devices, Links
from cableplan.core.rows import group_ids, rank_within
from cableplan.core.tables import Bools, Ints, Texts, arrays, texts
from cableplan.outputs.exports.export import Export, file_name, links_of, refuse_names, stamp, text_file
from cableplan.outputs.exports.wired_ports import WiredPorts, wired_ports, without_rdma_names
from cableplan.result.link_ends import link_ports
from cableplan.result.plan import Plan
from cableplan.result.port_numbers import infiniband_numbers

_HOST_TYPE = "HCA_mlx5_3"  # as in NVIDIA's example, whose hosts have mlx5_0 to mlx5_2


def ptm(plan: Plan) -> Export:
    links = plan.links.iloc[links_of(plan, "ethernet", "ptm")]
    ends = links[[Links.a_device, Links.a_port, Links.z_device, Links.z_port]].to_numpy()
    refuse_names(ends.ravel(), re.compile(r'["\\]').search, "ptm", "a name in a graph cannot hold a quote or backslash")
    hosts = set(plan.devices[Devices.device][plan.devices[Devices.role] == "host"])
    names = set(ends[:, ::2].ravel())
    dotted, switches = {name for name in names if "." in name}, names - hosts

    def edge(a: str, a_port: str, z: str, z_port: str) -> str:
        # Only switches run PTM, so a host's name alone decides how its edge is compared.
        neighbors = {a, z} & hosts or {a, z}
        # lldpd on a host sends a MAC address as its port's id, and the port's name as its description.
        options = ["match_type=portdescr"] * bool({a, z} & hosts) + ["match_hostname=fqdn"] * bool(neighbors & dotted)
        return f'  "{a}":"{a_port}" -- "{z}":"{z_port}"' + f' [LLDP="{",".join(options)}"]' * bool(options)

    # By default a switch looks for itself, and for each neighbor, by the part of the name before the first dot.
    settings = ['  hostnametype="fqdn"'] if switches & dotted else []
    settings += ['  LLDP="match_hostname=fqdn"'] if names == dotted else []
    notes = []
    if switches & dotted and (short := sorted(switches - dotted)):
        notes.append(f"PTM looks for switches by their full names here, so {some(short)} must have no domain.")
    lines = [f"# {stamp(plan)}", "graph G {", *settings, *starmap(edge, ends), "}"]
    return Export({"topology.dot": text_file(lines)}, notes)


def _split_boxes(plan: Plan, ports: pd.DataFrame, numbers: Ints) -> tuple[Texts, Ints]:
    """Each port's switch and its number there. A box of two switches, such as the Q3200, is NAME-A and NAME-B."""
    device, numbers = ports[WiredPorts.device].to_numpy(copy=True), numbers.copy()
    switches = ports[WiredPorts.model].map({name: model.switches for name, model in plan.manifest.models.items()})
    rows = np.flatnonzero((switches.to_numpy() > 1) & (numbers > 0))
    box = group_ids(device[rows])[0]
    cage, first_of_cage = group_ids(device[rows], ports[WiredPorts.cage].to_numpy()[rows])
    # The switches of a box share its cages equally, in order.
    cage_in_box, cages_of_box = rank_within(box[first_of_cage])[cage], np.bincount(box[first_of_cage])[box]
    switch_in_box = cage_in_box * switches.to_numpy()[rows] // cages_of_box
    device[rows] += texts(f"-{ascii_uppercase[index]}" for index in switch_in_box)
    # Each numbers its own ports from 1.
    switch, first_port = group_ids(device[rows])
    numbers[rows] -= numbers[rows][first_port][switch] - 1
    return device, numbers


def _subnets(device: Texts, is_host: Bools, a: Ints, z: Ints) -> Ints:
    """A number for the subnet of each link between the ports `a` and `z`. All links from host to host share -1."""
    # Nothing passes between a host's adapters, so each of its ports is a node of its own.
    node = np.where(is_host, len(device) + np.arange(len(device)), pd.factorize(device)[0])
    subnet_of_node = components(node[a], node[z], 2 * len(device))
    return np.where(is_host[a] & is_host[z], -1, subnet_of_node[node[a]])


def topo(plan: Plan) -> Export:
    """A file for each subnet, since the tools see one at a time."""
    rows = links_of(plan, "infiniband", "topo")
    ports = wired_ports(plan)
    port, (device, numbers) = arrays(ports), _split_boxes(plan, ports, infiniband_numbers(plan, ports))
    a, z = (end[rows] for end in link_ports(plan, ports))
    is_host = port[WiredPorts.is_host] > 0
    adapter = np.where(port[WiredPorts.rdma_name] != "", port[WiredPorts.rdma_name], port[WiredPorts.port])
    name = np.where(is_host, adapter + "/P1", "P" + numbers.astype(str).astype(object))
    both = np.r_[a, z]
    refuse_names(np.r_[device[both], name[both]], re.compile(r"\s").search, "topo", "a name there cannot hold a space")
    types = {key: "_".join((model.aliases or [key])[0].split()) for key, model in plan.manifest.models.items()}
    kind = np.where(is_host, _HOST_TYPE, ports[WiredPorts.model].map(types))

    # A link is listed under each switch that it reaches, or under both hosts where it reaches none.
    subnet = _subnets(device, is_host, a, z)
    fabrics: dict[str, dict[int, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
    for fabric, part, one, other in zip(plan.links[Links.fabric].to_numpy()[rows], subnet, a, z, strict=True):
        fabrics[fabric][part] += [ends for ends in ((one, other), (other, one)) if part < 0 or not is_host[ends[0]]]

    def blocks(pairs: list[tuple[int, int]]) -> list[str]:
        lines, current = [f"# {stamp(plan)}"], ""
        for near, far in sorted(pairs):
            if device[near] != current:
                current = device[near]
                lines += ["", f"{kind[near]} {current}"]
            lanes = port[WiredPorts.lanes][near]
            arrow = f"-{lanes}x-{port[WiredPorts.speed_gbps][near] // lanes}G->" if lanes else "->"
            lines.append(f"   {name[near]} {arrow} {kind[far]} {device[far]} {name[far]}")
        return lines

    files = {
        file_name(f"{fabric}-{number}" if len(subnets) > 1 else fabric, ".topo"): text_file(blocks(pairs))
        for fabric, subnets in fabrics.items()
        for number, pairs in enumerate(subnets.values(), 1)
    }
    models = without_rdma_names(ports)
    note = f"The hosts' ports should be RDMA devices, and {some(models)} has no `rdma_names`: add them to the model."
    halves = list(dict.fromkeys(device[both][device[both] != port[WiredPorts.device][both]]))
    boxes = f"Each switch in a box of several has its own block: {some(halves, 2)}. Rename them as the fabric does."
    return Export(files, [note] * bool(models) + [boxes] * bool(halves))
