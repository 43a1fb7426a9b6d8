"""`cableplan labels`."""

from pathlib import Path
from typing import Annotated

import typer

from cableplan.cli.options import CatalogOption, ForceFlag, JsonFlag, PlanArgument
from cableplan.cli.terminal import print_json, print_notices, reporting_bad_input
from cableplan.core.words import counted


def _repeatable(name: str, metavar: str, help: str) -> object:
    return typer.Option(name, metavar=metavar, help=f"{help} May be repeated.")


def labels(
    folder: PlanArgument,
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
    stock: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use this label stock instead of the design's.")
    ] = None,
    catalogs: CatalogOption = None,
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
    crew: Annotated[str | None, typer.Option(metavar="NAME", help="Only the labels of this crew's packet.")] = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Print or reprint the labels of a plan."""
    from cableplan.api.labeling import print_labels
    from cableplan.result.stamp import draft_notice

    with reporting_bad_input(as_json):
        printed = print_labels(
            folder,
            output,
            crew=crew,
            racks=racks,
            cables=cables,
            kinds=kinds,
            skip_existing=skip_existing,
            stock=stock,
            catalogs=catalogs or [],
            code=code,
            start=start,
            nudge=nudge,
            font=font,
            dpi=dpi,
            alignment=alignment,
            force=force,
        )
    notice = draft_notice(printed.plan)
    if as_json:
        counts = {"labels": printed.labels, "sheets": printed.sheets}
        print_json({"file": str(output), "stock": printed.stock, **counts, "draft": bool(notice)})
    else:
        what = "the alignment page" if alignment else counted(printed.labels, "label")
        on = f"on {counted(printed.sheets, 'sheet')} of" if printed.sheets else "for"
        how = {".pdf": f" {on} {printed.stock}; print at 100%", ".zpl": f" for {printed.stock} at {dpi} dpi"}
        typer.echo(f"Wrote {output}: {what}{how.get(output.suffix.lower(), '')}")
        print_notices([notice])
    raise typer.Exit(int(printed.plan.has_errors))
