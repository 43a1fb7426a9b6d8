"""What `verify` found, for the terminal, a workbook or a CSV file."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import typer

from cableplan.asbuilt.result import STATUSES, Verification, Verified, status_counts
from cableplan.cli.terminal import print_columns
from cableplan.core.csv_tables import write_table
from cableplan.core.errors import Place, refusal
from cableplan.core.rows import each
from cableplan.core.staging import staged_file

if TYPE_CHECKING:
    from cableplan.outputs.workbook import Tone

_MOST_FIXES, _MOST_UNPLANNED, _MOST_CAPTURES, _MOST_WARNINGS = 25, 5, 8, 10
_TONES: "dict[str, Tone]" = {"ok": "good", "unseen": "quiet", "unnamed": "warn", "unexpected": "warn", "*": "bad"}


def check_output(output: Path, inputs: Sequence[Path]) -> None:
    place, target = Place(str(output)), output.resolve()
    if output.suffix.casefold() not in (".csv", ".xlsx") or output.is_dir():
        raise refusal(place, "name a file that ends in .xlsx or .csv")
    if any(target == path.resolve() or target.parent == path.resolve() / "tables" for path in inputs):
        raise refusal(place, "would overwrite what is being verified; name another file")


def _capture_lines(result: Verification) -> list[tuple[str, str]]:
    """A line for each file; where there are many, for each format."""
    is_many = len(result.captures) > _MOST_CAPTURES
    groups: dict[str, tuple[str, Counter[str], Counter[str]]] = {}
    for capture in result.captures:
        key = capture.format if is_many else str(capture.path)
        _, counts, left_out = groups.setdefault(key, (capture.format, Counter(), Counter()))
        counts.update({"files": 1} if is_many else {})
        counts.update(capture.counts)
        left_out.update(capture.left_out)
    lines = []
    for key, (kind, counts, left_out) in groups.items():
        held = ", ".join(f"{n:,} {noun.removesuffix('s') if n == 1 else noun}" for noun, n in counts.items())
        inside = "".join(f"; {n:,} are {noun} links, not cables" for noun, n in left_out.items())
        lines.append((key, f"{'' if is_many else f'{kind}: '}{held}{inside}"))
    if result.management_links:
        lines.append(("Left out", f"{result.management_links:,} links of a management network that is not in the plan"))
    return lines


def print_verification(result: Verification, output: Path | None) -> None:
    typer.echo(f"{result.name}\n\nCaptures")
    print_columns(_capture_lines(result), "  ")
    fabrics = result.by_fabric()
    if len(result.links) > len(result.planned):
        fabrics["not in the plan"] = {"planned": 0, **status_counts(result.links.drop(result.planned.index))}
    typer.echo("\nLinks")
    rows = [[name, *(f"{n:,}" if n else "-" for n in counts.values())] for name, counts in fabrics.items()]
    print_columns([["", "planned", *STATUSES], *rows], "  ")
    fixes = result.fixes()
    is_planned = result.links[Verified.is_planned][fixes.index] == "yes"
    _print_fixes("Fixes", fixes[is_planned], _MOST_FIXES, output)
    _print_fixes("Found, and not in the plan", fixes[~is_planned], _MOST_UNPLANNED, output)
    if result.warnings:
        typer.echo("\nWarnings")
        for warning in result.warnings[-_MOST_WARNINGS:]:
            typer.echo(f"  {warning}")
        if len(result.warnings) > _MOST_WARNINGS:
            typer.echo(f"  ... and {len(result.warnings) - _MOST_WARNINGS:,} more, which --json lists")
    typer.echo(f"\nWrote {output}\n{result.headline}" if output else f"\n{result.headline}")


def _print_fixes(title: str, fixes: pd.DataFrame, most: int, output: Path | None) -> None:
    if fixes.empty:
        return
    typer.echo(f"\n{title}")
    shown = fixes.head(most)[[Verified.status, Verified.action, Verified.otherwise]]
    for status, action, otherwise in shown.itertuples(index=False):
        typer.echo(f"  {status:<10}  {action}" + f"\n{'':14}  otherwise {otherwise}" * bool(otherwise))
    if len(fixes) > most:
        typer.echo(f"  ... and {len(fixes) - most:,} more, which {output or '-o FILE.xlsx'} lists")


def write_verification(result: Verification, output: Path) -> None:
    with staged_file(output) as path:
        if output.suffix.casefold() == ".csv":
            write_table(_without_formulas(result.links), path)
        else:
            _write_workbook(result, path)


def _without_formulas(links: pd.DataFrame) -> pd.DataFrame:
    """A neighbor may call itself anything, and a spreadsheet would run a name that begins with =."""
    texts = (name for name, column in Verified.columns.items() if column.type == "text")
    safe = {name: each(links[name].to_numpy(), lambda cell: "'" * cell.startswith((*"=+-@",)) + cell) for name in texts}
    return Verified.frame({name: safe.get(name, links[name]) for name in Verified.columns})


def _write_workbook(result: Verification, path: Path) -> None:
    from cableplan.outputs.workbook import Field, Page, Sheet, write_plain_workbook

    def fields(rows: pd.DataFrame, headers: dict[str, str]) -> list[Field]:
        tones = {str(Verified.status): _TONES}
        return [Field(header, rows[name].to_numpy(), tones=tones.get(name, {})) for name, header in headers.items()]

    counts, fixes = status_counts(result.links), result.fixes()
    summary: list[tuple[str, str | float]] = [("Plan", result.name), ("Verified on", date.today().isoformat())]
    summary += [("Result", result.headline), ("Links", "")]
    summary += [(f"{status}: {meaning}", counts[status]) for status, meaning in STATUSES.items()]
    summary += [("Captures", ""), *_capture_lines(result)]
    summary += [("Warnings", "")] * bool(result.warnings) + [("Warning", warning) for warning in result.warnings]
    work = {
        Verified.place: "Where",
        Verified.status: "Status",
        Verified.action: "Action",
        Verified.otherwise: "Otherwise",
        "links": "Links",
    }
    done = Field("Done", [""] * len(fixes), entry=True, choices=["yes"])
    links = {name: name for name in Verified.columns if name not in (Verified.otherwise, Verified.place)}
    sheets = [Sheet("Fixes", [*fields(fixes, work), done]), Sheet("Links", fields(result.links, links), frozen=1)]
    write_plain_workbook(path, [Page("Summary", summary), *sheets])
