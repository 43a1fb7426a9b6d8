"""Trays that are too full, and those that alone carry a leaf's uplinks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cableplan.core.codes import FloorCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Cables, Devices, Hops, Links, Routes, Segments
from cableplan.core.rows import index_of, take
from cableplan.core.tables import Ints
from cableplan.floor.gaps import format_point
from cableplan.result.plan import Plan
from cableplan.result.totals.tray_fill import FIRST_FILL, MOST_FILL, SegmentUse, route_of_cables


def check_trays(plan: Plan) -> Iterator[Finding]:
    yield from _full_trays(plan)
    yield from _unknown_diameters(plan)
    if not plan.manifest.assumed_floor:
        yield from _single_paths(plan)


def _stretch(plan: Plan, segment: int) -> str:
    """Where a segment is, in words."""
    row = plan.segments.iloc[segment]
    start, end = (
        format_point((row[x], row[y]), plan.manifest.length_unit)
        for x, y in ((Segments.from_x_m, Segments.from_y_m), (Segments.to_x_m, Segments.to_y_m))
    )
    where = f"where it changes height at {start}" if start == end else f"between {start} and {end}"
    return f"{where} {plan.manifest.length_unit}"


def _full_trays(plan: Plan) -> Iterator[Finding]:
    fill = plan.segments[Segments.fill].reset_index(drop=True)
    fullest = fill[fill > FIRST_FILL].groupby(plan.segments[Segments.tray].to_numpy()[fill > FIRST_FILL]).idxmax()
    if plan.manifest.assumed_floor:
        if overfull := [str(tray) for tray, segment in fullest.items() if fill[segment] > MOST_FILL]:
            message = (
                f"Cables would fill {some(overfull)} of the assumed floor to as much as {fill.max():.0%}, where "
                f"{MOST_FILL:.0%} is the limit. The real floor needs larger trays, or more of them."
            )
            yield Finding(FloorCode.ASSUMED_TRAY_FILL, "floor", message, ("floor", *overfull))
        return
    for tray, segment in fullest.items():
        found = f"Cables fill {fill[segment]:.1%} of it {_stretch(plan, segment)}"
        if fill[segment] > MOST_FILL:
            message = f"{found}, over the limit of {MOST_FILL:.0%}. Use a wider or deeper tray, or thinner cables."
            yield Finding(FloorCode.TRAY_OVERFULL, str(tray), message)
        else:
            message = f"{found}, over the {FIRST_FILL:.0%} that leaves room to grow. Consider a wider or deeper tray."
            yield Finding(FloorCode.TRAY_FILL, str(tray), message)


def _unknown_diameters(plan: Plan) -> Iterator[Finding]:
    is_in_tray = take(plan.routes[Routes.segments].to_numpy() != "", route_of_cables(plan), False)
    parts = plan.cables[Cables.part][is_in_tray & plan.cables[Cables.diameter_mm].isna()]
    if len(parts):
        message = (
            f"The fill of the trays leaves out {len(parts):,} cables with no known diameter ({some(parts.unique())}). "
            "Give their `diameter_mm` in a catalog of your own."
        )
        yield Finding(FloorCode.UNKNOWN_DIAMETER, "trays", message)


def _single_paths(plan: Plan) -> Iterator[Finding]:
    cut = _cutting_segments(plan)
    names = plan.devices[Devices.device].to_numpy()
    for tray, own in cut.groupby(plan.segments[Segments.tray].to_numpy()[cut["segment"]], sort=False):
        worst = int(own["segment"].mode().iloc[0])
        leaves = names[own["leaf"][own["segment"] == worst]]
        others = own["leaf"].nunique() - len(leaves)
        more = "1 more leaf" if others == 1 else f"{others:,} more leaves"
        likewise = f"Other segments of this tray hold all the uplinks of {more}. " if others else ""
        message = (
            f"Every uplink of {some(leaves)} runs in it {_stretch(plan, worst)}, so losing that segment would cut "
            f"them off. {likewise}Where that matters, put the spines on both sides of the leaves, or on separate trays."
        )
        yield Finding(FloorCode.SINGLE_TRAY_PATH, str(tray), message, (str(tray), *leaves))


def _cutting_segments(plan: Plan) -> pd.DataFrame:
    """Each leaf with each segment that all its uplinks pass, as row positions."""
    leaf, uplink = _uplinks(plan)
    pairs = []
    if len(uplink):
        route = route_of_cables(plan)[index_of(plan.cables[Cables.cable], plan.hops[Hops.cable])]
        link = index_of(plan.links[Links.link], plan.hops[Hops.link])
        hops = np.flatnonzero((route >= 0) & np.isin(link, uplink))
        # Sets of segments are held as bits. A link passes those of any of its hops.
        of_link = np.zeros(len(plan.links), object)
        np.bitwise_or.at(of_link, link[hops], SegmentUse(plan).masks()[route[hops]])
        of_leaf = np.full(len(plan.devices), -1, object)  # -1 has every bit set
        np.bitwise_and.at(of_leaf, leaf, of_link[uplink])
        pairs = [(row, segment) for row in np.unique(leaf).tolist() for segment in _set_bits(of_leaf[row])]
    return pd.DataFrame(pairs, columns=["leaf", "segment"], dtype=np.int64).sort_values(["segment", "leaf"])


def _set_bits(mask: int) -> Iterator[int]:
    while mask:
        highest = mask.bit_length() - 1
        yield highest
        mask ^= 1 << highest


def _uplinks(plan: Plan) -> tuple[Ints, Ints]:
    """Each leaf with each of its links to a spine, core or other switch that is no leaf, as row positions."""
    role = plan.devices[Devices.role].to_numpy()
    a, z = (index_of(plan.devices[Devices.device], plan.links[end]) for end in (Links.a_device, Links.z_device))
    near, far = np.concatenate([a, z]), np.concatenate([z, a])
    rows = np.flatnonzero((role == "leaf")[near] & np.isin(role, ("spine", "core", "switch"))[far])
    return near[rows], rows % max(len(a), 1)
