"""Shortest ways along the trays that carry one pathway."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from cableplan.core.tables import Floats, Ints, number_rows
from cableplan.floor.network import Segment

_SOURCES_AT_ONCE = 256  # bounds the memory of the distance matrix


@dataclass(frozen=True)
class Entries:
    """Where each of some points on the floor enters the trays."""

    segment: Ints  # -1 where no tray is near enough
    offset: Floats  # from the point to the tray, seen from above
    along: Floats  # from the segment's start
    height: Floats


@dataclass(frozen=True)
class Ways:
    length: Floats  # infinite where the trays do not connect
    path: Ints  # a position in paths
    paths: list[tuple[int, ...]]  # the segments used


class Router:
    def __init__(self, segments: Sequence[Segment], pathway: str) -> None:
        self.segments = segments
        junctions = {point: n for n, point in enumerate(dict.fromkeys(p for s in segments for p in (s.start, s.end)))}
        self.ends = np.array([(junctions[s.start], junctions[s.end]) for s in segments])
        self.lengths = np.array([segment.length for segment in segments])
        self.usable = [n for n, segment in enumerate(segments) if pathway in segment.carries]
        self.between: dict[tuple[int, int], int] = {}
        for n in reversed(self.usable):  # of two trays in one place, the one written first is used
            start, end = self.ends[n].tolist()
            self.between[start, end] = self.between[end, start] = n
        edges = np.array(list(self.between), np.int32).reshape(-1, 2)
        weights = self.lengths[list(self.between.values())]
        self.graph = csr_array((weights, (edges[:, 0], edges[:, 1])), shape=(len(junctions),) * 2)

    def enter(self, xy: Floats) -> Entries:
        """Each point goes to the nearest tray that is within its own `max_offset`."""
        entries = Entries(np.full(len(xy), -1), *(np.full(len(xy), np.nan) for _ in range(3)))
        level = np.array([n for n in self.usable if self.segments[n].start[:2] != self.segments[n].end[:2]])
        if not len(level):
            return entries
        lines = np.array([shapely.LineString([self.segments[n].start[:2], self.segments[n].end[:2]]) for n in level])
        limits = np.array([self.segments[n].tray.keys.max_offset for n in level]) + 1e-6
        points = np.asarray(shapely.points(xy))
        line, point = shapely.STRtree(points).query(lines, "dwithin", limits)
        offset = shapely.distance(lines[line], points[point]).round(6)
        order = np.lexsort((line, offset, point))
        best = order[np.unique(point[order], return_index=True)[1]]
        line, point = line[best], point[best]
        entries.segment[point] = level[line]
        entries.offset[point] = offset[best]
        entries.along[point] = shapely.line_locate_point(lines[line], points[point])
        entries.height[point] = [self.segments[n].start[2] for n in level[line]]
        return entries

    def connect(self, entries: Entries, a: Ints, z: Ints) -> Ways:
        """The way between each pair of entries. A way leaves a segment by whichever end makes it shortest."""
        exits = self.ends[entries.segment]
        to_exit = np.stack([entries.along, self.lengths[entries.segment] - entries.along], axis=1)
        length = np.full(len(a), np.inf)
        path = np.zeros(len(a), np.int64)
        paths: list[tuple[int, ...]] = []
        starts = np.unique(entries.segment[a])
        for batch in np.array_split(starts, max(1, -(-len(starts) // _SOURCES_AT_ONCE))):
            rows = np.flatnonzero(np.isin(entries.segment[a], batch))
            start, finish = a[rows], z[rows]
            sources = np.unique(self.ends[batch])
            distances, before = dijkstra(self.graph, indices=sources, return_predecessors=True)
            source = np.searchsorted(sources, exits[start])
            totals = distances[source[:, :, None], exits[finish][:, None, :]]
            totals = (totals + to_exit[start][:, :, None] + to_exit[finish][:, None, :]).reshape(-1, 4)
            best, each = totals.round(6).argmin(axis=1), np.arange(len(rows))
            first, last = entries.segment[start], entries.segment[finish]
            direct = np.abs(entries.along[start] - entries.along[finish])
            length[rows] = np.where(first == last, direct, totals[each, best])
            numbers, examples = number_rows(first, last, best)
            path[rows] = numbers + len(paths)
            for row in examples.tolist():
                middle = self._walk(before[source[row, best[row] // 2]], int(exits[finish[row], best[row] % 2]))
                ends = int(first[row]), int(last[row])
                paths.append(ends[:1] if ends[0] == ends[1] else tuple(dict.fromkeys((ends[0], *middle, ends[1]))))
        return Ways(length, path, paths)

    def _walk(self, before: Ints, junction: int) -> list[int]:
        used = []
        while (previous := int(before[junction])) >= 0:
            used.append(self.between[previous, junction])
            junction = previous
        return used[::-1]
