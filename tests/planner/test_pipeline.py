"""A revision may plan several drafts. Its caller hears of each stage once, and only the last draft is advised on."""

import pytest
from support import load
from support.revisions import small

from cableplan.planner.pipeline import run_stages
from cableplan.planner.progress import STAGES


def phased(last):
    return load(small(range(1, last + 1), phases={"1": "h01", "2": f"h[02-{last:02}]"}))


@pytest.fixture(scope="module")
def first_phase():
    return run_stages(phased(3), phase=1)


@pytest.mark.parametrize("hosts", [3, 4], ids=["the same end state", "another end state"])
def test_each_stage_is_announced_once_and_the_plan_that_is_kept_is_advised_on(first_phase, hosts):
    stages, advised = [], []

    def advising(cabling, plan):
        advised.append(plan)
        return ()

    plan = run_stages(phased(hosts), first_phase, starting=stages.append, advising=advising)
    assert len(stages) == len(set(stages)) == STAGES
    assert [each.links.link.tolist() for each in advised] == [plan.links.link.tolist()]
