"""The first page of cut-sheets.pdf."""

from collections.abc import Callable
from functools import partial

from cableplan.core.errors import some
from cableplan.core.plan_tables import Devices, Racks, Segments
from cableplan.core.tables import Texts
from cableplan.core.words import counted
from cableplan.outputs.common_sheets import Totals
from cableplan.outputs.cut_sheets.faces import FILLS, MEANINGS
from cableplan.outputs.cut_sheets.legend import legend
from cableplan.outputs.pdf.document import Document
from cableplan.outputs.pdf.pen import BLACK, GRAY, NAVY, PINK, RED
from cableplan.outputs.wording import phrase
from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice, scope, short_name

_GUTTER = 26
_SHARES = (0.22, 0.33, 0.45)
_SECTIONS = {
    "Findings": "What to know before starting",
    "Links with no part": "On no other sheet: leave them open",
    "Floor plan": "Racks, the way they face, and trays by name",
    "Work": "How much there is to do",
    "Parts": "Everything that is installed, to check the delivery",
    "Racks": "First: pick each rack's parts and mount its devices",
    "Build sheets": "To make the bundles beforehand, or off site",
    "Pull sheets": "Second: label and pull, bundle by bundle",
    "Patch sheets": "Third: clean, seat and measure, rack by rack",
    "Sign-off": "Each rack's pages, and who finished it",
}


def draw_cover(document: Document, plan: Plan, crew: str, racks: Texts, figures: Totals) -> None:
    """`racks` are those of the crew, if the sheets are a crew's."""
    pen, left = document.pen, document.left
    whose = f"The work of crew {crew}, in {some(racks, 12) or 'no rack yet'}." if crew else ""
    y = _draw_warnings(document, plan, _draw_title(document, plan, whose))
    widths = [share * (document.width - 2 * _GUTTER) for share in _SHARES]
    columns: dict[str, Callable[[Document, float, float, float], None]] = {
        "Totals": partial(_totals, figures),
        "Contents": _contents,
        "Legend": partial(_legend, plan),
    }
    for (title, draw), width in zip(columns.items(), widths, strict=True):
        pen.heading(left, y + 24, width, title)
        draw(document, left, y + 29, width)
        left += width + _GUTTER


def _draw_title(document: Document, plan: Plan, whose: str) -> float:
    """Gives the y under it."""
    pen, left, y, manifest = document.pen, document.left, document.top + 4, plan.manifest
    lines = pen.lines(plan.name, document.width, 28, "Bold")
    for line in lines if len(lines) <= 2 else [short_name(plan)]:
        y += 32
        pen.text(left, y, line, 28, "Bold", NAVY, within=document.width)
    revision = f"Revision {manifest.revision} of {manifest.date}. Use only pages that say plan {plan.hash[:8]}."
    pen.text(left, y + 19, revision, 11, color=GRAY)
    covered = pen.lines(phrase(whose, scope(plan)), document.width, 11, "SemiBold")
    return pen.paragraph(left, y + 24, covered, 11, weight="SemiBold") + 6


def _draw_warnings(document: Document, plan: Plan, y: float) -> float:
    """Gives the y under them."""
    pen, left, width = document.pen, document.left, document.width
    if notice := draft_notice(plan):
        pen.box(left, y, width, 24, PINK, RED)
        pen.text(left + 8, y + 16, f"{notice}. Do not order or install from it.", 11, "Bold", RED, within=width - 16)
        y += 26
    names = (plan.name, *plan.racks[Racks.rack], *plan.devices[Devices.device], *plan.segments[Segments.tray])
    if missing := pen.face.missing("".join("".join(names).split())):
        remedy = "the workbooks have them in full. Name a font that has them in labels.font."
        pen.text(left, y + 14, f"Names hold {counted(len(missing), 'character')} shown here as ?; {remedy}", color=RED)
        y += 16
    return y


def _totals(figures: Totals, document: Document, left: float, y: float, width: float) -> None:
    pen = document.pen
    for label, value in figures:
        is_part, shown = label.startswith(" "), value if isinstance(value, str) else f"{value:,}"
        y += 15 if is_part else 19
        color = GRAY if is_part else BLACK
        pen.text(left + 10 * is_part, y, label, 9.5 if is_part else 10.5, color=color)
        pen.text(left + width, y, shown, 9.5 if is_part else 10.5, "Regular" if is_part else "Bold", color, "right")


def _contents(document: Document, left: float, y: float, width: float) -> None:
    pen = document.pen
    for name, page in document.sections.items():
        if name in _SECTIONS:
            pen.text(left, y + 19, name, 10.5, "SemiBold")
            pen.text(left + width, y + 19, f"{page:,}", 10.5, "SemiBold", align="right")
            pen.text(left, y + 31, _SECTIONS[name], 9, color=GRAY)
            pen.link(left, y + 8, width, 26, page)
            y += 32


def _legend(plan: Plan, document: Document, left: float, y: float, width: float) -> None:
    pen, indent, y = document.pen, 72, y + 10
    faces = "Schematic, in columns from the left. Go by the numbers on the device. Each cage names its cables."
    for term, meaning in [*legend(plan), ("Faces", faces)]:
        pen.text(left, y + 8.5, term, 8.5, "SemiBold")
        y = pen.paragraph(left + indent, y, pen.lines(meaning, width - indent, 8.5), 8.5) + 4
    for number, (state, fill) in enumerate(FILLS.items()):
        x, top = left + indent + number % 2 * 100, y + 2 + number // 2 * 12
        pen.box(x, top, 13, 8, fill, GRAY)
        pen.text(x + 17, top + 7, MEANINGS[state], 8.5)
