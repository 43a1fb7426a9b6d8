"""The lists of work that the workbook and the PDF both show."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Fittings, Hops, Links, Modules, Routes
from cableplan.core.rows import index_of, index_of_rows, take
from cableplan.core.tables import Arrays, Bools, Floats, Ints, Texts, arrays, texts
from cableplan.outputs.cable_ends import (
    PlacedEnds,
    Sides,
    cable_sides,
    end_pairs,
    from_both_ends,
    is_at_a,
    pull_order,
)
from cableplan.outputs.wording import media_name, natural_order, phrase, spans, stretches_of, worded
from cableplan.result.link_ends import hop_ends
from cableplan.result.lookups import device_order, module_rows
from cableplan.result.plan import Plan
from cableplan.result.ports import cards_of

SPARE_LEG = "spare leg: cap it"
_WITHOUT_TRAYS = {"same-rack": "within the rack", "next-rack": "through the rack's side"}
_GENDERS = {"male": "pinned", "female": "unpinned"}
_ADAPTERS = {"A": "adapter A (keys opposed)", "B": "adapter B (keys aligned)"}
_OF_BOTH_ENDS = [PlacedEnds.rack, PlacedEnds.u_name, Ends.end]
_OF_NEAR_END = [PlacedEnds.device_row, Ends.device, Ends.side, Ends.polish, Ends.ports]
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
    directions: Texts  # its route in words

    def __len__(self) -> int:
        return len(self.kind)

    @property
    def bundles(self) -> list[range]:
        return stretches_of(self.cable[Cables.bundle])


@dataclass(frozen=True)
class Patches:
    """A row for each plugged end, by rack, from the top down, in port order. A breakout's head has one for each leg."""

    near: Arrays
    far: Arrays
    cable: Arrays
    port: Texts
    far_device: Texts
    far_port: Texts
    socket: Texts  # the module, adapter or cassette that it plugs into
    connector: Texts
    is_repeat: Bools  # whether the row before has the same near end
    loss_db: Floats
    limit_db: Floats
    is_measured: Bools  # whether a link starts here whose loss can be measured

    def __len__(self) -> int:
        return len(self.port)

    @property
    def to_do(self) -> Bools:
        return np.asarray(self.cable[Cables.status] != "existing")


def pulls(plan: Plan, ends: pd.DataFrame) -> Pulls:
    order = pull_order(plan)
    order = order[plan.cables[Cables.status].to_numpy()[order] != "existing"]
    routes = arrays(plan.routes, index_of(plan.routes[Routes.route], plan.cables[Cables.route]))
    cable_of_end, rack, at_a = ends[PlacedEnds.cable_row].to_numpy(), ends[PlacedEnds.rack].to_numpy(), is_at_a(ends)

    def count_ends(wanted: Bools) -> Ints:
        return np.bincount(cable_of_end[wanted], minlength=len(plan.cables))

    def sides(wanted: Bools) -> Sides:
        return Sides(*(column[order] for column in cable_sides(plan, ends, wanted)))

    # A cable is pulled from the first rack of its route, and may have either its A or its Z end there.
    a_in_first_rack = count_ends(at_a & (rack == routes[Routes.a_rack][cable_of_end])) > 0
    z_in_last_rack = count_ends(~at_a & (rack == routes[Routes.z_rack][cable_of_end])) > 0
    starts_at_a = a_in_first_rack & z_in_last_rack
    is_start = at_a == starts_at_a[cable_of_end]

    cable, route = arrays(plan.cables, order), routes.at(order)
    legs = np.maximum(count_ends(at_a), count_ends(~at_a))[order]
    return Pulls(
        cable=cable,
        route=route,
        start=sides(is_start),
        finish=sides(~is_start),
        first_end=texts("ZA")[starts_at_a[order].astype(int)],
        kind=worded(_kind, cable[Cables.kind], cable[Cables.fiber], cable[Cables.color], legs),
        directions=worded(_directions, route[Routes.way], route[Routes.trays]),
    )


def _directions(way: str, trays: str) -> str:
    return _WITHOUT_TRAYS.get(way) or trays.replace(";", " > ")


def _kind(kind: str, fiber: str, color: str, legs: int) -> str:
    noun = media_name(kind) if kind != "fiber" else "cord" if legs == 1 else "splitter"
    return phrase(color, fiber, noun) + (f", {legs} legs" if legs > 1 else "")


def patches(plan: Plan, ends: pd.DataFrame) -> Patches:
    end = arrays(ends)
    port = np.where(end[Ends.receptacle] == "rear", worded("{} rear".format, end[Ends.label]), end[Ends.label])
    near, far = _in_patch_order(plan, ends, port)
    module = module_rows(plan, end[Ends.device], end[Ends.cage])

    # A breakout's head carries the links of all its legs, so each of its rows takes the loss of that row's leg.
    loss, limit, carries_link = _losses(plan)
    is_head = np.bincount(near, minlength=len(ends))[near] > 1
    leg = np.where(is_head, far, near)
    is_measured = (module[near] >= 0) & carries_link[leg]

    connector = worded(
        lambda form, top, polish, gender: phrase(form, top, polish, _GENDERS.get(gender, "")),
        *(end[name] for name in (Ends.connector, Ends.top, Ends.polish, Ends.gender)),
    )
    return Patches(
        near=arrays(ends[[*_OF_BOTH_ENDS, *_OF_NEAR_END]], near),
        far=arrays(ends[_OF_BOTH_ENDS], far),
        cable=arrays(plan.cables[_OF_CABLES], end[PlacedEnds.cable_row][near]),
        port=port[near],
        far_device=np.where(end[Ends.device] == "", SPARE_LEG, end[Ends.device])[far],
        far_port=port[far],
        socket=_sockets(plan, end, module)[near],
        connector=connector[near],
        is_repeat=np.diff(near, prepend=-1) == 0,
        loss_db=np.where(is_measured, loss[leg], np.nan),
        limit_db=np.where(is_measured, limit[leg], np.nan),
        is_measured=is_measured,
    )


def _in_patch_order(plan: Plan, ends: pd.DataFrame, port: Texts) -> tuple[Ints, Ints]:
    """The near and the far end of each row. A spare leg is only ever a far end."""
    near, far = from_both_ends(end_pairs(plan, ends))
    is_plugged = ends[Ends.device].to_numpy()[near] != ""
    near, far = near[is_plugged], far[is_plugged]
    device_rank = np.argsort(device_order(plan))[ends[PlacedEnds.device_row].to_numpy()]
    order = np.lexsort((far, near, natural_order(port)[near], device_rank[near]))
    return near[order], far[order]


def _losses(plan: Plan) -> tuple[Floats, Floats, Bools]:
    """For each end, the worst loss and the lowest budget of the links through it, and whether there is any."""
    link = index_of(plan.links[Links.link], plan.hops[Hops.link])
    loss, limit, carries_link = *np.full((2, len(plan.ends)), np.nan), np.zeros(len(plan.ends), bool)
    for rows in hop_ends(plan):
        np.fmax.at(loss, rows, plan.links[Links.loss_db].to_numpy()[link])
        np.fmin.at(limit, rows, plan.links[Links.loss_limit_db].to_numpy()[link])
        carries_link[rows] = True
    return loss, limit, carries_link


def _sockets(plan: Plan, end: Arrays, module: Ints) -> Texts:
    """What each end plugs into: a module, a panel's adapter or cassette, or nothing but the cage."""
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
