"""Writing a plan in the format of another tool."""

from collections.abc import Callable, Collection
from pathlib import Path

from cableplan.api.arguments import AnyPath, log, require_plans
from cableplan.core.errors import Place, refusal, some, suggest
from cableplan.outputs.exports import cvt, netbox, port_config, topologies
from cableplan.outputs.exports.export import Export
from cableplan.result.plan import Plan, require_unchanged
from cableplan.result.stamp import draft_notice
from cableplan.result.storage.overwrite import write_guarded


def export(plan: Plan, to: str, directory: AnyPath, *, site: str = "", os: str = "", force: bool = False) -> list[Path]:
    """Write a plan for netbox, cvt, ptm, topo or port-config. Gives the paths written.

    The keywords are the options of `cableplan export`. Its notes, such as what was left out, are logged.
    """
    require_plans("export", plan)
    require_unchanged(plan)
    files, notes = export_plan(plan, to, Path(directory), str(site or ""), os, force)
    log(notes)
    return [Path(directory) / name for name in files]


def export_plan(plan: Plan, to: str, folder: Path, site: str, system: str, force: bool) -> tuple[list[str], list[str]]:
    """The names of the files, and notes for the user."""
    exports: dict[str, Callable[[], Export]] = {
        "netbox": lambda: netbox.netbox(plan, site),
        "cvt": lambda: cvt.cvt(plan),
        "ptm": lambda: topologies.ptm(plan),
        "topo": lambda: topologies.topo(plan),
        "port-config": lambda: port_config.port_config(plan, system and _one_of("--os", system, port_config.SYSTEMS)),
    }
    target = _one_of("--to", to, exports)
    for flag, value, owner in (("--site", site, "netbox"), ("--os", system, "port-config")):
        if value and target != owner:
            raise refusal(Place(flag), f"is only for --to {owner}; leave it out")
    result = exports[target]()
    write_guarded(folder, "export.json", result.files, force, keep_others=True)

    notes = [*filter(None, [draft_notice(plan)]), *result.notes]
    suffixes = {Path(name).suffix for name in result.files} - {".xlsx"}
    if others := sorted(p.name for p in folder.iterdir() if p.suffix in suffixes and p.name not in result.files):
        notes.append(f"Also in {folder}, and not from this export: {some(others)}.")
    return list(result.files), notes


def _one_of(flag: str, written: str, choices: Collection[str]) -> str:
    if (name := str(written).strip().casefold()) not in choices:
        raise refusal(Place(flag), f'"{written}" is not a choice; {suggest(name, choices)}')
    return name
