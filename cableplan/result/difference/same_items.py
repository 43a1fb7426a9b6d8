"""Which items of one plan are those of another."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices
from cableplan.core.rows import index_of, match_rest, take
from cableplan.core.tables import Arrays, Bools, Ints, Texts, arrays, texts
from cableplan.result.difference.cables import Changes
from cableplan.result.manifest import PartRecord
from cableplan.result.plan import Plan
from cableplan.result.totals.items import Items, items

PART = "part"  # a position in `SameItems.parts`


class SameItems(NamedTuple):
    """Each item also has its PART, and the rack, unit and model of its device."""

    parts: list[PartRecord]  # those of both plans, each maker's number once
    old: Arrays
    new: Arrays
    old_row: Ints  # for each new item, the old one that it is, or -1
    is_moved: Bools  # for each new item

    @property
    def is_added(self) -> Bools:
        return self.old_row < 0

    @property
    def is_removed(self) -> Bools:
        """For each old item."""
        return ~np.isin(np.arange(len(self.old[PART])), self.old_row)

    def by_part(self, item: Arrays, by_record: Ints) -> Ints:
        """Counts for the records of the old or the new plan, whose items these are, as counts for `parts`."""
        counts = np.zeros(len(self.parts), np.int64)
        counts[item[PART]] = by_record[item[Items.record]]
        return counts

    def before(self, column: str) -> Texts:
        """For each new item, a text column of the old one."""
        return take(self.old[column], self.old_row, "")


def same_items(old_plan: Plan, new_plan: Plan, changes: pd.DataFrame) -> SameItems:
    """`changes` holds the Changes of the cables."""
    parts = {_key(record): record for plan in (old_plan, new_plan) for record in plan.manifest.parts}
    numbers = {key: number for number, key in enumerate(parts)}
    old, new = (_placed(plan, numbers) for plan in (old_plan, new_plan))
    old_row, is_moved = np.full(len(new[PART]), -1), np.zeros(len(new[PART]), bool)
    was_cable, is_cable = old[Items.table] == "cables", new[Items.table] == "cables"

    cable, is_moved[is_cable] = _same_cables(old_plan, new_plan, changes)
    old_row[is_cable] = take(np.flatnonzero(was_cable), cable, -1)
    other, is_moved[~is_cable] = _same_equipment(old.at(~was_cable), new.at(~is_cable))
    old_row[~is_cable] = take(np.flatnonzero(~was_cable), other, -1)
    old_row[take(old[PART], old_row, -1) != new[PART]] = -1  # a cable may keep its id, and be another part
    return SameItems(list(parts.values()), old, new, old_row, is_moved & (old_row >= 0))


def _key(record: PartRecord) -> tuple[str, str, str]:
    return record.category, record.vendor, record.name


def _placed(plan: Plan, numbers: dict[tuple[str, str, str], int]) -> Arrays:
    item = items(plan)
    holder = index_of(plan.devices[Devices.device], item[Items.device])
    part = np.array([numbers[_key(record)] for record in plan.manifest.parts], np.int64)[item[Items.record]]
    place = arrays(plan.devices[[Devices.rack, Devices.u, Devices.model]], holder)
    place[Devices.u][item[Items.table] == "systems"] = 0  # A whole rack stays, whichever tray is its first.
    return Arrays(item | place | {PART: part})


def _same_cables(old: Plan, new: Plan, changes: pd.DataFrame) -> tuple[Ints, Bools]:
    """A cable that the changes leave out is kept, under its id."""
    change, ids = arrays(changes, changes[Changes.change].to_numpy() != "remove"), new.cables[Cables.cable].to_numpy()
    row = index_of(change[Changes.cable], ids)
    old_ids = texts(np.where(row < 0, ids, take(change[Changes.old_cable], row, "")))
    return index_of(old.cables[Cables.cable], old_ids), take(change[Changes.change], row, "") == "move"


def _same_equipment(old: Arrays, new: Arrays) -> tuple[Ints, Bools]:
    """A thing is the same if it is in the device of the same name or, as devices may be renamed, in the same place."""
    match = np.full(len(new[PART]), -1)
    for where in ([Items.device], [Devices.rack, Devices.u]):
        keys = (PART, Items.cage, *where)
        match = match_rest(match, [new[key] for key in keys], [old[key] for key in keys])

    # A device moves when its place changes. What is in it goes along, and moves only to a device that replaces it.
    def differs(column: str) -> Bools:
        return np.asarray(take(old[column], match, 0) != new[column])

    is_device = new[Items.cage] == ""
    return match, np.where(is_device, differs(Devices.rack) | differs(Devices.u), differs(Devices.model))
