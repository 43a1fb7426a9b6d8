"""What the site's files say, in one table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import nan
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from cableplan.core.rows import ColumnLike
from cableplan.core.tables import Arrays, Bools, Ints, Table, arrays, number, text, whole
from cableplan.result.record import Strays
from cableplan.sheets.rows import Rows

# Each fact has its own kind of subject, and its own values.
#   mount          a row of the devices    mounted, problem
#   pull           a row of the cables     pulled, problem
#   patch          a row of the ends       cleaned, seated, tested, problem; from a capture also down, wrong, faulty
#                  Each of those three is `other part` if a tick is on a row that names another part than the plan.
#   test           a row of Subjects.tests pass, fail, unreadable
#   cable serial, module serial, device serial: a row of that table, and the number
Fact = Literal["mount", "pull", "patch", "test", "cable serial", "module serial", "device serial"]
SourceKind = Literal["cut sheets", "results", "capture"]


class Observations(Table):
    """One thing that one source says."""

    fact = text("What it is about.")
    subject = whole("A row of the table that the fact is about.")
    value = text("What it says.")
    note = text("The crew's note, or what is wrong.")
    by = text("The initials or the operator.")
    loss_db = number("A test's reading.")
    margin_db = number("The tester's own headroom.")
    strand = text("The fiber, wavelength or direction, where a test has a row for each.")
    end = number("The row of the ends at which a workbook has the reading.")
    date = text("As it is written.")
    when = number("In seconds, with a date such as 3/4/2027 read month first.")
    when_day_first = number("The same, with it read day first.")
    source = whole("A position among the sources.")
    sheet = text("Its sheet there; empty in a CSV file.")
    row = whole("Its row there, from 1; 0 in a capture.")


@dataclass(frozen=True)
class Source:
    path: Path
    kind: SourceKind
    about: str  # in words, such as "cut sheets of rev 1"
    saved: float = nan  # in seconds, where the file says


@dataclass
class Evidence:
    """The readers add to it."""

    names: Mapping[Path, str]  # what the record calls each file
    sources: list[Source] = field(default_factory=list)
    frames: list[pd.DataFrame] = field(default_factory=list)
    strays: list[dict[str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add_source(self, source: Source) -> int:
        """Gives its position. What is added next is from this source."""
        self.sources.append(source)
        return len(self.sources) - 1

    def add(self, fact: Fact, subject: Ints, value: "ColumnLike | str", more: Mapping[Any, Any]) -> None:
        """`more` holds other columns, and may name another source. A row with no value or no subject is left out."""
        defaults = {Observations.source: len(self.sources) - 1, Observations.row: 0}
        said = {Observations.subject: subject, Observations.fact: fact, Observations.value: value}
        frame = Observations.frame({**said, **defaults, **more})
        self.frames.append(frame[(subject >= 0) & (frame[Observations.value] != "").to_numpy()])

    def add_strays(self, rows: Rows, wanted: Bools, names: ColumnLike, why: "ColumnLike | str") -> None:
        """Lists the wanted rows as not counting."""
        reasons = np.broadcast_to(np.asarray(why, object), len(rows))[wanted]
        for name, reason, row in zip(np.asarray(names)[wanted], reasons, rows.numbers[wanted] + 1, strict=True):
            source = self._cited(len(self.sources) - 1, rows.grid.sheet, row)
            self.strays.append({Strays.name: name, Strays.why: reason, Strays.source: source})

    def observations(self) -> Arrays:
        return arrays(Observations.concat(self.frames))

    def name(self, source: int) -> str:
        return self.names[self.sources[source].path]

    def cite(self, seen: Arrays, row: int) -> str:
        return self._cited(*(seen[name][row] for name in (Observations.source, Observations.sheet, Observations.row)))

    def _cited(self, source: int, sheet: str, row: int) -> str:
        return ", ".join(filter(None, (self.name(source), sheet, f"row {row}" * bool(row))))


def short_names(paths: Iterable[Path]) -> dict[Path, str]:
    """Every crew's workbook is called cut-sheets.xlsx, so a name keeps as many folders as tell it from the others."""
    endings = {path: [Path(*path.parts[-count:]) for count in range(1, len(path.parts) + 1)] for path in paths}
    uses = Counter(ending for own in endings.values() for ending in own)
    return {path: next((one for one in own if uses[one] == 1), path).as_posix() for path, own in endings.items()}


def origin(rows: Rows) -> dict[str, Any]:
    """The columns of Observations that say where each row is written."""
    return {Observations.sheet: rows.grid.sheet, Observations.row: rows.numbers + 1}
