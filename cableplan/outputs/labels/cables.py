"""The labels of cable ends, and the tags of their bundles."""

from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Routes
from cableplan.core.rows import index_of
from cableplan.core.tables import Bools, Ints, Texts, arrays, texts
from cableplan.outputs.cable_ends import PlacedEnds, Runs, placed_ends, pull_order, runs_in_pull_order
from cableplan.outputs.labels.table import Labels, lengths, twice
from cableplan.outputs.palette import cable_media
from cableplan.outputs.wording import worded
from cableplan.result.lookups import rooms_of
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
    runs, cable_row = runs_in_pull_order(plan, ends), ends[PlacedEnds.cable_row].to_numpy()
    order = np.argsort(np.argsort(pull_order(plan))[cable_row], kind="stable")
    order = order[chosen[cable_row[order]]]
    near = _near_ends(plan)
    fields = near | _far_ends(near, runs[Runs.a].to_numpy(), runs[Runs.z].to_numpy())
    of_cable = {
        Labels.length: lengths(plan.cables[Cables.length_m].to_numpy(), plan.manifest.length_unit),
        Labels.medium: cable_media(plan),
        **{name: plan.cables[name].to_numpy() for name in (Cables.cable, Cables.part, Cables.fabric, Cables.bundle)},
    }
    return Labels.frame(
        {name: values[order] for name, values in fields.items()}
        | {name: values[cable_row[order]] for name, values in of_cable.items()}
        | {Labels.kind: "cable", Labels.end: plan.ends[Ends.end].to_numpy()[order]}
    )


def device_places(plan: Plan) -> dict[str, Texts]:
    """The fields of each device. A last row stands for none, so that row -1 may be asked for."""
    name, rack, u = (plan.devices[column].to_numpy() for column in (Devices.device, Devices.rack, Devices.u))
    room = rooms_of(plan, rack)
    unit = texts(f"{number:02}" for number in u)
    # A rack may hold several devices that take no unit, so only their names tell them apart.
    fields = {Labels.near: np.where(u > 0, rack + "-" + unit, name), Labels.room: room, Labels.rack: rack}
    fields |= {Labels.u: unit, Labels.device: name}
    return {field: texts([*values, ""]) for field, values in fields.items()}


def _near_ends(plan: Plan) -> dict[str, Texts]:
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


def _far_ends(near: dict[str, Texts], a: Ints, z: Ints) -> dict[str, Texts]:
    """The end that each is joined to, or a summary where there are several."""
    here, there = np.concatenate([a, z]), np.concatenate([z, a])
    is_used = near[Labels.device][there] != ""
    first = np.empty(len(near[Labels.device]), np.int64)
    first[here] = there
    here, there = here[is_used], there[is_used]
    first[here[::-1]] = there[::-1]
    far = {_FAR[name]: values[first] for name, values in near.items()}
    order = np.argsort(here, kind="stable")
    heads, starts, counts = np.unique(here[order], return_index=True, return_counts=True)
    for head, start, count in np.column_stack([heads, starts, counts])[counts > 1].tolist():
        for name, value in _legs(near, there[order[start : start + count]]).items():
            far[name][head] = value
    return far


def _legs(near: dict[str, Texts], legs: Ints) -> dict[str, str]:
    racks, devices = (list(dict.fromkeys(near[name][legs])) for name in (Labels.rack, Labels.device))
    unit = near[Labels.u][legs[0]] if len(devices) == 1 else ""
    place = near[Labels.near][legs[0]].removesuffix(":" + near[Labels.port][legs[0]]) if unit else _and_more(racks)
    return {
        Labels.far: f"{place}, {len(legs)} legs",
        Labels.far_rack: _and_more(racks),
        Labels.far_u: unit,
        Labels.far_device: _and_more(devices),
        Labels.far_port: f"{len(legs)} legs",
        Labels.far_os_port: "",
    }


def _and_more(names: list[str]) -> str:
    return f"{names[0]} +{len(names) - 1}" if len(names) > 1 else names[0]


def bundle_tags(plan: Plan, chosen: Bools) -> pd.DataFrame:
    """One for each end of a bundle. A lone cable needs none, nor do cables that stay in their rack."""
    cable = arrays(plan.cables, chosen)
    bundle, names = pd.factorize(cable[Cables.bundle])
    first = np.unique(bundle, return_index=True)[1]
    route = arrays(plan.routes, index_of(plan.routes[Routes.route], cable[Cables.route][first]))
    count = np.bincount(bundle, minlength=len(names))
    by_bundle = pd.Series(cable[Cables.length_m]).groupby(bundle)
    shortest, longest = (lengths(m.to_numpy(), plan.manifest.length_unit) for m in (by_bundle.min(), by_bundle.max()))
    fields = {
        Labels.bundle: names,
        Labels.note: texts(f"{number:,} cables" for number in count),
        Labels.length: np.where(shortest == longest, longest, shortest + " to " + longest),
        Labels.fabric: _shared(cable[Cables.fabric], bundle, first),
        Labels.medium: _shared(cable_media(plan)[chosen], bundle, first),
    }
    tagged = np.flatnonzero((count > 1) & (route[Routes.a_rack] != route[Routes.z_rack]))
    racks = np.column_stack([route[Routes.a_rack], route[Routes.z_rack]])[tagged]
    return Labels.frame(
        {name: values[tagged[twice(len(tagged))]] for name, values in fields.items()}
        | dict.fromkeys((Labels.near, Labels.rack), racks.ravel())
        | dict.fromkeys((Labels.far, Labels.far_rack), racks[:, ::-1].ravel())
        | {Labels.kind: "bundle"}
    )


def _shared(values: Texts, group: Any, first: Ints) -> Texts:
    """Each group's one value, or nothing where it has several."""
    differing = np.bincount(group, values != values[first][group], len(first))
    return np.where(differing > 0, "", values[first])
