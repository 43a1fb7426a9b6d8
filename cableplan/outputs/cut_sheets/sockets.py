"""Every cage and panel port, with what goes into it: for the drawings of faces, and the list of what stays capped."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Ends, Fittings, Modules
from cableplan.core.rows import group_ids, index_of, index_of_rows
from cableplan.core.tables import Table, arrays, text, texts, whole
from cableplan.outputs.wording import joined, natural_order, spans, worded
from cableplan.result.lookups import device_order
from cableplan.result.plan import Plan
from cableplan.result.ports import GroupUse, group_uses, panel_ports

_STATES = {"used": "unresolved", "free": "empty", "reserved": "reserved", "disabled": "disabled"}


class Sockets(Table):
    """A cage, or a port at the front of a panel. They come rack by rack, from the top down."""

    device = whole("A row of the devices.")
    group = text("Its port group and card, or its slot in a panel.")
    name = text("What the faceplate calls it.")
    state = text("module, plug (of a cable), unresolved, reserved, disabled or empty.")
    cables = text("The cables in it, in the order of its receptacles.")
    purpose = text("What a reserved cage is kept for, or why one is disabled.")
    capped = text("The receptacles of its module that take no cord.")


class Caps(Table):
    """The ports of a device that stay capped for one reason."""

    device = whole("A row of the devices.")
    ports = text("Which.")
    reason = text("Why.")


def sockets(plan: Plan) -> pd.DataFrame:
    unsorted = Sockets.concat([*map(_cages, group_uses(plan)), _panel_ports(plan)])
    device_rank = np.argsort(device_order(plan))[unsorted[Sockets.device]]
    socket = arrays(unsorted, np.argsort(device_rank, kind="stable"))
    keys = plan.devices[Devices.device].to_numpy()[socket[Sockets.device]], socket[Sockets.name]

    # Trunks go in at the rear of a panel, which is not drawn.
    front = plan.ends[plan.ends[Ends.receptacle] != "rear"]
    front = front.iloc[np.argsort(natural_order(front[Ends.label]), kind="stable")]
    socket_of_end = index_of_rows(keys, (front[Ends.device], front[Ends.cage]))
    socket[Sockets.cables] = joined(socket_of_end, front[Ends.cable], len(unsorted), ";".join)
    socket[Sockets.state][socket[Sockets.cables] != ""] = "plug"

    with_module = index_of_rows(keys, (plan.modules[Modules.device], plan.modules[Modules.cage]))
    socket[Sockets.state][with_module] = "module"
    socket[Sockets.capped][with_module] = plan.modules[Modules.capped]
    return Sockets.frame(socket)


def _cages(use: GroupUse) -> pd.DataFrame:
    """A cage that a link uses is unresolved until something is found in it."""
    cages = use.cages
    # A row for each device and a column for each cage. A card's cages exist only in the slots that hold one.
    is_fitted = use.has_card.repeat(cages.group.cages, axis=1) if cages.card else np.ones(use.state.shape, bool)
    row, column = np.nonzero(is_fitted)
    return Sockets.frame(
        {
            Sockets.device: use.devices[row],
            Sockets.group: texts(f"{cages.name} {slot}" for slot in cages.slots)[column // cages.group.cages],
            Sockets.name: texts(cages.cage_names)[column],
            Sockets.state: worded(_STATES.__getitem__, use.state[row, column]),
            Sockets.purpose: use.purpose[row, column],
        }
    )


def _panel_ports(plan: Plan) -> pd.DataFrame:
    fitting, names, _ = panel_ports(plan)
    return Sockets.frame(
        {
            Sockets.device: index_of(plan.devices[Devices.device], fitting[Fittings.device]),
            Sockets.group: fitting[Fittings.slot],
            Sockets.name: names,
            Sockets.state: "empty",
        }
    )


def caps(all_sockets: pd.DataFrame) -> pd.DataFrame:
    """Caps, from the sockets that hold nothing and the modules that have an unused receptacle."""
    is_open = ~all_sockets[Sockets.state].isin(["module", "plug"]) | (all_sockets[Sockets.capped] != "")
    socket = arrays(all_sockets, is_open.to_numpy())
    reason = worded(_reason, socket[Sockets.state], socket[Sockets.purpose])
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


def _reason(state: str, purpose: str) -> str:
    if state == "reserved":
        return f"reserved for {purpose}" if purpose else "reserved"
    if state == "disabled":
        return f"disabled: {purpose}"
    return {"empty": "not cabled in this plan", "module": "unused receptacle", "unresolved": "no part was found"}[state]
