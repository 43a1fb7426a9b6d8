"""Cable ends as an installer meets them: where each is, and where its other end is."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends
from cableplan.core.rows import each, index_of, rank_within, take
from cableplan.core.tables import Bools, Ints, Table, Texts, arrays, text, whole
from cableplan.core.words import unit_name
from cableplan.outputs.wording import joined, spans, worded
from cableplan.result.plan import Plan


class EndPairs(Table):
    """An end at A and the end that it joins at Z. A plain cable has one pair; a breakout or trunk, one a leg."""

    cable = whole("A row of the cables.")
    a = whole("A row of PlacedEnds.")
    z = whole("A row of PlacedEnds.")


class PlacedEnds(Ends):
    """An end with its place in a rack, row for row with the plan's ends."""

    cable_row = whole("A row of the cables.")
    device_row = whole("A row of the devices; -1 for a spare leg.")
    rack = text("Empty for a spare leg.")
    u_name = text("The lowest unit of its device, as it is printed: U07.")


def placed_ends(plan: Plan) -> pd.DataFrame:
    end, device = arrays(plan.ends), arrays(plan.devices)
    row = index_of(device[Devices.device], end[Ends.device])
    return PlacedEnds.frame(
        end
        | {
            PlacedEnds.cable_row: index_of(plan.cables[Cables.cable], end[Ends.cable]),
            PlacedEnds.device_row: row,
            PlacedEnds.rack: take(device[Devices.rack], row, ""),
            PlacedEnds.u_name: take(worded(unit_name, device[Devices.u]), row, ""),
        }
    )


class Sides(NamedTuple):
    """One side of each cable. The places of a breakout's or trunk's legs are listed together."""

    rack: Texts
    u_name: Texts
    device: Texts
    port: Texts


def cable_sides(plan: Plan, ends: pd.DataFrame, wanted: Bools) -> Sides:
    """`wanted` marks the ends on that side."""
    end, columns = arrays(ends), (PlacedEnds.rack, PlacedEnds.u_name, Ends.device, Ends.label)
    cable = end[PlacedEnds.cable_row][wanted]
    return Sides(*(joined(cable, end[name][wanted], len(plan.cables), spans) for name in columns))


def is_at_a(ends: pd.DataFrame) -> Bools:
    return each(ends[Ends.end], lambda name: name.startswith("A"), bool)


def pull_order(plan: Plan) -> Ints:
    """The rows of the cables, bundle by bundle."""
    bundle = pd.factorize(plan.cables[Cables.bundle].to_numpy())[0]
    return np.lexsort((bundle, plan.cables[Cables.route].to_numpy()))


def end_pairs(plan: Plan, ends: pd.DataFrame) -> pd.DataFrame:
    """EndPairs in pull order: by bundle, then by cable and leg."""
    cable_of_end, at_a = ends[PlacedEnds.cable_row].to_numpy(), is_at_a(ends)
    a_counts, z_counts = (np.bincount(cable_of_end[side], minlength=len(plan.cables)) for side in (at_a, ~at_a))
    cables = pull_order(plan)
    cable = cables.repeat(np.maximum(a_counts, z_counts)[cables])
    leg = rank_within(cable)

    def ends_on(side: Bools, counts: Ints) -> Ints:
        by_cable = np.flatnonzero(side)[np.argsort(cable_of_end[side], kind="stable")]
        starts: Ints = counts.cumsum() - counts
        # A trunk's legs meet in order. A breakout's head is alone on its side, and so is in every pair.
        return by_cable[starts[cable] + np.minimum(leg, counts[cable] - 1)]

    a, z = ends_on(at_a, a_counts), ends_on(~at_a, z_counts)
    return EndPairs.frame({EndPairs.cable: cable, EndPairs.a: a, EndPairs.z: z})


def from_both_ends(pairs: pd.DataFrame) -> tuple[Ints, Ints]:
    """The near and the far end of each pair as seen from A, and then of each as seen from Z."""
    a, z = pairs[EndPairs.a].to_numpy(), pairs[EndPairs.z].to_numpy()
    return np.concatenate([a, z]), np.concatenate([z, a])
