"""Sheets and figures that several deliverables share."""

import numpy as np

from cableplan.core.plan_tables import Findings, Links
from cableplan.core.rows import index_of
from cableplan.core.tables import arrays
from cableplan.core.units import format_length, format_speed
from cableplan.outputs.common_fields import length_field, rack_fields
from cableplan.outputs.wording import joined, media_name, worded
from cableplan.outputs.workbook import Field, Sheet
from cableplan.result.plan import Plan
from cableplan.result.stamp import scope
from cableplan.result.subjects import for_each_subject
from cableplan.result.summary.headline import Summary

Totals = list[tuple[str, str | int]]  # each label with its figure


def scope_rows(plan: Plan) -> list[tuple[str, str]]:
    return [("Scope", said)] if (said := scope(plan)) else []


def totals(plan: Plan, summary: Summary) -> Totals:
    """Headline figures. An indented one is part of the one before."""
    figures: Totals = [
        ("Racks", summary["racks"]),
        ("Hosts", summary["hosts"]),
        ("Switches", summary["switches"]),
        ("PDUs", summary["pdus"]),
        ("Panels", summary["panels"]),
        ("Links", summary["links"]),
        *((f"    {media_name(media)}", count) for media, count in summary["links_by_media"].items()),
        ("    with no part", summary["unresolved_links"]),
        ("Modules", summary["modules"]),
        ("Cables", summary["cables"]),
        ("    trunks", summary["trunks"]),
        ("Length of cable", format_length(round(summary["installed_length_m"], 1), plan.manifest.length_unit)),
    ]
    return [(label, value) for label, value in figures if value or label in ("Links", "Modules", "Cables")]


def findings_sheet(plan: Plan) -> Sheet:
    found = plan.findings
    return Sheet(
        "Findings",
        [
            Field("Severity", found[Findings.severity], tones={"error": "bad", "warning": "warn"}),
            Field("Code", found[Findings.code]),
            Field("Subject", found[Findings.subject], widest=30),
            Field("Message", found[Findings.message], widest=110, narrowest=60),
        ],
        "What the planner has to say about this plan: errors, warnings and notes.",
    )


def unresolved_sheets(plan: Plan, about: str) -> list[Sheet]:
    """A sheet of the links that have no part, or no sheet if there are none."""
    link = arrays(plan.links, (plan.links[Links.media] == "").to_numpy())
    if not (count := len(link[Links.link])):
        return []
    errors = arrays(for_each_subject(plan.findings[plan.findings[Findings.severity] == "error"]))
    why = joined(index_of(link[Links.link], errors[Findings.subject]), errors[Findings.message], count, " ".join)
    fields = [
        Field("Link", link[Links.link]),
        Field("Fabric", link[Links.fabric]),
        Field("Speed", worded(format_speed, link[Links.speed_gbps])),
        *rack_fields(plan, link[Links.a_device], "A"),
        Field("A device", link[Links.a_device]),
        Field("A port", link[Links.a_label]),
        *rack_fields(plan, link[Links.z_device], "Z"),
        Field("Z device", link[Links.z_device]),
        Field("Z port", link[Links.z_label]),
        length_field(plan, "Routed", link[Links.routed_m]),
        Field("Why", np.where(why == "", "See Findings.", why), widest=90),
    ]
    return [Sheet("Unresolved", fields, about, frozen=1)]
