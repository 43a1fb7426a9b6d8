"""`cableplan check` and `cableplan plan`."""

from pathlib import Path
from typing import Annotated

import typer

from cableplan.cli.options import DesignArgument, JsonFlag
from cableplan.cli.terminal import print_json, print_notices, progress, reporting_bad_input

SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a key of the design, such as fabrics.compute.rails=1."),
]
BaselineOption = Annotated[
    Path | None, typer.Option(metavar="OLD_DIR", help="The issued plan whose places, parts and ids are kept.")
]
PhaseOption = Annotated[int | None, typer.Option(metavar="N", help="Only what is installed by this phase.")]
VerboseFlag = Annotated[bool, typer.Option("-v", "--verbose", help="Print every finding, the notes too.")]


def check(
    design: DesignArgument,
    settings: SetOption = None,
    baseline: BaselineOption = None,
    phase: PhaseOption = None,
    verbose: VerboseFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Plan a design and print its summary and findings. Nothing is written."""
    from cableplan.api.planning import STAGES, plan_file
    from cableplan.api.summarizing import summarize
    from cableplan.cli.summary import print_summary

    with reporting_bad_input(as_json), progress(STAGES) as starting:
        result = plan_file(design, settings or (), baseline, phase, starting)
    if as_json:
        print_json(summarize(result))
    else:
        print_summary(result, verbose)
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
    verbose: VerboseFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Plan a design and write its cut sheets, labels, workbooks, report and tables."""
    from cableplan.api.planning import STAGES, plan_file
    from cableplan.api.summarizing import summarize
    from cableplan.api.writing import chosen_writers, write_plan
    from cableplan.cli.summary import print_summary

    folder = output or design.parent / f"{design.stem}-plan"
    with reporting_bad_input(as_json):
        writers = chosen_writers(only or None)
        with progress(STAGES + 2 + len(writers)) as starting:
            result = plan_file(design, settings or (), baseline, phase, starting)
            written = write_plan(result, folder, writers, force, starting, may_fork=True)
    if as_json:
        files = {"directory": str(folder), "files": written.files, "outdated_files": written.outdated}
        print_json({**summarize(result), **files})
    else:
        print_summary(result, verbose)
        # A folder stands for its files.
        names = dict.fromkeys(name.rpartition("/")[0] + "/" if "/" in name else name for name in written.files)
        typer.echo(f"Wrote {folder}: {', '.join(names)}")
        print_notices(written.notices)
    raise typer.Exit(int(result.has_errors))
