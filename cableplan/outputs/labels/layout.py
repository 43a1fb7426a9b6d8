"""Where the code, the band and the lines go on a label. All is in points, with y downward."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from cableplan.catalog.stocks import Stock
from cableplan.outputs.labels.lines import Line
from cableplan.outputs.pdf.fonts import Weight

POINTS_PER_M = 72 / 0.0254
SMALLEST_TEXT = 5.0
_ASCENT, _LEADING = 0.975, 1.2  # in ems, with room for accents

_EASY_TEXT = 7
_REPEATED_TEXT = 5.5
_LARGEST_CODE = 0.012 * POINTS_PER_M
_SMALLEST_MODULE = 0.0002 * POINTS_PER_M
_CODE_OVERHANG = 1  # into the inset
_WIDEST_BAND = 0.0025 * POINTS_PER_M
_DIRECTIONS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}


class NoRoomError(ValueError):
    """Says what the stock is too small for."""


class LabelFace(NamedTuple):
    """An area that takes print: the corner where reading starts, and its size as it is read."""

    x: float
    y: float
    width: float
    height: float
    turn: int  # clockwise, in degrees

    @property
    def direction(self) -> tuple[int, int]:
        return _DIRECTIONS[self.turn]

    def on_label(self, x: float, y: float) -> tuple[float, float]:
        cos, sin = self.direction
        return self.x + x * cos - y * sin, self.y + x * sin + y * cos


def faces(stock: Stock) -> list[LabelFace]:
    """One, or the two of a flag. They are of one size, and print the same."""
    (x, y), (width, height) = stock.zone_origin, stock.face
    if stock.kind != "flag":
        corners = [(x, y, 0)]
    elif stock.faces == "stacked":
        corners = [(x, y, 180 * _is_level(stock)), (x, y + height + stock.gap, 0)]
    else:
        corners = [(x, y, 180 * (not _is_level(stock))), (x + width + stock.gap, y, 0)]
    across, down = ((length - 2 * stock.inset) * POINTS_PER_M for length in (width, height))
    found = []
    for left, top, flip in corners:
        turn = (stock.rotation + flip) % 360
        start_x = (left + stock.inset) * POINTS_PER_M + across * (turn in (90, 180))
        start_y = (top + stock.inset) * POINTS_PER_M + down * (turn in (180, 270))
        found.append(LabelFace(start_x, start_y, *((down, across) if turn % 180 else (across, down)), turn))
    return found


def _is_level(stock: Stock) -> bool:
    """A fold that runs along the text turns one face upside down."""
    return stock.rotation % 180 == 0


class CodeSize(NamedTuple):
    """The size of a QR or Data Matrix code, whose squares are called modules."""

    modules: int  # along a side
    quiet: int  # the clear modules that a scanner needs around it
    dot: float  # a module is a whole number of these


class LineBox(NamedTuple):
    """Where one line of text goes."""

    line: int  # its index among the lines
    left: float
    right: float
    baseline: float
    weight: Weight
    size: float
    is_needed: bool  # whether text that does not fit is an error


@dataclass(frozen=True)
class LabelLayout:
    boxes: list[LineBox]
    code_top: float  # the code is at the left edge
    module: float  # the side of one square of the code; 0 with no code
    band: float  # the width of the strip down the right edge


def lay_out(face: LabelFace, lines: Sequence[Line], code: CodeSize | None, band: float, is_wrap: bool) -> LabelLayout:
    """On a wrap label the lines repeat, so that they show from more sides of the cable, and the code is beside the
    first few."""
    shown = list(enumerate(lines))
    if is_wrap or len(lines) * _LEADING * _EASY_TEXT > face.height:
        shown = [(index, line) for index, line in shown if line.is_needed]
    repeats = max(1, int(face.height / (len(shown) * _LEADING * _REPEATED_TEXT))) if is_wrap else 1
    repeat_height = face.height / repeats
    sizes = _sizes([line.size for _, line in shown], repeat_height)
    # With its quiet zone, a code should stay beside the first repeat.
    beside = repeat_height * code.modules / (code.modules + code.quiet) if code and repeats > 1 else repeat_height
    wanted_side = min(beside, _LARGEST_CODE, face.width * (0.24 if is_wrap else 0.28))
    module = _module(code, wanted_side, face) if code else 0
    side, quiet = (code.modules * module, code.quiet * module) if code else (0, 0)
    code_top = 0 if repeats > 1 else (face.height - side) / 2
    right = face.width - band - min(band / 2, face.width / 50)
    boxes = []
    for repeat in range(repeats):
        top = repeat * repeat_height + (repeat_height - _LEADING * sum(sizes)) / 2
        for (index, line), size in zip(shown, sizes, strict=True):
            left = side + quiet if repeats == 1 or top < side + quiet else 0
            is_needed = line.is_needed and repeat == repeats - 1  # the last repeat has the most room
            boxes.append(LineBox(index, left, right, top + _ASCENT * size, line.weight, size, is_needed))
            top += _LEADING * size
    return LabelLayout(boxes, code_top, module, band)


def band_width(face: LabelFace, has_color: bool, is_draft: bool) -> float:
    """A draft's band is wide enough to say so."""
    width = min(_WIDEST_BAND, face.width / 25)
    return max(width, SMALLEST_TEXT) if is_draft else width * has_color


def _sizes(largest: Sequence[float], height: float) -> list[float]:
    """Each line gives up the same share of what it has above the smallest size."""
    spare = height / _LEADING - SMALLEST_TEXT * len(largest)
    if spare < 0:
        raise NoRoomError(f"{len(largest)} lines at {SMALLEST_TEXT:g} points")
    share = min(1, spare / sum(size - SMALLEST_TEXT for size in largest))
    return [SMALLEST_TEXT + share * (size - SMALLEST_TEXT) for size in largest]


def _module(code: CodeSize, side: float, face: LabelFace) -> float:
    """For a code of about that side. A printer with coarse dots may need a larger one."""
    module = max(side / code.modules // code.dot, ceil(_SMALLEST_MODULE / code.dot)) * code.dot
    if module * code.modules > min(face.height + _CODE_OVERHANG, face.width / 2):
        raise NoRoomError("a code that can be scanned")
    return module
