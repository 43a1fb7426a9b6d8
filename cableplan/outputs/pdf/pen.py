"""Drawing on a PDF page, in points from its top left corner.

The pen gathers PDF operators itself and hands ReportLab one block a page, with one text object in it. A large plan has
ten million cells, which is too many for a call to ReportLab each.

It relies on `Canvas.addLiteral` passing them on unchanged, to a page or form that has PDF's own coordinates and can use
every font of the file. tests/outputs/test_library_internals.py checks that.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import starmap
from math import cos, radians, sin
from textwrap import wrap
from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from cableplan.core.directions import Point
from cableplan.outputs.pdf.canvas import Speller
from cableplan.outputs.pdf.fonts import Typeface, Weight

Align = Literal["left", "center", "right"]

BLACK, GRAY, RULE, PALE, WHITE = "#000000", "#555B66", "#B9BFCA", "#EEF1F6", "#FFFFFF"
NAVY, BLUE, SKY, RED, PINK, AMBER, GREEN = "#1F3864", "#2F62B5", "#D6E2F5", "#C00000", "#FBE0E0", "#FFE9A8", "#DCEDD6"
_SHARE_BEFORE = {"left": 0, "center": 0.5, "right": 1}
_RECENT = 4096


class Pen:
    def __init__(self, canvas: Canvas, face: Typeface, height: float) -> None:
        self.canvas = canvas
        self.face, self._height = face, height
        self._shapes: list[str] = []
        self._texts: list[str] = []
        self._forms: dict[Hashable, str] = {}
        self.speller = Speller(canvas, face)
        # Page after page has the same texts, and many of them at the same points.
        self._measured = lru_cache(_RECENT)(self._measure)
        self._placed = lru_cache(_RECENT)(self._place)
        self._at = lru_cache(_RECENT)(lambda x, y: f"{x:.2f} {height - y:.2f}")

    def width(self, text: str, size: float, weight: Weight = "Regular") -> float:
        return self._measured(text, weight)[1] * size

    def lines(self, text: str, width: float, size: float, weight: Weight = "Regular") -> list[str]:
        """The text, wrapped."""
        characters = int(len(text) * width / max(self.width(text, size, weight), 1)) + 1
        while any(self.width(line, size, weight) > width for line in wrap(text, characters)) and characters > 1:
            characters -= 1
        return wrap(text, characters)

    def set(self, text: str, size: float, weight: Weight = "Regular") -> str:
        """The operators that show text where the last ended."""
        return self.speller.show(self._measured(text, weight)[0], size, weight)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 9,
        weight: Weight = "Regular",
        color: str = BLACK,
        align: Align = "left",
        within: float = float("inf"),
    ) -> float:
        """One line on the baseline y, made smaller if it is wider than `within`. Gives its width."""
        operators, width = self._placed(x, y, text, size, weight, color, align, within)
        self._texts.append(operators)
        return width

    def heading(self, x: float, y: float, width: float, title: str) -> None:
        """On the baseline y, with a rule under it."""
        self.text(x, y, title, 12, "Bold", NAVY)
        self.rules(x, width, [y + 5], NAVY, 0.8)

    def label(self, at: Point, text: str, size: float, degrees: float = 0, color: str = BLACK) -> None:
        """A name centered on a point, turned counterclockwise."""
        c, s = cos(radians(degrees)), sin(radians(degrees))
        back = f"{-self.width(text, size, 'SemiBold') / 2:.2f} {-size * 0.34:.2f} Td"
        turn = f"{c:.4f} {s:.4f} {-s:.4f} {c:.4f} {self._at(*at)} Tm"
        self._texts.append(f"{rgb(color)} rg {turn} {back}{self.set(text, size, 'SemiBold')}")

    def paragraph(
        self, x: float, y: float, lines: Sequence[str], size: float, color: str = BLACK, weight: Weight = "Regular"
    ) -> float:
        """From the top of its first line. Gives the bottom of its last."""
        self.column(x, y + size, leading(size), (self.set(line, size, weight) for line in lines), color)
        return y + leading(size) * len(lines)

    def column(self, x: float, y: float, pitch: float, cells: Iterable[str], color: str = BLACK) -> None:
        """Text that is already `set`, each piece under the last."""
        self._texts.append(f"{rgb(color)} rg 1 0 0 1 {self._at(x, y)} Tm {pitch:g} TL{' T* '.join(cells)}")

    def boxes(
        self,
        corners: Iterable[Point],
        width: float,
        height: float,
        fill: str = "",
        stroke: str = "",
        thickness: float = 0.5,
    ) -> None:
        size = f"{width:.2f} {-height:.2f} re"
        self._paint(" ".join([f"{self._at(x, y)} {size}" for x, y in corners]), fill, stroke, thickness)

    def box(self, x: float, y: float, width: float, height: float, fill: str = "", stroke: str = "") -> None:
        self.boxes([(x, y)], width, height, fill, stroke)

    def strokes(
        self, paths: Iterable[Sequence[Point]], color: str = RULE, thickness: float = 0.5, square: bool = False
    ) -> None:
        """`square` carries each line on by half its width, so that lines meet in a corner."""
        self._shapes.append(f"{2 * square} J")
        self._paint(" ".join(map(self._trace, paths)), "", color, thickness)
        self._shapes.append("0 J")

    def shapes(self, outlines: Iterable[Sequence[Point]], fill: str, stroke: str, thickness: float = 0.5) -> None:
        self._paint(" ".join(f"{self._trace(outline)} h" for outline in outlines), fill, stroke, thickness)

    def rules(
        self, x: float, width: float, heights: Iterable[float], color: str = RULE, thickness: float = 0.4
    ) -> None:
        self._paint(" ".join([_rule(x, width, self._height - y) for y in heights]), "", color, thickness)

    def link(self, x: float, y: float, width: float, height: float, page: int) -> None:
        area = (x, self._height - y - height, x + width, self._height - y)
        self.canvas.linkRect("", str(page), area)

    @contextmanager
    def clipped(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        """Keeps shapes, but not text, inside a box."""
        self._shapes.append(f"q {self._at(x, y)} {width:.2f} {-height:.2f} re W n")
        yield
        self._shapes.append("Q")

    def shared(self, key: Hashable, draw: Callable[[], None]) -> None:
        """A drawing that the file holds once, however many pages show it. It lies under all else."""
        name = self._forms.setdefault(key, f"drawing{len(self._forms)}")
        if not self.canvas.hasForm(name):
            pending, self._shapes, self._texts = (self._shapes, self._texts), [], []
            self.canvas.beginForm(name)
            draw()
            self.flush()
            self.canvas.endForm()
            self._shapes, self._texts = pending
        self.canvas.doForm(name)

    def flush(self) -> None:
        """Puts down what has been drawn, with the text on top."""
        self.canvas.addLiteral("\n".join(["q", *self._shapes, "BT", *self._texts, "ET Q"]))
        self._shapes, self._texts = [], []

    def _paint(self, path: str, fill: str, stroke: str, thickness: float) -> None:
        if path:
            colors = (f"{rgb(fill)} rg " if fill else "") + (f"{rgb(stroke)} RG {thickness:.2f} w " if stroke else "")
            self._shapes.append(f"{colors}{path} {'B' if fill and stroke else 'f' if fill else 'S'}")

    def _trace(self, points: Sequence[Point]) -> str:
        first, *others = starmap(self._at, points)
        return " ".join([f"{first} m", *[f"{point} l" for point in others]])

    def _place(
        self, x: float, y: float, text: str, size: float, weight: Weight, color: str, align: Align, within: float
    ) -> tuple[str, float]:
        """The operators of `text`, and the width that they take."""
        text, em = self._measured(text, weight)
        size = min(size, within / em) if em else size
        start = self._at(x - em * size * _SHARE_BEFORE[align], y)
        return f"{rgb(color)} rg 1 0 0 1 {start} Tm{self.speller.show(text, size, weight)}", em * size

    def _measure(self, text: str, weight: Weight) -> tuple[str, float]:
        """The text as it is printed, and its width at size 1."""
        text = self.face.printable(text)
        return text, self.face.width(text, weight)


@lru_cache(_RECENT)
def _rule(x: float, width: float, y: float) -> str:
    return f"{x:.1f} {y:.1f} m {x + width:.1f} {y:.1f} l"


def leading(size: float) -> float:
    return size * 1.25


@lru_cache(maxsize=256)
def rgb(color: str) -> str:
    return " ".join(f"{value / 255:.3f}" for value in bytes.fromhex(color[1:]))
