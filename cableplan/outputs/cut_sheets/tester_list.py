"""test-ids.csv: the ids to load into a loss tester, so that nobody types one."""

from pathlib import Path

from cableplan.result.crews import racks_in_use
from cableplan.result.fiber_tests import FiberTests, fiber_tests, tests_to_do
from cableplan.result.plan import Plan


def write_test_ids(plan: Plan, path: Path, crew: str = "") -> None:
    """One on each line, rack by rack. A tester would take a heading for an id."""
    tests = tests_to_do(plan, fiber_tests(plan), racks_in_use(plan, crew))
    path.write_text("".join(f"{test}\n" for test in tests[FiberTests.test]), encoding="ascii", newline="\r\n")
