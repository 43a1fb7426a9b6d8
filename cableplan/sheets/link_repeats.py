"""Links that a list has more than once, as it does where each device's sheet lists all of its ports."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cableplan.core.codes import SheetCode
from cableplan.core.notices import notice
from cableplan.core.rows import group_ids
from cableplan.core.tables import Ints, Texts, Values, arrays, texts
from cableplan.sheets import values
from cableplan.sheets.cable_types import describe
from cableplan.sheets.link_table import Outcomes, SheetLinks, port_numbers
from cableplan.sheets.rows import MOST_FAULTS, MOST_NAMED, Rows, place_of

# For each column that the rows of a link must agree on, its field in the sheet.
_MUST_AGREE = {
    SheetLinks.speed_gbps: "speed",
    SheetLinks.length_m: "length",
    SheetLinks.ordered_length_m: "ordered_length",
    SheetLinks.part: "part",
    SheetLinks.status: "status",
}


def each_once(listed: pd.DataFrame, tables: Sequence[Rows], outcomes: Outcomes) -> tuple[pd.DataFrame, Ints]:
    """The links, and the link of each row; -1 for a row at fault.

    A link that is listed again keeps its first row, with whatever only the later rows say of it.
    """
    columns = arrays(listed)
    names = values.first_spelling(np.stack([columns[SheetLinks.a_device], columns[SheetLinks.z_device]], 1).ravel())
    columns[SheetLinks.a_device], columns[SheetLinks.z_device] = names[::2], names[1::2]
    a, z = port_numbers(listed)
    link, first = group_ids(np.minimum(a, z), np.maximum(a, z))
    is_sound = a != z
    loop = "joins a port to itself; correct one of its ends"
    outcomes.fault(listed, np.flatnonzero(~is_sound), SheetLinks.z_port, loop)
    if len(first) < len(listed):
        for name, field in _MUST_AGREE.items():
            own, source = columns[name], _first_stating(columns[name], link)
            columns[name] = own[source]
            differing = np.flatnonzero(pd.notna(own) & (own != "") & (own != own[source]) & is_sound)
            earlier = columns[SheetLinks.row][source[differing]]
            said = texts(f"lists the link of row {row} again with another {field}" for row in earlier)
            if any(rows.is_optional(field) for rows in tables):
                for position, text in zip(differing[:MOST_NAMED].tolist(), said, strict=False):
                    message = f"{text}, so neither was read; make the two agree"
                    notice(SheetCode.UNCLEAR_CELL, place_of(listed, position, name), message)
                columns[name][np.isin(link, link[differing])] = SheetLinks.columns[name].default
            else:
                outcomes.fault(listed, differing, name, said + "; make the two agree")
                is_sound[differing] = False
        # Each end may have its own words for one cable.
        for name in (SheetLinks.media, SheetLinks.cable):
            columns[name] = columns[name][_first_stating(columns[name], link)]
        _warn_of_other_media(listed, columns[SheetLinks.media])
        columns[SheetLinks.extras] = pd.Series(columns[SheetLinks.extras]).groupby(link).sum().to_numpy(object)[link]
    is_kept = is_sound[first]
    return SheetLinks.frame(columns.at(first[is_kept])), np.where(is_sound, np.cumsum(is_kept)[link] - 1, -1)


def _warn_of_other_media(listed: pd.DataFrame, taken: Texts) -> None:
    own = listed[SheetLinks.media].to_numpy()
    for position in np.flatnonzero((own != "") & (own != taken))[:MOST_FAULTS].tolist():
        media, taken_media = describe(own[position]).media, describe(taken[position]).media
        if media and taken_media and set(media).isdisjoint(taken_media):
            message = f'lists a link again as "{own[position]}", and "{taken[position]}" was taken; make the two agree'
            notice(SheetCode.UNCLEAR_CELL, place_of(listed, position, SheetLinks.media), message)


def second_cables(listed: pd.DataFrame, link: Ints) -> Texts:
    """For each row that lists a link again as another cable, a message. One that only tells of the first has none.

    A sheet may list a link from each of its ends, but then under one tag.
    """
    column, (same, first) = arrays(listed), group_ids(link)
    earlier = column.at(first[same])
    tag, earlier_tag, a = column[SheetLinks.cable], earlier[SheetLinks.cable], port_numbers(listed)[0]
    is_same_way = (a == a[first[same]]) & (column[SheetLinks.sheet] == earlier[SheetLinks.sheet])
    is_second = (link >= 0) & (column[SheetLinks.row] != earlier[SheetLinks.row])
    is_second &= is_same_way | ((tag != earlier_tag) & (tag != "") & (earlier_tag != ""))
    messages = np.full(len(link), "", object)
    said = "has the same ports as row {}; remove one, or use other ports".format
    messages[is_second] = list(map(said, earlier[SheetLinks.row][is_second]))
    return messages


def _first_stating(column: Values, link: Ints) -> Ints:
    """For each row, the first of its link that has a value in the column; else itself."""
    stated = np.flatnonzero(pd.notna(column) & (column != ""))
    links, firsts = np.unique(link[stated], return_index=True)
    by_link = np.full(len(link), -1)
    by_link[links] = stated[firsts]
    return np.where(by_link[link] >= 0, by_link[link], np.arange(len(link)))
