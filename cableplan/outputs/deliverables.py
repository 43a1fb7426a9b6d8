"""The files that each `--only` name stands for. A writer is imported when it runs, as it is slow to load."""

from collections.abc import Iterable
from pathlib import Path

from cableplan.result.plan import Plan
from cableplan.result.storage.publish import Writer


def _cut_sheets(plan: Plan, path: Path) -> None:
    from cableplan.outputs.cut_sheets.excel import write_cut_sheets

    write_cut_sheets(plan, path)


def _cut_sheets_pdf(plan: Plan, path: Path) -> None:
    from cableplan.outputs.cut_sheets.pdf import write_cut_sheets_pdf

    write_cut_sheets_pdf(plan, path)


def _handoff(plan: Plan, path: Path) -> None:
    from cableplan.outputs.handoff import write_handoff

    write_handoff(plan, path)


def _labels(plan: Plan, path: Path) -> None:
    from cableplan.outputs.labels import write_labels

    write_labels(plan, path)


def _procurement(plan: Plan, path: Path) -> None:
    from cableplan.outputs.procurement import write_procurement

    write_procurement(plan, path)


def _report(plan: Plan, path: Path) -> None:
    from cableplan.outputs.report import write_report

    write_report(plan, path)


DELIVERABLES: dict[str, dict[str, Writer]] = {
    "cut-sheets": {"cut-sheets.xlsx": _cut_sheets, "cut-sheets.pdf": _cut_sheets_pdf},
    "labels": {"labels.pdf": _labels},
    "handoff": {"handoff.xlsx": _handoff},
    "procurement": {"procurement.xlsx": _procurement},
    "report": {"report.html": _report},
    "tables": {},
}


def writers_for(names: Iterable[str]) -> dict[str, Writer]:
    """The PDFs take longest, so they start first."""
    writers = [item for name in names for item in DELIVERABLES[name].items()]
    return dict(sorted(writers, key=lambda item: not item[0].endswith(".pdf")))
