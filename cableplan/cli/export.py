"""`cableplan export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import cableplan
from cableplan.cli.options import ForceFlag, JsonFlag, MapOption, PlanArgument, SheetOption
from cableplan.cli.terminal import print_json, reporting_bad_input
from cableplan.core.errors import some

_MOST_FILES = 12


class Target(StrEnum):
    NETBOX = "netbox"
    CVT = "cvt"
    PTM = "ptm"
    TOPO = "topo"
    PORT_CONFIG = "port-config"
    TEMPLATE = "template"


class SwitchSystem(StrEnum):
    CUMULUS = "cumulus"
    EOS = "eos"
    SONIC = "sonic"


def export(
    plan: PlanArgument,
    to: Annotated[
        Target,
        typer.Option(
            case_sensitive=False,
            help="NetBox's bulk-import files, the Cable Validation Tool's workbook, Cumulus topology.dot, InfiniBand "
            ".topo files, each Ethernet switch's port commands, or your own workbook.",
        ),
    ],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT_DIR", help="Where to write.")],
    site: Annotated[
        str, typer.Option(metavar="NAME", help="For netbox: the site. By default the plan's name.", show_default=False)
    ] = "",
    system: Annotated[
        SwitchSystem | None,
        typer.Option(
            "--os",
            case_sensitive=False,
            help="For port-config: the system of switches whose model states none. sonic also applies to models that "
            "list its port names.",
        ),
    ] = None,
    template: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For template: the .xlsx workbook to fill, with a row for each link."),
    ] = None,
    mapping: MapOption = None,
    sheet: SheetOption = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a plan in the format of another tool."""
    from cableplan.api.exporting import ExportOptions, export_plan

    with reporting_bad_input(as_json):
        stored = cableplan.load_plan(plan)
        options = ExportOptions(site, system or "", template, mapping or (), sheet)
        files, notes = export_plan(stored, to, output, options, force)
    if as_json:
        print_json({"directory": str(output), "files": files, "notes": notes})
    else:
        typer.echo("\n".join([f"Wrote to {output}: {some(files, _MOST_FILES)}", *notes]))
    raise typer.Exit(int(stored.has_errors))
