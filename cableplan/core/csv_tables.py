"""Tables as CSV, the same byte for byte on every machine."""

import csv
from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import StringIO
from pathlib import Path

import pandas as pd

from cableplan.core.tables import Values, texts

_ROWS_AT_ONCE = 50_000


def write_table(frame: pd.DataFrame, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(_chunks(frame))


def table_digest(frame: pd.DataFrame) -> str:
    """The SHA-256 of the file that `write_table` would write."""
    digest = sha256()
    for chunk in _chunks(frame):
        digest.update(chunk)
    return digest.hexdigest()


def _chunks(frame: pd.DataFrame) -> Iterator[bytes]:
    yield _lines([frame.columns])
    columns = [frame[name].to_numpy() for name in frame.columns]
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        yield _lines(zip(*(_cells(values[start : start + _ROWS_AT_ONCE]) for values in columns), strict=True))


def _lines(rows: Iterable[Iterable[str]]) -> bytes:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _cells(values: Values) -> list[str]:
    """Numbers repeat so much that each is formatted once. NaN gets code -1, which picks the empty cell."""
    if values.dtype != object:
        codes, distinct = pd.factorize(values)
        values = texts([*(f"{number:.12g}" for number in distinct.tolist()), ""])[codes]
    return list(values.tolist())
