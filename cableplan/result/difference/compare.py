"""Two plans compared: the work on cables and in racks, the parts, and the watts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Bom, Cables, Devices, Fittings, Modules, Power
from cableplan.core.rows import index_of
from cableplan.core.tables import Table, arrays, number, text, whole
from cableplan.result.difference.cables import CHANGES, Changes, cable_changes
from cableplan.result.difference.matching import same_links, same_rows
from cableplan.result.manifest import CATEGORIES
from cableplan.result.plan import Plan
from cableplan.result.ports import cards_of


class Equipment(Table):
    """A device, panel, card, fitting or module that is put in, taken out or moved."""

    change = text("remove, move or add.")
    category = text("As in the BOM.")
    name = text("Its model or part number.")
    device = text("The device that it is, or is in.")
    model = text("That device's model.")
    cage = text("The cage or slot there.")
    rack = text("Its rack; the new one, if it moves.")
    u = whole("Its lowest unit there.")
    status = text("new, existing or supplied.")
    moved_from = text("Its old rack and unit.")


class PartChanges(Table):
    """A part number that the change needs or frees."""

    vendor = text("Its maker, or `generic`.")
    part = text("Its part number.")
    category = text("As in the BOM.")
    description = text("Its specification.")
    needed = whole("Those put in that are neither moved, existing nor supplied.")
    freed = whole("Those taken out.")
    buy = whole("Those needed, less the freed ones that can serve. A cable that is pulled out is not used again.")
    spares = whole("The spares that the new plan has more than the old.")
    left_over = whole("Those freed and not used again.")
    order_number = text("As in the BOM.")
    confirm = text("As in the BOM.")
    unit_price = number("From `parts.prices`.")


class DifferenceSummary(TypedDict):
    is_revision: bool  # the new plan was planned against the old one, or is a later phase of it
    cables: dict[str, int]  # kept, and each change
    links: dict[str, int]
    equipment: dict[str, dict[str, int]]  # by category, then change
    buy: dict[str, int]  # by part number, without spares
    freed: dict[str, int]  # those that are left over
    optics_max_w: dict[str, float]  # old, new, change
    optics_typical_w: dict[str, float]


@dataclass(frozen=True)
class Difference:
    old: Plan
    new: Plan
    cables: pd.DataFrame  # Changes
    equipment: pd.DataFrame
    parts: pd.DataFrame

    @property
    def to_label(self) -> list[str]:
        return list(self.cables.loc[self.cables[Changes.change] != "remove", Changes.cable])

    def summary(self) -> DifferenceSummary:
        old, new, changes = self.old, self.new, Counter(self.cables[Changes.change])
        kept_links = int((same_links(new, old) >= 0).sum())
        equipment = Counter(zip(self.equipment[Equipment.category], self.equipment[Equipment.change], strict=True))
        is_later_phase = bool(old.manifest.phase) and old.manifest.next_ids == new.manifest.next_ids
        return DifferenceSummary(
            is_revision=new.manifest.parent == old.hash or is_later_phase,
            cables={"kept": len(new.cables) - len(self.to_label)} | {change: changes[change] for change in CHANGES},
            links={"kept": kept_links, "remove": len(old.links) - kept_links, "add": len(new.links) - kept_links},
            equipment={kind: {c: n for (k, c), n in equipment.items() if k == kind} for kind, _ in equipment},
            buy=self._by_part(PartChanges.buy),
            freed=self._by_part(PartChanges.left_over),
            optics_max_w=self._watts(Power.optics_max_w),
            optics_typical_w=self._watts(Power.optics_typical_w),
        )

    def _by_part(self, column: str) -> dict[str, int]:
        counts = self.parts.groupby(PartChanges.part, sort=False)[column].sum()
        return {str(part): int(count) for part, count in counts.items() if count}

    def _watts(self, column: str) -> dict[str, float]:
        old, new = (round(float(plan.power[column].sum()), 3) for plan in (self.old, self.new))
        return {"old": old, "new": new, "change": round(new - old, 3)}


def difference(old: Plan, new: Plan) -> Difference:
    cables, equipment = cable_changes(old, new), _equipment_changes(_equipment(old), _equipment(new))
    return Difference(old, new, cables, equipment, PartChanges.of_rows(_parts(old, new, cables, equipment)))


def _equipment(plan: Plan) -> pd.DataFrame:
    device, cards = arrays(plan.devices), cards_of(plan)
    holders = device[Devices.device][[row for row, _, _ in cards]]
    kinds: list[tuple[Any, ...]] = [
        (
            np.where(device[Devices.role] == "panel", "panel", "device"),
            device[Devices.model],
            device[Devices.device],
            "",
        ),
        ("device", [card for _, _, card in cards], holders, [f"slot {slot}" for _, slot, _ in cards]),
        ("accessory", *(plan.fittings[name] for name in (Fittings.part, Fittings.device, Fittings.slot))),
        ("module", *(plan.modules[name] for name in (Modules.part, Modules.device, Modules.cage))),
    ]
    frames = []
    for columns, own in zip(kinds, (None, None, plan.fittings, plan.modules), strict=True):
        holder = arrays(plan.devices, index_of(device[Devices.device], columns[2]))
        names = (Equipment.category, Equipment.name, Equipment.device, Equipment.cage)
        place = {name: holder[name] for name in (Equipment.model, Equipment.rack, Equipment.u)}
        status = (holder if own is None else own)[Equipment.status]
        frames.append(Equipment.frame(dict(zip(names, columns, strict=True)) | place | {Equipment.status: status}))
    return Equipment.concat(frames)


def _equipment_changes(old: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    what, where = (Equipment.category, Equipment.name, Equipment.cage), (Equipment.rack, Equipment.u)
    match = same_rows(new, old, (*what, Equipment.device))
    rows, free = np.flatnonzero(match < 0), np.setdiff1d(np.arange(len(old)), match)
    renamed = same_rows(new.iloc[rows], old.iloc[free], (*what, *where))
    match[rows[renamed >= 0]] = free[renamed[renamed >= 0]]
    was, now = arrays(old, match), arrays(new)
    has_moved = (was[Equipment.rack] != now[Equipment.rack]) | (was[Equipment.u] != now[Equipment.u])
    has_new_holder = was[Equipment.model] != now[Equipment.model]
    moved = (match >= 0) & np.where(now[Equipment.cage] == "", has_moved, has_new_holder)
    places = [f"{rack} U{u:02}" for rack, u in zip(*(was[name][moved] for name in where), strict=True)]
    removed = np.setdiff1d(np.arange(len(old)), match)
    is_device = old[Equipment.cage].to_numpy()[removed] == ""
    removed = removed[np.argsort(is_device, kind="stable")]  # A device is emptied before it comes out.
    return Equipment.concat(
        [
            Equipment.frame(arrays(old, removed) | {Equipment.change: "remove"}),
            Equipment.frame(arrays(new, moved) | {Equipment.change: "move", Equipment.moved_from: places}),
            Equipment.frame(arrays(new, match < 0) | {Equipment.change: "add"}),
        ]
    )


def _parts(old: Plan, new: Plan, cables: pd.DataFrame, equipment: pd.DataFrame) -> Iterator[dict[str, Any]]:
    def counted(change: str, cable_ids: Any, is_counted: Any) -> Counter[tuple[str, str]]:
        own = cables[(cables[Changes.change] == change) & cables[Changes.cable].isin(cable_ids)]
        others = equipment[(equipment[Equipment.change] == change) & is_counted]
        pieces = zip(others[Equipment.category], others[Equipment.name], strict=True)
        return Counter([*(("cable", part) for part in own[Changes.part]), *pieces])

    to_buy = new.cables.loc[new.cables[Cables.status] == "new", Cables.cable]
    needed = counted("add", to_buy, equipment[Equipment.status] == "new")
    freed = counted("remove", old.cables[Cables.cable], True)
    had, has = (plan.bom.groupby([Bom.category, Bom.part])[Bom.spares].sum().to_dict() for plan in (old, new))
    records = {(r.category, r.name): r for r in (*old.manifest.parts, *new.manifest.parts)}
    for key, record in sorted(records.items(), key=lambda item: CATEGORIES.index(item[0][0])):
        reused, line = 0 if key[0] == "cable" else min(needed[key], freed[key]), (key[0], record.part)
        # A later phase's BOM is already for that phase alone.
        spares = has.get(line, 0) - (0 if new.manifest.phase > old.manifest.phase > 0 else had.get(line, 0))
        if needed[key] or freed[key]:
            yield record.columns_for(PartChanges) | {
                PartChanges.needed: needed[key],
                PartChanges.freed: freed[key],
                PartChanges.buy: needed[key] - reused,
                PartChanges.spares: max(spares, 0) if needed[key] else 0,
                PartChanges.left_over: freed[key] - reused,
            }
