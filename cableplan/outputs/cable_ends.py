"""Cable ends as an installer meets them: where each is, and where its other end is."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Modules, Racks
from cableplan.core.tables import Table, arrays, positions_in, text, texts, whole
from cableplan.planning.result import Plan


class Runs(Table):
    """A cable's way from its head to one leg. A cable with two ends has one."""

    cable = whole("A row of the cables.")
    a = whole("A row of PlacedEnds.")
    z = whole("A row of PlacedEnds.")


class PlacedEnds(Ends):
    """An end, row for row with the plan's."""

    cable_row = whole("A row of the cables.")
    rack = text("Empty for a spare leg.")
    rack_order = whole("The rack's row in the racks.")
    u = whole("The lowest unit of its device.")
    unit = text("The same as it is printed, such as U07.")
    module = text("The part that it plugs into, with its top.")


def placed_ends(plan: Plan) -> pd.DataFrame:
    end = arrays(plan.ends)
    row = positions_in(plan.devices[Devices.device], end[Ends.device])
    device = arrays(plan.devices, row)
    modules = plan.ends[[Ends.device, Ends.cage]].merge(
        plan.modules[[Modules.device, Modules.cage, Modules.part, Modules.top]], how="left", validate="many_to_one"
    )
    named = zip(modules[Modules.part].fillna(""), modules[Modules.top].fillna(""), strict=True)
    return PlacedEnds.frame(
        end
        | {
            PlacedEnds.cable_row: positions_in(plan.cables[Cables.cable], end[Ends.cable]),
            PlacedEnds.rack: np.where(row < 0, "", device[Devices.rack]),
            PlacedEnds.rack_order: positions_in(plan.racks[Racks.rack], device[Devices.rack]),
            PlacedEnds.u: device[Devices.u],
            PlacedEnds.unit: texts([*(f"U{u:02}" for u in plan.devices[Devices.u]), ""])[row],
            PlacedEnds.module: texts(f"{part} ({top})" if top else part for part, top in named),
        }
    )


def runs_in_pull_order(plan: Plan, ends: pd.DataFrame) -> pd.DataFrame:
    """By bundle, then by cable and leg."""
    sides = pd.DataFrame({Runs.cable: ends[PlacedEnds.cable_row], "row": np.arange(len(ends))})
    at_a = np.array([name.startswith("A") for name in ends[Ends.end]], bool)
    # One side of a cable is its single head, but which side varies.
    pairs = sides[at_a].merge(sides[~at_a], on=Runs.cable, validate="many_to_many")
    cable, a, z = pairs.to_numpy().T
    order = np.lexsort((cable, plan.cables[Cables.route].to_numpy()[cable]))
    return Runs.frame({Runs.cable: cable[order], Runs.a: a[order], Runs.z: z[order]})
