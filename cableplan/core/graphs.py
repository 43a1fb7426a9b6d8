"""Connected groups."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from cableplan.core.tables import Ints


def components(a: Ints, z: Ints, size: int) -> Ints:
    """For each of `size` nodes, the number of its connected group, given the two ends of each edge."""
    graph = coo_array((np.ones(len(a)), (a, z)), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)
