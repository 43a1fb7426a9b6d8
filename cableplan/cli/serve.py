"""`cableplan serve`."""

from typing import Annotated

import typer

from cableplan.cli.options import DesignArgument
from cableplan.cli.terminal import print_notices, reporting_bad_input


def serve(
    design: DesignArgument,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, show_default=False, help="By default any free port.")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Print the address, and open no browser.")] = False,
) -> None:
    """Edit a design on a local page, with its floor and live totals."""
    import webbrowser
    from threading import Thread

    from cableplan.api.editing import Draft
    from cableplan.editor import server

    def listening(address: str) -> None:
        typer.echo(f"Editing {design}. Open this address, and keep it to yourself. Ctrl-C stops the server.")
        typer.echo(address)
        if not no_browser:  # Some browsers only return when they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with reporting_bad_input():
        draft = Draft(design)
        server.serve(draft, port, listening)
    if not draft.is_saved:
        print_notices(["The last changes are not saved. Their text is still on the page, to be copied."])
