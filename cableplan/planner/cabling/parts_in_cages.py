"""Which parts sit in which cages."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cableplan.catalog.models import CageType
from cableplan.catalog.parts import Part
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import arrays
from cableplan.media.tables import NOWHERE, ChosenAdapters, ChosenEnds, ChosenModules
from cableplan.planner.cabling.final_lengths import Cabling


class PartInCages(NamedTuple):
    cage: CageType
    protocol: str
    part: Part
    plugs: int


def parts_in_cages(cabling: Cabling) -> Iterator[PartInCages]:
    """How many pluggable modules and cable plugs of each part are in each type of cage."""
    selection, types, end = cabling.selection, cabling.cage[Cages.type], cabling.end
    wire_protocol, examples = group_ids(cabling.wire[Wires.protocol])
    protocols, cage_protocol = cabling.wire[Wires.protocol][examples], np.zeros(len(types), np.int64)
    cage_protocol[cabling.wire[Wires.a_cage]] = cage_protocol[cabling.wire[Wires.z_cage]] = wire_protocol
    module, adapter = arrays(selection.modules), arrays(selection.adapters)
    plugs = (end[ChosenEnds.cage] != NOWHERE) & (end[ChosenEnds.receptacle] == "")  # not at a module or a panel
    families = [cable for cable, _ in selection.cable_items]
    for cages, items, parts in (
        (module[ChosenModules.cage], module[ChosenModules.item], selection.module_items),
        (adapter[ChosenAdapters.cage], adapter[ChosenAdapters.item], selection.adapter_items),
        (end[ChosenEnds.cage][plugs], cabling.cable_item[end[ChosenEnds.cable][plugs]], families),
    ):
        alike, first = group_ids(types[cages], cage_protocol[cages], items)
        for row, count in zip(first.tolist(), np.bincount(alike).tolist(), strict=True):
            cage = cabling.wiring.cage_types[types[cages[row]]]
            part = parts[items[row]]
            if not cage.optic and not (isinstance(part, PortAdapter) and not part.is_module):
                yield PartInCages(cage, protocols[cage_protocol[cages[row]]], part, count)
