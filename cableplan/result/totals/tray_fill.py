"""How full the finished cabling makes the trays."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from cableplan.core.plan_tables import Cables, Routes, Segments
from cableplan.core.rows import index_of
from cableplan.core.tables import Floats, Ints
from cableplan.result.plan import Plan

FIRST_FILL, MOST_FILL = 0.25, 0.5  # TIA-569's limits for a tray: as first installed, and ever
_BRUSHES_M = 0.002  # a route that uses no more of a segment only passes its end


class SegmentUse:
    """Which segments each route uses: all of those in its middle, and a stretch of its first and its last."""

    def __init__(self, plan: Plan) -> None:
        self.routes, self.size = plan.routes, len(plan.segments)
        self.path, written = pd.factorize(plan.routes[Routes.segments].to_numpy())
        paths = [np.array(text.split(";") if text else [], np.int64) for text in written]
        middles = [path[1:-1] for path in paths]
        columns = np.concatenate([np.empty(0, np.int64), *middles])
        starts = np.cumsum([0, *map(len, middles)])
        self.middles = csr_array((np.ones(len(columns)), columns, starts), shape=(len(paths), self.size))
        ends = [(path[0] if len(path) else -1, path[-1] if len(path) > 1 else -1) for path in paths]
        segment = np.array(ends, np.int64).reshape(-1, 2)[self.path].ravel()
        low = plan.routes[[Routes.first_from_m, Routes.last_from_m]].to_numpy().ravel()
        high = plan.routes[[Routes.first_to_m, Routes.last_to_m]].to_numpy().ravel()
        used = np.flatnonzero((segment >= 0) & (high - low > _BRUSHES_M))
        self.route, self.segment, self.low, self.high = used // 2, segment[used], low[used], high[used]

    def peaks(self, load: Floats) -> Floats:
        """For each segment, the most of the routes' loads that it carries at one point."""
        segment, at = np.tile(self.segment, 2), np.concatenate([self.low, self.high]).round(3)
        change = np.concatenate([load[self.route], -load[self.route]])
        order = np.lexsort((change, at, segment))  # Cables leave before others join at the same point.
        peaks = np.zeros(self.size)
        np.maximum.at(peaks, segment[order], np.cumsum(change[order]))
        return np.asarray(peaks + self.middles.T @ np.bincount(self.path, load, self.middles.shape[0]), np.float64)

    def matrix(self) -> csr_array:
        """Routes by segments."""
        ends = csr_array((np.ones(len(self.route)), (self.route, self.segment)), shape=(len(self.routes), self.size))
        return csr_array(self.middles[self.path] + ends)


def fill_trays(plan: Plan) -> pd.DataFrame:
    """The segments with their fill: the cables' cross-sections over the tray's."""
    route = route_of_cables(plan)
    area = np.nan_to_num(np.pi * (plan.cables[Cables.diameter_mm].to_numpy() / 2000) ** 2)
    load = np.bincount(route[route >= 0], area[route >= 0], len(plan.routes)).astype(np.float64)
    fill = SegmentUse(plan).peaks(load) / (plan.segments[Segments.width_m] * plan.segments[Segments.depth_m])
    return plan.segments.assign(**{Segments.fill: fill.round(4)})


def route_of_cables(plan: Plan) -> Ints:
    return index_of(plan.routes[Routes.route], plan.cables[Cables.route])
