"""`cableplan catalog list`, `show` and `check`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from cableplan.cli.options import CatalogOption, JsonFlag
from cableplan.cli.terminal import print_columns, print_json, reporting_bad_input

app = typer.Typer(help="List, show and check models and parts.", no_args_is_help=True, rich_markup_mode=None)


@app.command("list")
def list_entries(
    words: Annotated[
        list[str] | None,
        typer.Argument(help="List the entries that contain all these words. The first may be a category: module osfp."),
    ] = None,
    files: CatalogOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List models, parts and label stock."""
    from cableplan.api import catalogs

    with reporting_bad_input(as_json):
        entries = catalogs.list_entries(files or (), words or ())
    if as_json:
        print_json(entries)
    elif entries:
        print_columns([list(entry.values()) for entry in entries])
    else:
        typer.echo("No entry contains all of those words.")


@app.command()
def show(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="A model, part number, cable family or stock.")],
    files: CatalogOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show one entry, with its evidence and source. Its maker's name may come first."""
    from cableplan.api import catalogs

    with reporting_bad_input(as_json):
        shown = catalogs.entry_details(files or (), " ".join(name))
    if as_json:
        print_json(shown)
    else:
        typer.echo("\n".join(_outline(shown)))


@app.command()
def check(
    files: Annotated[list[Path] | None, typer.Argument(help="Your catalog files. By default, those that ship.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check catalog files, and explain what is wrong with them."""
    from cableplan.api import catalogs

    with reporting_bad_input(as_json):
        entries = len(catalogs.list_entries(files or ()))
    if as_json:
        print_json({"entries": entries, "problems": []})
    else:
        typer.echo(f"No faults. The catalog holds {entries} entries" + (", yours included." if files else "."))


def _outline(details: dict[str, Any], indent: str = "") -> Iterator[str]:
    for key, value in details.items():
        if isinstance(value, dict) and value:
            yield f"{indent}{key}:"
            yield from _outline(value, indent + "  ")
        elif isinstance(value, list | tuple) and value and isinstance(value[0], dict):
            yield f"{indent}{key}:"
            yield from (f"{indent}  - " + ", ".join(_outline(item)) for item in value)
        elif value not in ("", (), [], {}):
            yield f"{indent}{key}: {', '.join(map(_word, value if isinstance(value, list | tuple) else [value]))}"


def _word(value: object) -> str:
    return "unknown" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
