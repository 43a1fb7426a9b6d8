"""What the label on each cable end says."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from cableplan.core.plan_tables import Cables, Ends
from cableplan.core.tables import arrays
from cableplan.core.units import format_length
from cableplan.outputs.cable_ends import PlacedEnds, Runs, placed_ends, runs_in_pull_order
from cableplan.planning.result import Plan


class Label(NamedTuple):
    cable: str  # what its code holds
    lines: tuple[str, ...]  # the id, the near end, the far end, and what the cable is


def cable_labels(plan: Plan) -> Iterator[Label]:
    """One for each end and leg, in pull order."""
    ends = placed_ends(plan)
    end, cable = arrays(ends), arrays(plan.cables)
    located = zip(end[PlacedEnds.rack], end[PlacedEnds.u], end[Ends.device], end[Ends.label], strict=True)
    places = [f"{rack}-{u:02}:{port}  {device}" if device else "spare leg" for rack, u, device, port in located]
    runs = runs_in_pull_order(plan, ends)[[Runs.cable, Runs.a, Runs.z]].to_numpy().tolist()
    for row, legs in groupby(runs, lambda run: run[0]):
        _, a_ends, z_ends = (list(dict.fromkeys(column)) for column in zip(*legs, strict=True))
        name, length = cable[Cables.cable][row], format_length(cable[Cables.length_m][row], plan.manifest.length_unit)
        about = f"{length}  {cable[Cables.part][row]}  {cable[Cables.bundle][row]}"
        for near_ends, far_ends in ((a_ends, z_ends), (z_ends, a_ends)):
            used = [far for far in far_ends if end[Ends.device][far]]
            # The legs of a breakout end in one rack, and each has a label of its own.
            far_text = places[used[0]] if len(used) == 1 else f"{end[PlacedEnds.rack][used[0]]}, {len(used)} legs"
            for near in near_ends:
                yield Label(name, (f"{name}  {end[Ends.end][near]}", places[near], f"to {far_text}", about))
