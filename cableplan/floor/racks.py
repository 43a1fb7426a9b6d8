"""Racks and where they stand."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import shapely

from cableplan.core.errors import refusal
from cableplan.core.plan_tables import Racks
from cableplan.design.floor_plan import Rack
from cableplan.design.resolved import Design
from cableplan.floor.gaps import Shapes

TOUCH_M = 0.01  # things may seem to overlap by this much through rounding


def footprints(racks: Sequence[Rack], inset: float = 0) -> Shapes:
    """A polygon for each rack."""
    outlines = shapely.polygons(np.array([rack.corners for rack in racks]))
    return np.asarray(shapely.buffer(outlines, -inset, join_style="mitre") if inset else outlines)


def refuse_overlaps(design: Design) -> None:
    racks = design.floor.racks
    boxes = footprints(racks, TOUCH_M)
    tree = shapely.STRtree(boxes)
    for index, box in enumerate(boxes):  # one by one, since a heap of racks has too many pairs to list
        if others := set(tree.query(box, "intersects").tolist()) - {index}:
            one, other = racks[index], racks[min(others)]
            remedy = f"move one (x and y are the center of a rack, or of a row's first, in {design.keys.length_unit})"
            if one.keys.room != other.keys.room:
                remedy = "if each room is measured from its own corner, set the rooms apart in `floor.rooms`"
            raise refusal(other.place, f"rack {other.name} stands on rack {one.name}; {remedy}")


def racks_table(racks: Iterable[Rack]) -> pd.DataFrame:
    return Racks.of_rows(
        {
            Racks.rack: rack.name,
            Racks.x_m: rack.x,
            Racks.y_m: rack.y,
            Racks.height_u: rack.keys.height_u,
            Racks.front: rack.front,
            Racks.angle_deg: rack.angle,
            Racks.width_m: rack.keys.width,
            Racks.depth_m: rack.keys.depth,
            Racks.base_m: rack.keys.base,
            Racks.power_kw: rack.keys.power_kw,
            Racks.room: rack.keys.room,
            Racks.blocked_u: ";".join(map(str, rack.keys.blocked_u)),
        }
        for rack in racks
    )
