"""Marking the wires that an issued plan has, with their parts."""

from dataclasses import replace

import numpy as np

from cableplan.core.pins import KeptLinks, Pins
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import arrays, pair_off
from cableplan.topology.runs import Wiring


def with_pins(wiring: Wiring, pins: Pins) -> Wiring:
    if pins.links.empty:
        return wiring
    wire, link, device = arrays(wiring.wires), arrays(pins.links), wiring.cages[Cages.device].to_numpy()
    kept = pair_off(
        [device[wire[Wires.a_cage]], wire[Wires.a_port], device[wire[Wires.z_cage]], wire[Wires.z_port]],
        [link[name] for name in (KeptLinks.a_device, KeptLinks.a_port, KeptLinks.z_device, KeptLinks.z_port)],
    )
    issued = {Wires.kept: kept, Wires.kept_parts: np.append(link[KeptLinks.parts], "")[kept]}
    return replace(wiring, wires=Wires.frame(wire | issued))
