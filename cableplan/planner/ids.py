"""Giving ids to links and cables. Bundles take theirs from `serial` once the cables have their ids."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import PLAN_TABLES, Cables, Links, Routes
from cableplan.core.rows import index_of, take
from cableplan.core.stage_tables import Measures
from cableplan.core.tables import Ints, Table, Texts, arrays, texts
from cableplan.media.tables import ChosenHops
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.manifest import with_manifest
from cableplan.result.difference.matching import same_cables, same_links
from cableplan.result.plan import Plan

_PATTERNS = {"link": "L%03d", "cable": "C%03d", "bundle": "B%d"}  # up to the last three digits
_LAST_DIGITS = [f"{number:03}" for number in range(1000)]


class Ids(NamedTuple):
    links: Texts  # for each wire
    cables: Texts  # for each chosen cable
    cable_order: Ints  # the chosen cables, in the order of the plan's table
    routes: Ints  # the rows of the measured routes that are in use, in the order of the plan's table
    next: dict[str, int]


def identify(cabling: Cabling) -> Ids:
    """Links are numbered in wiring order, cables in the order of their first link, and routes in rack order."""
    link_count = len(cabling.wiring.wires)
    order = np.asarray(pd.unique(cabling.hop[ChosenHops.cable]))
    # A cable lies on the route of its longest hop.
    used = np.unique(cabling.measure[Measures.route][cabling.longest_hop])
    racks = [rack.name for rack in cabling.layout.racks]
    a, z = (index_of(racks, cabling.measured.routes[end].to_numpy()[used]) for end in (Routes.a_rack, Routes.z_rack))
    return Ids(
        links=serial("link", 1, link_count),
        cables=serial("cable", 1, len(order))[np.argsort(order)],  # argsort gives each cable's place in the order
        cable_order=order,
        routes=used[np.lexsort((z, a))],
        next={"link": link_count + 1, "cable": len(order) + 1, "bundle": 1},
    )


def serial(kind: str, first: int, count: int) -> Texts:
    pattern = _PATTERNS[kind]
    # Joining the thousands to the rest takes a quarter of the time of formatting each number.
    thousands = [pattern % number for number in range(first // 1000, (first + count) // 1000 + 1)]
    ids = [start + end for start in thousands for end in _LAST_DIGITS]
    return texts(ids[first % 1000 :][:count])


def with_issued_ids(plan: Plan, baseline: Plan) -> Plan:
    """What stays keeps its id. The rest are numbered on from the last id that was ever given."""
    next_ids = dict(baseline.manifest.next_ids)

    def ids(kind: str, issued: "pd.Series[str]", same: Ints) -> Texts:
        given = take(issued, same, "")
        given[same < 0] = serial(kind, next_ids[kind], int((same < 0).sum()))
        next_ids[kind] += int((same < 0).sum())
        return given

    links = ids("link", baseline.links[Links.link], same_links(plan, baseline))
    cables = ids("cable", baseline.cables[Cables.cable], same_cables(plan, baseline))

    def renamed(table: type[Table], frame: pd.DataFrame) -> pd.DataFrame:
        columns = arrays(frame)
        if Links.link in columns:
            columns[Links.link] = links[index_of(plan.links[Links.link], columns[Links.link])]
        if Cables.cable in columns:
            columns[Cables.cable] = cables[index_of(plan.cables[Cables.cable], columns[Cables.cable])]
        return table.frame(columns)

    with_ids = {name: table for name, table in PLAN_TABLES.items() if {Links.link, Cables.cable} & table.columns.keys()}
    tables: dict[str, Any] = {name: renamed(table, getattr(plan, name)) for name, table in with_ids.items()}
    return with_manifest(replace(plan, **tables), next_ids=next_ids)
