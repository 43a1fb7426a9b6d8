"""The lists of work that the workbook and the PDF both show."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Fittings, Hops, Links, Modules, Routes
from cableplan.core.rows import index_of, index_of_rows, take
from cableplan.core.tables import Arrays, Floats, Ints, Texts, arrays, texts
from cableplan.outputs.cable_ends import (
    PlacedEnds,
    Runs,
    Sides,
    cable_sides,
    is_at_a,
    pull_order,
    runs_in_pull_order,
)
from cableplan.outputs.wording import media_name, natural_order, phrase, runs_of, spans, worded
from cableplan.result.link_ends import hop_ends
from cableplan.result.lookups import device_order, module_rows
from cableplan.result.plan import Plan
from cableplan.result.ports import cards_of

SPARE_LEG = "spare leg: cap it"
_WAYS = {"same-rack": "within the rack", "next-rack": "through the rack's side"}
_PINS = {"male": "pinned", "female": "unpinned"}
_ADAPTERS = {"A": "adapter A (keys opposed)", "B": "adapter B (keys aligned)"}
_OF_BOTH_ENDS = [PlacedEnds.rack, PlacedEnds.unit, Ends.end]
_OF_CABLES = [Cables.cable, Cables.part, Cables.polarity, Cables.status, Cables.phase, Cables.bundle]


@dataclass(frozen=True)
class Pulls:
    """A row for each cable that is not yet there, in pull order. A bundle's cables all start at its first rack."""

    cable: Arrays
    route: Arrays
    start: Sides
    finish: Sides
    first_end: Texts  # A or Z
    kind: Texts
    way: Texts

    def __len__(self) -> int:
        return len(self.kind)

    @property
    def bundles(self) -> list[range]:
        return runs_of(self.cable[Cables.bundle])


@dataclass(frozen=True)
class Patches:
    """A row for each seated end, by rack, from the top down, in port order. A breakout's head has one for each leg."""

    near: Arrays
    far: Arrays
    cable: Arrays
    port: Texts
    far_device: Texts
    far_port: Texts
    socket: Texts  # the module, adapter or cassette that it plugs into
    connector: Texts
    is_repeat: Any  # of the end in the row before
    loss_db: Floats
    limit_db: Floats
    is_measured: Any  # whether a link starts here whose loss can be measured

    def __len__(self) -> int:
        return len(self.port)

    @property
    def to_do(self) -> Any:
        return self.cable[Cables.status] != "existing"


def pulls(plan: Plan, ends: pd.DataFrame) -> Pulls:
    order = pull_order(plan)
    order = order[plan.cables[Cables.status].to_numpy()[order] != "existing"]
    routes = arrays(plan.routes, index_of(plan.routes[Routes.route], plan.cables[Cables.route]))
    row, rack, at_a = ends[PlacedEnds.cable_row].to_numpy(), ends[PlacedEnds.rack].to_numpy(), is_at_a(ends)

    def reaches(side: Any, racks: Texts) -> Any:
        return np.bincount(row[side & (rack == racks[row])], minlength=len(plan.cables)) > 0

    a_first = reaches(at_a, routes[Routes.a_rack]) & reaches(~at_a, routes[Routes.z_rack])
    start, finish = (
        Sides(*(column[order] for column in cable_sides(plan, ends, side)))
        for side in (at_a == a_first[row], at_a != a_first[row])
    )
    cable, route = arrays(plan.cables, order), Arrays(routes).at(order)
    legs = [np.bincount(row[side], minlength=len(plan.cables))[order] for side in (at_a, ~at_a)]
    return Pulls(
        cable,
        route,
        start,
        finish,
        texts("ZA")[a_first[order].astype(int)],
        worded(_kind, cable[Cables.kind], cable[Cables.fiber], cable[Cables.color], *legs),
        worded(lambda way, trays: _WAYS.get(way) or trays.replace(";", " > "), route[Routes.way], route[Routes.trays]),
    )


def _kind(kind: str, fiber: str, color: str, a_legs: int, z_legs: int) -> str:
    legs = max(a_legs, z_legs)
    noun = media_name(kind) if kind != "fiber" else "cord" if legs == 1 else "splitter"
    return phrase(color, fiber, noun) + (f", {legs} legs" if legs > 1 else "")


def patches(plan: Plan, ends: pd.DataFrame) -> Patches:
    runs, end = runs_in_pull_order(plan, ends), arrays(ends)
    near, far = (np.concatenate([runs[one], runs[other]]) for one, other in ((Runs.a, Runs.z), (Runs.z, Runs.a)))
    is_seated = end[Ends.device][near] != ""
    near, far = near[is_seated], far[is_seated]
    port = np.where(end[Ends.receptacle] == "rear", worded("{} rear".format, end[Ends.label]), end[Ends.label])
    device_rank = np.argsort(device_order(plan))[end[PlacedEnds.device_row]]
    order = np.lexsort((far, near, natural_order(port)[near], device_rank[near]))
    near, far = near[order], far[order]
    module = module_rows(plan, end[Ends.device], end[Ends.cage])
    loss, limit, is_used = _losses(plan)
    leg = np.where(np.bincount(near, minlength=len(ends))[near] > 1, far, near)
    is_measured = (module[near] >= 0) & is_used[leg]
    connector = worded(
        lambda form, top, polish, gender: phrase(form, top, polish, _PINS.get(gender, "")),
        *(end[name] for name in (Ends.connector, Ends.top, Ends.polish, Ends.gender)),
    )
    return Patches(
        arrays(ends[[*_OF_BOTH_ENDS, PlacedEnds.device_row, Ends.device, Ends.side, Ends.polish, Ends.ports]], near),
        arrays(ends[_OF_BOTH_ENDS], far),
        arrays(plan.cables[_OF_CABLES], end[PlacedEnds.cable_row][near]),
        port[near],
        np.where(end[Ends.device] == "", SPARE_LEG, end[Ends.device])[far],
        port[far],
        _sockets(plan, end, module)[near],
        connector[near],
        np.diff(near, prepend=-1) == 0,
        np.where(is_measured, loss[leg], np.nan),
        np.where(is_measured, limit[leg], np.nan),
        is_measured,
    )


def _losses(plan: Plan) -> tuple[Floats, Floats, Any]:
    """For each end, the worst loss and the lowest budget of the links through it, and whether there is any."""
    link = index_of(plan.links[Links.link], plan.hops[Hops.link])
    loss, limit, is_used = *np.full((2, len(plan.ends)), np.nan), np.zeros(len(plan.ends), bool)
    for rows in hop_ends(plan):
        np.fmax.at(loss, rows, plan.links[Links.loss_db].to_numpy()[link])
        np.fmin.at(limit, rows, plan.links[Links.loss_limit_db].to_numpy()[link])
        is_used[rows] = True
    return loss, limit, is_used


def _sockets(plan: Plan, end: Arrays, module: Ints) -> Texts:
    named = worded(
        lambda part, top: f"{part} ({top})" if top else part, plan.modules[Modules.part], plan.modules[Modules.top]
    )
    sockets = take(named, module, "")
    on_panel = take(plan.devices[Devices.role].to_numpy() == "panel", end[PlacedEnds.device_row], False)
    slot = worded(lambda cage: cage.rstrip("0123456789"), end[Ends.cage][on_panel])
    fitting = arrays(plan.fittings)
    row = index_of_rows((fitting[Fittings.device], fitting[Fittings.slot]), (end[Ends.device][on_panel], slot))
    sockets[on_panel] = worded(_fitting_name, fitting[Fittings.kind], fitting[Fittings.wiring])[row]
    return sockets


def _fitting_name(kind: str, wiring: str) -> str:
    if kind == "adapter":
        return _ADAPTERS.get(wiring, kind)
    return "cassette UPSIDE DOWN" if wiring == "inverted" else f"cassette ({wiring})"


def fitted(plan: Plan) -> list[tuple[int, str, str]]:
    """What goes into the slots of chassis and panels: a row of the devices, a card or fitting, and its slots."""
    fitting, slots = arrays(plan.fittings), defaultdict(list)
    for device, number, card in cards_of(plan):
        slots[device, card].append(str(number))
    panels = index_of(plan.devices[Devices.device], fitting[Fittings.device]).tolist()
    names = worded(_fitting_name, fitting[Fittings.kind], fitting[Fittings.wiring])
    for panel, slot, part, name in zip(panels, fitting[Fittings.slot], fitting[Fittings.part], names, strict=True):
        slots[panel, f"{part}, {name}"].append(slot)
    return [(device, part, spans(listed)) for (device, part), listed in slots.items()]
