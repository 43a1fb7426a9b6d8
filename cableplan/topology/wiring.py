"""The port-assigning stage: every link of a sized cluster, port to port."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.plan_tables import Reserved
from cableplan.core.site_pins import SitePorts
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Texts
from cableplan.design.batches import Batch
from cableplan.design.resolved import Design
from cableplan.topology.cluster import Cluster
from cableplan.topology.hosts import wire_hosts
from cableplan.topology.link_blocks import BlockEnd, LinkBlock, Wiring, tabulate
from cableplan.topology.phases import device_phases
from cableplan.topology.relocation import relocate
from cableplan.topology.restated import extra_links, with_listed
from cableplan.topology.rewiring import are_issued, cages_in_use, keep_issued_ports
from cableplan.topology.sized import Sized, SwitchEnd
from cableplan.topology.striping import ends_in_cards, report_one_card, striped


def assign_ports(design: Design, cluster: Cluster, pins: BaselinePins) -> tuple[Wiring, dict[str, int]]:
    """The wiring, and the phase of every device."""
    blocks = [
        block for name, sized in cluster.fabrics.items() for block in _link_blocks(design, sized, cluster.tiers[name])
    ]
    reserved = _reserved(cluster)
    closed = set(zip(reserved[Reserved.device], reserved[Reserved.cage], strict=True))
    for number, block in enumerate(blocks if pins.fabrics else ()):
        if block.tier != cluster.fabrics[block.fabric].fabric.edge:
            blocks[number] = keep_issued_ports(block, [*blocks[:number], *blocks[number + 1 :]], closed, pins.links)
    listing = partial(_listed, design, cluster)
    for number, block in enumerate(blocks):
        if ends_in_cards(block):
            others = [*blocks[:number], *blocks[number + 1 :], *extra_links(blocks, listing)]
            phases = device_phases(design, cluster.batches, blocks)
            blocks[number] = striped(block, are_issued(block, pins.links), closed | cages_in_use(others), phases)
            report_one_card(cluster.fabrics[block.fabric].fabric, blocks[number])
    blocks = with_listed(blocks, listing) if design.links else blocks
    phases = device_phases(design, cluster.batches, blocks)
    blocks, moves = relocate(blocks, _site_ports(cluster, pins), closed, phases)
    blocks.sort(key=lambda block: list(design.keys.fabrics).index(block.fabric))
    return tabulate(blocks, phases, reserved)._replace(moves=moves), phases


def _site_ports(cluster: Cluster, pins: BaselinePins) -> dict[str, SitePorts]:
    """What the site said of a device does not hold for one of another model that takes its name."""
    site = pins.site.ports
    models = {name: batch.model_name for batch in cluster.batches for name in batch.names if name in site}
    return {name: site[name] for name, model in models.items() if pins.models.get(name, model) == model}


def _listed(design: Design, cluster: Cluster, generated: Sequence[LinkBlock]) -> list[LinkBlock]:
    """The links of the design's sheets. One that wants a generated link's port is refused."""
    if not design.links:
        return []
    from cableplan.topology.listed import Lister

    lister = Lister(design, cluster.batches, generated)
    return [block for name in design.links for block in lister.blocks(name)]


def _link_blocks(design: Design, sized: Sized, tiers: Mapping[str, Batch]) -> Iterator[LinkBlock]:
    fabric = sized.fabric

    def on_devices(end: SwitchEnd) -> BlockEnd:
        # A box may hold several switches, whose ports follow one another.
        device, in_box = divmod(end.switch, end.mode_ports.model.switches)
        return BlockEnd(
            end.mode_ports, tiers[end.tier].names, device, end.port + in_box * end.mode_ports.ports_per_switch
        )

    def block(tier: str, a: BlockEnd, z: SwitchEnd) -> LinkBlock:
        rules = design.part_rules(fabric.keys.parts, fabric.keys.tiers[z.tier].parts)
        status: dict[str, Texts] = {Wires.status: np.full(len(a.port), rules.status, object)} if rules.status else {}
        return LinkBlock(fabric.name, tier, fabric.keys.protocol, rules, a, on_devices(z), status)

    for links in wire_hosts(fabric, sized.access, sized.switches[fabric.edge], sized.host_slots):
        each = links.attachment
        for number, mode_ports in enumerate(each.port_groups):
            own = each.port_group[links.port] == number
            hosts = BlockEnd(mode_ports, each.hosts.names, links.host[own], each.ports[links.port[own]])
            leaves = SwitchEnd(fabric.edge, each.leaf_mode_ports, links.leaf[own], links.leaf_port[own])
            yield block(fabric.edge, hosts, leaves)
    for joined in sized.wire_switches():
        yield block(joined.tier, on_devices(joined.a), joined.z)


def _reserved(cluster: Cluster) -> pd.DataFrame:
    return Reserved.of_rows(
        {Reserved.device: device, Reserved.cage: group.cage_names[index], Reserved.purpose: purpose}
        for name, sized in cluster.fabrics.items()
        for tier, switch in sized.switches.items()
        for device in cluster.tiers[name][tier].names
        for (group, first), purpose in switch.reserved.items()
        for index in range(first, len(group), max(len(group) // switch.down.model.switches, 1))
    )
