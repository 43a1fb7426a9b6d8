"""What each line of a label says: the templates, and filling them in.

A template names fields of `Labels` in braces; cables.py and racks.py word their values. What follows a | is set aside
at the right. Next, layout.py places the lines and typeset.py fits their text, for pdf.py or zpl.py to print.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cableplan.core.label_fields import ASIDE, PLACEHOLDER
from cableplan.outputs.labels.table import Labels
from cableplan.outputs.pdf.fonts import Weight

Row = tuple[str, ...]  # of Labels
COLUMN = {name: index for index, name in enumerate(Labels.columns)}
_SEPARATOR = "\x1f"  # a control character, which no name may hold


class Line(NamedTuple):
    template: str
    weight: Weight
    size: float  # the largest, in points
    is_needed: bool = True  # otherwise it is left out where there is no room


_ID = Line("{cable}  {end} | {length}", "Bold", 14)
_NEAR, _FAR = Line("{near}", "SemiBold", 12), Line("to {far}", "Regular", 11)
_PART = Line("{bundle}  {fabric} | {part}", "Regular", 8, is_needed=False)

_STRIP = (_ID, Line("{near} to {far}", "Regular", 12))
_SMALL = (_ID, _NEAR, _FAR, Line("{bundle} | {fabric}", "Regular", 7, is_needed=False))
_WIDE = (_ID, Line("{near} | {device}", "SemiBold", 11), Line("to {far} | {far_device}", "Regular", 10), _PART)
_TALL = (_ID, _NEAR, Line("{device}", "Regular", 9), _FAR, Line("{far_device}", "Regular", 9), _PART)

_OTHER_KINDS = {
    "bundle": (
        Line("{bundle}", "Bold", 22),
        Line("{near} to {far}", "SemiBold", 13),
        Line("Bundle of {note} | {length}", "Regular", 9, is_needed=False),
    ),
    "panel": (
        Line("{near}", "Bold", 17),
        Line("to {far}", "SemiBold", 14),
        Line("{note} | trunk {cable}", "Regular", 9, is_needed=False),
    ),
    "rack": (Line("{rack}", "Bold", 64), Line("{note} | {room}", "Regular", 11, is_needed=False)),
    "device": (
        Line("{device}", "Bold", 22),
        Line("{near} | {note}", "SemiBold", 13),
        Line("{part}", "Regular", 9, is_needed=False),
    ),
}


def lines_by_kind(templates: Sequence[str], width: float, height: float) -> dict[str, Sequence[Line]]:
    return {"cable": _cable_lines(templates, width, height), **_OTHER_KINDS}


def _cable_lines(templates: Sequence[str], width: float, height: float) -> Sequence[Line]:
    """The user's templates, or as much as a face of this size in points has room for."""
    if templates:
        first, *others = templates
        return [_ID._replace(template=first), *(Line(template, "Regular", 11) for template in others)]
    if height < 20:
        return _STRIP
    if width < 150 or height < 34:
        return _SMALL
    return _WIDE if height < 80 else _TALL


def worder(lines: Sequence[Line]) -> Callable[[Row], list[str]]:
    """Gives two texts for each line of a label: the line itself, and what is set aside at its right."""
    halves = [half.strip() for line in lines for half in line.template.partition(ASIDE)[::2]]
    # One format string for the whole label, with column numbers for names, takes one call for each row.
    fill = PLACEHOLDER.sub(lambda field: f"{{{COLUMN[field[1]]}}}", _SEPARATOR.join(halves)).format
    return lambda row: fill(*row).split(_SEPARATOR)
