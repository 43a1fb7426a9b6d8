"""`cableplan new`."""

from pathlib import Path
from typing import Annotated

import typer

from cableplan.cli.terminal import JsonFlag, print_json, reporting_bad_input


def new(
    name: Annotated[Path, typer.Argument(metavar="NAME", help="The project. Its design is written to NAME.yaml.")],
    sample: Annotated[str, typer.Option("--from", metavar="SAMPLE", help="The sample to start from.")] = "starter",
    as_json: JsonFlag = False,
) -> None:
    """Write a commented design to start from."""
    from cableplan.design.starter import write_starter

    with reporting_bad_input(as_json):
        path = write_starter(name, sample)
    if as_json:
        print_json({"design": str(path), "files": [str(path)]})
    else:
        typer.echo(f"Wrote {path}. Edit it, then run `cableplan check` and `cableplan plan` on it.")
