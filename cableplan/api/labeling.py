"""Printing or reprinting some of a stored plan's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cableplan.api.output_file import check_output
from cableplan.outputs.labels.content import chosen_labels
from cableplan.outputs.labels.files import ALIGNMENT_WRITERS, WRITERS
from cableplan.outputs.labels.job import Job
from cableplan.outputs.labels.options import check_start, choice_of, settings_of
from cableplan.result.plan import Plan
from cableplan.result.storage.load import load_plan
from cableplan.result.storage.overwrite import guarded_file


@dataclass(frozen=True)
class Printed:
    plan: Plan
    stock: str
    labels: int
    sheets: int  # 0 unless it is a PDF on sheets


def print_labels(
    folder: Path,
    output: Path,
    *,
    crew: str | None,
    racks: list[str] | None,
    cables: list[str] | None,
    kinds: list[str] | None,
    skip_existing: bool,
    stock: str | None,
    catalogs: Sequence[Path],
    code: str | None,
    start: int,
    nudge: str | None,
    font: Path | None,
    dpi: int,
    alignment: bool,
    force: bool,
) -> Printed:
    """The keywords are the options of `cableplan labels`, as they were typed."""
    suffix, writers = output.suffix.lower(), ALIGNMENT_WRITERS if alignment else WRITERS
    check_output(output, writers, force, [folder])
    plan, is_pdf = load_plan(folder), suffix == ".pdf"
    settings = settings_of(plan, stock, catalogs, code, nudge, font)
    choice = choice_of(plan, crew, racks, cables, kinds, skip_existing, is_pdf)
    check_start(start, settings, is_pdf)
    job = Job(plan, chosen_labels(plan, choice), settings, start, dpi, choice.crew)
    with guarded_file(output, force) as path:
        writers[suffix](job, path)
    sheets = (1 if alignment else job.page_count()) if is_pdf and settings.stock.page else 0
    return Printed(plan, settings.stock_name, 0 if alignment else len(job.labels), sheets)
