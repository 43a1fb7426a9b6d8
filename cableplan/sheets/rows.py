"""The rows of a table in a sheet: their values by field, and the cell that each came from."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.codes import SheetCode
from cableplan.core.errors import Place, Problem, some
from cableplan.core.notices import notice
from cableplan.core.rows import each
from cableplan.core.tables import Bools, Floats, Ints, Table, Texts, Values, text, texts, whole
from cableplan.sheets.grid import cell_place, letter
from cableplan.sheets.headings import NOTE, unit_of
from cableplan.sheets.locate import Block

MOST_FAULTS = 200  # of one kind, so that a wrong column in a huge sheet is refused quickly
MOST_NAMED = 20  # rows or cells, in one message
_OF_IDS = ("tag", "label")
_DITTO = ('"', "''", "\N{RIGHT DOUBLE QUOTATION MARK}", "\N{DITTO MARK}", "ditto", "Ditto", "\N{UPWARDS ARROW}")
_EXCEL_ERROR = re.compile(r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!|#+)|Err:\d+")
_FAILED_FORMULA = "holds a formula that failed or was never worked out; correct it in Excel, and save the file"
_REMARK = re.compile(
    r"(?i)((sub|grand) ?)?(totals?|sum|summe)(:.*| [^\d]*| \(.*)?|(#|//) .*|[`=_*~-]{3,}\w*", re.DOTALL
)


class FromSheet(Table):
    """Where a row is written. `place_of` turns it into a place."""

    file = text("Its file.")
    sheet = text("Its sheet; empty in a CSV file.")
    row = whole("Its row there, from 1.")
    letters = text("The column of each field, as `field=B` joined by `;`.")


def place_of(frame: pd.DataFrame, position: int, field: str = "") -> Place:
    """The cell that a column of the frame's row came from, else the row. `position` counts from 0."""
    file, sheet, row, letters = (
        frame[column].iloc[position] for column in (FromSheet.file, FromSheet.sheet, FromSheet.row, FromSheet.letters)
    )
    columns = dict(pair.split("=") for pair in letters.split(";") if pair)
    return cell_place(file, sheet, int(row), columns.get(field) or columns.get(re.sub("_(m|gbps)$", "", field), ""))


def _noun(where: Bools) -> str:
    return "cell" if where.sum() == 1 else "cells"


class Rows:
    """The rows under a header, by field. Empty rows, comments and totals are left out. Faults gather in `problems`.

    A sheet `in_design` may have been planned by an earlier release, and must go on giving the same cables. So where
    that release read a cell in one way and others are possible, it is still read in that way, with a warning.
    """

    def __init__(self, block: Block, problems: list[Problem], in_design: bool = False) -> None:
        self.header, self.grid, self.problems = block.header, block.header.grid, problems
        self.block, self.in_design = block, in_design
        self.columns = block.header.columns
        self.filled_down: list[str] = []
        self.faults: dict[int, tuple[str, str]] = {}  # by row of the grid: the field of its first, and the message
        self.numbers = np.arange(block.header.last + 1, block.end)  # the rows of the grid, from 0
        self.values = {field: self.grid.column(column, self.numbers) for field, column in self.columns.items()}
        # Each row's leftmost value tells a comment or a total.
        first = np.full(len(self), "", object)
        for field in sorted(self.columns, key=self.columns.__getitem__, reverse=True):
            cells = self[field]
            # Dashes in place of a tag do not make the row a ruled line.
            tells = each(cells, lambda cell: bool(cell.strip("-*_")), bool) if field in _OF_IDS else cells != ""
            first = np.where(tells, cells, first)
        self.keep((first != "") & ~each(first, lambda cell: bool(_REMARK.fullmatch(cell)), bool))
        for field in self.columns:
            self._copy_down(field, np.isin(self[field], _DITTO))

    def __len__(self) -> int:
        return len(self.numbers)

    def __contains__(self, field: str) -> bool:
        return field in self.columns

    def __getitem__(self, field: str) -> Texts:
        return self.values[field] if field in self.values else np.full(len(self), "", object)

    def __setitem__(self, field: str, values: Texts) -> None:
        self.values[field] = values

    def keep(self, wanted: Bools | Ints) -> None:
        self.numbers = self.numbers[wanted]
        self.values = {field: values[wanted] for field, values in self.values.items()}

    def rename(self, field: str, meaning: str) -> None:
        """For a column whose values show what its heading means."""
        self.columns[meaning], self.values[meaning] = self.columns.pop(field), self.values.pop(field)

    def take_column(self, field: str, column: int) -> None:
        """For a column whose heading did not show that it holds the field."""
        self.columns[field], self.values[field] = column, self.grid.column(column, self.numbers)

    def is_optional(self, field: str) -> bool:
        return field in self and self.block.kind.is_optional(field, self.heading(field))

    def heading(self, field: str) -> str:
        return self.header.headings[self.columns[field]] if field in self else ""

    def unit(self, field: str) -> str:
        return unit_of(self.heading(field))

    def filled(self) -> Ints:
        """How many of its fields each row gives."""
        return np.asarray(np.sum([values != "" for values in self.values.values()], axis=0), np.int64)

    def fault(self, where: Bools, field: str, message: str | Texts) -> None:
        """In an optional column, the cells are only dropped."""
        if self.is_optional(field) and where.any():
            self.drop(where, field, message if isinstance(message, str) else message[where][0])
            return
        for count, position in enumerate(np.flatnonzero(where).tolist()):
            row, said = int(self.numbers[position]), message if isinstance(message, str) else message[position]
            self.faults.setdefault(row, (field, said))
            if count < MOST_FAULTS:
                self.problems.append(Problem(self.grid.place(row, self.columns.get(field)), said))

    def warn(self, where: Bools, field: str, outcome: str) -> None:
        """Names unclear cells, and says what was done with them."""
        if where.any():
            notice(
                SheetCode.UNCLEAR_CELL, self._first_row(where), f"{_noun(where)} {self._cells(where, field)}: {outcome}"
            )

    def drop(self, where: Bools, field: str, why: str) -> None:
        """Empties cells that their rows can do without, and names them. That is a note if they only describe."""
        if where.any():
            code = SheetCode.UNCLEAR_CELL if self.is_optional(field) else SheetCode.UNREAD_COLUMN
            notice(code, self._first_row(where), f"{_noun(where)} not read: {self._cells(where, field)}; {why}")
            self[field] = np.where(where, "", self[field])

    def _first_row(self, where: Bools) -> Place:
        return self.grid.place(int(self.numbers[where][0]))

    def _cells(self, where: Bools, field: str) -> str:
        column, lines = letter(self.columns[field]), self.grid.line_of(self.numbers[where])
        cells = (f'{column}{line} ("{cell[:40]}")' for line, cell in zip(lines, self[field][where], strict=True))
        return some(cells, MOST_NAMED)

    def drop_unreadable(self, field: str, parse: Callable[[str], object], why: str) -> None:
        """Drops the cells for which `parse` raises ValueError."""

        def fails(cell: str) -> bool:
            try:
                parse(cell)
            except ValueError:
                return True
            return False

        self.drop(each(self[field], fails, bool), field, why)

    def forget(self, *fields: str) -> None:
        """Their columns turn out to say something else, and so count as unread."""
        for field in fields:
            self.columns.pop(field, None)
            self.values.pop(field, None)

    def unread(self) -> dict[int, str]:
        """The headings of the columns that hold no field."""
        read = self.columns.values()
        return {
            column: heading for column, heading in enumerate(self.header.headings) if heading and column not in read
        }

    def unread_cells(self) -> list[tuple[str, Texts]]:
        """The heading and cells of each column that holds something and is no field. Its letter stands for none."""
        found = []
        for column in sorted(set(range(self.grid.width)) - set(self.columns.values())):
            if (cells := self.grid.column(column, self.numbers)).astype(bool).any():
                found.append((" ".join(self.header.headings[column].split()) or f"column {letter(column)}", cells))
        return found

    def report_unread(self, remedy: str = "if one matters, give it a heading that is known") -> None:
        """Names the columns that were not read, but for those that a heading such as `note: Owner` sets aside."""
        if unread := [f'"{heading}"' for heading, _ in self.unread_cells() if not NOTE.match(heading)]:
            message = f"{'column' if len(unread) == 1 else 'columns'} not read: {', '.join(unread)}; {remedy}"
            notice(SheetCode.UNREAD_COLUMN, self.grid.place(max(self.header.last, 0)), message)

    def refuse_unread(self, wanted: str, meaning: str, could_be: Callable[[str, Texts], bool]) -> None:
        """For an optional column that is missing: a default must not overrule it under a heading that is not known."""
        for column, heading in self.unread().items():
            cells = self.grid.column(column, self.numbers)
            if (cells != "").any() and could_be(heading, cells[cells != ""]):
                message = f'"{heading}" may give {meaning}; if so head it {wanted}, and if not add a column {wanted}'
                self.problems.append(Problem(self.grid.place(self.header.last, column), message))
                return

    def fill_down(self, field: str, where: Bools) -> None:
        """An empty cell repeats the one above, but only in a column that is written that way.

        Such a column never repeats itself, and has too many empty cells for them to be slips.
        """
        stated, is_empty = self[field][self[field] != ""], where & (self[field] == "")
        if len(stated) and is_empty.sum() * 2 >= len(stated) and not (stated[1:] == stated[:-1]).any():
            self._copy_down(field, is_empty)
            self.filled_down.append(field)

    def _copy_down(self, field: str, where: Bools) -> None:
        if where.any():
            # For each row, the nearest one at or above it that has a value of its own.
            source = np.maximum.accumulate(np.where(where, -1, np.arange(len(self))))
            self[field] = np.where(source < 0, "", self[field][source])

    def read(self, field: str, parse: Callable[[str], Any], unknown: Any = "") -> Values:
        """Each value parsed; a ValueError is a fault at its cell."""
        codes, distinct = pd.factorize(self[field])
        results, faults = np.full(len(distinct), unknown, object), texts([""] * len(distinct))
        for number, value in enumerate(distinct):
            try:
                if _EXCEL_ERROR.fullmatch(value):
                    raise ValueError(_FAILED_FORMULA)
                results[number] = parse(value) if value else unknown
            except ValueError as error:
                faults[number] = str(error)
        self.fault(faults[codes] != "", field, faults[codes])
        return results[codes]

    def figures(self, field: str, parse: Callable[[str], float]) -> Floats:
        return np.asarray(self.read(field, parse, np.nan), np.float64)

    def check_field_counts(self) -> None:
        """A comma inside an unquoted value, as in 2,5 or 1,200, pushes the rest of its line to the right."""
        counts = self.grid.field_counts
        if counts and self.header.last >= 0 and (width := counts[self.header.last]) < self.grid.width:
            spills = (self.grid.cells[self.numbers, width:] != "").any(axis=1)
            self.fault(spills, "", "has more cells than the header; put quotes around values that hold a comma")

    def origin(self) -> Mapping[str, Any]:
        """The columns of FromSheet."""
        letters = ";".join(f"{field}={letter(column)}" for field, column in self.columns.items())
        return {
            FromSheet.row: self.grid.line_of(self.numbers),
            FromSheet.file: self.grid.file,
            FromSheet.sheet: self.grid.sheet,
            FromSheet.letters: "" if self.grid.lines else letters,
        }
