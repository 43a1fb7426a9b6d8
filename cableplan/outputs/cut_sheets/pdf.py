"""cut-sheets.pdf, in the order of the work: mount, build, pull, patch, sign off."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import pandas as pd

from cableplan.core.errors import some
from cableplan.core.plan_tables import Findings
from cableplan.core.tables import texts
from cableplan.outputs.common_sheets import totals, unresolved_sheets
from cableplan.outputs.cut_sheets.bundle_pages import BundlePages
from cableplan.outputs.cut_sheets.cover import draw_cover
from cableplan.outputs.cut_sheets.floor_map import FloorMap
from cableplan.outputs.cut_sheets.hours import HOURS, TASKS, basis, work_by_crew, work_by_rack, work_totals
from cableplan.outputs.cut_sheets.packet import Packet, packet_of
from cableplan.outputs.cut_sheets.patch_pages import PatchPages
from cableplan.outputs.cut_sheets.picks import for_all_racks
from cableplan.outputs.cut_sheets.rack_pages import RackPages, pick_table
from cableplan.outputs.pdf.document import Document
from cableplan.outputs.pdf.pen import BLACK, GRAY, RED
from cableplan.outputs.pdf.table import PdfColumn, write_in
from cableplan.outputs.wording import worded
from cableplan.result.crews import crews_of, racks_in_use
from cableplan.result.joins import rooms_of
from cableplan.result.plan import Plan
from cableplan.result.summary.headline import summarize

_MOST_OF_A_CODE = 5


def write_cut_sheets_pdf(plan: Plan, path: Path, crew: str = "") -> None:
    document = Document(plan, path, "Cut sheets", crew and f"crew {crew}")
    _lay_out(document, plan, crew)
    document.save()


def _lay_out(document: Document, plan: Plan, crew: str) -> None:
    """No page holds on to the packet, whose memory is thus free before the drawing starts."""
    figures = [] if crew else totals(plan, summarize(plan))
    patch_pages = PatchPages(document, plan, racks_in_use(plan, crew))  # first, as it needs the most room to work in
    packet = packet_of(plan, crew)
    floor, work = FloorMap(document, plan), work_by_rack(packet)
    document.section("Cut sheets", crew and f"of crew {crew}")
    document.draw(partial(draw_cover, document, plan, crew, packet.racks, [*figures, *work_totals(packet, work)]))
    _add_findings(document, plan)
    _add_unresolved(document, plan)
    floor.add_pages("assumed, not surveyed" if plan.manifest.assumed_floor else "")
    _add_work(document, packet, work)
    _add_parts(document, for_all_racks(packet.picked, plan))
    # Rack pages name the pages that follow them. Nothing is drawn until `save`, when this has been filled in.
    later: dict[str, dict[str, int]] = {}
    rack_pages = RackPages(document, plan, floor, packet.devices).add(packet.picked, later)
    bundle_pages = BundlePages(document, packet)
    bundle_pages.add_build_sheets()
    later["Pull"] = bundle_pages.add_pull_sheets()
    later["Patch"] = patch_pages.add()
    _add_sign_off(document, plan, {"Rack": rack_pages, **later})


def _add_findings(document: Document, plan: Plan) -> None:
    found = plan.findings[plan.findings[Findings.severity] != "note"]
    if len(found):
        document.section("Findings", "errors and warnings")
    for (severity, code), alike in found.groupby([Findings.severity, Findings.code], sort=False):
        document.make_room(50)
        document.y += 6
        document.prose(f"{str(severity).capitalize()}: {code}", RED if severity == "error" else BLACK, 10.5, "Bold")
        shown = alike.head(_MOST_OF_A_CODE)
        for subject, message in zip(shown[Findings.subject], shown[Findings.message], strict=True):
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
        document.place_rows(document.wide_table(columns), range(len(sheet)))


def _add_work(document: Document, packet: Packet, work: pd.DataFrame) -> None:
    """The whole plan's work by crew, if it has crews. Otherwise the hours by rack, if it has any."""
    by_crew = bool(packet.plan.manifest.settings.crews) and not packet.crew
    if not len(work) or not (by_crew or HOURS in work):
        return
    rows = work_by_crew(packet, work) if by_crew else work
    columns = [
        PdfColumn("Crew" if by_crew else "Rack", texts([*(name or "no crew" for name in rows.index), "Total"]), "Bold")
    ]
    if by_crew:
        crews = crews_of(packet.plan, packet.racks)
        racks = (some(packet.racks[crews == crew], 6) for crew in rows.index)
        columns.append(PdfColumn("Racks", texts([*racks, ""])))
    for heading in rows.columns:
        shape = "{:,}" if heading in TASKS.values() else "{:,.1f}"
        columns.append(PdfColumn(heading, texts(map(shape.format, [*rows[heading], rows[heading].sum()])), right=True))
    document.section("Work", "by crew" if by_crew else "by rack")
    document.prose(basis(packet.plan))
    document.place_rows(document.wide_table(columns), range(len(rows) + 1))


def _add_parts(document: Document, parts: pd.DataFrame) -> None:
    if len(parts):
        document.section("Parts", "for all racks, without spares")
        document.place_rows(pick_table(document, parts, document.left, "Counted"), range(len(parts)))


def _add_sign_off(document: Document, plan: Plan, pages: Mapping[str, Mapping[str, int]]) -> None:
    racks = list(pages["Rack"])
    numbers = {kind: texts(f"{of[rack]:,}" if rack in of else "" for rack in racks) for kind, of in pages.items()}
    columns = [
        PdfColumn("Rack", texts(racks), "Bold"),
        PdfColumn("Room", rooms_of(plan, racks)),
        PdfColumn("Crew", crews_of(plan, racks)),
        *(PdfColumn(f"{kind} page", page, right=True) for kind, page in numbers.items()),
        write_in("Mounted: name, date", numbers["Rack"] != "", 120),
        write_in("Pulled: name, date", numbers["Pull"] != "", 120),
        write_in("Patched: name, date", numbers["Patch"] != "", 120),
        write_in("Accepted: name, date", numbers["Rack"] != "", 120),
    ]
    document.section("Sign-off", "and the index of racks")
    document.place_rows(document.wide_table(columns), range(len(racks)))
