"""Cell values as people type them, and as Excel changes them. Each parser raises ValueError with the remedy."""

import math
import re
from contextlib import suppress
from difflib import get_close_matches

import numpy as np
import pandas as pd

from cableplan.core import units
from cableplan.core.ranges import check_name
from cableplan.core.rows import each, group_ids
from cableplan.core.tables import Floats, Texts
from cableplan.sheets.cable_types import describe
from cableplan.sheets.grid import Figure
from cableplan.sheets.rows import Rows

_NOTHING = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "n.a.", "tbd", "tbc", "none", "null", "unknown"}
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"({_YEAR}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3{_YEAR})([ T]\d\d?:\d\d.*)?|\d\d?:\d\d:\d\d( [ap]m)?"
    rf"|\d\d?[-/. ]+{_MONTH}([-/ ]\d{{2,4}})?",
    re.IGNORECASE,
)
# These are dates only where a port is expected: `mar-01` and `45659` are fair names for anything else.
_PORT_DATE = re.compile(rf"{_MONTH}[-/ ]\d\d?(,? {_YEAR})?|(3[6-9]|4\d)\d{{3}}|\d\d:\d\d", re.IGNORECASE)
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d")
_POINT_GROUP = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}(?![\d.,eE])")
_DECIMAL_MARK = re.compile(r"[-+]?(?=0[.,]|\d+[.,](?!\d{3}(?!\d)))\d+([.,])\d")
_SPLIT_SPEED = re.compile(
    r"(?i)([\d.]+ ?[gt]\w*)\W*(?:to|as|break-?out|split)?\W*(\d\d?) ?[x\N{MULTIPLICATION SIGN}] ?([\d.]+ ?[gt]\w*)\)?"
)
_WITH_LANES = re.compile(r"(?i)[\d.]+ ?[gt]\w*[ (]+\d ?[x\N{MULTIPLICATION SIGN}] ?(10|25|50|100|200) ?g\w*\)?")
_STATUSES = {
    **dict.fromkeys(("new", "planned", "buy", "to buy"), "new"),
    **dict.fromkeys(("existing", "exists", "installed", "reuse", "reused"), "existing"),
    "supplied": "supplied",
}
# Inventories mark whatever they hold with these by default, which does not say whether it must be bought.
_INVENTORY_STATUSES = {"active", "connected", "offline", "staged", "inventory", "failed"}
_FACES = {"front": "front", "f": "front", "rear": "rear", "r": "rear", "back": "rear"}
_GONE = {"removed", "decommissioning", "decommissioned", "retired", "deleted", "cancelled", "canceled"}
_RACK_AND_UNIT = re.compile(r"(?i)(.*\d)[-:./ ]*r?u ?(\d\d?)|([^:]+:[^:]+):(\d\d?)")


def is_nothing(text: str) -> bool:
    """`NA` is not among these, since a rack may be called that."""
    return text.casefold() in _NOTHING


def stated(text: str) -> str:
    """The text, unless it only says that there is nothing to say."""
    return "" if is_nothing(text) else text


def is_no_figure(text: str) -> bool:
    return is_nothing(text) or text.casefold() in ("na", "nan", "auto")


def refuse_date(text: str) -> None:
    if _DATE.fullmatch(text):
        raise _turned_into_date(text)


def _turned_into_date(text: str) -> ValueError:
    return ValueError(
        f'"{text}" is a date or time: Excel makes one of entries such as 1/2, 1-2 or 1:2; '
        "format the column as Text, and type it again"
    )


def name(text: str) -> str:
    refuse_date(text)
    if _ROUNDED.fullmatch(text):
        raise ValueError(f'Excel has rounded a long number to "{text}"; format the column as Text, and type it again')
    return str(check_name(text))


def optional_name(text: str) -> str:
    return "" if is_nothing(text) else name(text)


def port(text: str) -> str:
    if _PORT_DATE.fullmatch(text):
        raise _turned_into_date(text)
    return name(text)


def rack_units(text: str) -> tuple[int, ...]:
    """The units that a device takes, or only its lowest; none if the cell does not say."""
    if is_no_figure(text):
        return ()
    refuse_date(text)
    taken = units.parse_rack_units(text)
    if len(taken) != taken[-1] - taken[0] + 1:
        raise ValueError(f'"{text}" is not one place; give the lowest unit that the device takes, as in 12 or U12')
    return taken


def face(text: str) -> str:
    word = text.casefold().rpartition(" ")[2]  # as in `Faces cabinet rear`
    if word not in _FACES and not is_nothing(text):
        raise ValueError(f'"{text}" is no side of a rack; write front or rear')
    return _FACES.get(word, "")


def lengths(rows: Rows, field: str, length_unit: str) -> Floats:
    """Meters. A bare number is in the unit that its heading names, else in `length_unit`."""
    unit = rows.unit(field) if rows.unit(field) in units.METERS_IN else length_unit
    rows[field] = unambiguous(rows, field)

    def meters(text: str) -> float:
        refuse_date(text)
        return math.nan if is_no_figure(text) else units.parse_length(text, unit)

    return rows.figures(field, meters)


def unambiguous(rows: Rows, field: str) -> Texts:
    """The cells, with each like 1.200 settled by the decimal mark of the others, or by the commas between them."""
    cells = rows[field]
    is_grouped = each(cells, lambda cell: not isinstance(cell, Figure) and bool(_POINT_GROUP.match(cell)), bool)
    if not is_grouped.any():
        return cells
    marks = {found[1] for cell in pd.unique(cells[~is_grouped]) if (found := _DECIMAL_MARK.match(cell))}
    if marks == {","}:
        if rows.in_design:
            rows.warn(is_grouped, field, "the point was read as a thousands mark, as other cells have decimal commas")
        return np.where(is_grouped, each(cells, lambda cell: cell.replace(".", "", 1)), cells)
    if marks == {"."} or (not marks and rows.grid.field_counts):
        return cells

    def choice(cell: str) -> str:
        figure = cell.partition(" ")[0]
        return f'"{cell}" could mean {figure.replace(".", "")} or {figure.rstrip("0").rstrip(".")}; write one of those'

    if rows.in_design and not rows.is_optional(field):
        rows.warn(is_grouped, field, "the point was read as a decimal point; if it groups thousands, remove it")
        return cells
    rows.fault(is_grouped, field, each(cells, choice))
    return np.where(is_grouped, "", cells)


def may_name_lanes(text: str) -> bool:
    """`400G (4x100G)` is how a link's lanes are written. With an arrow or a word between, each row is one leg."""
    return bool(_WITH_LANES.fullmatch(text))


def leg_speed(text: str) -> float:
    """The Gb/s of one leg, from a cell such as `400G to 4x100G`; NaN from any other."""
    if (split := _SPLIT_SPEED.fullmatch(text)) and not may_name_lanes(text):
        with suppress(ValueError):
            cage, leg = units.parse_speed(split[1]), units.parse_speed(split[3])
            return leg if cage == leg * int(split[2]) else math.nan
    return math.nan


def names_several_speeds(text: str) -> bool:
    """As `25G (10G fallback)` does. A cage's speed with that of its legs or lanes counts as one."""
    if _SPLIT_SPEED.fullmatch(text) and not may_name_lanes(text):
        return math.isnan(leg_speed(text))
    return len(set(describe(text).rates)) > 1


def speed(text: str, unit: str) -> float:
    """The first that the cell names, in Gb/s. `unit` is what the heading names, if anything."""
    if is_no_figure(text):
        return math.nan
    if digits := re.fullmatch(r"(\d{1,10}|\d{1,3}(?:[, ]\d{3}){1,3})(?:\.0+)?", text):
        number = int(re.sub(r"\D", "", digits[1]))
        # No port runs at a round thousand of Gb/s, nor at a round million of Mb/s.
        unit = unit or ("kbps" if number % 10**6 == 0 else "mbps" if number % 1000 == 0 or number > 3200 else "gbps")
        text = f"{number / 1000:f} mbps" if unit == "kbps" else f"{number} {unit}"
    if split := _SPLIT_SPEED.fullmatch(text):
        return units.parse_speed(split[1])
    return units.parse_speed(re.sub(r"(?i)(?<=[gt])(base.*| .*)", "", text))


def statuses(rows: Rows) -> Texts:
    """new, existing, supplied or empty. A column with none of these tracks something else, and is not read."""
    is_gone = each(folded(rows["status"]), _GONE.__contains__, bool)
    if rows.is_optional("status"):
        rows.drop(is_gone, "status", "the link is still planned; if it is no longer there, remove the row")
    else:
        rows.fault(is_gone, "status", "is no longer there; remove the row")
    if not _has_statuses(rows):
        rows.forget("status")
        return np.full(len(rows), "", object)
    return np.asarray(rows.read("status", _status), object)


def _has_statuses(rows: Rows) -> bool:
    written = {cell.casefold() for cell in pd.unique(rows["status"])[:100]}
    return any(cell in _STATUSES or get_close_matches(cell, ("existing", "supplied"), cutoff=0.8) for cell in written)


def _status(text: str) -> str:
    if text.casefold() not in (*_STATUSES, *_INVENTORY_STATUSES, *_GONE) and not is_nothing(text):
        raise ValueError(f'"{text}" is no status; write new, existing or supplied')
    return _STATUSES.get(text.casefold(), "")


def split_places(rows: Rows, prefix: str = "") -> None:
    """A column of locations that all read like A01-U12 gives the units too."""
    rack, u = f"{prefix}rack", f"{prefix}u"
    found = {cell: _RACK_AND_UNIT.fullmatch(cell) for cell in pd.unique(rows[rack]) if cell} if u not in rows else {}
    parts = {cell: (match[1] or match[3], match[2] or match[4]) for cell, match in found.items() if match}
    if parts and len(parts) == len(found):
        rows.columns[u] = rows.columns[rack]
        rows[u] = each(rows[rack], lambda cell: parts[cell][1] if cell else "")
        rows[rack] = each(rows[rack], lambda cell: parts[cell][0] if cell else "")


def rack_names(rows: Rows, prefix: str = "") -> Texts:
    """Where racks are only numbered within a lettered row, the row is part of the name: C and 01 make C01."""
    racks, row = rows.read(f"{prefix}rack", optional_name), rows.read(f"{prefix}row", optional_name)
    is_partial = each(racks, str.isdecimal, bool) & each(row, str.isalpha, bool)
    return np.asarray(np.where(is_partial, row + racks, racks), object)


def folded(values: Texts) -> Texts:
    return np.asarray(each(values, str.casefold), object)


def first_spelling(values: Texts) -> Texts:
    """Names that differ only in letter case are one name."""
    ids, first = group_ids(folded(values))
    return values[first][ids]
