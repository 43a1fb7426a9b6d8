"""All that follows from a plan's rows. Leave rows out, as for one phase, and this totals the rest again."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Ends, Modules
from cableplan.core.tables import arrays, texts
from cableplan.result.joins import module_rows
from cableplan.result.plan import Plan
from cableplan.result.totals.bom import bill_of_materials
from cableplan.result.totals.power import power_by_device
from cableplan.result.totals.tray_fill import fill_trays


def totaled(plan: Plan) -> Plan:
    """The plan with its BOM, power, capped receptacles and tray fill. It needs only the tables and the manifest."""
    return replace(
        plan,
        modules=_with_caps(plan),
        bom=bill_of_materials(plan),
        power=power_by_device(plan),
        segments=fill_trays(plan),
    )


def _with_caps(plan: Plan) -> pd.DataFrame:
    """A receptacle is capped if no cable ends in it."""
    module = arrays(plan.modules)
    in_module = module_rows(plan, plan.ends[Ends.device], plan.ends[Ends.cage])  # for each end
    receptacle = plan.ends[Ends.receptacle].to_numpy()
    capped = np.full(len(plan.modules), "", object)
    for number in range(1, module[Modules.receptacles].max(initial=0) + 1):
        rows = module[Modules.receptacles] >= number
        rows[in_module[(in_module >= 0) & (receptacle == str(number))]] = False
        capped[rows] = texts(f"{before};{number}".lstrip(";") for before in capped[rows])
    return Modules.frame(module | {Modules.capped: capped})
