"""`cableplan optimize`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.planning import DesignArgument
from cableplan.cli.terminal import JsonFlag, print_columns, print_json, print_notices, progress, reporting_bad_input
from cableplan.core.errors import some

if TYPE_CHECKING:
    from cableplan.api.optimizing import Optimized


class Aim(StrEnum):
    POWER = "power"
    LENGTH = "length"
    COST = "cost"


def optimize(
    design: DesignArgument,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="NEW_DESIGN", help="The design file to write.")],
    aim: Annotated[
        Aim,
        typer.Option(
            "--for", case_sensitive=False, help="The optics' maximum watts, the ordered length, or their cost."
        ),
    ] = Aim.POWER,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same layout.")] = 0,
    seconds: Annotated[float, typer.Option(min=0.1, max=86400, help="The longest that the search may take.")] = 40,
    force: Annotated[bool, typer.Option("--force", help="Overwrite NEW_DESIGN.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Move switches to the racks where their links cost least, and write the design with those places."""
    from cableplan.api.optimizing import optimize_file

    with reporting_bad_input(as_json), progress(1) as starting:
        starting("Searching")
        found = optimize_file(design, output, aim.value, seed, seconds, force)
    if as_json:
        moved = {name: {"rack": rack, "u": u} for name, (rack, u) in found.moved.items()}
        figures = {
            "before": found.before,
            "after": found.after,
            "saving": found.saving,
            "saving_share": found.saving_share,
        }
        print_json(
            {"for": aim.value, **figures, "lower_bound": found.lower_bound, "moved": moved, "file": str(output)}
            | {"cut_short": found.is_cut_short, "unpriced": found.unpriced, "new_warnings": found.new_warnings}
        )
    else:
        _print(found, aim, output)
    raise typer.Exit(int(found.plan.has_errors))


def _print(found: "Optimized", aim: Aim, output: Path) -> None:
    from cableplan.core.units import format_length

    def worded(figure: float) -> str:
        if aim == Aim.LENGTH:
            return format_length(round(figure, 1), found.plan.manifest.length_unit)
        return f"{figure:,.0f} W" if aim == Aim.POWER else f"{figure:,.2f}"

    print_columns(
        [
            ("Before", worded(found.before)),
            ("After", f"{worded(found.after)}, which saves {worded(found.saving)} ({found.saving_share:.1%})"),
            ("Lower bound", f"{worded(found.lower_bound)}, if every link had its switches wherever suits it best"),
            ("Moved", f"{len(found.moved):,} of the {found.movable:,} switches that may move"),
        ]
    )
    notes = {
        "The clock ended the search, so another run may differ. Raise --seconds.": found.is_cut_short,
        f"Layouts that need {some(found.unpriced)} were passed over, as those have no price.": found.unpriced,
        f"The new layout brings warnings of its own: {some(found.new_warnings)}.": found.new_warnings,
        "The plan has errors; `cableplan check` lists them.": found.plan.has_errors,
    }
    print_notices(note for note, applies in notes.items() if applies)
    typer.echo(f"Wrote {output}" + ", unchanged: no better layout was found" * (not found.moved))
