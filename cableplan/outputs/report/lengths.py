"""How many cables of each length there are, by medium."""

from math import ceil
from typing import NamedTuple

import numpy as np

from cableplan.catalog.forms import MEDIA
from cableplan.core.plan_tables import Cables
from cableplan.core.tables import Floats
from cableplan.outputs.palette import cable_media
from cableplan.result.plan import Plan

_MOST_BARS = 12


class Bar(NamedTuple):
    shortest_m: float
    longest_m: float
    cables: int


class MediumLengths(NamedTuple):
    medium: str
    cables: int
    ordered_m: float
    slack: float  # the share of that which the routes do not need
    bars: list[Bar]


def lengths_by_medium(plan: Plan) -> list[MediumLengths]:
    media = cable_media(plan)
    ordered, routed = (plan.cables[name].to_numpy() for name in (Cables.length_m, Cables.routed_m))
    found = []
    for medium in MEDIA:
        if (own := media == medium).any():
            total = float(ordered[own].sum())
            slack = float(np.nansum(ordered[own] - routed[own])) / total
            found.append(MediumLengths(medium, int(own.sum()), total, slack, _bars(ordered[own])))
    return found


def _bars(ordered: Floats) -> list[Bar]:
    """One for each length, or for each few neighbors where there are many."""
    lengths, counts = np.unique(ordered, return_counts=True)
    step = ceil(len(lengths) / _MOST_BARS)
    spans = [slice(start, start + step) for start in range(0, len(lengths), step)]
    return [Bar(float(lengths[span][0]), float(lengths[span][-1]), int(counts[span].sum())) for span in spans]
