"""The face of a switch or panel, as a schematic: in the rows and order of its faceplate, where the model has one."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import pandas as pd

from cableplan.core.tables import arrays
from cableplan.outputs.cut_sheets.sockets import Sockets
from cableplan.outputs.pdf.document import Document, FlowBlock
from cableplan.outputs.pdf.pen import AMBER, BLACK, GRAY, GREEN, PALE, PINK, RED, RULE, SKY, WHITE
from cableplan.outputs.wording import stretches_of

FILLS = {"module": SKY, "plug": GREEN, "reserved": AMBER, "unresolved": PINK, "empty": WHITE, "disabled": RULE}
MEANINGS = {
    "module": "Module",
    "plug": "Cable, with no module",
    "reserved": "Reserved",
    "unresolved": "No part found",
    "empty": "Leave capped",
    "disabled": "Disabled by a split",
}
_WORDS = {"reserved": "reserved", "unresolved": "no part", "empty": "cap", "disabled": "disabled"}
_WIDEST, _HEIGHT, _GAP = 44, 24, 2
_BETWEEN_GROUPS = 8
_MOST_COLUMNS = 28  # across the page


class Faces:
    def __init__(self, document: Document, sockets: pd.DataFrame) -> None:
        self._pen = document.pen
        self._left, self._width = document.left, document.width
        self._socket = arrays(sockets)
        device = self._socket[Sockets.device]
        self._of_device = {int(device[rows.start]): rows for rows in stretches_of(device)}

    def blocks(self, device: int) -> list[FlowBlock]:
        """One for each band of cages, which run down each column and then to the right."""
        rows = self._of_device.get(device, range(0))
        groups = [
            rows[same.start : same.stop] for same in stretches_of(self._socket[Sockets.group][rows.start : rows.stop])
        ]
        bands: list[list[range]] = []
        for group in groups:
            # A large group is cut into equal stretches where a usual count of cages divides it.
            size = next((size for size in (48, 36, 40) if len(group) % size == 0), 32)
            size = size // 2 * self._rows_of(group)
            for cages in (group[start : start + size] for start in range(0, len(group), size)):
                if not bands or self._columns([*bands[-1], cages]) > _MOST_COLUMNS:
                    bands.append([])
                bands[-1].append(cages)
        pitches = [(self._width - _BETWEEN_GROUPS * len(band)) / self._columns(band) for band in bands]
        pitch = min([_WIDEST + _GAP, *pitches])
        chassis = max((self._columns(band) * pitch + _BETWEEN_GROUPS * len(band) for band in bands), default=0)
        return [FlowBlock(self._points(band) + 8, partial(self._draw, band, pitch, chassis)) for band in bands]

    def _rows_of(self, cages: range) -> int:
        """How many of them stand one above the other."""
        return int(self._socket[Sockets.rows][cages.start])

    def _points(self, band: Sequence[range]) -> float:
        return max(map(self._rows_of, band)) * (_HEIGHT + _GAP)

    def _columns(self, band: Sequence[range]) -> int:
        return sum(ceil(len(cages) / self._rows_of(cages)) for cages in band)

    def _draw(self, band: Sequence[range], pitch: float, chassis: float, top: float) -> None:
        pen, socket, width = self._pen, self._socket, pitch - _GAP
        corners, left = {}, self._left + _BETWEEN_GROUPS / 2
        for cages in band:
            for n, row in enumerate(cages):
                across, down = divmod(n, self._rows_of(cages))
                corners[row] = left + _GAP / 2 + across * pitch, top + 4 + down * (_HEIGHT + _GAP)
            left += self._columns([cages]) * pitch + _BETWEEN_GROUPS
        pen.box(self._left, top + 1, chassis, self._points(band) + 4, PALE, GRAY)
        for state, fill in FILLS.items():
            pen.boxes(
                (at for row, at in corners.items() if socket[Sockets.state][row] == state), width, _HEIGHT, fill, GRAY
            )
        for row, (x, y) in corners.items():
            state = socket[Sockets.state][row]
            pen.text(x + 2, y + 7.5, socket[Sockets.name][row], 7.5, "Bold", within=width - 4)
            color = {"unresolved": RED, "empty": GRAY}.get(state, BLACK)
            for n, line in enumerate(_contents(state, socket[Sockets.cables][row], socket[Sockets.capped][row])):
                pen.text(x + 2, y + 14.8 + 7 * n, line, 6.8, color=color, within=width - 4)


def _contents(state: str, cables: str, capped: str) -> list[str]:
    """The one or two lines under a cage's name."""
    lines = [_WORDS[state]] if state in _WORDS else cables.split(";")
    if len(lines) == 1 and " " in cables and state == "plug":
        cable, leg = cables.split()
        lines = [cable, f"leg {leg}"]
    for receptacle in filter(None, capped.split(";")):
        lines.insert(int(receptacle) - 1, "cap")
    return lines if len(lines) <= 2 else [lines[0], f"and {len(lines) - 1} more"]
