"""`cableplan review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.options import (
    EncodingOption,
    ForceFlag,
    JsonFlag,
    ListArgument,
    MapOption,
    SheetOption,
    SpeedOption,
    UnitChoice,
    UnitOption,
)
from cableplan.cli.terminal import print_json, print_list, print_remarks, reporting_bad_input
from cableplan.core.errors import some
from cableplan.core.words import counted

if TYPE_CHECKING:
    from cableplan.api.reviewing import Review


def review(
    path: ListArgument,
    floor: Annotated[
        Path | None,
        typer.Option(metavar="DESIGN", help="A design whose floor, lengths, models and parts to check against."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="FILE", help="A marked copy of the list (.xlsx), or the verdicts (.csv)."
        ),
    ] = None,
    sheet: SheetOption = None,
    mapping: MapOption = None,
    unit: UnitOption = UnitChoice.M,
    speed: SpeedOption = None,
    encoding: EncodingOption = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Check somebody's link list, row by row: its ports, fit, reach and lengths."""
    from cableplan.api.importing import list_options
    from cableplan.api.reviewing import review_file

    with reporting_bad_input(as_json):
        options = list_options(sheet, unit.value, mapping or (), speed, encoding)
        result = review_file(path, options, floor, output, force)
    if as_json:
        print_json(result.as_json())
    else:
        _print(result, output)
    raise typer.Exit(int(result.has_faults))


def _print(result: "Review", output: Path | None) -> None:
    from cableplan.api.reviewing import FAULTS, UNCHECKED, Implied, Reviewed

    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in result.counts.items() if count)
    typer.echo(f"{counted(len(result.rows), 'row')}: {counts}")
    rows = result.table().astype(str)
    faults = rows[rows[Reviewed.verdict].isin(FAULTS)]
    print_list("Faults", [(f"row {row}", *cells) for row, *cells in faults.itertuples(index=False)])
    by_reason = rows[rows[Reviewed.verdict] == UNCHECKED].groupby(Reviewed.why, sort=False)[Reviewed.row]
    print_list("Unchecked", [(f"row{'s' * (len(own) > 1)} {some(own, 3)}", str(why)) for why, own in by_reason])
    missing = result.modules[result.modules[Implied.not_named] > 0]
    modules = missing[[Implied.not_named, Implied.part, Implied.description]].itertuples(index=False)
    print_list(
        "Modules that the list needs and does not name", [(f"{count:,} x", part, text) for count, part, text in modules]
    )
    if result.optics_max_w:
        typer.echo(f"\nThe modules and active cables of the rows that mate can draw {result.optics_max_w:,.0f} W.")
    print_remarks(result.warnings, result.notes)
    if output:
        typer.echo(f"Wrote {output}")
