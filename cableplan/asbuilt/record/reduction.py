"""From the observations that count to the tables of the record."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cableplan.asbuilt.planned import joined_by_row
from cableplan.asbuilt.record.faults import Fault
from cableplan.asbuilt.record.observations import Evidence, Fact, Observations
from cableplan.asbuilt.record.subjects import Subjects
from cableplan.asbuilt.record.work import Work
from cableplan.core.plan_tables import Cables, Ends
from cableplan.core.rows import group_ids, index_of, take
from cableplan.core.tables import Arrays, Ints, Texts, texts
from cableplan.result.fiber_tests import FiberTests, TestedCables
from cableplan.result.record import FAULTS, CableStates, TestResults


def serials(seen: Arrays, fact: Fact, count: int) -> Texts:
    """Where sources differ, all their numbers."""
    own = seen.at(seen[Observations.fact] == fact)
    _, first = group_ids(own[Observations.subject], texts(map(str.casefold, own[Observations.value])))
    return joined_by_row(count, own[Observations.subject][first], own[Observations.value][first], ";")


def worst_results(seen: Arrays, subjects: Subjects) -> Ints:
    """For each test, the observation that stands for it, or -1: a failure before a pass, and then the most loss."""
    rows = np.flatnonzero(seen[Observations.fact] == "test")
    rank = index_of(["pass", "unreadable", "fail"], seen[Observations.value][rows])
    rows = rows[np.lexsort((np.nan_to_num(seen[Observations.loss_db][rows], nan=-1), rank))]
    worst = np.full(len(subjects.tests), -1)
    worst[seen[Observations.subject][rows]] = rows
    return worst


def results_table(
    seen: Arrays, replaced: Arrays, faults: Sequence[Fault], work: Work, evidence: Evidence
) -> pd.DataFrame:
    """The tests that are due or were made. `replaced` are the observations that no longer count."""
    subjects, worst = work.subjects, worst_results(seen, work.subjects)
    tests = np.union1d(np.flatnonzero(work.test_is_due), np.flatnonzero(worst >= 0))
    row = worst[tests]
    a, z = (ends[tests] for ends in _ends_of_tests(subjects))

    conflicts = seen.at(np.array([fault.rows[0] for fault in faults if fault.state == "conflict"], np.int64))
    is_disputed = np.isin(tests, conflicts[Observations.subject][conflicts[Observations.fact] == "test"])
    loss, limit = take(seen[Observations.loss_db], row, np.nan), subjects.limit_db[tests]
    testers_margin = take(seen[Observations.margin_db], row, np.nan)
    fiber_test = np.where(tests < subjects.fiber_count, tests, -1)
    earlier = replaced[Observations.subject][replaced[Observations.fact] == "test"]
    return TestResults.frame(
        {
            TestResults.test: subjects.tests[tests],
            TestResults.rack: subjects.racks[a],
            TestResults.start: subjects.places[a],
            TestResults.finish: subjects.places[z],
            TestResults.planned_db: take(subjects.fiber[FiberTests.planned_db], fiber_test, np.nan),
            TestResults.limit_db: limit,
            TestResults.loss_db: loss,
            TestResults.margin_db: np.where(np.isnan(limit - loss), testers_margin, np.round(limit - loss, 4)),
            TestResults.result: np.where(is_disputed, "conflict", take(seen[Observations.value], row, "")),
            TestResults.earlier: np.bincount(earlier, minlength=len(subjects.tests))[tests],
            TestResults.date: take(seen[Observations.date], row, ""),
            TestResults.by: take(seen[Observations.by], row, ""),
            TestResults.source: [evidence.cite(seen, at) if at >= 0 else "" for at in row.tolist()],
        }
    )


def _ends_of_tests(subjects: Subjects) -> tuple[Ints, Ints]:
    """Where each test starts and stops. That of a whole cable runs from its first end to its last that is in a port."""
    ends = np.flatnonzero(subjects.end[Ends.device] != "")
    first, last = np.zeros((2, len(subjects.plan.cables)), np.int64)
    last[subjects.cable_of_end[ends]] = ends  # Of several values for one cable, the last one stays.
    first[subjects.cable_of_end[ends[::-1]]] = ends[::-1]
    return np.r_[subjects.fiber[FiberTests.a_end], first], np.r_[subjects.fiber[FiberTests.z_end], last]


def cables_table(seen: Arrays, faults: Sequence[Fault], work: Work, evidence: Evidence) -> pd.DataFrame:
    subjects, count, state = work.subjects, len(work.subjects.plan.cables), work.states(faults)
    test, cable = subjects.tested[TestedCables.test], subjects.tested[TestedCables.cable]
    loss = take(seen[Observations.loss_db], worst_results(seen, subjects)[test], np.nan)
    limit = subjects.limit_db[test]

    # Of a cable's tests, the one with the least margin is shown. With no reading yet, that is the tightest limit.
    least_margin_last = np.lexsort((-limit, np.nan_to_num(loss - limit, nan=-np.inf)))
    shown = np.full(count, -1)
    shown[cable[least_margin_last]] = least_margin_last
    is_open = np.isin(state, FAULTS) | (work.has_work & (~work.is_patched | work.lacks_tests))
    return CableStates.frame(
        {
            CableStates.cable: subjects.cable[Cables.cable],
            CableStates.state: state,
            CableStates.loss_db: take(loss, shown, np.nan),
            CableStates.limit_db: take(limit, shown, np.nan),
            CableStates.serial: serials(seen, "cable serial", count),
            CableStates.source: _sources(seen, faults, work, evidence),
            CableStates.tag: subjects.cable[Cables.tag],
            CableStates.is_open: np.where(is_open, "yes", "no"),
        }
    )


def _sources(seen: Arrays, faults: Sequence[Fault], work: Work, evidence: Evidence) -> Texts:
    """For each cable, the files of its faults or, if it has none, all that speak of it."""
    blamed = [(cable, row) for fault in faults for cable in fault.cables for row in fault.rows]
    faulty, fault_rows = np.array(blamed, np.int64).reshape(-1, 2).T
    cable, rows = _observations_of_cables(seen, work.subjects)
    is_sound = ~np.isin(cable, faulty)
    cable, rows = np.r_[cable[is_sound], faulty], np.r_[rows[is_sound], fault_rows]

    files = texts(map(evidence.name, range(len(evidence.sources))))
    sources = joined_by_row(len(work.subjects.plan.cables), cable, files[seen[Observations.source][rows]], ";")
    return np.where((sources == "") & ~work.cable_is_due, "existing in the plan", sources)


def _observations_of_cables(seen: Arrays, subjects: Subjects) -> tuple[Ints, Ints]:
    """Pairs of a cable and an observation: of the cable itself, of one of its ends, or of one of its tests."""
    fact, subject = seen[Observations.fact], seen[Observations.subject]
    of_cables = np.flatnonzero(np.isin(fact, ("pull", "cable serial")))
    of_ends = np.flatnonzero((fact == "patch") & (seen[Observations.value] != "down"))
    of_tests = np.flatnonzero(fact == "test")
    test, cable = subjects.tests_and_cables()
    results = pd.DataFrame({"test": subject[of_tests], "row": of_tests})
    tested = results.merge(pd.DataFrame({"test": test, "cable": cable}))
    cables = np.r_[subject[of_cables], subjects.cable_of_end[subject[of_ends]], tested["cable"]]
    return cables, np.r_[of_cables, of_ends, tested["row"]]
