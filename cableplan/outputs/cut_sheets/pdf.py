"""cut-sheets.pdf, in the order of the work: mount, pull, patch, sign off."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import pandas as pd

from cableplan.core.plan_tables import Findings
from cableplan.core.tables import texts
from cableplan.outputs.cable_ends import placed_ends
from cableplan.outputs.common_sheets import unresolved_sheets
from cableplan.outputs.cut_sheets.cover import draw_cover
from cableplan.outputs.cut_sheets.floor_map import FloorMap
from cableplan.outputs.cut_sheets.picks import for_all_racks, picks
from cableplan.outputs.cut_sheets.rack_pages import RackPages, pick_table
from cableplan.outputs.cut_sheets.sockets import sockets
from cableplan.outputs.cut_sheets.work import patches, pulls
from cableplan.outputs.cut_sheets.work_pages import add_patch_sheets, add_pull_sheets
from cableplan.outputs.pdf.document import Document
from cableplan.outputs.pdf.pen import BLACK, GRAY, RED
from cableplan.outputs.pdf.table import PdfColumn, PdfTable, write_in
from cableplan.outputs.wording import worded
from cableplan.result.lookups import rooms_of
from cableplan.result.plan import Plan

_MOST_OF_A_CODE = 5


def write_cut_sheets_pdf(plan: Plan, path: Path) -> None:
    document, ends = Document(plan, path, "Cut sheets"), placed_ends(plan)
    pulled, floor = pulls(plan, ends), FloorMap(document, plan)
    picked = picks(plan, pulled)
    document.section("Cut sheets")
    document.draw(partial(draw_cover, document, plan))
    _add_findings(document, plan)
    _add_unresolved(document, plan)
    floor.add_pages("assumed, not surveyed" if plan.manifest.assumed_floor else "")
    _add_parts(document, for_all_racks(picked, plan))
    # Rack pages name the pages that follow them. Nothing is drawn until `save`, when this has been filled in.
    later: dict[str, dict[str, int]] = {}
    rack_pages = RackPages(document, plan, floor).add(picked, later)
    later["Pull"] = add_pull_sheets(document, plan, pulled)
    later["Patch"] = add_patch_sheets(document, plan, patches(plan, ends), sockets(plan))
    _add_sign_off(document, plan, {"Rack": rack_pages, **later})
    document.save()


def _add_findings(document: Document, plan: Plan) -> None:
    found = plan.findings[plan.findings[Findings.severity] != "note"]
    if len(found):
        document.section("Findings", "errors and warnings")
    for (severity, code), alike in found.groupby([Findings.severity, Findings.code], sort=False):
        document.make_room(50)
        document.y += 6
        document.prose(f"{str(severity).capitalize()}: {code}", RED if severity == "error" else BLACK, 10.5, "Bold")
        for subject, message in (
            alike[[Findings.subject, Findings.message]].head(_MOST_OF_A_CODE).itertuples(index=False)
        ):
            document.prose(f"{subject}: {message}" if subject else message)
        if len(alike) > _MOST_OF_A_CODE:
            document.prose(f"And {len(alike) - _MOST_OF_A_CODE:,} more, which cut-sheets.xlsx lists.", GRAY)


def _add_unresolved(document: Document, plan: Plan) -> None:
    for sheet in unresolved_sheets(plan, ""):
        document.section("Links with no part", "leave these ports open")
        columns = [
            PdfColumn(field.header, worded(lambda value: str(value) if value == value else "no route", field.values))
            for field in sheet.fields
            if field.header != "Why"
        ]
        document.table(PdfTable(document.pen, columns, document.left, document.width), range(len(sheet)))


def _add_parts(document: Document, parts: pd.DataFrame) -> None:
    if len(parts):
        document.section("Parts", "for all racks, without spares")
        document.table(pick_table(document, parts, document.left, "Counted"), range(len(parts)))


def _add_sign_off(document: Document, plan: Plan, pages: Mapping[str, Mapping[str, int]]) -> None:
    racks = list(pages["Rack"])
    numbers = {kind: texts(f"{of[rack]:,}" if rack in of else "" for rack in racks) for kind, of in pages.items()}
    columns = [
        PdfColumn("Rack", texts(racks), "Bold"),
        PdfColumn("Room", rooms_of(plan, racks)),
        *(PdfColumn(f"{kind} page", page, right=True) for kind, page in numbers.items()),
        write_in("Mounted: name, date", numbers["Rack"] != "", 120),
        write_in("Pulled: name, date", numbers["Pull"] != "", 120),
        write_in("Patched: name, date", numbers["Patch"] != "", 120),
        write_in("Accepted: name, date", numbers["Rack"] != "", 120),
    ]
    document.section("Sign-off", "and the index of racks")
    document.table(PdfTable(document.pen, columns, document.left, document.width), range(len(racks)))
