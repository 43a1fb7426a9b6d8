"""Which parts sit in which cages."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cableplan.catalog.models import CageType
from cableplan.catalog.parts import Part
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import arrays, number_rows
from cableplan.media.tables import NOWHERE, ChosenEnds, ChosenModules
from cableplan.planner.cabling.laying import Cabling


class Seated(NamedTuple):
    cage: CageType
    protocol: str
    part: Part
    plugs: int


def seated_parts(cabling: Cabling) -> Iterator[Seated]:
    """How many modules and cable plugs of each part are in each type of cage."""
    selection, types, end = cabling.selection, cabling.cage[Cages.type], cabling.end
    protocols, protocol = np.zeros(len(types), np.int64), cabling.wire[Wires.protocol]
    numbers, examples = number_rows(protocol)
    protocols[cabling.wire[Wires.a_cage]] = protocols[cabling.wire[Wires.z_cage]] = numbers
    module, plugs = arrays(selection.modules), (end[ChosenEnds.cage] != NOWHERE) & (end[ChosenEnds.receptacle] == "")
    families = [cable for cable, _ in selection.cable_items]
    for cages, items, parts in (
        (module[ChosenModules.cage], module[ChosenModules.item], selection.module_items),
        (end[ChosenEnds.cage][plugs], cabling.cable_item[end[ChosenEnds.cable][plugs]], families),
    ):
        alike, first = number_rows(types[cages], protocols[cages], items)
        for row, count in zip(first.tolist(), np.bincount(alike).tolist(), strict=True):
            cage = cabling.survey.wiring.cage_types[types[cages[row]]]
            yield Seated(cage, protocol[examples[protocols[cages[row]]]], parts[items[row]], count)
