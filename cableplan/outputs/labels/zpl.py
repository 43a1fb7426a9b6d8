"""Labels in ZPL II, for Zebra printers. They print one at a time from a roll, in the printer's own font 0."""

from functools import lru_cache
from pathlib import Path

from cableplan.outputs.labels.codes import light_modules
from cableplan.outputs.labels.job import Job
from cableplan.outputs.labels.layout import POINTS_PER_M, LabelFace, LabelLayout, faces
from cableplan.outputs.labels.lines import COLUMN
from cableplan.outputs.labels.table import Labels
from cableplan.outputs.labels.typeset import Printer, Text, Typesetter
from cableplan.outputs.pdf.fonts import Typeface, Weight
from cableplan.result.stamp import identity

_ORIENTATIONS = {0: "N", 90: "R", 180: "I", 270: "B"}
_ESCAPES = str.maketrans({character: f"_{ord(character):02X}" for character in "^~_\\"})
_NARROWED = 0.85
_QR_DROP = 10  # printers draw a QR code this many dots below its origin
_LARGEST_QR_MODULE = 10
_RECENT_CHARACTERS = 1024
_LACKING = "a Zebra's own font has Latin, Greek and Cyrillic at most, so write a .pdf for its driver, with --font"


def write_zpl(job: Job, path: Path) -> None:
    roll = _Roll(job)
    setter = Typesetter(job, Printer(roll.width, _LACKING, dot=72 / job.dpi, has_color=False))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for row in job.rows():
            layout, texts = setter.set(row)
            fields = []
            for face in setter.faces:
                fields += [roll.text(face, text) for text in texts if text[2]]
                if layout.module:
                    fields.append(roll.code(face, layout, row[COLUMN[Labels.cable]]))
                if setter.is_draft:
                    fields.append(roll.text(face, setter.draft_mark(layout), turn=270))
            file.write(roll.label(fields))


def write_zpl_alignment(job: Job, path: Path) -> None:
    """One label, with a box around each area that takes print."""
    roll, boxes = _Roll(job), []
    for face in faces(job.settings.stock):
        left, top, right, bottom = roll.box(face, 0, face.width, face.height)
        boxes.append(f"^FO{left},{top}^GB{right - left},{bottom - top},2^FS")
    path.write_text(roll.label(boxes), encoding="utf-8", newline="\n")


class _Roll:
    def __init__(self, job: Job) -> None:
        job.check_nudge(is_roll=True)
        self._code, self._dots = job.settings.code, job.dpi / 72
        self._nudge = [meters * POINTS_PER_M for meters in job.settings.nudge_m]
        self._typeface = Typeface()
        self._advance = lru_cache(_RECENT_CHARACTERS)(self._widest)
        width, length = (round(meters * POINTS_PER_M * self._dots) for meters in job.settings.stock.label)
        self._start = f"^XA^CI28^PW{width}^LL{length}^LH0,0^BY2,2,{_QR_DROP}^FX{identity(job.plan)}^FS"

    def label(self, fields: list[str]) -> str:
        return "\n".join((self._start, *fields, "^XZ\n"))

    def width(self, text: str, weight: Weight) -> float:
        return _NARROWED * sum(map(self._advance, text))

    def text(self, face: LabelFace, text: Text, turn: int = 0) -> str:
        x, baseline, words, _, size = text
        left, top = self._point(face, x, baseline)
        font = (
            f"{_ORIENTATIONS[(face.turn + turn) % 360]},{int(size * self._dots)},{int(size * self._dots * _NARROWED)}"
        )
        return f"^FT{left},{top}^A0{font}^FH^FD{words.translate(_ESCAPES)}^FS"

    def code(self, face: LabelFace, layout: LabelLayout, cable: str) -> str:
        """Never turned, since a scanner reads it either way."""
        modules, module = len(light_modules(cable, self._code)), round(layout.module * self._dots)
        left, top, _, _ = self.box(face, layout.code_top, modules * layout.module, modules * layout.module)
        if self._code == "qr":
            return f"^FO{left},{max(0, top - _QR_DROP)}^BQN,2,{min(module, _LARGEST_QR_MODULE)}^FDQA,{cable}^FS"
        return f"^FO{left},{top}^BXN,{module},200,{modules},{modules}^FD{cable}^FS"

    def box(self, face: LabelFace, top: float, width: float, height: float) -> tuple[int, int, int, int]:
        """The left, top, right and bottom on the label of a box at the left edge of a face."""
        xs, ys = zip(self._point(face, 0, top), self._point(face, width, top + height), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def _point(self, face: LabelFace, x: float, y: float) -> tuple[int, int]:
        left, top = face.on_label(x, y)
        return round((left + self._nudge[0]) * self._dots), round((top + self._nudge[1]) * self._dots)

    def _widest(self, character: str) -> float:
        """An upper bound on its width in font 0, whose digits are all half an em and whose hyphen is a long dash."""
        if character == "-":
            return 0.92
        least = 0.5 if character.isdigit() or character in "FJ*" else 0.33
        return max(least, 1.1 * self._typeface.width(character, "Bold"))
