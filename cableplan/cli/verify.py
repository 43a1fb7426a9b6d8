"""`cableplan verify`."""

from pathlib import Path
from typing import Annotated

import typer

from cableplan.cli.options import EncodingOption, ForceFlag, JsonFlag, MapOption
from cableplan.cli.terminal import print_json, reporting_bad_input


def verify(
    plan: Annotated[
        Path,
        typer.Argument(metavar="DIR_OR_SHEET", help="A plan's directory, or anybody's link sheet.", show_default=False),
    ],
    captures: Annotated[
        list[Path],
        typer.Argument(
            metavar="CAPTURE...",
            help="Saved output of ibnetdiscover, iblinkinfo, LLDP or a listing of transceivers, or directories of it. "
            "More link sheets may come first.",
            show_default=False,
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write every link to a .xlsx or .csv file.")
    ] = None,
    device: Annotated[
        str,
        typer.Option(metavar="NAME", help="Whose table it is, if no prompt or file name says.", show_default=False),
    ] = "",
    names: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Lines of a GUID or captured name, and then the plan's name for it."),
    ] = None,
    fabric: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this fabric. Repeatable.")] = None,
    complete: Annotated[
        bool, typer.Option("--complete", help="Exit with 1 also if the captures leave planned links unseen.")
    ] = False,
    mapping: MapOption = None,
    encoding: EncodingOption = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Compare what was built with the plan, and say how to fix each difference."""
    from cableplan.api.verifying import verify_to_file
    from cableplan.cli.verify_report import print_verification

    with reporting_bad_input(as_json):
        result = verify_to_file(plan, captures, device, names, fabric or (), mapping or (), encoding, output, force)
    if as_json:
        print_json(result.as_json())
    else:
        print_verification(result, output)
    raise typer.Exit(int(not result.passes(complete)))
