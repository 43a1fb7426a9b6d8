"""Looking up the racks, rooms and modules of a plan's devices."""

import numpy as np

from cableplan.core.plan_tables import Devices, Modules, Racks
from cableplan.core.rows import ColumnLike, index_of, index_of_rows
from cableplan.core.tables import Ints, Texts
from cableplan.result.plan import Plan


def racks_of(plan: Plan, devices: ColumnLike) -> Texts:
    return np.asarray(plan.devices[Devices.rack].to_numpy()[index_of(plan.devices[Devices.device], devices)])


def rooms_of(plan: Plan, racks: ColumnLike) -> Texts:
    return np.asarray(plan.racks[Racks.room].to_numpy()[index_of(plan.racks[Racks.rack], racks)])


def device_order(plan: Plan) -> Ints:
    """The rows of the devices, rack by rack from the top down."""
    rack = index_of(plan.racks[Racks.rack], plan.devices[Devices.rack])
    return np.lexsort((-plan.devices[Devices.u].to_numpy(), rack))


def module_rows(plan: Plan, devices: ColumnLike, cages: ColumnLike) -> Ints:
    """The row of the module in each cage, or -1."""
    return index_of_rows((plan.modules[Modules.device], plan.modules[Modules.cage]), (devices, cages))
