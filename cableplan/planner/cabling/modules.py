"""The plan's table of modules: optical ones, whether pluggable or built in, and RJ45 modules."""

from typing import Any

import numpy as np
import pandas as pd

from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Module
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.core.plan_tables import Modules
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import arrays, texts
from cableplan.media.tables import ChosenAdapters, ChosenModules
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.cabling.shared_columns import from_links, watt_limits
from cableplan.planner.cabling.watts import draw


def modules_table(cabling: Cabling) -> pd.DataFrame:
    """Device by device."""
    selection, catalog = cabling.selection, cabling.design.catalog
    optical, adapter = arrays(selection.modules), arrays(selection.adapters)
    is_module = np.array([part.is_module for part in selection.adapter_items], bool)[adapter[ChosenAdapters.item]]
    rj45, holder = adapter.at(is_module), adapter.at(~is_module)
    held_in = np.full(len(cabling.packed.cages), "", object)  # for each cage, its QSA
    held_in[holder[ChosenAdapters.cage]] = texts(p.name for p in selection.adapter_items)[holder[ChosenAdapters.item]]

    # The optical modules and the RJ45 ones, as one list.
    parts: list[Module | PortAdapter] = [*selection.module_items, *selection.adapter_items]
    cage = np.append(optical[ChosenModules.cage], rj45[ChosenAdapters.cage])
    item = np.append(optical[ChosenModules.item], len(selection.module_items) + rj45[ChosenAdapters.item])
    order = np.lexsort((cage, pd.factorize(cabling.cage[Cages.device])[0][cage]))
    cage, item = cage[order], item[order]

    wires = np.arange(len(selection.wires))
    both_ends = np.append(cabling.wire[Wires.a_cage], cabling.wire[Wires.z_cage])
    of_links = from_links(cabling, both_ends, np.tile(wires, 2)).at(cage)
    is_built_in = np.array([isinstance(part, Module) and part.built_in for part in parts], bool)[item]
    return Modules.frame(
        arrays(Modules.of_rows(_module_row(part, catalog) for part in parts), item)
        | of_links
        | {
            Modules.status: np.where(is_built_in, "built-in", of_links[Modules.status]),
            Modules.device: cabling.cage[Cages.device][cage],
            Modules.cage: cabling.cage[Cages.cage][cage],
            Modules.cage_limit_w: watt_limits(cabling, cage),
            Modules.adapter: held_in[cage],
        }
    )


def _module_row(module: Module | PortAdapter, catalog: Catalog) -> dict[str, Any]:
    if isinstance(module, Module):
        standard, connector = module.standard, f"{module.connectors[0].type} {module.connectors[0].polish}"
    else:
        standard, connector = "BASE-T", module.cage
    return dict.fromkeys((Modules.phase, Modules.rules), 0) | {
        Modules.vendor: module.vendor,
        Modules.part: module.name,
        Modules.form: module.plug.form,
        Modules.top: module.plug.top or "",
        Modules.standard: standard,
        Modules.connector: connector,
        Modules.receptacles: len(module.connectors) or 1,
        **draw(module, module.plug, catalog),
    }
