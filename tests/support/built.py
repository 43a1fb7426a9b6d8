"""A planned InfiniBand fabric as somebody built it, and what ibnetdiscover would say of it."""

from collections import defaultdict

import cableplan
from support import csv_rows, run, save

# From the DGX H100 user guide.
ADAPTERS = {"ibp24s0": 0, "ibp64s0": 3, "ibp79s0": 4, "ibp94s0": 5, "ibp154s0": 6, "ibp192s0": 9, "ibp206s0": 10}
ADAPTERS["ibp220s0"] = 11


def _end(device, port):
    """A node's description and port number. IB1/3/2 is port 6 of a two-port cage, and IB1/3 is port 3."""
    if not port.startswith("IB1/"):
        return f"{device} mlx5_{ADAPTERS[port]}" if port in ADAPTERS else f"{device} {port}", 1
    cage, *slot = map(int, port.split("/")[1:])
    return f"MF0;{device}:MQM9700/U1", 2 * (cage - 1) + slot[0] if slot else cage


class Built:
    """`wires` holds the two ends and the rate of each link, by its id."""

    def __init__(self, folder, rate="4xNDR", radix=64):
        self.plan, self.radix = cableplan.load_plan(folder), radix
        self.links = self.plan.links.set_index("link")
        self.wires = {
            row.Index: [_end(row.a_device, row.a_port), _end(row.z_device, row.z_port), rate]
            for row in self.links.itertuples()
        }

    def at(self, device, port):
        links = self.links
        here = ((links.a_device == device) & (links.a_port == port)) | (
            (links.z_device == device) & (links.z_port == port)
        )
        return links.index[here].item()

    def cable(self, link):
        return self.plan.hops.cable[self.plan.hops.link == link].item()

    def place(self, device):
        row = self.plan.devices.set_index("device").loc[device]
        return f"{row.rack} U{row.u:02}"

    def swap(self, one, other, side=1):
        self.wires[one][side], self.wires[other][side] = self.wires[other][side], self.wires[one][side]

    def rename(self, old, new):
        for wire in self.wires.values():
            wire[:2] = [(description.replace(old, new), port) for description, port in wire[:2]]

    def text(self, describe=str):
        ports = defaultdict(dict)
        for a, z, rate in self.wires.values():
            ports[a[0]][a[1]], ports[z[0]][z[1]] = (z, rate), (a, rate)
        nodes = sorted(ports, key=lambda node: not node.startswith("MF0"))
        guids = {node: f"{'S' if node.startswith('MF0') else 'H'}-{n:016x}" for n, node in enumerate(nodes, 1)}
        records = []
        for node in nodes:
            kind, own = (f"Switch\t{self.radix}", "") if node.startswith("MF0") else ("Ca\t1", "lid 1 lmc 0 ")
            lines = [f'{kind} "{guids[node]}"\t\t# "{describe(node)}"']
            for port, ((peer, peer_port), rate) in sorted(ports[node].items()):
                lines.append(f'[{port}]\t"{guids[peer]}"[{peer_port}]\t\t# {own}"{describe(peer)}" lid 1 {rate}')
            records.append("\n".join(lines))
        return "\n\n".join(records) + "\n"


def verify(folder, source, files, *options):
    """The command's result, and the rows of its table."""
    paths = [save(text, folder, name) for name, text in files.items()]
    table = folder / "verified.csv"
    table.unlink(missing_ok=True)
    result = run("verify", source, *paths, "-o", table, *options)
    return result, csv_rows(table) if table.exists() else None


def faults(rows):
    return {row["link"] or (row["a_device"], row["a_port"]): row["status"] for row in rows if row["status"] != "ok"}
