"""The events that a revision is planned with: those of its baseline, brought up to date from the `site` sheet.

A sheet may keep its old rows or start afresh. A row that the baseline already has is not looked up again, as its
cable may have another id by now and its port no link.
"""

from collections.abc import Iterator, Sequence

import pandas as pd

from cableplan.core.errors import InputError, Problem, raise_if_any, refusal
from cableplan.design.resolved import Design
from cableplan.planner.site.events import HOLDS, LAPSED, Event, folded
from cableplan.planner.site.subjects import Subjects
from cableplan.result.plan import Plan
from cableplan.sheets.rows import place_of
from cableplan.sheets.site import SheetSite


def brought_up_to_date(log: list[Event], sheet: pd.DataFrame, design: Design, baseline: Plan) -> list[Event]:
    """Raises InputError with every row that names nothing."""
    subjects, problems = Subjects(design, baseline), list[Problem]()
    for row in _latest_rows(list(_rows(sheet, baseline.manifest.revision + 1))):
        try:
            log = _with_cleared(log, row, subjects) if row.event == "cleared" else _with_row(log, row, subjects)
        except InputError as error:
            problems += error.problems
    raise_if_any(problems)
    return log


def _rows(sheet: pd.DataFrame, revision: int) -> Iterator[Event]:
    for row in range(len(sheet)):
        subject, event, value = (
            sheet[name].iloc[row] for name in (SheetSite.subject, SheetSite.event, SheetSite.value)
        )
        cells = place_of(sheet, row, SheetSite.subject), place_of(sheet, row, SheetSite.value)
        yield Event(subject, event, value, revision, *cells, length_m=float(sheet[SheetSite.length_m].iloc[row]))


def _latest_rows(rows: Sequence[Event]) -> Iterator[Event]:
    """Of the rows with one subject and event, the last; and not that if a later row clears the subject."""
    last = {row.written: number for number, row in enumerate(rows)}
    for number, row in enumerate(rows):
        is_cleared = row.event != "port" and last.get(("cleared", folded(row.subject)), -1) > number
        if last[row.written] == number and not is_cleared:
            yield row


def _with_row(log: Sequence[Event], row: Event, subjects: Subjects) -> list[Event]:
    known = [each for each in log if each.written == row.written and _has_same_value(each, row)]
    if known:
        located = known[0]._replace(subject_cell=row.subject_cell, value_cell=row.value_cell)
        return [located if each is known[0] else each for each in log]
    event = subjects.resolved(row)
    if event.event == "port" and not subjects.has_link(event.device, event.name):
        return _with_second_move(log, event)
    if event.event == "equivalent" and not event.replaced and all(each.to != event.name for each in log):
        raise refusal(row.subject_cell, f"the baseline has no {event.name}; give a part or family of its BOM")
    others = [each for each in log if each.written != event.written]
    return [*(each._replace(state=LAPSED) if _supersedes(event, each) else each for each in others), event]


def _supersedes(event: Event, earlier: Event) -> bool:
    return (earlier.event, earlier.about) == (event.event, event.about)


def _has_same_value(event: Event, row: Event) -> bool:
    if row.event == "length":
        return abs(event.length_m - row.length_m) < 1e-6
    return folded(event.value) == folded(row.value)


def _with_second_move(log: Sequence[Event], event: Event) -> list[Event]:
    """A `port` whose subject has no link in the baseline: an earlier row may have put one there, or said the same."""
    for number, each in reversed(list(enumerate(log))):
        if (each.event, each.device, each.state) == ("port", event.device, HOLDS):
            if (each.name, each.to) == (event.name, event.to):
                return list(log)
            if each.to == event.name and each.revision == event.revision:
                event = event._replace(cage=each.cage, name=each.name)
                return [*log[:number], each._replace(state=LAPSED), *log[number + 1 :], event]
    message = f"{event.device}:{event.name} has no link in the baseline; give the port that the link was planned for"
    raise refusal(event.subject_cell, message)


def _with_cleared(log: Sequence[Event], row: Event, subjects: Subjects) -> list[Event]:
    """A link that has moved stays where it is."""
    meanings = set(subjects.meanings(row))
    rest = [
        each
        for each in log
        if each.event == "port" or not (each.about in meanings or folded(each.subject) == folded(row.subject))
    ]
    if not meanings and len(rest) == len(log):
        message = f'no earlier event is about "{row.subject}", and the baseline has no such thing; correct it'
        raise refusal(row.subject_cell, message)
    return rest
