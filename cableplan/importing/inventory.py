"""The devices of a link list: their places, models and ports, as far as its rows tell."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cableplan.catalog.models import Model, find_model
from cableplan.core.errors import some
from cableplan.core.rows import each, index_of, take
from cableplan.core.tables import Bools, Floats, Table, Texts, arrays, number, text
from cableplan.importing.port_names import is_management, shape_of
from cableplan.sheets import values
from cableplan.sheets.devices import role_of
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.links import SheetLinks

_MOST_HOST_PORTS = 24  # of a device whose role nothing gives
_GPU_SERVER_PORTS, _GPU_SERVER_U = 8, 8
_SWITCH_PORT = re.compile(r"(?i)swp\d|ethernet\d|et-\d|e(t|th)?\d+/\d|port \d|blade \d")


class Listed(Table):
    """One end of a link, or a whole device."""

    device = text("Its name.")
    model = text("Its model.")
    rack = text("Its rack.")
    u = number("Its lowest unit.")
    role = text("Its role.")
    room = text("Its room.")
    port = text("The port; of a device, the shape of most of its ports' names.")


@dataclass(frozen=True)
class UnknownModel:
    """A model that no catalog has."""

    devices: Sequence[str]
    ports: Sequence[str]
    is_switch: bool
    height_u: int


@dataclass(frozen=True)
class Inventory:
    devices: pd.DataFrame  # Listed
    model_of: Mapping[str, str]
    unknown_models: Mapping[str, UnknownModel]
    top_u: int  # the highest unit that a device is known to take
    notes: list[str]


def take_inventory(links: pd.DataFrame, models: Mapping[str, Model]) -> Inventory:
    ends = Listed.frame(
        {field: np.stack([links[f"{end}_{field}"] for end in ENDS], axis=1).ravel() for field in Listed.columns}
    )
    ends[Listed.rack] = _distinct_racks(ends)
    names = pd.unique(ends[Listed.device].to_numpy())
    shapes = ends.assign(**{Listed.port: each(ends[Listed.port], shape_of)})
    stated = {field: _most_stated(shapes, field, names) for field in Listed.columns if field != Listed.device}
    devices = Listed.frame(stated | {Listed.device: names})
    devices.loc[(devices[Listed.rack] == "") | (devices[Listed.u] < 1), Listed.u] = np.nan
    model = _models(devices, _port_speeds(links), models)
    devices = Listed.frame(arrays(devices) | {Listed.model: model, Listed.role: each(devices[Listed.role], role_of)})
    model_of_end = model[index_of(names, ends[Listed.device])]
    roles = devices.groupby(Listed.model)[Listed.role].max()
    unknown = {
        name: _unknown(ends[model_of_end == name], roles[name]) for name in dict.fromkeys(model) if name not in models
    }
    heights = each(model, lambda name: models[name].height_u if name in models else 1, float)
    notes = list(_disagreements(ends))
    if (overlaps := _overlaps(devices, heights)).any():
        devices[Listed.u] = devices[Listed.u].mask(overlaps)
        notes.append(f"The sheet puts {some(names[overlaps])} where another device is. Give each its u in devices.csv.")
    top_u = int((devices[Listed.u].fillna(0) + heights).max()) - 1
    return Inventory(devices, dict(zip(names, model, strict=True)), unknown, top_u, notes)


def _unknown(ends: pd.DataFrame, role: str) -> UnknownModel:
    devices, ports = (ends[field].unique().tolist() for field in (Listed.device, Listed.port))
    words = re.findall(r"[a-z]+", devices[0].casefold())
    role = role or next(filter(None, map(role_of, reversed(words))), "")
    looks_like_one = len(ports) > _MOST_HOST_PORTS or any(map(_SWITCH_PORT.match, ports))
    is_switch = role != "host" if role else looks_like_one
    # Where the sheet gives units, only the least height is sure to fit between them.
    is_tall = not is_switch and len(ports) >= _GPU_SERVER_PORTS and ends[Listed.u].isna().all()
    return UnknownModel(devices, ports, is_switch, _GPU_SERVER_U if is_tall else 1)


def _distinct_racks(ends: pd.DataFrame) -> Texts:
    """Each end's rack. If rooms reuse the names of racks, the room goes in front of the name."""
    racks, rooms = values.first_spelling(ends[Listed.rack].to_numpy()), ends[Listed.room].to_numpy()
    is_known = (racks != "") & (rooms != "")
    if (pd.Series(values.folded(rooms[is_known])).groupby(racks[is_known]).nunique() > 1).any():
        return np.where(is_known, values.first_spelling(rooms) + "-" + racks, racks)
    return racks


def _stated(ends: pd.DataFrame, field: str) -> pd.DataFrame:
    return ends.loc[ends[field].notna() & (ends[field] != ""), [Listed.device, field]]


def _most_stated(ends: pd.DataFrame, field: str, names: Texts) -> Texts:
    """For each named device, the value that most of its rows give."""
    counts = _stated(ends, field).groupby([Listed.device, field], sort=False).size()
    best = counts.sort_values(ascending=False, kind="stable").index.to_frame().drop_duplicates(Listed.device)
    unknown = np.nan if field == Listed.u else ""
    return take(best[field].to_numpy(object), index_of(best[Listed.device], names), unknown)


def _port_speeds(links: pd.DataFrame) -> dict[str, dict[str, float]]:
    """The speed by device and port: as stated, else 1 for a management link, else 0."""
    manages = np.any([each(links[f"{end}_port"], is_management, bool) for end in ENDS], axis=0)
    gbps = np.where(links[SheetLinks.speed_gbps].isna(), manages, links[SheetLinks.speed_gbps]).tolist()
    speeds: dict[str, dict[str, float]] = defaultdict(dict)
    for end in ENDS:
        for device, port, speed in zip(links[f"{end}_device"], links[f"{end}_port"], gbps, strict=True):
            speeds[device][port] = speed
    return speeds


def _models(devices: pd.DataFrame, speeds: Mapping[str, Mapping[str, float]], models: Mapping[str, Model]) -> Texts:
    """The catalog's name, else the sheet's, else one made up for devices with like names and like ports."""
    # A column of types holds models (BH_GALAXY) as often as roles (spine), and only a catalog can tell.
    typed = each(devices[Listed.role], lambda cell: find_model(cell, models) or "")
    written = each(devices[Listed.model], lambda cell: find_model(cell, models) or _as_name(cell))
    written = np.where(written != "", written, typed)
    # For each stem of a name, its made-up models so far: the shape of their port names, and each port's speed.
    families: dict[str, list[tuple[str, dict[str, float]]]] = defaultdict(list)
    names, shapes = devices[Listed.device].to_numpy(), devices[Listed.port].to_numpy()
    for row in np.flatnonzero(written == ""):
        stem = "-".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=\d)[a-d]$", "", names[row]))).casefold()[:100] or "device"
        own_speeds, family = speeds[names[row]], families[stem]
        alike = (
            n
            for n, (shape, ports) in enumerate(family)
            if shape == shapes[row] and all(ports.get(port, gbps) == gbps for port, gbps in own_speeds.items())
        )
        if (n := next(alike, len(family))) == len(family):
            family.append((shapes[row], {}))
        family[n][1].update(own_speeds)
        written[row] = f"unknown-{stem}" + f"-{n + 1}" * (n > 0)
    return np.asarray(written, object)


def _as_name(cell: str) -> str:
    return " ".join(cell.replace(";", " ").lstrip("=+-@ ").split())[:100]


def _disagreements(ends: pd.DataFrame) -> Iterator[str]:
    for field, noun in ((Listed.rack, "rack"), (Listed.u, "unit"), (Listed.model, "model")):
        counts = _stated(ends, field).groupby(Listed.device, sort=False)[field].nunique()
        if several := counts.index[counts > 1].tolist():
            yield f"The rows disagree on the {noun} of {some(several)}; devices.csv has the one that most of them give."


def _overlaps(devices: pd.DataFrame, heights: Floats) -> Bools:
    """The devices that would overlap an earlier one, as the nodes of one chassis do."""
    taken: set[tuple[str, int]] = set()
    rack, u, overlaps = devices[Listed.rack].to_numpy(), devices[Listed.u].to_numpy(), np.zeros(len(devices), bool)
    for row in np.flatnonzero(u > 0).tolist():
        needed = {(rack[row], int(u[row]) + n) for n in range(int(heights[row]))}
        if taken.isdisjoint(needed):
            taken |= needed
        else:
            overlaps[row] = True
    return overlaps
