"""as-built.pdf: the verdict and a place to sign, and then what they rest on."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.tables import Texts
from cableplan.outputs.pdf.document import Document
from cableplan.outputs.pdf.pen import BLACK, GRAY, GREEN, NAVY, PINK, RED
from cableplan.outputs.pdf.table import PdfColumn
from cableplan.outputs.record.wording import PROGRESS, PUNCH_LIST, STRAYS, TESTS
from cableplan.outputs.wording import decibels, phrase, worded
from cableplan.result.record import FAULTS, STATES, CableStates, Progress, PunchList, Record, TestResults
from cableplan.result.stamp import short_name

_MOST_ROWS = 300  # of a list that only the workbook needs whole
_COVER_WARNINGS = 3
_DARK_GREEN = "#1E5B1E"
_SIGNERS = ("Handed over by the installer", "Accepted by the customer")
_LINES = ("Company", "Name", "Date", "Signature")


def write_record_pdf(record: Record, path: Path) -> None:
    document = Document(record.plan, path, "As-built record")
    document.section("As-built record", record.verdict)
    document.draw(partial(_draw_cover, document, record))

    document.section("Progress", record.verdict)
    for table in (record.crews, record.racks):
        _add_table(document, table, PROGRESS)
        document.y += 12 * bool(len(table))
    _add_punch_list(document, record)
    made = record.tests[record.tests[TestResults.result] != ""]
    if len(made):
        document.section("Test results", f"{record.verdict}: {len(made):,} of {len(record.tests):,} tests made")
        _add_table(document, made, {name: header for name, header in TESTS.items() if name != TestResults.source})
    if len(record.strays):
        document.section("Not in the plan", f"{record.verdict}: these entries do not count")
        _add_table(document, record.strays.head(_MOST_ROWS), STRAYS)
        _say_more(document, len(record.strays))
    document.section("Sources", f"{record.verdict}: the files that this record was made from")
    sources = pd.DataFrame([vars(source) for source in record.sources])
    _add_table(document, sources, {"file": "File", "kind": "Holds", "entries": "Facts", "sha256": "SHA-256"})
    document.y += 10
    for warning in record.warnings[:_MOST_ROWS]:
        document.prose(f"Warning: {warning}", GRAY)
    document.save()


def _add_punch_list(document: Document, record: Record) -> None:
    if record.is_complete:
        return
    document.section("Punch list", f"{record.verdict}: {len(record.punch_list):,} open")
    for item in record.faults.head(_MOST_ROWS).to_dict("records"):
        document.make_room(40)
        names = phrase(item[PunchList.subject], item[PunchList.tag] and f"({item[PunchList.tag]})")
        where = ", ".join(filter(None, (f"rack {item[PunchList.rack]}", item[PunchList.crew])))
        document.prose(f"{item[PunchList.state].capitalize()}: {names}, {where}", RED, 9.5, "Bold")
        document.y -= 4
        cited = "" if item[PunchList.state] == "conflict" else f" [{item[PunchList.source]}]"
        document.prose(item[PunchList.action] + cited)
    _say_more(document, len(record.faults))
    left = record.punch_list[~record.punch_list[PunchList.state].isin(FAULTS)]
    document.y += 6
    _add_table(document, left.head(_MOST_ROWS), PUNCH_LIST)
    _say_more(document, len(left))


def _say_more(document: Document, count: int) -> None:
    if count > _MOST_ROWS:
        document.y += 4
        document.prose(f"And {count - _MOST_ROWS:,} more, which as-built.xlsx lists.", GRAY)


def _add_table(document: Document, table: pd.DataFrame, headers: Mapping[Any, str]) -> None:
    if len(table):
        columns = [
            PdfColumn(
                header,
                _shown(name, table[name].to_numpy()),
                weight="Regular" if at else "Bold",
                right=pd.api.types.is_numeric_dtype(table[name]),
                divided=header in ("Result", "Date", "SHA-256"),
            )
            for at, (name, header) in enumerate(headers.items())
        ]
        document.place_rows(document.wide_table(columns), range(len(table)))


def _shown(name: str, values: Any) -> Texts:
    if name == TestResults.result:
        return worded(lambda result: result if result == "pass" else result.upper(), values)
    if name == Progress.done:
        return worded("{:.0%}".format, values)
    if values.dtype == object:
        return np.asarray(values)
    if values.dtype == float:
        return worded(decibels, values)
    return worded(lambda count: f"{count:,}" if count or name != TestResults.earlier else "", values)


def _draw_cover(document: Document, record: Record) -> None:
    pen, plan, left, width, y = document.pen, record.plan, document.left, document.width, document.top + 36
    pen.text(left, y, short_name(plan), 28, "Bold", NAVY, within=width)
    made = f"Recorded on {date.today().isoformat()}, against revision {plan.manifest.revision} (plan {plan.hash[:8]})."
    covered = f"It covers up to phase {plan.manifest.phase}." if plan.manifest.phase else ""
    pen.text(left, y + 19, phrase(made, covered), 11, color=GRAY)
    fill, ink = (GREEN, _DARK_GREEN) if record.is_complete else (PINK, RED)
    pen.box(left, y + 32, width, 34, fill, ink)
    pen.text(left + 10, y + 54, record.headline, 14, "Bold", ink, within=width - 20)

    y, half = y + 96, (width - 30) / 2
    totals = record.racks.drop(columns=[Progress.rack, Progress.crew]).sum()
    steps = [
        ("Cables pulled", Progress.pulled, Progress.cables),
        ("Ends patched", Progress.patched, Progress.ends),
        ("Fiber tests passed", Progress.passed, Progress.tests),
    ]
    work = [(label, "", f"{totals[done]:,.0f} of {totals[due]:,.0f}") for label, done, due in steps]
    work += [("Serial numbers", "cables, modules, devices", f"{_serial_count(record):,}")]
    work += [
        ("Entries not in the plan", "", f"{len(record.strays):,}"),
        ("Source files", "", f"{len(record.sources):,}"),
    ]
    states = [(state, meaning, f"{record.counts[state]:,}") for state, meaning in STATES.items()]
    for x, title, rows in ((left, "Cables", states), (left + half + 30, "Work", work)):
        pen.heading(x, y, half, title)
        for row, (label, aside, figure) in enumerate(rows, 1):
            color = RED if label in FAULTS and figure != "0" else BLACK
            taken = max(pen.text(x, y + 5 + 18 * row, label, 10.5, color=color) + 8, 52)
            pen.text(x + taken, y + 5 + 18 * row, aside, 8.5, color=GRAY, within=half - taken - 45)
            pen.text(x + half, y + 5 + 18 * row, figure, 10.5, "Bold", color, "right")
    _draw_warnings(document, record, y + 18 * len(states) + 24)
    _draw_signatures(document, record, document.bottom - 185, half)


def _draw_warnings(document: Document, record: Record, y: float) -> None:
    """Whoever signs may read no other page."""
    lines = [f"Warning: {warning}" for warning in record.warnings]
    if len(lines) > _COVER_WARNINGS:
        lines[_COVER_WARNINGS - 1 :] = [f"The last page has {len(lines) - _COVER_WARNINGS + 1:,} more warnings."]
    for row, line in enumerate(lines):
        document.pen.text(document.left, y + 12 * row, line, 8.5, color=RED, within=document.width)


def _serial_count(record: Record) -> int:
    return sum(map(bool, (*record.cables[CableStates.serial], *record.module_serials, *record.device_serials)))


def _draw_signatures(document: Document, record: Record, y: float, half: float) -> None:
    pen = document.pen
    statement = (
        "The cabling of this plan is installed and tested as this record shows."
        if record.is_complete
        else "The work is not finished. A signature here acknowledges the punch list, and does not accept the cabling."
    )
    pen.text(document.left, y, statement, 10.5, "SemiBold", BLACK if record.is_complete else RED, within=document.width)
    for x, signer in zip((document.left, document.left + half + 30), _SIGNERS, strict=True):
        pen.heading(x, y + 30, half, signer)
        for row, label in enumerate(_LINES, 1):
            pen.text(x, y + 35 + 34 * row, label, 9.5, color=GRAY)
            pen.rules(x + 55, half - 55, [y + 37 + 34 * row], BLACK)
