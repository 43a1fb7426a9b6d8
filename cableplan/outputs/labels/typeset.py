"""Fitting the text of each label to its layout. Text shrinks to a floor, and is never cut off."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cableplan.core.errors import InputError, Place, Problem
from cableplan.outputs.labels.codes import QUIET_MODULES, light_modules
from cableplan.outputs.labels.job import Job
from cableplan.outputs.labels.layout import (
    SMALLEST_TEXT,
    CodeSize,
    LabelLayout,
    LineBox,
    NoRoomError,
    band_width,
    faces,
    lay_out,
)
from cableplan.outputs.labels.lines import COLUMN, Row, worder
from cableplan.outputs.labels.table import Labels
from cableplan.outputs.pdf.fonts import Weight
from cableplan.result.stamp import draft_notice

DRAFT = "DRAFT"
Text = tuple[float, float, str, Weight, float]  # x, baseline, the text, its weight and its size

_ASIDE_SHARE, _LARGEST_ASIDE = 0.8, 10
_GAP = 2.5
_RECENT_LINES = 1024
_KIND = COLUMN[Labels.kind]
_ON_CABLES = ("cable", "trunk")
_NAMED_BY = {"cable": Labels.cable, "trunk": Labels.cable, "bundle": Labels.bundle, "rack": Labels.rack}


class MisfitError(InputError):
    """A label cannot be printed whole."""


class Printer(NamedTuple):
    width: Callable[[str, Weight], float]  # at a size of 1; raises KeyError with a character that it lacks
    lacking: str  # the remedy for that
    dot: float  # the step in which a code's modules can grow, in points
    has_color: bool


class Typesetter:
    def __init__(self, job: Job, printer: Printer) -> None:
        self._settings, self._printer = job.settings, printer
        self._fitted = lru_cache(_RECENT_LINES)(self._fit)
        self._aside_width = lru_cache(_RECENT_LINES)(printer.width)  # a length, device or part, which come again
        self.faces = faces(job.settings.stock)
        self.is_draft = bool(draft_notice(job.plan))
        self._lines = job.lines(self.faces[0])
        self._words = {kind: worder(lines) for kind, lines in self._lines.items()}
        self._code_size = self._size_code(job)
        self._layouts: dict[str, LabelLayout] = {}

    def set(self, row: Row) -> tuple[LabelLayout, list[Text]]:
        """The texts of one label. A line that is not needed and does not fit loses its aside, or is left out."""
        kind = row[_KIND]
        layout, words = self._layouts.get(kind) or self._lay_out(kind), self._words[kind](row)
        placed: list[Text] = []
        for box in layout.boxes:
            line, aside = words[2 * box.line], words[2 * box.line + 1]
            try:
                fitted = self._fitted(box, line, aside)
            except KeyError as error:
                lacked = f'"{error.args[0]}" (U+{ord(error.args[0]):04X})'
                message = f'the font has no {lacked} for "{with_aside(line, aside)}"; {self._printer.lacking}'
                raise _misfit(message) from None
            if fitted is None and box.is_needed:
                where = f"on the label of {kind} {subject_of(row)} at {SMALLEST_TEXT:g} points"
                raise self._no_room(f'"{with_aside(line, aside)}" does not fit {where}', kind)
            placed += fitted or self._fit(box, line, "") or ()
        return layout, placed

    def draft_mark(self, layout: LabelLayout) -> Text:
        """In the middle of the band, reading upward."""
        face, width = self.faces[0], self._printer.width(DRAFT, "Bold")
        size = min(layout.band, face.height / width)
        return face.width - layout.band / 2 + 0.35 * size, (face.height + width * size) / 2, DRAFT, "Bold", size

    def _lay_out(self, kind: str) -> LabelLayout:
        face, settings = self.faces[0], self._settings
        band = band_width(face, self._printer.has_color and settings.band != "none", self.is_draft)
        code = self._code_size if kind in _ON_CABLES else None
        wraps = settings.stock.kind == "wrap" and kind in (*_ON_CABLES, "bundle")
        try:
            self._layouts[kind] = lay_out(face, self._lines[kind], code, band, wraps)
        except NoRoomError as error:
            raise self._no_room(f"{settings.stock_name} has no room for {error}", kind) from None
        return self._layouts[kind]

    def _fit(self, box: LineBox, line: str, aside: str) -> list[Text] | None:
        """The line and its aside, shrunk by tenths of a point until they fit; None if the line would be too small."""
        _, left, right, baseline, weight, size, _ = box
        width, room = self._printer.width(line, weight) or 1e-9, right - left
        placed: list[Text] = []
        if aside:
            aside_width, small = self._aside_width(aside, "Regular"), min(size * _ASIDE_SHARE, _LARGEST_ASIDE)
            share = min(1, (room - _GAP) / (width * size + aside_width * small))
            small = max(SMALLEST_TEXT, int(small * share * 10) / 10)
            room -= _GAP + aside_width * small
            placed.append((right - aside_width * small, baseline, aside, "Regular", small))
        size = int(min(size, room / width) * 10) / 10
        return [(left, baseline, line, weight, size), *placed] if size >= SMALLEST_TEXT else None

    def _size_code(self, job: Job) -> CodeSize | None:
        """Ids are serial, so the last takes the largest symbol."""
        last = max(job.labels[Labels.cable].to_numpy(), key=len, default="")
        if job.settings.code == "none" or not last:
            return None
        return CodeSize(
            len(light_modules(last, job.settings.code)), QUIET_MODULES[job.settings.code], self._printer.dot
        )

    def _no_room(self, fault: str, kind: str) -> MisfitError:
        remedies = ["write shorter `labels.lines`"] if kind == "cable" else []
        if kind not in _ON_CABLES:
            remedies.append(f"leave {kind} out of `labels.kinds`")
        elif self._settings.code != "none":
            remedies.append("set `labels.code: none`")
        return _misfit(f"{fault}; {', or '.join([*remedies, 'choose a larger `labels.stock`'])}")


def _misfit(message: str) -> MisfitError:
    return MisfitError([Problem(Place("labels"), message)])


def subject_of(row: Row) -> str:
    """The id or name of what a label is on."""
    return row[COLUMN[_NAMED_BY.get(row[_KIND], Labels.device)]]


def with_aside(line: str, aside: str) -> str:
    return f"{line}  {aside}".strip()
