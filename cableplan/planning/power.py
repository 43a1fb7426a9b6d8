"""Totals of optics power."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Draw, Ends, Modules, Power
from cableplan.core.tables import positions_in

WATTS = {
    Draw.budget_max_w: Power.optics_max_w,
    Draw.budget_typical_w: Power.optics_typical_w,
    Draw.estimated_w: Power.estimated_w,
}


def draws(modules: pd.DataFrame, cables: pd.DataFrame, ends: pd.DataFrame) -> pd.DataFrame:
    """A row for each module and each cable plug in a cage: its device, fabric, part and watts."""
    plugs = ends.loc[ends[Ends.budget_max_w] > 0, [Ends.cable, Ends.device, *WATTS]]
    plugs = plugs.merge(cables[[Cables.cable, Cables.fabric, Cables.part]], on=Ends.cable, validate="many_to_one")
    columns = [Modules.device, Modules.fabric, Modules.part, *WATTS]
    return pd.concat([modules[columns], plugs[columns]], ignore_index=True).rename(columns=WATTS)


def power_by_device(devices: pd.DataFrame, drawn: pd.DataFrame) -> pd.DataFrame:
    device = positions_in(devices[Devices.device], drawn[Modules.device])
    return Power.frame(
        {Power.device: devices[Devices.device], Power.rack: devices[Devices.rack]}
        | {name: np.bincount(device, drawn[name].fillna(0), len(devices)).round(3) for name in WATTS.values()}
    )


def totals_by(watts: pd.DataFrame, column: str) -> pd.DataFrame:
    """The watts of `draws` or of the power table, summed for each value of a column."""
    return watts.groupby(column, sort=False)[list(WATTS.values())].sum().round(3).reset_index()
