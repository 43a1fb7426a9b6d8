"""The sender's own workbook, marked with the verdicts, to send back."""

import warnings
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import takewhile
from math import isnan
from pathlib import Path
from textwrap import wrap
from typing import Any
from zipfile import ZipFile, is_zipfile

import pandas as pd
from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from cableplan.core.errors import Place, refusal
from cableplan.core.tables import arrays
from cableplan.importing.review.formulas import restore_results
from cableplan.importing.review.result import (
    BAD_PORT,
    FAULTS,
    NO_FIT,
    OK,
    TOO_SHORT,
    UNCHECKED,
    Implied,
    Review,
    Reviewed,
)
from cableplan.sheets.link_table import LinkList
from cableplan.sheets.rows import Rows

_MOST_ROWS = 1_048_576
_SUMMARY, _TITLE = "Review", "Review of "
_ADDED = {
    Reviewed.verdict: ("Verdict", 12),
    Reviewed.why: ("Why, and the remedy", 90),
    Reviewed.a_module: ("Module needed at A", 28),
    Reviewed.z_module: ("Module needed at Z", 28),
    Reviewed.max_w: ("Optics maximum (W)", 20),
}
_COLORS = dict.fromkeys(FAULTS, "FFC7CE") | {UNCHECKED: "FFEB9C", OK: "C6EFCE"}
_FILLS = {verdict: PatternFill("solid", start_color=color) for verdict, color in _COLORS.items()}
_HEADING = {"font": Font(name="Calibri", size=11, bold=True), "fill": PatternFill("solid", start_color="D9D9D9")}
_WRAPPED = Alignment(horizontal="left", vertical="top", wrap_text=True)
_WRAPPED_IN_LIST = Alignment(wrap_text=True)  # at the bottom of its row, as the sender's cells will be
_WHY_WIDTH, _LINE_POINTS = _ADDED[Reviewed.why][1], 15
_MEANINGS = {
    BAD_PORT: "A port does not exist, or is used twice.",
    NO_FIT: "The ends do not mate, or the medium does not reach.",
    TOO_SHORT: "The cable is shorter than its route.",
    UNCHECKED: "No fault was found, but something could not be checked.",
    OK: "Checked, and sound.",
}
_NOT_KEPT = {
    "xl/slicers/": "slicers",
    "xl/threadedComments/": "comment threads",
    "xl/ctrlProps/": "form controls",
    "xl/embeddings/": "embedded files",
    "xl/vbaProject": "macros",
}


def write_marked_copy(source: Path, listed: LinkList, review: Review, path: Path) -> list[str]:
    """Any other file than an .xlsx is copied into a new workbook. Gives a warning for what the copy lacks."""
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always", UserWarning)
        opened = _opened(source)
        book, lost = opened or (_of_cells(listed.tables), [])
    lost += [
        str(complaint.message).partition(" is not")[0] for complaint in complaints if complaint.category is UserWarning
    ]
    for sheet in dict.fromkeys(rows.grid.sheet for rows in listed.tables):
        tables = [rows for rows in listed.tables if rows.grid.sheet == sheet]
        _mark(book[sheet or "List"], tables, review)
    if _SUMMARY in book and str(book[_SUMMARY]["A1"].value).startswith(_TITLE):  # an earlier review's
        del book[_SUMMARY]
    _summarize(book.create_sheet(_SUMMARY), source, review)
    book.save(path)
    if opened:
        restore_results(source, path)
    return [f"The copy lacks what could not be kept: {', '.join(dict.fromkeys(lost))}."] if lost else []


def _opened(source: Path) -> tuple[Workbook, list[str]] | None:
    if not is_zipfile(source):
        return None
    with ZipFile(source) as archive:
        members = archive.namelist()
    if "xl/workbook.xml" not in members:
        return None
    with source.open("rb") as file:  # by its name, openpyxl would refuse a workbook that is called .csv
        try:
            book = load_workbook(file, rich_text=True)
        except Exception as error:  # It raises all kinds, for parts that reading the cells had no need of.
            remedy = "open it and save it again, or write a .csv"
            raise refusal(Place(str(source)), f"cannot be copied ({str(error)[:80]}); {remedy}") from None
    book.template = False
    return book, [what for start, what in _NOT_KEPT.items() if any(name.startswith(start) for name in members)]


def _of_cells(tables: Sequence[Rows]) -> Workbook:
    book = Workbook()
    book.remove(book.worksheets[0])
    for grid in {rows.grid.sheet: rows.grid for rows in tables}.values():
        if grid.height > _MOST_ROWS:
            raise refusal(Place(grid.file), f"has over {_MOST_ROWS:,} rows, the most that Excel holds; write a .csv")
        sheet = book.create_sheet(grid.sheet or "List")
        _fit_to_page(sheet)
        for row, cells in enumerate(grid.cells.tolist(), 1):
            _put(sheet, row, 1, cells)
        for column in range(grid.width):
            widest = max(
                len(str(cell)) for cell in grid.cells[max(tables[0].header.last, 0) :, column][:200].tolist() or [""]
            )
            sheet.column_dimensions[get_column_letter(column + 1)].width = min(max(widest + 2, 6), 40)
    return book


def _put(sheet: Worksheet, row: int, column: int, values: Iterable[Any], **style: Any) -> None:
    """Text stays text, even if it begins like a formula."""
    for offset, value in enumerate(values):
        if value == "" or (isinstance(value, float) and isnan(value)):
            continue
        cell = sheet.cell(
            row, column + offset, ILLEGAL_CHARACTERS_RE.sub(" ", value) if isinstance(value, str) else value
        )
        if isinstance(value, str):
            cell.data_type = "s"
        for name, look in style.items():
            setattr(cell, name, look)


def _mark(sheet: Worksheet, tables: Sequence[Rows], review: Review) -> None:
    """New columns go after the last that is in use, and none of the sender's cells is changed."""
    grid = tables[0].grid
    width = grid.width - _clear_earlier_marks(sheet, tables[0])
    first = max([width, *(merged.max_col for merged in sheet.merged_cells.ranges)]) + 1
    column = arrays(review.rows, (review.rows[Reviewed.sheet] == grid.sheet).to_numpy())
    added = [
        name
        for name in _ADDED
        if name in (Reviewed.verdict, Reviewed.why) or (pd.notna(column[name]) & (column[name] != "")).any()
    ]
    _own_widths(sheet, first, [_ADDED[name][1] for name in added])
    for header in (rows.header.last for rows in tables if rows.header.last >= 0):
        _put(sheet, header + 1, first, (_ADDED[name][0] for name in added), **_HEADING)
    in_grid = {line: row + 1 for row, line in reversed(list(enumerate(grid.lines)))}
    for line, *cells in zip(column[Reviewed.row].tolist(), *(column[name].tolist() for name in added), strict=True):
        row = in_grid.get(line, line)
        _put(sheet, row, first, cells[:1], fill=_FILLS[cells[0]])
        _put(sheet, row, first + 1, cells[1:2], alignment=_WRAPPED_IN_LIST)
        _put(sheet, row, first + 2, cells[2:])
        _make_room(sheet, row, cells[1])
    if sheet.auto_filter.ref and not sheet.tables:
        start, _, end = sheet.auto_filter.ref.partition(":")
        last_row = end.lstrip("$ABCDEFGHIJKLMNOPQRSTUVWXYZ") or str(grid.height)
        sheet.auto_filter.ref = f"{start}:{get_column_letter(first + len(added) - 1)}{last_row}"


def _make_room(sheet: Worksheet, row: int, text: str) -> None:
    """Not every spreadsheet program grows a row to fit its text."""
    if len(text) > _WHY_WIDTH * 0.85:
        needed = len(wrap(text, int(_WHY_WIDTH * 0.85))) * _LINE_POINTS
        sheet.row_dimensions[row].height = max(sheet.row_dimensions[row].height or 0, needed)


def _fit_to_page(sheet: Worksheet) -> None:
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _clear_earlier_marks(sheet: Worksheet, rows: Rows) -> int:
    """A marked copy may come back corrected. Gives how many columns at its end were ours."""
    headings, ours = list(rows.header.headings), [heading for heading, _ in _ADDED.values()]
    count = len(list(takewhile(ours.__contains__, reversed(headings))))
    if count < 2 or headings[-count:][:2] != ours[:2]:
        return 0
    sheet.delete_cols(len(headings) - count + 1, count)
    return count


def _own_widths(sheet: Worksheet, first: int, widths: Sequence[int]) -> None:
    """One record may give the width of many columns, or hide them; it must end before the new ones."""
    for letter, span in list(sheet.column_dimensions.items()):
        if span.min and span.max and span.max >= first:
            if span.max >= first + len(widths):
                rest = sheet.column_dimensions[get_column_letter(max(span.min, first + len(widths)))] = copy(span)
                rest.min = max(span.min, first + len(widths))
                rest.index = get_column_letter(rest.min)
            if span.min < first:
                span.max = first - 1
            elif span.min < first + len(widths):
                del sheet.column_dimensions[letter]
    for offset, width in enumerate(widths):
        sheet.column_dimensions[get_column_letter(first + offset)].width = width


def _summarize(sheet: Worksheet, source: Path, review: Review) -> None:
    lines: list[tuple[Sequence[Any], dict[str, Any]]] = [
        ([_TITLE + source.name], {"font": Font(name="Calibri", size=14, bold=True)})
    ]

    def table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        if body := [(cells, {"alignment": _WRAPPED}) for cells in rows]:
            lines.extend([([], {}), (headings, _HEADING), *body])

    table(
        ("Verdict", "Rows", "Means"), ((verdict, count, _MEANINGS[verdict]) for verdict, count in review.counts.items())
    )
    faults = review.table()[review.rows[Reviewed.verdict].isin(FAULTS)]
    table(
        ("Fault", "Row", "Why, and the remedy", "Tag"),
        faults[[Reviewed.verdict, Reviewed.row, Reviewed.why, Reviewed.tag]].to_numpy().tolist(),
    )
    modules = review.modules[[Implied.part, Implied.quantity, Implied.description, Implied.not_named, Implied.max_w]]
    table(("Module needed", "Quantity", "Description", "Not in the list", "Maximum (W)"), modules.to_numpy().tolist())
    watts = "The most that the modules and active cables can draw, for the rows that name a medium and mate."
    table(("Optics", "Maximum (W)", "Means"), [("In all", review.optics_max_w, watts)])
    table(
        ("Notes", " ", " "),
        (("", "", note.replace(str(source), source.name)) for note in (*review.warnings, *review.notes)),
    )
    for row, (cells, style) in enumerate(lines, 1):
        _put(sheet, row, 1, cells, **style)
        _make_room(sheet, row, "".join(cells[2:3]))
        if cells and cells[0] in _FILLS:
            sheet.cell(row, 1).fill = _FILLS[cells[0]]
    for letter, width in zip("ABCDE", (32, 14, _WHY_WIDTH, 16, 14), strict=True):
        sheet.column_dimensions[letter].width = width
    _fit_to_page(sheet)
