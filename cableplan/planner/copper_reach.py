"""How far copper reaches from a switch: the longest cable that the solver accepts, and the places within it."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.forms import pathway_of
from cableplan.core.plan_tables import Devices
from cableplan.core.rows import group_ids, index_of
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Floats, Ints, arrays
from cableplan.media.cage_group import Need, Trunked
from cableplan.media.groups import catalog_lengths
from cableplan.media.solver import Solver
from cableplan.media.tables import WireMedia
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.cabling.measuring import end_cages, measure_between, routed_m
from cableplan.planner.pairing import in_one_rack


class Reach(NamedTuple):
    """For the switch's links to one model, at one speed."""

    model: str
    speed_gbps: int
    links: int
    on_copper: int  # of those links, today
    media: str  # the copper that reaches farthest; empty if none fits, or the rules allow none
    meters: float
    whole: list[str]  # the racks in which it is within reach at every U
    part: list[str]  # and those in which it is at some


def copper_reach(cabling: Cabling, switch: str) -> Iterator[Reach]:
    cages, cage = end_cages(cabling.wiring), arrays(cabling.wiring.cages)
    ends, wires = np.nonzero(cage[Cages.device][cages] == switch)
    if not len(wires):
        return
    near, far = cages[ends, wires], cages[1 - ends, wires]
    far_devices = index_of(cabling.devices[Devices.device], cage[Cages.device][far])
    models = cabling.devices[Devices.model].to_numpy()[far_devices]
    speeds, chosen = cabling.wire[Wires.speed_gbps][wires], arrays(cabling.selection.wires, wires)
    is_copper = np.array([bool(media) and pathway_of(media) == "copper" for media in chosen[WireMedia.media]])
    alike, firsts = group_ids(models, speeds)
    for number, first in enumerate(firsts.tolist()):
        rows = alike == number
        meters, media = max(_longest(cabling, kind) for kind in set(chosen[WireMedia.choice][rows].tolist()))
        whole, part = _within(cabling, near[first], far[first], meters) if media else ([], [])
        counts = int(rows.sum()), int(is_copper[rows].sum())
        yield Reach(models[first], int(speeds[first]), *counts, media, meters, whole, part)


def _longest(cabling: Cabling, kind: int) -> tuple[float, str]:
    """Of the copper that serves this kind of cage group, cabled direct, with a breakout's far ends in one rack."""
    group = cabling.selection.kinds[kind].group
    direct = tuple(link if link.trunked.is_existing else link._replace(trunked=Trunked.NO) for link in group.links)
    solver = Solver(replace(in_one_rack(group), links=direct), cabling.selection.searches)
    lengths = catalog_lengths(cabling.design.catalog).tolist()

    def media_at(meters: float) -> str:
        solution = solver.best([Need(fiber=inf, copper=meters)] * len(group.links))
        return solution.media if solution and pathway_of(solution.media) == "copper" else ""

    served = bisect_left(lengths, True, key=lambda meters: not media_at(meters))
    return (lengths[served - 1], media_at(lengths[served - 1])) if served else (0, "")


def _within(cabling: Cabling, near: int, far: int, meters: float) -> tuple[list[str], list[str]]:
    """The racks where the far cage's device would be within reach at every U, and those where it would at some."""
    layout, name = cabling.layout, cabling.cage[Cages.device][far]
    height = max(int(layout.devices[Devices.height_u][layout.devices[Devices.device] == name].iloc[0]), 1)
    places = pd.DataFrame(
        [(rack.name, u) for rack in layout.racks for u in range(1, rack.keys.height_u - height + 2)],
        columns=[Devices.rack, Devices.u],
    )
    share = pd.Series(_lengths_to(cabling, near, far, places) <= meters).groupby(places[Devices.rack]).mean()
    return share.index[share == 1].tolist(), share.index[(share > 0) & (share < 1)].tolist()


def _lengths_to(cabling: Cabling, near: int, far: int, places: pd.DataFrame) -> Floats:
    """From the near cage to the far one, measured as the planner does, with the far device in each of the places."""
    design, layout, cages = cabling.design, cabling.layout, cabling.wiring.cages
    # A floor with the near device where it is, and a copy of the far one in each place. Each has one cage.
    rows: Ints = np.array([near, *[far] * len(places)])
    names = np.arange(len(rows)).astype(str).astype(object)
    devices = layout.devices.iloc[index_of(layout.devices[Devices.device], cages[Cages.device].iloc[rows])]
    moved = {key: [devices[key].iloc[0], *places[key]] for key in (Devices.rack, Devices.u)}
    trial = replace(layout, devices=devices.assign(**{Devices.device: names}, **moved))
    trial_cages = cages.iloc[rows].assign(**{Cages.device: names})
    measured = measure_between(design, trial, trial_cages, np.zeros(len(places), np.int64), np.arange(1, len(rows)))
    return routed_m(measured, "copper")
