"""A table whose rows can be drawn a few at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from cableplan.core.rows import ColumnLike
from cableplan.core.tables import Floats, Ints, Values, texts
from cableplan.outputs.pdf.fonts import Weight
from cableplan.outputs.pdf.pen import BLACK, BLUE, GRAY, PALE, Pen
from cableplan.outputs.wording import coded

ROW = 13
HEADER = 14
_NOT_NEEDED = "\N{EN DASH}"
_SIZE, _HEADER_SIZE, _TWO_LINE_SIZE = 8.5, 7, 6
_SMALLEST_SCALE = 0.85  # of the whole table's text; past that, only the widest columns give way
_PAD = 3.5
_TICK = 8
_RECENT_CELLS = 2048


@dataclass(frozen=True)
class PdfColumn:
    header: str
    values: ColumnLike  # text; a column with none is left out
    weight: Weight = "Regular"
    right: bool = False
    divided: bool = False  # from the column before, by a line
    pen_width: float = 0  # of a column that is filled in by hand
    ticks: bool = False  # `values` then says which rows get a box
    bars: tuple[Floats, Floats] | None = None  # where each row's bar starts and stops, from 0 to 1


def ticks(header: str, needed: ColumnLike, divided: bool = False) -> PdfColumn:
    """A column of boxes to tick, on the rows that need one."""
    return PdfColumn(header, needed, divided=divided, pen_width=_TICK + 2 * _PAD, ticks=True)


def bars(header: str, start: Floats, stop: Floats, width: float) -> PdfColumn:
    """A column with a bar on each row, but for those that start at NaN."""
    return PdfColumn(header, ~np.isnan(start), pen_width=width, bars=(start, stop))


def write_in(header: str, needed: ColumnLike, width: float) -> PdfColumn:
    """A column to fill in by hand, with a dash on the rows that need nothing."""
    return PdfColumn(header, texts([_NOT_NEEDED, ""])[np.asarray(needed, int)], divided=True, pen_width=width)


class _Coded(NamedTuple):
    """A column whose values have given way to their codes, as a large plan's would take too much memory."""

    look: PdfColumn
    codes: Ints
    distinct: Values


class PdfTable:
    """Text is never cut off: it shrinks, and then takes two lines."""

    def __init__(self, pen: Pen, columns: Iterable[PdfColumn], left: float, width: float) -> None:
        self._pen, self._left, self._width = pen, left, width
        every = (_Coded(replace(column, values=()), *coded(np.asarray(column.values))) for column in columns)
        self._columns = [column for column in every if column.look.pen_width or any(column.distinct)]
        size, widths = self._fit()
        self._lefts, self._widths = (left + widths.cumsum() - widths).tolist(), widths.tolist()
        self._setters = [
            lru_cache(_RECENT_CELLS)(partial(_set_cell, pen, size, column.look, width))
            for column, width in zip(self._columns, self._widths, strict=True)
        ]

    def draw_header(self, top: float) -> None:
        self._pen.box(self._left, top, self._width, HEADER, PALE)
        for (look, _, _), left, width in zip(self._columns, self._lefts, self._widths, strict=True):
            if look.pen_width:
                self._pen.text(left + width / 2, top + 9.5, look.header, _HEADER_SIZE, "SemiBold", GRAY, "center")
            elif look.right:
                self._pen.text(left + width - _PAD, top + 9.5, look.header, _HEADER_SIZE, "SemiBold", GRAY, "right")
            else:
                self._pen.text(left + _PAD, top + 9.5, look.header, _HEADER_SIZE, "SemiBold", GRAY)

    def draw_rows(self, rows: range, top: float) -> None:
        pen, bottom, part = self._pen, top + ROW * len(rows), slice(rows.start, rows.stop)
        pen.rules(self._left, self._width, (top + ROW * (n + 1) for n in range(len(rows))))
        divisions = [left for column, left in zip(self._columns, self._lefts, strict=True) if column.look.divided]
        pen.strokes([((x, top), (x, bottom)) for x in divisions], thickness=0.4)
        for (look, codes, distinct), setter, left, width in zip(
            self._columns, self._setters, self._lefts, self._widths, strict=True
        ):
            shown = distinct[codes[part]].tolist()
            if look.ticks:
                x, y = left + (width - _TICK) / 2, top + (ROW - _TICK) / 2
                pen.boxes([(x, y + ROW * n) for n, box in enumerate(shown) if box], _TICK, _TICK, stroke=BLACK)
            elif look.bars:
                starts, stops = ((left + _PAD + (width - 2 * _PAD) * share[part]).tolist() for share in look.bars)
                heights = {n: top + ROW / 2 + ROW * n for n, has_bar in enumerate(shown) if has_bar}
                pen.strokes([((starts[n], y), (stops[n], y)) for n, y in heights.items()], BLUE, 2)
            elif any(shown):
                pen.column(left + _PAD, top + 9.5, ROW, map(setter, shown))

    def _fit(self) -> tuple[float, Floats]:
        """The size of the text, and the width of each column."""
        pen, looks = self._pen, [column.look for column in self._columns]
        least = np.array([max(pen.width(c.header, _HEADER_SIZE, "SemiBold") + 2 * _PAD, c.pen_width) for c in looks])
        ems = np.array(
            [
                0
                if look.pen_width
                else max(pen.width(text, 1, look.weight) for text in nlargest(20, distinct, key=len))
                for look, _, distinct in self._columns
            ]
        )
        # First shrink all the text, then narrow the widest columns, then share out any room that is left.
        for size in np.linspace(_SIZE, _SIZE * _SMALLEST_SCALE, 5).round(1).tolist():
            widths = np.maximum(least, ems * size + 2 * _PAD + 0.1)
            if widths.sum() <= self._width:
                break
        while widths.sum() > self._width and (widths > least).any():
            widths = np.maximum(least, np.minimum(widths, widths[widths > least].max() - 1))
        weights = (ems > 0) * np.sqrt(widths)
        return size, widths + (self._width - widths.sum()) * weights / max(weights.sum(), 1)


def _set_cell(pen: Pen, largest: float, column: PdfColumn, width: float, text: str) -> str:
    """The operators that show a text in its column. They undo their own moves, so the next row starts right."""
    if not text:
        return ""
    weight, room = column.weight, width - 2 * _PAD
    em = pen.width(text, 1, weight) or 1
    size = min(largest, room / em)
    if size >= _TWO_LINE_SIZE or len(text) < 8:
        shift = (room - em * size) * (1 if column.right else 0.5 if column.pen_width else 0)
        shown = pen.set(text, size, weight)
        return f" {shift:.1f} 0 Td{shown} {-shift:.1f} 0 Td" if shift else shown
    # Two lines, broken at a space if there is one near the middle.
    middle = len(text) // 2
    cut = min((n for n, c in enumerate(text) if c == " "), key=lambda n: abs(n - middle), default=0)
    cut = cut if abs(cut - middle) <= len(text) // 6 else middle
    halves = text[:cut], text[cut:]
    size = min(_TWO_LINE_SIZE, room / max(pen.width(half, 1, weight) for half in halves))
    first, second = (pen.set(half, size, weight) for half in halves)
    return f" 0 3.9 Td{first} 0 -6 Td{second} 0 2.1 Td"
