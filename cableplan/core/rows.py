"""Finding, grouping and matching rows that are held as arrays, with no loop over them.

A row is named by its position, and -1 is no row.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from cableplan.core.tables import Cell, Ints, Values

ColumnLike: TypeAlias = "Values | pd.Series[Any] | pd.Index[Any] | Sequence[Any]"


def index_of(keys: ColumnLike, values: ColumnLike) -> Ints:
    """The position of each value among the keys, or -1. Of a key that is repeated, the first."""
    return index_of_rows([keys], [values])


def index_of_rows(keys: Sequence[ColumnLike], values: Sequence[ColumnLike]) -> Ints:
    """`index_of`, for a key of several columns."""
    count, ids = len(keys[0]), _ids(map(_joined, keys, values))
    # The keys come first, so they have the lowest ids, and any higher one is no key's.
    positions = np.append(_first_rows(ids[:count]), -1)
    return positions[np.minimum(ids[count:], len(positions) - 1)]


def group_ids(*columns: "Values | pd.Series[Any]") -> tuple[Ints, Ints]:
    """Gives equal rows one id, from 0 in order of appearance. Returns each row's id, and each id's first row.

    Work out something for the first rows alone, and `result[ids]` has it for all.
    """
    ids = _ids(columns)
    return ids, _first_rows(ids)


def _first_rows(ids: Ints) -> Ints:
    """Ids appear in order, so a first row is one at which the highest id so far goes up."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(ids), prepend=-1))


def _ids(columns: Iterable["Values | pd.Series[Any]"]) -> Ints:
    ids: Ints | None = None
    for column in columns:
        codes, distinct = pd.factorize(np.asarray(column))
        if ids is not None:
            codes = pd.factorize(ids * (len(distinct) + 1) + codes)[0]
        elif codes.min(initial=0) < 0:  # NaN gets -1, and needs an id like any other value
            codes = pd.factorize(codes)[0]
        ids = codes.astype(np.int64, copy=False)
    assert ids is not None
    return ids


def _joined(*parts: ColumnLike) -> Values:
    # Left to itself, numpy would make a list of text into strings of a fixed width.
    return np.concatenate([np.asarray(part, object if isinstance(part, Sequence) else None) for part in parts])


def rank_within(groups: Ints) -> Ints:
    """For each row, how many earlier rows are in its group."""
    order, rank = np.argsort(groups, kind="stable"), np.empty(len(groups), np.int64)
    in_order = groups[order]
    rank[order] = np.arange(len(groups)) - np.searchsorted(in_order, in_order)
    return rank


def match_rows(columns: Sequence[ColumnLike], others: Sequence[ColumnLike]) -> Ints:
    """For each row of the columns, a row of the others that equals it, or -1. No row is given twice."""
    count = len(columns[0])
    ids = _ids(map(_joined, columns, others))
    # The nth of some equal rows matches the nth of them on the other side.
    own, other = (side * len(ids) + rank_within(side) for side in (ids[:count], ids[count:]))
    return index_of(other, own)


def match_rest(match: Ints, columns: Sequence[Values], others: Sequence[Values]) -> Ints:
    """`match_rows` for the rows that `match` leaves at -1, among the others that it does not give yet."""
    rows, free = np.flatnonzero(match < 0), np.setdiff1d(np.arange(len(others[0])), match)
    found = match_rows([column[rows] for column in columns], [column[free] for column in others])
    more = match.copy()
    more[rows] = take(free, found, -1)
    return more


def take(values: ColumnLike, rows: Ints, missing: Cell) -> Values:
    """The values at these rows, and `missing` where the row is -1."""
    return np.append(values, missing)[rows]


def each(values: ColumnLike, function: Callable[[str], Any], dtype: type = object) -> Values:
    """The function of every value, worked out once for each distinct one."""
    codes, distinct = pd.factorize(np.asarray(values, object))
    return np.array([function(value) for value in distinct], dtype)[codes]
