"""Pages with the plan's stamp. All are laid out before any is drawn, so that each can name the others' numbers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER, landscape

from cableplan.core.memory import return_free_memory
from cableplan.outputs.pdf.canvas import end_page, new_canvas, save
from cableplan.outputs.pdf.fonts import Typeface, Weight
from cableplan.outputs.pdf.pen import BLACK, GRAY, NAVY, RED, Pen, leading
from cableplan.outputs.pdf.table import HEADER, ROW, PdfColumn, PdfTable
from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice, identity, short_name

_PAPERS = {"letter": LETTER, "a4": A4}
_MARGIN = 26.0
_FEWEST_ROWS = 8  # under a heading at the foot of a page


@dataclass(frozen=True)
class FlowBlock:
    """Something that takes a known height on a page, under what came before it."""

    height: float
    draw: Callable[[float], object]  # given its top


@dataclass
class _PdfPage:
    title: str
    detail: str
    placed: list[tuple[FlowBlock, float]] = field(default_factory=list)
    bookmarks: list[tuple[str, int]] = field(default_factory=list)


class Document:
    def __init__(self, plan: Plan, path: Path, title: str, part: str = "") -> None:
        """`part` says on every page which part of the plan this is, such as a crew's."""
        width, height = landscape(_PAPERS[plan.manifest.paper])
        canvas = new_canvas(plan, path, title, (width, height))
        self.pen = Pen(canvas, Typeface(plan.manifest.labels.font), height)
        self.left, self.width = _MARGIN, width - 2 * _MARGIN
        self.top, self.bottom = _MARGIN + 30, height - _MARGIN - 12
        self.y: float = self.top
        self._name = ", ".join(filter(None, (short_name(plan), part)))
        self._identity, self._notice = identity(plan), draft_notice(plan)
        self._pages: list[_PdfPage] = []
        self._headed: PdfTable | None = None  # the table whose header is in force

    @property
    def page(self) -> int:
        """The number of the page being laid out."""
        return len(self._pages)

    def start(self, title: str, detail: str = "") -> None:
        self._pages.append(_PdfPage(title, detail))
        self.y, self._headed = self.top, None

    def bookmark(self, name: str, level: int = 0) -> None:
        self._pages[-1].bookmarks.append((name, level))

    def section(self, title: str, detail: str = "") -> None:
        self.start(title, detail)
        self.bookmark(title)

    @property
    def sections(self) -> dict[str, int]:
        """The number of the page that each section starts on."""
        return {name: n for n, page in enumerate(self._pages, 1) for name, level in page.bookmarks if not level}

    def make_room(self, height: float) -> None:
        """Goes on to a new page if this one has less left."""
        if self.y + height > self.bottom and self.y > self.top:
            self.start(self._pages[-1].title, self._pages[-1].detail)

    def place(self, block: FlowBlock) -> None:
        self.make_room(block.height)
        self._pages[-1].placed.append((block, self.y))
        self.y += block.height

    def draw(self, draw: Callable[[], None]) -> None:
        """Adds a drawing that places itself, and takes no room from the blocks of this page."""
        self._pages[-1].placed.append((FlowBlock(0, lambda top: draw()), 0))

    def prose(self, text: str, color: str = BLACK, size: float = 9, weight: Weight = "Regular") -> None:
        for line in self.pen.lines(text, self.width, size, weight):
            draw = partial(self.pen.paragraph, self.left, lines=[line], size=size, color=color, weight=weight)
            self.place(FlowBlock(leading(size), draw))
        self.y += 4

    def wide_table(self, columns: Iterable[PdfColumn]) -> PdfTable:
        """One that is as wide as the page. `place_rows` puts it on pages."""
        return PdfTable(self.pen, columns, self.left, self.width)

    def place_rows(
        self, table: PdfTable, rows: range, heading: Sequence[FlowBlock] = (), continued: FlowBlock | None = None
    ) -> None:
        """`continued` heads each further page. Columns are named on each page, and after a long heading."""
        above = sum(block.height for block in heading) + HEADER
        whole = above + ROW * len(rows)
        self.make_room(min(whole, above + ROW * _FEWEST_ROWS))
        for block in heading:
            self.place(block)
        self._headed = None if len(heading) > 1 else self._headed
        while rows:
            if self.y + HEADER * (self._headed is not table) + ROW > self.bottom:
                self.make_room(self.bottom)
                if continued:
                    self.place(continued)
            if self._headed is not table:
                self.place(FlowBlock(HEADER, table.draw_header))
                self._headed = table
            count = int((self.bottom - self.y) // ROW)
            self.place(FlowBlock(ROW * len(rows[:count]), partial(table.draw_rows, rows[:count])))
            rows = rows[count:]

    def save(self) -> None:
        canvas, self._headed = self.pen.canvas, None
        return_free_memory()
        for number, page in enumerate(self._pages, 1):
            for block, top in page.placed:
                block.draw(top)
            page.placed.clear()  # so that a table's memory is freed with its last page
            self._stamp(page, number)
            self.pen.flush()
            canvas.bookmarkPage(str(number))  # where `Pen.link` leads
            for name, level in page.bookmarks:
                key = f"{number}.{level}"
                canvas.bookmarkPage(key)
                canvas.addOutlineEntry(name, key, level, closed=True)
            end_page(canvas)
        save(canvas)

    def _stamp(self, page: _PdfPage, number: int) -> None:
        pen, right, head, foot = self.pen, self.left + self.width, self.top - 14, self.bottom + 14
        taken = pen.text(right, head, self._notice, 9.5, "Bold", RED, "right") + 20
        title = pen.text(self.left, head, page.title, 16, "Bold", NAVY, within=(self.width - taken) * 0.7) + 10
        pen.text(self.left + title, head, page.detail, 9.5, color=GRAY, within=self.width - taken - title)
        pen.rules(self.left, self.width, [head + 6], NAVY, 1)
        name = pen.text(self.left, foot, self._name, 8, "SemiBold", within=self.width / 2)
        pen.text(self.left + name + 8, foot, self._identity, 8, color=GRAY)
        pen.text(right, foot, f"page {number:,} of {len(self._pages):,}", 8, align="right")
