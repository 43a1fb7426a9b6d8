"""`asbuilt` from end to end: read each file, keep what still counts, and reduce it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.asbuilt.captures.files import read_names
from cableplan.asbuilt.inputs import sort_files
from cableplan.asbuilt.record.captured import read_captures
from cableplan.asbuilt.record.faults import FaultFinder
from cableplan.asbuilt.record.latest import DateOrder, is_replaced
from cableplan.asbuilt.record.observations import Evidence, Observations, short_names
from cableplan.asbuilt.record.punch_list import punch_list
from cableplan.asbuilt.record.reduction import cables_table, results_table, serials
from cableplan.asbuilt.record.results import read_results
from cableplan.asbuilt.record.subjects import Subjects
from cableplan.asbuilt.record.ticks import read_ticks
from cableplan.asbuilt.record.work import Work
from cableplan.core.errors import InputError, Place, Problem, raise_if_any, refusal
from cableplan.core.words import counted
from cableplan.result.plan import Plan
from cableplan.result.record import Record, SourceSummary, Strays, TestResults
from cableplan.result.storage.load import digest
from cableplan.sheets.files import read_grids


def record_of(
    plan: Plan,
    files: Sequence[Path],
    mapping: Mapping[str, str],
    encoding: str | None,
    names: Path | None,
    dates: DateOrder | None,
) -> Record:
    """`files` are no directories."""
    subjects = Subjects(plan)
    evidence = _read(files, mapping, encoding, read_names(names) if names else {}, subjects)
    if not evidence.sources:
        raise refusal(Place(str(files[-1])), "holds nothing; name ticked workbooks, test results, serials or captures")
    everything = evidence.observations()
    is_old = is_replaced(everything, evidence, dates)
    seen = everything.at(~is_old)
    faults = FaultFinder(seen, subjects, evidence).faults()
    work = Work(seen, subjects)
    racks, crews = work.progress(faults)
    cables = cables_table(seen, faults, work, evidence)
    tests = results_table(seen, everything.at(is_old), faults, work, evidence)
    entries = np.bincount(everything[Observations.source], minlength=len(evidence.sources)).tolist()
    return Record(
        plan=plan,
        cables=cables,
        tests=tests,
        punch_list=punch_list(seen, faults, cables, work, evidence),
        racks=racks,
        crews=crews,
        strays=Strays.of_rows(evidence.strays),
        module_serials=serials(seen, "module serial", len(plan.modules)).tolist(),
        device_serials=serials(seen, "device serial", len(plan.devices)).tolist(),
        sources=[
            SourceSummary(evidence.name(at), source.about, entries[at], digest(source.path))
            for at, source in enumerate(evidence.sources)
        ],
        warnings=[*evidence.warnings, *_passes_without_loss(tests)],
    )


def _passes_without_loss(tests: pd.DataFrame) -> Iterator[str]:
    lacks_loss = tests[TestResults.loss_db].isna() & tests[TestResults.limit_db].notna()
    if count := int((lacks_loss & (tests[TestResults.result] == "pass")).sum()):
        which = counted(count, "test")
        yield f"for {which} there is a PASS and no loss, so the limit was the tester's and not the plan's"


def _read(
    files: Sequence[Path],
    mapping: Mapping[str, str],
    encoding: str | None,
    renamed: Mapping[str, str],
    subjects: Subjects,
) -> Evidence:
    evidence, found = Evidence(short_names(files)), sort_files(files, renamed, encoding)
    problems: list[Problem] = []
    for path in found.others:
        try:
            grids = read_grids(path, encoding=encoding)
            if not read_ticks(path, grids, subjects, evidence, problems):
                read_results(path, grids, mapping, subjects, evidence, problems)
        except InputError as error:
            problems += error.problems
    raise_if_any(problems)
    if found.wiring or found.modules:
        read_captures(found, renamed, subjects, evidence)
    else:
        evidence.warnings += found.warnings
    return evidence
