"""What is done and what is left, for each device, cable, end and test, and how far each rack and crew is."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from cableplan.asbuilt.record.faults import Fault
from cableplan.asbuilt.record.observations import Fact, Observations
from cableplan.asbuilt.record.subjects import Subjects
from cableplan.core.plan_tables import Cables, Devices, Ends
from cableplan.core.rows import index_of
from cableplan.core.tables import Arrays, Bools, Ints, Texts, arrays
from cableplan.result.crews import crews_of, racks_in_use
from cableplan.result.fiber_tests import FiberTests, TestedCables
from cableplan.result.link_ends import ends_to_patch
from cableplan.result.record import STATES, Progress

_MOST_WHILE_OPEN = 0.99  # Whatever the rounding, only a rack with nothing left is at 100%.


class Work:
    """Each step implies those before it: an end that was tested is seated, and a cable with a seated end is pulled."""

    def __init__(self, seen: Arrays, subjects: Subjects) -> None:
        self.subjects, self._seen = subjects, seen
        cable_of_end, ends, tests = subjects.cable_of_end, len(subjects.plan.ends), len(subjects.tests)
        test, tested_cable = subjects.tested[TestedCables.test], subjects.tested[TestedCables.cable]

        self.cable_is_due = subjects.cable[Cables.status] != "existing"
        self.end_is_due = ends_to_patch(subjects.plan) & (subjects.end[Ends.device] != "")
        self.test_is_due = subjects.fiber[FiberTests.status] != "existing"
        self.has_work = self._has_any(cable_of_end, self.end_is_due)

        # For each test; for each fiber test; and for each cable.
        test_passed = self._said("test", tests, "pass") & ~self._said("test", tests, "fail", "unreadable")
        self.is_untested = self.test_is_due & ~test_passed[: subjects.fiber_count]
        self.lacks_tests = self._has_any(tested_cable, self.is_untested[test])
        has_a_pass = self._has_any(tested_cable, test_passed[test])

        self.is_seated = self._said("patch", ends, "seated", "tested", "faulty") | self._has_a_result()
        self.is_patched = ~self._has_any(cable_of_end, self.end_is_due & ~self.is_seated)
        is_handled = self._has_any(cable_of_end, self.is_seated | self._said("patch", ends, "cleaned"))
        is_ticked_pulled = self._said("pull", len(subjects.plan.cables), "pulled")
        self.is_pulled = ~self.cable_is_due | is_ticked_pulled | is_handled | has_a_pass
        devices = subjects.plan.devices[Devices.device]
        has_a_seated_end = devices.isin(subjects.end[Ends.device][self.is_seated]).to_numpy()
        self.is_mounted = self._said("mount", len(devices), "mounted") | has_a_seated_end

        # A fiber passes by its readings. Any other cable does by a tester's verdict, or by `tested` at every end.
        lacks_a_tick = self._has_any(cable_of_end, self.end_is_due & ~self._said("patch", ends, "tested"))
        passed_whole = test_passed[subjects.fiber_count :] | (self.has_work & ~lacks_a_tick)
        all_tests_passed = np.where(subjects.has_fiber_tests, has_a_pass & ~self.lacks_tests, passed_whole)
        # Whoever signs takes `passed` for finished, so a cable with an end that nobody has seated is not.
        self.has_passed = all_tests_passed & self.is_patched

    def _said(self, fact: Fact, count: int, *values: str) -> Bools:
        """For each of the fact's `count` subjects, whether a source gives it one of the values."""
        wanted = (self._seen[Observations.fact] == fact) & np.isin(self._seen[Observations.value], values)
        return np.bincount(self._seen[Observations.subject][wanted], minlength=count) > 0

    def _has_any(self, cables: Ints, wanted: Bools) -> Bools:
        """For each cable, whether any of its rows in `cables` is wanted."""
        return np.bincount(cables[wanted], minlength=len(self.subjects.plan.cables)) > 0

    def _has_a_result(self) -> Bools:
        """For each end. A tester's result speaks for both ends, and a reading in a workbook only for its own row's."""
        seen, subjects = self._seen, self.subjects
        result = seen.at((seen[Observations.fact] == "test") & (seen[Observations.value] != "unreadable"))
        is_in_workbook = ~np.isnan(result[Observations.end])
        by_tester = np.isin(np.arange(len(subjects.tests)), result[Observations.subject][~is_in_workbook])

        has_result = by_tester[subjects.fiber_count + subjects.cable_of_end]
        tested = subjects.tested.at(by_tester[subjects.tested[TestedCables.test]])
        has_result[tested[TestedCables.a_end]] = has_result[tested[TestedCables.z_end]] = True
        has_result[result[Observations.end][is_in_workbook].astype(np.int64)] = True
        return has_result

    def states(self, faults: Sequence[Fault]) -> Texts:
        """For each cable. A later one of STATES overrules an earlier one."""
        done = np.select([self.has_passed, self.is_patched, self.is_pulled], ["passed", "patched", "pulled"], "planned")
        state = done.astype(object)
        for fault in sorted(faults, key=lambda fault: list(STATES).index(fault.state)):
            state[list(fault.cables)] = fault.state
        return state

    def progress(self, faults: Sequence[Fault]) -> tuple[pd.DataFrame, pd.DataFrame]:
        """By rack, and by crew."""
        subjects, plan = self.subjects, self.subjects.plan
        racks = racks_in_use(plan)

        def by_rack(names: Texts | list[str]) -> Ints:
            rows = index_of(racks, names)
            return np.bincount(rows[rows >= 0], minlength=len(racks))

        device_racks, device_is_due = subjects.device[Devices.rack], subjects.device[Devices.status] != "existing"
        test_racks = subjects.test_racks[: subjects.fiber_count]
        counts: dict[str, Ints] = {
            Progress.devices: by_rack(device_racks[device_is_due]),
            Progress.mounted: by_rack(device_racks[device_is_due & self.is_mounted]),
            Progress.cables: by_rack(subjects.pulling_racks[self.cable_is_due]),
            Progress.pulled: by_rack(subjects.pulling_racks[self.cable_is_due & self.is_pulled]),
            Progress.ends: by_rack(subjects.racks[self.end_is_due]),
            Progress.patched: by_rack(subjects.racks[self.end_is_due & self.is_seated]),
            Progress.tests: by_rack(test_racks[self.test_is_due]),
            Progress.passed: by_rack(test_racks[self.test_is_due & ~self.is_untested]),
            Progress.faults: by_rack([fault.rack for fault in faults]),
        }
        crews = crews_of(plan, racks)
        by_crew = pd.DataFrame(counts).groupby(crews, sort=False).sum()
        if (crews == "").all():
            by_crew = by_crew[:0]
        return (
            _progress(counts, {Progress.rack: racks, Progress.crew: crews}),
            _progress(arrays(by_crew), {Progress.crew: by_crew.index.astype(str)}),
        )


def _progress(counts: Mapping[str, Ints], names: Mapping[str, object]) -> pd.DataFrame:
    due = counts[Progress.cables] + counts[Progress.ends] + counts[Progress.tests]
    done = counts[Progress.pulled] + counts[Progress.patched] + counts[Progress.passed]
    share = np.where(due > 0, done / np.maximum(due, 1), 1.0)
    is_finished = (done == due) & (counts[Progress.faults] == 0)
    share = np.where(is_finished, 1, np.minimum(share, _MOST_WHILE_OPEN).round(3))
    return Progress.frame({**counts, **names, Progress.done: share})
