"""The failures, problems and conflicts among the observations that count."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from cableplan.asbuilt.record.observations import Evidence, Fact, Observations
from cableplan.asbuilt.record.subjects import Subjects
from cableplan.asbuilt.record.values import has_clock
from cableplan.core.plan_tables import Cables, Devices, Ends, Modules
from cableplan.core.rows import each, group_ids
from cableplan.core.tables import Arrays, Bools, Ints, texts
from cableplan.result.joins import module_rows

_DONE = ("mounted", "pulled", "seated", "tested")
_TROUBLE = ("problem", "other part", "down", "wrong", "faulty")


class Fault(NamedTuple):
    state: str
    cables: tuple[int, ...]  # those that it keeps open
    subject: str
    rack: str
    action: str
    rows: tuple[int, ...]  # the observations that it rests on


def grouped(keys: Ints, rows: Ints) -> dict[int, list[int]]:
    """The rows of each key."""
    groups = defaultdict(list)
    for key, row in zip(keys.tolist(), rows.tolist(), strict=True):
        groups[key].append(row)
    return groups


class _Part(NamedTuple):
    """What a fault is about."""

    cables: tuple[int, ...]
    name: str
    rack: str

    def fault(self, state: str, action: str, *rows: int) -> Fault:
        return Fault(state, self.cables, self.name, self.rack, action, rows)


class FaultFinder:
    """A row is one of the observations `seen`."""

    def __init__(self, seen: Arrays, subjects: Subjects, evidence: Evidence) -> None:
        self.seen, self.subjects, self.evidence = seen, subjects, evidence
        self.fact, self.subject = seen[Observations.fact], seen[Observations.subject]
        self.value, self.note = seen[Observations.value], seen[Observations.note]
        self.source = seen[Observations.source]
        self.source_kind = texts(source.kind for source in evidence.sources)[self.source]

    def faults(self) -> list[Fault]:
        return [*self._of_tests(), *self._of_steps(), *self._of_serials()]

    def _suspects(self, fact: Fact, is_suspect: Bools) -> dict[int, list[int]]:
        """For each subject that has a suspect observation of the fact, all its observations of it."""
        is_fact = self.fact == fact
        rows = np.flatnonzero(is_fact & np.isin(self.subject, self.subject[is_fact & is_suspect]))
        return grouped(self.subject[rows], rows)

    def _disagreement(self, one: int, says: str, other: int, other_says: str) -> str:
        first, second = (self.evidence.cite(self.seen, row) for row in (one, other))
        return f"{first} says {says}, and {second} says {other_says}"

    def _cable(self, cable: int) -> _Part:
        return _Part((cable,), self.subjects.cable[Cables.cable][cable], self.subjects.pulling_racks[cable])

    def _device(self, device: int) -> _Part:
        return _Part((), self.subjects.device[Devices.device][device], self.subjects.device[Devices.rack][device])

    def _of_tests(self) -> Iterator[Fault]:
        subjects, suspects = self.subjects, self._suspects("test", self.value != "pass")
        tests, cables = subjects.tests_and_cables()
        is_suspect = np.isin(tests, list(suspects))
        cables_of = grouped(tests[is_suspect], cables[is_suspect])
        for test, rows in suspects.items():
            part = _Part(tuple(dict.fromkeys(cables_of[test])), subjects.tests[test], subjects.test_racks[test])
            passes = [row for row in rows if self.value[row] == "pass"]
            fails = [row for row in rows if self.value[row] == "fail"]
            if clash := next((pair for pair in product(fails, passes) if self._disagree(*pair)), None):
                failed, passed = clash
                both = self._disagreement(failed, self._result(failed), passed, self._result(passed))
                yield part.fault("conflict", f"{both}; test it again, or remove the older result", *clash)
            elif fails:
                worst = max(fails, key=lambda row: np.nan_to_num(self.seen[Observations.loss_db][row]))
                loss, limit = self.seen[Observations.loss_db][worst], subjects.limit_db[test]
                why = f"{loss:.2f} dB is over the limit of {limit:.2f}" if loss > limit else "the tester failed it"
                yield part.fault("failed", f"{why}; {self._remedy(test)}", worst)
            else:
                row = next(row for row in rows if self.value[row] == "unreadable")
                action = f'"{self.note[row]}" is neither a loss of 0 dB or more, nor PASS or FAIL; test it again'
                yield part.fault("problem", action, row)

    def _remedy(self, test: int) -> str:
        if test < self.subjects.fiber_count:
            return "clean it and test it again"
        if self.subjects.has_fiber_tests[test - self.subjects.fiber_count]:  # No later result replaces this one.
            return "the result names no leg, so test each leg, and then remove this result"
        return "reseat it and test it again"

    def _disagree(self, one: int, other: int) -> bool:
        """Two readings of one sitting, such as one from each end, are one test. The worse of them counts."""
        strands = self.seen[Observations.strand][[one, other]]
        if all(strands) and strands[0] != strands[1]:
            return False
        is_one_sitting = self.source_kind[one] == "cut sheets" or has_clock(self.seen[Observations.date][one])
        return not (self.source[one] == self.source[other] and is_one_sitting)

    def _result(self, row: int) -> str:
        loss = self.seen[Observations.loss_db][row]
        return str(self.value[row]) + ("" if np.isnan(loss) else f" at {loss:.2f} dB")

    def _of_steps(self) -> Iterator[Fault]:
        subjects, is_trouble = self.subjects, np.isin(self.value, _TROUBLE)
        for device, rows in self._suspects("mount", is_trouble).items():
            yield from self._of_step(self._device(device), rows)
        listed: set[object] = set()
        for cable, rows in self._suspects("pull", is_trouble).items():
            for fault in self._of_step(self._cable(cable), rows):
                if self._is_new(fault, None, listed):
                    yield fault
        for end, rows in self._suspects("patch", is_trouble).items():
            part = self._cable(int(subjects.cable_of_end[end]))._replace(rack=subjects.racks[end])
            for fault in self._of_step(part, rows, f" at {subjects.places[end]}"):
                if self._is_new(fault, end, listed):
                    yield fault

    def _is_new(self, fault: Fault, end: int | None, listed: set[object]) -> bool:
        """A crew reports on one end. A capture, or another part, shows the same at all ends, and that is one fault."""
        row = fault.rows[0]
        key = fault.subject, fault.state, self.note[row], end if self.value[row] == "problem" else None
        if key in listed:
            return False
        listed.add(key)
        return True

    def _of_step(self, part: _Part, rows: list[int], where: str = "") -> Iterator[Fault]:
        """`rows` are all that is said of mounting or pulling the part, or of patching one of its ends."""
        ticks = [row for row in rows if self.value[row] in _DONE and self.source_kind[row] == "cut sheets"]
        for row in rows:
            value, note = self.value[row], self.note[row].strip()
            if value not in _TROUBLE:
                continue
            if value == "other part":
                action = f"it was ticked for {note}; check what is there, then tick this plan's sheet or revise it"
                yield part.fault("conflict", action, row)
                continue
            if value == "problem":
                said = f"problem{where} ({note})" if note else f"problem{where}"
                action = f"the crew reports a {said}"
            else:
                said, action = f"otherwise: {note}", note
            tick = next((tick for tick in ticks if self.source[tick] != self.source[row]), None)
            if tick is not None and value != "faulty":  # A link that is slow or dim is seated all the same.
                yield part.fault("conflict", self._disagreement(tick, self.value[tick], row, said), row, tick)
            elif value != "down":  # One that nobody has patched is simply not done yet.
                yield part.fault("problem", action, row)

    def _of_serials(self) -> Iterator[Fault]:
        """Captures alone make no conflict, since both plugs of a cable may give one number, or each its own."""
        rows = np.flatnonzero(each(self.fact, lambda fact: fact.endswith("serial"), bool))
        part, _ = group_ids(self.fact[rows], self.subject[rows])
        number, _ = group_ids(each(self.value[rows], str.casefold))
        _, distinct_pairs = group_ids(part, number)
        is_scan = self.source_kind[rows] != "capture"

        def scanned_in_several_pairs(ids: Ints) -> Iterable[list[int]]:
            wanted = (np.bincount(ids[distinct_pairs])[ids] > 1) & np.isin(ids, ids[is_scan])
            return grouped(ids[wanted], rows[wanted]).values()

        for of_one_part in scanned_in_several_pairs(part):
            yield from self._of_several_serials(of_one_part)
        for of_one_number in scanned_in_several_pairs(number):
            yield from self._of_shared_serial(of_one_number)

    def _of_several_serials(self, rows: list[int]) -> Iterator[Fault]:
        scan = next(row for row in rows if self.source_kind[row] != "capture")
        others = [row for row in rows if self.value[row].casefold() != self.value[scan].casefold()]
        if any(self.source_kind[row] == "capture" for row in rows if row not in others):
            # The plugs of one cable may each give a number of their own, so a scan need only match one of them.
            others = [row for row in others if self.source_kind[row] != "capture"]
        if others:
            both = self._disagreement(scan, f"serial {self.value[scan]}", others[0], self.value[others[0]])
            yield self._owner(scan).fault("conflict", f"{both}; read it off the part", scan, others[0])

    def _of_shared_serial(self, rows: list[int]) -> Iterator[Fault]:
        one_for_each_part = list({(self.fact[row], self.subject[row]): row for row in rows}.values())
        for at, row in enumerate(one_for_each_part):
            other = one_for_each_part[at - 1]
            both = self._disagreement(
                row, f"serial {self.value[row]}", other, f"that it is {self._owner(other).name}'s"
            )
            yield self._owner(row).fault("conflict", f"{both}; scan both again", row, other)

    def _owner(self, row: int) -> _Part:
        """The part whose serial number the row gives."""
        subjects, modules, at = self.subjects, self.subjects.plan.modules, int(self.subject[row])
        if self.fact[row] == "cable serial":
            return self._cable(at)
        if self.fact[row] == "device serial":
            return self._device(at)
        ends = self._ends_by_module[at]
        name = f"{modules[Modules.device].iat[at]}:{modules[Modules.cage].iat[at]}"
        return _Part(tuple(subjects.cable_of_end[ends].tolist()), name, subjects.racks[ends[0]] if ends else "")

    @cached_property
    def _ends_by_module(self) -> dict[int, list[int]]:
        modules = module_rows(self.subjects.plan, self.subjects.end[Ends.device], self.subjects.end[Ends.cage])
        return grouped(modules, np.arange(len(modules)))
