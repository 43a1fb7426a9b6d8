"""Racks and where they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from cableplan.core.errors import Place, Problem, raise_if_any, refusal
from cableplan.core.fields import Flag
from cableplan.core.limits import MAX_RACKS
from cableplan.core.ranges import count_names
from cableplan.core.rows import each
from cableplan.core.schema import S, validate
from cableplan.core.tables import Texts
from cableplan.core.units import split_quantity
from cableplan.core.yamlfile import YamlFile
from cableplan.sheets import values
from cableplan.sheets.files import read_grids
from cableplan.sheets.headings import PLACE_SPELLINGS, Candidates, Kind, Vocabulary
from cableplan.sheets.locate import find_blocks, no_rows, no_table
from cableplan.sheets.rows import Rows


def _axis(name: str) -> str:
    return " ".join(
        [name, *(f"{word}{name} {name}{word}" for word in ("center", "centre", "pos", "position", "coord"))]
    )


_VOCABULARY = Vocabulary(
    {
        "rack": (PLACE_SPELLINGS["rack"][0], "name"),
        "room": (*PLACE_SPELLINGS["room"], "location"),
        "row": PLACE_SPELLINGS["row"],
        "x": (_axis("x") + " xcoordinate",),
        "y": (_axis("y") + " ycoordinate",),
        "tile": ("tile floortile grid gridlocation gridref gridreference",),
        "front": ("front facing faces frontfaces frontfacing frontdirection", "face direction orientation"),
        "angle": ("angle angledeg rotation",),
        "height_u": ("heightu uheight rackunits units sizeu", "u ru height"),
        "width": ("outerwidth", "width rackwidth"),
        "depth": ("outerdepth", "depth rackdepth"),
        "base": ("base",),
        "power_kw": ("power powerlimit maxpower powerbudget powercapacity kw maxkw kwlimit",),
        "max_switches": ("maxswitches",),
        "blocked_u": ("blockedu blocked blockedunits",),
        "fixed": ("fixed",),
        "device": ("device hostname",),
    }
)
_LENGTHS = ("x", "y", "width", "depth", "base")
_OTHER_KEYS = ("tile", "front", "angle", "height_u", "max_switches", "blocked_u", "room", "fixed")
_WIDEST_M, _MOST_KW = 3, 2000  # past which a figure is surely in another unit
_COMPASS = re.compile(r"(?i)[nsew]|north|south|east|west|[+-][xy]")
_KW_IN = {"kw": 1, "w": 0.001, "watts": 0.001}


def _placed(headings: Sequence[str]) -> Candidates:
    found = _VOCABULARY.match(headings)
    return found if {"x", "y"} <= found.keys() or "tile" in found else {}


def _on_tiles(headings: Sequence[str]) -> Candidates:
    found = _VOCABULARY.match(headings)
    return found if len(found) > 1 and "device" not in found else {}


RACKS = Kind("racks", ("rack",), _placed, is_optional=lambda field, heading: field == "fixed")


def read_racks(
    path: Path,
    row_keys: type[S],
    sheet: str | None = None,
    length_unit: str = "m",
    has_tiles: bool = False,
    encoding: str | None = None,
) -> list[tuple[S, Place]]:
    """Each rack as a row of one, checked against `row_keys`, with its cell.

    Where there are tiles, a rack's name may be its position.
    """
    grids = read_grids(path, sheet, encoding)
    problems: list[Problem] = []
    blocks = find_blocks(grids, RACKS) or (find_blocks(grids, replace(RACKS, match=_on_tiles)) if has_tiles else [])
    tables = [Rows(block, problems, in_design=True) for block in blocks]
    if not tables:
        raise no_table(str(path), grids, Kind("racks", ("rack", "x", "y"), _VOCABULARY.match))
    if sum(count_names(name) or 1 for rows in tables for name in rows["rack"][: MAX_RACKS + 1]) > MAX_RACKS:
        raise refusal(Place(str(path)), f"lists over {MAX_RACKS:,} racks, the limit; plan the floor in parts")
    racks = [rack for rows in tables for rack in _racks(rows, row_keys, length_unit, has_tiles)]
    raise_if_any(problems)
    if not racks:
        raise no_rows(blocks[0], RACKS)
    return racks


def _racks(rows: Rows, row_keys: type[S], length_unit: str, has_tiles: bool) -> Iterator[tuple[S, Place]]:
    rows.keep((rows.filled() > 1) | each(rows["rack"], lambda cell: bool(cell) and " " not in cell, bool))
    rows.check_field_counts()
    for field in ("room", "row", "front"):
        rows.fill_down(field, (rows["x"] != "") | (rows["y"] != "") | (rows["tile"] != ""))
    if "front" not in rows and "angle" not in rows:
        rows.refuse_unread("Front", "the way each rack faces", lambda _, cells: all(map(_COMPASS.fullmatch, cells)))
    columns = _columns(rows, length_unit, has_tiles)
    rows.fault(rows["rack"] == "", "rack", "names no rack; fill it in, or remove the row")
    names = values.rack_names(rows)
    rows.report_unread()
    faulty = {problem.place.line for problem in rows.problems}
    for position, name in enumerate(names):
        stated = {key: column[position] for key, column in columns.items() if column[position]}
        row = int(rows.numbers[position])
        if row + 1 in faulty:
            continue
        # A range stands for a row of racks, as it does in a design.
        keys, faults = validate(row_keys, YamlFile("", {"racks": name if "[" in name else "rack", **stated}, {}, ()))
        for fault in faults:
            column = rows.columns.get(fault.place.key, rows.columns["rack"])
            rows.problems.append(Problem(rows.grid.place(row, column), fault.message))
        if keys:
            yield (
                keys if "[" in name else keys.model_copy(update={"racks": (name,)}),
                rows.grid.place(row, rows.columns["rack"]),
            )


def _columns(rows: Rows, length_unit: str, has_tiles: bool) -> dict[str, Texts]:
    """The keys of each rack as a design would write them; empty where left out."""
    rows.drop_unreadable("fixed", _check_flag, "write true or false")
    columns = {key: each(rows[key], values.stated) for key in _OTHER_KEYS}
    rows.read("blocked_u", values.refuse_date)
    kilowatts = rows.figures("power_kw", partial(_kilowatts, unit=rows.unit("power_kw")))
    columns["power_kw"] = np.where(pd.notna(kilowatts), kilowatts.astype(str), "").astype(object)
    for key in _LENGTHS:
        meters = values.lengths(rows, key, length_unit)
        columns[key] = np.where(pd.notna(meters), [f"{length:f} m" for length in meters], "").astype(object)
        if key in ("width", "depth", "base"):
            rows.fault(meters > _WIDEST_M, key, f"is over {_WIDEST_M} m; write its unit, as in 600 mm or 24 in")
    is_unplaced = (columns["tile"] == "") & each(rows["x"] + rows["y"], values.is_no_figure, bool)
    if has_tiles:
        columns["tile"] = np.where(is_unplaced, rows["rack"], columns["tile"])
    else:
        rows.fault(is_unplaced, "x", "gives the rack no position; fill in x and y")
    if "front" in rows and (columns["front"] != "").any():
        rows.fault(columns["front"] == "", "front", "does not say which way this rack faces, as others do; fill it in")
    return columns


def _check_flag(text: str) -> None:
    if values.stated(text):
        TypeAdapter(Flag).validate_python(text)


def _kilowatts(text: str, unit: str) -> float:
    if values.is_no_figure(text):
        return np.nan
    number, own = split_quantity(text, "17.3 kW")
    kilowatts = number * _KW_IN.get(own or unit or "kw", np.inf)
    if not kilowatts <= _MOST_KW:
        raise ValueError(f'"{text}" is no power for a rack in kW; write it like 17.3 kW or 17300 W')
    return round(kilowatts, 6)
