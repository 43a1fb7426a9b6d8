"""The items that the site has put, or will buy, in the place of others. Nobody has to exchange those."""

from typing import NamedTuple

import numpy as np

from cableplan.core.plan_tables import Cables, Devices, Site
from cableplan.core.rows import match_rows, take
from cableplan.core.tables import Bools, arrays, texts
from cableplan.result.difference.followed import events_since, replaced_since
from cableplan.result.difference.same_items import PART, SameItems
from cableplan.result.plan import Plan
from cableplan.result.totals.items import Items


class StandIns(NamedTuple):
    as_work: SameItems  # in which an item is the one whose place it has
    is_installed: Bools  # for each new item: the site has it already, so it is not to be bought


def stand_ins(old: Plan, new: Plan, same: SameItems) -> StandIns:
    events, is_installed = events_since(new, old), np.zeros(len(same.old_row), bool)
    if events.empty:
        return StandIns(same, is_installed)
    event = arrays(events, (events[Site.event] == "part").to_numpy())
    is_cable, is_module = same.new[Items.table] == "cables", same.new[Items.table] == "modules"
    is_installed[is_cable] = new.cables[Cables.cable].isin(event[Site.name])
    cages = [same.new[name][is_module] for name in (Items.device, Items.cage)]
    is_installed[is_module] = match_rows(cages, [event[Site.device], event[Site.cage]]) >= 0

    # An item that is put in where another is taken out has that one's place.
    added, removed = np.flatnonzero(same.is_added & ~is_cable), np.flatnonzero(same.is_removed)
    place = (Items.table, Items.device, Items.cage)
    before = take(removed, match_rows([same.new[c][added] for c in place], [same.old[c][removed] for c in place]), -1)
    names = texts(part.name for part in same.parts)[same.old[PART]]
    replaced = list(replaced_since(new, old))
    stands_in = is_installed[added] | np.isin(take(names, before, ""), replaced)
    old_row = same.old_row.copy()
    old_row[added[stands_in]] = before[stands_in]
    is_moved = same.is_moved & (is_cable | ~np.isin(same.before(Devices.model), replaced))  # as a panel's fittings
    return StandIns(same._replace(old_row=old_row, is_moved=is_moved), is_installed & same.is_added)
