"""Tables as CSV, the same byte for byte on every machine."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby
from pathlib import Path

import pandas as pd

from cableplan.core.tables import Values, texts

_ROWS_AT_ONCE = 5_000
_SPECIAL = frozenset(',"\r\n')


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
    """Joining the cells is several times as fast as the csv module. It also quotes a lone CR, as that does not."""
    assert len(frame.columns) > 1, "an empty cell alone would be an empty line"
    yield (",".join(_quoted(list(frame.columns))) + "\n").encode()
    columns = [column.to_numpy() for _, column in frame.items()] if len(frame) else []
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        count = min(_ROWS_AT_ONCE, len(frame) - start)
        cells = _constants_joined([_cells(values[start : start + count]) for values in columns], count)
        yield ("\n".join(map(",".join, zip(*cells, strict=True))) + "\n").encode()


def _constants_joined(columns: list[list[str]], count: int) -> Iterator[list[str]]:
    """Most columns say one thing in all these rows. Such neighbors are joined once, and not in every row."""
    for is_constant, neighbors in groupby(columns, lambda cells: len(cells) == 1):
        if is_constant:
            yield [",".join(cell for (cell,) in neighbors)] * count
        else:
            yield from neighbors


def _cells(values: Values) -> list[str]:
    """Only the first, if all are the same."""
    if values.dtype == object:
        cells = values.tolist()
        if pd.api.types.infer_dtype(values, skipna=False) != "string":
            cells = ["" if cell is None else str(cell) for cell in cells]
        is_constant = cells[0] == cells[-1] and cells.count(cells[0]) == len(cells)
        return _quoted(cells[:1] if is_constant else cells)
    # Numbers repeat so much that each is formatted once. NaN gets code -1, which picks the empty cell.
    codes, distinct = pd.factorize(values)
    written = texts([*(f"{number:.12g}" for number in distinct.tolist()), ""])
    return list(written[codes[:1] if codes.min() == codes.max() else codes].tolist())


def _quoted(cells: list[str]) -> list[str]:
    whole = "".join(cells)
    if not any(character in whole for character in _SPECIAL):
        return cells
    doubled = {cell: cell.replace('"', '""') for cell in set(cells) if not _SPECIAL.isdisjoint(cell)}
    quoted = {cell: f'"{text}"' for cell, text in doubled.items()}
    return list(map(quoted.get, cells, cells))
