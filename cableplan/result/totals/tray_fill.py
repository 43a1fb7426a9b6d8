"""How full the finished cabling makes the trays."""

from itertools import chain

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Routes, Segments
from cableplan.core.rows import index_of
from cableplan.core.tables import Floats, Ints, Values
from cableplan.result.plan import Plan

FIRST_FILL, MOST_FILL = 0.25, 0.5  # TIA-569's limits for a tray: as first installed, and ever
_BRUSHES_M = 0.002  # a route that uses no more of a segment only passes its end


class SegmentUse:
    """Which segments each route uses: all of those in its middle, and a stretch of its first and its last."""

    def __init__(self, plan: Plan) -> None:
        self.segment_count = len(plan.segments)
        # Many routes share one path, which is their list of segments.
        self.path_of_route, written = pd.factorize(plan.routes[Routes.segments].to_numpy())
        paths = [list(map(int, text.split(";"))) if text else [] for text in written]
        self.middles = [path[1:-1] for path in paths]
        # Two stretches for each route: of its first segment, and of its last.
        ends = [(path[0] if path else -1, path[-1] if len(path) > 1 else -1) for path in paths]
        segment = np.array(ends, np.int64).reshape(-1, 2)[self.path_of_route].ravel()
        low = plan.routes[[Routes.first_from_m, Routes.last_from_m]].to_numpy().ravel()
        high = plan.routes[[Routes.first_to_m, Routes.last_to_m]].to_numpy().ravel()
        used = np.flatnonzero((segment >= 0) & (high - low > _BRUSHES_M))
        self.stretch_route, self.stretch_segment = used // 2, segment[used]
        self.low, self.high = low[used], high[used]

    def peaks(self, load: Floats) -> Floats:
        """For each segment, the most of the routes' loads that it carries at one point."""
        return self._peaks_of_stretches(load) + self._passing_through(load)

    def masks(self) -> Values:
        """For each route, an int in which bit n is set if it uses segment n."""
        of_paths = [sum(1 << segment for segment in middle) for middle in self.middles]
        masks = np.array(of_paths, object)[self.path_of_route]
        np.bitwise_or.at(masks, self.stretch_route, 1 << self.stretch_segment.astype(object))
        return masks

    def _peaks_of_stretches(self, load: Floats) -> Floats:
        """Sweeps along each segment, adding a load where its stretch starts and taking it off where that ends."""
        segment, at = np.tile(self.stretch_segment, 2), np.concatenate([self.low, self.high]).round(3)
        change = np.concatenate([load[self.stretch_route], -load[self.stretch_route]])
        order = np.lexsort((change, at, segment))  # Cables leave before others join at the same point.
        peaks = np.zeros(self.segment_count)
        np.maximum.at(peaks, segment[order], np.cumsum(change[order]))
        return peaks

    def _passing_through(self, load: Floats) -> Floats:
        """The load that each segment carries from end to end."""
        path_load = np.bincount(self.path_of_route, load, len(self.middles))
        segments = np.fromiter(chain.from_iterable(self.middles), np.int64)
        loads = path_load.repeat([len(middle) for middle in self.middles])
        return np.bincount(segments, loads, self.segment_count).astype(np.float64)


def fill_trays(plan: Plan) -> pd.DataFrame:
    """The segments with their fill: the cables' cross-sections over the tray's."""
    route = route_of_cables(plan)
    area = np.nan_to_num(np.pi * (plan.cables[Cables.diameter_mm].to_numpy() / 2000) ** 2)
    load = np.bincount(route[route >= 0], area[route >= 0], len(plan.routes)).astype(np.float64)
    fill = SegmentUse(plan).peaks(load) / (plan.segments[Segments.width_m] * plan.segments[Segments.depth_m])
    return plan.segments.assign(**{Segments.fill: fill.round(4)})


def route_of_cables(plan: Plan) -> Ints:
    """For each cable, a row of the routes, or -1."""
    return index_of(plan.routes[Routes.route], plan.cables[Cables.route])
