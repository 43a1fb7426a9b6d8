"""The cells of a link list, read into SheetLinks row for row."""

import math
import re
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from cableplan.core.codes import SheetCode
from cableplan.core.errors import some
from cableplan.core.notices import notice
from cableplan.core.rows import each
from cableplan.core.tables import Floats, Texts, Values
from cableplan.core.units import parse_length
from cableplan.sheets import extras, values
from cableplan.sheets.cable_types import describe
from cableplan.sheets.grid import Figure
from cableplan.sheets.headings import NOTE
from cableplan.sheets.link_columns import MEDIA_FIELDS, joined
from cableplan.sheets.link_headings import ENDS, has_z_first
from cableplan.sheets.link_ports import expand_port_ranges, port_names
from cableplan.sheets.link_table import SheetLinks
from cableplan.sheets.panels import side_of_kind
from cableplan.sheets.rows import MOST_NAMED, Rows, place_of

_PROTOCOLS = {"ib": "infiniband", "infiniband": "infiniband"} | dict.fromkeys(("eth", "ethernet", "roce"), "ethernet")
_ONE_SPEED = "write the speed of this link alone, as in 400G"
_NOT_USED = [f"{end}_{field}" for end in (*ENDS, "link") for field in ("holder", "location")]


def link_cells(rows: Rows, length_unit: str) -> pd.DataFrame:
    for end in ENDS:
        if "termination" in rows.heading(f"{end}_port").casefold():
            _plain_netbox_names(rows, f"{end}_device", f"{end}_port")
    expand_port_ranges(rows)
    _drop_remarks(rows)
    rows.drop(~each(rows["protocol"], _is_protocol, bool), "protocol", "a protocol is infiniband or ethernet")
    protocol = each(rows["protocol"], lambda cell: _PROTOCOLS.get(cell.casefold(), ""))
    rows.read("panels", _panels)
    ordered, parts = _ordered_lengths(rows, length_unit)
    columns = {
        **_speeds(rows),
        SheetLinks.length_m: _lengths(rows, "length", length_unit),
        SheetLinks.length_heading: rows.heading("length"),
        SheetLinks.ordered_length_m: ordered,
        SheetLinks.ordered_parts_m: parts,
        SheetLinks.panels: rows["panels"],
        SheetLinks.part: rows.read("part", partial(_parts, z_first=has_z_first(rows.header.headings, rows.columns))),
        SheetLinks.media: _media(rows),
        SheetLinks.status: values.statuses(rows),
        SheetLinks.protocol: np.where(protocol == "", each(rows["speed"], _protocol_of_speed), protocol),
        SheetLinks.fabric: rows["fabric"],
        SheetLinks.cable: _optional(rows, "tag", _tags, "a tag may not be a date, nor begin with =, +, - or @"),
        **_end(rows, "a"),
        **_end(rows, "z"),
    }
    rows.forget(*_NOT_USED, *(field for field in rows.columns if field.startswith("link_")))
    kept = [(NOTE.sub("", heading, 1), each(cells, extras.unescaped)) for heading, cells in rows.unread_cells()]
    return SheetLinks.frame({**columns, SheetLinks.extras: extras.pack(kept, len(rows)), **rows.origin()})


def _end(rows: Rows, end: str) -> dict[str, Values]:
    device = f"{end}_device"
    rows.fault(rows[device] == "", device, "names no device; fill it in, or remove the row")
    devices = rows.read(device, values.name)
    if f"{end}_role" in rows:
        rows.forget(f"{end}_type")
    return {
        device: devices,
        f"{end}_port": port_names(rows, end, devices),
        f"{end}_interface": joined(rows[f"{end}_interface"], rows[f"{end}_connector"], rows[f"{end}_medium"]),
        f"{end}_module": joined(rows[f"{end}_module"]),
        f"{end}_side": each(rows[f"{end}_kind"], side_of_kind),
        f"{end}_rack": values.rack_names(rows, f"{end}_"),
        f"{end}_u": _optional(rows, f"{end}_u", _lowest_u, "a rack unit is written like 12 or U12, from 1 to 100"),
        f"{end}_face": _optional(rows, f"{end}_face", values.face, "a device faces front or rear"),
        f"{end}_room": rows[f"{end}_room"],
        f"{end}_model": joined(rows[f"{end}_model"]),
        f"{end}_role": rows[f"{end}_role" if f"{end}_role" in rows else f"{end}_type"],
    }


def _optional(rows: Rows, field: str, parse: Callable[[str], object], why: str) -> Values:
    """For a field that the link does not depend on. A cell that cannot be read is named, and counts as empty."""
    rows.drop_unreadable(field, parse, why)
    return each(rows[field], parse)


def _drop_remarks(rows: Rows) -> None:
    """People write remarks in these columns, and a link can do without them."""

    def require_lengths(cell: str) -> None:
        for one in cell.split(";"):
            if not values.is_no_figure(one.strip()) and parse_length(one.strip(), "m") <= 0:
                raise ValueError(cell)

    for field in filter(rows.is_optional, ("ordered_length", "length")):
        rows.drop_unreadable(field, require_lengths, "a length is written like 2.5, 600 mm or 10 ft, and is over 0")


def _speeds(rows: Rows) -> dict[str, Floats]:
    if (is_unclear := each(rows["speed"], values.may_name_lanes, bool)).any():
        first = int(is_unclear.argmax())
        message = (
            f'"{rows["speed"][first]}" was read as one link with its lanes, like any such cell; '
            "if the row is a leg of a breakout, write the leg's speed"
        )
        notice(SheetCode.UNREAD_COLUMN, rows.grid.place(int(rows.numbers[first]), rows.columns["speed"]), message)
    first_named = rows.figures("speed", partial(values.speed, unit=rows.unit("speed")))
    is_several = each(rows["speed"], values.names_several_speeds, bool) & ~np.isnan(first_named)
    rows.warn(is_several, "speed", f"of several speeds, the first was taken; {_ONE_SPEED}")
    of_leg = each(rows["speed"], values.leg_speed, float)
    is_split = ~np.isnan(of_leg)
    speeds: dict[str, Floats] = {SheetLinks.speed_gbps: np.where(is_split, of_leg, first_named)}
    if rows.in_design:
        outcome = "the first speed is taken if the ports of all such rows run at it, and else that of one leg"
        rows.warn(is_split, "speed", f"{outcome}; {_ONE_SPEED}")
        speeds[SheetLinks.cage_gbps] = np.where(is_split, first_named, np.nan)
    return speeds


def _lowest_u(text: str) -> float:
    lowest = min(values.rack_units(text), default=math.nan)
    if lowest < 1:
        raise ValueError(text)
    return lowest


def _tags(text: str) -> str:
    """One, or one for each cable of a link through panels."""
    tags = [values.optional_name(" ".join(tag.split())) for tag in text.split(";")]
    return ";".join(tags) if any(tags) else ""


def _parts(text: str, z_first: bool) -> str:
    """One part, or two modules and a cord, joined by semicolons. The modules are in the order of the ends' columns."""
    names = [values.optional_name(name.strip()) for name in text.split(";")]
    return ";".join(filter(None, reversed(names) if z_first else names))


def _panels(text: str) -> str:
    if any(panel.count(":") != 2 or not values.name(panel.partition(":")[0]) for panel in text.split(";")):
        raise ValueError(f'cannot read "{text}"; write each panel with its ports, as in odf1:F01:R01;odf2:R01:F01')
    return text


def _media(rows: Rows) -> Texts:
    """Under a vaguer heading than `Cable Type`, a column in which no cell names a cable says something else."""
    for field in ("grade", "polish"):
        if not any(describe(cell).is_understood or describe(f"fiber {cell}").polishes for cell in set(rows[field])):
            rows.forget(field)
    return joined(*(rows[field] for field in MEDIA_FIELDS))


def name_unknown_types(links: pd.DataFrame) -> None:
    """Says which cable types hold the plan to nothing."""
    types = links[SheetLinks.media].to_numpy()
    if len(unknown := np.flatnonzero(each(types, lambda text: bool(text) and not describe(text).is_understood, bool))):
        numbers = links[SheetLinks.row].to_numpy()
        rows = some((f'{numbers[n]} ("{types[n][:40]}")' for n in unknown), MOST_NAMED)
        message = f"cable types not read, in rows {rows}; write a medium, such as DAC, AOC, OM4, OS2 or Cat6A"
        notice(SheetCode.UNREAD_COLUMN, place_of(links, int(unknown[0])), message)


def _lengths(rows: Rows, field: str, length_unit: str) -> Floats:
    is_bare = each(rows[field], lambda cell: cell[-1:].isdigit(), bool) & (rows["length_unit"] != "")
    if is_bare.any():
        unit = each(rows["length_unit"], lambda cell: " " + cell.rstrip("."))
        figures = values.unambiguous(rows, field)
        rows[field] = each(np.where(is_bare & (figures != ""), figures + unit, figures), Figure)
    meters = values.lengths(rows, field, length_unit)
    rows.fault(meters <= 0, field, "a length must be more than 0; correct it, or leave the cell empty")
    return meters


def _ordered_lengths(rows: Rows, length_unit: str) -> tuple[Floats, Texts]:
    """The whole lengths, and those of each cable where a row through panels has several: `2;140;2`."""
    counts = each(rows["ordered_length"], lambda cell: cell.count(";"), np.int64)
    panels = each(rows["panels"], lambda cell: cell.count(";") + 1 if cell else 0, np.int64)
    rows.drop((counts > 0) & (counts != panels), "ordered_length", "give one length, or one for each cable of the link")
    cells, counts = rows["ordered_length"], np.where(counts == panels, counts, 0)
    total, parts = np.zeros(len(rows)), np.full(len(rows), "", object)
    for step in range(int(counts.max(initial=0)) + 1):
        own = each(cells, partial(_nth, step))
        rows["ordered_length"] = np.where(counts > 0, own, cells if step == 0 else "")
        meters = _lengths(rows, "ordered_length", length_unit)
        total += np.where(step <= counts, meters, 0)
        for row in np.flatnonzero((counts > 0) & (step <= counts)):
            parts[row] += ";" * (step > 0) + ("" if np.isnan(meters[row]) else f"{meters[row]:.10g}")
    return total.round(6), parts


def _nth(step: int, cell: str) -> str:
    return "".join(cell.split(";")[step : step + 1]).strip()


def _is_protocol(text: str) -> bool:
    return values.is_nothing(text) or text.casefold() in _PROTOCOLS


def _protocol_of_speed(text: str) -> str:
    return "infiniband" if re.search(r"(?i)(?<![a-z])[qfehnx]dr(?![a-z])", text) else ""


def _plain_netbox_names(rows: Rows, device: str, port: str) -> None:
    """NetBox exports `name (label)`, and the legs of a breakout in one cell, in no order."""
    is_several = each(rows[port], lambda cell: "," in re.sub(r"\(.*?\)", "", cell), bool)
    rows.fault(is_several, port, "holds several ports, which cannot be paired; give each link a row of its own")
    for field in (device, port):
        rows[field] = each(rows[field], lambda cell: re.sub(r" \(.*\)$", "", cell))
