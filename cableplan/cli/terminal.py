"""What the commands share: reporting bad input, progress, and printing."""

import json
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import typer

from cableplan.core.errors import InputError
from cableplan.core.notices import listening

_BAD_INPUT = 2
_MOST_LISTED = 50


@contextmanager
def reporting_bad_input(as_json: bool = False) -> Iterator[None]:
    # Unwinding on SIGTERM, as on Ctrl-C, removes the files that were being written aside.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with listening() as notices:
            try:
                yield
            finally:
                for notice in notices:
                    typer.secho(f"{notice.code.severity}: {notice.message}", fg="yellow", err=True)
    except InputError as error:
        for problem in error.problems[:_MOST_LISTED]:
            typer.echo(str(problem), err=True)
        if len(error.problems) > _MOST_LISTED:
            typer.echo(f"... and {len(error.problems) - _MOST_LISTED:,} more", err=True)
        if as_json:
            print_json(
                {"problems": [{**vars(problem.place), "message": problem.message} for problem in error.problems]}
            )
        raise typer.Exit(_BAD_INPUT) from None
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def progress(steps: int) -> Iterator[Callable[[str], None]]:
    """Gives a function to call as each step starts. The bar shows only on a terminal, and vanishes when done."""
    if not sys.stderr.isatty():
        yield lambda step: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    with Progress(
        BarColumn(), TimeElapsedColumn(), "{task.description}", console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("", total=steps, completed=-1)
        yield lambda step: bar.update(task, description=step, advance=1)


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


def print_notices(notices: Iterable[str]) -> None:
    for notice in filter(None, notices):
        typer.secho(notice, fg="yellow")


def print_columns(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        typer.echo(indent + "  ".join(map(str.ljust, row, widths)).rstrip())


def print_section(
    heading: str, rows: Sequence[Sequence[str]], most: int | None = None, rest_is_in: str = "--json"
) -> None:
    """Nothing, if there are no rows. `rest_is_in` names what lists the rows after the first `most`."""
    if rows:
        typer.echo(f"\n{heading}")
        print_columns(rows[:most], "  ")
    if most and len(rows) > most:
        typer.echo(f"  ... and {len(rows) - most:,} more, which {rest_is_in} lists")


def print_remarks(warnings: Iterable[str], notes: Iterable[str]) -> None:
    """After an empty line."""
    typer.echo("".join([*(f"\nwarning: {each}" for each in warnings), *(f"\nnote: {each}" for each in notes)]))


def count_cells(counts: Iterable[int]) -> list[str]:
    return [f"{count:,}" if count else "-" for count in counts]


def print_list(heading: str, rows: Sequence[Sequence[str]]) -> None:
    """A section that may be as long as somebody's sheet."""
    print_section(heading, rows, _MOST_LISTED)
