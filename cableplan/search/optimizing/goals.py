"""What is to be minimized: its figure for a whole plan, and for one group's parts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isnan
from typing import Literal

from cableplan.catalog.library import Catalog
from cableplan.core.plan_tables import Bom, Cables, Draw, Power
from cableplan.media.solution import Solution
from cableplan.planner.cabling.watts import draw
from cableplan.planner.part_records import price_of
from cableplan.result.plan import Plan

GoalName = Literal["power", "length", "cost"]
_MOVABLE_COSTS = ("module", "cable", "panel", "accessory")


@dataclass(frozen=True)
class Goal:
    name: GoalName
    catalog: Catalog
    prices: Mapping[str, float]  # by part number in lower case
    unpriced: dict[str, None] = field(default_factory=dict)  # the parts that were passed over for want of a price

    def of_plan(self, plan: Plan) -> float:
        """Watts, meters or money. NaN if a price is missing."""
        if self.name == "power":
            return round(float(plan.power[Power.optics_max_w].sum()), 3)
        if self.name == "length":
            return round(float(plan.cables[Cables.length_m].sum()), 3)
        bom = plan.bom[plan.bom[Bom.category].isin(_MOVABLE_COSTS)]
        return round(float((bom[Bom.order_quantity] * bom[Bom.unit_price]).sum(skipna=False)), 2)

    def of_solution(self, solution: Solution) -> float | None:
        """None if it is not known, since an unknown must not pass for a saving."""
        if self.name == "length":
            return sum(plugged.sold.length_m for plugged in solution.cables)
        if self.name == "power":
            module_plugs = [(module, module.plug) for module in solution.modules]
            cables = (plugged for plugged in solution.cables if plugged.cable.plugs)
            # A cable with plugs has one kind at its head and one on all its legs. Only plugged ends draw power.
            cable_ends = [(c.cable, c.cable.plugs[min(n, 1)]) for c in cables for n, at in enumerate(c.ends) if at]
            watts = sum(
                draw(part, plug, self.catalog)[Draw.budget_max_w] for part, plug in (*module_plugs, *cable_ends)
            )
            return None if isnan(watts) else watts
        names = [(module.name, module.order_number) for module in solution.modules]
        names += [(plugged.sold.part, plugged.sold.order_number) for plugged in solution.cables]
        prices = [price_of(self.prices, part, number) for part, number in names]
        self.unpriced.update({part: None for (part, _), price in zip(names, prices, strict=True) if price is None})
        return None if None in prices else sum(filter(None, prices))


def parts_without_price(plan: Plan) -> list[str]:
    return list(plan.bom.loc[plan.bom[Bom.category].isin(_MOVABLE_COSTS) & plan.bom[Bom.unit_price].isna(), Bom.part])
