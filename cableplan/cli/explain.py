"""`cableplan explain`."""

from typing import Annotated

import typer

import cableplan
from cableplan.cli.options import JsonFlag, PlanArgument
from cableplan.cli.terminal import print_json, reporting_bad_input


def explain(
    folder: PlanArgument,
    subject: Annotated[
        str,
        typer.Argument(
            metavar="ID",
            help="A cable (C000001) or its tag, a link (L000001), DEVICE:PORT, a label's place, a device or a rack.",
            show_default=False,
        ),
    ],
    as_json: JsonFlag = False,
) -> None:
    """Answer a ticket: a link's ends, what else drops, its spares, and why it got its parts."""
    from cableplan.cli.explanation import print_explanation

    with reporting_bad_input(as_json):
        explained = cableplan.explain(cableplan.load_plan(folder), subject)
    if as_json:
        print_json(explained)
    else:
        print_explanation(explained)
