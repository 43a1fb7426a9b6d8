"""Every cage and panel port, with what goes into it: for the drawings of faces, and the list of what stays capped."""

import numpy as np
import pandas as pd

from cableplan.core.fields import Side
from cableplan.core.plan_tables import Devices, Ends, Fittings, Modules, Site
from cableplan.core.rows import each, group_ids, index_of, index_of_rows, take
from cableplan.core.tables import Arrays, Ints, Table, arrays, text, texts, whole
from cableplan.outputs.wording import joined, natural_order, spans, worded
from cableplan.result.joins import module_rows
from cableplan.result.plan import Plan
from cableplan.result.ports import GroupUse, group_uses, panel_ports

_STATES = {"used": "unresolved", "free": "empty", "reserved": "reserved", "disabled": "disabled"}
_USUAL_ROWS = 2


class Sockets(Table):
    """A cage, or a port of a panel. They come rack by rack, from the top down."""

    device = whole("A row of the devices.")
    group = text("Its port group, card and bank, or its slot in a panel.")
    rows = whole("The rows that its group is drawn in.")
    name = text("What the faceplate calls it.")
    state = text("module, plug (of a cable), unresolved, reserved, disabled or empty.")
    cables = text("The cables or legs in it, in the order of its receptacles.")
    purpose = text("What a reserved cage is kept for, or why one is disabled.")
    capped = text("The receptacles of its module that take no cord.")
    dead = text("Its ports that the site has reported dead.")


class Caps(Table):
    """The ports of a device that stay capped for one reason."""

    device = whole("A row of the devices.")
    ports = text("Which.")
    reason = text("Why.")


def sockets(plan: Plan, devices: Ints) -> pd.DataFrame:
    """Those at the front of these rows of the devices, in their order."""
    socket = _in_order(Sockets.concat([*map(_cages, group_uses(plan)), _panel_ports(plan, "front")]), devices)
    _plug_in(plan, socket, at_rear=False)
    cages = plan.devices[Devices.device].to_numpy()[socket[Sockets.device]], socket[Sockets.name]
    module = module_rows(plan, *cages)
    site = arrays(plan.site, ((plan.site[Site.event] == "dead-port") & (plan.site[Site.state] == "holds")).to_numpy())
    cage_of_dead = index_of_rows(cages, (site[Site.device], site[Site.cage]))
    socket[Sockets.dead] = joined(cage_of_dead, site[Site.name], len(module))
    socket[Sockets.state][module >= 0] = "module"
    return Sockets.frame(socket | {Sockets.capped: take(plan.modules[Modules.capped], module, "")})


def rear_sockets(plan: Plan, devices: Ints) -> pd.DataFrame:
    """Where trunks go into the panels among these devices. A cassette has one for all its ports."""
    socket = _in_order(_panel_ports(plan, "rear").drop_duplicates([Sockets.device, Sockets.name]), devices)
    _plug_in(plan, socket, at_rear=True)
    return Sockets.frame(socket)


def _in_order(unsorted: pd.DataFrame, devices: Ints) -> Arrays:
    rank = pd.Index(devices).get_indexer(pd.Index(unsorted[Sockets.device]))
    rows = np.flatnonzero(rank >= 0)
    return arrays(unsorted, rows[np.argsort(rank[rows], kind="stable")])


def _plug_in(plan: Plan, socket: Arrays, at_rear: bool) -> None:
    """A leg goes by the name on its label, such as C000522 A3."""
    rows = np.flatnonzero((plan.ends[Ends.receptacle].to_numpy() == "rear") == at_rear)
    by_label = rows[np.argsort(natural_order(plan.ends[Ends.label].to_numpy()[rows]), kind="stable")]
    end = arrays(plan.ends, by_label, only=[Ends.cable, Ends.end, Ends.device, Ends.cage])
    keys = plan.devices[Devices.device].to_numpy()[socket[Sockets.device]], socket[Sockets.name]
    names = end[Ends.cable] + each(end[Ends.end], lambda name: f" {name}" if len(name) > 1 else "")
    socket[Sockets.cables] = joined(
        index_of_rows(keys, (end[Ends.device], end[Ends.cage])), names, len(keys[0]), ";".join
    )
    socket[Sockets.state][socket[Sockets.cables] != ""] = "plug"


def _cages(use: GroupUse) -> pd.DataFrame:
    """A cage that a link uses is unresolved until something is found in it."""
    cages = use.cages
    # A row for each device and a column for each cage. A card's cages exist only in the slots that hold one.
    is_fitted = use.has_card.repeat(cages.group.cages, axis=1) if cages.card else np.ones(use.state.shape, bool)
    along = np.argsort(cages.turns)
    row, turn = np.nonzero(is_fitted[:, along])
    column, faceplate = along[turn], cages.group.faceplate
    banks = faceplate.banks if faceplate else 1
    groups = texts(f"{cages.name} {slot} {bank}" for slot in cages.slots for bank in range(banks))
    return Sockets.frame(
        {
            Sockets.device: use.devices[row],
            Sockets.group: groups[turn * banks // cages.group.cages],
            Sockets.rows: faceplate.rows // banks if faceplate else _USUAL_ROWS,
            Sockets.name: texts(cages.cage_names)[column],
            Sockets.state: worded(_STATES.__getitem__, use.state[row, column]),
            Sockets.purpose: use.purpose[row, column],
        }
    )


def _panel_ports(plan: Plan, side: Side) -> pd.DataFrame:
    fitting, front, rear = panel_ports(plan)
    return Sockets.frame(
        {
            Sockets.device: index_of(plan.devices[Devices.device], fitting[Fittings.device]),
            Sockets.group: fitting[Fittings.slot],
            Sockets.name: front if side == "front" else rear,
            Sockets.rows: _USUAL_ROWS,
            Sockets.state: "empty",
        }
    )


def caps(all_sockets: pd.DataFrame) -> pd.DataFrame:
    """Caps, from the sockets that hold nothing and the modules that have an unused receptacle."""
    is_open = ~all_sockets[Sockets.state].isin(["module", "plug"]) | (all_sockets[Sockets.capped] != "")
    socket = arrays(all_sockets, is_open.to_numpy())
    reason = worded(_reason, socket[Sockets.state], socket[Sockets.purpose], socket[Sockets.dead])
    names = worded(_capped_name, socket[Sockets.name], socket[Sockets.capped])
    groups, first = group_ids(socket[Sockets.device], reason)
    return Caps.frame(
        {
            Caps.device: socket[Sockets.device][first],
            Caps.ports: joined(groups, names, len(first), spans),
            Caps.reason: reason[first],
        }
    )


def _capped_name(cage: str, receptacles: str) -> str:
    return ", ".join(f"{cage}/{number}" for number in receptacles.split(";")) if receptacles else cage


def _reason(state: str, purpose: str, dead: str) -> str:
    if state == "reserved":
        return f"reserved for {purpose}" if purpose else "reserved"
    if state == "disabled":
        return f"disabled: {purpose}"
    why = {"empty": "not cabled in this plan", "module": "unused receptacle", "unresolved": "no part was found"}[state]
    return f"{why}; reported dead: {dead}" if dead else why
