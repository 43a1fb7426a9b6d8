"""How much of a plan is bought, and how much is supplied or there already."""

from collections import Counter
from typing import TypedDict

import numpy as np

from cableplan.core.plan_tables import Bom, Cables
from cableplan.core.rows import index_of, index_of_rows
from cableplan.result.manifest import CATEGORIES
from cableplan.result.plan import Plan
from cableplan.result.totals.items import Items, items


class Provision(TypedDict):
    """The pieces of one category of the BOM."""

    ordered: int  # `buy` + `spare`
    buy: int  # to install
    spare: int
    supplied: int
    existing: int


def provision(plan: Plan) -> dict[str, Provision]:
    """By category, for those that the plan has."""
    item, spares = items(plan), plan.bom.groupby(Bom.category)[Bom.spares].sum()
    category = index_of(CATEGORIES, [record.category for record in plan.manifest.parts])[item[Items.record]]
    found = {}
    for number, name in enumerate(CATEGORIES):
        if count := Counter(item[Items.status][category == number].tolist()):
            spare = int(spares.get(name, 0))
            found[str(name)] = Provision(
                ordered=count["new"] + spare,
                buy=count["new"],
                spare=spare,
                supplied=count["supplied"],
                existing=count["existing"],
            )
    return found


def ordered_length_m(plan: Plan) -> float:
    """Of the cables in the BOM, with their spares."""
    sold = plan.cables[[Cables.vendor, Cables.part, Cables.length_m]].drop_duplicates([Cables.vendor, Cables.part])
    line = plan.bom[plan.bom[Bom.category] == "cable"]
    row = index_of_rows((sold[Cables.vendor], sold[Cables.part]), (line[Bom.vendor], line[Bom.part]))
    return round(float(np.dot(sold[Cables.length_m].to_numpy()[row], line[Bom.order_quantity])), 3)
