"""procurement.xlsx: what a buyer orders, and the optics power that it draws."""

from pathlib import Path

import pandas as pd

from cableplan.core.plan_tables import Bom, Modules, Power
from cableplan.outputs.common_sheets import findings_sheet, totals
from cableplan.outputs.workbook import Cover, Field, Sheet, write_workbook
from cableplan.planning.power import draws, totals_by
from cableplan.planning.result import Plan
from cableplan.planning.summary import summarize

_ASSUMPTIONS: Cover = [
    ("How to read it", ""),
    ("Optics power", "Modules and cable plugs only. A switch's published maximum may already include them."),
    ("Typical", "Where no typical figure is published, the maximum counts."),
    ("Estimated", "The share of the maximum that rests on a generic class's figure, or on one with no source."),
    (
        "Evidence",
        "vendor: the maker's own page. secondhand: somebody's copy of it. unconfirmed: no source. "
        "generic: a class to put out to tender. user: your own entry.",
    ),
]


def write_procurement(plan: Plan, path: Path) -> None:
    summary = summarize(plan)
    cover: Cover = [
        *totals(plan, summary),
        ("Optics power", ""),
        ("Maximum (W)", summary["optics_max_w"]),
        ("    of which estimated", summary["estimated_w"]),
        ("Typical (W)", summary["optics_typical_w"]),
        *_ASSUMPTIONS,
    ]
    drawn = draws(plan.modules, plan.cables, plan.ends)
    sheets = [
        _bom(plan.bom),
        _power("fabric", totals_by(drawn, Modules.fabric), Modules.fabric),
        _power("part", totals_by(drawn, Modules.part), Modules.part),
        _power("rack", totals_by(plan.power, Power.rack), Power.rack),
        _power("device", plan.power, Power.device, Power.rack),
    ]
    # Links with no part are missing from the BOM, so a buyer must meet them first.
    sheets.insert(0 if plan.has_errors else len(sheets), findings_sheet(plan))
    write_workbook(plan, path, "Procurement", cover, sheets)


def _bom(bom: pd.DataFrame) -> Sheet:
    return Sheet(
        "BOM",
        [
            Field("Category", bom[Bom.category]),
            Field("Vendor", bom[Bom.vendor]),
            Field("Part", bom[Bom.part]),
            Field("Order number", bom[Bom.order_number]),
            Field("Description", bom[Bom.description], widest=76),
            Field("Installed", bom[Bom.quantity], "#,##0"),
            Field("Spares", bom[Bom.spares], "#,##0"),
            Field("Order", bom[Bom.order_quantity], "#,##0"),
            Field("Evidence", bom[Bom.evidence]),
            Field("Confirm before ordering", bom[Bom.confirm], widest=42),
        ],
    )


def _power(noun: str, watts: pd.DataFrame, *keys: str) -> Sheet:
    figures = {"Maximum": Power.optics_max_w, "Typical": Power.optics_typical_w, "Estimated": Power.estimated_w}
    return Sheet(
        f"Power by {noun}",
        [
            *(Field(key.capitalize(), watts[key]) for key in keys),
            *(Field(f"{header} (W)", watts[name], "#,##0.0") for header, name in figures.items()),
        ],
    )
