"""Drawings of the floor: the floor plan, and the small map that shows where a rack is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from math import atan2, ceil, degrees, floor, log10
from typing import Any

import numpy as np
from shapely import LineString, clip_by_rect

from cableplan.core.directions import Point
from cableplan.core.plan_tables import Devices
from cableplan.core.units import METERS_IN
from cableplan.outputs.geometry import Box, FloorPlan, Footprint, around
from cableplan.outputs.pdf.document import Document
from cableplan.outputs.pdf.pen import BLACK, BLUE, GRAY, NAVY, PALE, PINK, RED, RULE, SKY, WHITE
from cableplan.outputs.wording import phrase
from cableplan.result.plan import Plan

_TRAY, _TRAY_TEXT = "#F5D98B", "#6B4E00"
_FILLS = {"Hosts": PALE, "Network": "#A9C1E8", "Empty": WHITE}
_LARGEST_SCALE = 70  # points to a meter
_LEGIBLE_RACK = 8  # points across
_ROOM_NAME_HEIGHT, _KEY_HEIGHT = 8, 22
_AROUND_M, _AROUND_A_PART_M = 0.7, 1.5

Frame = tuple[float, float, float, float]  # left, top, width and height, in points


@dataclass(frozen=True)
class View:
    """A part of the floor, centered in a frame on the page."""

    shown: Box
    left: float
    top: float
    width: float
    height: float

    @cached_property
    def scale(self) -> float:
        left, bottom, right, top = self.shown
        return min(self.width / (right - left), self.height / (top - bottom), _LARGEST_SCALE)

    def at(self, point: Point) -> Point:
        left, bottom, right, top = self.shown
        return (
            self.left + self.width / 2 + (point[0] - (left + right) / 2) * self.scale,
            self.top + self.height / 2 - (point[1] - (bottom + top) / 2) * self.scale,
        )

    def box(self, box: Box) -> Frame:
        return *self.at((box[0], box[3])), (box[2] - box[0]) * self.scale, (box[3] - box[1]) * self.scale

    def outline(self, rack: Footprint) -> list[Point]:
        return [self.at(corner) for corner in rack.corners]

    def shows(self, rack: Footprint) -> bool:
        return self.holds(*self.at((rack.x, rack.y)))

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.left + self.width and self.top <= y <= self.top + self.height


class FloorMap:
    def __init__(self, document: Document, plan: Plan) -> None:
        self._document, self._pen = document, document.pen
        self._floor, self._unit = FloorPlan(plan), plan.manifest.length_unit
        top = document.top + _ROOM_NAME_HEIGHT
        self._frame = document.left, top, document.width, document.bottom - top - _KEY_HEIGHT
        self._whole = around([self._floor.bounds], _AROUND_M)
        rack = plan.devices[Devices.rack]
        pdus = [name for name, model in plan.manifest.models.items() if model.kind == "pdu"]
        is_host = (plan.devices[Devices.role] == "host") & ~plan.devices[Devices.model].isin(pdus)
        self._fills = dict.fromkeys(rack, _FILLS["Network"])
        self._fills |= dict.fromkeys(rack[is_host], _FILLS["Hosts"])
        self._parts = {self._floor.around(names, _AROUND_A_PART_M): names for names in self._divide()}
        self._part_of = {name: part for part, names in self._parts.items() for name in names}

    def add_pages(self, detail: str) -> None:
        """The whole floor, and then its parts."""
        document = self._document
        document.section("Floor plan", detail)
        pages = dict(enumerate(self._parts, document.page + 1))
        document.draw(partial(self._draw_page, View(self._whole, *self._frame), pages))
        for number, (part, racks) in enumerate(self._parts.items(), 1):
            room = next(room for room, names in self._floor.rooms.items() if racks[0] in names)
            document.start("Floor plan", phrase(f"part {number} of {len(self._parts)}", room and f"in {room}"))
            document.draw(partial(self._draw_page, View(part, *self._frame), {}))

    def draw_locator(self, frame: Frame, rack: str, routes: Sequence[list[str]]) -> None:
        """The rack in its part of the floor, and the routes of its cables. Every rack must have the same frame."""
        pen, racks, view = self._pen, self._floor.racks, View(self._part_of.get(rack, self._whole), *frame)
        pen.shared(view, partial(self._draw_floor, view, is_faint=True))
        stretches = dict.fromkeys(pair for route in routes for pair in pairwise(self._floor.route_line(*route)))
        far = dict.fromkeys(name for route in routes for name in (route[0], route[2]))
        reached = [name for name in far | {rack: None} if view.shows(racks[name])]
        with pen.clipped(*frame):  # Racks lie over the routes, which would strike through their names.
            pen.strokes(([view.at(start), view.at(end)] for start, end in stretches), BLUE, min(2.5, view.scale / 5))
            pen.shapes((view.outline(racks[name]) for name in reached), SKY, BLUE, min(0.5, view.scale / 10))
            pen.shapes([view.outline(racks[rack])], PINK, RED, 1.2)
        x, y, width, height = view.box(racks[rack].box)
        if min(width, height) >= _LEGIBLE_RACK - 1:
            self._name_racks(view, reached)
        else:
            pen.boxes([(x - 4, y - 4)], width + 8, height + 8, stroke=RED, thickness=1)

    def _divide(self) -> Iterator[list[str]]:
        """The racks of each part of a floor that is too large for them to be named on one page."""
        racks = self._floor.racks
        scale = _LEGIBLE_RACK / float(np.median([rack.width for rack in racks.values()]))
        if View(self._whole, *self._frame).scale >= scale:
            return
        for names in self._floor.rooms.values():
            left, bottom, right, top = self._floor.around(names, _AROUND_M)
            columns, rows = ceil((right - left) * scale / self._frame[2]), ceil((top - bottom) * scale / self._frame[3])
            cells = defaultdict(list)
            for name in names:
                down, across = (top - racks[name].y) / (top - bottom), (racks[name].x - left) / (right - left)
                cells[int(down * rows), int(across * columns)].append(name)
            yield from (cells[cell] for cell in sorted(cells))

    def _draw_page(self, view: View, parts: Mapping[int, Box]) -> None:
        pen = self._pen
        for room, racks in self._floor.rooms.items():
            if room and view.shown == self._whole:
                x, y, width, height = view.box(self._floor.around(racks, _AROUND_M))
                pen.box(x, y, width, height, stroke=RULE)
                pen.text(x, y - 3 - 3 * bool(parts), room, 10, "Bold", NAVY)
        self._draw_floor(view)
        if not parts:
            self._name_racks(view, self._floor.racks)
            self._name_trays(view)
        for page, part in parts.items():
            x, y, width, height = view.box(part)
            pen.boxes([(x, y)], width, height, stroke=RED, thickness=0.8)
            left = min(max(x + width / 2 - 20, view.left), view.left + view.width - 40)
            top = y + height / 2 - 7 if width > 50 and height > 24 else y + height + 3  # or else it would hide the part
            pen.box(left, top, 40, 14, WHITE, RED)
            pen.text(left + 20, top + 10, f"page {page}", 9, "Bold", RED, "center")
            pen.link(left, top, 40, 14, page)
        self._draw_key(view)

    def _draw_floor(self, view: View, is_faint: bool = False) -> None:
        pen, racks = self._pen, {name: rack for name, rack in self._floor.racks.items() if view.shows(rack)}
        trays = [(view.at(piece.start), view.at(piece.end)) for piece in self._floor.pieces.values()]
        with pen.clipped(view.left, view.top, view.width, view.height):
            for name, rack in racks.items():
                fill, edge = (PALE, RULE) if is_faint else (self._fills.get(name, _FILLS["Empty"]), GRAY)
                pen.shapes([view.outline(rack)], fill, edge, min(0.5, view.scale / 20))
            if is_faint:
                pen.strokes(trays)
            else:
                pen.strokes((view.outline(rack)[:2] for rack in racks.values()), NAVY, min(2.2, view.scale / 8))
                pen.strokes(trays, _TRAY, _tray_points(view), square=True)

    def _name_racks(self, view: View, names: Iterable[str]) -> None:
        for name in names:
            rack = self._floor.racks[name]
            sides = rack.width * view.scale, rack.depth * view.scale
            width, height = sides if abs(rack.ahead[1]) >= abs(rack.ahead[0]) else sides[::-1]
            shift = 0.08 * rack.depth  # toward the front, clear of a tray over the rear edge
            x, y = view.at((rack.x + rack.ahead[0] * shift, rack.y + rack.ahead[1] * shift))
            if view.holds(x, y):
                size = min(9, min(width, height) * 0.75)
                upward = height > width and self._pen.width(name, size, "SemiBold") > width - 4
                room = (height if upward else width) - 3 - _tray_points(view) * (upward or width > height) / 2
                size = min(size, room / self._pen.width(name, 1, "SemiBold"))
                self._pen.label((x, y), name, size, 90 * upward)

    def _name_trays(self, view: View) -> None:
        """Each on the longest of its pieces in view. Trays that lie one over the other share a label."""
        longest: dict[str, Any] = {}
        for piece in self._floor.pieces.values():
            line = LineString([view.at(piece.start), view.at(piece.end)])
            seen = clip_by_rect(line, view.left, view.top, view.left + view.width, view.top + view.height)
            if seen.length > (longest[piece.tray].length if piece.tray in longest else 0):
                longest[piece.tray] = seen
        shared = defaultdict(list)
        for tray, seen in longest.items():
            shared[tuple(sorted(seen.coords, key=lambda point: (point[0], -point[1])))].append(tray)
        size = max(_tray_points(view) * 0.8, 5)
        for ((x, y), (to_x, to_y)), trays in shared.items():
            middle, slope = ((x + to_x) / 2, (y + to_y) / 2), degrees(atan2(y - to_y, to_x - x))
            self._pen.label(middle, " / ".join(trays), size, slope, _TRAY_TEXT)

    def _draw_key(self, view: View) -> None:
        pen, x, y = self._pen, view.left, view.top + view.height + _KEY_HEIGHT - 6
        for label, fill in _FILLS.items():
            pen.box(x, y - 8, 12, 10, fill, GRAY)
            x += pen.text(x + 16, y, label, 8) + 30
        for label, color, thickness in (("Front of rack", NAVY, 2.2), ("Tray", _TRAY, 7)):
            pen.rules(x, 16, [y - 3], color, thickness)
            x += pen.text(x + 20, y, label, 8) + 34
        # The scale bar has the longest round length that fits in 120 points.
        most = 120 / view.scale / METERS_IN[self._unit]
        length = max(step * 10 ** floor(log10(most)) for step in (1, 2, 5) if step * 10 ** floor(log10(most)) <= most)
        right, points = view.left + view.width, length * METERS_IN[self._unit] * view.scale
        pen.strokes([[(right - points, y - 6), (right - points, y), (right, y), (right, y - 6)]], BLACK, 0.8)
        pen.text(right - points - 6, y, f"{length:g} {self._unit}", 8, align="right")


def _tray_points(view: View) -> float:
    return min(10, view.scale * 0.4)
