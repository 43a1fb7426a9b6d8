"""`cableplan export`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cableplan.cli.terminal import JsonFlag, print_json, reporting_bad_input
from cableplan.core.errors import Place, refusal, some

if TYPE_CHECKING:
    from cableplan.outputs.exports.export import Export
    from cableplan.result.plan import Plan

_MOST_FILES = 12


class Target(StrEnum):
    NETBOX = "netbox"
    CVT = "cvt"
    PTM = "ptm"
    TOPO = "topo"
    PORT_CONFIG = "port-config"


class System(StrEnum):
    CUMULUS = "cumulus"
    EOS = "eos"
    SONIC = "sonic"


def export(
    plan: Annotated[Path, typer.Argument(metavar="DIR", help="A plan's directory.", show_default=False)],
    to: Annotated[
        Target,
        typer.Option(
            case_sensitive=False,
            help="NetBox's bulk-import files, the Cable Validation Tool's workbook, Cumulus topology.dot, InfiniBand "
            ".topo files, or each Ethernet switch's port commands.",
        ),
    ],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT_DIR", help="Where to write.")],
    site: Annotated[
        str, typer.Option(metavar="NAME", help="For netbox: the site. By default the plan's name.", show_default=False)
    ] = "",
    system: Annotated[
        System | None,
        typer.Option(
            "--os",
            case_sensitive=False,
            help="For port-config: the system of switches whose model states none. sonic also applies to models that "
            "list its port names.",
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite edited or foreign files.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a plan in the format of another tool."""
    from cableplan.result.stamp import draft_notice
    from cableplan.result.storage.load import load_plan
    from cableplan.result.storage.overwrite import write_guarded

    with reporting_bad_input(as_json):
        for flag, value, owner in (("--site", site, Target.NETBOX), ("--os", system, Target.PORT_CONFIG)):
            if value and to != owner:
                raise refusal(Place(flag), f"is only for --to {owner}; leave it out")
        stored = load_plan(plan)
        result = _exported(stored, to, site, system or "")
        write_guarded(output, "export.json", result.files, force, keep_others=True)
    notes = [*filter(None, [draft_notice(stored)]), *result.notes]
    suffixes = {Path(name).suffix for name in result.files} - {".xlsx"}
    if others := sorted(p.name for p in output.iterdir() if p.suffix in suffixes and p.name not in result.files):
        notes.append(f"Also in {output}, and not from this export: {some(others)}.")
    if as_json:
        print_json({"directory": str(output), "files": list(result.files), "notes": notes})
    else:
        typer.echo("\n".join([f"Wrote to {output}: {some(result.files, _MOST_FILES)}", *notes]))
    raise typer.Exit(int(stored.has_errors))


def _exported(plan: "Plan", to: Target, site: str, system: str) -> "Export":
    from cableplan.outputs.exports import cvt, netbox, port_config, topologies

    if to == Target.NETBOX:
        return netbox.netbox(plan, site)
    if to == Target.PORT_CONFIG:
        return port_config.port_config(plan, system)
    return {Target.CVT: cvt.cvt, Target.PTM: topologies.ptm, Target.TOPO: topologies.topo}[to](plan)
