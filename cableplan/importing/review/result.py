"""What a review finds."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from cableplan.core.tables import Table, counts_of, number, records, text, whole

OK, TOO_SHORT, NO_FIT, BAD_PORT, UNCHECKED = "ok", "too-short", "no-fit", "bad-port", "unchecked"
FAULTS = (BAD_PORT, NO_FIT, TOO_SHORT)
VERDICTS = (*FAULTS, UNCHECKED, OK)  # the worst first


class Verdicts(Table):
    """A link, or a row of the list."""

    verdict = text("ok, too-short, no-fit, bad-port or unchecked.")
    why = text("What is wrong or could not be checked, and the remedy.")
    a_module = text("The module that it needs at the list's end A.")
    z_module = text("The same at end Z.")
    max_w = number("Its share of what the modules or plugs at both ends can draw.")


class Reviewed(Verdicts):
    """A row of the list."""

    sheet = text("Its sheet; empty in a CSV file.")
    row = whole("Its number there.")
    tag = text("Its cable's id.")


class Implied(Table):
    """A module that the list's cables need."""

    vendor = text("Its maker, or `generic`.")
    part = text("Its part number.")
    description = text("What it is.")
    quantity = whole("How many the rows without a fault need.")
    not_named = whole("How many of those the list does not name.")
    max_w = number("The most that they all draw; estimated where the maker gives no figure.")


@dataclass(frozen=True)
class Review:
    rows: pd.DataFrame  # Reviewed
    modules: pd.DataFrame  # Implied
    optics_max_w: float  # of the modules and active cables of the rows without a fault
    warnings: list[str]
    notes: list[str]

    @property
    def counts(self) -> dict[str, int]:
        return counts_of(self.rows[Reviewed.verdict], VERDICTS)

    @property
    def has_faults(self) -> bool:
        return bool(self.rows[Reviewed.verdict].isin(FAULTS).any())

    def table(self) -> pd.DataFrame:
        """For scripts. A row's number has its sheet in front where the list has several."""
        rows = self.rows[[Reviewed.row, Reviewed.tag, Reviewed.verdict, Reviewed.why]]
        if self.rows[Reviewed.sheet].nunique() < 2:
            return rows
        return rows.assign(row=(self.rows[Reviewed.sheet] + "!" + rows[Reviewed.row].astype(str)).astype(object))

    def as_json(self) -> dict[str, Any]:
        return {
            "counts": self.counts,
            "rows": records(self.rows[[Reviewed.sheet, Reviewed.row, Reviewed.tag, *Verdicts.columns]]),
            "modules": records(self.modules),
            "optics_max_w": self.optics_max_w,
            "warnings": self.warnings,
            "notes": self.notes,
        }
