"""Writing labels in the format that a file's name asks for."""

from collections.abc import Collection
from pathlib import Path

from cableplan.outputs.labels.content import LabelChoice, chosen_labels, whole_plan
from cableplan.outputs.labels.flat import write_csv, write_xlsx
from cableplan.outputs.labels.job import Job
from cableplan.outputs.labels.pdf import write_pdf
from cableplan.outputs.labels.sheet import write_alignment_page
from cableplan.outputs.labels.zpl import write_zpl, write_zpl_alignment
from cableplan.result.plan import Plan

WRITERS = {".pdf": write_pdf, ".zpl": write_zpl, ".csv": write_csv, ".xlsx": write_xlsx}
ALIGNMENT_WRITERS = {".pdf": write_alignment_page, ".zpl": write_zpl_alignment}


def write_labels(plan: Plan, path: Path, cables: Collection[str] | None = None) -> None:
    """All the labels that the design asks for or, given some cables' ids, only those of their ends."""
    choice = whole_plan(plan) if cables is None else LabelChoice(["cable"], cables=cables)
    WRITERS[path.suffix.lower()](Job(plan, chosen_labels(plan, choice), plan.manifest.labels), path)
