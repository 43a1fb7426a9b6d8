"""Finding the tables in a sheet: their header rows, and which column holds which field."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd

from cableplan.core.codes import SheetCode
from cableplan.core.errors import InputError, Place, Problem, raise_if_any, refusal, some
from cableplan.core.notices import notice
from cableplan.sheets.grid import Grid, column_number, letter
from cableplan.sheets.headings import Candidates, Kind, unit_of, words

_DIGIT = re.compile(r"\d")
_SEARCHED_ROWS = 500  # that are not empty, for the first header
# Of several columns for such a field the first is read, and the others are named as unread.
_DESCRIPTIVE = (
    *("role", "location", "row", "room", "label", "type", "holder"),
    *("media", "interface", "connector", "module", "grade", "polish"),
)


@dataclass(frozen=True)
class Header:
    grid: Grid
    first: int  # its first and last rows
    last: int
    headings: Sequence[str]
    candidates: Candidates

    @property
    def columns(self) -> dict[str, int]:
        return {field: found[0] for field, found in self.candidates.items()}


@dataclass(frozen=True)
class Block:
    """A header, and the row before which its table ends."""

    header: Header
    end: int
    kind: Kind


def find_blocks(grids: Sequence[Grid], kind: Kind, mapping: Mapping[str, str] | None = None) -> list[Block]:
    """`mapping` gives the heading or the letter of a field's column; an empty one leaves the field out."""
    blocks: list[Block] = []
    for grid in grids:
        whole = (header for header in _attempts(grid, kind, mapping or {}) if _is_whole(header, kind))
        if first := _by_letters(grid, kind, mapping or {}) or next(whole, None):
            headers = [first, *_later_headers(first, kind, mapping or {})]
            ends = [header.first for header in headers[1:]]
            blocks += (Block(header, end, kind) for header, end in zip(headers, [*ends, grid.height], strict=True))
    problems: list[Problem] = []
    blocks = [replace(block, header=_without_rivals(_without_idle_rivals(block), kind, problems)) for block in blocks]
    raise_if_any(problems)
    return blocks


def no_table(file: str, grids: Sequence[Grid], kind: Kind, mapping: Mapping[str, str] | None = None) -> InputError:
    """Names the row that comes nearest to being the header."""

    def nearness(header: Header) -> tuple[int, int]:
        """A cell with a digit may read like a heading, as Server7 does, but is more likely data."""
        known = sum(not _DIGIT.search(header.headings[found[0]]) for found in header.candidates.values())
        wordy = sum(bool(heading) and not _DIGIT.search(heading) for heading in header.headings)
        return max(known, len(header.candidates) - 1), wordy if wordy >= len(kind.required) else 0

    near = max(
        (header for grid in grids for header in _attempts(grid, kind, mapping or {})), key=nearness, default=None
    )
    if not near or not any(nearness(near)):
        message = f"holds no table of {kind.noun}; add a header row with the columns {', '.join(kind.required)}"
        return refusal(Place(file), message + kind.remedy)
    missing = [field for field in kind.required if field not in near.candidates]
    found = some((f'"{heading}"' for heading in near.headings if heading), 12)
    message = f"has no column for {' or '.join(missing)} among {found}; rename the heading that holds it"
    return refusal(near.grid.place(near.last), message + kind.remedy)


def no_rows(block: Block, kind: Kind) -> InputError:
    place = block.header.grid.place(block.header.last)
    return refusal(place, f"has no {kind.noun} under this header; add a row for each")


def has_table(grid: Grid, kind: Kind) -> bool:
    return any(_is_whole(header, kind) for header in _attempts(grid, kind, {}))


def _filled_rows(grid: Grid) -> Iterator[int]:
    """The rows in which a table may start."""
    return islice((row for row in range(grid.height) if any(grid.cells[row]) and any(grid.row(row))), _SEARCHED_ROWS)


def _attempts(grid: Grid, kind: Kind, mapping: Mapping[str, str]) -> Iterator[Header]:
    """Each row in which a table may start, read as a header."""
    return (_header_at(grid, row, kind, mapping) for row in _filled_rows(grid))


def _is_whole(header: Header, kind: Kind) -> bool:
    return all(field in header.candidates for field in kind.required)


def _header_at(grid: Grid, row: int, kind: Kind, mapping: Mapping[str, str]) -> Header:
    """The row read as a header, together with the row above where that adds to it."""
    headings, first = grid.row(row), row
    if row and (own := len(kind.match(headings))):
        above = grid.row(row - 1)
        stops = {right + 1 for (top, left), (_, right) in grid.merges if top == row - 1 and right > left}
        stacked = list(_stacked(above, headings, kind, stops))
        gain = len(kind.match(stacked)) - own
        # The first row of data may look like headings too, but it stands under a whole header.
        is_under_header = set(kind.required) <= kind.match(above).keys() and len(kind.match(above)) > own
        if not is_under_header and (gain > 0 or (gain == 0 and any(map(kind.is_group, above)))):
            headings, first = stacked, row - 1
    if row + 1 < grid.height and _holds_units(below := grid.row(row + 1)):
        headings = [f"{heading} ({unit})" if unit else heading for heading, unit in zip(headings, below, strict=True)]
        row += 1
    candidates = kind.match(headings)
    is_known = bool(candidates) and not any(_DIGIT.search(headings[found[0]]) for found in candidates.values())
    is_known |= sum(field in candidates for field in kind.required) > 2
    is_known |= any(_mapped(headings, written, False) for written in mapping.values())
    mapped = {field: _mapped(headings, written, is_known) for field, written in mapping.items()}
    return Header(grid, first, row, headings, _overruled(candidates, mapped))


def _overruled(candidates: Candidates, mapped: Candidates) -> Candidates:
    """The candidates, with the user's mapping in place of what the headings suggest."""
    taken = {column for found in mapped.values() for column in found}
    rest = {field: [column for column in found if column not in taken] for field, found in candidates.items()}
    return {field: found for field, found in (rest | mapped).items() if found}


def _holds_units(cells: Sequence[str]) -> bool:
    """Whether the row only says what the columns above it are measured in."""
    written = [cell.strip("()[]") for cell in cells if cell]
    return bool(written) and all(c in ("-", "U", "#") or (unit_of(c) and len(words(c)) == 1) for c in written)


def _stacked(above: Sequence[str], headings: Sequence[str], kind: Kind, stops: set[int]) -> Iterator[str]:
    """The headings of a header in two rows, in which `Source` above `Port` makes `Source Port`.

    A group that is merged across its columns ends with them, at one of `stops`.
    """
    group = ""
    is_title = sum(map(bool, above)) < 2
    for column, (upper, lower) in enumerate(zip(above, headings, strict=True)):
        if upper or column in stops:
            group = upper if kind.is_group(upper) else ""
        if lower:
            yield f"{group} {lower}" if group and not is_title else lower
        else:
            yield "" if group else upper


def _mapped(headings: Sequence[str], written: str, is_known: bool) -> list[int]:
    """The columns that a mapping means: by heading, else by letter if the row `is_known` to be a header."""
    by_heading = [column for column, heading in enumerate(headings) if heading and words(heading) == words(written)]
    if not written or by_heading or not is_known or not re.fullmatch(r"[A-Za-z]{1,2}", written):
        return by_heading if written else []
    return [column] if (column := column_number(written)) < len(headings) else []


def _by_letters(grid: Grid, kind: Kind, mapping: Mapping[str, str]) -> Header | None:
    """A table whose columns are all given by letter. A first row without a digit is taken for its header."""
    candidates = {field: _mapped([""] * grid.width, written, True) for field, written in mapping.items()}
    if not all(candidates.get(field) for field in (*kind.required, *filter(mapping.get, mapping))):
        return None
    for row in _filled_rows(grid):
        cells = [grid.row(row)[candidates[field][0]] for field in kind.required]
        if all(cells):
            if all(_mapped(grid.row(row), mapping[field], False) for field in kind.required):
                return None  # They are headings as short as letters.
            last = row - any(_DIGIT.search(cell) for cell in cells)
            headings = grid.row(row) if last == row else [""] * grid.width
            return Header(grid, last, last, headings, _overruled(kind.match(headings), candidates))
    return None


def _later_headers(first: Header, kind: Kind, mapping: Mapping[str, str]) -> Iterator[Header]:
    """Headers that are repeated for each page, or that start another table, perhaps with other columns."""
    grid = first.grid
    own = [words(cell) for cell in grid.row(first.last)] if first.last >= 0 else []

    def could_head(cell: str) -> bool:
        """Data such as node1 and port2 reads like a heading too, so a new heading may hold no digit."""
        return bool(cell) and (cell in first.headings or not _DIGIT.search(cell))

    # Reading a row as a header is slow, so try only those with a heading in half of the required columns.
    suspects = np.zeros(grid.height, np.int64)
    for field in kind.required:
        codes, distinct = pd.factorize(grid.column(first.columns[field]))
        is_heading = [could_head(cell) and (words(cell) in own or bool(kind.match([cell]))) for cell in distinct]
        suspects += np.array(is_heading, bool)[codes]
    for row in np.flatnonzero(suspects * 2 >= len(kind.required)).tolist():
        if row <= first.last:
            continue
        header = _header_at(grid, row, kind, mapping)
        if _is_whole(header, kind) and all(could_head(header.headings[header.columns[f]]) for f in kind.required):
            yield header
        elif [words(cell) for cell in grid.row(row)] == own:
            yield replace(first, first=row, last=row)


def _without_idle_rivals(block: Block) -> Header:
    """Of the columns that could be one field, those that are empty or repeat an earlier one leave no doubt."""
    header, candidates = block.header, dict(block.header.candidates)
    for field, found in header.candidates.items():
        if len(found) > 1:
            cells = {tuple(header.grid.column(c, slice(header.last + 1, block.end))): c for c in reversed(found)}
            candidates[field] = sorted(column for own, column in cells.items() if any(own)) or found[:1]
    return replace(header, candidates=candidates)


def _without_rivals(header: Header, kind: Kind, problems: list[Problem]) -> Header:
    """Several columns for one field are a problem, unless the rows can do without them all."""
    candidates = dict(header.candidates)
    for field, found in header.candidates.items():
        if len(found) == 1 or field.endswith(_DESCRIPTIVE):
            continue
        choices = " and ".join(f'{letter(column)} ("{header.headings[column]}")' for column in found[:4])
        options = " or ".join(f"--map {field}={letter(column)}" for column in found[:4])
        remedy = "rename those that are not" + (
            f", or choose with {options}" if "--map" in kind.remedy else kind.remedy
        )
        place, doubt = header.grid.place(header.last, found[1]), f"columns {choices} could each be {field}"
        if all(kind.is_optional(field, header.headings[column]) for column in found):
            notice(SheetCode.UNCLEAR_CELL, place, f"{doubt}, so none of them was read; {remedy}")
            del candidates[field]
        else:
            problems.append(Problem(place, f"{doubt}; {remedy}"))
    return replace(header, candidates=candidates)
