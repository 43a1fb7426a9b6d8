"""What to take from the store to each rack."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Fittings, Modules, Racks, Routes
from cableplan.core.rows import group_ids, index_of
from cableplan.core.tables import Arrays, Table, arrays, text, whole
from cableplan.outputs.cut_sheets.work import Pulls
from cableplan.outputs.wording import natural_order, phrase, worded
from cableplan.result.lookups import racks_of
from cableplan.result.plan import Plan
from cableplan.result.ports import cards_of
from cableplan.result.totals.bom import descriptions

_CATEGORIES = ("device", "panel", "accessory", "module", "cable")


class Picks(Table):
    """A part at a rack. Each piece is counted once: a cable, at the rack that it is pulled from."""

    rack = text("The rack.")
    category = text("As in the bill of materials.")
    part = text("Its part number or model.")
    status = text("new or supplied.")
    description = text("What it is.")
    quantity = whole("How many.")


def _pieces(plan: Plan, pulled: Pulls) -> pd.DataFrame:
    """Picks of one piece each: every device, card, fitting, module and cable to pull."""
    device, module, fitting = arrays(plan.devices), arrays(plan.modules), arrays(plan.fittings)
    category = np.where(device[Devices.role] == "panel", "panel", "device")
    cards = cards_of(plan)
    chassis = arrays(plan.devices, np.array([row for row, _, _ in cards], np.int64))
    kinds = [
        (device[Devices.rack], category, device[Devices.model], device[Devices.status]),
        (chassis[Devices.rack], "device", [card for _, _, card in cards], chassis[Devices.status]),
        (racks_of(plan, fitting[Fittings.device]), "accessory", fitting[Fittings.part], fitting[Fittings.status]),
        (racks_of(plan, module[Modules.device]), "module", module[Modules.part], module[Modules.status]),
        (pulled.route[Routes.a_rack], "cable", pulled.cable[Cables.part], pulled.cable[Cables.status]),
    ]
    names = (Picks.rack, Picks.category, Picks.part, Picks.status)
    return Picks.concat(Picks.frame(dict(zip(names, columns, strict=True)) | {Picks.quantity: 1}) for columns in kinds)


def picks(plan: Plan, pulled: Pulls) -> pd.DataFrame:
    pieces = _pieces(plan, pulled)
    counted = _summed(pieces[pieces[Picks.status] != "existing"], plan)
    # What follows a semicolon is for a tender, and of no use in the store.
    described = {part: text.partition(";")[0] for part, text in descriptions(plan).items()}
    described |= {name: model.description for name, model in plan.manifest.models.items()}
    counted[Picks.description] = worded(
        lambda part, status: phrase("Supplied by others." * (status == "supplied"), described[part]),
        counted[Picks.part],
        counted[Picks.status],
    )
    return counted


def for_all_racks(by_rack: pd.DataFrame, plan: Plan) -> pd.DataFrame:
    return _summed(by_rack.assign(**{Picks.rack: ""}), plan)


def _summed(pieces: pd.DataFrame, plan: Plan) -> pd.DataFrame:
    """A row for each part and status at each rack, sorted by rack, category and part."""
    ids, first = group_ids(*(pieces[name] for name in (Picks.rack, Picks.part, Picks.status)))
    pick = arrays(pieces, first) | {Picks.quantity: np.bincount(ids, pieces[Picks.quantity], len(first))}
    rack = index_of(plan.racks[Racks.rack], pick[Picks.rack])
    order = np.lexsort((natural_order(pick[Picks.part]), index_of(_CATEGORIES, pick[Picks.category]), rack))
    return Picks.frame(Arrays(pick).at(order))
