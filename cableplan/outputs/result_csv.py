"""A command's result as a CSV file, which is likely to be opened in a spreadsheet."""

from pathlib import Path

import pandas as pd

from cableplan.core.csv_tables import write_table
from cableplan.outputs.wording import FORMULA_STARTS, worded


def write_result_csv(frame: pd.DataFrame, path: Path) -> None:
    """Its text comes from other people's files, so a cell that a spreadsheet would run gets an apostrophe."""
    safe = {
        name: column if pd.api.types.is_numeric_dtype(column) else worded(_as_text, column.fillna(""))
        for name, column in frame.items()
    }
    write_table(pd.DataFrame(safe), path)


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
