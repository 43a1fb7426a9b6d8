"""What to take from the store to each rack."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Racks, Routes
from cableplan.core.rows import group_ids, index_of, take
from cableplan.core.tables import Arrays, Table, arrays, text, texts, whole
from cableplan.outputs.cut_sheets.pulling import Pulls
from cableplan.outputs.wording import natural_order, phrase
from cableplan.result.joins import racks_of
from cableplan.result.manifest import PartRecord
from cableplan.result.plan import Plan
from cableplan.result.totals.items import Items, items, of_records

_CATEGORIES = ("device", "panel", "accessory", "module", "cable")


class Picks(Table):
    """A part at a rack. Each piece is counted once: a cable, at the rack that it is pulled from."""

    rack = text("The rack.")
    category = text("As in the bill of materials.")
    vendor = text("Its maker, or `generic`.")
    part = text("Its part number or model.")
    status = text("new or supplied.")
    description = text("What it is.")
    quantity = whole("How many.")


def picks(plan: Plan, pulled: Pulls) -> pd.DataFrame:
    item = items(plan)
    rack = racks_of(plan, item[Items.device])
    rack[item[Items.table] == "cables"] = take(pulled.route[Routes.a_rack], pulled.row_of_cable, "")
    is_picked = (item[Items.status] != "existing") & (rack != "")
    ids, first = group_ids(rack[is_picked], item[Items.record][is_picked], item[Items.status][is_picked])
    rows = np.flatnonzero(is_picked)[first]
    pick = item.at(rows)
    described = texts(_described(plan, record) for record in plan.manifest.parts)[pick[Items.record]]
    columns = {
        Picks.rack: rack[rows],
        Picks.category: of_records(plan, "category", pick),
        Picks.vendor: of_records(plan, "vendor", pick),
        Picks.part: of_records(plan, "name", pick),
        Picks.status: pick[Items.status],
        Picks.description: np.where(pick[Items.status] == "supplied", "Supplied by others. " + described, described),
        Picks.quantity: np.bincount(ids),
    }
    return _summed(Picks.frame(columns), plan)


def _described(plan: Plan, record: PartRecord) -> str:
    if record.category == "device":
        return plan.manifest.models[record.name].description
    has_twin = any(other.name == record.name and other is not record for other in plan.manifest.parts)
    # What follows a semicolon is for a tender, and of no use in the store.
    return phrase(f"{record.vendor}:" * has_twin, record.description.partition(";")[0])


def for_all_racks(by_rack: pd.DataFrame, plan: Plan) -> pd.DataFrame:
    return _summed(by_rack.assign(**{Picks.rack: ""}), plan)


def _summed(pieces: pd.DataFrame, plan: Plan) -> pd.DataFrame:
    """A row for each part and status at each rack, sorted by rack, category and part."""
    ids, first = group_ids(*(pieces[name] for name in (Picks.rack, Picks.vendor, Picks.part, Picks.status)))
    pick = arrays(pieces, first) | {Picks.quantity: np.bincount(ids, pieces[Picks.quantity], len(first))}
    rack = index_of(plan.racks[Racks.rack], pick[Picks.rack])
    order = np.lexsort((natural_order(pick[Picks.part]), index_of(_CATEGORIES, pick[Picks.category]), rack))
    return Picks.frame(Arrays(pick).at(order))
