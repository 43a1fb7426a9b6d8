"""Which observations still count. One gives way only to another that is surely later."""

from typing import Literal

import numpy as np

from cableplan.asbuilt.record.observations import Evidence, Observations
from cableplan.core.errors import InputError, Place, refusal
from cableplan.core.rows import group_ids
from cableplan.core.tables import Arrays, Bools, Floats, Ints

DateOrder = Literal["mdy", "dmy"]

_SAME_SITTING_S = 600  # Workbooks that were saved closer together are two people's, not one's earlier and later copy.
_ANY_ZONE_S = 14 * 3600  # A workbook's time is UTC, and a tester's is local.


def is_replaced(seen: Arrays, evidence: Evidence, dates: DateOrder | None) -> Bools:
    saved = np.array([source.saved for source in evidence.sources], float)[seen[Observations.source]]
    # A later copy of a workbook replaces an earlier one, cell by cell. An empty cell replaces nothing.
    cell, _ = group_ids(seen[Observations.fact], seen[Observations.subject], seen[Observations.end])
    replaced = (saved + _SAME_SITTING_S < _latest(cell, saved)) & np.isnan(seen[Observations.when])

    is_test = seen[Observations.fact] == "test"
    test = seen.at(is_test)
    if_month_first = _is_retested(test, test[Observations.when], saved[is_test])
    if_day_first = _is_retested(test, test[Observations.when_day_first], saved[is_test])
    if dates is None and (if_month_first != if_day_first).any():
        raise _unclear_date(test.at(if_month_first != if_day_first), evidence)
    replaced[is_test] |= if_day_first if dates == "dmy" else if_month_first
    return np.asarray(replaced)


def _unclear_date(test: Arrays, evidence: Evidence) -> InputError:
    row = np.argmax(test[Observations.when] != test[Observations.when_day_first])
    place = Place(str(evidence.sources[test[Observations.source][row]].path), int(test[Observations.row][row]))
    problem = f'"{test[Observations.date][row]}" could be month or day first, and that decides which test is the latest'
    return refusal(place, f"{problem}; give --dates mdy or --dates dmy")


def _latest(group: Ints, when: Floats) -> Floats:
    """For each row, the latest time in its group."""
    latest = np.full(group.max(initial=-1) + 1, np.nan)
    np.fmax.at(latest, group, when)
    return latest[group]


def _is_retested(test: Arrays, when: Floats, saved: Floats) -> Bools:
    subject, strand = test[Observations.subject], test[Observations.strand]
    # A result for one fiber or wavelength replaces only that one's. A result for the whole replaces them all.
    latest_whole = _latest(subject, np.where(strand == "", when, np.nan))
    is_old = (when < _latest(group_ids(subject, strand)[0], when)) | (when < latest_whole)

    # A reading in a workbook has no date. It is old if the workbook was saved before the latest test, or if it is
    # the copy of a result that is itself old: it has the same verdict, and the same loss if that result gives one.
    verdict, _ = group_ids(subject, test[Observations.value])
    reading, _ = group_ids(verdict, test[Observations.loss_db])
    has_no_loss = np.isnan(test[Observations.loss_db])
    is_copy = np.isin(reading, reading[is_old]) | np.isin(verdict, verdict[is_old & has_no_loss])
    return np.asarray(is_old | (np.isnan(when) & ((saved + _ANY_ZONE_S < latest_whole) | is_copy)))
