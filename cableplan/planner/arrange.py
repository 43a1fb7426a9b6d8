"""The stages that decide which devices there are, where they stand, and which of their ports are joined."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.plan_tables import Devices
from cableplan.core.rows import index_of
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import arrays
from cableplan.design.resolved import Design
from cableplan.floor.layout import Layout, place, racks_of
from cableplan.planner.progress import announce
from cableplan.topology.cluster import Cluster, size
from cableplan.topology.link_blocks import Wiring
from cableplan.topology.slots_by_rack import with_slots_by_rack
from cableplan.topology.wiring import assign_ports


def arrange(
    design: Design, pins: BaselinePins, *, by_rack: Mapping[str, Collection[str]] | None = None
) -> tuple[Cluster, Layout, Wiring]:
    """`by_rack` names, by fabric, hosts that are to share their leaves' cages only with hosts of their own rack."""
    pins = pins.on_planned_ports()
    announce("Sizing")
    cluster = size(design, pins, lambda batches: racks_of(design, batches, pins))
    announce("Placing")
    layout = place(design, cluster.batches, pins)
    announce("Assigning ports")
    for fabric, hosts in (by_rack or {}).items():
        rack_of = dict(zip(layout.devices[Devices.device], layout.devices[Devices.rack], strict=True))
        sized = with_slots_by_rack(cluster.fabrics[fabric], hosts, rack_of)
        cluster = cluster._replace(fabrics={**cluster.fabrics, fabric: sized})
    wiring, phases = assign_ports(design, cluster, pins)
    return cluster, replace(layout, devices=_as_wired(layout.devices, wiring, phases)), wiring


def _as_wired(devices: pd.DataFrame, wiring: Wiring, phases: Mapping[str, int]) -> pd.DataFrame:
    """The devices, each with its phase and the fabrics that it has links in."""
    fabrics = np.full(len(devices), "", object)
    device = index_of(devices[Devices.device], wiring.cages[Cages.device])
    for name, wires in wiring.wires.groupby(Wires.fabric, sort=False):
        rows = np.unique(device[wires[[Wires.a_cage, Wires.z_cage]].to_numpy()])
        fabrics[rows] = [f"{before};{name}" if before else name for before in fabrics[rows]]
    phase = [phases[name] for name in devices[Devices.device]]
    return Devices.frame(arrays(devices) | {Devices.fabrics: fabrics, Devices.phase: phase})
