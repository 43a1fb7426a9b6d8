"""Reading somebody's list for `import` and `review`, with what the files beside it and the catalog add."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.catalog.library import Catalog
from cableplan.core.codes import SheetCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.notices import notice
from cableplan.core.rows import each
from cableplan.core.tables import Arrays, arrays
from cableplan.core.units import METERS_IN, LengthUnit
from cableplan.core.words import squeezed
from cableplan.importing.companions import with_companions
from cableplan.sheets import extras
from cableplan.sheets.cable_types import describe
from cableplan.sheets.headings import words
from cableplan.sheets.link_cells import name_unknown_types
from cableplan.sheets.link_table import LinkList, SheetLinks
from cableplan.sheets.links import read_link_list
from cableplan.sheets.rows import place_of

UNKNOWN_PART = "Part as listed"  # the heading under which one that no catalog has is kept
_OF_A_ROUTE = {"measured", "distance", "route"}


@dataclass(frozen=True)
class ListOptions:
    sheet: str | None = None
    unit: LengthUnit = "m"
    mapping: Mapping[str, str] = field(default_factory=dict)
    gbps: int | None = None  # of the links that state no speed
    encoding: str | None = None


def read_list(path: Path, options: ListOptions, catalog: Catalog, all_ordered: bool = False) -> LinkList:
    """A plain `Length` is the cable's own where the row names a cable, or with `all_ordered`; else measured."""
    listed = read_link_list(path, options.sheet, options.unit, options.mapping, options.encoding)
    if listed.links.empty:
        return listed
    link = arrays(with_companions(path, listed, options.encoding))
    sold = sold_lengths(catalog)
    link = _with_known_parts(link, sold)
    names_a_cable = np.any([link[c] != "" for c in (SheetLinks.cable, SheetLinks.media, SheetLinks.part)], axis=0)
    ordered, length = link[SheetLinks.ordered_length_m], link[SheetLinks.length_m]
    is_route = any(_OF_A_ROUTE.intersection(words(rows.heading("length"))) for rows in listed.tables)
    has_own_column = any("ordered_length" in rows for rows in listed.tables)
    is_ordered = (names_a_cable | all_ordered) & (not is_route and not has_own_column) & np.isnan(ordered)
    ordered = np.where(is_ordered, length, ordered)
    # A part number or a type such as `DAC 3m` tells the length too.
    of_part = each(link[SheetLinks.part], lambda text: _sold_length(text, sold), float)
    of_type = each(link[SheetLinks.media], lambda text: describe(text).length_m or np.nan, float)
    for implied in (of_part, np.where(link[SheetLinks.panels] == "", of_type, np.nan)):
        ordered = np.where(np.isnan(ordered), implied, ordered)
    own = {SheetLinks.ordered_length_m: ordered, SheetLinks.length_m: np.where(is_ordered, np.nan, length)}
    links = SheetLinks.frame(link | own)
    name_unknown_types(links)
    return replace(listed, links=links)


def sold_lengths(catalog: Catalog) -> dict[str, float]:
    """Every name that a part may be pinned by, squeezed, with its length; NaN for a module or a family."""
    names = {name: np.nan for module in catalog.modules for name in (module.name, module.order_number)}
    names |= {cable.name: np.nan for cable in catalog.cables}
    for sold in (sold for cable in catalog.cables for sold in cable.sold):
        names[sold.part] = names[sold.order_number] = sold.length_m
    return {squeezed(name): meters for name, meters in names.items() if name}


def _sold_length(parts: str, sold: Mapping[str, float]) -> float:
    return float(np.fmax.reduce([sold.get(squeezed(part), np.nan) for part in parts.split(";")]))


def _with_known_parts(link: Arrays, sold: Mapping[str, float]) -> Arrays:
    """A part number under `Cable Type` is pinned. One that no catalog has cannot be, but its words may say enough."""
    part, media = link[SheetLinks.part], link[SheetLinks.media]
    is_a_part = (part == "") & each(media, lambda text: squeezed(text) in sold, bool)
    part, media = np.where(is_a_part, media, part), np.where(is_a_part, "", media)
    is_unknown = ~each(part, lambda text: all(squeezed(name) in sold for name in text.split(";") if name), bool)
    if is_unknown.any():
        message = (
            f"no catalog has {some(pd.unique(part[is_unknown]), 8)}, so the plan chooses parts in their place; "
            "to hold it to them, describe them in `parts.catalogs`, and list them in a `part` column"
        )
        notice(SheetCode.UNREAD_COLUMN, place_of(SheetLinks.frame(link), int(is_unknown.argmax()), "part"), message)
    tells_media = is_unknown & (media == "") & each(part, lambda text: bool(describe(text).media), bool)
    kept = extras.pack([(UNKNOWN_PART, np.where(is_unknown, part, ""))], len(part))
    changed = {
        SheetLinks.part: np.where(is_unknown, "", part),
        SheetLinks.media: np.where(tells_media, part, media),
        SheetLinks.extras: link[SheetLinks.extras] + kept,
    }
    return Arrays(link | changed)


def reading_notes(listed: LinkList, options: ListOptions) -> Iterator[str]:
    if filled := dict.fromkeys(field for table in listed.tables for field in table.filled_down):
        yield f"An empty cell of {' or '.join(filled)} was taken to repeat the one above it."
    if any(
        rows.unit(field) not in METERS_IN and each(rows[field], lambda cell: cell[-1:].isdigit(), bool).any()
        for rows in listed.tables
        for field in ("length", "ordered_length")
    ):
        yield f"Lengths without a unit were read as {options.unit}; --unit changes that."


def sort_notices(notices: Sequence[Finding]) -> tuple[list[str], list[str]]:
    """The warnings, and the notes."""
    warnings = [notice.message for notice in notices if notice.code.severity != "note"]
    return warnings, [notice.message for notice in notices if notice.code.severity == "note"]
