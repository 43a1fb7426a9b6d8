"""`cableplan explore`."""

from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.options import ForceFlag, JsonFlag, refuse_nan
from cableplan.cli.terminal import print_columns, print_json, print_notices, progress, reporting_bad_input
from cableplan.core.words import counted

if TYPE_CHECKING:
    from cableplan.result.exploration import Exploration, Option


def explore(
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The directory to write.")],
    design: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DESIGN]", help="A design whose floor and stated choices are kept.", show_default=False
        ),
    ] = None,
    gpus: Annotated[int | None, typer.Option(min=1, metavar="N", help="The number of GPUs.")] = None,
    host: Annotated[
        str | None, typer.Option(metavar="MODEL", help="The GPU server. By default a generic one, with 8 x 400G.")
    ] = None,
    prices: Annotated[
        Path | None,
        typer.Option(metavar="SHEET", help="Your prices, to rank by cost; or `indicative`, for rough ones by class."),
    ] = None,
    years: Annotated[
        float,
        typer.Option(min=0, max=100, metavar="N", callback=refuse_nan, help="The years of energy in the total cost."),
    ] = 5,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="KEY=VALUE",
            help="Fix switch, tiers, planes, rails, oversubscription, placement, optics, speed or protocol, "
            "or set any key of the design. `any` frees a choice that the design states.",
        ),
    ] = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Try switches, tiers and optics for a cluster, and rank the designs by cost or watts."""
    from cableplan.api import exploring

    if prices and str(prices).casefold() == "indicative":
        prices = exploring.INDICATIVE_PRICES
    with reporting_bad_input(as_json):
        request = exploring.Request(output, design, gpus, host, prices, years, settings or ())
        found = exploring.explore_to_folder(request, force, progress)
    if as_json:
        print_json(exploring.as_json(found))
    else:
        _print(found)
        typer.echo(f"Wrote {counted(len(found.options), 'design')} to {output}. Open {output / exploring.PAGE}")


def _print(found: "Exploration") -> None:
    from cableplan.api.exploring import words

    def wrapped(text: str) -> str:
        return fill(text, min(get_terminal_size((120, 24)).columns, 120), break_on_hyphens=False)

    def row(option: "Option") -> list[str]:
        shape, at_least = option.shape, "over " * bool(option.unknown_watts)
        total = "unknown" if option.total_cost is None else words.money(option.total_cost, found.currency)
        return [
            f"{found.numbers[option]}{'*' * (option in found.marked)}",
            shape.switch,
            shape.optics.upper(),
            *map(str, (shape.tiers, shape.planes, shape.rails, shape.ratio, shape.placement, f"{option.switches:,}")),
            at_least + words.watts(option.network_max_w),
            *[total] * found.has_prices,
        ]

    typer.echo(wrapped(f"{found.subject}. {words.effort(found)} {words.ranking(found)}.") + "\n")
    headers = ["", "Switch", "Optics", "Tiers", "Planes", "Rails", "Ratio", "Placement", "Switches", "Network"]
    print_columns([[*headers, *["Total cost"] * found.has_prices], *map(row, found.shortlist)])
    typer.echo(f"* No other beats it on {'cost, ' * found.is_by_cost}watts and bandwidth together.\n")
    for paragraph in words.verdict(found):
        typer.echo(f"{wrapped(paragraph)}\n")
    print_notices(map(wrapped, words.remarks(found)))
