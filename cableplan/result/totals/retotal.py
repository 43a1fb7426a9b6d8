"""All that follows from a plan's rows. Leave rows out, as for one phase, and this totals the rest again."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Ends, Modules
from cableplan.core.rows import group_ids
from cableplan.core.tables import arrays, texts
from cableplan.result.plan import Plan
from cableplan.result.totals.bom import bill_of_materials
from cableplan.result.totals.power import power_by_device
from cableplan.result.totals.tray_fill import fill_trays


def totaled(plan: Plan) -> Plan:
    """The plan with its BOM, power, capped receptacles and tray fill. It needs only the tables and the manifest."""
    return replace(
        plan,
        modules=_with_caps(plan.modules, plan.ends),
        bom=bill_of_materials(plan),
        power=power_by_device(plan),
        segments=fill_trays(plan),
    )


def _with_caps(modules: pd.DataFrame, ends: pd.DataFrame) -> pd.DataFrame:
    """A receptacle is capped if no cable ends in it."""
    module = arrays(modules)
    # One numbering of cages for both tables, with the modules' first.
    cage, first = group_ids(*(np.append(module[name], ends[name]) for name in (Ends.device, Ends.cage)))
    of_module, of_end = cage[: len(modules)], cage[len(modules) :]
    capped = np.full(len(modules), "", object)
    for number in range(1, module[Modules.receptacles].max(initial=0) + 1):
        is_used = np.zeros(len(first), bool)
        is_used[of_end[ends[Ends.receptacle].to_numpy() == str(number)]] = True
        rows = (module[Modules.receptacles] >= number) & ~is_used[of_module]
        capped[rows] = texts(f"{before};{number}".lstrip(";") for before in capped[rows])
    return Modules.frame(module | {Modules.capped: capped})
