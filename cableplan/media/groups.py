"""Finding the connected groups of cages, and sorting them into kinds that need solving only once.

Groups of one shape differ only in their lengths. Groups of one kind are alike in those too, once rounded up.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.library import Catalog
from cableplan.core.graphs import components
from cableplan.core.rows import group_ids, rank_within
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Bools, Floats, Ints, Values
from cableplan.media.shared_parts import least


class Members(NamedTuple):
    """The rows of a table, gathered group by group."""

    group: Ints  # of each row of the table
    rows: Ints  # the table's rows, sorted by group
    start: Ints  # of each group in rows, with one more for the end
    local: Ints  # for each row of the table, its position in its group

    @classmethod
    def gather(cls, group: Ints) -> "Members":
        return cls(
            group, np.argsort(group, kind="stable"), np.append(0, np.cumsum(np.bincount(group))), rank_within(group)
        )

    def of(self, group: int) -> Ints:
        return self.rows[self.start[group] : self.start[group + 1]]

    def at(self, group: Ints, local: Ints) -> Ints:
        """The table's row for each pair of a group and a position in it."""
        return np.asarray(self.rows[self.start[group] + local])

    def least(self, values: Ints) -> Ints:
        """For each group, the least of its rows' values."""
        return least(self.group, values)

    def any(self, flags: Bools) -> Bools:
        """For each group, whether any of its rows is flagged."""
        return np.asarray(np.logical_or.reduceat(flags[self.rows], self.start[:-1]))

    def number_within(self, values: Ints) -> Ints:
        """Numbers the distinct values afresh in each group."""
        distinct, first = group_ids(self.group, values)
        return np.asarray(rank_within(self.group[first])[distinct])

    def number_alike(self, codes: Ints) -> Ints:
        """Numbers the groups so that two share a number when their rows have the same codes in the same order."""
        data, bounds = codes[self.rows].tobytes(), (self.start * codes.itemsize).tolist()
        numbers: dict[bytes, int] = {}
        return np.array(
            [numbers.setdefault(data[bounds[n] : bounds[n + 1]], len(numbers)) for n in range(len(bounds) - 1)],
            np.int64,
        )


class Groups(NamedTuple):
    wires: Members
    cages: Members
    shape: Ints  # for each group: equal where all but the lengths are
    kind: Ints  # for each group: equal where the lengths are too
    examples: Ints  # a group of each kind


def connect(wires: pd.DataFrame, cages: int) -> tuple[Members, Members]:
    """The wires and the cages of each group."""
    a = wires[Wires.a_cage].to_numpy()
    group = components(a, wires[Wires.z_cage].to_numpy(), cages)
    return Members.gather(group[a]), Members.gather(group)


def sort_into_kinds(
    wires: Members,
    cages: Members,
    ends: tuple[Ints, Ints],
    cage_traits: Sequence[Values],
    wire_traits: Sequence[Values],
    steps: Floats,
) -> Groups:
    """`ends` has each wire's two cages. A trait is a column that must match; `steps` has a row for each length."""
    cage_code, _ = group_ids(cages.local, *cage_traits)
    shape = wires.number_alike(group_ids(*(cage_code[end] for end in ends), *wire_traits)[0])
    kind, examples = group_ids(shape, wires.number_alike(group_ids(*steps)[0]))
    return Groups(wires, cages, shape, kind, examples)


def catalog_lengths(catalog: Catalog) -> Floats:
    """Lengths between the same two of the catalog's lengths and reaches get the same parts."""
    sold = {sold.length_m for cable in (*catalog.cables, *catalog.trunks) for sold in cable.sold}
    legs = {cable.leg_m for cable in catalog.cables if cable.leg_m}
    reaches = {reach for module in catalog.modules for reach in module.reach_m.values()}
    return np.array([*sorted(sold | legs | reaches), np.finfo(float).max, np.inf])
