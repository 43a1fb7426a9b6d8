"""The columns of a link list whose cells, and not their headings, tell what they are."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from cableplan.core.rows import each
from cableplan.core.tables import Bools, Texts
from cableplan.core.units import METERS_IN, UNIT_SPELLINGS
from cableplan.sheets import values
from cableplan.sheets.cable_types import carries_no_data, describe
from cableplan.sheets.extras import unescaped
from cableplan.sheets.headings import words
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.rows import Rows

MEDIA_FIELDS = ("media", "medium", "grade", "polish")  # which together describe the cable

_TERMINATION = re.compile(r"(?i)(dcim|circuits)\W+\w.*|interface|(front|rear|console( ?server)?|power)( ?port)?")
_PANELS = re.compile(r"[^:;]+:[^:;]*:[^:;]*(;[^:;]+:[^:;]*:[^:;]*)*")
_UNIT_HEADINGS = {"unit", "units", "uom", "um", "unitofmeasure", "unitofmeasurement", "lengthunits", "lengthuom"}
_SAMPLED = 2000
_MOST_LEGS = 24


def settle_columns(rows: Rows) -> None:
    _settle_length_unit(rows)
    _settle_types(rows)
    _settle_tags(rows)
    _settle_locations(rows)
    if not _most(rows["panels"], lambda cell: bool(_PANELS.fullmatch(cell))):
        rows.forget("panels")


def joined(*columns: Texts) -> Texts:
    """Each row's cells as one text, without those that say nothing."""
    text = np.full(len(columns[0]), "", object)
    for column in columns:
        cells = each(column, lambda cell: " ".join(unescaped(values.stated(cell)).split()))
        text = np.where((text != "") & (cells != ""), text + ", ", text) + cells
    return text


def is_typed_power(rows: Rows) -> Bools:
    """Which rows say just `power` under `Type` or `Cable type`. The columns must not be settled yet."""
    fields = ("link_type", "z_type", *(["media"] if "type" in rows.heading("media").casefold() else []))
    return np.asarray(np.any([values.folded(rows[field]) == "power" for field in fields], axis=0))


def cord_cells(rows: Rows) -> dict[str, Bools]:
    """For each field that could, the rows that it calls console or power cords."""
    fields = ("link_type", *MEDIA_FIELDS, *(f"{end}_{field}" for end in ENDS for field in ("kind", "interface")))
    return {field: each(rows[field], carries_no_data, bool) for field in fields}


def _most(cells: Texts, holds: Callable[[str], bool]) -> bool:
    """Whether it holds for at least half of the cells that say something."""
    stated = cells[cells != ""]
    stated = stated[:: max(len(stated) // _SAMPLED, 1)]
    stated = stated[~each(stated, values.is_nothing, bool)]
    return bool(len(stated) and each(stated, holds, bool).mean() >= 0.5)


def _names_a_cable(cell: str) -> bool:
    return bool(describe(cell).media) or cell.casefold() in ("power", "console")


def _is_length_unit(cell: str) -> bool:
    return cell.casefold().rstrip(".") in {*METERS_IN, *UNIT_SPELLINGS}


def _settle_length_unit(rows: Rows) -> None:
    """`Unit` may be a rack unit, or what the length is in."""
    if "length_unit" in rows or not ("length" in rows or "ordered_length" in rows):
        return
    for column, heading in enumerate(rows.header.headings):
        if "".join(words(heading)) in _UNIT_HEADINGS:
            cells = rows.grid.column(column, rows.numbers)
            if _most(cells, _is_length_unit):
                rows.forget(*(field for field, taken in rows.columns.items() if taken == column))
                rows.take_column("length_unit", column)
                is_odd = ~each(cells, lambda cell: not cell or _is_length_unit(cell), bool)
                has_length = (rows["length"] != "") | (rows["ordered_length"] != "")
                rows.warn(is_odd & has_length, "length_unit", "no unit of length, so not read; write m or ft")
                rows["length_unit"] = np.where(is_odd, "", cells)
                return


def _settle_types(rows: Rows) -> None:
    """`Type` is that of a termination, a port, the cable or a device."""
    for column, heading in rows.unread().items():
        if words(heading) == ("type",) and "link_type" not in rows:
            rows.take_column("link_type", column)
    for end in (*ENDS, "link"):
        if (field := f"{end}_type") not in rows:
            continue
        is_at_both_ends = all(f"{either}_type" in rows.header.columns for either in ENDS)
        is_of_an_end = end != "link" and (is_at_both_ends or words(rows.heading(field)) != ("type",))
        if end != "link" and _most(rows[field], lambda cell: bool(_TERMINATION.fullmatch(cell))):
            meaning = f"{end}_kind"
        elif _most(rows[field], lambda cell: _names_a_cable(cell) or bool(describe(cell).plugs)):
            meaning = f"{end}_interface" if is_of_an_end else "media"
        else:
            continue
        if meaning not in rows:
            rows.rename(field, meaning)
    for end in ENDS:
        if _most(rows[f"{end}_interface"], lambda cell: bool(_TERMINATION.fullmatch(cell))):
            rows.rename(f"{end}_interface", f"{end}_kind")


def _settle_tags(rows: Rows) -> None:
    """`Cable` may hold types. `Label` holds the tags if no other column does, unless it labels whole groups."""
    heads_ids = len(words(rows.heading("tag"))) > 1 or "tag" in words(rows.heading("tag"))
    if "media" not in rows and not heads_ids and _most(rows["tag"], _is_only_a_type):
        rows.rename("tag", "media")
    if "label" in rows and "tag" not in rows and not _labels_groups(rows["label"]):
        rows.rename("label", "tag")
    rows.forget("label")


def _is_only_a_type(cell: str) -> bool:
    return _names_a_cable(cell) and not re.search(r"[-_#]\d{3,}$", cell)  # DAC-0017 is a tag


def _labels_groups(cells: Texts) -> bool:
    """The legs of one cable may share a tag, but no cable has more than a trunk's."""
    return bool(pd.Series(cells[cells != ""]).value_counts().max() > _MOST_LEGS)


def _settle_locations(rows: Rows) -> None:
    """`Location` is the unit if it reads like U12, the room if both ends have a rack, and else the rack."""
    has_racks = all(f"{end}_rack" in rows for end in ENDS)
    for end in ENDS:
        if (field := f"{end}_location") in rows:
            is_u = each(rows[field], lambda cell: bool(re.match(r"(?i)r?u ?\d|$", cell)), bool).all()
            meaning = f"{end}_u" if is_u else f"{end}_room" if has_racks else f"{end}_rack"
            if meaning not in rows or meaning.endswith("rack"):
                rows.rename(field, meaning)
            if meaning.endswith("rack"):
                values.split_places(rows, f"{end}_")
