"""The modules and watts that a list's cables need."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Bom, Draw, Ends, Links, Modules
from cableplan.core.rows import each, group_ids, index_of_rows, take
from cableplan.core.tables import Arrays, Bools, Floats, Ints, Texts, arrays
from cableplan.core.words import squeezed
from cableplan.importing.review.result import Implied
from cableplan.result.plan import Plan
from cableplan.sheets.link_table import SheetLinks


class Needs(NamedTuple):
    a_module: Texts  # for each link, at the list's end A
    z_module: Texts
    max_w: Floats
    modules: pd.DataFrame  # Implied


def needs_of(plan: Plan, listed: Arrays, is_stated: Bools) -> Needs:
    """`listed` has the SheetLinks of the plan's links. Only those whose medium `is_stated` imply anything."""
    link, module, count = arrays(plan.links), arrays(plan.modules), len(plan.links)
    is_turned = link[Links.a_device] != listed[SheetLinks.a_device]

    def both(a: str, z: str) -> Texts:
        """At each of the list's A ends, and then at each Z end."""
        return np.concatenate([np.where(is_turned, link[z], link[a]), np.where(is_turned, link[a], link[z])])

    ends, is_implied = (both(Links.a_device, Links.z_device), both(Links.a_cage, Links.z_cage)), np.tile(is_stated, 2)
    row = np.where(is_implied, index_of_rows((module[Modules.device], module[Modules.cage]), ends), -1)
    plug = arrays(plan.ends, ((plan.ends[Ends.receptacle] == "") & (plan.ends[Ends.device] != "")).to_numpy())
    plug_row = index_of_rows((plug[Ends.device], plug[Ends.cage]), ends)
    # A module's or plug's watts are shared out among the links of its cage.
    cage = group_ids(*ends)[0]
    watts = np.where(row >= 0, take(module[Draw.budget_max_w], row, 0), take(plug[Draw.budget_max_w], plug_row, 0))
    share = np.where(is_implied, watts / np.bincount(cage, is_implied)[cage].clip(1), np.nan)

    parts = take(module[Modules.part], row, "").astype(object)
    written = each(np.concatenate([listed[SheetLinks.a_module], listed[SheetLinks.z_module]]), squeezed)
    pinned = each(np.tile(listed[SheetLinks.part], 2), squeezed)
    is_pinned = [bool(names) and squeezed(part) in names for part, names in zip(parts, pinned, strict=True)]
    is_named = (written != "") | np.array(is_pinned)
    return Needs(
        parts[:count],
        parts[count:],
        (share[:count] + share[count:]).round(3),
        _by_part(plan, module, np.unique(row[row >= 0]), row[is_named]),
    )


def _by_part(plan: Plan, module: Arrays, rows: Ints, named: Ints) -> pd.DataFrame:
    rows = rows[module[Modules.status][rows] != "built-in"]
    part, first = group_ids(module[Modules.vendor][rows], module[Modules.part][rows])
    keys = module[Modules.vendor][rows][first], module[Modules.part][rows][first]
    in_bom = index_of_rows((plan.bom[Bom.vendor], plan.bom[Bom.part]), keys)
    return Implied.frame(
        {
            Implied.vendor: keys[0],
            Implied.part: keys[1],
            Implied.description: np.where(
                in_bom >= 0, take(plan.bom[Bom.description], in_bom, ""), module[Modules.standard][rows][first]
            ),
            Implied.quantity: np.bincount(part),
            Implied.not_named: np.bincount(part, ~np.isin(rows, named)),
            Implied.max_w: np.bincount(part, module[Draw.budget_max_w][rows]).round(3),
        }
    )
