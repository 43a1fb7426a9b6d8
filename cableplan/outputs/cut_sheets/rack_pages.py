"""A page for each rack: its elevation, where it stands, and its pick list."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Ends, Racks, Routes
from cableplan.core.rows import group_ids, rank_within
from cableplan.core.tables import Ints, arrays
from cableplan.core.words import counted
from cableplan.outputs.cut_sheets.floor_map import FloorMap
from cableplan.outputs.cut_sheets.headings import start_rack
from cableplan.outputs.cut_sheets.picks import Picks
from cableplan.outputs.geometry import ROUTE_COLUMNS, blocked_units
from cableplan.outputs.pdf.document import Document, FlowBlock
from cableplan.outputs.pdf.pen import AMBER, BLACK, GRAY, GREEN, NAVY, PALE, RULE, SKY, WHITE
from cableplan.outputs.pdf.table import PdfColumn, PdfTable, ticks
from cableplan.outputs.wording import DOT, joined, stretches_of, worded
from cableplan.result.plan import Plan

_FILLS = {"host": PALE, "panel": GREEN}
_ELEVATION_WIDTH, _NUMBERS_WIDTH = 262, 16
_MAP_HEIGHT = 180
_TALLEST_U = 13


def pick_table(document: Document, picks: pd.DataFrame, left: float, done: str) -> PdfTable:
    columns = [
        PdfColumn("Count", worded("{:,}".format, picks[Picks.quantity]), "Bold", right=True),
        PdfColumn("Part", picks[Picks.part], "SemiBold"),
        PdfColumn("Description", picks[Picks.description]),
        ticks(done, [True] * len(picks), divided=True),
    ]
    return PdfTable(document.pen, columns, left, document.left + document.width - left)


class RackPages:
    def __init__(self, document: Document, plan: Plan, floor: FloorMap, devices: Ints) -> None:
        self._document, self._plan, self._floor = document, plan, floor
        self._device = arrays(plan.devices, devices)
        # Devices that share their units stand side by side, each in one of so many lanes.
        place, _ = group_ids(self._device[Devices.rack], self._device[Devices.u])
        self._lane = rank_within(place)
        self._lanes = np.maximum(self._device[Devices.side_by_side], np.bincount(place)[place])
        # For each device, the side of the rack that it is cabled at.
        is_cord = (plan.ends[Ends.receptacle] != "rear") & (plan.ends[Ends.device] != "")
        cords = plan.ends.loc[is_cord, [Ends.device, Ends.side]]
        codes, names = pd.factorize(cords[Ends.device])
        self._sides = dict(zip(names, joined(codes, cords[Ends.side], len(names), lambda _: "both sides"), strict=True))
        self._right = document.left + _ELEVATION_WIDTH + 20
        self._routes: dict[str, list[list[str]]] = defaultdict(list)
        for route in plan.routes.loc[plan.routes[Routes.way] != "same-rack", ROUTE_COLUMNS].to_numpy().tolist():
            self._routes[route[0]].append(route)
            self._routes[route[2]].append(route)

    def add(self, picks: pd.DataFrame, later: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
        """Gives each rack's page. `later` will hold, for each kind of sheet, the racks' pages of that kind."""
        document, pages = self._document, dict[str, int]()
        table = pick_table(document, picks, self._right, "Picked")
        pick_rows = {picks[Picks.rack].iloc[rows.start]: rows for rows in stretches_of(picks[Picks.rack])}
        racks = {row[Racks.rack]: row for row in self._plan.racks.to_dict("records")}
        for rows in stretches_of(self._device[Devices.rack]):
            name = self._device[Devices.rack][rows.start]
            rack = racks[name]
            about = (
                "elevation and pick list",
                rack[Racks.room],
                f"{rack[Racks.height_u]} U",
                counted(len(rows), "device"),
            )
            start_rack(document, pages, "Racks", name, f"Rack {name}", DOT.join(filter(None, about)))
            document.draw(partial(self._draw_elevation, rack[Racks.height_u], rack[Racks.blocked_u], rows))
            document.place(FlowBlock(_MAP_HEIGHT + 20, partial(self._draw_place, name, later)))
            if name in pick_rows:
                heading = FlowBlock(20, self._draw_pick_heading)
                document.place_rows(table, pick_rows[name], [heading], heading)
        return pages

    def _draw_pick_heading(self, top: float) -> None:
        pen = self._document.pen
        width = pen.text(self._right, top + 15, "Pick list", 11, "Bold", NAVY)
        pen.text(self._right + width + 8, top + 15, "with the cables that are pulled from this rack", 8, color=GRAY)

    def _draw_place(self, rack: str, later: Mapping[str, Mapping[str, int]], top: float) -> None:
        document, pen = self._document, self._document.pen
        width = document.left + document.width - self._right
        self._floor.draw_locator((self._right, top, width, _MAP_HEIGHT), rack, self._routes[rack])
        pen.box(self._right, top, width, _MAP_HEIGHT, stroke=RULE)
        y, x = top + _MAP_HEIGHT + 11, self._right + width
        pen.text(self._right, y, "This rack is red; the ways and far racks of its cables are blue.", 8, color=GRAY)
        for kind, pages in reversed(list(later.items())):
            if rack in pages:
                taken = pen.text(x, y, f"{kind}: page {pages[rack]:,}", 8, "SemiBold", NAVY, "right")
                pen.link(x - taken, y - 8, taken, 11, pages[rack])
                x -= taken + 14

    def _draw_elevation(self, height_u: int, blocked: str, rows: range) -> None:
        document, pen, device = self._document, self._document.pen, self._device
        # A device that takes no U is drawn below the rack.
        upright = [row for row in rows if not device[Devices.height_u][row]]
        u_points = min(_TALLEST_U, (document.bottom - document.top - 4) / (height_u + 1.5 * len(upright)))
        left, width = document.left + _NUMBERS_WIDTH, _ELEVATION_WIDTH - _NUMBERS_WIDTH
        floor = document.top + u_points * height_u
        pen.rules(left, width, (floor - u_points * u for u in range(1, height_u)), RULE, 0.25)
        size = min(7, u_points * 0.8)
        numbers = (pen.set(f"{u:02}", size) for u in range(height_u, 0, -1))
        pen.column(document.left + 3, document.top + u_points / 2 + size * 0.35, u_points, numbers, GRAY)
        for u in blocked_units(blocked, height_u):
            pen.box(left, floor - u_points * u, width, u_points, AMBER)
            pen.text(left + 16, floor - u_points * (u - 0.5) + size * 0.35, "blocked", size, color=GRAY)
        for row in rows:
            height = u_points * max(device[Devices.height_u][row], 1)
            is_upright = row in upright
            bottom = floor + u_points * (1.5 * (upright.index(row) + 1) if is_upright else 1 - device[Devices.u][row])
            if is_upright:
                pen.text(document.left + 3, bottom - u_points / 2 + size * 0.35, "0U", size, color=GRAY)
            lane, lanes = (0, 1) if is_upright else (self._lane[row], self._lanes[row])
            self._draw_device(row, left + lane * width / lanes, bottom - height, width / lanes, height)
        pen.boxes([(left, document.top)], width, u_points * height_u, stroke=NAVY, thickness=1.2)

    def _draw_device(self, row: int, left: float, top: float, width: float, height: float) -> None:
        pen, device = self._document.pen, self._device
        is_existing = device[Devices.status][row] == "existing"
        pen.box(left, top, width, height, WHITE if is_existing else _FILLS.get(device[Devices.role][row], SKY), GRAY)
        tick = min(7, height - 3)
        if not is_existing:
            pen.box(left + 4, top + (height - tick) / 2, tick, tick, WHITE, BLACK)
        name, room, middle = device[Devices.device][row], width - 20, top + height / 2
        cabled = f"cabled at {self._sides[name]}" if name in self._sides else ""
        about = ", ".join(filter(None, (device[Devices.model][row], cabled, "existing" * is_existing)))
        if width < _ELEVATION_WIDTH / 2:  # beside others, with no room for the rest
            about = "existing" if is_existing else device[Devices.model][row] if height >= 17 else ""
        if height >= 17:
            size = min(10, height * 0.42)
            pen.text(left + 16, middle - 1, name, size, "SemiBold", within=room)
            pen.text(left + 16, middle + size * 0.85, about, size * 0.85, color=GRAY, within=room)
        else:
            size = min(height * 0.75, (room - 6) / (pen.width(name, 1, "SemiBold") + pen.width(about, 0.9)))
            pen.text(left + 16, middle + size * 0.35, name, size, "SemiBold")
            pen.text(left + width - 4, middle + size * 0.35, about, size * 0.9, color=GRAY, align="right")
