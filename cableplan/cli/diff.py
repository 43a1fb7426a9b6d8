"""`cableplan diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.terminal import JsonFlag, print_columns, print_json, reporting_bad_input

if TYPE_CHECKING:
    from cableplan.result.difference.compare import Difference, DifferenceSummary


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD_DIR", help="The plan that is built.", show_default=False)],
    new: Annotated[Path, typer.Argument(metavar="NEW_DIR", help="The plan to get to.", show_default=False)],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="DIR", help="Write work-order.xlsx, changes.csv and labels.pdf here."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite a work order that has been edited.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Give the work and the parts that turn one plan into another."""
    from cableplan.outputs.work_order import UNRELATED
    from cableplan.result.difference.compare import difference
    from cableplan.result.stamp import draft_notice
    from cableplan.result.storage.load import load_plan

    with reporting_bad_input(as_json):
        found = difference(load_plan(old), load_plan(new))
        files = _write(found, output, force) if output else []
    summary = found.summary()
    if as_json:
        print_json({**summary, "files": files})
    else:
        _print(summary)
        is_same = found.cables.empty or summary["is_revision"]
        for warning in filter(None, (draft_notice(found.new), "" if is_same else UNRELATED)):
            typer.secho(warning, fg="yellow")
        typer.echo(f"Wrote {output}: {', '.join(files)}" if output else "Add -o DIR for the work order and labels.")
    raise typer.Exit(int(found.new.has_errors))


def _write(found: "Difference", folder: Path, force: bool) -> list[str]:
    from cableplan.core.csv_tables import write_table
    from cableplan.outputs.labels import write_labels
    from cableplan.outputs.work_order import write_work_order
    from cableplan.result.storage.overwrite import write_guarded

    writers = {
        "work-order.xlsx": lambda path: write_work_order(found, path),
        "changes.csv": lambda path: write_table(found.cables, path),
    }
    if found.to_label:
        writers["labels.pdf"] = lambda path: write_labels(found.new, path, found.to_label)
    write_guarded(folder, "diff.json", writers, force)
    return list(writers)


def _print(summary: "DifferenceSummary") -> None:
    def listed(counts: dict[str, int]) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "none"

    watts = summary["optics_max_w"]
    rows = [
        ("Links", listed(summary["links"])),
        ("Cables", listed(summary["cables"])),
        *(
            (f"{kind.replace('accessory', 'fitting').capitalize()}s", listed(n))
            for kind, n in summary["equipment"].items()
        ),
        ("Optics", f"{watts['old']:,.0f} W to {watts['new']:,.0f} W maximum ({watts['change']:+,.0f} W)"),
    ]
    for title, parts in (("Buy", summary["buy"]), ("Freed", summary["freed"])):
        rows += [("" if n else title, f"{count:,} x {part}") for n, (part, count) in enumerate(parts.items())]
    print_columns(rows)
