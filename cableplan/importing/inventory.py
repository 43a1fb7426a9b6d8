"""The devices of a link list: their places, models and ports, as far as its rows tell."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cableplan.catalog.models import CARD_KINDS, Model, find_model
from cableplan.core.errors import some
from cableplan.core.rows import each, group_ids, index_of, take
from cableplan.core.tables import Table, Texts, arrays, number, text
from cableplan.core.words import squeezed
from cableplan.design.floor_plan import Floor
from cableplan.importing.places import Devices, settle_places
from cableplan.importing.port_names import is_management, shape_of
from cableplan.sheets import values
from cableplan.sheets.devices import role_of
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.link_table import SheetLinks

_MOST_HOST_PORTS = 24  # of a device whose role nothing gives
_GPU_SERVER_PORTS, _GPU_SERVER_U = 8, 8
_SWITCH_PORT = re.compile(r"(?i)swp\d|ethernet\d|et-\d|e(t|th)?\d+/\d|port \d|blade \d")


class Listed(Table):
    """One end of a link, or a whole device."""

    device = text("Its name.")
    model = text("Its model.")
    rack = text("Its rack.")
    u = number("Its lowest unit.")
    face = text("The side of the rack that it faces.")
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
    side_by_side: Mapping[str, int]  # of the models whose devices share units, where that is news
    rack_height_u: int
    notes: list[str]


def take_inventory(links: pd.DataFrame, models: Mapping[str, Model], floor: Floor, assumed_port: str) -> Inventory:
    ends = Listed.frame(
        {field: np.stack([links[f"{end}_{field}"] for end in ENDS], axis=1).ravel() for field in Listed.columns}
    )
    ends[Listed.port] = each(ends[Listed.port], lambda port: port or assumed_port)
    ends[Listed.rack] = _distinct_racks(ends)
    names = pd.unique(ends[Listed.device].to_numpy())
    shapes = ends.assign(**{Listed.port: each(ends[Listed.port], shape_of)})
    stated = {field: _most_stated(shapes, field, names) for field in Listed.columns if field != Listed.device}
    devices = Listed.frame(stated | {Listed.device: names})
    devices.loc[devices[Listed.rack] == "", Listed.u] = np.nan
    model = _models(devices, _port_speeds(links), models)
    devices = Listed.frame(arrays(devices) | {Listed.model: model, Listed.role: each(devices[Listed.role], role_of)})
    model_of_end = model[index_of(names, ends[Listed.device])]
    roles = devices.groupby(Listed.model)[Listed.role].max()
    by_model = {str(name): own for name, own in ends.groupby(model_of_end, sort=False)}
    unknown = {name: _unknown(own, roles[name]) for name, own in by_model.items() if name not in models}
    heights = each(model, lambda name: (models.get(name) or unknown[name]).height_u, np.int64)
    listed = Devices(names, model, heights, devices[Listed.rack].to_numpy(), devices[Listed.u].to_numpy())
    places = settle_places(listed, floor, {name: each_model.side_by_side for name, each_model in models.items()})
    devices = Listed.frame(arrays(devices) | {Listed.rack: places.racks, Listed.u: places.u})
    model_of, notes = dict(zip(names, model, strict=True)), [*places.notes, *_disagreements(ends)]
    return Inventory(devices, model_of, unknown, places.side_by_side, places.rack_height_u, notes)


def _unknown(ends: pd.DataFrame, role: str) -> UnknownModel:
    devices, ports = (ends[field].unique().tolist() for field in (Listed.device, Listed.port))
    words = re.findall(r"[a-z]+", devices[0].casefold())
    role = role or next(filter(None, map(role_of, reversed(words))), "")
    looks_like_switch = len(ports) > _MOST_HOST_PORTS or any(map(_SWITCH_PORT.match, ports))
    is_switch = role != "host" if role else looks_like_switch
    # Where the sheet gives units, only the least height is sure to fit between them.
    is_tall = not is_switch and len(ports) >= _GPU_SERVER_PORTS and ends[Listed.u].isna().all()
    return UnknownModel(devices, ports, is_switch, _GPU_SERVER_U if is_tall else 1)


def _distinct_racks(ends: pd.DataFrame) -> Texts:
    """Each end's rack. If rooms reuse the names of racks, the room goes in front of the name."""
    racks, rooms = values.first_spelling(ends[Listed.rack].to_numpy()), ends[Listed.room].to_numpy()
    is_known = (racks != "") & (rooms != "")
    if (pd.Series(values.folded(rooms[is_known])).groupby(racks[is_known]).nunique() > 1).any():
        return np.where(is_known, each(values.first_spelling(rooms), _as_name) + "-" + racks, racks)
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
    whole = {name: model for name, model in models.items() if model.kind not in CARD_KINDS}
    typed = each(devices[Listed.role], lambda cell: (cell and find_model(cell, whole)) or "")
    written = each(devices[Listed.model], lambda cell: cell and _model_name(cell, whole, models))
    written = np.where(written != "", written, typed)
    spelling, first = group_ids(each(written, squeezed))
    written = written[first][spelling]
    return _with_made_up_models(written, devices, speeds)


def _with_made_up_models(written: Texts, devices: pd.DataFrame, speeds: Mapping[str, Mapping[str, float]]) -> Texts:
    """Devices with no model share one if their names have one stem, and their ports one shape and the same speeds."""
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


def _model_name(cell: str, whole: Mapping[str, Model], models: Mapping[str, Model]) -> str:
    """A list may give a host's NIC as its model."""
    return find_model(cell, whole) or _as_name(f"host with {cell}" if find_model(cell, models) else cell)


def _as_name(cell: str) -> str:
    return " ".join(cell.replace(";", " ").lstrip("=+-@ ").split())[:100]


def _disagreements(ends: pd.DataFrame) -> Iterator[str]:
    for field, noun in ((Listed.rack, "rack"), (Listed.u, "unit"), (Listed.model, "model")):
        counts = _stated(ends, field).groupby(Listed.device, sort=False)[field].nunique()
        if several := counts.index[counts > 1].tolist():
            yield f"The rows disagree on the {noun} of {some(several)}; the one that most of them give was taken."
