"""The graph routines against scipy's, down to the numbering of groups and the choice among equal paths."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from cableplan.core import graphs

SAMPLES = Path(__file__).parents[2] / "samples"


def random_graphs(seed, count):
    """With loops, repeated edges and nodes that no edge reaches."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        size = int(random.integers(1, 40))
        yield *random.integers(size, size=(2, random.integers(3 * size))), size


def grids(seed, count):
    """Every other one has its nodes numbered at random."""
    random = np.random.default_rng(seed)
    for number in range(count):
        rows, columns = random.integers(2, 8, size=2)
        node = (random.permutation if number % 2 else np.arange)(rows * columns).reshape(rows, columns)
        yield np.append(node[:-1], node[:, :-1]), np.append(node[1:], node[:, 1:]), node.size


def matrix(a, z, size, lengths=None):
    return csr_array((np.ones(len(a)) if lengths is None else lengths, (a, z)), shape=(size, size))


def test_components_are_numbered_as_scipy_numbers_them():
    size = 20_000
    chains = (np.arange(size), np.arange(size)[::-1], np.random.default_rng(0).permutation(size))
    star = np.full(size, size), np.arange(size), size + 1
    for a, z, nodes in [*random_graphs(1, 200), *grids(2, 20), *((c[:-1], c[1:], size) for c in chains), star]:
        expected = connected_components(matrix(a, z, nodes), directed=False)[1]
        np.testing.assert_array_equal(graphs.components(a, z, nodes), expected)


def test_a_graph_may_be_empty():
    none = np.empty(0, np.int64)
    assert graphs.components(none, none, 0).tolist() == []
    assert graphs.edges_from(none, none, 2, none).tolist() == [np.inf, np.inf]


def test_edges_are_counted_from_the_nearest_source():
    for a, z, size in [*random_graphs(3, 100), *grids(4, 10)]:
        sources = np.arange(0, size, 11)
        expected = dijkstra(matrix(a, z, size), False, sources, unweighted=True, min_only=True)
        np.testing.assert_array_equal(graphs.edges_from(a, z, size, sources), expected)


@pytest.mark.parametrize("choices", [(1.0,), (0.0, 1.0, 2.0), (0.1, 0.2, 0.3, 0.6)])
def test_small_and_large_searches_choose_the_same_of_equal_paths(choices, monkeypatch):
    random = np.random.default_rng(5)
    for a, z, size in [*random_graphs(6, 40), *grids(7, 40)]:
        a, z = np.unique([np.append(a, z), np.append(z, a)], axis=1)
        lengths, sources = random.choice(choices, len(a)), np.arange(size)
        distances, previous = dijkstra(matrix(a, z, size, lengths), indices=sources, return_predecessors=True)
        for threshold in (0, np.inf):
            monkeypatch.setattr(graphs, "_SCIPY_PAYS_FROM", threshold)
            found = graphs.shortest_paths(a, z, lengths, size, sources)
            np.testing.assert_array_equal(found[0], distances)
            np.testing.assert_array_equal(found[1].clip(-1), previous.clip(-1))


def test_an_ordinary_plan_does_not_import_scipy():
    script = (
        "import sys, cableplan\n"
        "for path in sys.argv[1:]: cableplan.plan(cableplan.load_design(path))\n"
        "print('scipy' in sys.modules)"
    )
    designs = [SAMPLES / "colo.yaml", SAMPLES / "two-halls.yaml"]
    assert subprocess.check_output([sys.executable, "-c", script, *designs], text=True).strip() == "False"
