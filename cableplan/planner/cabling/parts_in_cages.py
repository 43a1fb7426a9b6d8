"""Which parts sit in which cages."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cableplan.catalog.models import CageType
from cableplan.catalog.parts import Part
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import arrays
from cableplan.media.tables import NOWHERE, ChosenEnds, ChosenModules
from cableplan.planner.cabling.final_lengths import Cabling


class PartInCages(NamedTuple):
    cage: CageType
    protocol: str
    part: Part
    plugs: int


def parts_in_cages(cabling: Cabling) -> Iterator[PartInCages]:
    """How many modules and cable plugs of each part are in each type of cage."""
    selection, types, end = cabling.selection, cabling.cage[Cages.type], cabling.end
    protocols, protocol = np.zeros(len(types), np.int64), cabling.wire[Wires.protocol]
    numbers, examples = group_ids(protocol)
    protocols[cabling.wire[Wires.a_cage]] = protocols[cabling.wire[Wires.z_cage]] = numbers
    module, plugs = arrays(selection.modules), (end[ChosenEnds.cage] != NOWHERE) & (end[ChosenEnds.receptacle] == "")
    families = [cable for cable, _ in selection.cable_items]
    for cages, items, parts in (
        (module[ChosenModules.cage], module[ChosenModules.item], selection.module_items),
        (end[ChosenEnds.cage][plugs], cabling.cable_item[end[ChosenEnds.cable][plugs]], families),
    ):
        alike, first = group_ids(types[cages], protocols[cages], items)
        for row, count in zip(first.tolist(), np.bincount(alike).tolist(), strict=True):
            cage = cabling.link_lengths.wiring.cage_types[types[cages[row]]]
            yield PartInCages(cage, protocol[examples[protocols[cages[row]]]], parts[items[row]], count)
