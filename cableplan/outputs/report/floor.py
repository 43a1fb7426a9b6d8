"""The drawing of the floor, in meters, with y downward as SVG has it."""

from bisect import bisect_left
from math import atan2, ceil, degrees, floor, isnan, log10
from typing import NamedTuple

from cableplan.core.directions import Point
from cableplan.core.plan_tables import Power
from cableplan.outputs.geometry import Box, FloorPlan, Footprint, Piece, around
from cableplan.result.plan import Plan
from cableplan.result.totals.tray_fill import FIRST_FILL, MOST_FILL

_FILL_STEPS = (0, 0.1, FIRST_FILL, MOST_FILL)
_WATT_STEPS = 5
_MARGIN = 0.6
_LETTER_WIDTH = 0.62  # in ems


class RackShape(NamedTuple):
    name: str
    corners: list[str]  # each as x,y; the front two first
    center: str
    text_angle: float
    text_size: float
    watts: float
    shade: int  # from 0, for no watts


class TrayShape(NamedTuple):
    tray: str
    path: str
    fill: float | None
    shade: int  # from 0, for an empty tray


class FloorDrawing(NamedTuple):
    view: Box
    racks: list[RackShape]
    trays: list[TrayShape]
    rooms: dict[str, Box]
    watt_step: float
    fill_steps: tuple[float, ...]
    hottest: RackShape
    fullest: TrayShape | None


def floor_drawing(plan: Plan) -> FloorDrawing:
    shapes = FloorPlan(plan)
    watts = plan.power.groupby(Power.rack)[Power.optics_max_w].sum().to_dict()
    step = _round_step(max(watts.values(), default=0) / _WATT_STEPS)
    racks = [_rack(name, footprint, watts.get(name, 0), step) for name, footprint in shapes.racks.items()]
    # Where trays lie above one another, the fullest is drawn last.
    trays = sorted(map(_tray, shapes.pieces.values()), key=lambda tray: tray.fill or 0)
    rooms = {room: _view(shapes.around(names, _MARGIN)) for room, names in shapes.rooms.items() if room}
    view = _view(around([shapes.bounds], _MARGIN * (3 if rooms else 1)))
    hottest, fullest = max(racks, key=lambda rack: rack.watts), trays[-1] if trays and trays[-1].fill else None
    return FloorDrawing(view, racks, trays, rooms, step, _FILL_STEPS, hottest, fullest)


def _round_step(least: float) -> float:
    """The next round number, in whole watts."""
    least = max(least, 2)
    power = 10.0 ** floor(log10(least))
    return next(step * power for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * power >= least)


def _view(box: Box) -> Box:
    """The box as SVG takes it: its top left corner and its size."""
    left, bottom, right, top = box
    return round(left, 3), round(-top, 3), round(right - left, 3), round(top - bottom, 3)


def _point(point: Point) -> str:
    return f"{point[0]:.2f},{-point[1]:.2f}"


def _rack(name: str, footprint: Footprint, watts: float, step: float) -> RackShape:
    """Its name reads from front to rear or the other way, whichever is not upside down."""
    angle = (90 - degrees(atan2(footprint.ahead[1], footprint.ahead[0]))) % 180 - 90
    size = min(footprint.width * 0.4, 0.72 * footprint.depth / (_LETTER_WIDTH * len(name)))
    corners, center = list(map(_point, footprint.corners)), _point((footprint.x, footprint.y))
    return RackShape(name, corners, center, round(angle), size, watts, min(ceil(watts / step), _WATT_STEPS))


def _tray(piece: Piece) -> TrayShape:
    fill = None if isnan(piece.fill) else piece.fill
    path = f"M{_point(piece.start)}L{_point(piece.end)}"
    return TrayShape(piece.tray, path, fill, bisect_left(_FILL_STEPS, fill or 0))
