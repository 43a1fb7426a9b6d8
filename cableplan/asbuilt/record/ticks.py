"""Reading back the cut-sheet workbooks that crews have filled in: of any crew, revision or release."""

import re
from collections.abc import Sequence
from contextlib import suppress
from math import nan
from pathlib import Path

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from cableplan.asbuilt.record.covers import cover_of
from cableplan.asbuilt.record.observations import Evidence, Fact, Observations, Source, origin
from cableplan.asbuilt.record.other_parts import OtherParts
from cableplan.asbuilt.record.subjects import Subjects
from cableplan.asbuilt.record.values import read_verdicts
from cableplan.core.errors import Place, Problem, refusal
from cableplan.core.plan_tables import Cables, Devices, Ends
from cableplan.core.rows import each, index_of, index_of_rows, take
from cableplan.core.tables import Bools, Ints, Texts
from cableplan.result.joins import module_rows
from cableplan.sheets.grid import Grid
from cableplan.sheets.headings import Candidates, Kind, best, words
from cableplan.sheets.locate import find_blocks
from cableplan.sheets.rows import Rows

# The headings are cableplan's own, and so are matched whole. The last few are of columns that a crew may add.
_HEADINGS = {
    **{name: name for name in ("cable", "end", "device", "port", "part", "module", "model", "bundle", "status")},
    **{name: name for name in ("notes", "date", "time")},
    "farend": "far_end",
    "measuredlossdb": "loss",
    "measuredloss": "loss",
    "initials": "by",
    "serial": "serial",
    "serialnumber": "serial",
}
_DONE = ("x", "y", "yes", "ok", "done", "true", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}")
_NOT_DONE = ("", "existing", "-", "no", "n", "false")


def _match(headings: Sequence[str]) -> Candidates:
    fields = (_HEADINGS.get("".join(words(heading))) for heading in headings)
    return best((field, 0, column) for column, field in enumerate(fields) if field)


_SHEETS = {
    "Patch": Kind("ends", ("cable", "end", "far_end", "device", "port", "status"), _match),
    "Pull": Kind("cables", ("cable", "bundle", "status", "by"), _match),
    "Devices": Kind("devices", ("device", "model", "status", "by"), _match),
}


def read_ticks(
    path: Path, grids: Sequence[Grid], subjects: Subjects, evidence: Evidence, problems: list[Problem]
) -> bool:
    """False if these are no cut sheets. One sheet of them, saved as CSV, will do."""
    titled = {title: [grid for grid in grids if re.fullmatch(rf"{title}( \d+)?", grid.sheet)] for title in _SHEETS}
    others = [] if any(titled.values()) else grids
    patch, pull, mount = (
        [Rows(block, problems) for block in find_blocks(titled[title] or others, kind)]
        for title, kind in _SHEETS.items()
    )
    if not (patch or pull or mount):
        return False
    cover = cover_of(grids)
    about = ", ".join(filter(None, ("cut sheets", cover.crew, cover.identity)))
    evidence.add_source(Source(path, "cut sheets", about, _time_saved(path)))
    sheets = [_PatchSheet(rows, subjects) for rows in patch]

    # A revision may have given an id other ports. What was done at the old ones no longer counts.
    # These count each cable's rows, and in their last entry those of cables that the plan lacks.
    in_place, moved = np.zeros((2, len(subjects.plan.cables) + 1))
    for sheet in sheets:
        np.add.at(in_place, sheet.cable, sheet.is_in_place)
        np.add.at(moved, sheet.cable, ~sheet.is_in_place)
    # A project may be renamed, so another name is refused only if most rows disagree too.
    project = cover.project or subjects.plan.name
    if project.split() != subjects.plan.name.split() and moved.sum() > in_place.sum():
        raise refusal(
            Place(str(path)), f'holds the cut sheets of "{project}", not of "{subjects.plan.name}"; leave it out'
        )
    is_foreign = cover.is_of_another_plan(subjects.plan)
    if is_foreign:
        evidence.warnings.append(
            f"{evidence.names[path]} was not written for this plan or an earlier revision of it ({cover.identity}); "
            "its ticks count only where its parts and ports are those of this plan"
        )
    other_parts = OtherParts(subjects)
    for sheet in sheets:
        sheet.read(evidence, moved > 0, other_parts, is_foreign)
    for rows in pull:
        cable = _cable_rows(rows, subjects)
        other_part = other_parts.of_cables(cable, rows["part"])
        is_another = ((moved > 0) & (in_place == 0))[cable] & (cable >= 0) & (other_part == "")
        evidence.add_strays(rows, _is_filled(rows) & is_another, rows["cable"], "in the plan it joins other ports")
        _read_steps(rows, "pull", np.where(is_another, -1, cable), ("pulled",), other_part, evidence)
        evidence.add_strays(rows, _is_filled(rows) & (cable < 0), rows["cable"], subjects.why_unknown(rows["cable"]))
        evidence.add("cable serial", cable, rows["serial"], origin(rows))
    for rows in mount:
        device = index_of(subjects.plan.devices[Devices.device], rows["device"])
        _read_steps(rows, "mount", device, ("mounted",), other_parts.of_devices(device, rows["model"]), evidence)
        evidence.add_strays(rows, _is_filled(rows) & (device < 0), rows["device"], "the plan has no such device")
        evidence.add("device serial", device, rows["serial"], origin(rows))
    return True


class _PatchSheet:
    """`near` and `far` are rows of the plan's ends. A row `is_in_place` if the plan has its end at that very port."""

    def __init__(self, rows: Rows, subjects: Subjects) -> None:
        self.rows, self.subjects, self.cable = rows, subjects, _cable_rows(rows, subjects)
        keys = subjects.cable_of_end, subjects.end[Ends.end]
        self.near, self.far = (
            index_of_rows(keys, (self.cable, each(rows[end], str.upper))) for end in ("end", "far_end")
        )
        self.is_in_place = self.near >= 0
        for field, planned in (("device", subjects.end[Ends.device]), ("port", subjects.ports)):
            self.is_in_place &= each(take(planned, self.near, ""), _plain) == each(rows[field], _plain)

    def read(self, evidence: Evidence, has_moved: Bools, other_parts: OtherParts, is_foreign: bool) -> None:
        rows, subjects, near = self.rows, self.subjects, np.where(self.is_in_place, self.near, -1)
        device, cage = (take(subjects.end[name], near, "") for name in (Ends.device, Ends.cage))
        module = module_rows(subjects.plan, device, cage)
        other_cable = other_parts.of_cables(self.cable, rows["part"])
        other_part = np.where(other_cable != "", other_cable, other_parts.of_modules(module, rows["module"]))
        if is_foreign:  # No revision lies between the two, so other ports are no move, but another cable.
            elsewhere = "an end at " + rows["device"] + " " + rows["port"] + ", where the plan does not have it"
            other_part = np.where((other_part == "") & ~self.is_in_place, elsewhere, other_part)
        end = np.where(other_part != "", self.near, near)
        _read_steps(rows, "patch", end, ("seated", "cleaned", "tested"), other_part, evidence)
        is_stray = _is_filled(rows) & (end < 0)
        was_at = "it was done at " + rows["device"] + " " + rows["port"] + ", where the plan no longer has that end"
        why = np.where(self.cable < 0, subjects.why_unknown(rows["cable"]), was_at)
        evidence.add_strays(rows, is_stray, rows["cable"], why)

        test = subjects.testing.at(near, self.far)
        test[has_moved[self.cable] | (other_cable != "")] = -1
        is_lost = (rows["loss"] != "") & (test < 0) & ~is_stray
        why = np.select(
            [has_moved[self.cable], other_cable != ""],
            ["it was measured before the cable moved", "it was measured on another part"],
            "no loss is measured at this end",
        )
        evidence.add_strays(rows, is_lost, rows["cable"] + ": " + rows["loss"], why)
        value, more = read_verdicts(rows, take(subjects.limit_db, test, nan))
        evidence.add("test", test, value, origin(rows) | more | {Observations.end: near})

        cable = np.where((module < 0) & self.is_in_place, self.cable, -1)
        evidence.add("module serial", module, rows["serial"], origin(rows))
        evidence.add("cable serial", cable, rows["serial"], origin(rows))


def _plain(name: str) -> str:
    """A spreadsheet may drop the zeros before a number."""
    return " ".join(name.casefold().split()).lstrip("0")


def _cable_rows(rows: Rows, subjects: Subjects) -> Ints:
    return index_of(subjects.cable[Cables.cable], each(rows["cable"], str.upper))


def _is_filled(rows: Rows) -> Bools:
    return np.asarray(~np.isin(each(rows["status"], str.casefold), _NOT_DONE) | (rows["loss"] != ""))


def _read_steps(
    rows: Rows, fact: Fact, subject: Ints, steps: tuple[str, ...], other_part: Texts, evidence: Evidence
) -> None:
    """A plain tick is the first of `steps`. Any other word is a problem, so that somebody looks at it."""
    known = {**dict.fromkeys(_DONE, steps[0]), **dict.fromkeys(_NOT_DONE, ""), **{it: it for it in (*steps, "problem")}}
    known |= {"patched": "seated"} if fact == "patch" else {}
    value: Texts = each(rows["status"], lambda status: known.get(status.casefold(), "?"))
    note = np.where(value == "?", 'its status is "' + rows["status"] + '" ' + rows["notes"], rows["notes"])
    value[value == "?"] = "problem"
    is_other = (other_part != "") & _is_filled(rows) & (value != "problem")
    more = {Observations.note: np.where(is_other, other_part, note), Observations.by: rows["by"]}
    evidence.add(fact, subject, np.where(is_other, "other part", value), origin(rows) | more)


def _time_saved(path: Path) -> float:
    """The time that the workbook itself records, since copying or mailing a file changes the file's own."""
    with suppress(CalamineError), path.open("rb") as file:  # A sheet that was saved as CSV records none.
        if modified := CalamineWorkbook.from_filelike(file).workbook_properties.modified:
            return pd.Timestamp(modified).timestamp()
    return nan
