"""What `verify` found, for the terminal."""

import re
from pathlib import Path

import pandas as pd
import typer

from cableplan.cli.terminal import count_cells, print_section
from cableplan.result.verification import (
    OPTICS,
    STATUSES,
    Verification,
    Verified,
    capture_lines,
    optics_counts,
    status_counts,
)

_MOST_FIXES, _MOST_UNPLANNED, _MOST_WARNINGS = 25, 5, 10


def print_verification(result: Verification, output: Path | None) -> None:
    typer.echo(result.name)
    print_section("Captures", capture_lines(result))
    fabrics = result.by_fabric()
    if len(result.links) > len(result.planned):
        fabrics["not in the plan"] = {"planned": 0, **status_counts(result.links.drop(result.planned.index))}
    print_section("Links", [["", "planned", *STATUSES], *_count_rows(fabrics)])
    if result.cages:
        groups = result.planned.groupby(Verified.fabric, sort=False)
        by_fabric = {str(name): optics_counts(rows) for name, rows in groups}
        print_section("Their modules and light", [["", *OPTICS], *_count_rows(by_fabric)])
    fixes = result.fixes()
    is_planned = result.links[Verified.is_planned][fixes.index] == "yes"
    _print_fixes("Fixes", fixes[is_planned], _MOST_FIXES, output)
    _print_fixes("Found, and not in the plan", fixes[~is_planned], _MOST_UNPLANNED, output)
    # The last warnings sum up what the others say of one file each, so those are the ones to show.
    warnings = [*result.warnings[-_MOST_WARNINGS:], *result.warnings[:-_MOST_WARNINGS]]
    print_section("Warnings", [[warning] for warning in warnings], _MOST_WARNINGS)
    typer.echo(f"\nWrote {output}\n{result.headline}" if output else f"\n{result.headline}")


def _count_rows(fabrics: dict[str, dict[str, int]]) -> list[list[str]]:
    return [[name, *count_cells(counts.values())] for name, counts in fabrics.items()]


def _print_fixes(title: str, fixes: pd.DataFrame, most: int, output: Path | None) -> None:
    if fixes.empty:
        return
    typer.echo(f"\n{title}")
    shown = fixes.head(most)[[Verified.status, Verified.action, Verified.otherwise]]
    for status, action, otherwise in shown.itertuples(index=False):
        steps = re.sub(r";? (?=\(\d+\) )", "\n" + " " * 16, action)  # a line for each connector to clean
        typer.echo(f"  {status:<10}  {steps}" + f"\n{'':14}  otherwise {otherwise}" * bool(otherwise))
    if len(fixes) > most:
        typer.echo(f"  ... and {len(fixes) - most:,} more, which {output or '-o FILE.xlsx'} lists")
