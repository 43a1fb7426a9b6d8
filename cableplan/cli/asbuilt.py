"""`cableplan asbuilt`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.options import EncodingOption, ForceFlag, JsonFlag, PlanArgument
from cableplan.cli.terminal import count_cells, print_json, print_section, reporting_bad_input
from cableplan.core.words import counted

if TYPE_CHECKING:
    import pandas as pd

    from cableplan.result.record import Record

_MOST_LINES = 21  # such as a heading and 20 racks


class DateOrder(StrEnum):
    MDY = "mdy"
    DMY = "dmy"


def asbuilt(
    plan: PlanArgument,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Ticked cut-sheet workbooks, test results, serial numbers and captures, or directories of them.",
            show_default=False,
        ),
    ],
    folder: Annotated[Path, typer.Option("-o", "--output", metavar="OUT_DIR", help="Where to write the record.")],
    mapping: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="FIELD=COLUMN",
            help="A column of a tester's sheet, by heading or letter: "
            "cable, loss, result, margin, date, time, by, fiber, wavelength, direction, serial, device or port. "
            "Repeatable.",
        ),
    ] = None,
    dates: Annotated[
        DateOrder | None,
        typer.Option(
            case_sensitive=False, help="How to read a date such as 3/4/2027, where the file does not show it."
        ),
    ] = None,
    names: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Other names in the captures, as for verify.")
    ] = None,
    encoding: EncodingOption = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Gather what comes back from the site into progress, a punch list and a record to sign."""
    from cableplan.api.recording import FILES, record_to_folder

    with reporting_bad_input(as_json):
        record = record_to_folder(
            plan, files, folder, mapping or (), encoding, names, dates.value if dates else None, force
        )
    if as_json:
        print_json(record.as_json())
    else:
        _print(record)
        typer.echo(f"\nWrote {folder}: {', '.join(FILES)}\n{record.headline}")
    raise typer.Exit(int(not record.is_complete))


def _print(record: "Record") -> None:
    from cableplan.result.record import Progress, PunchList

    typer.echo(record.plan.name)
    _section("Sources", [[one.file, f"{one.kind}: {counted(one.entries, 'fact')}"] for one in record.sources])
    _section("Cables", [list(record.counts), count_cells(record.counts.values())])
    if len(record.crews):
        _section("Crews", _progress(record.crews, Progress.crew))
    else:
        _section("Racks", _progress(record.racks, Progress.rack))
    faults = record.faults[[PunchList.state, PunchList.subject, PunchList.rack, PunchList.action]]
    _section("Faults", faults.to_numpy().tolist())
    _section("Not in the plan", record.strays.to_numpy().tolist())
    _section("Warnings", [[warning] for warning in record.warnings])


def _progress(table: "pd.DataFrame", by: str) -> list[list[str]]:
    steps = (("pulled", "cables"), ("patched", "ends"), ("passed", "tests"))
    return [["", "pulled", "ends patched", "tests passed", "faults", "done"]] + [
        [
            row[by] or "no crew",
            *(f"{row[done]:,} of {row[due]:,}" for done, due in steps),
            f"{row['faults']:,}",
            f"{row['done']:.0%}",
        ]
        for row in table.to_dict("records")
    ]


def _section(heading: str, rows: list[list[str]]) -> None:
    print_section(heading, rows, _MOST_LINES, "as-built.xlsx")
