"""Rack elevations as people draw them: a column for each rack, units down the side, tall devices as merged cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

import numpy as np

from cableplan.core.errors import Problem
from cableplan.core.rows import each
from cableplan.core.words import padded
from cableplan.sheets import fixtures, values
from cableplan.sheets.grid import Grid

_SHORTEST_SCALE = 4  # numbers in a row that make a scale
_U = re.compile(r"(?i)(?:r?u ?)?(\d{1,3})(?: ?r?u)?")
_SCALE_HEADING = re.compile(r"(?i)r?u ?#?|(rack )?units?|u (position|no\.?)|position")
_FACE = re.compile(r"(?i)(.*?)[ ,(-]*\b(front|rear|back)(?: view)?\)?")
_NAME_AND_MODEL = re.compile(r"([^\n(]+?) ?(?:\n ?\(?|\(| [-|/\N{EN DASH}] |: |, )([^\n]+?)\)?(?:\n.*)?", re.DOTALL)
_FILLER = re.compile(r"(?i)(\d+ ?u )?(empty|free|spare|blank(ing)?( panels?| plates?)?)( \d+ ?u)?")
_OF_DEVICES = re.compile(r"(?i)(device|host|equipment|asset)? ?(name)?")
_OF_MODELS = re.compile(r"(?i)(device )?(model|type)|make ?(/|&|and) ?model")


@dataclass(frozen=True)
class Drawn:
    device: str
    model: str
    rack: str
    u: int
    height_u: int
    face: str
    row: int
    column: int


@dataclass(frozen=True)
class _Scale:
    """A column of consecutive unit numbers."""

    column: int
    rows: range
    u_numbers: Sequence[int]


def read_elevations(grid: Grid, problems: list[Problem], only_tables: bool) -> list[Drawn]:
    """Racks may share one scale or each have their own, and may be drawn in several bands, one below the other."""
    scales = [scale for column in range(grid.width) for scale in _scales(grid, column)]
    scales = [scale for scale in scales if not only_tables or _is_table(grid, scale)]
    # A drawing has no written order, so the names give one.
    drawn = sorted(_devices(grid, scales, problems), key=lambda one: padded(one.device.casefold())) if scales else []
    # A rear view on its own does not say that the devices are mounted from the rear.
    with_front = {device.rack for device in drawn if device.face == "front"}
    return [device if device.rack in with_front else replace(device, face="") for device in drawn]


def _devices(grid: Grid, scales: Sequence[_Scale], problems: list[Problem]) -> Iterator[Drawn]:
    for column in range(grid.width):
        for scale in _scales_for(column, scales):
            if _is_table(grid, scale):
                yield from _table(grid, scale, problems) if column == scale.column + 1 else ()
            elif heading := _rack_heading(grid, column, scale):
                yield from _rack(grid, column, scale, *heading, problems)
            elif any(cells := grid.column(column, scale.rows)) and column == scale.column + 1:
                row = scale.rows[int(np.argmax(cells != ""))]
                problems.append(Problem(grid.place(row, column), "is in no rack; name the rack above its column"))


def _headed(grid: Grid, scale: _Scale, pattern: re.Pattern[str]) -> int | None:
    """The first column with such a heading, among the headed ones that follow the scale."""
    headings = takewhile(bool, grid.row(scale.rows.start - 1)[scale.column + 1 :])
    return next((n for n, heading in enumerate(headings, scale.column + 1) if pattern.fullmatch(heading)), None)


def _is_table(grid: Grid, scale: _Scale) -> bool:
    """Whether the scale starts a table with a column of devices, rather than a drawing with a column for each rack."""
    return _headed(grid, scale, _OF_DEVICES) is not None


def _table(grid: Grid, scale: _Scale, problems: list[Problem]) -> Iterator[Drawn]:
    """One rack as a table of U, device and model, under the rack's name."""
    devices, models = (_headed(grid, scale, pattern) for pattern in (_OF_DEVICES, _OF_MODELS))
    above = scale.rows.start - 2
    if (
        devices is not None
        and above >= 0
        and (rack := next(filter(None, grid.row(above)[scale.column : devices + 1]), ""))
    ):
        model = grid.column(models) if models is not None else None
        for drawn in _rack(grid, devices, scale, _rack_name(rack), "", problems):
            yield replace(drawn, model=drawn.model or model[drawn.row]) if model is not None else drawn


def _rack_name(heading: str) -> str:
    return re.sub(r"(?i)^(rack|cabinet):? +", "", heading.partition("\n")[0])


def _scales(grid: Grid, column: int) -> Iterator[_Scale]:
    cells = grid.column(column)
    # Other cells get a value that is not within one of any U.
    u_numbers = each(cells, lambda cell: int(u[1]) if (u := _U.fullmatch(cell)) else -9, np.int64)
    steps, row = np.diff(u_numbers), 0
    if (np.abs(steps) == 1).sum() < _SHORTEST_SCALE - 1:
        return
    for step, stretch in groupby(steps.tolist()):
        count = len(list(stretch))
        if row and abs(step) == 1 and count + 1 >= _SHORTEST_SCALE:
            is_labeled = _SCALE_HEADING.fullmatch(_merged_text(grid, row - 1, column)) or not cells[row].isdecimal()
            if is_labeled or (step < 0 and u_numbers[row + count] == 1):  # and not the numbers of some list's rows
                yield _Scale(column, range(row, row + count + 1), u_numbers[row : row + count + 1].tolist())
        row += count


def _scales_for(column: int, scales: Sequence[_Scale]) -> list[_Scale]:
    """The scales that a column goes by: in each band the nearest to its left, else to its right."""
    chosen: list[_Scale] = []
    for scale in sorted(scales, key=lambda scale: (scale.column > column, abs(scale.column - column))):
        if all(scale.rows.start >= other.rows.stop or scale.rows.stop <= other.rows.start for other in chosen):
            chosen.append(scale)
    return sorted((scale for scale in chosen if scale.column != column), key=lambda scale: scale.rows.start)


def _rack_heading(grid: Grid, column: int, scale: _Scale) -> tuple[str, str] | None:
    """The rack and the face. Its name is right above it, or above a row that says Front and Rear."""
    top = scale.rows.start
    own = _merged_text(grid, top - 1, column)
    name, face = (found[1], found[2].casefold()) if (found := _FACE.fullmatch(own)) else (own, "")
    if face and not name and top > 1:
        name = next(filter(None, reversed(grid.row(top - 2)[max(column - 2, 0) : column + 1])), "")
    elif not name and column == scale.column + 1 and not _SCALE_HEADING.fullmatch(grid.row(top - 1)[scale.column]):
        name = grid.row(top - 1)[scale.column]
    name = _rack_name(name)
    if not name or re.fullmatch(r"(?i)notes?|comments?|remarks?", name):
        return None
    return name, face.replace("back", "rear")


def _merged_text(grid: Grid, row: int, column: int) -> str:
    """The cell's text, or that of the merged block that it is in."""
    for (top, left), (bottom, right) in grid.merges:
        if top <= row <= bottom and left <= column <= right:
            return grid.row(top)[left]
    return grid.row(row)[column]


def _rack(grid: Grid, column: int, scale: _Scale, rack: str, face: str, problems: list[Problem]) -> Iterator[Drawn]:
    """A name that is repeated in neighboring cells is one tall device, like a merged block."""
    cells = zip(grid.column(column, scale.rows), scale.rows, scale.u_numbers, strict=True)
    for written, stretch in groupby(cells, key=lambda cell: cell[0]):
        _, rows, u_numbers = zip(*stretch, strict=True)
        if values.is_nothing(written) or _FILLER.fullmatch(written):
            continue
        both = None if fixtures.is_one(written) else _NAME_AND_MODEL.fullmatch(written)
        try:
            device, model = (values.name(both[1]), values.name(both[2])) if both else (values.name(written), "")
            device = "" if fixtures.is_one(device) else device
            yield Drawn(device, model, values.name(rack), min(u_numbers), len(u_numbers), face, rows[0], column)
        except ValueError as error:
            problems.append(Problem(grid.place(rows[0], column), str(error)))
