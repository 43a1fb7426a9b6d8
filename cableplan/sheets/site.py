"""The site's log of what turned out otherwise than planned."""

from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.core.errors import Problem, raise_if_any, suggest
from cableplan.core.rows import each
from cableplan.core.site_pins import EVENTS
from cableplan.core.tables import number, text
from cableplan.core.words import squeezed
from cableplan.sheets import values
from cableplan.sheets.files import read_grids
from cableplan.sheets.headings import Kind, Vocabulary
from cableplan.sheets.locate import find_blocks, no_table
from cableplan.sheets.rows import FromSheet, Rows

_VOCABULARY = Vocabulary(
    {
        "subject": ("subject", "object item"),
        "event": ("event", "eventtype", "change"),
        "value": ("value", "newvalue"),
    }
)
SITE = Kind("site events", ("subject", "event"), _VOCABULARY.match)
_SPELLINGS = {squeezed(event): event for event in EVENTS}


class SheetSite(FromSheet):
    """An event on site."""

    subject = text("What it happened to.")
    event = text("One of EVENTS.")
    value = text("The port, part or length that it gives.")
    length_m = number("The value of a `length`.")


def read_site(path: Path, sheet: str | None, length_unit: str, encoding: str | None = None) -> pd.DataFrame:
    """SheetSite, in the order of the sheet. It may have no rows yet."""
    grids = read_grids(path, sheet, encoding)
    if not (blocks := find_blocks(grids, SITE)):
        raise no_table(str(path), grids, SITE)
    problems: list[Problem] = []
    frames = [_events(Rows(block, problems), length_unit) for block in blocks]
    raise_if_any(problems)
    return SheetSite.concat(frames)


def _events(rows: Rows, length_unit: str) -> pd.DataFrame:
    rows.check_field_counts()
    rows.fault(rows["event"] == "", "event", f"has no event; write one of {', '.join(EVENTS)}")
    event = rows.read("event", _event)
    rows["value"] = each(rows["value"], values.stated)
    for name, (subject, value) in EVENTS.items():
        own = event == name
        rows.fault(own & (rows["subject"] == ""), "subject", f"`{name}` needs a subject; give {subject}")
        if value:
            rows.fault(own & (rows["value"] == ""), "value", f"`{name}` needs a value; give {value}")
        else:
            message = f"`{name}` takes no value; empty the cell, and keep remarks in a column of their own"
            rows.fault(own & (rows["value"] != ""), "value", message)

    written = rows["value"]
    rows["value"] = np.where(event == "port", written, "")
    rows.read("value", values.port)
    rows["value"] = np.where(event == "length", written, "")
    length_m = values.lengths(rows, "value", length_unit)
    no_length = (length_m <= 0) | each(rows["value"], lambda cell: bool(cell) and values.is_no_figure(cell), bool)
    rows.fault(no_length, "value", "is no length; give what the route measures, such as 12.5 m")
    return SheetSite.frame(
        {
            SheetSite.subject: rows.read("subject", str),
            SheetSite.event: event,
            SheetSite.value: each(written, str),
            SheetSite.length_m: length_m,
            **rows.origin(),
        }
    )


def _event(text: str) -> str:
    if squeezed(text) not in _SPELLINGS:
        choices = f"choose from {', '.join(EVENTS)}"
        raise ValueError(f'"{text}" is no event; {suggest(text, EVENTS, choices)}')
    return _SPELLINGS[squeezed(text)]
