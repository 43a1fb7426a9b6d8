"""The parts that the work of a difference needs and frees, and what is left to buy."""

from collections import Counter
from typing import Any

import pandas as pd

from cableplan.core.plan_tables import Bom, Cables
from cableplan.core.tables import Table, arrays, number, text, whole
from cableplan.result.difference.cables import Changes
from cableplan.result.difference.equipment import Equipment
from cableplan.result.manifest import CATEGORIES
from cableplan.result.plan import Plan


class PartChanges(Table):
    """A part number that the change needs or frees."""

    vendor = text("Its maker, or `generic`.")
    part = text("Its part number.")
    category = text("As in the BOM.")
    description = text("Its specification.")
    needed = whole("Those put in that are neither moved, existing nor supplied.")
    supplied = whole("Those put in that somebody else supplies.")
    freed = whole("Those taken out.")
    buy = whole("Those needed, less the freed ones that can serve. A cable that is pulled out is not used again.")
    spares = whole("The spares that the new plan has more than the old.")
    left_over = whole("Those freed and not used again.")
    order_number = text("As in the BOM.")
    confirm = text("As in the BOM.")
    unit_price = number("From `parts.prices`.")


class Orders(Table):
    """A part that a change needs or frees. Always `needed` = `reused` + `supplied` + `buy`."""

    vendor = text("Its maker, or `generic`.")
    part = text("Its part number.")
    needed = whole("Those that the work order installs, and the rise in their spares.")
    reused = whole("Those that the work order frees elsewhere. A cable that is pulled out is not used again.")
    supplied = whole("Those that somebody else supplies.")
    buy = whole("Those to order, with their spares.")
    freed = whole("Those taken out and not used again.")


def part_changes(old: Plan, new: Plan, cables: pd.DataFrame, equipment: pd.DataFrame) -> pd.DataFrame:
    """`cables` holds Changes, and `equipment` Equipment."""

    def counted(change: str, plan: Plan, *statuses: str) -> Counter[tuple[str, str]]:
        """By category and name."""
        ids = plan.cables.loc[plan.cables[Cables.status].isin(statuses), Cables.cable]
        own = cables[(cables[Changes.change] == change) & cables[Changes.cable].isin(ids)]
        others = equipment[(equipment[Equipment.change] == change) & equipment[Equipment.status].isin(statuses)]
        pieces = zip(others[Equipment.category], others[Equipment.name], strict=True)
        return Counter([*(("cable", part) for part in own[Changes.part]), *pieces])

    needed, supplied = counted("add", new, "new"), counted("add", new, "supplied")
    freed = counted("remove", old, "new", "supplied", "existing")
    records = {(record.category, record.name): record for record in (*old.manifest.parts, *new.manifest.parts)}
    more_spares, rows = _rise_in_spares(old, new), []
    for key, record in sorted(records.items(), key=lambda item: CATEGORIES.index(item[1].category)):
        if needed[key] or supplied[key] or freed[key]:
            reused = 0 if record.category == "cable" else min(needed[key], freed[key])
            counts = {
                PartChanges.needed: needed[key],
                PartChanges.supplied: supplied[key],
                PartChanges.freed: freed[key],
                PartChanges.buy: needed[key] - reused,
                PartChanges.spares: more_spares[record.category, record.part] if needed[key] else 0,
                PartChanges.left_over: freed[key] - reused,
            }
            rows.append(record.columns_for(PartChanges) | counts)
    return PartChanges.of_rows(rows)


def _rise_in_spares(old: Plan, new: Plan) -> Counter[Any]:
    """By category and part number."""
    had, has = (Counter(plan.bom.groupby([Bom.category, Bom.part])[Bom.spares].sum().to_dict()) for plan in (old, new))
    # A later phase's BOM is already for that phase alone.
    return has if new.manifest.phase > old.manifest.phase > 0 else has - had


def orders(parts: pd.DataFrame) -> pd.DataFrame:
    """The PartChanges as a buyer counts them."""
    part = arrays(parts)
    return Orders.frame(
        {
            Orders.vendor: part[PartChanges.vendor],
            Orders.part: part[PartChanges.part],
            Orders.needed: part[PartChanges.needed] + part[PartChanges.supplied] + part[PartChanges.spares],
            Orders.reused: part[PartChanges.needed] - part[PartChanges.buy],
            Orders.supplied: part[PartChanges.supplied],
            Orders.buy: part[PartChanges.buy] + part[PartChanges.spares],
            Orders.freed: part[PartChanges.left_over],
        }
    )
