"""Totals of power, heat and energy, from a plan's own tables."""

from typing import Literal, TypedDict

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Draw, Ends, Modules, Power, Racks
from cableplan.core.rows import index_of
from cableplan.core.tables import Table, arrays, number, text, whole
from cableplan.result.plan import Plan

BTU_PER_HOUR_PER_WATT = 3.412142
HOURS_A_YEAR = 8760
WATTS: dict[str, str] = {
    Draw.budget_max_w: Power.optics_max_w,
    Draw.budget_typical_w: Power.optics_typical_w,
    Draw.estimated_w: Power.estimated_w,
}
ASSUMPTIONS = (
    ("Optics power", "Modules and the plugs of DAC, ACC, AEC and AOC, whether they are bought or not."),
    ("Typical", "Where no typical figure is published, the maximum counts."),
    ("Estimated", "The share of the maximum that rests on a generic class's figure, or on one with no source."),
    ("Rack totals", "Each device's maximum, plus its optics unless the maker's figure already includes them."),
    ("Heat", f"The optics' maximum, at {BTU_PER_HOUR_PER_WATT:.3f} BTU/h a watt."),
    ("Energy", f"The optics' typical draw for {HOURS_A_YEAR:,} hours, times the PUE if the design states one."),
)


class PowerTotals(Table):
    """The optics of one part, device, rack, room or fabric. `power_by` puts that column first."""

    count = whole("Its modules and cable plugs.")
    optics_max_w = number("Their maximum.")
    optics_typical_w = number("Their typical draw.")
    estimated_w = number("The share of the maximum that is estimated.")
    heat_btu_h = number("The maximum, as heat.")


class RackPower(Table):
    """A rack's draw against its limit."""

    rack = text("The rack.")
    room = text("Its room.")
    optics_max_w = number("The maximum of its optics.")
    total_max_w = number("That of its devices, with their optics counted once.")
    unknown_devices = whole("The devices whose models state no watts. Only their optics are in the total.")
    limit_w = number("From `power_kw`.")
    headroom_w = number("What is left of the limit.")


class _Draws(Table):
    """A module, or a cable's plug."""

    device = text("The device that it is in.")
    fabric = text("Its fabric.")
    part = text("Its part number.")
    optics_max_w = number("Its maximum.")
    optics_typical_w = number("Its typical draw.")
    estimated_w = number("The share of the maximum that is estimated.")


class Energy(TypedDict):
    heat_btu_h: float
    pue: float | None
    tariff: float | None
    yearly_kwh: float
    yearly_cost: float | None


def power_by_device(plan: Plan) -> pd.DataFrame:
    device, drawn = arrays(plan.devices, plan.devices[Devices.role].to_numpy() != "panel"), _draws(plan)
    row, size = index_of(device[Devices.device], drawn[Modules.device]), len(device[Devices.device])
    optics = {name: np.bincount(row, drawn[name].fillna(0), size).round(3) for name in WATTS.values()}
    models = plan.manifest.models
    model = index_of(list(models), device[Devices.model])
    own = np.array([found.max_w for found in models.values()], float)[model]
    is_included = np.array([found.includes_optics for found in models.values()], bool)[model]
    total = own + np.where(is_included, 0, optics[Power.optics_max_w])
    return Power.frame(
        {Power.device: device[Devices.device], Power.rack: device[Devices.rack], Power.total_max_w: total.round(3)}
        | optics
    )


def power_by(plan: Plan, key: Literal["part", "device", "rack", "room", "fabric"]) -> pd.DataFrame:
    """PowerTotals, after a column named `key`. Devices, racks and rooms are in the plan's order."""
    drawn = _draws(plan)
    device = index_of(plan.devices[Devices.device], drawn[Modules.device])
    rack = index_of(plan.racks[Racks.rack], plan.devices[Devices.rack])[device]
    drawn = drawn.assign(**{name: plan.racks[name].to_numpy()[rack] for name in (Racks.rack, Racks.room)})
    if key in ("device", "rack", "room"):
        drawn = drawn.iloc[np.argsort(device if key == "device" else rack, kind="stable")]
    groups = drawn.groupby(key, sort=False)
    watts = groups[list(WATTS.values())].sum().round(3)
    heat = (watts[Power.optics_max_w] * BTU_PER_HOUR_PER_WATT).round(1)
    totals = PowerTotals.frame(arrays(watts) | {PowerTotals.count: groups.size(), PowerTotals.heat_btu_h: heat})
    totals.insert(0, key, pd.Series(watts.index, dtype=object))
    return totals


def rack_power(plan: Plan) -> pd.DataFrame:
    power, size = arrays(plan.power), len(plan.racks)
    rack, is_unknown = index_of(plan.racks[Racks.rack], power[Power.rack]), np.isnan(power[Power.total_max_w])
    total = np.bincount(rack, np.where(is_unknown, power[Power.optics_max_w], power[Power.total_max_w]), size).round(3)
    limit = plan.racks[Racks.power_kw].to_numpy() * 1000
    return RackPower.frame(
        {
            RackPower.rack: plan.racks[Racks.rack],
            RackPower.room: plan.racks[Racks.room],
            RackPower.optics_max_w: np.bincount(rack, power[Power.optics_max_w], size).round(3),
            RackPower.total_max_w: total,
            RackPower.unknown_devices: np.bincount(rack, is_unknown, size),
            RackPower.limit_w: limit,
            RackPower.headroom_w: (limit - total).round(3),
        }
    )


def energy(plan: Plan) -> Energy:
    """Of the optics alone."""
    pue, tariff = plan.manifest.settings.power.pue, plan.manifest.settings.power.tariff
    kwh = float(plan.power[Power.optics_typical_w].sum()) / 1000 * HOURS_A_YEAR * (pue or 1)
    return Energy(
        heat_btu_h=round(float(plan.power[Power.optics_max_w].sum()) * BTU_PER_HOUR_PER_WATT, 1),
        pue=pue,
        tariff=tariff,
        yearly_kwh=round(kwh, 1),
        yearly_cost=None if tariff is None else round(kwh * tariff, 2),
    )


def _draws(plan: Plan) -> pd.DataFrame:
    """A row for each module, and each cable plug that is in a cage and draws power."""
    module = arrays(plan.modules)
    plug = arrays(plan.ends, plan.ends[Ends.budget_max_w].to_numpy() > 0)
    plug |= arrays(plan.cables[[Cables.fabric, Cables.part]], index_of(plan.cables[Cables.cable], plug[Ends.cable]))
    names = (Modules.device, Modules.fabric, Modules.part, *WATTS)
    return _Draws.frame({WATTS.get(name, name): np.append(module[name], plug[name]) for name in names})
