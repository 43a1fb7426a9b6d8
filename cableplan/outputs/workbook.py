"""Writing Excel workbooks. No other module knows openpyxl."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import wrap
from typing import Any

import numpy as np
import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties

from cableplan.outputs.stamp import draft_notice, identity
from cableplan.planning.result import Plan

MAX_ROWS = 1_048_575  # Excel's limit, less the header
_COVER_WIDTH = 80
_FONT = "Calibri"
_LINE_POINTS = 15
_NAVY, _RED = "1F3864", "C00000"
_TOP_LEFT = Alignment(horizontal="left", vertical="top", wrap_text=True)


@dataclass(frozen=True)
class Field:
    header: str
    values: Any  # a column of text or numbers; empty text and NaN leave the cell blank
    format: str = ""  # Excel's number format
    widest: int = 60  # in characters; longer text wraps


@dataclass(frozen=True)
class Sheet:
    title: str
    fields: Sequence[Field]


Cover = Sequence[tuple[str, str | float]]  # a row with no value is a heading


def write_workbook(plan: Plan, path: Path, title: str, cover: Cover, sheets: Sequence[Sheet]) -> None:
    book = Workbook(write_only=True)
    book.properties.creator = "cableplan"
    _add_cover(_page(book, plan, "Summary", "portrait"), plan, title, cover)
    for sheet in sheets:
        starts = range(0, max(len(sheet.fields[0].values), 1), MAX_ROWS)
        for number, start in enumerate(starts, 1):
            name = sheet.title if len(starts) == 1 else f"{sheet.title} {number}"
            _add_table(_page(book, plan, name, "landscape"), sheet.fields, slice(start, start + MAX_ROWS))
    book.save(path)


def _page(book: Workbook, plan: Plan, title: str, orientation: str) -> Any:
    page = book.create_sheet(title)
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.orientation, page.page_setup.fitToHeight = orientation, 0
    page.page_margins.left = page.page_margins.right = 0.4
    page.page_margins.top = page.page_margins.bottom = 0.8
    # & starts a code in a header, and Excel allows a header 255 characters.
    page.oddHeader.left.text = _printable(plan.name)[:60].replace("&", "&&") + ": &A"
    page.oddHeader.right.text = draft_notice(plan) or None
    page.oddFooter.left.text = identity(plan)
    page.oddFooter.right.text = "page &P of &N"
    return page


def _add_cover(page: Any, plan: Plan, title: str, cover: Cover) -> None:
    page.sheet_view.showGridLines = False
    page.column_dimensions["A"].width, page.column_dimensions["B"].width = 32, _COVER_WIDTH
    rows = [[_cell(page, title, font=Font(name=_FONT, size=16, bold=True, color=_NAVY))]]
    if notice := draft_notice(plan):
        rows.append([_cell(page, notice, font=Font(name=_FONT, size=12, bold=True, color=_RED))])
    for label, value in [("Project", plan.name), ("Revision", identity(plan)), *cover]:
        if value == "":
            rows += [[], [_cell(page, label, font=Font(name=_FONT, size=12, bold=True, color=_NAVY))]]
            continue
        digits = "#,##0.0" if isinstance(value, float) and not value.is_integer() else "#,##0"
        rows.append([_cell(page, text, alignment=_TOP_LEFT, number_format=digits) for text in (label, value)])
        page.row_dimensions[len(rows)].height = _LINE_POINTS * _lines(str(value), _COVER_WIDTH)
    for row in rows:
        page.append(row)


def _add_table(page: Any, fields: Sequence[Field], rows: slice) -> None:
    columns = [np.asarray(field.values)[rows] for field in fields]
    page.freeze_panes, page.print_title_rows = "A2", "1:1"
    page.print_options.gridLines = True
    page.auto_filter.ref = f"A1:{get_column_letter(len(fields))}{len(columns[0]) + 1}"
    cells, lines = [], np.ones(len(columns[0]), int)
    for number, (field, column) in enumerate(zip(fields, columns, strict=True), 1):
        codes, distinct = pd.factorize(column)
        values = distinct.tolist()
        content = max((len(str(value)) for value in values), default=0) + 2
        width = max(min(content, field.widest), len(field.header) + 4)  # with room for the filter's button
        page.column_dimensions[get_column_letter(number)].width = width
        style: dict[str, Any] = {"number_format": field.format + "_W"} if field.format else {}
        if content > width:
            style["alignment"] = Alignment(wrap_text=True)
            lines = np.maximum(lines, np.array([_lines(str(value), width) for value in values])[codes])
        cells.append(_cells(page, codes.tolist(), values, style))
    # Not every spreadsheet program fits a row to its wrapped text.
    for index in np.flatnonzero(lines > 1).tolist():
        page.row_dimensions[index + 2].height = _LINE_POINTS * int(lines[index])
    font, fill = Font(name=_FONT, size=11, bold=True, color="FFFFFF"), PatternFill("solid", fgColor=_NAVY)
    page.append([_cell(page, field.header, font=font, fill=fill) for field in fields])
    for row in zip(*cells, strict=True):
        page.append(row)


def _lines(text: str, width: int) -> int:
    return max(1, len(wrap(text, width - 2)))


def _cells(page: Any, codes: list[int], values: list[Any], style: dict[str, Any]) -> Iterator[Any]:
    """Bare values are several times faster than cells, so only those that need a style or a type become cells."""
    values = [None if value == "" else _printable(value) if isinstance(value, str) else value for value in values]
    values.append(None)  # NaN has code -1
    bare = [value is None or not (style or str(value).startswith(("=", "#"))) for value in values]
    return (values[code] if bare[code] else _cell(page, values[code], **style) for code in codes)


def _cell(page: Any, value: str | float, **style: Any) -> Any:
    cell = WriteOnlyCell(page, _printable(value) if isinstance(value, str) else value)
    if isinstance(value, str):
        cell.data_type = "s"  # or =1+1 would be a formula, and #N/A an error
    for name, setting in style.items():
        setattr(cell, name, setting)
    return cell


def _printable(text: str) -> str:
    return ILLEGAL_CHARACTERS_RE.sub(" ", text)
