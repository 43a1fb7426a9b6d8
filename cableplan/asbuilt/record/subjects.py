"""The things of a plan that the site reports on, and finding them by what a tester or a scanner calls them."""

import re
from functools import cached_property

import numpy as np

from cableplan.core.plan_tables import Cables, Ends
from cableplan.core.rows import each, index_of
from cableplan.core.tables import Arrays, Ints, Texts, arrays
from cableplan.result.crews import patching_racks, pulling_racks
from cableplan.result.fiber_tests import FiberTests, TestedCables, fiber_tests
from cableplan.result.lookup.plan_index import RowsBy
from cableplan.result.lookup.reading import Kind, Reading
from cableplan.result.lookup.resolver import Resolver
from cableplan.result.plan import Plan

RETIRED = "an earlier revision had this id; the cable has since been removed, or given a new id"


class Subjects:
    """A subject is a row of `cable`, `end`, `device` or `tests`.

    `tests` are the fiber tests, and then one for each cable, which holds a verdict on the cable as a whole.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan, self.resolver, self.testing = plan, Resolver(plan), fiber_tests(plan)
        self.cable, self.end, self.device = arrays(plan.cables), arrays(plan.ends), arrays(plan.devices)
        self.cable_of_end = index_of(self.cable[Cables.cable], self.end[Ends.cable])
        self.fiber, self.fiber_count = arrays(self.testing.tests), len(self.testing.tests)
        self.tests: Texts = np.r_[self.fiber[FiberTests.test], self.cable[Cables.cable]]
        self.limit_db = np.r_[self.fiber[FiberTests.limit_db], np.full(len(plan.cables), np.nan)]

        # The cables that each fiber test decides on. A trunk depends on its own legs, not on the channels through it.
        passed_through = arrays(self.testing.cables)
        is_trunk = self.cable[Cables.kind][passed_through[TestedCables.cable]] == "trunk"
        is_leg_test = self.fiber[FiberTests.kind][passed_through[TestedCables.test]] == "trunk leg"
        self.tested = passed_through.at(is_trunk == is_leg_test)
        self.has_fiber_tests = np.bincount(self.tested[TestedCables.cable], minlength=len(plan.cables)) > 0

    def tests_and_cables(self) -> tuple[Ints, Ints]:
        """Pairs of a test and a cable that it decides on, with the tests of whole cables."""
        cables = np.arange(len(self.plan.cables))
        tests = np.r_[self.tested[TestedCables.test], self.fiber_count + cables]
        return tests, np.r_[self.tested[TestedCables.cable], cables]

    @cached_property
    def ports(self) -> Texts:
        """For each end, its port as the cut sheets print it."""
        return np.asarray(self.end[Ends.label] + np.where(self.end[Ends.receptacle] == "rear", " rear", ""), object)

    @cached_property
    def places(self) -> Texts:
        """For each end, its device and port."""
        return np.asarray(self.end[Ends.device] + " " + self.ports)

    @cached_property
    def racks(self) -> Texts:
        """For each end."""
        return patching_racks(self.plan)

    @cached_property
    def pulling_racks(self) -> Texts:
        """For each cable."""
        return pulling_racks(self.plan)

    @cached_property
    def test_racks(self) -> Texts:
        """For each test, the rack whose crew makes it."""
        return np.asarray(np.r_[self.racks[self.fiber[FiberTests.a_end]], self.pulling_racks])

    def reading(self, written: str, kinds: tuple[Kind, ...]) -> Reading | None:
        """The one thing that a text means. A tester counts its results from 1, so a bare number is only ever a tag."""
        found = [one for one in self.resolver.find(written, kinds) if one.how == "tag" or not written.isdecimal()]
        best = [one for one in found if one.is_exact == found[0].is_exact]
        return best[0] if len(best) == 1 else None

    def why_unknown(self, written: Texts, kinds: str = "cable or test") -> Texts:
        """For each name, why it would not be in the plan. A phase also lacks the ids of later phases."""
        manifest = self.plan.manifest

        def why(name: str) -> str:
            number = re.fullmatch(r"(?i)C(\d{6,9})(-.*)?", name)
            was_issued = number and 0 < int(number[1]) < manifest.next_ids["cable"] and manifest.revision > 1
            is_retired = number and was_issued and not manifest.phase and f"C{number[1]}" not in self._cable_rows
            return RETIRED if is_retired else f"the plan has no such {kinds}"

        return each(written, why)

    def test_rows(self, written: Texts) -> Ints:
        """A row of `tests` for each id, or -1. A cable that has just one fiber test stands for it."""
        rows = index_of(self.fiber[FiberTests.test], written)
        unsure = np.flatnonzero((rows < 0) | self.resolver.are_tags(written))
        rows[unsure] = each(written[unsure], self._test_row, np.int64)
        return rows

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {test.casefold(): row for row, test in enumerate(self.fiber[FiberTests.test])}

    @cached_property
    def _cable_rows(self) -> dict[str, int]:
        return {cable: row for row, cable in enumerate(self.cable[Cables.cable])}

    @cached_property
    def _tested_by_cable(self) -> RowsBy:
        return RowsBy(Arrays(self.tested | {"id": self.cable[Cables.cable][self.tested[TestedCables.cable]]}), "id")

    def _test_row(self, written: str) -> int:
        if not (reading := self.reading(written, ("cable", "link", "port"))):
            return self._leg_test_row(written)
        cables = reading.cables[:1] if reading.kind == "link" else reading.cables
        if len(set(cables)) != 1:
            return -1
        tested = self._tested_by_cable[cables[0]]
        if reading.ends:  # A port names only the tests that run through it.
            a, z = (self.end[Ends.end][tested[side]] for side in (TestedCables.a_end, TestedCables.z_end))
            tested = tested.at(np.isin(a, reading.ends) | np.isin(z, reading.ends))
        tests = set(tested[TestedCables.test].tolist())
        if reading.kind == "link":
            tests = {test for test in tests if self.fiber[FiberTests.link][test] == reading.name} or tests
        return tests.pop() if len(tests) == 1 else self.fiber_count + self._cable_rows[cables[0]]

    def _leg_test_row(self, written: str) -> int:
        """For the leg of a cable that goes by its tag, or is spelled loosely, as in `c2/02`."""
        named = re.fullmatch(r"(.+)[ _./-]0*([AZ]?\d+)", written, re.IGNORECASE)
        if named and (cable := self.reading(named[1], ("cable",))):
            return self._by_id.get(f"{cable.name}-{named[2]}".casefold(), -1)
        return -1
