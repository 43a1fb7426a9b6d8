"""How the hosts of a fabric meet its leaves."""

from dataclasses import dataclass

import numpy as np

from cableplan.core.tables import Ints
from cableplan.design.resolved import Batch, Design, known
from cableplan.topology.banks import Bank, banks_of, best_pair


@dataclass(frozen=True)
class Attachment:
    hosts: Batch
    bank: Bank
    leaf_of_port: Ints  # for each port of the bank, its leaf within the unit: plane by plane, then rail by rail


@dataclass(frozen=True)
class Access:
    attachments: tuple[Attachment, ...]
    leaf_bank: Bank
    planes: int
    rails: int
    links_per_leaf: int  # from one host

    @property
    def slots(self) -> int:
        return sum(len(attachment.hosts.slots) for attachment in self.attachments)


def plan_access(design: Design, name: str) -> Access:
    fabric = design.keys.fabrics[name]
    pairs: list[tuple[Batch, Bank, Bank]] = []
    for written, attach in fabric.attach.items():
        path = ("fabrics", name, "attach", written)
        hosts = design.hosts[known(written, design.hosts)]
        gbps = attach.speed or fabric.speed
        host_banks = banks_of(
            design, path, hosts.model_name, gbps, fabric.protocol, known(attach.ports, hosts.model.ports)
        )
        leaf_banks = banks_of(design, ("fabrics", name, "leaf", "model"), fabric.leaf.model, gbps, fabric.protocol)
        pairs.append((hosts, *best_pair(host_banks, leaf_banks)))
    if len({(host.capacity, leaf.group_name, leaf.mode) for _, host, leaf in pairs}) > 1:
        offers = "; ".join(f"{hosts.model_name} has {bank}" for hosts, bank, _ in pairs)
        raise design.refusal(
            ("fabrics", name, "attach"),
            f"hosts that share leaves need the same ports and lanes ({offers}); give each kind a fabric of its own",
        )
    _, first, leaf_bank = pairs[0]
    per_plane = _divide(design, name, "planes", first.capacity, fabric.planes, "attached ports")
    rails = fabric.rails or per_plane
    links_per_leaf = _divide(design, name, "rails", per_plane, rails, "ports in a plane")
    attachments = []
    for hosts, bank, _ in pairs:
        stated = bank.group.rails or ()
        order = np.array(stated) if len(stated) == bank.capacity else np.arange(bank.capacity)
        attachments.append(
            Attachment(hosts, bank, order % fabric.planes * rails + order // fabric.planes // links_per_leaf)
        )
    return Access(tuple(attachments), leaf_bank, fabric.planes, rails, links_per_leaf)


def _divide(design: Design, fabric: str, key: str, ports: int, parts: int, noun: str) -> int:
    if ports % parts:
        choices = ", ".join(map(str, divisors(ports)))
        raise design.refusal(
            ("fabrics", fabric, key), f"a host's {ports} {noun} do not divide over {parts} {key}; choose from {choices}"
        )
    return ports // parts


def divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]
