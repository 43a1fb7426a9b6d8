"""`cableplan labels`."""

from pathlib import Path
from typing import Annotated

import typer

from cableplan.cli.catalog import OwnFiles
from cableplan.cli.terminal import JsonFlag, print_json, reporting_bad_input
from cableplan.core.errors import Place, refusal


def _repeatable(name: str, metavar: str, help: str) -> object:
    return typer.Option(name, metavar=metavar, help=f"{help} May be repeated.")


def labels(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A plan's directory.", show_default=False)],
    output: Annotated[
        Path,
        typer.Option("-o", "--output", metavar="FILE", help=".pdf; .zpl for Zebra; .csv or .xlsx for label software."),
    ],
    racks: Annotated[
        list[str] | None, _repeatable("--rack", "RACKS", "Only these racks, with both ends of their cables.")
    ] = None,
    cables: Annotated[list[str] | None, _repeatable("--cable", "IDS", "Only these cables: C0000[01-16].")] = None,
    kinds: Annotated[
        list[str] | None,
        _repeatable("--kind", "KINDS", "Some of cable,bundle,panel,rack,device. Only a .pdf has all by default."),
    ] = None,
    skip_existing: Annotated[bool, typer.Option("--skip-existing", help="Leave out what is already in place.")] = False,
    stock: Annotated[str | None, typer.Option(metavar="NAME", help="Another stock than the design's.")] = None,
    catalogs: OwnFiles = None,
    code: Annotated[str | None, typer.Option(metavar="KIND", help="qr, datamatrix or none.")] = None,
    start: Annotated[int, typer.Option(metavar="N", help="The first free label of a used sheet, row by row.")] = 1,
    nudge: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Move the print right and down, in mm unless a unit is given.")
    ] = None,
    font: Annotated[Path | None, typer.Option(metavar="FILE", help="A TrueType font for other scripts.")] = None,
    dpi: Annotated[int, typer.Option(metavar="N", min=150, max=600, help="The Zebra's resolution.")] = 203,
    alignment: Annotated[
        bool, typer.Option("--alignment", help="Write the outlines of the labels, to check the printer with.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print or reprint the labels of a plan."""
    from cableplan.core.staging import staged_file
    from cableplan.core.words import counted
    from cableplan.outputs.labels.content import chosen_labels
    from cableplan.outputs.labels.files import ALIGNMENT_WRITERS, WRITERS
    from cableplan.outputs.labels.job import Job
    from cableplan.outputs.labels.options import check_start, choice_of, settings_of
    from cableplan.result.stamp import draft_notice
    from cableplan.result.storage.load import load_plan

    suffix, writers = output.suffix.lower(), ALIGNMENT_WRITERS if alignment else WRITERS
    with reporting_bad_input(as_json):
        if suffix not in writers or output.is_dir():
            raise refusal(Place(str(output)), f"name a file that ends in {' or '.join(writers)}")
        plan = load_plan(folder)
        if output.resolve() in [(folder / name).resolve() for name in plan.manifest.files]:
            raise refusal(Place(str(output)), "is part of the plan; write to another file")
        settings = settings_of(plan, stock, catalogs or [], code, nudge, font)
        choice = choice_of(plan, racks, cables, kinds, skip_existing, is_pdf=suffix == ".pdf")
        check_start(start, settings, is_pdf=suffix == ".pdf")
        job = Job(plan, chosen_labels(plan, choice), settings, start, dpi)
        with staged_file(output) as path:
            writers[suffix](job, path)
    count = 0 if alignment else len(job.labels)
    sheets = (1 if alignment else job.page_count()) if suffix == ".pdf" and settings.stock.page else 0
    notice = draft_notice(plan)
    if as_json:
        print_json(
            {
                "file": str(output),
                "stock": settings.stock_name,
                "labels": count,
                "sheets": sheets,
                "draft": bool(notice),
            }
        )
    else:
        what = "the alignment page" if alignment else counted(count, "label")
        on = f"on {counted(sheets, 'sheet')} of" if sheets else "for"
        how = {
            ".pdf": f" {on} {settings.stock_name}; print at 100%",
            ".zpl": f" for {settings.stock_name} at {dpi} dpi",
        }
        typer.echo(f"Wrote {output}: {what}{how.get(suffix, '')}")
        if notice:
            typer.secho(notice, fg="yellow")
    raise typer.Exit(int(plan.has_errors))
