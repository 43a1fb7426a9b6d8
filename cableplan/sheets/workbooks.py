"""Reading .xlsx, .xls and .ods through calamine, and the few things about them that it does not tell."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import numpy as np
from lxml import etree
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from cableplan.core.codes import SheetCode
from cableplan.core.errors import InputError, Place, refusal, some, suggest
from cableplan.core.limits import MAX_UNPACKED_BYTES
from cableplan.core.notices import notice
from cableplan.sheets.grid import Cell, Grid, Merge, check_size, column_number, letter, rectangle

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_VALUE_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_DAMAGE = (
    LookupError,
    CalamineError,
    BadZipFile,
    zlib.error,
    etree.XMLSyntaxError,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
)
# A cell with something in it; one that is only formatted closes itself.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Za-z]{1,7})(\d{1,10})"[^>]*(?<!/)>')


# calamine reads these as empty: a formula that failed, and one that was saved without its result.
_FAILED_CELL = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"(?:[^>]*\bt="e"[^>]*>'
    rb'|(?![^>]*\bt="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>)'
)
_FAILED = "#ERROR!"


@dataclass
class _Extras:
    """What calamine does not tell, by the name of the sheet."""

    is_ods: bool = False
    merges: dict[str, list[Merge]] = field(default_factory=lambda: defaultdict(list))
    failed: dict[str, list[Cell]] = field(default_factory=lambda: defaultdict(list))


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_workbook(file: str, data: bytes, sheet: str | None) -> list[Grid]:
    with _refusing_damage(file):
        extras = _inspect_archive(file, data) if data.startswith(_ZIP) else _Extras()
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        grids, is_xls = [], data.startswith(_OLE)
        for name in _chosen(file, book, sheet):
            stored = book.get_sheet_by_name(name, load_merged_cells=not extras.is_ods)
            last_row, last_column = stored.end or (0, 0)
            check_size(Place(file, key=f'sheet "{name}"'), last_row + 1, last_column + 1)
            cells = rectangle(stored.to_python(skip_empty_area=False, preserve_errors=is_xls), Place(file))
            for row, column in extras.failed[name]:
                if row < cells.shape[0] and column < cells.shape[1]:
                    cells[row, column] = _FAILED
            grids.append(Grid(file, name, cells, extras.merges[name] if extras.is_ods else stored.merged_cell_ranges))
            if is_xls:
                _empty_failed_formulas(grids[-1])
        return grids


def _empty_failed_formulas(grid: Grid) -> None:
    """With only a warning in an .xls, since release 0.1 planned designs that have them."""
    failed = [place for place, cell in np.ndenumerate(grid.cells) if isinstance(cell, CellError)]
    for place in failed:
        grid.cells[place] = ""
    if failed:
        cells = some([f"{letter(column)}{row + 1}" for row, column in failed])
        message = f"formulas that failed were read as empty: {cells}; correct them in Excel, and save the file"
        notice(SheetCode.UNCLEAR_CELL, grid.place(*failed[0]), message)


@contextmanager
def _refusing_damage(file: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except PasswordError:
        raise refusal(Place(file), "is protected by a password; save a copy without one") from None
    except BaseException as error:
        # A panic in calamine arrives as a BaseException whose class cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise refusal(Place(file), "is damaged, or is no workbook; open it and save it as .xlsx or CSV") from None


def _chosen(file: str, book: CalamineWorkbook, sheet: str | None) -> list[str]:
    sheets = [listed for listed in book.sheets_metadata if listed.typ == SheetTypeEnum.WorkSheet]
    if sheet is None:
        return [listed.name for listed in sheets if listed.visible == SheetVisibleEnum.Visible]
    names = [listed.name for listed in sheets]
    if found := [name for name in names if name.strip().casefold() == sheet.strip().casefold()]:
        return found[:1]
    raise refusal(Place(file), f'has no sheet "{sheet}"; {suggest(sheet, names)}')


def _inspect_archive(file: str, data: bytes) -> _Extras:
    """Checks the limits before calamine lays out every cell up to the last."""
    with ZipFile(BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            message = f"unpacks to {size:,} bytes, over the limit of {MAX_UNPACKED_BYTES:,}; save the sheet as CSV"
            raise refusal(Place(file), message)
        if "content.xml" in archive.namelist():
            return _inspect_ods(file, archive.read("content.xml"))
        extras, sheets = _Extras(), sheet_names(archive)
        for member in archive.namelist():
            _check_extent(file, xml := archive.read(member))
            if sheet := sheets.get(member.rpartition("/")[2]):
                cells = _FAILED_CELL.findall(xml)
                extras.failed[sheet] = [(int(row) - 1, column_number(column.decode())) for column, row in cells]
        return extras


def sheet_names(archive: ZipFile) -> dict[str, str]:
    """The sheets' names, by the name of the file that holds each."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    parser = etree.XMLParser(resolve_entities=False)
    book, relations = (
        etree.fromstring(archive.read(n), parser) for n in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    )
    files = {relation.get("Id"): relation.get("Target", "").rpartition("/")[2] for relation in relations}
    return {files.get(sheet.get(_RELATION), ""): sheet.get("name", "") for sheet in book.iter("{*}sheet")}


def _check_extent(file: str, xml: bytes) -> None:
    columns, height = set(), 0
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    check_size(Place(file), height, max((column_number(column.decode()) + 1 for column in columns), default=0))


def _inspect_ods(file: str, xml: bytes) -> _Extras:
    extras = _Extras(is_ods=True)
    rows: dict[str, int] = defaultdict(int)
    widths: dict[str, int] = defaultdict(int)
    for _, element in etree.iterparse(BytesIO(xml), tag=f"{_TABLE}table-row", resolve_entities=False):
        name = next((table.get(f"{_TABLE}name", "") for table in element.iterancestors(f"{_TABLE}table")), "")
        row, column = rows[name], 0
        rows[name] += _count(element, "rows-repeated")
        for cell in element:
            down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if down * across > 1:
                extras.merges[name].append(((row, column), (row + down - 1, column + across - 1)))
            if cell.get(_VALUE_TYPE) == "error":
                extras.failed[name].append((row, column))
            column += _count(cell, "columns-repeated")
            if len(cell) or any(key.endswith("value-type") for key in map(str, cell.attrib)):
                widths[name] = max(widths[name], column)
                check_size(Place(file, key=f'sheet "{name}"'), rows[name], widths[name])
        element.clear()
    return extras


def _count(element: etree._Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
