"""The `cableplan` command. Each command imports what it needs when it runs, which keeps `--help` quick."""

import gc
import io
import os
import sys
import warnings
from typing import Annotated, Any, cast

import typer
from typer.core import TyperGroup

from cableplan.cli import (
    asbuilt,
    catalog,
    compare,
    diff,
    explain,
    explore,
    export,
    importing,
    labels,
    new,
    optimize,
    planning,
    quotes,
    review,
    serve,
    verify,
)
from cableplan.core.version import __version__


class _InOrderOfWork(TyperGroup):
    """Lists the commands under the steps of the work. Typer does so only with rich, which is slow to import."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        steps: dict[str, list[tuple[str, str]]] = {}
        for name, command in self.commands.items():
            row = name.ljust(max(map(len, self.commands))), command.get_short_help_str(limit=120)
            steps.setdefault(getattr(command, "rich_help_panel", ""), []).append(row)
        for step, rows in steps.items():
            with formatter.section(step):
                formatter.write_dl(rows)


app = typer.Typer(
    cls=_InOrderOfWork,
    help="Plan the cabling of AI and data-center networks.",
    epilog="Exit status: 0 if nothing is wrong; 1 for errors, differences or open work; 2 for bad input or usage.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"cableplan {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


app.command(rich_help_panel="Choose")(explore.explore)
app.command(rich_help_panel="Choose")(compare.compare)
app.add_typer(catalog.app, name="catalog", rich_help_panel="Choose")
app.command(rich_help_panel="Design")(new.new)
app.command("import", rich_help_panel="Design")(importing.import_sheet)
app.command(rich_help_panel="Design")(planning.check)
app.command(rich_help_panel="Design")(optimize.optimize)
app.command(rich_help_panel="Design")(serve.serve)
app.command(rich_help_panel="Design")(planning.plan)
app.command(rich_help_panel="Buy")(review.review)
app.command(rich_help_panel="Buy")(quotes.quotes)
app.command(rich_help_panel="Install")(labels.labels)
app.command(rich_help_panel="Install")(diff.diff)
app.command(rich_help_panel="Accept")(verify.verify)
app.command(rich_help_panel="Accept")(asbuilt.asbuilt)
app.command(rich_help_panel="Operate")(explain.explain)
app.command(rich_help_panel="Operate")(export.export)


def main() -> None:
    _tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A terminal's encoding may lack the letters of a name.
    try:
        app(prog_name="cableplan", windows_expand_args=False)  # or --rack "A*" would become file names
    finally:
        gc.freeze()


def _tune_process() -> None:
    """Savings that suit a process which runs one command. The library leaves its host's process alone."""
    # A run makes many objects and few cycles. Looking for cycles as often as Python does takes a fifth of a short run.
    gc.set_threshold(500_000)
    # Nothing here multiplies large matrices, and numpy would start a thread for each core in case it did.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would look through every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # bs4 only decodes text here. Its optional CSS selectors and lxml parser are slow to import, and it runs without.
    for optional in ("soupsieve", "bs4.builder._lxml"):
        cast(dict[str, object], sys.modules).setdefault(optional, None)
    warnings.filterwarnings("ignore", module=r"bs4\.css")
