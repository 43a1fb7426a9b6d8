"""Devices and their places, from a list or from a drawn rack elevation."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.errors import Place, Problem, raise_if_any, refusal
from cableplan.core.limits import MAX_NAMES
from cableplan.core.rows import each, group_ids
from cableplan.core.tables import Floats, Texts, arrays, number, text
from cableplan.sheets import fixtures, values
from cableplan.sheets.elevation import Drawn, read_elevations
from cableplan.sheets.files import read_grids
from cableplan.sheets.grid import Grid, letter
from cableplan.sheets.headings import PLACE_SPELLINGS, Candidates, Kind, Vocabulary, u_spellings, words
from cableplan.sheets.link_headings import LINKS
from cableplan.sheets.locate import find_blocks, has_table, no_rows, no_table
from cableplan.sheets.price_headings import BASIC_PRICES
from cableplan.sheets.racks import RACKS
from cableplan.sheets.rows import MOST_FAULTS, FromSheet, Rows, place_of

_VOCABULARY = Vocabulary(
    PLACE_SPELLINGS
    | {
        "device": ("device hostname", "name", "host node server switch equipment system", "asset label"),
        "model": (
            "model devicemodel modeltype makemodel",
            "devicetype",
            "type",
            "product hardware sku part",
            "platform",
        ),
        "u_or_height": ("uheight", "ruheight heightu sizeu"),
        "last_u": (u_spellings("end", "ending", "top", "highest"),),
        "face": ("face rackface facing", "side mounting orientation", "faces"),
        "status": ("status",),
        "role": ("role devicerole", "function tier"),
        "parent": ("parentdevice parent",),
    }
)
_OR_DRAW = ", or draw the racks side by side, with a column headed U"
_TYPES = Vocabulary({"role": ("devicetype", "type", "equipmenttype assettype category")})
_PLACE_WORDS = {"u", "ru", "he", "unit", "position", "pos", "slot", "elevation", "mount", "mounted"}
_SIZE_WORDS = {"height", "size", "count", "qty", "used", "price", "cost", "weight"}
_ROLES = {
    "leaf": ("leaf", "tor"),
    "spine": ("spine",),
    "core": ("core", "superspine"),
    "host": ("host", "server", "compute", "gpu", "storage", "node"),
    "switch": ("switch", "sw", "router"),
}


def _match(headings: Sequence[str]) -> Candidates:
    """The columns of a device list; none if the headings are those of links or racks, which may share its workbook."""
    found = _VOCABULARY.match(headings)
    if "model" in found and "role" not in found:  # beside a model, a type says what the device is for
        found |= _TYPES.match(["" if column in found["model"] else head for column, head in enumerate(headings)])
    is_list = "model" in found or ("rack" in found and not RACKS.match(headings))
    return found if is_list and not set(LINKS.required) <= LINKS.match(headings).keys() else {}


def _is_optional(field: str, heading: str) -> bool:
    """The handoff has a column `Faces`. In other sheets that may be the aisle or the point of the compass."""
    return field == "face" and _VOCABULARY.of(heading) == ("face", 2)


DEVICES = Kind("devices", ("device",), _match, is_optional=_is_optional)
_PLACED = [Kind("devices", ("device", column), _match) for column in ("rack", "location")]


class SheetDevices(FromSheet):
    """A device as a sheet lists or draws it."""

    device = text("Its name; empty for a fixture that has none of its own.")
    model = text("Its model.")
    rack = text("Its rack.")
    u = number("The lowest unit that it occupies.")
    top_u = number("The highest, where the sheet gives only that.")
    height_u = number("The units that it is drawn over, or that a range such as 11-18 gives it.")
    face = text("front or rear.")
    status = text("new, existing or supplied.")
    role = text("host, leaf, spine, core or switch; or fixture, for such things as PDUs and patch panels.")
    room = text("Its room.")


def read_devices(
    path: Path, sheet: str | None = None, encoding: str | None = None, in_design: bool = False
) -> pd.DataFrame:
    """SheetDevices, each device once: one that is both listed and drawn takes what each says of it."""
    grids = read_grids(path, sheet, encoding)
    problems: list[Problem] = []
    frames, blocks = [], []
    for grid in grids:
        if drawn := _elevations(grid, problems):
            frames.append(SheetDevices.of_rows(_drawn(grid, device) for device in drawn))
        elif found := find_blocks([grid], DEVICES):
            blocks += found
            frames += [_listed(Rows(block, problems, in_design)) for block in found]
    raise_if_any(problems)
    devices = SheetDevices.concat(frames)
    if devices.empty:
        wanted = Kind("devices", ("device", "model", "rack", "u"), _VOCABULARY.match, remedy=_OR_DRAW)
        raise no_rows(blocks[0], DEVICES) if blocks else no_table(str(path), grids, wanted)
    if len(devices) > MAX_NAMES:
        raise refusal(Place(str(path)), f"lists over {MAX_NAMES:,} devices, the limit; plan it in parts")
    return _each_once(devices)


def _elevations(grid: Grid, problems: list[Problem]) -> list[Drawn]:
    """The devices that the sheet draws; none if it is a list of placed devices, or a table of another kind."""
    is_list = has_table(grid, DEVICES)
    if any(has_table(grid, other) for other in (_PLACED if is_list else (LINKS, RACKS, BASIC_PRICES))):
        return []
    return read_elevations(grid, problems, only_tables=is_list)


def _listed(rows: Rows) -> pd.DataFrame:
    is_title = (rows.filled() == 1) & each(rows["device"], lambda cell: not cell or " " in cell, bool)
    rows.keep(~is_title & (rows["parent"] == ""))  # a blade is cabled and placed through its chassis
    # NetBox's `U Height` is a size. Elsewhere it is the place, and is then written like U12.
    if "u" not in rows and each(rows["u_or_height"], lambda cell: cell[:1] in ("U", "u"), bool).any():
        rows.rename("u_or_height", "u")
    if "location" in rows and "rack" not in rows:
        rows.rename("location", "rack")
        values.split_places(rows)
    rows.fill_down("rack", ~each(rows["u"], values.is_no_figure, bool))
    rows.keep((rows["device"] != "") | (rows["model"] != ""))  # an empty unit of a rack
    rows.fill_down("model", rows.filled() > 1)
    rows.check_field_counts()
    if rows.in_design and rows.is_optional("face"):
        rows.drop(rows["face"] != "", "face", "to say which side of its rack a device faces, head the column Face")
    described = rows["role"] + " " + rows["model"] + " " + rows["device"]
    is_fixture = each(described, fixtures.is_mentioned, bool)
    rows.fault((rows["device"] == "") & ~is_fixture, "device", "names no device; fill it in, or remove the row")
    racks, (u, top) = values.rack_names(rows), _u_range(rows)
    rows.fault((racks == "") & (top > 0), "rack", "gives a unit and no rack; fill in the rack")
    if "rack" in rows and np.isnan(top).all() and "u" not in rows:
        rows.refuse_unread("U", "each device's lowest unit", _could_be_u)
    size = each(rows["u_or_height"], lambda cell: float(n[0]) if (n := re.match(r"[1-9]\d?", cell)) else np.nan, float)
    listed = SheetDevices.frame(
        {
            SheetDevices.device: rows.read("device", lambda cell: "" if fixtures.is_one(cell) else values.name(cell)),
            SheetDevices.model: rows.read("model", values.optional_name),
            SheetDevices.rack: racks,
            SheetDevices.u: u,
            SheetDevices.top_u: np.where(np.isnan(u), top, np.nan),
            SheetDevices.height_u: np.where(top > u, top - u + 1, np.where(is_fixture, size, np.nan)),
            SheetDevices.face: rows.read("face", values.face),
            SheetDevices.status: values.statuses(rows),
            SheetDevices.role: np.where(is_fixture, fixtures.ROLE, each(rows["role"], role_of)),
            SheetDevices.room: rows["room"] if "room" in rows else rows["location"],
            **rows.origin(),
        }
    )
    rows.report_unread()
    return _tall_ones_joined(listed)


def _could_be_u(heading: str, cells: Texts) -> bool:
    """Whether most cells of a column read like a place in a rack, under a heading that does not name a size."""
    said = set(words(heading))
    prefix = "(r?u ?)?" if said & _PLACE_WORDS else "r?u ?"
    fitting = each(cells, lambda cell: bool(re.fullmatch(rf"(?i){prefix}\d\d?( ?- ?{prefix}\d\d?)?", cell)), bool)
    return not said & _SIZE_WORDS and fitting.sum() * 2 > len(cells)


def _u_range(rows: Rows) -> tuple[Floats, Floats]:
    """The lowest and the highest U that each row gives. Some sheets start a device at its top."""

    def read(field: str, end: int) -> Floats:
        return rows.figures(field, lambda cell: (values.rack_units(cell) or (np.nan,))[end])

    low, high, last = read("u", 0), read("u", -1), read("last_u", -1)
    return np.where(last < low, last, low), np.fmax(high, last)


def _tall_ones_joined(listed: pd.DataFrame) -> pd.DataFrame:
    """A list with a row for each unit of a rack repeats a tall device, or merges its cells."""
    device, rack, u = (listed[c].to_numpy() for c in (SheetDevices.device, SheetDevices.rack, SheetDevices.u))
    continues = (device[1:] == device[:-1]) & (device[1:] != "") & (rack[1:] == rack[:-1]) & (abs(np.diff(u)) == 1)
    if not continues.any():
        return listed
    starts = np.flatnonzero(np.r_[True, ~continues])
    row_counts, columns = np.diff(np.r_[starts, len(listed)]), arrays(listed, starts)
    height = np.where(row_counts > 1, row_counts, columns[SheetDevices.height_u])
    return SheetDevices.frame(
        {**columns, SheetDevices.u: np.minimum.reduceat(u, starts), SheetDevices.height_u: height}
    )


def role_of(text: str) -> str:
    """The role that words such as `l3leaf` or `GPU Server` mean; empty if none."""
    squeezed = text.casefold().replace("super-", "super").replace("super ", "super")
    found = set(re.findall(r"[a-z]+", squeezed))
    return next((role for role, words in _ROLES.items() if found.intersection(words)), "")


def _drawn(grid: Grid, drawn: Drawn) -> dict[str, Any]:
    return {
        SheetDevices.device: drawn.device,
        SheetDevices.model: drawn.model,
        SheetDevices.rack: drawn.rack,
        SheetDevices.u: drawn.u,
        SheetDevices.height_u: drawn.height_u,
        SheetDevices.face: drawn.face,
        SheetDevices.role: fixtures.ROLE if fixtures.is_mentioned(f"{drawn.device} {drawn.model}") else "",
        SheetDevices.file: grid.file,
        SheetDevices.sheet: grid.sheet,
        SheetDevices.row: drawn.row + 1,
        SheetDevices.letters: ";".join(f"{f}={letter(drawn.column)}" for f in ("device", "model", "rack", "u")),
    }


def _each_once(devices: pd.DataFrame) -> pd.DataFrame:
    columns = {field: column.copy() for field, column in arrays(devices).items()}
    names = values.folded(columns[SheetDevices.device])
    device, first = group_ids(names, np.where(names == "", np.arange(len(names)), -1))  # nameless ones differ
    problems: list[Problem] = []
    for row in np.flatnonzero(first[device] != np.arange(len(devices))).tolist():
        if len(problems) < MOST_FAULTS:
            problems += _merge(devices, columns, int(first[device[row]]), row)
    raise_if_any(problems)
    return SheetDevices.frame({field: column[first] for field, column in columns.items()})


def _merge(devices: pd.DataFrame, columns: dict[str, Any], first: int, row: int) -> Iterator[Problem]:
    """Adds what a later row says of a device to its first row. Only another sheet or view may name it again."""
    twice = f"{columns[SheetDevices.device][row]} is also at {place_of(devices, first, SheetDevices.device).key}"
    is_seen_from_behind = (columns[SheetDevices.face][first], columns[SheetDevices.face][row]) == ("front", "rear")
    if columns[SheetDevices.sheet][row] == columns[SheetDevices.sheet][first] and not is_seen_from_behind:
        yield Problem(place_of(devices, row, SheetDevices.device), f"{twice}; rename one, or remove it")
        return
    for field in SheetDevices.columns.keys() - FromSheet.columns.keys() - {SheetDevices.device}:
        known, value = columns[field][first], columns[field][row]
        if pd.isna(known) or known == "":
            columns[field][first] = value
        elif field == SheetDevices.face and is_seen_from_behind:
            continue
        elif pd.notna(value) and value != "" and str(value).casefold() != str(known).casefold():
            yield Problem(place_of(devices, row, field), f"{twice}, with another {field}; make the two agree")
