"""What must be put in, taken out or moved in the racks to make one plan another."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Fittings, Modules
from cableplan.core.rows import index_of
from cableplan.core.tables import Table, Texts, arrays, text, texts, whole
from cableplan.result.difference.matching import same_rows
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


def _equipment(plan: Plan) -> pd.DataFrame:
    """All that the plan has in racks, besides cables."""
    device, fitting, module, cards = arrays(plan.devices), arrays(plan.fittings), arrays(plan.modules), cards_of(plan)

    def listed(category: Texts | str, names: Texts, holders: Texts, cages: Texts | str, status: Texts) -> pd.DataFrame:
        holder = device.at(index_of(device[Devices.device], holders))
        return Equipment.frame(
            {Equipment.category: category, Equipment.name: names, Equipment.status: status}
            | {Equipment.device: holders, Equipment.cage: cages}
            | {name: holder[name] for name in (Equipment.model, Equipment.rack, Equipment.u)}
        )

    category = np.where(device[Devices.role] == "panel", "panel", "device")
    chassis = device.at(np.array([row for row, _, _ in cards], np.int64))
    card_models, card_slots = texts(card for _, _, card in cards), texts(f"slot {slot}" for _, slot, _ in cards)
    return Equipment.concat(
        [
            listed(category, device[Devices.model], device[Devices.device], "", device[Devices.status]),
            listed("device", card_models, chassis[Devices.device], card_slots, chassis[Devices.status]),
            listed(
                "accessory", *(fitting[n] for n in (Fittings.part, Fittings.device, Fittings.slot, Fittings.status))
            ),
            listed("module", *(module[n] for n in (Modules.part, Modules.device, Modules.cage, Modules.status))),
        ]
    )


def equipment_changes(old_plan: Plan, new_plan: Plan) -> pd.DataFrame:
    old, new = _equipment(old_plan), _equipment(new_plan)

    # A thing is the same if it is in the device of the same name or, as devices may be renamed, in the same place.
    what, where = (Equipment.category, Equipment.name, Equipment.cage), (Equipment.rack, Equipment.u)
    match = same_rows(new, old, (*what, Equipment.device))
    rows, free = np.flatnonzero(match < 0), np.setdiff1d(np.arange(len(old)), match)
    renamed = same_rows(new.iloc[rows], old.iloc[free], (*what, *where))
    match[rows[renamed >= 0]] = free[renamed[renamed >= 0]]

    # A device moves when its place changes. What is in it goes along, and moves only to a device that replaces it.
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
