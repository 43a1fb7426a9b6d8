"""`cableplan explain`."""

from pathlib import Path
from typing import Annotated

import typer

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
    from cableplan.result.explanation import facts
    from cableplan.result.explanation.subject import find_subject
    from cableplan.result.storage.load import load_plan

    with reporting_bad_input(as_json):
        plan = load_plan(folder)
        explained = facts.explain(plan, find_subject(plan, subject))
    if as_json:
        print_json(explained)
    else:
        print_explanation(explained)
