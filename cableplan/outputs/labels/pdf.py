"""Labels as a PDF: a page for each sheet, or for each label of a roll.

A large plan has 800,000 labels, so their PDF operators are written directly; reportlab keeps the fonts and the file.
This relies on the same insides of reportlab as outputs/pdf/canvas.py and pen.py, which list them.
"""

from functools import lru_cache
from pathlib import Path

import numpy as np

from cableplan.core.label_fields import LabelCode
from cableplan.core.memory import return_free_memory
from cableplan.outputs.labels.codes import light_modules
from cableplan.outputs.labels.job import Job
from cableplan.outputs.labels.layout import LabelLayout
from cableplan.outputs.labels.lines import COLUMN, Row
from cableplan.outputs.labels.sheet import StockSheet
from cableplan.outputs.labels.table import Labels
from cableplan.outputs.labels.typeset import Printer, Text, Typesetter
from cableplan.outputs.palette import fabric_colors, medium_colors
from cableplan.outputs.pdf.canvas import save
from cableplan.outputs.pdf.fonts import Typeface
from cableplan.outputs.pdf.pen import WHITE, rgb

_CABLE, _SECTION = COLUMN[Labels.cable], COLUMN[Labels.section]
_LACKING = "name a TrueType font that has it in `labels.font` or with --font"
_RECENT_TEXTS = 4096


def pdf_printer(face: Typeface) -> Printer:
    return Printer(face.width, _LACKING, dot=0.001, has_color=True)


def write_pdf(job: Job, path: Path) -> None:
    sheet = StockSheet(job, path, "labels")
    painter, canvas, pages = _Painter(job, sheet), sheet.canvas, job.page_count()
    return_free_memory()
    section = ""
    for number, (skipped, rows) in enumerate(job.pages(), 1):
        if rows[0][_SECTION] != section:
            section = rows[0][_SECTION]
            canvas.bookmarkPage(section)
            canvas.addOutlineEntry(section.capitalize(), section)
        canvas.addLiteral("\n".join(map(painter.paint, rows, range(skipped, skipped + len(rows)))))
        sheet.end_page(_contents(rows), f"page {number:,} of {pages:,}")
    if not section:
        sheet.end_page("no label fits" if job.left_out else "there is nothing to label", "page 1 of 1")
    save(canvas)


def _contents(rows: list[Row]) -> str:
    """What a crew looks for when it leafs through the sheets."""
    column = COLUMN[Labels.bundle if rows[0][COLUMN[Labels.bundle]] else Labels.rack]
    return f"{rows[0][_SECTION]}: {' to '.join(dict.fromkeys((rows[0][column], rows[-1][column])))}"


class _Painter:
    def __init__(self, job: Job, sheet: StockSheet) -> None:
        settings = job.settings
        self._code, self._speller = settings.code, sheet.pen.speller
        self._set = lru_cache(_RECENT_TEXTS)(self._text)  # most texts come again on the next labels
        self._setter = Typesetter(job, pdf_printer(sheet.pen.face))
        self._band_column = COLUMN[Labels.medium if settings.band == "medium" else Labels.fabric]
        self._colors = {"fabric": fabric_colors, "medium": medium_colors}.get(settings.band, lambda _: {})(job.plan)
        self._bands: dict[str, str] = {}
        self._matrices = [
            [sheet.matrix(position, face) for face in self._setter.faces] for position in range(settings.stock.per_page)
        ]

    def paint(self, row: Row, position: int) -> str:
        layout, texts = self._setter.set(row)
        name = row[self._band_column]
        if name not in self._bands:
            self._bands[name] = self._band(layout, self._colors.get(name))
        lines = "".join(map(self._set, texts))
        code = _code(row[_CABLE], self._code, layout.module, layout.code_top) if layout.module else ""
        return "".join(
            [f"q {matrix} cm BT {lines}ET {code} {self._bands[name]} Q " for matrix in self._matrices[position]]
        )

    def _text(self, text: Text, direction: str = "1 0 0 1") -> str:
        x, baseline, words, weight, size = text
        return f"{direction} {x:.2f} {-baseline:.2f} Tm{self._speller.show(words, size, weight)} "

    def _band(self, layout: LabelLayout, color: str | None) -> str:
        face, operators = self._setter.faces[0], ""
        if color:
            box = f"{face.width - layout.band:.2f} 0 {layout.band:.2f} {-face.height:.2f}"
            operators = f"{rgb(color)} rg {box} re f "
        if self._setter.is_draft:
            red, green, blue = bytes.fromhex((color or WHITE)[1:])
            is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 128
            operators += f"{int(is_dark)} g BT {self._text(self._setter.draft_mark(layout), '0 1 -1 0')}ET"
        return operators


@lru_cache(maxsize=1)  # the labels of a cable come one after another
def _code(content: str, code: LabelCode, module: float, top: float) -> str:
    """An inline one-bit image mask, which is many times faster to make than a rectangle for each module."""
    light = light_modules(content, code)
    return f"q {_code_frame(len(light), module, top)} ID {np.packbits(light, axis=1).tobytes().hex()}> EI Q"


@lru_cache(maxsize=16)
def _code_frame(modules: int, module: float, top: float) -> str:
    side = modules * module
    return f"{side:.2f} 0 0 {side:.2f} 0 {-top - side:.2f} cm BI /IM true /W {modules} /H {modules} /F /AHx"
