"""Looking up the racks, rooms and modules of a plan's devices."""

from typing import Any

import numpy as np

from cableplan.core.plan_tables import Devices, Modules, Racks
from cableplan.core.tables import Ints, Texts, positions_in, rows_in
from cableplan.result.plan import Plan


def racks_of(plan: Plan, devices: Any) -> Texts:
    return np.asarray(plan.devices[Devices.rack].to_numpy()[positions_in(plan.devices[Devices.device], devices)])


def rooms_of(plan: Plan, racks: Any) -> Texts:
    return np.asarray(plan.racks[Racks.room].to_numpy()[positions_in(plan.racks[Racks.rack], racks)])


def device_order(plan: Plan) -> Ints:
    """The rows of the devices, rack by rack from the top down."""
    rack = positions_in(plan.racks[Racks.rack], plan.devices[Devices.rack])
    return np.lexsort((-plan.devices[Devices.u].to_numpy(), rack))


def blocked_units(units: str) -> list[int]:
    return [int(unit) for unit in units.split(";") if unit]


def module_rows(plan: Plan, devices: Any, cages: Any) -> Ints:
    """The row of the module in each cage, or -1."""
    return rows_in((plan.modules[Modules.device], plan.modules[Modules.cage]), (devices, cages))
