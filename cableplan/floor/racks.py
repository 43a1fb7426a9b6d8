"""Racks and where they stand."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import shapely

from cableplan.core.plan_tables import Racks
from cableplan.core.units import RACK_UNIT_M
from cableplan.design.floor_keys import FloorKeys, Front, RackKeys
from cableplan.design.resolved import overridden

Point = tuple[float, float]

FACING: dict[Front, Point] = {"-y": (0, -1), "+y": (0, 1), "-x": (-1, 0), "+x": (1, 0)}
_TOUCH_M = 0.01  # racks may seem to overlap by this much through rounding


@dataclass(frozen=True)
class Rack:
    name: str
    keys: RackKeys
    x: float = 0
    y: float = 0
    front: Front = "-y"

    @property
    def runs_along_x(self) -> bool:
        return self.front.endswith("y")

    @property
    def top(self) -> float:
        return self.keys.base + self.keys.height_u * RACK_UNIT_M

    def side_middle(self, side: str) -> Point:
        reach = self.keys.depth / 2 * (1 if side == "front" else -1)
        dx, dy = FACING[self.front]
        return round(self.x + dx * reach, 4), round(self.y + dy * reach, 4)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        across, deep = self.keys.width / 2, self.keys.depth / 2
        dx, dy = (across, deep) if self.runs_along_x else (deep, across)
        return self.x - dx, self.y - dy, self.x + dx, self.y + dy


def stated_racks(floor: FloorKeys) -> Iterator[Rack]:
    for row in floor.rows:
        keys = overridden(floor.rack, row)
        dx, dy = (keys.width, 0.0) if row.front.endswith("y") else (0.0, keys.width)
        for n, name in enumerate(row.racks):
            yield Rack(name, keys, round(row.x + n * dx, 4), round(row.y + n * dy, 4), row.front)


def first_overlap(racks: Sequence[Rack]) -> tuple[Rack, Rack] | None:
    inset = np.array([_TOUCH_M, _TOUCH_M, -_TOUCH_M, -_TOUCH_M])
    boxes = shapely.box(*(np.array([rack.bounds for rack in racks]) + inset).T)
    tree = shapely.STRtree(boxes)
    for index, box in enumerate(boxes):
        if others := set(tree.query(box).tolist()) - {index}:
            return racks[index], racks[min(others)]
    return None


def racks_table(racks: Iterable[Rack]) -> pd.DataFrame:
    return Racks.of_rows(
        {
            Racks.rack: rack.name,
            Racks.x_m: rack.x,
            Racks.y_m: rack.y,
            Racks.height_u: rack.keys.height_u,
            Racks.front: rack.front,
            Racks.width_m: rack.keys.width,
            Racks.depth_m: rack.keys.depth,
            Racks.base_m: rack.keys.base,
            Racks.power_kw: rack.keys.power_kw,
        }
        for rack in racks
    )
