"""`cableplan new`."""

from pathlib import Path
from typing import Annotated

import typer

from cableplan.cli.options import JsonFlag
from cableplan.cli.terminal import print_json, reporting_bad_input


def new(
    name: Annotated[Path, typer.Argument(metavar="NAME", help="The project. Its design is written to NAME.yaml.")],
    sample: Annotated[str, typer.Option("--from", metavar="SAMPLE", help="The sample to start from.")] = "starter",
    as_json: JsonFlag = False,
) -> None:
    """Write a commented design to start from, and an Excel template for its layout."""
    from cableplan.api.starting import start_project

    with reporting_bad_input(as_json):
        files = [str(path) for path in start_project(name, sample)]
    if as_json:
        print_json({"design": files[0], "files": files})
    else:
        typer.echo(f"Wrote {', '.join(files)}. Edit the design, then run `cableplan check` and `cableplan plan` on it.")
        typer.echo("The workbook is read only once the design names it, under `devices` and `floor.racks`.")
