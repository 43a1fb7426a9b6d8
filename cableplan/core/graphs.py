"""Connected groups and shortest paths. A graph is given as the two ends of each edge, with nodes numbered from 0.

Importing scipy takes longer than most plans spend here, so only a large search does it.
"""

from collections import deque
from heapq import heappop, heappush
from math import inf

import numpy as np

from cableplan.core.tables import Floats, Ints

_SCIPY_PAYS_FROM = 500_000  # sources x edges; Python searches so many in about half of scipy's import time


def components(a: Ints, z: Ints, size: int) -> Ints:
    """For each of `size` nodes, the number of its connected group. Groups are in the order of their lowest nodes."""
    root = np.arange(size)  # the lowest node that each is known to be joined to
    # Each round hangs every root under the lowest root beside it. Two rounds at least halve the unfinished roots.
    while len(a):
        np.minimum.at(root, np.maximum(a, z), np.minimum(a, z))
        while not np.array_equal(above := root[root], root):
            root = above
        a, z = root[a], root[z]
        is_between_groups = a != z
        a, z = a[is_between_groups], z[is_between_groups]
    is_root = root == np.arange(size)
    return np.cumsum(is_root, dtype=np.int64)[root] - 1


def edges_from(a: Ints, z: Ints, size: int, sources: Ints) -> Floats:
    """For each node, the fewest edges between it and any of the sources; infinite if it reaches none."""
    neighbors: list[list[int]] = [[] for _ in range(size)]
    for one, other in zip(a.tolist(), z.tolist(), strict=True):
        neighbors[one].append(other)
        neighbors[other].append(one)
    count = dict.fromkeys(sources.tolist(), 0)
    waiting = deque(count)
    while waiting:
        node = waiting.popleft()
        for neighbor in neighbors[node]:
            if neighbor not in count:
                count[neighbor] = count[node] + 1
                waiting.append(neighbor)
    return np.array([count.get(node, inf) for node in range(size)], np.float64)


def shortest_paths(a: Ints, z: Ints, lengths: Floats, size: int, sources: Ints) -> tuple[Floats, Ints]:
    """A row for each source: the distance to each node, and the node before it on the way, negative if none is.

    Edges lead from `a` to `z` only, and none may be given twice.
    """
    if len(sources) * len(a) >= _SCIPY_PAYS_FROM:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        graph = csr_array((lengths, (a.astype(np.int32), z.astype(np.int32))), shape=(size, size))
        distances, previous = dijkstra(graph, indices=sources, return_predecessors=True)
        return distances, previous.astype(np.int64)
    leaving: list[list[tuple[int, float]]] = [[] for _ in range(size)]
    for start, end, length in zip(a.tolist(), z.tolist(), lengths.tolist(), strict=True):
        leaving[start].append((end, length))
    found = np.empty((len(sources), size)), np.empty((len(sources), size), np.int64)
    for row, source in enumerate(sources.tolist()):
        found[0][row], found[1][row] = _dijkstra(leaving, source)
    return found


def _dijkstra(leaving: list[list[tuple[int, float]]], source: int) -> tuple[list[float], list[int]]:
    """Breaks ties as scipy has since 1.16, so that a route does not depend on which of the two found it.

    Of equally near nodes the highest-numbered is visited first, and only a shorter path replaces a known one.
    """
    distances, previous = [inf] * len(leaving), [-1] * len(leaving)
    distances[source] = 0.0
    heap = [(0.0, -source)]
    while heap:
        distance, negated = heappop(heap)
        node = -negated
        if distance > distances[node]:
            continue  # A shorter path to it was found after this one.
        for neighbor, length in leaving[node]:
            if (further := distance + length) < distances[neighbor]:
                distances[neighbor], previous[neighbor] = further, node
                heappush(heap, (further, -neighbor))
    return distances, previous
