"""`cableplan import`."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.terminal import JsonFlag, print_columns, print_json, reporting_bad_input
from cableplan.core.errors import some
from cableplan.core.units import parse_speed
from cableplan.core.words import counted

if TYPE_CHECKING:
    from cableplan.api.importing import Imported

_MOST_LISTED = 50


class UnitChoice(StrEnum):
    M = "m"
    FT = "ft"


def _speed(text: str) -> int:
    try:
        return parse_speed(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def import_sheet(
    path: Annotated[Path, typer.Argument(metavar="SHEET", help="A list of links: .xlsx, .xls, .ods or CSV.")],
    folder: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="Where to write the design and its sheets.")
    ],
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The one sheet of a workbook to read. By default all with links.")
    ] = None,
    mapping: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="FIELD=COLUMN",
            help="A field's column, by heading or letter, as in z_port=F. `length=` leaves a field out. Repeatable.",
        ),
    ] = None,
    unit: Annotated[
        UnitChoice, typer.Option(case_sensitive=False, help="The unit of the design, and of lengths that name none.")
    ] = UnitChoice.M,
    speed: Annotated[
        int | None,
        typer.Option("--speed", parser=_speed, metavar="SPEED", help="The speed of links that state none, as in 400G."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the files of an earlier import.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Turn somebody's link list into a design to plan."""
    from cableplan.api.importing import import_file

    with reporting_bad_input(as_json):
        imported = import_file(path, folder, sheet, unit.value, mapping or (), speed, force)
    if as_json:
        print_json(asdict(imported))
    else:
        _print(imported)


def _print(imported: "Imported") -> None:
    racks = f" in {imported.racks:,} racks" if imported.racks else ""
    repeats = f" ({imported.repeated_rows:,} rows listed a link again)" if imported.repeated_rows else ""
    typer.echo(f"{imported.links:,} links between {imported.devices:,} devices{racks}{repeats}.\n\nColumns read")
    print_columns(list(imported.columns.items()), "  ")
    if twice := imported.double_booked:
        count = "1 port is" if len(twice) == 1 else f"{len(twice):,} ports are"
        typer.echo(
            f"\nwarning: {count} double-booked. Before planning, keep one link on each, in the sheet or in links.csv."
        )
        _print_some([(each.device, each.port, f"rows {some(each.rows)}") for each in twice])
    if imported.unknown_models:
        typer.echo("\nModels to fill in: no catalog has them, so design.yaml has stand-ins with assumed cages")
        _print_some([(name, counted(n, "device")) for name, n in imported.unknown_models.items()])
    typer.echo("".join(f"\nnote: {note}" for note in imported.notes))
    typer.echo(f"Wrote {', '.join(imported.files)}. Next, run `cableplan check {imported.files[-1]}`.")


def _print_some(rows: list[tuple[str, ...]]) -> None:
    print_columns(rows[:_MOST_LISTED], "  ")
    if len(rows) > _MOST_LISTED:
        typer.echo(f"  ... and {len(rows) - _MOST_LISTED:,} more; --json lists them all")
