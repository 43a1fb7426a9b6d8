"""Fitting the text of each label to its layout. Text shrinks to a floor, and is never cut off."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cableplan.core.errors import InputError, Place, refusal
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
from cableplan.outputs.labels.lines import COLUMN, Row, lines_by_kind, worder
from cableplan.outputs.labels.table import Labels
from cableplan.outputs.pdf.fonts import Weight
from cableplan.result.stamp import draft_notice

DRAFT = "DRAFT"
Text = tuple[float, float, str, Weight, float]  # x, baseline, the text, its weight and its size

_ASIDE_SHARE, _LARGEST_ASIDE = 0.8, 10
_GAP = 2.5
_RECENT_LINES = 1024
_KIND = COLUMN[Labels.kind]
_NAMED_BY = {"cable": Labels.cable, "bundle": Labels.bundle, "rack": Labels.rack}


class Printer(NamedTuple):
    width: Callable[[str, Weight], float]  # at a size of 1; raises KeyError with a character that it lacks
    lacking: str  # the remedy for that
    dot: float  # the step in which a code's modules can grow, in points
    has_color: bool


class Typesetter:
    def __init__(self, job: Job, printer: Printer) -> None:
        self._settings, self._printer = job.settings, printer
        self._fitted = lru_cache(_RECENT_LINES)(self._fit)
        self.faces = faces(job.settings.stock)
        self.is_draft = bool(draft_notice(job.plan))
        face, kinds = self.faces[0], job.labels[Labels.kind].unique()
        lines = lines_by_kind(job.settings.lines, face.width, face.height)
        band = band_width(face, printer.has_color and job.settings.band != "none", self.is_draft)
        code, is_wrap = self._code(job), job.settings.stock.kind == "wrap"
        self._words = {kind: worder(lines[kind]) for kind in kinds}
        self._layouts = {}
        for kind in kinds:
            wraps = is_wrap and kind in ("cable", "bundle")
            try:
                self._layouts[kind] = lay_out(face, lines[kind], code if kind == "cable" else None, band, wraps)
            except NoRoomError as error:
                raise self._no_room(f"{job.settings.stock_name} has no room for {error}", kind) from None

    def set(self, row: Row) -> tuple[LabelLayout, list[Text]]:
        """The texts of one label. A line that is not needed and does not fit loses its aside, or is left out."""
        layout, words = self._layouts[row[_KIND]], self._words[row[_KIND]](row)
        placed: list[Text] = []
        for box in layout.boxes:
            line, aside = words[2 * box.line], words[2 * box.line + 1]
            try:
                fitted = self._fitted(box, line, aside)
            except KeyError as error:
                lacked = f'"{error.args[0]}" (U+{ord(error.args[0]):04X})'
                message = f'the font has no {lacked} for "{with_aside(line, aside)}"; {self._printer.lacking}'
                raise refusal(Place("labels"), message) from None
            if fitted is None and box.is_needed:
                subject = f"{row[_KIND]} {row[COLUMN[_NAMED_BY.get(row[_KIND], Labels.device)]]}"
                fault = (
                    f'"{with_aside(line, aside)}" does not fit on the label of {subject} at {SMALLEST_TEXT:g} points'
                )
                raise self._no_room(fault, row[_KIND])
            placed += fitted or self._fit(box, line, "") or ()
        return layout, placed

    def draft_mark(self, layout: LabelLayout) -> Text:
        """In the middle of the band, reading upward."""
        face, width = self.faces[0], self._printer.width(DRAFT, "Bold")
        size = min(layout.band, face.height / width)
        return face.width - layout.band / 2 + 0.35 * size, (face.height + width * size) / 2, DRAFT, "Bold", size

    def _fit(self, box: LineBox, line: str, aside: str) -> list[Text] | None:
        """The line and its aside, shrunk by tenths of a point until they fit; None if the line would be too small."""
        _, left, right, baseline, weight, size, _ = box
        width, room = self._printer.width(line, weight) or 1e-9, right - left
        placed: list[Text] = []
        if aside:
            aside_width, small = self._printer.width(aside, "Regular"), min(size * _ASIDE_SHARE, _LARGEST_ASIDE)
            share = min(1, (room - _GAP) / (width * size + aside_width * small))
            small = max(SMALLEST_TEXT, int(small * share * 10) / 10)
            room -= _GAP + aside_width * small
            placed.append((right - aside_width * small, baseline, aside, "Regular", small))
        size = int(min(size, room / width) * 10) / 10
        return [(left, baseline, line, weight, size), *placed] if size >= SMALLEST_TEXT else None

    def _code(self, job: Job) -> CodeSize | None:
        """Ids are serial, so the last takes the largest symbol."""
        last = max(job.labels[Labels.cable].to_numpy(), key=len, default="")
        if job.settings.code == "none" or not last:
            return None
        return CodeSize(
            len(light_modules(last, job.settings.code)), QUIET_MODULES[job.settings.code], self._printer.dot
        )

    def _no_room(self, fault: str, kind: str) -> InputError:
        remedy = "write shorter `labels.lines`" if kind == "cable" else f"leave {kind} out of `labels.kinds`"
        if kind == "cable" and self._settings.code != "none":
            remedy += ", set `labels.code: none`"
        return refusal(Place("labels"), f"{fault}; {remedy}, or choose a larger `labels.stock`")


def with_aside(line: str, aside: str) -> str:
    return f"{line}  {aside}".strip()
