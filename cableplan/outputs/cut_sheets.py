"""cut-sheets.xlsx: what an installer racks, pulls and patches."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Racks, Routes
from cableplan.core.tables import Ints, Texts, arrays, positions_in, texts
from cableplan.outputs.cable_ends import PlacedEnds, Runs, placed_ends, runs_in_pull_order
from cableplan.outputs.common_sheets import findings_sheet, length_field, totals
from cableplan.outputs.workbook import Cover, Field, Sheet, write_workbook
from cableplan.planning.result import Plan
from cableplan.planning.summary import summarize

_LEGEND: Cover = [
    ("How to use it", ""),
    ("Devices", "Where each device goes. U is the lowest unit that it occupies, counted from the bottom."),
    ("Pull", "Each cable once, bundle by bundle; a breakout has a row for each leg. Labels are printed in this order."),
    ("Patch", "Each cable at both of its ends, by rack, from the top U down, in port order."),
    ("Port", "As the faceplate has it. 7/2 is the second receptacle of the module in cage 7."),
    ("Finned, flat", "The top of an OSFP module or plug. The two are not interchangeable."),
    ("Female", "An MPO connector without pins. Modules have the pins."),
    ("Spare leg", "A leg of a breakout that goes nowhere yet. Leave it capped."),
]
_WAYS = {"same-rack": "within the rack", "next-rack": "through the rack's side"}


def write_cut_sheets(plan: Plan, path: Path) -> None:
    ends = placed_ends(plan)
    runs = runs_in_pull_order(plan, ends)
    sheets = [_devices(plan), _pull(plan, ends, runs), _patch(plan, ends, runs), findings_sheet(plan)]
    write_workbook(plan, path, "Cut sheets", [*totals(plan, summarize(plan)), *_LEGEND], sheets)


def _devices(plan: Plan) -> Sheet:
    rack = positions_in(plan.racks[Racks.rack], plan.devices[Devices.rack])
    device = arrays(plan.devices, np.lexsort((-plan.devices[Devices.u], rack)))
    return Sheet(
        "Devices",
        [
            Field("Rack", device[Devices.rack]),
            Field("U", texts(f"U{u:02}" for u in device[Devices.u])),
            Field("Device", device[Devices.device]),
            Field("Model", device[Devices.model]),
            Field("Role", device[Devices.role]),
            Field("Faces", device[Devices.face]),
            Field("Height (U)", device[Devices.height_u]),
        ],
    )


def _pull(plan: Plan, ends: pd.DataFrame, runs: pd.DataFrame) -> Sheet:
    cable = arrays(plan.cables, runs[Runs.cable])
    a, z = arrays(ends, runs[Runs.a]), arrays(ends, runs[Runs.z])
    route = arrays(plan.routes, positions_in(plan.routes[Routes.route], cable[Cables.route]))
    forward = np.where(
        a[PlacedEnds.rack] == "", z[PlacedEnds.rack] != route[Routes.a_rack], a[PlacedEnds.rack] == route[Routes.a_rack]
    )
    ways = texts(
        _WAYS.get(way) or " > ".join(trays.split(";")[:: 1 if ahead else -1])
        for way, trays, ahead in zip(route[Routes.way], route[Routes.trays], forward, strict=True)
    )
    legs = texts(
        next((name for name in names if len(name) > 1), "") for names in zip(a[Ends.end], z[Ends.end], strict=True)
    )
    return Sheet(
        "Pull",
        [
            Field("Bundle", cable[Cables.bundle]),
            Field("Cable", cable[Cables.cable]),
            Field("Leg", legs),
            *_location("A", a),
            *_location("Z", z),
            Field("Route from A", ways),
            Field("Part", cable[Cables.part]),
            length_field(plan, "Length", cable[Cables.length_m]),
            length_field(plan, "Routed", cable[Cables.routed_m]),
            Field("Pulled", [""] * len(runs)),
        ],
    )


def _patch(plan: Plan, ends: pd.DataFrame, runs: pd.DataFrame) -> Sheet:
    near_rows, far_rows = (
        np.concatenate([runs[one], runs[other]]) for one, other in ((Runs.a, Runs.z), (Runs.z, Runs.a))
    )
    near = arrays(ends, near_rows)
    order = np.lexsort((far_rows, _natural_order(near[Ends.label]), -near[PlacedEnds.u], near[PlacedEnds.rack_order]))
    order = order[near[Ends.device][order] != ""]
    near, far = arrays(ends, near_rows[order]), arrays(ends, far_rows[order])
    cable = arrays(plan.cables, near[PlacedEnds.cable_row])
    traits = zip(*(near[name] for name in (Ends.connector, Ends.top, Ends.polish, Ends.gender)), strict=True)
    return Sheet(
        "Patch",
        [
            *_location("", near),
            Field("Side", near[Ends.side]),
            Field("Module", near[PlacedEnds.module]),
            Field("Cable", cable[Cables.cable]),
            Field("End", near[Ends.end]),
            Field("Part", cable[Cables.part]),
            Field("Connector", texts(" ".join(filter(None, words)) for words in traits)),
            Field("Polarity", cable[Cables.polarity]),
            *_location("Far", far),
            Field("Patched", [""] * len(order)),
        ],
    )


def _location(prefix: str, end: dict[str, Any]) -> list[Field]:
    columns = {
        "rack": end[PlacedEnds.rack],
        "U": end[PlacedEnds.unit],
        "device": np.where(end[Ends.device] == "", "spare leg", end[Ends.device]),
        "port": end[Ends.label],
    }
    return [Field(f"{prefix} {name}" if prefix else name.capitalize(), values) for name, values in columns.items()]


def _natural_order(labels: Texts) -> Ints:
    """Ranks that put port 2 before port 10."""
    ranked = sorted(set(labels), key=lambda label: (re.sub(r"\d+", lambda digits: digits[0].zfill(12), label), label))
    return positions_in(ranked, labels)
