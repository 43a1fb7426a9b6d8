"""The distances between the junctions of the trays, in bounded memory."""

from math import ceil

import numpy as np

from cableplan.core.graphs import shortest_paths
from cableplan.core.tables import Floats, Ints
from cableplan.floor.router import Router

_MOST_KEPT = 32_000_000  # distances, which take 256 MB
_MOST_AT_ONCE = 2_000_000  # that one search finds


class JunctionDistances:
    """A table with a row for each junction that has been asked about. When it is full, it starts afresh."""

    def __init__(self, router: Router) -> None:
        self._router, self._junctions = router, router.graph[3]
        self._most_rows = min(self._junctions, max(_MOST_KEPT // self._junctions, 1))
        self._table = np.empty((self._most_rows, self._junctions))  # A row takes no memory until it is filled.
        self._row = np.full(self._junctions, -1)  # of each junction

    def prepare(self, junctions: Ints) -> None:
        """If the table can hold them all, one search for many is quicker than many for a few."""
        if len(distinct := np.unique(junctions)) <= self._most_rows:
            self._fill(distinct)

    def between(self, a: Ints, z: Ints) -> Floats:
        """The two broadcast. Infinite where the trays do not connect."""
        if (rows := self._row[a]).min(initial=0) >= 0:
            return np.asarray(self._table[rows, z])
        # A way is as long in both directions, so the search starts from the end with fewer junctions.
        a, z = sorted((a, z), key=lambda junctions: len(np.unique(junctions)))
        sources, meters = np.unique(a), np.empty(np.broadcast_shapes(a.shape, z.shape))
        for start in range(0, len(sources), self._most_rows):
            batch = sources[start : start + self._most_rows]
            self._fill(batch)
            np.copyto(meters, self._table[self._row[a], z], where=np.isin(a, batch))
        return meters

    def _fill(self, sources: Ints) -> None:
        missing, filled = sources[self._row[sources] < 0], int(self._row.max()) + 1
        if filled + len(missing) > self._most_rows:
            self._row[:] = -1
            missing, filled = sources, 0
        if len(missing):
            self._row[missing] = filled + np.arange(len(missing))
            searches = min(ceil(len(missing) * self._junctions / _MOST_AT_ONCE), len(missing))
            for batch in np.array_split(missing, searches):
                self._table[self._row[batch]] = shortest_paths(*self._router.graph, batch)[0]
