"""Finding the table in a template, and writing a row for each link. All else in the workbook stays."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import cycle
from math import isnan
from pathlib import Path
from typing import Any
from warnings import catch_warnings
from zipfile import ZipFile, is_zipfile

from openpyxl import load_workbook
from openpyxl.cell.cell import MergedCell

from cableplan.core.errors import Place, Problem, raise_if_any, refusal, some, suggest
from cableplan.core.units import METERS_IN
from cableplan.core.words import counted
from cableplan.outputs.exports.export import Export
from cableplan.outputs.exports.template.columns import TEMPLATE, link_values
from cableplan.outputs.exports.template.room import Growth, copy_row, grow
from cableplan.outputs.workbook.content import MAX_ROWS
from cableplan.outputs.workbook.rows import printable
from cableplan.result.plan import Plan
from cableplan.sheets.files import read_grids
from cableplan.sheets.grid import letter
from cableplan.sheets.headings import unit_of
from cableplan.sheets.locate import Header, find_blocks, no_table

_OWN_ROW = r"(?<![A-Za-z_.])\$?[A-Z]{{1,3}}{row}(?![\d(])|\[#This Row\]|\[@|ROW\(\)"
# What openpyxl does not carry over, by a mark of it in the workbook's XML.
_NOT_KEPT = {
    "shapes and text boxes": re.compile(rb"<(?:xdr:)?(?:sp|cxnSp)[ >]"),
    "pictures in page headers, or in cells": re.compile(rb"<legacyDrawingHF|<rvData"),
    "pictures in EMF or WMF format": re.compile(rb'Target="[^"]*\.[ew]mf"'),
    "drop-down lists that draw on another sheet": re.compile(rb"<x14:dataValidation "),
    "sparklines, slicers and controls": re.compile(rb"<x14:sparklineGroup |<x14:slicer |<control "),
}


def template(plan: Plan, path: Path, mapping: Mapping[str, str], sheet_name: str | None) -> Export:
    grids = read_grids(path, sheet_name)
    if path.suffix.casefold() not in (".xlsx", ".xlsm") or not is_zipfile(path):
        raise refusal(Place(str(path)), "is no .xlsx or .xlsm workbook; save it from Excel as one")
    if not (blocks := find_blocks(grids, TEMPLATE, mapping)):
        raise no_table(str(path), grids, TEMPLATE, mapping)
    header = _one_table([block.header for block in blocks], path)
    raise_if_any(
        Problem(Place("--map"), f'{path.name} has no column "{column}" for {field}; {suggest(column, header.headings)}')
        for field, column in mapping.items()
        if column and field not in header.columns
    )
    book = _open(path)
    sheet = book[header.grid.sheet]
    first, stop = _free_rows(sheet, header)
    patterns, width = _patterns(sheet, header, first, stop), sheet.max_column
    # New rows go in after those that are ready, so that a gap above a total stays.
    growth = Growth(sheet.title, first, patterns.stop if patterns.stop > first else stop, first + len(plan.links) - 1)
    if growth.row(max(sheet.max_row, stop)) > MAX_ROWS:
        raise refusal(Place(str(path)), f"has no room for {len(plan.links):,} links on one sheet; export a phase")
    # A column that the template works out itself is left to its formula.
    formulas = {cell.column - 1 for cell in sheet[first] if cell.data_type == "f" and first < stop}
    columns = {field: column for field, column in header.columns.items() if column not in formulas}
    grow(book, growth)
    banded = cycle(patterns[-2:])
    for row in range(patterns.stop, growth.last + 1) if patterns else ():
        copy_row(sheet, next(banded), row, width)
    for field, column in columns.items():
        _fill(sheet, first, column + 1, _cells(plan, field, header))
    book.calculation.fullCalcOnLoad = True
    notes = list(_notes(path, header, columns, formulas, growth))
    return Export({path.name: book.save}, notes)


def _open(path: Path) -> Any:
    try:
        with catch_warnings(action="ignore"):  # of what it drops, which the notes name
            is_macro = path.suffix.casefold() == ".xlsm"
            return load_workbook(BytesIO(path.read_bytes()), keep_vba=is_macro, rich_text=True)
    except (KeyError, OSError, SyntaxError, TypeError, ValueError):
        raise refusal(Place(str(path)), "cannot be opened whole; save it again from Excel as .xlsx") from None


def _one_table(headers: list[Header], path: Path) -> Header:
    """Of several, the only one that has no rows yet. Another may be an example."""
    empty = [header for header in headers if not _filled_rows(header)]
    if len(chosen := empty or headers) > 1:
        tables = some(f'sheet "{header.grid.sheet}", row {header.last + 1}' for header in chosen)
        raise refusal(Place(str(path)), f"has several tables of links ({tables}); keep one, or name it with --sheet")
    return chosen[0]


def _filled_rows(header: Header) -> int:
    """Those under the header that name both devices."""
    a, z = (header.grid.cells[header.last + 1 :, header.columns[field]] for field in TEMPLATE.required)
    return [*((a != "") & (z != "")).tolist(), False].index(False)


def _free_rows(sheet: Any, header: Header) -> tuple[int, int]:
    """The first row to fill, and the first under it that holds something else, such as a total. They count from 1."""
    first = header.last + 2 + _filled_rows(header)
    filled = {column + 1 for field, column in header.columns.items() if field != "number"}

    def is_of_the_table(cell: Any) -> bool:
        if isinstance(cell, MergedCell):
            return False
        if cell.data_type == "f":
            return bool(re.search(_OWN_ROW.format(row=cell.row), str(cell.value))) or _repeats(sheet, cell)
        # A template may number its rows, or give them a first value such as "open".
        is_preset = cell.column not in filled and (cell.data_type == "n" or _repeats(sheet, cell))
        return cell.value in (None, "") or is_preset

    width = len(header.headings)
    rows = sheet.iter_rows(min_row=first, max_row=max(sheet.max_row, first), max_col=width)
    stop = next((row[0].row for row in rows if not all(map(is_of_the_table, row))), None)
    return first, stop or max(sheet.max_row, first) + 1


def _repeats(sheet: Any, cell: Any) -> bool:
    """Whether the cell above or below is the same, but for its numbers."""
    near = (sheet._cells.get((cell.row + step, cell.column)) for step in (-1, 1))
    return re.sub(r"\d+", "", str(cell.value)) in (re.sub(r"\d+", "", str(each.value)) for each in near if each)


def _patterns(sheet: Any, header: Header, first: int, stop: int) -> range:
    """The rows that the template has made ready. The last two, which may be banded, are copied for the rest."""

    def is_ready(row: int) -> bool:
        return any(cell.has_style or cell.value is not None for cell in sheet[row][: len(header.headings)])

    return range(header.last + 2, next((row for row in range(first, stop) if not is_ready(row)), stop))


def _cells(plan: Plan, field: str, header: Header) -> list[Any]:
    heading = header.headings[header.columns.get("length", header.columns.get("ordered_length", 0))]
    unit = unit_of(header.headings[header.columns[field]] if field == "ordered_length" else heading)
    cells = link_values(plan, field, unit if unit in METERS_IN else plan.manifest.length_unit)
    end = field.removesuffix("_device")
    if end != field and f"{end}_port" not in header.columns:  # each end in one cell
        cells = cells + ":" + link_values(plan, f"{end}_port", "m")
    return list((cells + _filled_rows(header) if field == "number" else cells).tolist())


def _fill(sheet: Any, first: int, column: int, values: list[Any]) -> None:
    for row, value in enumerate(values, first):
        if isinstance(value, str) and value:
            sheet.cell(row, column, printable(value)).data_type = "s"  # or =A1 would be a formula
        elif not isinstance(value, str) and not isnan(value):
            sheet.cell(row, column, value)


def _notes(path: Path, header: Header, columns: Mapping[str, int], formulas: set[int], growth: Growth) -> Iterator[str]:
    def named(column: int) -> str:
        return f'{letter(column)} "{" ".join(header.headings[column].split())}"'

    filled = ", ".join(f"{named(column)} as {field}" for field, column in sorted(columns.items(), key=lambda c: c[1]))
    yield f'Filled rows {growth.first} to {growth.last} of sheet "{growth.sheet}": {filled}.'
    used = {*columns.values(), *formulas}
    if empty := [named(column) for column, heading in enumerate(header.headings) if heading and column not in used]:
        yield f"Left empty: {', '.join(empty)}. To fill one, give --map FIELD=COLUMN."
    if kept := _filled_rows(header):
        yield f"The template's own {counted(kept, 'row')} under the header stayed; delete any that are examples."
    with ZipFile(path) as archive:
        parts = [archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))]
    if lost := [what for what, mark in _NOT_KEPT.items() if any(map(mark.search, parts))]:
        yield f"The copy lacks the template's {'; '.join(lost)}. Paste its rows into the template to keep them."
