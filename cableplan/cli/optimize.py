"""`cableplan optimize`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cableplan.cli.options import DesignArgument, JsonFlag, refuse_nan
from cableplan.cli.terminal import print_columns, print_json, print_notices, progress, reporting_bad_input
from cableplan.core.errors import Place, refusal, suggest

if TYPE_CHECKING:
    from cableplan.api.optimizing import Optimized

_MOVES: tuple[Literal["switches", "racks"], ...] = ("switches", "racks")


class Aim(StrEnum):
    POWER = "power"
    LENGTH = "length"
    COST = "cost"


def optimize(
    design: DesignArgument,
    output: Annotated[
        Path,
        typer.Option(
            "-o",
            "--output",
            metavar="NEW_DESIGN",
            help="The design file to write. NAME.floor.html beside it shows the floor before and after.",
        ),
    ],
    move: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help="What may move: switches (the default), racks, or switches,racks."),
    ] = None,
    aim: Annotated[
        Aim,
        typer.Option(
            "--for", case_sensitive=False, help="The optics' maximum watts, the ordered length, or their cost."
        ),
    ] = Aim.POWER,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same layout.")] = 0,
    seconds: Annotated[
        float, typer.Option(min=0.1, max=86400, callback=refuse_nan, help="The longest that the search may take.")
    ] = 40,
    force: Annotated[bool, typer.Option("--force", help="Overwrite NEW_DESIGN and its page.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Move switches and racks to where their links cost least, and write the design with those places."""
    from cableplan.api.optimizing import MOST_TURNS, Request, optimize_file, page_of

    with reporting_bad_input(as_json), progress(MOST_TURNS + 1) as starting:
        request = Request(aim.value, _moves(move or ["switches"]), seed, seconds)
        found = optimize_file(design, output, request, force, starting)
    if as_json:
        print_json(_figures(found) | {"file": str(output), "page": str(page_of(output))})
    else:
        _print(found)
        unchanged = ", unchanged: no better layout was found" * (not found.moved and not found.moved_racks)
        typer.echo(f"Wrote {output}{unchanged}\nWrote {page_of(output)}")
    raise typer.Exit(int(found.plan.has_errors))


def _moves(written: list[str]) -> frozenset[Literal["switches", "racks"]]:
    words = [word.strip().lower() for word in ",".join(written).split(",")]
    for word in words:
        if word not in _MOVES:
            raise refusal(Place("--move"), f'cannot move "{word}"; {suggest(word, _MOVES, "write switches,racks")}')
    return frozenset(move for move in _MOVES if move in words)


def _figures(found: "Optimized") -> dict[str, object]:
    return {
        "for": found.request.goal,
        "move": [move for move in _MOVES if move in found.request.moves],
        "before": found.before,
        "after": found.after,
        "saving": found.saving,
        "saving_share": found.saving_share,
        "lower_bound": found.lower_bound,
        "moved": {name: {"rack": rack, "u": u} for name, (rack, u) in found.moved.items()},
        "moved_racks": {
            rack.name: {"x_m": rack.x, "y_m": rack.y, "front": rack.front, "angle_deg": rack.angle}
            for rack in found.moved_racks
        },
        "cut_short": found.is_cut_short,
        "unpriced": found.unpriced,
        "uncounted": found.uncounted,
        "full_trays": found.full_trays,
        "new_warnings": found.new_warnings,
    }


def _print(found: "Optimized") -> None:
    worded = found.worded
    counts = {"switches": (len(found.moved), found.movable), "racks": (len(found.moved_racks), found.movable_racks)}
    print_columns(
        [
            ("Before", worded(found.before)),
            ("After", f"{worded(found.after)}, which saves {worded(found.saving)} ({found.saving_share:.1%})"),
            ("Lower bound", f"{worded(found.lower_bound)}, if every link had its ends wherever suits it best"),
            *(
                ("Moved", f"{moved:,} of the {movable:,} {move} that may move")
                for move, (moved, movable) in counts.items()
                if move in found.request.moves
            ),
        ]
    )
    print_notices(found.notes)
