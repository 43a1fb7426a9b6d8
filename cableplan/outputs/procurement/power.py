"""The power budget of the optics."""

from typing import Literal

import pandas as pd

from cableplan.core.codes import PartCode
from cableplan.core.plan_tables import Findings, Power
from cableplan.outputs.common_fields import COUNT, if_any
from cableplan.outputs.workbook import Chart, Cover, Field, Page, Sheet
from cableplan.result.lookups import racks_of
from cableplan.result.plan import Plan
from cableplan.result.summary.headline import Summary
from cableplan.result.totals.power import ASSUMPTIONS, PowerTotals, RackPower, power_by, rack_power

_WATTS = "#,##0.0"
_MAXIMUM, _TYPICAL = "Maximum (W)", "Typical (W)"
_MOST_BARS = 12
_DOUBTS = (PartCode.UNKNOWN_POWER.text, PartCode.ESTIMATED_POWER.text)


def power_sheets(plan: Plan, summary: Summary) -> list[Sheet | Page]:
    fabrics, parts, rooms = _largest_first(plan, "fabric"), _largest_first(plan, "part"), _largest_first(plan, "room")
    charts = [
        Chart(
            f"Optics power by {noun}, in watts{_cut_off(sheet)}",
            sheet,
            noun.capitalize(),
            (_MAXIMUM, _TYPICAL),
            _MOST_BARS,
        )
        for noun, sheet in (("part", parts), ("fabric", fabrics))
        if noun == "part" or len(sheet) > 1
    ]
    doubts = plan.findings[plan.findings[Findings.code].isin(_DOUBTS)]
    rows: Cover = [
        ("Modules and cable plugs", ""),
        *_figures(summary),
        *charts,
        ("Assumptions", ""),
        *ASSUMPTIONS,
        *zip(doubts[Findings.subject], doubts[Findings.message], strict=True),
    ]
    overview = Page("Power budget", rows, "The power and heat of the optics, and the assumptions behind them.")
    return [overview, fabrics, parts, *([rooms] if len(rooms) > 1 else []), _racks(plan), _devices(plan)]


def _cut_off(sheet: Sheet) -> str:
    return f": the {_MOST_BARS} largest of {len(sheet):,}" if len(sheet) > _MOST_BARS else ""


def _figures(summary: Summary) -> Cover:
    figures = [
        (_MAXIMUM, summary["optics_max_w"]),
        ("    of which estimated", summary["estimated_w"]),
        (_TYPICAL, summary["optics_typical_w"]),
        ("Heat at the maximum (BTU/h)", round(summary["heat_btu_h"])),
        ("Energy a year (kWh)", round(summary["yearly_kwh"])),
        ("    at a PUE of", summary["pue"] and f"{summary['pue']:g}"),
        ("Its cost a year", summary["yearly_cost"] and round(summary["yearly_cost"])),
        ("    at a price per kWh of", summary["tariff"] and f"{summary['tariff']:g}"),
    ]
    return [(label, value) for label, value in figures if value is not None]


def _watts(totals: pd.DataFrame) -> list[Field]:
    return [
        Field("Modules and plugs", totals[PowerTotals.count], COUNT),
        Field(_MAXIMUM, totals[PowerTotals.optics_max_w], _WATTS),
        Field(_TYPICAL, totals[PowerTotals.optics_typical_w], _WATTS),
        Field("Estimated (W)", totals[PowerTotals.estimated_w], _WATTS, note="The share of the maximum."),
        Field("Heat (BTU/h)", totals[PowerTotals.heat_btu_h], COUNT),
    ]


def _largest_first(plan: Plan, key: Literal["fabric", "part", "room"]) -> Sheet:
    totals = power_by(plan, key).sort_values(PowerTotals.optics_max_w, ascending=False, kind="stable")
    watts = totals[PowerTotals.optics_max_w]
    share = Field("Share", watts / (watts.sum() or 1), "0%", narrowest=20, bar=True)
    fields = [Field(key.capitalize(), totals[key]), *_watts(totals), share]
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
