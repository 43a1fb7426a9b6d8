"""What is to be minimized: its figure for a whole plan, and for one group's parts."""

from collections import Counter
from dataclasses import dataclass, field
from math import isnan
from typing import Literal

from cableplan.catalog.library import Catalog
from cableplan.core.plan_tables import Bom, Cables, Power
from cableplan.core.prices import PriceList
from cableplan.core.tables import arrays
from cableplan.media.solution import Solution
from cableplan.planner.cabling.solution_totals import shares, solution_meters, solution_watts
from cableplan.planner.prices import price_of
from cableplan.result.plan import Plan
from cableplan.result.totals.cost import ware_of

GoalName = Literal["power", "length", "cost"]
_MOVABLE_COSTS = ("module", "cable", "panel", "accessory")


@dataclass(frozen=True)
class Goal:
    name: GoalName
    catalog: Catalog
    prices: PriceList
    unpriced: dict[str, None] = field(default_factory=dict)  # the parts that were passed over for want of a price

    def of_plan(self, plan: Plan) -> float:
        """Watts, meters or money. Parts with no price are left out."""
        if self.name == "power":
            return round(float(plan.power[Power.optics_max_w].sum()), 3)
        if self.name == "length":
            return round(float(plan.cables[Cables.length_m].sum()), 3)
        return round(float(plan.bom.loc[plan.bom[Bom.category].isin(_MOVABLE_COSTS), Bom.cost].sum()), 2)

    def of_solution(self, solution: Solution, uncounted: frozenset[str]) -> float | None:
        """None if it is not known, since an unknown must not pass for a saving.

        `uncounted` has the families that the group needs already, although they have no price.
        """
        if self.name == "power":
            watts = solution_watts(solution, self.catalog)
            return None if isnan(watts) else watts
        if self.name == "length":
            return solution_meters(solution)
        priced = [(share, price_of(self.prices, share.part, share.sold)) for share in shares(solution)]
        missing = [share for share, price in priced if price is None and share.part.name not in uncounted]
        self.unpriced.update({share.sold.part if share.sold else share.part.name: None for share in missing})
        return None if missing else sum(share.pieces * (price or 0) for share, price in priced)

    def families_without_price(self, solution: Solution | None) -> frozenset[str]:
        if self.name != "cost" or not solution:
            return frozenset()
        return frozenset(part.name for part, sold, _ in shares(solution) if price_of(self.prices, part, sold) is None)


def parts_without_price(plan: Plan) -> dict[str, int]:
    """Those that are bought, with their quantities."""
    bom = arrays(plan.bom, (plan.bom[Bom.category].isin(_MOVABLE_COSTS) & plan.bom[Bom.unit_price].isna()).to_numpy())
    return {part: count for part, count in zip(bom[Bom.part], bom[Bom.quantity].tolist(), strict=True) if count}


def amounts_without_price(plan: Plan) -> Counter[tuple[str, str]]:
    """The pieces and the millimeters of each family. Where neither grows, the priced parts understate a saving."""
    counts, amounts = parts_without_price(plan), Counter[tuple[str, str]]()
    for record in plan.manifest.parts:
        family = record.priced_as[0] if record.category == "cable" and record.priced_as else record.part
        amounts[family, "pieces"] += counts.get(record.part, 0)
        amounts[family, "mm"] += counts.get(record.part, 0) * round(1000 * ware_of(record).length_m)
    return amounts
