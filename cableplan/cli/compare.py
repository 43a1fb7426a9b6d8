"""`cableplan compare`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.terminal import JsonFlag, print_json, progress, reporting_bad_input
from cableplan.core.errors import InputError, Place, Problem, refusal

if TYPE_CHECKING:
    from cableplan.outputs.comparison import Row
    from cableplan.result.plan import Plan

_MOST = len(ascii_uppercase)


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
    as_json: JsonFlag = False,
) -> None:
    """Plan designs and set their figures side by side."""
    from cableplan.core.staging import staged_file
    from cableplan.design.overrides import variants
    from cableplan.outputs.comparison import rows_of, write_comparison
    from cableplan.result.summary.comparison import figures

    with reporting_bad_input(as_json):
        if output and output.suffix.lower() != ".xlsx":
            raise refusal(Place(str(output)), "must end in .xlsx; for the figures as text, use --json")
        cases = [(design, changes) for design in designs for changes in [(), *variants(settings or (), _MOST)]]
        if len(cases) > _MOST:
            raise refusal(
                Place("compare"), f"has {len(cases)} designs and variants, over the limit of {_MOST}; take fewer"
            )
        plans = _planned(cases)
        found = list(map(figures, plans.values()))
        rows = rows_of(found, next(iter(plans.values())).manifest.length_unit)
        if output:
            with staged_file(output) as path:
                write_comparison(plans, rows, path)
    if as_json:
        listed = zip(cases, plans.values(), found, strict=True)
        named = [{"file": str(file), "set": changes, "name": plan.name, **own} for (file, changes), plan, own in listed]
        print_json({"designs": named})
    else:
        _print(plans, rows)
        if output:
            typer.echo(f"Wrote {output}")
    raise typer.Exit(int(any(plan.has_errors for plan in plans.values())))


def _planned(cases: list[tuple[Path, tuple[str, ...]]]) -> dict[str, "Plan"]:
    from cableplan.design.load import load_variant
    from cableplan.planner.pipeline import plan

    plans = {}
    with progress(len(cases)) as starting:
        for letter, (file, changes) in zip(ascii_uppercase, cases, strict=False):
            name = f"{letter}: {' '.join([file.name, *changes])}"
            starting(f"Planning {letter}")
            try:
                plans[name] = plan(load_variant(file, changes))
            except InputError as error:
                variant = f" (with {' '.join(changes)})" * bool(changes)
                raise InputError(Problem(each.place, each.message + variant) for each in error.problems) from None
    return plans


def _print(plans: Mapping[str, "Plan"], rows: Sequence["Row"]) -> None:
    from cableplan.result.stamp import draft_notice

    for name, plan in plans.items():
        typer.echo(f"{name}  {typer.style(draft_notice(plan), fg='yellow')}" if draft_notice(plan) else name)
    table = [["", *(name[0] for name in plans)]]
    for label, values in rows:
        digits = int(any(value and value < 100 and value % 1 for value in values))
        table.append([label, *("unknown" if value is None else f"{value:,.{digits}f}" for value in values)])
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for label, *cells in table:
        typer.echo("   ".join([label.ljust(first), *map(str.rjust, cells, widths)]))
