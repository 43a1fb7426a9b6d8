"""`cableplan import`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.options import (
    EncodingOption,
    ForceFlag,
    JsonFlag,
    ListArgument,
    MapOption,
    SheetOption,
    SpeedOption,
    UnitChoice,
    UnitOption,
)
from cableplan.cli.terminal import print_json, print_list, print_remarks, print_section, reporting_bad_input
from cableplan.core.errors import some
from cableplan.core.words import counted

if TYPE_CHECKING:
    from cableplan.api.importing import Imported


def import_sheet(
    path: ListArgument,
    folder: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="Where to write the design and its sheets.")
    ],
    sheet: SheetOption = None,
    mapping: MapOption = None,
    unit: UnitOption = UnitChoice.M,
    speed: SpeedOption = None,
    encoding: EncodingOption = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Turn somebody's link list into a design to plan."""
    from cableplan.api.importing import import_links, list_options

    with reporting_bad_input(as_json):
        imported = import_links(path, folder, list_options(sheet, unit.value, mapping or (), speed, encoding), force)
    if as_json:
        print_json(asdict(imported))
    else:
        _print(imported)


def _print(imported: "Imported") -> None:
    racks = f" in {counted(imported.racks, 'rack')}" if imported.racks else ""
    repeats = f" ({imported.repeated_rows:,} rows listed a link again)" if imported.repeated_rows else ""
    typer.echo(f"{counted(imported.links, 'link')} between {imported.devices:,} devices{racks}{repeats}.")
    print_section("Columns read", list(imported.columns.items()))

    twice, left_out = imported.double_booked, imported.left_out
    ports = "1 port is" if len(twice) == 1 else f"{len(twice):,} ports are"
    print_list(f"warning: {ports} double-booked.", [(one.device, one.port, f"rows {some(one.rows)}") for one in twice])
    print_list(
        f"warning: the plan will leave out {counted(len(left_out), 'link')}. "
        "Correct each in links.csv, and empty its `left_out` cell.",
        [(f"row {one.row}", one.why) for one in left_out],
    )
    print_list(
        "Models to fill in: no catalog has them, so design.yaml has stand-ins with assumed cages",
        [(name, counted(count, "device")) for name, count in imported.unknown_models.items()],
    )
    print_remarks(imported.warnings, imported.notes)
    typer.echo(f"Wrote {', '.join(imported.files)}. Next, run `cableplan check {imported.files[-1]}`.")
