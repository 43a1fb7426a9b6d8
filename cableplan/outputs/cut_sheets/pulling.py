"""The cables to pull, as the workbook and the PDF both list them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Routes
from cableplan.core.rows import group_ids, index_of, rank_within
from cableplan.core.tables import Arrays, Bools, Floats, Ints, Texts, arrays, texts
from cableplan.outputs.cable_ends import PlacedEnds, Sides, cable_sides, is_at_a, pull_order
from cableplan.outputs.geometry import ROUTE_COLUMNS
from cableplan.outputs.wording import media_name, phrase, stretches_of, worded
from cableplan.result.plan import Plan

_WITHOUT_TRAYS = {"same-rack": "within the rack", "next-rack": "through the rack's side"}
_OF_CABLES = [
    Cables.cable,
    Cables.tag,
    Cables.part,
    Cables.length_m,
    Cables.routed_m,
    Cables.bundle,
    Cables.phase,
    Cables.crew,
]


@dataclass(frozen=True)
class Pulls:
    """A row for each cable that is not yet there, in pull order. A bundle's cables all start at its first rack."""

    row_of_cable: Ints  # for each of the plan's cables, its row here, or -1
    cable: Arrays
    route: Arrays
    start: Sides
    finish: Sides
    first_end: Texts  # A or Z
    kind: Texts
    directions: Texts  # its route in words

    def __len__(self) -> int:
        return len(self.kind)

    @property
    def bundles(self) -> list[range]:
        return stretches_of(self.cable[Cables.bundle])

    @property
    def place_in_bundle(self) -> Ints:
        """From 1."""
        return rank_within(group_ids(self.cable[Cables.bundle])[0]) + 1

    @property
    def slack_m(self) -> Floats:
        """What is left to store, once the route and its allowances have had theirs."""
        return self.cable[Cables.length_m] - self.cable[Cables.routed_m]


def pulls(plan: Plan, ends: pd.DataFrame, racks: Texts) -> Pulls:
    """Those from these racks."""
    cable, routes = arrays(plan.cables), arrays(plan.routes)
    route_of_cable = index_of(routes[Routes.route], cable[Cables.route])
    first_rack, last_rack = (routes[name][route_of_cable] for name in (Routes.a_rack, Routes.z_rack))
    is_due = (cable[Cables.status] != "existing") & (index_of(racks, first_rack) >= 0)
    order = pull_order(plan)
    order = order[is_due[order]]
    cable_of_end, rack, at_a = ends[PlacedEnds.cable_row].to_numpy(), ends[PlacedEnds.rack].to_numpy(), is_at_a(ends)

    def count_ends(wanted: Bools) -> Ints:
        return np.bincount(cable_of_end[wanted], minlength=len(plan.cables))

    def sides(wanted: Bools) -> Sides:
        return Sides(*(column[order] for column in cable_sides(plan, ends, wanted)))

    # A cable is pulled from the first rack of its route, and may have either its A or its Z end there.
    a_in_first_rack = count_ends(at_a & (rack == first_rack[cable_of_end])) > 0
    z_in_last_rack = count_ends(~at_a & (rack == last_rack[cable_of_end])) > 0
    starts_at_a = a_in_first_rack & z_in_last_rack
    is_start = at_a == starts_at_a[cable_of_end]

    row_of_cable = np.full(len(plan.cables), -1)
    row_of_cable[order] = np.arange(len(order))
    legs = np.maximum(count_ends(at_a), count_ends(~at_a))
    return Pulls(
        row_of_cable=row_of_cable,
        cable=arrays(plan.cables, order, only=_OF_CABLES),
        route=arrays(plan.routes, route_of_cable[order], only=ROUTE_COLUMNS),
        start=sides(is_start),
        finish=sides(~is_start),
        first_end=texts("ZA")[starts_at_a[order].astype(int)],
        kind=worded(_kind, cable[Cables.kind], cable[Cables.fiber], cable[Cables.color], legs)[order],
        directions=worded(_directions, routes[Routes.way], routes[Routes.trays])[route_of_cable[order]],
    )


def _directions(way: str, trays: str) -> str:
    return _WITHOUT_TRAYS.get(way) or trays.replace(";", " > ") or "unknown: no tray joins these racks"


def _kind(kind: str, fiber: str, color: str, legs: int) -> str:
    noun = media_name(kind) if kind != "fiber" else "cord" if legs == 1 else "splitter"
    return phrase(color, fiber, noun) + (f", {legs} legs" if legs > 1 else "")
