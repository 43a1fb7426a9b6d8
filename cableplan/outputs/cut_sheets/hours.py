"""How much work each rack and crew has, and the hours that it takes at the user's own minutes."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Routes
from cableplan.core.rows import ColumnLike, index_of
from cableplan.core.tables import Ints
from cableplan.outputs.common_sheets import Totals
from cableplan.outputs.cut_sheets.packet import Packet
from cableplan.result.crews import crews_of, patching_racks
from cableplan.result.link_ends import ends_to_patch
from cableplan.result.plan import Plan

# Each key of `labor`, with the heading of what it counts.
TASKS = {"pull": "Cables to pull", "patch": "Ends to patch", "test": "Tests"}
HOURS = "Hours"


def work_by_rack(packet: Packet) -> pd.DataFrame:
    """Its columns are headings: the TASKS, and the hours of those that have minutes. Its index is the racks."""
    plan = packet.plan

    def by_rack(racks: ColumnLike) -> Ints:
        row = index_of(packet.racks, racks)
        return np.bincount(row[row >= 0], minlength=len(packet.racks))

    counts = {
        "pull": by_rack(packet.pulled.route[Routes.a_rack]),
        "patch": by_rack(patching_racks(plan)[ends_to_patch(plan)]),
        "test": by_rack(packet.test_racks),
    }
    hours = {f"Hours to {task}": counts[task] * minutes / 60 for task, minutes in _minutes(plan).items()}
    columns = {TASKS[task]: count for task, count in counts.items()} | hours
    return pd.DataFrame(columns | ({HOURS: sum(hours.values())} if hours else {}), packet.racks)


def work_by_crew(packet: Packet, by_rack: pd.DataFrame) -> pd.DataFrame:
    """In the design's order, with the racks that have no crew last."""
    crews = crews_of(packet.plan, packet.racks)
    summed = by_rack.groupby(crews).sum()
    return summed.loc[[name for name in (*packet.plan.manifest.settings.crews, "") if name in summed.index]]


def basis(plan: Plan) -> str:
    """What the hours rest on, and what they leave out. Empty if there are none."""
    minutes, nouns = _minutes(plan), {"pull": "a cable pulled", "patch": "an end patched", "test": "a test"}
    if not minutes:
        return ""
    said = ", ".join(f"{value:g} min for {nouns[task]}" for task, value in minutes.items())
    unknown = " or ".join(task for task in TASKS if task not in minutes)
    left_out = f" The design gives no minutes to {unknown}, so the hours leave that out." if unknown else ""
    return f"Hours of one person, at the design's {said}.{left_out} Mounting devices is not counted."


def work_totals(packet: Packet, by_rack: pd.DataFrame) -> Totals:
    """For a cover. The whole plan's own totals say most of it already."""
    figures: Totals = []
    if packet.crew:
        figures += [("Racks", len(packet.racks)), ("Devices", len(packet.devices))]
        figures += [(heading, int(by_rack[heading].sum())) for heading in TASKS.values()]
    if minutes := _minutes(packet.plan):
        label = HOURS if len(minutes) == len(TASKS) else f"Hours to {' and '.join(minutes)}"
        figures.append((label, f"{by_rack[HOURS].sum():,.1f}"))
    return figures


def _minutes(plan: Plan) -> dict[str, float]:
    return {task: minutes for task, minutes in plan.manifest.settings.labor if minutes is not None}
