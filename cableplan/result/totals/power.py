"""Totals of power, heat and energy, from a plan's own tables."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, TypedDict

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Draw, Power, Racks
from cableplan.core.rows import each, group_ids, index_of
from cableplan.core.tables import Arrays, Ints, Table, Values, arrays, number, text, whole
from cableplan.result.plan import Plan
from cableplan.result.totals.bom import own_fabrics
from cableplan.result.totals.loads import CARD, OPTICS, SWITCH, Loads, loads

BTU_PER_HOUR_PER_WATT = 3.412142
HOURS_A_YEAR = 8760
WATTS: dict[str, str] = {
    Draw.budget_max_w: Power.optics_max_w,
    Draw.budget_typical_w: Power.optics_typical_w,
    Draw.estimated_w: Power.estimated_w,
}
_OPTICS: dict[str, str] = {
    Power.optics_max_w: Loads.max_w,
    Power.optics_typical_w: Loads.typical_w,
    Power.estimated_w: Loads.estimated_w,
}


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
    total_max_w = number("That of its devices, with their line cards, and their optics counted once.")
    unknown_devices = whole("The devices and line cards with no `max_w`. Their typical draw and optics are counted.")
    limit_w = number("From `power_kw`.")
    headroom_w = number("What is left of the limit.")


class NetworkPower(Table):
    """The switches, cards and optics of one kind, part, rack, room, fabric or phase, each counted once."""

    count = whole("How many they are.")
    switches_w = number("The switches' maximum.")
    cards_w = number("That of their line cards.")
    optics_w = number("That of the optics which neither includes.")
    max_w = number("The sum of the three.")
    included_w = number("The maximum of the other optics, which is part of their switches' or cards'.")
    typical_w = number("Their typical draw.")
    estimated_w = number("The share of the maximum that is estimated.")
    unknown = whole("The switches, cards and optics whose maximum is unknown. A typical draw stands in for it.")


class Energy(TypedDict):
    heat_btu_h: float
    pue: float | None
    tariff: float | None
    yearly_kwh: float
    yearly_cost: float | None


class Network(TypedDict):
    network_max_w: float
    network_typical_w: float
    network_estimated_w: float
    network_unknown: dict[str, int]  # by model or part, those whose maximum is unknown


def power_by_device(plan: Plan) -> pd.DataFrame:
    device, load = arrays(plan.devices, plan.devices[Devices.role].to_numpy() != "panel"), loads(plan)
    row, size = index_of(device[Devices.device], load[Loads.device]), len(device[Devices.device])
    is_optics = load[Loads.kind] == OPTICS
    optics = {name: np.bincount(row, np.nan_to_num(load[own]) * is_optics, size) for name, own in _OPTICS.items()}
    models = plan.manifest.models
    model = index_of(list(models), device[Devices.model])
    own = np.array([found.max_w for found in models.values()], float)[model]
    inside = np.bincount(row, load[Loads.counted_max_w] * (load[Loads.kind] != SWITCH), size)
    # The loads count all of the hosts' optics, since the network's total leaves the hosts out.
    is_covered = np.array([found.includes_optics and found.kind != "switch" for found in models.values()], bool)[model]
    total = own + np.where(is_covered, 0, inside)
    return Power.frame(
        {Power.device: device[Devices.device], Power.rack: device[Devices.rack], Power.total_max_w: total.round(3)}
        | {name: watts.round(3) for name, watts in optics.items()}
    )


def power_by(plan: Plan, key: Literal["part", "device", "rack", "room", "fabric"]) -> pd.DataFrame:
    """PowerTotals, after a column named `key`; before a part stands its vendor. Places are in the plan's order."""
    load = loads(plan)
    is_optics, needed = load[Loads.kind] == OPTICS, (Loads.device, Loads.vendor, key, *_OPTICS.values())
    keys, summed, count = _groups(plan, Arrays({name: load[name][is_optics] for name in needed if name in load}), key)
    watts = {name: summed(own) for name, own in _OPTICS.items()}
    heat = (watts[Power.optics_max_w] * BTU_PER_HOUR_PER_WATT).round(1)
    return keys.join(PowerTotals.frame({**watts, PowerTotals.count: count, PowerTotals.heat_btu_h: heat}))


def network_power_by(plan: Plan, key: Literal["kind", "part", "rack", "room", "fabric", "phase"]) -> pd.DataFrame:
    """NetworkPower, after the same columns as `power_by` has."""
    load = Arrays(loads(plan))  # a copy, to add to
    if key == "fabric":
        load[Loads.fabric] = own_fabrics(plan, load[Loads.device], load[Loads.fabric])
    kinds = {NetworkPower.switches_w: SWITCH, NetworkPower.cards_w: CARD, NetworkPower.optics_w: OPTICS}
    load |= {name: load[Loads.counted_max_w] * (load[Loads.kind] == kind) for name, kind in kinds.items()}
    load[NetworkPower.unknown] = np.isnan(load[Loads.max_w])
    load[NetworkPower.included_w] = load[Loads.max_w] - load[Loads.counted_max_w]
    keys, summed, count = _groups(plan, load, key)
    totals = {
        **{name: summed(name) for name in (*kinds, NetworkPower.unknown, NetworkPower.included_w)},
        NetworkPower.count: count,
        NetworkPower.max_w: summed(Loads.counted_max_w),
        NetworkPower.typical_w: summed(Loads.counted_typical_w),
        NetworkPower.estimated_w: summed(Loads.counted_estimated_w),
    }
    return keys.join(NetworkPower.frame(totals))


def _groups(plan: Plan, load: Arrays, key: str) -> tuple[pd.DataFrame, Callable[[str], Values], Ints]:
    """Each group's key, a function that sums a column for each, and their sizes."""
    if key in ("device", "rack", "room"):
        device = index_of(plan.devices[Devices.device], load[Loads.device])
        rack = index_of(plan.racks[Racks.rack], plan.devices[Devices.rack])[device]
        load = Arrays(load | arrays(plan.racks[[Racks.rack, Racks.room]], rack))
        load = load.at(np.argsort(device if key == "device" else rack, kind="stable"))
    elif key == "phase":
        load = load.at(np.argsort(load[key], kind="stable"))
    names = (Loads.vendor, key) if key == "part" else (key,)
    group, first = group_ids(*(load[name] for name in names))
    keys = pd.DataFrame({name: pd.Series(load[name][first], dtype=load[name].dtype) for name in names})
    return keys, lambda name: np.bincount(group, np.nan_to_num(load[name]), len(first)).round(3), np.bincount(group)


def network_power(plan: Plan) -> Network:
    load = loads(plan)
    return Network(
        network_max_w=round(float(load[Loads.counted_max_w].sum()), 3),
        network_typical_w=round(float(load[Loads.counted_typical_w].sum()), 3),
        network_estimated_w=round(float(load[Loads.counted_estimated_w].sum()), 3),
        network_unknown=dict(Counter(load[Loads.part][np.isnan(load[Loads.max_w])].tolist())),
    )


def rack_power(plan: Plan) -> pd.DataFrame:
    power, size = arrays(plan.power), len(plan.racks)
    rack, is_unknown = index_of(plan.racks[Racks.rack], power[Power.rack]), np.isnan(power[Power.total_max_w])
    inside: Values = power[Power.optics_max_w]
    unknown_cards: Values = np.zeros(len(rack))
    if len(plan.cards):
        load = loads(plan)
        row = index_of(power[Power.device], load[Loads.device])
        inside = np.bincount(row, load[Loads.counted_max_w] * (load[Loads.kind] != SWITCH), len(rack))
        unknown_cards = np.bincount(row, (load[Loads.kind] == CARD) & np.isnan(load[Loads.max_w]), len(rack))
    model = plan.devices[Devices.model].to_numpy()[index_of(plan.devices[Devices.device], power[Power.device])]
    known = each(model, lambda name: plan.manifest.models[name].known_w, float) + inside
    total = np.bincount(rack, np.where(is_unknown, known, power[Power.total_max_w]), size).round(3)
    limit = plan.racks[Racks.power_kw].to_numpy() * 1000
    return RackPower.frame(
        {
            RackPower.rack: plan.racks[Racks.rack],
            RackPower.room: plan.racks[Racks.room],
            RackPower.optics_max_w: np.bincount(rack, power[Power.optics_max_w], size).round(3),
            RackPower.total_max_w: total,
            RackPower.unknown_devices: np.bincount(rack, is_unknown + unknown_cards, size),
            RackPower.limit_w: limit,
            RackPower.headroom_w: (limit - total).round(3),
        }
    )


def yearly_kwh(watts: float, pue: float | None) -> float:
    return watts / 1000 * HOURS_A_YEAR * (pue or 1)


def energy(plan: Plan) -> Energy:
    """Of the optics alone."""
    pue, tariff = plan.manifest.settings.power.pue, plan.manifest.settings.power.tariff
    kwh = yearly_kwh(float(plan.power[Power.optics_typical_w].sum()), pue)
    return Energy(
        heat_btu_h=round(float(plan.power[Power.optics_max_w].sum()) * BTU_PER_HOUR_PER_WATT, 1),
        pue=pue,
        tariff=tariff,
        yearly_kwh=round(kwh, 1),
        yearly_cost=None if tariff is None else round(kwh * tariff, 2),
    )
