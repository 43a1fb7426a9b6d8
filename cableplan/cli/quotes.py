"""`cableplan quotes`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.options import EncodingOption, ForceFlag, JsonFlag, PlanArgument, SheetOption
from cableplan.cli.terminal import print_columns, print_json, print_notices, reporting_bad_input
from cableplan.core.errors import some

if TYPE_CHECKING:
    from cableplan.result.quotes import Quotes

_MOST_PARTS = 8


def quotes(
    plan: PlanArgument,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="QUOTE...", help="Each supplier's answer, or its own sheet.", show_default=False),
    ],
    currency: Annotated[
        str,
        typer.Option(
            metavar="CODE",
            help="The currency to compare in. By default the quotes' only one without a rate, else USD.",
            show_default=False,
        ),
    ] = "",
    rate: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE=RATE", help="EUR=1.08 says that 1 EUR is 1.08 of --currency. Repeatable."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write every line to a .xlsx or .csv file.")
    ] = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Compare suppliers' quotes with the plan's order, and with each other."""
    from cableplan.api.quoting import quotes_to_file

    with reporting_bad_input(as_json):
        result = quotes_to_file(plan, files, currency, rate or (), sheet, encoding, output, force)
    if as_json:
        print_json(result.as_json())
    else:
        _print_totals(result)
        _print_differences(result)
        typer.echo("\n".join(["", *(f"{label}: {text}" for label, text in result.conclusions())]))
        print_notices(result.notes)
        if output:
            typer.echo(f"Wrote {output}")
    raise typer.Exit(int(result.has_differences))


def _print_totals(result: "Quotes") -> None:
    rows = [
        [
            total["quote"],
            result.money(total["cost"]),
            "yes" if total["is_whole"] else "no",
            "not stated" if total["lead_days"] is None else f"{total['lead_days']} days",
            ", ".join(f"{count} {verdict}" for verdict, count in total["verdicts"].items() if count),
        ]
        for total in result.totals
    ]
    print_columns([["Quote", "Cost", "Whole", "Lead time", "Parts"], *rows])


def _print_differences(result: "Quotes") -> None:
    said: dict[str, list[str]] = {}
    for line in result.lines.to_dict("records"):
        verdict, remark = line["verdict"], line["remark"]
        if (verdict == "ok" and not remark) or (verdict == "missing" and line["part"] in result.unquoted):
            continue
        amounts = f"{line['quoted']:,} for {line['needed']:,}" if verdict in ("short", "over") else ""
        details = "; ".join(filter(None, (amounts, remark)))
        text = f"{line['part']} ({details})" if details else line["part"]
        said.setdefault(f"{line['quote']}, {verdict}", []).append(text)
    if said:
        typer.echo("\n".join(["", *(f"{heading}: {some(parts, _MOST_PARTS)}" for heading, parts in said.items())]))
