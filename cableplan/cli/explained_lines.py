"""The lines that every answer of `cableplan explain` is made of."""

from collections.abc import Sequence

import typer

from cableplan.core.plan_tables import Devices, Findings, Racks
from cableplan.result.explanation.records import Facts
from cableplan.result.ports import Ports


def print_findings(findings: Sequence[Facts]) -> None:
    for finding in findings:
        typer.echo(f"  {finding[Findings.severity]} {finding[Findings.code]}: {finding[Findings.message]}")


def place_of(place: Facts) -> str:
    room = f"{place[Racks.room]}, " if place.get(Racks.room) else ""
    return f"{room}rack {place[Devices.rack]}" + f" U{place[Devices.u]}" * bool(place[Devices.u])


def gpu_of(port: Facts) -> str:
    return "" if port[Ports.gpu] is None else f"GPU {port[Ports.gpu]:g}"
