"""Labels as a flat sheet for the software of Brady, Brother and DYMO printers: a row a label, a column a line."""

import csv
from pathlib import Path

from cableplan.core.errors import Place, refusal
from cableplan.core.label_fields import LabelFields
from cableplan.core.tables import texts
from cableplan.outputs.labels.job import Job
from cableplan.outputs.labels.layout import faces
from cableplan.outputs.labels.lines import COLUMN, worder
from cableplan.outputs.labels.table import Labels
from cableplan.outputs.labels.typeset import DRAFT, with_aside
from cableplan.outputs.wording import FORMULA_STARTS
from cableplan.result.stamp import draft_notice, identity


def write_csv(job: Job, path: Path) -> None:
    columns = _columns(job)
    for name, cells in columns.items():
        if formula := next((cell for cell in cells if cell.startswith(FORMULA_STARTS)), None):
            message = f'Excel would take "{formula}" in column {name} of a .csv for a formula; write an .xlsx'
            raise refusal(Place("labels"), message)
    # Windows programs take a file with no byte-order mark for the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def write_xlsx(job: Job, path: Path) -> None:
    from cableplan.outputs.workbook import Field, Sheet, write_plain_workbook

    fields = [Field(name, texts(cells), widest=255) for name, cells in _columns(job).items()]
    write_plain_workbook(path, [Sheet("Labels", fields)])


def _columns(job: Job) -> dict[str, list[str]]:
    face, kinds = faces(job.settings.stock)[0], job.labels[Labels.kind].tolist()
    lines = job.lines(face)
    words = {kind: worder(lines[kind]) for kind in lines}
    printed = [[""] * len(kinds) for _ in range(max(len(lines[kind]) for kind in set(kinds) or lines))]
    for number, row in enumerate(job.rows()):
        halves = words[row[COLUMN[Labels.kind]]](row)
        for column, line in zip(printed, map(with_aside, halves[::2], halves[1::2]), strict=False):
            column[number] = line
    return {
        **{f"line_{number}": column for number, column in enumerate(printed, 1)},
        **{name: job.labels[name].tolist() for name in (*LabelFields.columns, Labels.kind)},
        "draft": [DRAFT if draft_notice(job.plan) else ""] * len(kinds),
        "plan": [identity(job.plan)] * len(kinds),
    }
