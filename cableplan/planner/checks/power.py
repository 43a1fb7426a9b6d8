"""Racks that can draw more than their limit."""

from collections import defaultdict
from collections.abc import Iterator

from cableplan.core.codes import PartCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Devices, Power, Racks
from cableplan.core.words import counted
from cableplan.result.plan import Plan
from cableplan.result.totals.power import RackPower, rack_power


def check_rack_power(plan: Plan) -> Iterator[Finding]:
    yield from _overloaded(plan)
    limited = plan.power[Power.rack].isin(plan.racks.loc[plan.racks[Racks.power_kw].notna(), Racks.rack])
    unknown = plan.power.loc[limited & plan.power[Power.total_max_w].isna(), Power.device]
    for model, devices in plan.devices[plan.devices[Devices.device].isin(unknown)].groupby(Devices.model):
        racks = devices[Devices.rack].unique()
        known = "its typical draw and its optics" if plan.manifest.models[str(model)].typical_w else "its optics"
        message = f"The {model} has no `max_w`, so only {known} count toward `power_kw` in {some(racks)}."
        yield Finding(PartCode.UNKNOWN_DEVICE_POWER, str(model), message, (str(model), *racks))


def _overloaded(plan: Plan) -> Iterator[Finding]:
    """Racks with the same limit and the same models in them have one cause. The fullest of them is described."""
    racks = rack_power(plan)
    over = racks[racks[RackPower.headroom_w] < 0].sort_values(RackPower.headroom_w, kind="stable")
    if over.empty:
        return
    held = plan.devices[plan.devices[Devices.rack].isin(over[RackPower.rack]) & (plan.devices[Devices.role] != "panel")]
    models = {rack: frozenset(own) for rack, own in held.groupby(Devices.rack)[Devices.model]}
    by_cause = defaultdict(list)
    for rack in over.to_dict("records"):
        by_cause[rack[RackPower.limit_w], models[rack[RackPower.rack]]].append(rack)
    for alike in by_cause.values():
        names = tuple(rack[RackPower.rack] for rack in alike)
        columns = (RackPower.total_max_w, RackPower.limit_w, RackPower.optics_max_w)
        total, limit, optics = (alike[0][column] / 1000 for column in columns)
        message = (
            f"Rack {names[0]} can draw {total:,.2f} kW, with {optics:,.2f} kW of optics, over its limit of "
            f"{limit:g} kW. Move a device out of it, or raise `power_kw`."
        )
        if others := names[1:]:
            message += f" The same holds for {counted(len(others), 'more rack')} with these models: {some(others)}."
        yield Finding(PartCode.RACK_POWER, names[0], message, names)
