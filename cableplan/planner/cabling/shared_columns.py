"""The columns that cables and modules both take from their wires and cages."""

import numpy as np

from cableplan.core.plan_tables import Cables
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Arrays, Floats, Ints
from cableplan.media.shared_parts import earliest, least
from cableplan.planner.cabling.final_lengths import Cabling


def from_links(cabling: Cabling, part: Ints, wire: Ints) -> Arrays:
    """The columns that cables and modules take from their wires. `part` and `wire` list which serves which."""
    first = least(part, wire)
    return Arrays(
        {
            Cables.fabric: cabling.wire[Wires.fabric][first],
            Cables.rules: cabling.wire[Wires.rules][first],
            Cables.status: earliest(part, cabling.wire[Wires.status][wire]),
            Cables.phase: least(part, cabling.wire[Wires.phase][wire]),
        }
    )


def watt_limits(cabling: Cabling, cage: Ints) -> Floats:
    """NaN where a cage has no known limit, or is on a panel."""
    limits = [np.nan if kind.max_w is None else kind.max_w for kind in cabling.wiring.cage_types]
    return np.asarray(np.array([*limits, np.nan])[cabling.cage[Cages.type][cage]])
