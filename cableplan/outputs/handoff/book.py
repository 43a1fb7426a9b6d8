"""The handoff's cover, and the order of its sheets."""

from collections.abc import Iterator
from pathlib import Path

from cableplan.outputs.common_sheets import findings_sheet, totals
from cableplan.outputs.handoff.cabling import cables_sheet, links_sheet, modules_sheet
from cableplan.outputs.handoff.panels import panel_sheets
from cableplan.outputs.handoff.places import devices_sheet, elevations_sheet, racks_sheet, trays_sheet
from cableplan.outputs.handoff.ports import port_sheets
from cableplan.outputs.workbook import Cover, Sheet, write_workbook
from cableplan.result.plan import Plan
from cableplan.result.ports import ports_of
from cableplan.result.summary.fabric_text import describe_fabric
from cableplan.result.summary.headline import summarize

_NOTES: Cover = [
    ("How to use it", ""),
    ("A port or GPU reports errors", "Filter Host ports by host and any name of the port. For a switch, filter Ports."),
    ("Before pulling a module", "Find it on Modules: one module may carry several links, and all of them drop."),
    ("Before pulling a cable", "Find it on Cables: a twin-port cable, breakout or trunk carries several links."),
    ("A and Z", "A is the end of a link that is nearer the hosts. Cable labels name their ends the same way."),
    ("Port and faceplate", "Port is the operating system's name; Faceplate is what is printed on the device."),
    (
        "Yellow columns",
        "Are yours, for serial numbers and what was built differently. Keep your copy under a new name.",
    ),
]


def write_handoff(plan: Plan, path: Path) -> None:
    summary = summarize(plan)
    cover = [("Totals", ""), *totals(plan, summary)]
    for name, figures in summary["fabrics"].items():
        cover += [(f"Fabric {name}", ""), *describe_fabric(figures).items()]
    write_workbook(plan, path, "Handoff to operations", cover, _sheets(plan), _NOTES)


def _sheets(plan: Plan) -> Iterator[Sheet]:
    yield links_sheet(plan)
    yield cables_sheet(plan)
    yield modules_sheet(plan)
    ports = ports_of(plan)
    yield from port_sheets(plan, ports)
    yield devices_sheet(plan, ports)
    yield racks_sheet(plan)
    yield elevations_sheet(plan)
    yield from panel_sheets(plan)
    yield trays_sheet(plan)
    yield findings_sheet(plan)
