"""The power budget: the whole network, and its optics alone."""

from typing import Literal, get_args

import pandas as pd

from cableplan.core.codes import PartCode
from cableplan.core.plan_tables import Findings, Power
from cableplan.outputs.common_fields import COUNT, WATTS, if_any
from cableplan.outputs.workbook import Chart, Cover, Entry, Field, Formula, Page, Sheet
from cableplan.result.joins import racks_of
from cableplan.result.plan import Plan
from cableplan.result.summary.headline import Summary
from cableplan.result.totals.loads import Loads
from cableplan.result.totals.power import (
    BTU_PER_HOUR_PER_WATT,
    HOURS_A_YEAR,
    Network,
    NetworkPower,
    PowerTotals,
    RackPower,
    network_power_by,
    power_by,
    rack_power,
    yearly_kwh,
)

_NetworkKey = Literal["part", "fabric", "phase", "rack"]

_MAXIMUM, _TYPICAL = "Maximum (W)", "Typical (W)"
_MOST_BARS = 12
_DOUBTS = (PartCode.UNKNOWN_POWER.text, PartCode.ESTIMATED_POWER.text)
_YEARS = 5
_NO_TARIFF = "type a tariff"
_UNKNOWN = "Switches, cards and optics that state no maximum. Only a published typical draw of theirs is in the sums."
_PLUGS = "A cable counts once for each of its plugs that is in a cage."
_INCLUDED = "The maker's maximum for the switch or card already counts these, so they are not added to it."
_NETWORK_ENERGY = ("Network energy a year (kWh)", "Energy cost a year", "Energy cost over the years")
_OPTICS_ENERGY = ("Energy a year (kWh)", "Its cost a year", "Its cost over the years")
_ASSUMPTIONS = (
    (
        "Network",
        "Switches, their line cards and all optics, whether they are bought or not. Hosts and NICs are left out.",
    ),
    ("Optics", "Modules and the plugs of DAC, ACC, AEC and AOC. A co-packaged optic is part of its switch."),
    ("Counted once", "Where a switch's or card's maximum includes its optics, they are not added to it."),
    ("Typical", "Where no typical figure is published, the maximum counts."),
    ("Estimated", "The share of the maximum that rests on a generic class's figure, or on one with no source."),
    ("Rack totals", "Each device's maximum with its line cards, plus its optics unless that already includes them."),
    ("Heat", f"The maximum, at {BTU_PER_HOUR_PER_WATT:.3f} BTU/h a watt."),
    ("Energy", f"The typical draw for {HOURS_A_YEAR:,} hours, times the PUE. A PUE of 1 leaves out cooling."),
)


def power_sheets(plan: Plan, summary: Summary) -> list[Sheet | Page]:
    fabrics, parts, rooms = _optics_sheet(plan, "fabric"), _optics_sheet(plan, "part"), _optics_sheet(plan, "room")
    network: dict[str, Sheet] = {key: _network_sheet(plan, key) for key in get_args(_NetworkKey)}
    charts = [_chart("Optics power by part", parts, "Part")]
    if len(network["fabric"]) > 1:
        charts.append(_chart("Network power by fabric", network["fabric"], "Fabric"))
    doubts = plan.findings[plan.findings[Findings.code].isin(_DOUBTS)]
    power = plan.manifest.settings.power
    rows: Cover = [
        ("The whole network", ""),
        *_network_figures(plan, summary),
        ("Its energy: change the yellow cells", ""),
        ("PUE", Entry(power.pue or 1, "0.00")),
        ("Tariff (price per kWh)", Entry(power.tariff, "0.000")),
        ("Years", Entry(_YEARS)),
        *_energy(plan, summary["network_typical_w"], "Network typical (W)", _NETWORK_ENERGY),
        ("The optics alone", ""),
        (_MAXIMUM, summary["optics_max_w"]),
        ("    of which estimated", summary["estimated_w"]),
        (_TYPICAL, summary["optics_typical_w"]),
        ("Heat at the maximum (BTU/h)", round(summary["heat_btu_h"])),
        *_energy(plan, summary["optics_typical_w"], _TYPICAL, _OPTICS_ENERGY),
        *charts,
        ("Assumptions", ""),
        *_ASSUMPTIONS,
        *zip(doubts[Findings.subject], doubts[Findings.message], strict=True),
    ]
    return [
        Page("Power budget", rows, "The network's power, heat and energy cost, and the assumptions behind them."),
        *(sheet for key, sheet in network.items() if key != "phase" or len(sheet) > 1),
        fabrics,
        parts,
        *([rooms] if len(rooms) > 1 else []),
        _racks(plan),
        _devices(plan),
    ]


def _chart(title: str, sheet: Sheet, names: str) -> Chart:
    cut_off = f": the {_MOST_BARS} largest of {len(sheet):,}" if len(sheet) > _MOST_BARS else ""
    return Chart(f"{title}, in watts{cut_off}", sheet, names, (_MAXIMUM, _TYPICAL), _MOST_BARS)


def _network_figures(plan: Plan, whole: Network) -> Cover:
    kinds, most = network_power_by(plan, "kind"), whole["network_max_w"]
    shares = {
        "    switches": NetworkPower.switches_w,
        "    line cards": NetworkPower.cards_w,
        "    optics not in those figures": NetworkPower.optics_w,
    }
    unknown = ", ".join(f"{count:,} x {name}" for name, count in whole["network_unknown"].items())
    estimated = whole["network_estimated_w"]
    return [
        ("Network maximum (W)", most),
        *((label, watts) for label, name in shares.items() if (watts := float(kinds[name].sum()))),
        *(
            [("Maximum unknown", f"{unknown}. Only a published typical draw counts. State max_w for each.")]
            if unknown
            else []
        ),
        ("Resting on estimates", f"{estimated:,.0f} W, {estimated / (most or 1):.0%} of the maximum"),
        ("Network typical (W)", whole["network_typical_w"]),
        ("Network heat (BTU/h)", round(most * BTU_PER_HOUR_PER_WATT)),
    ]


def _energy(plan: Plan, watts: float, source: str, labels: tuple[str, str, str]) -> Cover:
    """Formulas on the watts beside the label `source`, and on the yellow cells."""
    power, tariff = plan.manifest.settings.power, "{Tariff (price per kWh)}"
    kwh, formula = yearly_kwh(watts, power.pue), f"{{{source}}}/1000*{HOURS_A_YEAR}*MAX({{PUE}},1)"

    def cost(years: int, factor: str) -> Formula:
        text = f'=IF(ISNUMBER({tariff}),ROUND({formula}*{tariff}{factor},0),"{_NO_TARIFF}")'
        value = _NO_TARIFF if power.tariff is None else round(kwh * power.tariff * years)
        return Formula(text, value)

    values = Formula(f"=ROUND({formula},0)", round(kwh)), cost(1, ""), cost(_YEARS, "*{Years}")
    return list(zip(labels, values, strict=True))


def _network_sheet(plan: Plan, key: _NetworkKey) -> Sheet:
    totals = network_power_by(plan, key)
    if key in ("part", "fabric"):
        totals = totals.sort_values(NetworkPower.max_w, ascending=False, kind="stable")
    most = totals[NetworkPower.max_w]
    shares = [
        Field("Switches (W)", totals[NetworkPower.switches_w], WATTS),
        *if_any(Field("Line cards (W)", totals[NetworkPower.cards_w], WATTS)),
        Field("Optics (W)", totals[NetworkPower.optics_w], WATTS, note="Without those in a switch's maximum."),
    ]
    fields = [
        *_keys(totals, key),
        *([Field("Pieces or plugs", totals[NetworkPower.count], COUNT, note=_PLUGS)] if key == "part" else shares),
        Field(_MAXIMUM, most, WATTS),
        *if_any(Field("Optics within the switches' (W)", totals[NetworkPower.included_w], WATTS, note=_INCLUDED)),
        Field(_TYPICAL, totals[NetworkPower.typical_w], WATTS),
        Field("Estimated (W)", totals[NetworkPower.estimated_w], WATTS, note="The share of the maximum."),
        *if_any(Field("Of unknown watts", totals[NetworkPower.unknown], COUNT, tones={"*": "warn"}, note=_UNKNOWN)),
        *([Field("Maximum so far (W)", most.cumsum(), WATTS)] if key == "phase" else []),
        Field("Share", most / (most.sum() or 1), "0%", narrowest=20, bar=True),
    ]
    return Sheet(f"Network by {key}", fields, f"Switches, line cards and optics by {key}, each counted once.", frozen=1)


def _keys(totals: pd.DataFrame, key: str) -> list[Field]:
    return [Field(key.capitalize(), totals[key]), *([Field("Maker", totals[Loads.vendor])] if key == "part" else [])]


def _watts(totals: pd.DataFrame) -> list[Field]:
    return [
        Field("Modules and plugs", totals[PowerTotals.count], COUNT),
        Field(_MAXIMUM, totals[PowerTotals.optics_max_w], WATTS),
        Field(_TYPICAL, totals[PowerTotals.optics_typical_w], WATTS),
        Field("Estimated (W)", totals[PowerTotals.estimated_w], WATTS, note="The share of the maximum."),
        Field("Heat (BTU/h)", totals[PowerTotals.heat_btu_h], COUNT),
    ]


def _optics_sheet(plan: Plan, key: Literal["fabric", "part", "room"]) -> Sheet:
    totals = power_by(plan, key).sort_values(PowerTotals.optics_max_w, ascending=False, kind="stable")
    watts = totals[PowerTotals.optics_max_w]
    share = Field("Share", watts / (watts.sum() or 1), "0%", narrowest=20, bar=True)
    fields = [*_keys(totals, key), *_watts(totals), share]
    return Sheet(f"Power by {key}", fields, f"The optics of each {key}, the largest draw first.")


def _racks(plan: Plan) -> Sheet:
    whole = rack_power(plan)
    totals = power_by(plan, "rack").set_index(RackPower.rack).reindex(whole[RackPower.rack], fill_value=0)
    fields = [
        Field("Rack", whole[RackPower.rack]),
        *if_any(Field("Room", whole[RackPower.room])),
        *_watts(totals),
        Field("With its devices (W)", whole[RackPower.total_max_w], COUNT, at_most="Rack limit (W)"),
        *if_any(Field("Devices of unknown watts", whole[RackPower.unknown_devices], tones={"*": "warn"})),
        Field("Rack limit (W)", whole[RackPower.limit_w], COUNT),
        Field("Headroom (W)", whole[RackPower.headroom_w], COUNT, note="Devices of unknown watts take some of it."),
    ]
    return Sheet("Power by rack", fields, "The optics of each rack, and its whole load against its limit.", frozen=1)


def _devices(plan: Plan) -> Sheet:
    totals = power_by(plan, "device")
    names = totals[Power.device]
    fields = [Field("Device", names), Field("Rack", racks_of(plan, names)), *_watts(totals)]
    return Sheet("Power by device", fields, "The optics of each device.", frozen=1)
