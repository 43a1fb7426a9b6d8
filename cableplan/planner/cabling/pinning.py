"""Marking the wires that an issued plan has, with their parts."""

from dataclasses import replace

from cableplan.core.baseline_pins import BaselineLinks, BaselinePins
from cableplan.core.rows import match_rows, take
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import arrays
from cableplan.topology.link_blocks import Wiring


def with_pins(wiring: Wiring, pins: BaselinePins) -> Wiring:
    if pins.links.empty:
        return wiring
    wire, link, device = arrays(wiring.wires), arrays(pins.links), wiring.cages[Cages.device].to_numpy()
    baseline_link = match_rows(
        [device[wire[Wires.a_cage]], wire[Wires.a_port], device[wire[Wires.z_cage]], wire[Wires.z_port]],
        [
            link[name]
            for name in (BaselineLinks.a_device, BaselineLinks.a_port, BaselineLinks.z_device, BaselineLinks.z_port)
        ],
    )
    issued = {
        Wires.baseline_link: baseline_link,
        Wires.baseline_parts: take(link[BaselineLinks.parts], baseline_link, ""),
    }
    return replace(wiring, wires=Wires.frame(wire | issued))
