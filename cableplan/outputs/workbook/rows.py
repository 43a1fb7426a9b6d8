"""The rows of tables, written into a workbook that XlsxWriter has made without them.

Excel libraries take a call for each cell, which is minutes and gigabytes for the 40 million cells of a large plan.
Here each distinct value of a column is turned into XML once, and a row is a join.

This relies on the XML that XlsxWriter writes, which tests/outputs/test_library_internals.py checks:
- The worksheet whose `index` is n is the file xl/worksheets/sheet<n+1>.xml.
- It has one `<dimension>` and, after the header row, one `</sheetData>`, with no namespace prefix.
- Its `<col>` elements cover the columns in order, each with `min`, `max` and then `style`.
- xl/sharedStrings.xml has `count` and `uniqueCount`, a bare `<si>` for each text, and ends with `</sst>`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import IO, Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter.utility import xl_col_to_name

from cableplan.core.tables import Ints, Texts, texts
from cableplan.outputs.wording import worded

ROW = "\0"  # stands for the row's number
_BATCH = 5_000
_LONGEST_TEXT = 32_767
_STRINGS = "xl/sharedStrings.xml"
_COLUMNS = re.compile(r'<col min="(\d+)" max="(\d+)"[^>]* style="(\d+)"')
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


@dataclass(frozen=True)
class Cells:
    """A column's cells, which take its style."""

    codes: Ints  # for each row, its place in `distinct`, or -1 for a blank
    distinct: list[Any]
    formula: str


@dataclass(frozen=True)
class Body:
    columns: Sequence[Cells]
    points: Ints  # the height of each row that wraps, and 0 for the others


def printable(text: str) -> str:
    return _NOT_XML.sub(" ", text[:_LONGEST_TEXT])


def fill_in(frame: IO[bytes], bodies: Mapping[int, Body], path: Path) -> None:
    """Copies the workbook to the path, adding each body under the header of the worksheet with its index."""
    by_file = {f"xl/worksheets/sheet{index + 1}.xml": body for index, body in bodies.items()}
    with ZipFile(frame) as source, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=2) as target:
        strings = _Strings(source.read(_STRINGS).decode())
        for name in sorted(source.namelist(), key=lambda name: name == _STRINGS):  # last, as the sheets add to it
            with target.open(name, "w") as file:
                if name in by_file:
                    file.writelines(map(str.encode, _worksheet(source.read(name).decode(), by_file[name], strings)))
                elif name == _STRINGS:
                    file.writelines(map(str.encode, strings.xml()))
                else:
                    file.write(source.read(name))


class _Strings:
    """The workbook's table of texts, continued from where XlsxWriter left it."""

    def __init__(self, xml: str) -> None:
        self._head = re.sub(r' count="\d+" uniqueCount="\d+"', "", xml.removesuffix("</sst>"), count=1)
        self._first = xml.count("<si>")
        self._added: dict[str, int] = {}

    def number(self, text: str) -> int:
        return self._added.setdefault(text, self._first + len(self._added))

    def xml(self) -> Iterator[str]:
        yield self._head
        added = list(self._added)
        for start in range(0, len(added), _BATCH):
            yield "".join([f'<si><t xml:space="preserve">{_xml(t)}</t></si>' for t in added[start : start + _BATCH]])
        yield "</sst>"


def _xml(text: str) -> str:
    if text.isalnum() and len(text) <= _LONGEST_TEXT:  # such as an id, which most texts are
        return text
    return escape(_LIKE_AN_ESCAPE.sub("_x005F_", printable(text)))


def _worksheet(xml: str, body: Body, strings: _Strings) -> Iterator[str]:
    count = len(body.columns[0].codes)
    head, end, tail = xml.partition("</sheetData>")
    extent = f'<dimension ref="A1:{xl_col_to_name(len(body.columns) - 1)}{count + 1}"/>'
    yield re.sub("<dimension [^>]*>", extent, head, count=1)
    styles = [style for first, last, style in _COLUMNS.findall(head) for _ in range(int(first), int(last) + 1)]
    cells = [_cells(xl_col_to_name(n), styles[n], column, strings) for n, column in enumerate(body.columns)]
    heights = worded(lambda points: f' ht="{points}" customHeight="1"' if points else "", body.points)
    for start in range(0, count, _BATCH):
        rows = slice(start, start + _BATCH)
        batch = zip(*(xml[of.codes[rows]].tolist() for xml, of in zip(cells, body.columns, strict=True)), strict=True)
        yield "".join(
            f'<row r="{number}"{height}>{"".join(row).replace(ROW, str(number))}</row>'
            for number, (row, height) in enumerate(zip(batch, heights[rows], strict=True), start + 2)
        )
    yield end + tail


def _cells(letter: str, style: str, column: Cells, strings: _Strings) -> Texts:
    """The XML of each distinct value, and last of a blank."""
    start = f'<c r="{letter}{ROW}" s="{style}"'
    formula = f"<f>{escape(column.formula)}</f>" if column.formula else ""

    def cell(value: Any) -> str:
        if not isinstance(value, str):
            return f"{start}>{formula}<v>{value:.15g}</v></c>" if isfinite(value) else cell("")
        if formula:
            return f'{start} t="str">{formula}<v>{_xml(value)}</v></c>'
        return f'{start} t="s"><v>{strings.number(value)}</v></c>' if value else ""

    return texts(map(cell, [*column.distinct, ""]))
