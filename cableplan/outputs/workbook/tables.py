"""A table's worksheet: its header, widths, filter, drop-down lists and colors."""

from heapq import nlargest
from typing import Any

import numpy as np
from xlsxwriter.utility import cell_autofit_width, xl_col_to_name, xl_range, xl_range_abs

from cableplan.core.tables import Ints
from cableplan.outputs.wording import coded
from cableplan.outputs.workbook.content import MAX_ROWS, Field, Sheet
from cableplan.outputs.workbook.rows import ROW, Body, Cells, printable
from cableplan.outputs.workbook.styles import (
    BLUE,
    ENTRY,
    ENTRY_HEADER,
    FAINT,
    GRAY,
    LINE_POINTS,
    NAVY,
    RULE,
    TONES,
    row_points,
    style,
)

_LISTS = "Lists"
_PIXELS_A_CHARACTER = 7
_FILTER_BUTTON = 3  # in characters


class Lists:
    """The choices of drop-down lists. They go on a hidden sheet, as a rule itself holds only 255 characters."""

    def __init__(self) -> None:
        self._columns: dict[tuple[str, ...], int] = {}

    def source(self, field: Field) -> str:
        column = self._columns.setdefault(tuple(field.choices), len(self._columns))
        return f"={_LISTS}!{xl_range_abs(0, column, len(field.choices) - 1, column)}"

    def add_to(self, book: Any) -> None:
        if self._columns:
            page = book.add_worksheet(_LISTS)
            page.hide()
            for choices, column in self._columns.items():
                for row, choice in enumerate(choices):
                    page.write_string(row, column, printable(choice))


def add_table(book: Any, page: Any, sheet: Sheet, rows: range, lists: Lists) -> Body:
    """Sets up the worksheet, and gives the rows that are still to be written under its header."""
    last = len(sheet.fields) - 1
    page.set_landscape()
    page.freeze_panes(1, sheet.frozen)
    page.repeat_rows(0)
    page.autofilter(0, 0, len(rows), last)
    page.ignore_errors({"number_stored_as_text": xl_range(1, 0, MAX_ROWS, last)})
    same_row = {field.header: xl_col_to_name(index) + ROW for index, field in enumerate(sheet.fields)}
    columns, points, header_points = [], np.full(len(rows), LINE_POINTS), LINE_POINTS
    for index, field in enumerate(sheet.fields):
        codes, distinct = _factorize(field.values, rows)
        is_text = not field.format and not field.formula and all(isinstance(value, str) for value in distinct)
        content = _content_width(distinct if is_text else _as_shown(distinct, field))
        width = max(min(content, field.widest), field.narrowest, _header_width(field.header))
        if wraps := content > width:
            points = np.maximum(points, np.array([*(row_points(str(value), width) for value in distinct), 0])[codes])
        page.set_column(index, index, width, _cell_style(book, field, is_text, wraps))
        page.write_string(0, index, printable(field.header), _header_style(book, field))
        header_points = max(header_points, row_points(field.header, width - _FILTER_BUTTON + 1))
        _add_prompts(page, index, field, lists)
        _add_colors(book, page, sheet, index, len(rows))
        columns.append(Cells(codes, distinct, field.formula.format_map(same_row)))
    page.set_row(0, header_points + 4)
    if sheet.ruled_by and rows:
        letter = xl_col_to_name(sheet.column(sheet.ruled_by))
        rule = book.add_format({"border": 1, "border_color": FAINT, "top_color": GRAY})
        page.conditional_format(
            1, 0, len(rows), last, {"type": "formula", "criteria": f"=${letter}2<>${letter}1", "format": rule}
        )
    return Body(columns, np.where(points > LINE_POINTS, points, 0))


def _factorize(values: Any, rows: range) -> tuple[Ints, list[Any]]:
    # NumPy would turn a list of both text and numbers into text.
    column = np.asarray(values) if hasattr(values, "dtype") else np.array(values, object)
    codes, distinct = coded(column[rows.start : rows.stop])
    return codes, distinct.tolist()


def _as_shown(distinct: list[Any], field: Field) -> list[str]:
    decimals = field.format.partition(".")[2].count("0")
    shape = f",.{decimals}{'%' if '%' in field.format else 'f'}" if field.format else ".10g"
    return [value if isinstance(value, str) else format(value, shape) for value in distinct]


def _content_width(shown: list[str]) -> float:
    """In characters."""
    pixels: int = max(map(cell_autofit_width, nlargest(20, shown, key=len)), default=0)
    return pixels * 1.06 / _PIXELS_A_CHARACTER + 1.5  # with room for a program that lacks the font


def _header_width(header: str) -> float:
    """A header may take two lines."""
    words = header.split()
    halves = ((" ".join(words[:count]), " ".join(words[count:])) for count in range(len(words) + 1))
    return min(max(map(len, pair)) for pair in halves) + _FILTER_BUTTON + 1


def _cell_style(book: Any, field: Field, is_text: bool, wraps: bool) -> Any:
    # Text format keeps a port typed as 1/1 from becoming a date, but some versions of Excel hide long text in it.
    number_format = f"{field.format or 'General'}_W" if not is_text else "General" if wraps else "@"
    shading = {"bg_color": ENTRY} if field.entry else {}
    return style(book, num_format=number_format, text_wrap=wraps, border=1, border_color=FAINT, **shading)


def _header_style(book: Any, field: Field) -> Any:
    colors = (
        {"bg_color": ENTRY_HEADER, "font_color": "black"} if field.entry else {"bg_color": NAVY, "font_color": "white"}
    )
    return style(book, bold=True, text_wrap=True, valign="vcenter", right=1, right_color=RULE, **colors)


def _add_prompts(page: Any, index: int, field: Field, lists: Lists) -> None:
    if field.note:
        page.data_validation(0, index, 0, index, {"validate": "any", "input_message": field.note[:255]})
    if field.choices:
        rule = {"validate": "list", "source": lists.source(field), "show_error": field.only_choices}
        page.data_validation(1, index, MAX_ROWS, index, rule)


def _add_colors(book: Any, page: Any, sheet: Sheet, index: int, count: int) -> None:
    field, cells, first = sheet.fields[index], (1, index, max(count, 1), index), f"{xl_col_to_name(index)}2"
    tests = {
        f'=AND({first}<>"",{first}<>0)' if text == "*" else f'={first}="{text}"': tone
        for text, tone in field.tones.items()
    }
    if field.at_most:
        limit = f"{xl_col_to_name(sheet.column(field.at_most))}2"
        tests[f"=AND(COUNT({first},{limit})=2,{first}>{limit})"] = "bad"
    for test, tone in tests.items():
        page.conditional_format(*cells, {"type": "formula", "criteria": test, "format": book.add_format(TONES[tone])})
    if field.bar:
        scale = {"min_type": "num", "min_value": 0, "max_type": "num", "max_value": 1}
        page.conditional_format(*cells, {"type": "data_bar", "bar_color": BLUE, "bar_solid": True, **scale})
