"""The request for quotation. It refers to no other sheet, so that it can be sent on its own."""

import math
from typing import Any

import numpy as np

from cableplan.catalog.forms import GENERIC, pathway_of
from cableplan.core.plan_tables import Bom, Cables, Devices, Ends
from cableplan.core.prices import REQUEST_SHEET
from cableplan.core.rows import index_of
from cableplan.core.tables import arrays
from cableplan.core.units import RACK_UNIT_M, format_length
from cableplan.outputs.common_fields import COUNT, PRICE, blank_field, if_any
from cableplan.outputs.workbook import Field, Sheet
from cableplan.result.manifest import PartRecord
from cableplan.result.plan import Plan
from cableplan.result.totals.cost import spec_of

NO_JACKET = "to be stated"


def request_sheet(plan: Plan, bom: Sheet) -> Sheet:
    line, count = arrays(plan.bom), len(plan.bom)
    records = {(record.vendor, record.part): record for record in plan.manifest.parts}
    parts = [records[key] for key in zip(line[Bom.vendor], line[Bom.part], strict=True)]
    # A maker's part number settles all of these.
    specs = [spec_of(part) if part.vendor == GENERIC and part.category == "cable" else {} for part in parts]
    fields = [
        *(Field(header, bom.values(header)[:count]) for header in ("Line", "Maker", "Part", "Order number")),
        Field("Specification", list(map(_specification, parts, specs)), widest=56),
        *if_any(
            Field("Jacket rating", [_jacket(plan, spec) for spec in specs], tones={NO_JACKET: "bad"}),
            Field("Leg length", [_legs(plan, spec) for spec in specs], widest=18, note="Part of the cable's length."),
            Field("Pulling eye", [_pulling_eye(plan, spec) for spec in specs]),
        ),
        Field("Quantity", line[Bom.order_quantity], COUNT, note="With spares."),
        Field("Unit", np.full(count, "each", object), note="Every quantity and price on this sheet is of pieces."),
        blank_field("Unit price", count, 12, format=PRICE, note="Of one piece. Leave it empty if you do not quote."),
        blank_field("Currency", count, 9, note="Such as USD. Once is enough."),
        blank_field("Lead time (weeks)", count, 9, format="0"),
        blank_field("Offered maker", count, 12, note="For a part of any maker, or a substitute."),
        blank_field("Offered part", count, 18),
        blank_field("Quantity offered", count, 9, format=COUNT, note="Only if it is not the quantity asked for."),
        blank_field("Pack size", count, 8, format=COUNT, note="If it is only sold in packs of so many pieces."),
        blank_field("Minimum order", count, 9, format=COUNT),
        blank_field("Break quantity", count, 9, format=COUNT, note="The pieces from which the break price holds."),
        blank_field("Break price", count, 12, format=PRICE),
    ]
    about = "For suppliers to fill in. Copy it to a workbook of its own, as the other sheets hold your prices."
    return Sheet(REQUEST_SHEET, fields, about, frozen=3)


def _specification(part: PartRecord, spec: dict[str, Any]) -> str:
    own = spec_of(part) if part.vendor == GENERIC else {}
    budgets = ", ".join(f"{loss:g} dB on {grade}" for grade, loss in own.get("budget_db", {}).items())
    more = [
        budgets and f"loss budget {budgets}",
        own.get("fec", "none") != "none" and f"FEC {own['fec']}",
        spec.get("fiber") and spec.get("color") and f"{spec['color']} jacket",
    ]
    return "; ".join(filter(None, (part.description, *more)))


def _jacket(plan: Plan, spec: dict[str, Any]) -> str:
    tender = plan.manifest.settings.tender
    if not spec:
        return ""
    return (pathway_of(spec["kind"]) == "copper" and tender.copper_jacket) or tender.jacket or NO_JACKET


def _pulling_eye(plan: Plan, spec: dict[str, Any]) -> str:
    if spec.get("kind") not in ("fiber", "trunk"):
        return ""
    is_long = spec["sold"][0]["length_m"] > plan.manifest.settings.tender.pulling_eye_over
    return "on one end" if spec["kind"] == "trunk" or is_long else "none"


def _legs(plan: Plan, spec: dict[str, Any]) -> str:
    unit = plan.manifest.length_unit
    if spec.get("leg_m"):
        return format_length(spec["leg_m"], unit)
    if spec.get("kind") == "trunk":
        return f"{format_length(plan.manifest.settings.tender.trunk_legs, unit)} at each end"
    if len(spec.get("ends", ())) <= 2:
        return ""
    whole_m = spec["sold"][0]["length_m"]
    need_m = math.ceil(round(_legs_spread(plan, spec["name"]) * 10, 6)) / 10
    return f"at least {format_length(need_m, unit)}" if need_m < whole_m else "as long as the cable"


def _legs_spread(plan: Plan, part: str) -> float:
    """The leg that reaches across a rack, and from the lowest device of any such breakout to its highest."""
    cables = plan.cables.loc[(plan.cables[Cables.vendor] == GENERIC) & (plan.cables[Cables.part] == part), Cables.cable]
    ends = plan.ends[plan.ends[Ends.cable].isin(cables) & (plan.ends[Ends.device] != "")]
    legs = ends[ends[Ends.end].str.len() > 1]
    device = plan.devices.iloc[index_of(plan.devices[Devices.device], legs[Ends.device])]
    device = device.assign(top=device[Devices.u] + device[Devices.height_u])
    of_cable = device.groupby(legs[Ends.cable].to_numpy())
    if (of_cable[Devices.rack].nunique() > 1).any():
        return math.inf
    units = (of_cable["top"].max() - of_cable[Devices.u].min()).to_numpy().max(initial=0)
    return float(units * RACK_UNIT_M + plan.manifest.settings.floor.rack.width)
