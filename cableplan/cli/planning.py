"""`cableplan check` and `cableplan plan`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.terminal import JsonFlag, print_json, progress, reporting_bad_input
from cableplan.core.errors import Place, refusal, suggest

if TYPE_CHECKING:
    from cableplan.result.plan import Plan

DesignArgument = Annotated[Path, typer.Argument(metavar="DESIGN", help="The design file.", show_default=False)]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a key of the design, such as fabrics.compute.rails=1."),
]
BaselineOption = Annotated[
    Path | None, typer.Option(metavar="OLD_DIR", help="The issued plan whose places, parts and ids are to stay.")
]
PhaseOption = Annotated[int | None, typer.Option(metavar="N", help="Only what is installed by this phase.")]


def check(
    design: DesignArgument,
    settings: SetOption = None,
    baseline: BaselineOption = None,
    phase: PhaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Plan a design and print its summary and findings. Nothing is written."""
    from cableplan.cli.summary import print_summary
    from cableplan.planner.pipeline import STAGES
    from cableplan.result.summary.headline import summarize

    with reporting_bad_input(as_json), progress(STAGES) as starting:
        result = _planned(design, settings, baseline, phase, starting)
    if as_json:
        print_json(summarize(result))
    else:
        print_summary(result)
    raise typer.Exit(int(result.has_errors))


def plan(
    design: DesignArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="DIR", help="Where to write. By default DESIGN-plan, beside the design."
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAMES",
            help="Some of cut-sheets,labels,handoff,procurement,report,tables. The tables are always written.",
        ),
    ] = None,
    settings: SetOption = None,
    baseline: BaselineOption = None,
    phase: PhaseOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite edited or foreign files, and reassign cable ids.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Plan a design and write its cut sheets, labels, workbooks, report and tables."""
    from cableplan.cli.summary import print_files, print_summary
    from cableplan.outputs.deliverables import DELIVERABLES, writers_for
    from cableplan.planner.pipeline import STAGES
    from cableplan.result.storage.load import MANIFEST, TABLE_FILES
    from cableplan.result.storage.publish import publish
    from cableplan.result.summary.headline import summarize

    folder = output or design.parent / f"{design.stem}-plan"
    with reporting_bad_input(as_json):
        writers = writers_for(_chosen(only, DELIVERABLES) if only else DELIVERABLES)
        with progress(STAGES + 2 + len(writers)) as starting:
            result = _planned(design, settings, baseline, phase, starting)
            manifest = publish(result, folder, writers, force, starting)
    if as_json:
        files = [*writers, MANIFEST, *TABLE_FILES.values()]
        print_json({**summarize(result), "directory": str(folder), "files": files, "outdated_files": manifest.outdated})
    else:
        print_summary(result)
        print_files(folder, [*writers, MANIFEST, "tables/"], manifest.outdated)
    raise typer.Exit(int(result.has_errors))


def _planned(
    design: Path, settings: list[str] | None, baseline: Path | None, phase: int | None, starting: Callable[[str], None]
) -> "Plan":
    from cableplan.design.load import load_variant
    from cableplan.planner.pipeline import run_stages
    from cableplan.result.storage.load import load_plan

    return run_stages(load_variant(design, settings or ()), load_plan(baseline) if baseline else None, phase, starting)


def _chosen(lists: Iterable[str], known: Iterable[str]) -> list[str]:
    names = [name.strip().casefold() for text in lists for name in text.split(",") if name.strip()]
    for name in names:
        if name not in known:
            raise refusal(Place("--only"), f'no output "{name}"; {suggest(name, known)}')
    return names
