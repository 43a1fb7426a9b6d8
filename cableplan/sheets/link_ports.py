"""The ports of a link list, where a name is spread over several columns or one cell holds several."""

import re

import numpy as np
import pandas as pd

from cableplan.core.errors import refusal
from cableplan.core.limits import MAX_LINKS
from cableplan.core.rows import each
from cableplan.core.tables import Texts, texts
from cableplan.sheets import values
from cableplan.sheets.rows import Rows

_SPAN = re.compile(r"(.*?)\[?(?<!\d)(\d{1,3}) ?(?:-|\N{EN DASH}|\.\.|to) ?(?:\1)?(\d{1,3})\]?")
_LEG = re.compile(r"[0-8A-Ha-h]")
_LEAST_REPEATING = 0.1
_PORTS = ("a_port", "z_port")


def port_names(rows: Rows, end: str, devices: Texts) -> Texts:
    """A slot goes before the port, and a leg after it. A cage that is the same for each whole device is its room."""
    ports = rows.read(f"{end}_port", values.port)
    ports = each(ports, lambda cell: re.sub(r"^(\d+)\.0$", r"\1", cell))  # from a table with gaps, in pandas
    for row in np.flatnonzero(each(ports, lambda cell: " " in cell, bool)):
        owner, _, rest = ports[row].partition(" ")
        if owner.casefold() == devices[row].casefold():  # `host01 mlx5_0`
            ports[row] = rest
    # Where ports already have names of their own, such columns only say the same again.
    repeats = pd.DataFrame({"device": devices, "port": ports}).duplicated(keep=False).to_numpy()

    def is_needed(field: str) -> bool:
        """A port that is booked twice by mistake must not rename all the others. A design's ports are checked."""
        stated = rows[field] != ""
        if rows.in_design:
            return bool(stated.any() and repeats.any())
        return bool(stated.any() and repeats[stated].mean() > _LEAST_REPEATING)

    if (holder := f"{end}_holder") in rows:
        if pd.Series(rows[holder]).groupby(devices).nunique().max() <= 1:  # one value for each device
            if f"{end}_room" not in rows and "cage" in rows.heading(holder).casefold():
                rows.rename(holder, f"{end}_room")
        elif is_needed(holder) and f"{end}_slot" not in rows:
            rows.rename(holder, f"{end}_slot")
    legs = rows[f"{end}_leg"]
    # A bare number says nothing of legs, so it takes only one split cage to need them.
    if is_needed(f"{end}_leg") or len(set(legs[repeats & each(ports, str.isdecimal, bool)]) - {""}) > 1:
        ports = np.where(each(legs, lambda leg: bool(_LEG.fullmatch(leg)), bool), ports + "/" + legs, ports)
    else:
        rows.forget(f"{end}_leg")
    slots = rows.read(f"{end}_slot", values.optional_name)
    return np.asarray(np.where((slots != "") & (ports != ""), slots + "/" + ports, ports), object)


def expand_port_ranges(rows: Rows) -> None:
    """A row from swp49-52 to swp1-4 becomes four. `1-2` may be a name, so it is a range only if all such pair up."""
    lists = {cell: _listed(cell) for field in _PORTS for cell in pd.unique(rows[field])}
    a_count, z_count = (each(rows[field], lambda cell: len(lists[cell]), np.int64) for field in _PORTS)
    pairs_up = a_count == z_count
    # A comma or a bracket leaves no doubt that a cell holds several ports.
    is_list = np.any([each(rows[field], lambda cell: "," in cell or "[" in cell, bool) for field in _PORTS], axis=0)
    rows.fault(is_list & ~pairs_up, "z_port", "holds another number of ports than the other end; give each link a row")
    dashes_are_ranges = pairs_up.all() and (a_count > 0).all()
    counts = np.where(pairs_up & (is_list | dashes_are_ranges), np.maximum(a_count, 1), 1)
    if counts.sum() > MAX_LINKS:
        raise refusal(rows.grid.place(), f"its ranges of ports make over {MAX_LINKS:,} links, the limit; split it")

    def expanded(cells: Texts) -> Texts:
        return texts(port for cell, n in zip(cells, counts, strict=True) for port in (lists[cell] if n > 1 else [cell]))

    if (counts > 1).any():
        ports = {field: expanded(rows[field]) for field in _PORTS}
        rows.keep(np.repeat(np.arange(len(rows)), counts))
        rows.values |= ports


def _listed(cell: str) -> list[str]:
    """The ports that a cell lists. None for a name such as 2-1, which shows that the sheet's dashes are no ranges."""
    ports: list[str] = []
    for term in map(str.strip, cell.split(",")[:100]):
        stem = ports[-1].rstrip("0123456789") if ports and re.fullmatch(r"[\d -]+", term) else ""  # as in swp1,2
        if span := _SPAN.fullmatch(stem + term):
            if int(span[2]) >= int(span[3]):
                return []
            ports += [f"{span[1]}{n:0{len(span[2])}}" for n in range(int(span[2]), int(span[3]) + 1)]
        else:
            ports.append(stem + term)
    return ports
