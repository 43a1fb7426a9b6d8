"""Finding, grouping and matching rows that are held as arrays, with no loop over them.

A row is named by its position, and -1 is no row.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from cableplan.core.tables import Cell, Ints, Values

ColumnLike: TypeAlias = "Values | pd.Series[Any] | pd.Index[Any] | Sequence[Any]"


def index_of(keys: ColumnLike, values: ColumnLike) -> Ints:
    """The position of each value among unique keys, or -1."""
    return np.asarray(pd.Index(keys, dtype=object).get_indexer(pd.Index(values, dtype=object)), np.int64)


def index_of_rows(keys: Sequence[ColumnLike], values: Sequence[ColumnLike]) -> Ints:
    """`index_of`, for a unique key of several columns."""
    # The keys come first and are all distinct, so each one's id is its position.
    count = len(keys[0])
    ids = group_ids(*(np.concatenate(pair) for pair in zip(keys, values, strict=True)))[0][count:]
    return np.where(ids < count, ids, -1)


def group_ids(*columns: "Values | pd.Series[Any]") -> tuple[Ints, Ints]:
    """Gives equal rows one id, from 0 in order of appearance. Returns each row's id, and each id's first row.

    Work out something for the first rows alone, and `result[ids]` has it for all.
    """
    ids = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        codes, distinct = pd.factorize(column)  # NaN gets -1, so there is one more code than distinct values
        ids = pd.factorize(ids * (len(distinct) + 1) + codes)[0].astype(np.int64)
    # Ids appear in order, so a first row is one at which the highest id so far goes up.
    return ids, np.flatnonzero(np.diff(np.maximum.accumulate(ids), prepend=-1))


def rank_within(groups: Ints) -> Ints:
    """For each row, how many earlier rows are in its group."""
    order, rank = np.argsort(groups, kind="stable"), np.empty(len(groups), np.int64)
    in_order = groups[order]
    rank[order] = np.arange(len(groups)) - np.searchsorted(in_order, in_order)
    return rank


def match_rows(columns: Sequence[ColumnLike], others: Sequence[ColumnLike]) -> Ints:
    """For each row of the columns, a row of the others that equals it, or -1. No row is given twice."""
    count = len(columns[0])
    ids, _ = group_ids(*(np.concatenate(both) for both in zip(columns, others, strict=True)))
    # The nth of some equal rows matches the nth of them on the other side.
    own, other = (side * len(ids) + rank_within(side) for side in (ids[:count], ids[count:]))
    return np.asarray(pd.Index(other).get_indexer(pd.Index(own)), np.int64)


def take(values: ColumnLike, rows: Ints, missing: Cell) -> Values:
    """The values at these rows, and `missing` where the row is -1."""
    return np.append(values, missing)[rows]


def each(values: ColumnLike, function: Callable[[str], Any], dtype: type = object) -> Values:
    """The function of every value, worked out once for each distinct one."""
    codes, distinct = pd.factorize(np.asarray(values, object))
    return np.array([function(value) for value in distinct], dtype)[codes]
