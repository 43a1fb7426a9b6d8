"""What heads a rack, bundle or device on the build, pull and patch sheets."""

from functools import partial

import numpy as np

from cableplan.core.tables import Ints, Texts
from cableplan.outputs.pdf.document import Document, FlowBlock
from cableplan.outputs.pdf.pen import NAVY, SKY
from cableplan.outputs.wording import worded

_BAND, _ABOVE_BAND = 14, 3
_NOTE_SIZE, _NOTE_INDENT = 8.5, 62


def phases(phase: Ints) -> Texts:
    """The phases as text; empty if there is only one, which leaves the column out."""
    return worded(str, phase) if len(set(phase)) > 1 else np.full(len(phase), "", object)


def start_rack(document: Document, pages: dict[str, int], section: str, rack: str, title: str, detail: str) -> None:
    """Starts a rack's first page in a section, and notes its number in `pages`."""
    document.start(title, detail)
    if not pages:
        document.bookmark(section)
    document.bookmark(rack, 1)
    pages[rack] = document.page


def band(document: Document, name: str, about: str, remark: str) -> FlowBlock:
    """The colored bar that heads a bundle or a device."""

    def draw(top: float) -> None:
        pen, left, width, y = document.pen, document.left, document.width, top + _ABOVE_BAND + 10.5
        pen.box(left, top + _ABOVE_BAND, width, _BAND, SKY)
        pen.rules(left, width, [top + _ABOVE_BAND], NAVY, 0.8)
        taken = pen.text(left + 4, y, name, 10, "Bold", NAVY, within=width / 2)
        said = pen.text(left + width - 4, y, remark, 8.5, align="right")
        pen.text(left + taken + 18, y, about, 9, "SemiBold", within=width - taken - said - 30)

    return FlowBlock(_BAND + _ABOVE_BAND, draw)


def note(document: Document, label: str, text: str) -> list[FlowBlock]:
    """A block for each line."""

    def draw(label: str, line: str, top: float) -> None:
        document.pen.text(document.left + 4, top + 9.5, label, _NOTE_SIZE, "SemiBold", NAVY)
        document.pen.text(document.left + _NOTE_INDENT, top + 9.5, line, _NOTE_SIZE)

    lines = document.pen.lines(text, document.width - _NOTE_INDENT, _NOTE_SIZE)
    return [FlowBlock(13, partial(draw, "" if n else label, line)) for n, line in enumerate(lines)]
