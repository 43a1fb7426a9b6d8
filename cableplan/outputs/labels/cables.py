"""The fields of the labels on cable ends, and of the tags on their bundles.

This is where a value is worded, such as `near` (A01-07:3/1) or `length`. Each function gives rows of `Labels`, which
content.py puts in order. Which fields a label shows, and on which line, is decided in lines.py.
"""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Routes
from cableplan.core.rows import group_ids, index_of
from cableplan.core.tables import Bools, Ints, Texts, arrays, texts
from cableplan.outputs.cable_ends import PlacedEnds, end_pairs, from_both_ends, placed_ends, pull_order
from cableplan.outputs.labels.table import NO_UNIT, Labels, lengths
from cableplan.outputs.palette import cable_media
from cableplan.outputs.wording import with_commas, worded
from cableplan.result.joins import rooms_of
from cableplan.result.plan import Plan

_FAR: dict[str, str] = {
    Labels.near: Labels.far,
    Labels.room: Labels.far_room,
    Labels.rack: Labels.far_rack,
    Labels.u: Labels.far_u,
    Labels.device: Labels.far_device,
    Labels.port: Labels.far_port,
    Labels.os_port: Labels.far_os_port,
}


def end_labels(plan: Plan, chosen: Bools) -> pd.DataFrame:
    """One for each end and leg of the chosen cables, in pull order."""
    ends = placed_ends(plan)
    cable_of_end = ends[PlacedEnds.cable_row].to_numpy()
    pull_rank = np.argsort(pull_order(plan))
    labeled = np.argsort(pull_rank[cable_of_end], kind="stable")
    labeled = labeled[chosen[cable_of_end[labeled]]]

    near = _near_fields(plan)
    of_end = near | _far_fields(near, end_pairs(plan, ends)) | {Labels.end: plan.ends[Ends.end].to_numpy()}
    of_cable = {
        Labels.length: lengths(plan.cables[Cables.length_m].to_numpy(), plan.manifest.length_unit),
        Labels.medium: cable_media(plan),
        Labels.tag: with_commas(plan.cables[Cables.tag]),
        **{name: plan.cables[name].to_numpy() for name in (Cables.cable, Cables.part, Cables.fabric, Cables.bundle)},
    }
    return Labels.frame(
        {name: values[labeled] for name, values in of_end.items()}
        | {name: values[cable_of_end[labeled]] for name, values in of_cable.items()}
        | {Labels.kind: "cable"}
    )


def device_places(plan: Plan) -> dict[str, Texts]:
    """The fields of each device. A last row stands for none, so that row -1 may be asked for."""
    name, rack, u = (plan.devices[column].to_numpy() for column in (Devices.device, Devices.rack, Devices.u))
    room = rooms_of(plan, rack)
    u_text = texts(f"{number:02}" if number else NO_UNIT for number in u)
    # Only their names tell apart the devices that take no rack unit, or share one.
    is_alone = (u > 0) & (plan.devices[Devices.side_by_side].to_numpy() == 1)
    fields = {Labels.near: np.where(is_alone, rack + "-" + u_text, name), Labels.room: room, Labels.rack: rack}
    fields |= {Labels.u: u_text, Labels.device: name}
    return {field: texts([*values, ""]) for field, values in fields.items()}


def _near_fields(plan: Plan) -> dict[str, Texts]:
    """Where each of the plan's ends is plugged in. A spare leg has no device."""
    end = arrays(plan.ends)
    row = index_of(plan.devices[Devices.device], end[Ends.device])
    fields = {name: values[row] for name, values in device_places(plan).items()}
    port = end[Ends.label].copy()
    port[end[Ends.receptacle] == "rear"] += " rear"
    port[row < 0] = "spare leg"
    return fields | {
        Labels.near: np.where(row < 0, port, fields[Labels.near] + ":" + port),
        Labels.port: port,
        Labels.os_port: worded(lambda names: names.replace(";", ","), end[Ends.ports]),
    }


def _far_fields(near: dict[str, Texts], pairs: pd.DataFrame) -> dict[str, Texts]:
    """For each end, the near fields of the end that it joins. At a breakout's head, a summary of the legs in use."""
    here, there = from_both_ends(pairs)
    far_end = np.empty(len(near[Labels.device]), np.int64)
    far_end[here] = there  # so far, a head may face any of its legs, even a spare one
    # Now it faces its first leg in use. Of several assignments to one end the last wins, so they are made backward.
    is_plugged = near[Labels.device][there] != ""
    here, there = here[is_plugged], there[is_plugged]
    far_end[here[::-1]] = there[::-1]
    far = {_FAR[name]: values[far_end] for name, values in near.items()}

    by_end = np.argsort(here, kind="stable")
    ends, starts, leg_counts = np.unique(here[by_end], return_index=True, return_counts=True)
    for head, start, count in np.column_stack([ends, starts, leg_counts])[leg_counts > 1].tolist():
        legs = there[by_end[start : start + count]]
        for name, value in _legs_summary(near, legs).items():
            far[name][head] = value
    return far


def _legs_summary(near: dict[str, Texts], legs: Ints) -> dict[str, str]:
    """Such as "A01-07, 2 legs" if they go to one device, and else "A01 +1, 4 legs"."""
    racks, devices = (list(dict.fromkeys(near[name][legs])) for name in (Labels.rack, Labels.device))
    first = legs[0]
    u = near[Labels.u][first] if len(devices) == 1 else ""
    place = near[Labels.near][first].removesuffix(":" + near[Labels.port][first]) if u else and_more(racks)
    return {
        Labels.far: f"{place}, {len(legs)} legs",
        Labels.far_rack: and_more(racks),
        Labels.far_u: u,
        Labels.far_device: and_more(devices),
        Labels.far_port: f"{len(legs)} legs",
        Labels.far_os_port: "",
    }


def and_more(names: list[str]) -> str:
    return f"{names[0]} +{len(names) - 1}" if len(names) > 1 else names[0]


def bundle_tags(plan: Plan, chosen: Bools) -> pd.DataFrame:
    """One for each end of a bundle. A lone cable needs none, nor do cables that stay in their rack."""
    cable = arrays(plan.cables, chosen, only=[Cables.bundle, Cables.route, Cables.length_m, Cables.fabric])
    bundle, first = group_ids(cable[Cables.bundle])
    route = arrays(plan.routes, index_of(plan.routes[Routes.route], cable[Cables.route][first]))
    count = np.bincount(bundle, minlength=len(first))
    by_bundle = pd.Series(cable[Cables.length_m]).groupby(bundle)
    shortest, longest = (lengths(m.to_numpy(), plan.manifest.length_unit) for m in (by_bundle.min(), by_bundle.max()))
    fields = {
        Labels.bundle: cable[Cables.bundle][first],
        Labels.note: texts(f"{number:,} cables" for number in count),
        Labels.length: np.where(shortest == longest, longest, shortest + " to " + longest),
        Labels.fabric: _common_value(cable[Cables.fabric], bundle, first),
        Labels.medium: _common_value(cable_media(plan)[chosen], bundle, first),
    }
    tagged = np.flatnonzero((count > 1) & (route[Routes.a_rack] != route[Routes.z_rack]))
    racks = np.column_stack([route[Routes.a_rack], route[Routes.z_rack]])[tagged]
    # The two tags of a bundle say the same, with the racks the other way round.
    return Labels.frame(
        {name: values[tagged.repeat(2)] for name, values in fields.items()}
        | dict.fromkeys((Labels.near, Labels.rack), racks.ravel())
        | dict.fromkeys((Labels.far, Labels.far_rack), racks[:, ::-1].ravel())
        | {Labels.kind: "bundle"}
    )


def _common_value(values: Texts, group: Ints, first: Ints) -> Texts:
    """Each group's one value, or nothing where it has several."""
    differing = np.bincount(group, values != values[first][group], len(first))
    return np.where(differing > 0, "", values[first])
