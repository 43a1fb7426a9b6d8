"""The as-built record: what the site's files say of each cable of a plan."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from cableplan.core.tables import Table, counts_of, number, text, whole
from cableplan.core.words import counted
from cableplan.result.plan import Plan

# From the least done to the one that overrules all others.
STATES = {
    "planned": "nothing says that it is there",
    "pulled": "it is laid, and not all its ends are seated",
    "patched": "all its ends are seated",
    "passed": "all its ends are seated, and all its tests are passed",
    "problem": "a crew or a capture reports a fault, or a reading makes no sense",
    "failed": "its latest test failed",
    "conflict": "two sources disagree about it",
}
FAULTS = ("problem", "failed", "conflict")


class CableStates(Table):
    """A cable, row for row with the plan's."""

    cable = text("Its id.")
    state = text("planned, pulled, patched, passed, failed, problem or conflict.")
    loss_db = number("The measured loss of its test with the least margin.")
    limit_db = number("The limit of that test.")
    serial = text("Its serial number.")
    source = text("The files that its state rests on.")
    tag = text("The user's own id of it.")
    is_open = text("yes while there is work or a fault left on it; else no.")


class TestResults(Table):
    """A test that is due, or that was made."""

    test = text("Its id.")
    rack = text("The rack where it starts.")
    start = text("The device and port there.")
    finish = text("Those at its other end.")
    planned_db = number("Its planned loss.")
    limit_db = number("Its limit.")
    loss_db = number("Its latest measured loss.")
    margin_db = number("The limit less the loss or, where only that is given, the tester's own headroom.")
    result = text("pass, fail, unreadable or conflict; empty until it is made.")
    earlier = whole("How many results the latest one replaced.")
    date = text("As the source gives it.")
    by = text("The initials or the operator.")
    source = text("The file and row.")


class PunchList(Table):
    """Something that is open. Faults come first, and then the work that is left, rack by rack."""

    state = text("That of its cable; problem for a device, or for a link that has no cable.")
    rack = text("Where the work is.")
    crew = text("That rack's crew.")
    subject = text("The cable, device or link.")
    tag = text("The user's own id of the cable.")
    action = text("What is wrong, or what to do.")
    source = text("The file and row that say so.")


class Progress(Table):
    """How far a rack or a crew is. A cable counts at the rack that it is pulled from, and a test where it starts."""

    rack = text("Empty in a crew's total.")
    crew = text("Its crew.")
    devices = whole("To mount.")
    mounted = whole("Of those.")
    cables = whole("To pull.")
    pulled = whole("Of those.")
    ends = whole("To seat.")
    patched = whole("Of those.")
    tests = whole("To make.")
    passed = whole("Of those.")
    faults = whole("Its failures, problems and conflicts on the punch list.")
    done = number("The share of its pulls, ends and tests that is done; under 1 while it has a fault.")


class Strays(Table):
    """Something that a source names, and that does not count. It keeps nothing open."""

    name = text("As the source has it.")
    why = text("Why it does not count.")
    source = text("The file and row.")


@dataclass(frozen=True)
class SourceSummary:
    file: str
    kind: str
    entries: int  # that were taken from it
    sha256: str


@dataclass(frozen=True, eq=False)
class Record:
    plan: Plan
    cables: pd.DataFrame  # CableStates
    tests: pd.DataFrame  # TestResults
    punch_list: pd.DataFrame
    racks: pd.DataFrame  # Progress
    crews: pd.DataFrame  # Progress; empty for a plan with no crews
    strays: pd.DataFrame
    module_serials: Sequence[str]  # row for row with the plan's modules
    device_serials: Sequence[str]
    sources: Sequence[SourceSummary]
    warnings: Sequence[str]

    @property
    def is_complete(self) -> bool:
        return self.punch_list.empty

    @property
    def verdict(self) -> str:
        return "COMPLETE" if self.is_complete else "INCOMPLETE"

    @property
    def counts(self) -> dict[str, int]:
        return counts_of(self.cables[CableStates.state], STATES)

    @property
    def faults(self) -> pd.DataFrame:
        return self.punch_list[self.punch_list[PunchList.state].isin(FAULTS)]

    @property
    def headline(self) -> str:
        done = int((self.cables[CableStates.is_open] == "no").sum())
        left = "" if self.is_complete else f"; {counted(len(self.punch_list), 'item')} on the punch list"
        faults = f" ({counted(len(self.faults), 'fault')})" * bool(len(self.faults))
        return f"{self.verdict}: {done:,} of {counted(len(self.cables), 'cable')} done{left}{faults}."

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.plan.name,
            "verdict": self.verdict.casefold(),
            "cables": len(self.cables),
            "counts": self.counts,
            "open": len(self.punch_list),
            "faults": self.faults.to_dict("records"),
            "racks": self.racks.to_dict("records"),
            "crews": self.crews.drop(columns=Progress.rack).to_dict("records"),
            "not_in_plan": self.strays.to_dict("records"),
            "sources": [asdict(source) for source in self.sources],
            "warnings": list(self.warnings),
        }
