"""Points in a plane, and directions on the floor."""

from math import cos, radians, sin
from typing import Literal

Front = Literal["-y", "+y", "-x", "+x"]
Point = tuple[float, float]


FACING: dict[Front, Point] = {"-y": (0, -1), "+y": (0, 1), "-x": (-1, 0), "+x": (1, 0)}


def turned(point: Point, degrees: float) -> Point:
    """Counterclockwise around the origin."""
    if not degrees:
        return point
    c, s = round(cos(radians(degrees)), 12), round(sin(radians(degrees)), 12)
    return point[0] * c - point[1] * s, point[0] * s + point[1] * c


def moved(point: Point, direction: Point, distance: float) -> Point:
    return round(point[0] + direction[0] * distance, 4) + 0.0, round(point[1] + direction[1] * distance, 4) + 0.0
