"""Rows of a table as `--json` prints them."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from cableplan.core.tables import records

Facts = dict[str, Any]


def where(frame: pd.DataFrame, column: str, values: Iterable[object]) -> list[Facts]:
    return records(frame[frame[column].isin(list(values))])
