"""Putting whole columns into words, as the deliverables print them."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from math import isnan

import numpy as np
import pandas as pd

from cableplan.core.rows import ColumnLike, group_ids, index_of
from cableplan.core.tables import Ints, Texts, Values, texts
from cableplan.core.words import padded

FORMULA_STARTS = ("=", "+", "-", "@")  # A spreadsheet runs a cell of a CSV file that begins so.
DOT = "  \N{MIDDLE DOT}  "
_NUMBERED = re.compile(r"(.*?)(\d+)")


def worded(words: Callable[..., str], *columns: ColumnLike) -> Texts:
    """`words` for each row of the columns. It is called once for each distinct row."""
    arrays = [np.asarray(column) for column in columns]
    ids, first = group_ids(*arrays)
    return texts(map(words, *(array[first].tolist() for array in arrays)))[ids]


def joined(groups: Ints, values: ColumnLike, count: int, join: Callable[[list[str]], str] = ", ".join) -> Texts:
    """For each of `count` groups, its distinct values in order. An empty value, or one in group -1, is left out."""
    values = np.asarray(values)
    _, rows = group_ids(groups, values)  # each value once in its group
    rows = rows[(groups[rows] >= 0) & (values[rows] != "")]
    rows = rows[np.argsort(groups[rows], kind="stable")]

    # Most groups have one value, which needs no joining. Only the others take a call each.
    result = np.full(count, "", object)
    result[groups[rows]] = values[rows]
    sizes = np.bincount(groups[rows], minlength=count)
    listed, several = values[rows].tolist(), sizes > 1
    stops = zip(sizes.cumsum()[several].tolist(), sizes[several].tolist(), strict=True)
    result[several] = [join(listed[stop - size : stop]) for stop, size in stops]
    return result


def coded(values: Values) -> tuple[Ints, Values]:
    """Each value's place among the distinct ones, or -1 for NaN and None; and the distinct ones.

    The places take the fewest bytes that hold them, which for most columns is an eighth of what the values took.
    """
    codes, distinct = pd.factorize(values)
    return codes.astype(np.min_scalar_type(-1 - len(distinct))), distinct


def stretches_of(values: ColumnLike) -> list[range]:
    """The stretches of rows that have one value."""
    starts = np.flatnonzero(np.diff(pd.factorize(np.asarray(values))[0], prepend=-1)).tolist()
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(values)], strict=False)]


def natural_order(labels: ColumnLike) -> Ints:
    """Ranks that put port 2 before port 10."""
    ranked = sorted(set(labels), key=lambda label: (padded(label), label))
    return index_of(ranked, labels)


def spans(names: Iterable[str]) -> str:
    """Such as "1 to 4, 7, OSFP1 to OSFP3"."""

    def series(item: tuple[int, str]) -> tuple[str, int | None]:
        """Consecutive names share their stem, and their number less their position."""
        match = _NUMBERED.fullmatch(item[1])
        return (match[1], int(match[2]) - item[0]) if match else (item[1], None)

    stretches = ([name for _, name in items] for _, items in groupby(enumerate(names), series))
    return ", ".join(
        f"{stretch[0]} to {stretch[-1]}" if len(stretch) > 2 else ", ".join(stretch) for stretch in stretches
    )


def with_commas(lists: ColumnLike) -> Texts:
    """The plan's tables put semicolons between the names in a cell."""
    return worded(lambda names: names.replace(";", ", "), lists)


def phrase(*words: str) -> str:
    return " ".join(filter(None, words))


def decibels(loss: float) -> str:
    return "" if isnan(loss) else f"{loss:.2f}"


def media_name(media: str) -> str:
    """A kind of cable or a medium, with an acronym in capitals."""
    return media.upper() if len(media) == 3 else media
