"""Reading a tester's results, such as LinkWare's CSV, and scans of serial numbers."""

import re
from collections.abc import Mapping, Sequence
from math import nan
from pathlib import Path

import numpy as np

from cableplan.asbuilt.record.observations import Evidence, Fact, Observations, Source, origin
from cableplan.asbuilt.record.subjects import Subjects
from cableplan.asbuilt.record.values import read_verdicts
from cableplan.core.errors import InputError, Place, Problem, refusal, some
from cableplan.core.plan_tables import Cables, Devices
from cableplan.core.rows import each, index_of, take
from cableplan.core.tables import Ints, Texts
from cableplan.result.fiber_tests import TestedCables
from cableplan.result.joins import module_rows
from cableplan.sheets.grid import Grid
from cableplan.sheets.headings import Candidates, Kind, Vocabulary, words
from cableplan.sheets.link_headings import parse_mapping
from cableplan.sheets.locate import Block, find_blocks
from cableplan.sheets.rows import Rows
from cableplan.sheets.values import is_nothing

_VOCABULARY = Vocabulary(
    {
        "cable": (
            "cable cableid testid",
            "test id tag cabletag label cablelabel identifier circuit",
            "link place location",
        ),
        "loss": (
            "loss lossdb measuredloss insertionloss il attenuation",
            "reading measured worstloss maxloss totalloss",
        ),
        "result": ("summary result verdict passfail testresult outcome overallresult", "status"),
        "margin": ("headroom margin",),
        "date": ("date datetime testdate testedat testedon timestamp when testdatetime",),
        "time": ("time testtime",),
        "by": ("operator technician tech initials by testedby",),
        "fiber": ("fiber fibre strand",),
        "wavelength": ("wavelength",),
        "direction": ("direction",),
        "serial": ("serial sn serialnumber cableserial moduleserial",),
        "device": ("device host hostname switch",),
        "port": ("cage", "port interface"),
    }
)
_FIELDS_BY_OTHER_NAMES = {"id": "cable", "test": "cable", "loss_db": "loss", "verdict": "result", "when": "date"}
_UNITS = re.compile(r"(?i)[ _]?(?<![a-z])(dB|nm)\b")


def _match(headings: Sequence[str]) -> Candidates:
    """`Loss 1310 nm` and `Loss 1550 nm` are both losses."""
    return _VOCABULARY.match([_UNITS.sub("", re.sub(r"@? ?\b\d{3,4} ?nm\b", "", heading)) for heading in headings])


def _kind(*required: str) -> Kind:
    return Kind("results", required, _match, remedy=", or say which is with --map, as in loss=D")


_KINDS = (
    _kind("cable", "loss"),
    *(_kind(subject, "serial") for subject in ("cable", "device", "port")),
    _kind("cable", "result"),
)


def result_mapping(written: Sequence[str]) -> dict[str, str]:
    mapping = parse_mapping(written, (*_VOCABULARY.fields, *_FIELDS_BY_OTHER_NAMES), "loss")
    return {_FIELDS_BY_OTHER_NAMES.get(field, field): column for field, column in mapping.items()}


def read_results(
    path: Path,
    grids: Sequence[Grid],
    mapping: Mapping[str, str],
    subjects: Subjects,
    evidence: Evidence,
    problems: list[Problem],
) -> None:
    tables = [Rows(block, problems) for grid in grids for block in _blocks(grid, mapping)]
    if not tables and (scans := _bare_scans(grids, subjects)):
        tables = [Rows(block, problems) for block in _blocks(scans, {})]
    if not tables:
        raise _unknown(path, grids)
    has_tests = any("loss" in rows or ("result" in rows and "serial" not in rows) for rows in tables)
    evidence.add_source(Source(path, "results", "test results" if has_tests else "serial numbers"))
    for rows in tables:
        # A list of serial numbers may have a Status column that says something else, such as "in stock".
        if "result" in rows and "loss" not in rows and "serial" in rows and not _has_verdicts(rows):
            rows.forget("result")
        # Beside results, a serial number is the tester's own, unless the heading or the user says otherwise.
        is_tested = "cable" in rows and ("loss" in rows or "result" in rows)
        if is_tested and "serial" not in mapping and words(rows.heading("serial"))[:1] != ("cable",):
            rows.forget("serial")
        rows.check_field_counts()
        rows.report_unread("if one matters, name it with --map")
        if is_tested:
            _read_tests(rows, subjects, evidence)
        if "serial" in rows:
            _read_serials(rows, subjects, evidence)


def _has_verdicts(rows: Rows) -> bool:
    return any(re.match(r"(?i)pass|fail", cell) for cell in set(rows["result"]))


def _blocks(grid: Grid, mapping: Mapping[str, str]) -> list[Block]:
    """Several testers' files may be given, and the mapping is for those that have its headings or are not known."""

    def found(using: Mapping[str, str]) -> list[Block]:
        return next(filter(None, (find_blocks([grid], kind, using) for kind in _KINDS)), [])

    mapped = found(mapping) if mapping else []
    if mapped:
        headings = {words(heading) for heading in mapped[0].header.headings}
        if all(words(column) in headings for column in mapping.values() if column):
            return mapped
    try:
        return found({}) or mapped
    except InputError:
        if mapped:
            return mapped
        raise


def _bare_scans(grids: Sequence[Grid], subjects: Subjects) -> Grid | None:
    """A scanner's own file has no header: a label and then a serial number, on one line or on two."""
    if len(grids) != 1 or not 0 < grids[0].width <= 2:
        return None
    grid, cells = grids[0], np.full((grids[0].height + 1, 2), "", object)
    scanned = [(row, cell) for row in range(grid.height) for cell in grid.row(row) if cell]
    if not scanned or not subjects.reading(scanned[0][1], ("cable", "port")):
        return None
    cells[0] = "cable", "serial"
    label = None
    for row, cell in scanned:
        if re.fullmatch(r"C\d{6,}", cell) or subjects.reading(cell, ("cable", "port")):
            label = cell  # One that no serial number follows is passed over.
        elif label is None:
            raise refusal(
                grid.place(row), f'"{cell}" follows no label of the plan; scan the label and then the serial number'
            )
        else:
            cells[row + 1], label = (label, cell), None
    return Grid(grid.file, grid.sheet, cells)


def _unknown(path: Path, grids: Sequence[Grid]) -> InputError:
    first_rows = (grid.row(row) for grid in grids for row in range(min(grid.height, 20)))
    fullest = max(first_rows, key=lambda row: sum(map(bool, row)), default=[])
    headings = some((f'"{cell[:30]}"' for cell in fullest if cell), 8)
    return refusal(
        Place(str(path)),
        "is not a cut-sheet workbook, a capture, or a list of results or serial numbers; if it is a tester's, say "
        f"which of {headings or 'its columns'} is which, as in --map cable=A --map loss=C",
    )


def _read_tests(rows: Rows, subjects: Subjects, evidence: Evidence) -> None:
    test = subjects.test_rows(rows["cable"])
    value, more = read_verdicts(rows, take(subjects.limit_db, test, nan))
    cable = test - subjects.fiber_count  # where the row names a whole cable, and no one fiber test
    has_legs = (cable >= 0) & np.isin(cable, subjects.tested[TestedCables.cable])
    lacks_its_leg = has_legs & (value != "fail")  # A failure counts, whichever leg it was.
    value[lacks_its_leg] = ""

    is_filled = (rows["loss"] != "") | (rows["result"] != "")
    for is_stray, why in (
        (test < 0, subjects.why_unknown(rows["cable"])),
        (lacks_its_leg, "it has a test for each leg; name the leg"),
        ((cable >= 0) & ~has_legs & (value == ""), "it has no limit of loss"),
    ):
        evidence.add_strays(rows, is_filled & is_stray, rows["cable"], why)
    strand = each(rows["fiber"] + " " + rows["wavelength"] + " " + rows["direction"], str.strip)
    evidence.add("test", test, value, origin(rows) | more | {Observations.strand: strand})


def _serial(text: str) -> str:
    if re.fullmatch(r"\d([.,]\d+)?E\+\d\d", text):
        raise ValueError(f'Excel has rounded a long number to "{text}"; format the column as Text, and scan it again')
    return text


def _read_serials(rows: Rows, subjects: Subjects, evidence: Evidence) -> None:
    """An id stands for a cable, a port for its module or else its cable, and a device for itself."""
    rows.keep(~each(rows["serial"], is_nothing, bool))
    plan, serial = subjects.plan, rows.read("serial", _serial)
    has_both = (rows["device"] != "") & (rows["port"] != "")
    at_port = np.where(has_both, rows["device"] + ":" + rows["port"], rows["device"] + rows["port"])
    names: Texts = np.where((rows["cable"] == "") | (rows["port"] != ""), at_port, rows["cable"])
    # Looking a name up is slow, and most are plain ids.
    unsure = (index_of(plan.cables[Cables.cable], names) < 0) | subjects.resolver.are_tags(names)

    def meant(name: str) -> tuple[str, str, str]:
        """The cable, the device and the cage."""
        if not (found := subjects.reading(name, ("cable", "port", "device"))):
            return "", "", ""
        if found.kind == "device":
            return "", found.device, ""
        return found.cables[0] if len(set(found.cables)) == 1 else "", found.device, found.cage

    cable, device, cage = np.full((3, len(rows)), "", object)
    cable[~unsure] = names[~unsure]
    cable[unsure], device[unsure], cage[unsure] = each(names[unsure], meant).reshape(-1, 3).T
    module = module_rows(plan, device, cage)
    subjects_of: dict[Fact, Ints] = {
        "module serial": module,
        "cable serial": np.where(module < 0, index_of(plan.cables[Cables.cable], cable), -1),
        "device serial": np.where(cage == "", index_of(plan.devices[Devices.device], device), -1),
    }
    for fact, subject in subjects_of.items():
        evidence.add(fact, subject, serial, origin(rows))
    is_lost = np.max(list(subjects_of.values()), axis=0, initial=-1) < 0
    why = subjects.why_unknown(np.where(is_lost, names, ""), "cable, module or device")
    evidence.add_strays(rows, is_lost, names, why)
