"""The plan's tables of cables, and their ends and routes."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from cableplan.catalog.forms import connector_color
from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, Connector, Sold
from cableplan.core.plan_tables import Cables, Draw, Ends, LengthTerms, Routes
from cableplan.core.rows import index_of, rank_within
from cableplan.core.stage_tables import Cages, Measures, Wires
from cableplan.core.tables import Arrays, Floats, Ints, Texts, arrays
from cableplan.media.existing_systems import ExistingTrunk
from cableplan.media.tables import NOWHERE, ChosenEnds, ChosenHops, ChosenModules
from cableplan.planner.cabling.final_lengths import Cabling, is_through_panels
from cableplan.planner.cabling.shared_columns import from_links, watt_limits
from cableplan.planner.cabling.watts import draw
from cableplan.planner.ids import Ids

_OF_CABLE_ITEM = (
    *(Cables.kind, Cables.vendor, Cables.part, Cables.length_m),
    *(Cables.fiber, Cables.polarity, Cables.fibers, Cables.diameter_mm, Cables.color),
)
_OF_PART_END = (Ends.connector, Ends.polish, Ends.gender, Ends.top, Ends.color, *Draw.columns)
END_WATTS = (Ends.budget_max_w, Ends.budget_typical_w, Ends.estimated_w, Ends.cage_limit_w)  # unknown on a spare leg


def cables_table(cabling: Cabling, ids: Ids) -> pd.DataFrame:
    """In the order of their ids. A cable has the route and the length terms of its longest hop."""
    items = Cables.of_rows(_cable_row(*item) for item in cabling.selection.cable_items)
    order = ids.cable_order
    item, longest = cabling.cable_item[order], cabling.longest_hop[order]
    of_links = from_links(cabling, cabling.hop[ChosenHops.cable], cabling.hop[ChosenHops.wire]).at(order)
    exists = np.array([isinstance(cable, ExistingTrunk) for cable, _ in cabling.selection.cable_items], bool)
    return Cables.frame(
        arrays(items, item, only=_OF_CABLE_ITEM)
        | {name: cabling.measure[name][longest] for name in (Cables.routed_m, *LengthTerms.columns)}
        | of_links
        | {
            Cables.cable: ids.cables[order],
            Cables.status: np.where(exists[item], "existing", of_links[Cables.status]),
            Cables.route: index_of(ids.routes, cabling.measure[Measures.route][longest]) + 1,
            Cables.loss_db: _own_losses(cabling)[order],
            Cables.tag: _tags(cabling)[order],
        }
    )


def routes_table(cabling: Cabling, ids: Ids) -> pd.DataFrame:
    return Routes.frame(arrays(cabling.measured.routes, ids.routes) | {Routes.route: np.arange(len(ids.routes)) + 1})


def ends_table(cabling: Cabling, ids: Ids) -> pd.DataFrame:
    """Cable by cable, in the order of the cables table."""
    cable_row = np.argsort(ids.cable_order)
    order = np.argsort(cable_row[cabling.end[ChosenEnds.cable]], kind="stable")
    end = cabling.end.at(order)
    cable, cage = end[ChosenEnds.cable], end[ChosenEnds.cage]
    ports, labels = (values[order] for values in _ports_and_labels(cabling))
    columns = _of_parts(cabling, cabling.cable_item[cable], end[ChosenEnds.part_end]) | {
        Ends.cable: ids.cables[cable],
        Ends.end: end[ChosenEnds.end],
        Ends.device: cabling.cage[Cages.device][cage],
        Ends.cage: cabling.cage[Cages.cage][cage],
        Ends.side: cabling.measured.cage_side[cage],
        Ends.receptacle: end[ChosenEnds.receptacle],
        Ends.adapter: end[ChosenEnds.adapter],
        Ends.ports: ports,
        Ends.label: np.where(end[ChosenEnds.label] == "", labels, end[ChosenEnds.label]),
        Ends.cage_limit_w: np.where(end[ChosenEnds.receptacle] == "", watt_limits(cabling, cage), np.nan),
    }
    is_spare = cage == NOWHERE
    for place in (Ends.device, Ends.cage, Ends.side, Ends.label):
        columns[place][is_spare] = ""
    for watts in END_WATTS:
        columns[watts][is_spare] = np.nan
    return Ends.frame(columns)


def _of_parts(cabling: Cabling, item: Ints, part_end: Ints) -> Arrays:
    """What ends take from their parts. It is worked out for each end of each item, and then looked up."""
    families = [cable for cable, _ in cabling.selection.cable_items]
    item_start = np.cumsum([0, *(len(cable.ends) for cable in families)])
    catalog = cabling.design.catalog
    rows = {cable: [_end_row(cable, n, catalog) for n in range(len(cable.ends))] for cable in set(families)}
    part_ends = Ends.of_rows(row for cable in families for row in rows[cable])
    return arrays(part_ends, item_start[item] + part_end, only=_OF_PART_END)


def _cable_row(cable: Cable, sold: Sold) -> dict[str, Any]:
    return dict.fromkeys((Cables.phase, Cables.route, Cables.rules), 0) | {
        Cables.kind: cable.kind,
        Cables.vendor: cable.vendor,
        Cables.part: sold.part,
        Cables.fiber: cable.fiber or "",
        Cables.polarity: cable.polarity,
        Cables.fibers: cable.fibers or np.nan,
        Cables.length_m: sold.length_m,
        Cables.diameter_mm: cable.diameter_mm,
        Cables.color: cable.color,
    }


def _end_row(cable: Cable, index: int, catalog: Catalog) -> dict[str, Any]:
    end = cable.ends[index]
    if isinstance(end, Connector):
        assert cable.fiber
        color = connector_color(end.polish, cable.fiber)
        return {Ends.connector: end.type, Ends.polish: end.polish, Ends.gender: end.gender, Ends.color: color}
    return {Ends.connector: end.form, Ends.top: end.top or "", **draw(cable, end, catalog)}


def _own_losses(cabling: Cabling) -> Floats:
    """NaN for each cable but those that hold a link's extra loss: its trunk, or its only cable."""
    hop, losses = cabling.hop, np.full(len(cabling.selection.cables), np.nan)
    extra_db = cabling.link_lengths.runs.extra_db[hop[ChosenHops.wire]]
    holds_it = (extra_db != 0) & ((hop[ChosenHops.step] == 2) | ~is_through_panels(hop[ChosenHops.step]))
    if holds_it.any():
        losses[hop[ChosenHops.cable][holds_it]] = (cabling.fiber_db + extra_db)[holds_it].round(4)
    return losses


def _tags(cabling: Cabling) -> Texts:
    """For each cable, the distinct tags of its links. A trunk that cableplan adds has none."""
    tags, hop = np.full(len(cabling.selection.cables), "", object), cabling.hop
    hop = hop.at((cabling.wire[Wires.tag] != "")[hop[ChosenHops.wire]])
    found: dict[int, list[str]] = defaultdict(list)
    wires, steps, cables = (hop[name].tolist() for name in (ChosenHops.wire, ChosenHops.step, ChosenHops.cable))
    for wire, step, cable in zip(wires, steps, cables, strict=True):
        own = cabling.wire[Wires.tag][wire].split(";")
        if ";" in cabling.wire[Wires.panels][wire]:  # the list gives one for each cable
            found[cable] += (own[:1], own[1:-1], own[-1:])[step - 1]
        elif step != 2:
            found[cable] += own
    tags[list(found)] = [";".join(dict.fromkeys(filter(None, own))) for own in found.values()]
    return tags


def _ports_and_labels(cabling: Cabling) -> tuple[Texts, Texts]:
    """For each end: the ports that it serves, and the label of where an installer plugs it."""
    hop, wire, count = cabling.hop, cabling.wire, len(cabling.selection.ends)
    # A path's first hop starts at its wire's A port, and its last hop ends at the Z port.
    is_first = hop[ChosenHops.step] == 1
    is_last = np.append(is_first[1:], True)[: len(is_first)]
    a, z = hop[ChosenHops.wire][is_first], hop[ChosenHops.wire][is_last]
    end = np.append(hop[ChosenHops.from_end][is_first], hop[ChosenHops.to_end][is_last])
    ports = _joined(end, np.append(wire[Wires.a_port][a], wire[Wires.z_port][z]), count)
    port_labels = np.full(count, "", object)
    port_labels[end] = np.append(wire[Wires.a_label][a], wire[Wires.z_label][z])
    return ports, _labels(cabling, port_labels)


def _joined(row: Ints, values: Texts, count: int) -> Texts:
    """For each of `count` rows, the values given for it, joined by semicolons."""
    joined, rank = np.full(count, "", object), rank_within(row)
    joined[row[rank == 0]] = values[rank == 0]
    for later in range(1, rank.max(initial=0) + 1):
        joined[row[rank == later]] += ";" + values[rank == later]
    return joined


def _labels(cabling: Cabling, port_labels: Texts) -> Texts:
    """The cage. In a module with several receptacles, the port if each has one, and otherwise cage/receptacle."""
    module, cage = arrays(cabling.selection.modules), cabling.end[ChosenEnds.cage]
    item_receptacles = np.array([len(part.connectors) for part in cabling.selection.module_items], np.int64)
    receptacles = np.zeros(len(cabling.packed.cages), np.int64)
    receptacles[module[ChosenModules.cage]] = item_receptacles[module[ChosenModules.item]]
    type_ports = np.array([kind.mode.ports for kind in cabling.wiring.cage_types])
    has_several = receptacles[cage] > 1
    one_port_each = (receptacles == type_ports[cabling.cage[Cages.type]])[cage]
    labels, by_receptacle = cabling.cage[Cages.cage][cage], has_several & ~one_port_each
    labels[by_receptacle] += "/" + cabling.end[ChosenEnds.receptacle][by_receptacle]
    return np.where(has_several & one_port_each, port_labels, labels)
