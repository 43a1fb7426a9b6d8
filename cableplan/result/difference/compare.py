"""Two plans compared: the work on cables and in racks, the parts, and the watts."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, TypedDict

import pandas as pd

from cableplan.core.plan_tables import Power
from cableplan.core.tables import records
from cableplan.result.difference.cables import CHANGES, Changes, cable_changes, to_label
from cableplan.result.difference.equipment import Equipment, equipment_changes
from cableplan.result.difference.matching import same_links
from cableplan.result.difference.parts import Orders, PartChanges, Turnover, orders
from cableplan.result.difference.rerouting import MovedRacks, moved_racks
from cableplan.result.difference.same_items import same_items
from cableplan.result.difference.stand_ins import stand_ins
from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice

UNRELATED = (
    "The new plan was not planned against the old one, so one id may mean different cables in the two. "
    "Plan it with --baseline to keep the labels that are on the cables."
)


class DifferenceSummary(TypedDict):
    is_revision: bool  # the new plan was planned against the old one, or is a later phase of it
    cables: dict[str, int]  # kept, and each change; `reroute` only if there is one
    racks_moved: list[str]
    links: dict[str, int]
    equipment: dict[str, dict[str, int]]  # by category, then change
    buy: dict[str, int]  # by part number, without spares
    spares: dict[str, int]  # the spares to buy besides
    freed: dict[str, int]  # those that are left over
    orders: list[dict[str, Any]]  # the rows of orders.csv, which tell makers apart
    optics_max_w: dict[str, float]  # old, new, change
    optics_typical_w: dict[str, float]


@dataclass(frozen=True, eq=False, repr=False)
class Difference:
    """What turns one plan into another. Only the DataFrames `changes` and `orders` are public."""

    old: Plan
    new: Plan
    changes: pd.DataFrame  # Changes
    equipment: pd.DataFrame  # Equipment
    parts: pd.DataFrame  # PartChanges
    orders: pd.DataFrame  # Orders

    def __repr__(self) -> str:
        return f"<Difference: {len(self.changes):,} cables change, {self.orders[Orders.buy].sum():,} pieces to buy>"

    @property
    def to_label(self) -> list[str]:
        return to_label(self.changes)

    @property
    def racks(self) -> pd.DataFrame:
        """MovedRacks."""
        return moved_racks(self.old, self.new)

    @property
    def is_revision(self) -> bool:
        old, new = self.old.manifest, self.new.manifest
        is_later_phase = bool(old.phase) and old.next_ids == new.next_ids
        return new.parent == self.old.hash or is_later_phase

    @property
    def notices(self) -> list[str]:
        is_unrelated = not self.changes.empty and not self.is_revision
        return list(filter(None, [draft_notice(self.new), UNRELATED if is_unrelated else ""]))

    def summary(self) -> DifferenceSummary:
        old, new, changes = self.old, self.new, Counter(self.changes[Changes.change])
        kept_links = int((same_links(new, old) >= 0).sum())
        equipment = Counter(zip(self.equipment[Equipment.category], self.equipment[Equipment.change], strict=True))
        return DifferenceSummary(
            is_revision=self.is_revision,
            cables={"kept": len(new.cables) - changes.total() + changes["remove"]}
            | {change: changes[change] for change in CHANGES if changes[change] or change != "reroute"},
            racks_moved=self.racks[MovedRacks.rack].tolist(),
            links={"kept": kept_links, "remove": len(old.links) - kept_links, "add": len(new.links) - kept_links},
            equipment={kind: {c: n for (k, c), n in equipment.items() if k == kind} for kind, _ in equipment},
            buy=self._by_part(self.parts[Orders.buy] - self.parts[PartChanges.spares]),
            spares=self._by_part(self.parts[PartChanges.spares]),
            freed=self._by_part(self.parts[Orders.freed]),
            orders=records(self.orders),
            optics_max_w=self._watts(Power.optics_max_w),
            optics_typical_w=self._watts(Power.optics_typical_w),
        )

    def _by_part(self, by_maker: "pd.Series[int]") -> dict[str, int]:
        counts = by_maker.groupby(self.parts[Orders.part], sort=False).sum()
        return {str(part): int(count) for part, count in counts.items() if count}

    def _watts(self, column: str) -> dict[str, float]:
        old, new = (round(float(plan.power[column].sum()), 3) for plan in (self.old, self.new))
        return {"old": old, "new": new, "change": round(new - old, 3)}


def difference(old: Plan, new: Plan) -> Difference:
    cables = cable_changes(old, new)
    same = same_items(old, new, cables)
    as_work, is_installed = stand_ins(old, new, same)
    parts = Turnover(old, new, same, is_installed).table()
    return Difference(old, new, cables, equipment_changes(as_work), parts, orders(parts))
