"""Cable ends as an installer meets them: where each is, and where its other end is."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Racks
from cableplan.core.rows import each, index_of, rank_within
from cableplan.core.tables import Ints, Table, Texts, arrays, text, texts, whole
from cableplan.core.words import unit_name
from cableplan.outputs.wording import joined, spans
from cableplan.result.plan import Plan


class Runs(Table):
    """A cable's way from an end at A to the end that it joins at Z. A cable with two ends has one."""

    cable = whole("A row of the cables.")
    a = whole("A row of PlacedEnds.")
    z = whole("A row of PlacedEnds.")


class PlacedEnds(Ends):
    """An end, row for row with the plan's."""

    cable_row = whole("A row of the cables.")
    device_row = whole("A row of the devices; -1 for a spare leg.")
    rack = text("Empty for a spare leg.")
    rack_order = whole("The rack's row in the racks.")
    u = whole("The lowest unit of its device.")
    unit = text("The same as it is printed, such as U07.")


def placed_ends(plan: Plan) -> pd.DataFrame:
    end, device = arrays(plan.ends), arrays(plan.devices)
    row = index_of(device[Devices.device], end[Ends.device])
    return PlacedEnds.frame(
        end
        | {
            PlacedEnds.cable_row: index_of(plan.cables[Cables.cable], end[Ends.cable]),
            PlacedEnds.device_row: row,
            PlacedEnds.rack: texts([*device[Devices.rack], ""])[row],
            PlacedEnds.rack_order: index_of(plan.racks[Racks.rack], device[Devices.rack])[row],
            PlacedEnds.u: device[Devices.u][row],
            PlacedEnds.unit: texts([*map(unit_name, device[Devices.u]), ""])[row],
        }
    )


class Sides(NamedTuple):
    """One side of each cable. The places of a breakout's or trunk's legs are listed together."""

    rack: Texts
    unit: Texts
    device: Texts
    port: Texts


def cable_sides(plan: Plan, ends: pd.DataFrame, wanted: Any) -> Sides:
    """`wanted` marks the ends on that side."""
    end = arrays(ends, wanted)
    columns = (PlacedEnds.rack, PlacedEnds.unit, Ends.device, Ends.label)
    return Sides(*(joined(end[PlacedEnds.cable_row], end[name], len(plan.cables), spans) for name in columns))


def is_at_a(ends: pd.DataFrame) -> Any:
    return each(ends[Ends.end], lambda name: name.startswith("A"), bool)


def pull_order(plan: Plan) -> Ints:
    """The rows of the cables, bundle by bundle."""
    bundle = pd.factorize(plan.cables[Cables.bundle].to_numpy())[0]
    return np.lexsort((bundle, plan.cables[Cables.route].to_numpy()))


def runs_in_pull_order(plan: Plan, ends: pd.DataFrame) -> pd.DataFrame:
    """By bundle, then by cable and leg."""
    cable = ends[PlacedEnds.cable_row].to_numpy()
    at_a = is_at_a(ends)
    # A breakout's one head meets each leg, on whichever side they are. A trunk's legs meet in order.
    sides = [np.flatnonzero(side)[np.argsort(cable[side], kind="stable")] for side in (at_a, ~at_a)]
    counts = [np.bincount(cable[side], minlength=len(plan.cables)) for side in sides]
    in_order = pull_order(plan)
    row = in_order.repeat(np.maximum(*counts)[in_order])
    leg = rank_within(row)
    a, z = (
        side[(count.cumsum() - count)[row] + np.minimum(leg, count[row] - 1)]
        for side, count in zip(sides, counts, strict=True)
    )
    return Runs.frame({Runs.cable: row, Runs.a: a, Runs.z: z})
