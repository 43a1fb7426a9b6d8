"""`cableplan explain`."""

from pathlib import Path
from typing import Annotated

import typer

from cableplan import api
from cableplan.cli.terminal import JsonFlag, print_json, reporting_bad_input


def explain(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A plan's directory.", show_default=False)],
    subject: Annotated[
        str,
        typer.Argument(metavar="ID", help="A cable (C000001), a link (L000001) or DEVICE:PORT.", show_default=False),
    ],
    as_json: JsonFlag = False,
) -> None:
    """Show why a cable, link or port got its length and parts, with its loss and strands."""
    from cableplan.cli.explanation import print_explanation

    with reporting_bad_input(as_json):
        explained = api.explain(api.load_plan(folder), subject)
    if as_json:
        print_json(explained)
    else:
        print_explanation(explained)
