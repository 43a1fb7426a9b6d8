"""`cableplan diff`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import cableplan
from cableplan.cli.options import ForceFlag, JsonFlag
from cableplan.cli.terminal import print_columns, print_json, print_notices, reporting_bad_input
from cableplan.core.errors import some

if TYPE_CHECKING:
    from cableplan.result.difference.compare import DifferenceSummary


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD_DIR", help="The plan that is built.", show_default=False)],
    new: Annotated[Path, typer.Argument(metavar="NEW_DIR", help="The plan to get to.", show_default=False)],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="DIR", help="Write the work order, its tables and its labels here."),
    ] = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Give the work and the parts that turn one plan into another."""
    from cableplan.api.reading import difference
    from cableplan.api.writing import write_difference

    with reporting_bad_input(as_json):
        found = difference(cableplan.load_plan(old), cableplan.load_plan(new))
        files = write_difference(found, output, force) if output else []
    summary = found.summary()
    if as_json:
        print_json({**summary, "files": files})
    else:
        _print(summary)
        print_notices(found.notices)
        typer.echo(f"Wrote {output}: {', '.join(files)}" if output else "Add -o DIR for the work order and labels.")
    raise typer.Exit(int(found.new.has_errors))


def _print(summary: "DifferenceSummary") -> None:
    from cableplan.result.summary.wording import category_noun

    def listed(counts: dict[str, int]) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "none"

    rows = [("Links", listed(summary["links"])), ("Cables", listed(summary["cables"]))]
    if racks := summary["racks_moved"]:
        rows.append(("Racks", f"{len(racks):,} move: {some(racks, 8)}"))
    for category, counts in summary["equipment"].items():
        rows.append((f"{category_noun(category).capitalize()}s", listed(counts)))
    watts = summary["optics_max_w"]
    rows.append(("Optics", f"{watts['old']:,.0f} W to {watts['new']:,.0f} W maximum ({watts['change']:+,.0f} W)"))
    makers = Counter(order["part"] for order in summary["orders"])
    for column in ("buy", "reused", "supplied", "freed"):
        for n, order in enumerate(order for order in summary["orders"] if order[column]):
            maker = f" ({order['vendor']})" if makers[order["part"]] > 1 else ""
            rows.append(("" if n else column.capitalize(), f"{order[column]:,} x {order['part']}{maker}"))
    if spares := sum(summary["spares"].values()):
        rows.append(("Spares", f"{spares:,} of the pieces to buy"))
    print_columns(rows)
