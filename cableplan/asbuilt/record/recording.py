"""`asbuilt` from end to end: read each file, keep what still counts, and reduce it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.asbuilt.captures.files import read_names
from cableplan.asbuilt.inputs import sort_files
from cableplan.asbuilt.record.captured import read_captures
from cableplan.asbuilt.record.covers import cover_of
from cableplan.asbuilt.record.faults import FaultFinder
from cableplan.asbuilt.record.latest import DateOrder, is_replaced
from cableplan.asbuilt.record.observations import Evidence, Observations, short_names
from cableplan.asbuilt.record.punch_list import punch_list
from cableplan.asbuilt.record.reduction import cables_table, results_table, serials
from cableplan.asbuilt.record.results import read_results
from cableplan.asbuilt.record.subjects import RETIRED, Subjects
from cableplan.asbuilt.record.ticks import read_ticks
from cableplan.asbuilt.record.work import Work
from cableplan.core.errors import InputError, Place, Problem, raise_if_any, refusal, some
from cableplan.core.words import counted
from cableplan.result.plan import Plan
from cableplan.result.record import Record, SourceSummary, Strays, TestResults
from cableplan.result.storage.load import digest
from cableplan.sheets.files import read_grids

# What a folder from the site may also hold, and is passed over.
_PAGES_AND_PICTURES = (".pdf", ".html", ".png", ".jpg", ".jpeg")
_BESIDE_A_WORK_ORDER = ("diff.json", "changes.csv", "orders.csv")
_OTHER_WORKBOOKS = ("Work order", "Procurement", "As-built record")  # by their titles
_WHAT_COUNTS = "ticks count only in cut-sheets.xlsx, and test results only in a spreadsheet or CSV file"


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
        raise refusal(Place(str(files[-1])), f"holds nothing that can be read; {_WHAT_COUNTS}")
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
        warnings=[*evidence.warnings, *_retired_ids(evidence), *_passes_without_loss(tests)],
    )


def _retired_ids(evidence: Evidence) -> Iterator[str]:
    if count := sum(stray[Strays.why] == RETIRED for stray in evidence.strays):
        yield f"of the entries not in the plan, {count:,} are for cables that a revision removed or gave a new id"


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
    evidence, unread = Evidence(short_names(files)), set(filter(_is_passed_over, files))
    found = sort_files([path for path in files if path not in unread], renamed, encoding)
    problems: list[Problem] = []
    for path in found.others:
        try:
            grids = read_grids(path, encoding=encoding)
            if cover_of(grids).title.startswith(_OTHER_WORKBOOKS):
                unread.add(path)
            elif not read_ticks(path, grids, subjects, evidence, problems):
                read_results(path, grids, mapping, subjects, evidence, problems)
        except InputError as error:
            problems += error.problems
    raise_if_any(problems)
    if unread:
        names = some(evidence.names[path] for path in files if path in unread)
        evidence.warnings.append(f"not read: {names}; {_WHAT_COUNTS}")
    if found.wiring or found.modules:
        read_captures(found, renamed, subjects, evidence)
    else:
        evidence.warnings += found.warnings
    return evidence


def _is_passed_over(path: Path) -> bool:
    is_of_a_work_order = path.name in _BESIDE_A_WORK_ORDER and path.with_name("diff.json").exists()
    return path.is_file() and (path.suffix.casefold() in _PAGES_AND_PICTURES or is_of_a_work_order)
