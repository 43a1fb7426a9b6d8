"""What is open: the faults, and the next step for every other cable that is not done."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.asbuilt.record.faults import Fault, grouped
from cableplan.asbuilt.record.observations import Evidence
from cableplan.asbuilt.record.work import Work
from cableplan.core.errors import some
from cableplan.core.plan_tables import Cables, Ends, Links, Racks
from cableplan.core.rows import index_of
from cableplan.core.tables import Arrays, arrays
from cableplan.result.crews import crews_of
from cableplan.result.fiber_tests import TestedCables
from cableplan.result.joins import racks_of
from cableplan.result.plan import Plan
from cableplan.result.record import FAULTS, CableStates, PunchList


class _Item(NamedTuple):
    """Its fields are columns of PunchList."""

    state: str
    rack: str
    subject: str
    action: str
    tag: str = ""
    source: str = ""


def punch_list(
    seen: Arrays, faults: Sequence[Fault], cables: pd.DataFrame, work: Work, evidence: Evidence
) -> pd.DataFrame:
    plan, tags = work.subjects.plan, work.subjects.cable[Cables.tag]

    def of_fault(fault: Fault) -> _Item:
        source = "; ".join(evidence.cite(seen, row) for row in fault.rows)
        tag = tags[fault.cables[0]] if fault.cables else ""
        return _Item(fault.state, fault.rack, fault.subject, fault.action, tag, source)

    items = [*map(of_fault, faults), *_links_without_cables(plan), *_next_steps(arrays(cables), work)]
    item = arrays(pd.DataFrame(items, columns=list(_Item._fields), dtype=object))
    gravity = index_of(FAULTS, item[PunchList.state])  # -1 for work that is no fault
    item = item.at(np.lexsort((index_of(plan.racks[Racks.rack], item[PunchList.rack]), -gravity)))
    return PunchList.frame(item | {PunchList.crew: crews_of(plan, item[PunchList.rack])})


def _links_without_cables(plan: Plan) -> Iterator[_Item]:
    link = arrays(plan.links, (plan.links[Links.media] == "").to_numpy())
    action = "the plan has no cable for this link; correct the design, and revise it"
    for name, rack in zip(link[Links.link], racks_of(plan, link[Links.a_device]), strict=True):
        yield _Item("problem", rack, name, action, source="the plan")


def _next_steps(cable: Arrays, work: Work) -> Iterator[_Item]:
    """`cable` holds the CableStates."""
    subjects, state = work.subjects, cable[CableStates.state]
    unseated = np.flatnonzero(work.end_is_due & ~work.is_seated)
    ends_to_seat = grouped(subjects.cable_of_end[unseated], unseated)
    untested = subjects.tested.at(work.is_untested[subjects.tested[TestedCables.test]])
    tests_to_make = grouped(untested[TestedCables.cable], untested[TestedCables.test])

    for row in np.flatnonzero((cable[CableStates.is_open] == "yes") & ~np.isin(state, FAULTS)).tolist():
        if not work.is_pulled[row]:
            rack, action = subjects.pulling_racks[row], "pull it"
        elif ends := ends_to_seat.get(row):
            places = some(f"{subjects.end[Ends.end][end]} at {subjects.places[end]}" for end in ends)
            rack, action = subjects.racks[ends[0]], f"seat {'ends' if len(ends) > 1 else 'end'} {places}"
        else:
            tests = tests_to_make[row]
            names = some(dict.fromkeys(subjects.tests[tests]))
            rack, action = subjects.test_racks[tests[0]], f"measure and enter the loss of {names}"
        yield _Item(state[row], rack, cable[CableStates.cable][row], action, cable[CableStates.tag][row])
