"""The longest path between two hosts of a fabric, in switches and in nanoseconds of cable."""

from typing import NamedTuple

import numpy as np

from cableplan.core.rows import group_ids
from cableplan.core.tables import Floats, Ints

_MOST_STEPS = 300_000_000  # of edges looked at, past which the figures are left unknown
_AT_ONCE = 2_000_000


class Edges(NamedTuple):
    a: Ints
    z: Ints
    ns: Floats


class Longest(NamedTuple):
    switches: int
    paths: int  # the fewest equal paths between two switches that are so far apart; parallel links count as one
    ns: float


def longest_in_tiers(hosts: Edges, tiers: list[Edges], nodes: int) -> Longest:
    """In a Clos every leaf is like the first, and the slowest path turns around at some switch."""
    found = _search(hosts, _joined(tiers), nodes, hosts.z[:1])
    assert found
    below: Floats = np.zeros(nodes)
    slowest = 0.0
    # `below` is the slowest path up to each switch. The slowest that turns there joins its two slowest arrivals.
    for tier in (hosts, *tiers):
        lower, upper, ns = _slowest_of_each_pair(tier)
        arriving = (0 if tier is hosts else below[lower]) + ns
        best, second = _two_largest(upper, arriving, nodes)
        slowest, below = max(slowest, float(np.max(best + second))), best
    return Longest(found.switches, found.paths, slowest)


def longest_in_graph(hosts: Edges, links: list[Edges], nodes: int) -> Longest | None:
    """Over the paths with the fewest switches. None if the fabric is too large to search."""
    return _search(hosts, _joined(links), nodes, np.unique(hosts.z))


def _search(hosts: Edges, links: Edges, nodes: int, sources: Ints) -> Longest | None:
    """Breadth first from many leaves at once. Each round adds one switch to every path."""
    # Two hosts on one leaf give the figures to beat.
    _, leaf, ns = _slowest_of_each_pair(hosts)
    last_leg, second = _two_largest(leaf, ns, nodes)
    switches, paths, slowest = 1, 1, max(0.0, float(np.max(last_leg + second)))

    # Edges in both directions, sorted by the switch that they lead to, so that reduceat can gather its arrivals.
    tail, head, delay = _slowest_of_each_pair(_joined([links, Edges(links.z, links.a, links.ns)]))
    order = np.argsort(head, kind="stable")
    tail, delay = tail[order], delay[order]
    heads, starts = np.unique(head[order], return_index=True)

    steps = 0
    for batch in np.array_split(sources, 1 + len(sources) * (len(tail) + nodes) // _AT_ONCE) if len(tail) else ():
        # For each source and switch: the paths that first reach it in this round, and the slowest of them.
        count, time = np.zeros((len(batch), nodes)), np.full((len(batch), nodes), -np.inf)
        count[np.arange(len(batch)), batch], time[np.arange(len(batch)), batch] = 1, last_leg[batch]
        seen, level = count > 0, 1
        while count.any():
            if (steps := steps + len(batch) * len(tail)) > _MOST_STEPS:
                return None
            count[:, heads] = np.add.reduceat(count[:, tail], starts, axis=1)
            time[:, heads] = np.maximum.reduceat(time[:, tail] + delay, starts, axis=1)
            count[seen], time[seen] = 0, -np.inf
            seen, level = seen | (count > 0), level + 1
            if (at_leaf := (count > 0) & np.isfinite(last_leg)).any():
                fewest = int(min(count[at_leaf].min(), 2**62))
                if level > switches or (level == switches and fewest < paths):
                    switches, paths = level, fewest
                slowest = max(slowest, float((time + last_leg)[at_leaf].max()))
    return Longest(switches, paths, slowest)


def _joined(edges: list[Edges]) -> Edges:
    none = Edges(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
    return Edges(*map(np.concatenate, zip(none, *edges, strict=True)))


def _slowest_of_each_pair(edges: Edges) -> Edges:
    pair, first = group_ids(edges.a, edges.z)
    ns = np.zeros(len(first))
    np.maximum.at(ns, pair, edges.ns)
    return Edges(edges.a[first], edges.z[first], ns)


def _two_largest(node: Ints, values: Floats, nodes: int) -> tuple[Floats, Floats]:
    """For each node; minus infinity where it has too few."""
    best, second = np.full(nodes, -np.inf), np.full(nodes, -np.inf)
    order = np.lexsort((-values, node))
    is_best = np.append(True, np.diff(node[order]) > 0)
    best[node[order[is_best]]] = values[order[is_best]]
    np.maximum.at(second, node[order[~is_best]], values[order[~is_best]])
    return best, second
