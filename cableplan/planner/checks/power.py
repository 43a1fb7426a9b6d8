"""Racks that can draw more than their limit."""

from collections.abc import Iterator

from cableplan.core.codes import PartCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Devices, Power, Racks
from cableplan.result.plan import Plan
from cableplan.result.totals.power import RackPower, rack_power


def check_rack_power(plan: Plan) -> Iterator[Finding]:
    racks = rack_power(plan)
    for rack in racks[racks[RackPower.headroom_w] < 0].to_dict("records"):
        total, limit, optics = (
            rack[n] / 1000 for n in (RackPower.total_max_w, RackPower.limit_w, RackPower.optics_max_w)
        )
        message = (
            f"Rack {rack[RackPower.rack]} can draw {total:,.2f} kW, with {optics:,.2f} kW of optics, over its limit of "
            f"{limit:g} kW. Move a device out of it, or raise `power_kw`."
        )
        yield Finding(PartCode.RACK_POWER, rack[RackPower.rack], message)
    limited = plan.power[Power.rack].isin(plan.racks.loc[plan.racks[Racks.power_kw].notna(), Racks.rack])
    unknown = plan.power.loc[limited & plan.power[Power.total_max_w].isna(), Power.device]
    for model, devices in plan.devices[plan.devices[Devices.device].isin(unknown)].groupby(Devices.model):
        message = (
            f"The {model} has no `max_w`, so only its optics count toward `power_kw` in "
            f"{some(devices[Devices.rack].unique())}."
        )
        yield Finding(PartCode.UNKNOWN_DEVICE_POWER, str(model), message)
