"""Sheets and figures that several workbooks share."""

from typing import Any

import numpy as np

from cableplan.core.plan_tables import Findings
from cableplan.core.units import METERS_IN, format_length
from cableplan.outputs.workbook import Cover, Field, Sheet
from cableplan.planning.result import Plan
from cableplan.planning.summary import Summary


def length_field(plan: Plan, header: str, meters: Any) -> Field:
    unit = plan.manifest.length_unit
    return Field(f"{header} ({unit})", np.round(np.asarray(meters, float) / METERS_IN[unit], 2 if unit == "m" else 1))


def totals(plan: Plan, summary: Summary) -> Cover:
    unresolved = (
        [("Links with no part (see Findings)", summary["unresolved_links"])] if summary["unresolved_links"] else []
    )
    return [
        ("Totals", ""),
        ("Racks", summary["racks"]),
        ("Hosts", summary["hosts"]),
        ("Switches", summary["switches"]),
        ("Links", summary["links"]),
        *((f"    {media}", count) for media, count in summary["links_by_media"].items()),
        *unresolved,
        ("Modules", summary["modules"]),
        ("Cables", summary["cables"]),
        ("Ordered length", format_length(summary["ordered_length_m"], plan.manifest.length_unit)),
    ]


def findings_sheet(plan: Plan) -> Sheet:
    found = plan.findings
    return Sheet(
        "Findings",
        [
            Field("Severity", found[Findings.severity]),
            Field("Code", found[Findings.code]),
            Field("Subject", found[Findings.subject]),
            Field("Message", found[Findings.message], widest=110),
        ],
    )
