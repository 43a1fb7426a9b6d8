"""`cableplan compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.options import ForceFlag, JsonFlag
from cableplan.cli.terminal import print_json, progress, reporting_bad_input

if TYPE_CHECKING:
    from cableplan.api.comparing import SideBySide


def compare(
    designs: Annotated[list[Path], typer.Argument(metavar="DESIGN...", help="The design files.", show_default=False)],
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="KEY=VALUE",
            help="Add each design again with these keys changed. A key that is set twice makes two variants.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="An .xlsx file to write.")
    ] = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Plan designs and set their figures side by side."""
    from cableplan.api.comparing import compare_variants, variants_of

    with reporting_bad_input(as_json):
        variants = variants_of(designs, settings or ())
        with progress(len(variants)) as starting:
            found = compare_variants(variants, output, force, starting)
    if as_json:
        print_json(found.as_json())
    else:
        _print(found)
        if output:
            typer.echo(f"Wrote {output}")
    raise typer.Exit(int(any(plan.has_errors for plan in found.plans.values())))


def _print(found: "SideBySide") -> None:
    from cableplan.result.stamp import draft_notice

    for variant, plan in found.plans.items():
        notice = draft_notice(plan)
        typer.echo(f"{variant.title}  {typer.style(notice, fg='yellow')}" if notice else variant.title)
    table = [["", *(variant.letter for variant in found.plans)]]
    for label, values in found.rows:
        digits = int(any(value and value < 100 and value % 1 for value in values))
        table.append([label, *("unknown" if value is None else f"{value:,.{digits}f}" for value in values)])
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for label, *cells in table:
        typer.echo("   ".join([label.ljust(first), *map(str.rjust, cells, widths)]))
