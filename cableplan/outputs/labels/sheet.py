"""A page of stock in a PDF: where its labels are, its footer, and the alignment page."""

from pathlib import Path

from reportlab.lib.units import inch, mm

from cableplan.core.words import counted
from cableplan.outputs.labels.job import Job
from cableplan.outputs.labels.layout import POINTS_PER_M, LabelFace, faces
from cableplan.outputs.pdf.canvas import end_page, new_canvas, save
from cableplan.outputs.pdf.fonts import Typeface
from cableplan.outputs.pdf.pen import BLACK, RULE, Pen
from cableplan.outputs.wording import DOT
from cableplan.result.stamp import draft_notice, identity, short_name

_FOOTER_SIZE = 7
_FOOTER_MARGIN = 20  # the least that holds a footer
_SIDE_MARGIN = 24.0


class StockSheet:
    def __init__(self, job: Job, path: Path, title: str) -> None:
        job.check_nudge(is_roll=False)
        plan, stock = job.plan, job.settings.stock
        self.width, self.height = (meters * POINTS_PER_M for meters in stock.page or stock.label)
        across, down = job.settings.nudge_m
        self.corners = [((x + across) * POINTS_PER_M, (y + down) * POINTS_PER_M) for x, y in stock.corners()]
        self.label = (stock.label[0] * POINTS_PER_M, stock.label[1] * POINTS_PER_M)
        self.canvas = new_canvas(plan, path, title, (self.width, self.height))
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.pen = Pen(self.canvas, Typeface(job.settings.font), self.height)
        stamp = (draft_notice(plan), short_name(plan), identity(plan), f"{job.settings.stock_name}, print at 100%")
        left_out = f"{counted(job.left_out, 'label')} left out: see the findings" if job.left_out else ""
        self._stamp = DOT.join(filter(None, (*stamp, job.crew and f"crew {job.crew}", left_out)))
        # On a roll or a borderless sheet, a footer would land on a label.
        under = self.corners[-1][1] + self.label[1]
        margins = [(under, self.height - under), (self.corners[0][1] - _FOOTER_MARGIN, self.corners[0][1])]
        self._footer_top = next((top for top, room in margins if stock.page and room >= _FOOTER_MARGIN), None)

    def matrix(self, position: int, face: LabelFace) -> str:
        """Puts the origin at the top left corner of a face, as it is read."""
        (left, top), (cos, sin) = self.corners[position], face.direction
        return f"{cos} {-sin} {sin} {cos} {left + face.x:.2f} {self.height - top - face.y:.2f}"

    def end_page(self, contents: str, page: str) -> None:
        pen, right = self.pen, f"{contents}{DOT}{page}"
        if self._footer_top is not None:
            ems = pen.width(self._stamp, 1) + pen.width(right, 1, "SemiBold") + 2
            size, y = min(_FOOTER_SIZE, (self.width - 2 * _SIDE_MARGIN) / ems), self._footer_top + 11
            pen.text(_SIDE_MARGIN, y, self._stamp, size)
            pen.text(self.width - _SIDE_MARGIN, y, right, size, "SemiBold", align="right")
        pen.flush()
        end_page(self.canvas)


def write_alignment_page(job: Job, path: Path) -> None:
    """To print on plain paper and hold against the stock: each label's outline, its print area and its position."""
    sheet = StockSheet(job, path, "alignment page")
    sheet.pen.boxes(sheet.corners, *sheet.label, stroke=BLACK)
    for position, (left, top) in enumerate(sheet.corners, 1):
        for face in faces(job.settings.stock):
            shares = ((0, 0), (1, 0), (1, 1), (0, 1), (0.5, 0.5))
            points = (face.on_label(across * face.width, down * face.height) for across, down in shares)
            *outline, middle = ((left + x, top + y) for x, y in points)
            sheet.pen.shapes([outline], "", RULE)
            sheet.pen.label(middle, str(position), min(14, face.height * 0.7), -face.turn)
    _draw_rulers(sheet)
    sheet.end_page("hold this against the stock, in the light", "page 1 of 1")
    save(sheet.canvas)


def _draw_rulers(sheet: StockSheet) -> None:
    """In the top margin. They show whether the printer scaled the page."""
    left, y = _SIDE_MARGIN, sheet.corners[0][1] - 5
    if y < _FOOTER_MARGIN + 3 or sheet.width < 7.5 * inch:
        return
    for name, step, steps in (("must measure 50 mm", mm, 50), ("must measure 2 in", inch / 10, 20)):
        ticks = [((left + n * step, y), (left + n * step, y - (2 if n % 10 else 5))) for n in range(steps + 1)]
        sheet.pen.strokes([((left, y), (left + steps * step, y)), *ticks], BLACK)
        sheet.pen.text(left + steps * step + 4, y, name, _FOOTER_SIZE)
        left += 3.5 * inch
