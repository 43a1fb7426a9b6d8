"""What is read from a link list: its links, and what became of each of its rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.errors import Problem
from cableplan.core.rows import group_ids
from cableplan.core.tables import Bools, Ints, Texts, arrays, number, text, whole
from cableplan.sheets import values
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.rows import MOST_FAULTS, FromSheet, Rows, place_of

HasPorts = Callable[[str], bool]  # whether a design has a device of that name, and gives it ports


class SheetLinks(FromSheet):
    """A link as a sheet lists it."""

    a_device = text("The device at one end.")
    a_port = text("Its port, joined by slashes to its slot and its leg; empty for a host with one cable.")
    z_device = text("The device at the other end.")
    z_port = text("Its port, in the same way.")
    speed_gbps = number("Its speed.")
    cage_gbps = number("In a design, 400 for `400G to 4x100G`: its speed, if all such rows name whole cages.")
    length_m = number("Its measured length.")
    length_heading = text("That of the column which gives it.")
    ordered_length_m = number("Its cable's own length. Through panels, the sum of them all.")
    part = text("The part chosen for it.")
    media = text("What the sheet says that its cable is, in its own words; see `cable_types`.")
    status = text("new, existing or supplied.")
    protocol = text("infiniband or ethernet.")
    fabric = text("The fabric that the sheet names.")
    cable = text("The tag of its cable. Through panels, one for each cable, joined by semicolons.")
    panels = text("The panels that it goes through from A to Z, each as device:entry:exit, joined by semicolons.")
    ordered_parts_m = text("Through panels, the length of each cable, joined by semicolons.")
    extras = text("The cells that are kept as they are written; see `extras.pack`.")
    a_interface = text("The type of the port or connector at end A, in the sheet's own words.")
    a_module = text("The module there: a part number, or a description.")
    a_side = text("Until its rows are joined: front, rear or either, where the device is a panel.")
    a_rack = text("The rack of the device.")
    a_u = number("Its lowest unit.")
    a_face = text("front or rear: the side of the rack that its own front is on.")
    a_room = text("Its room.")
    a_model = text("Its model.")
    a_role = text("What the sheet says that it is, in the sheet's own words.")
    z_interface = text("The type of the port or connector at end Z.")
    z_module = text("The module there.")
    z_side = text("The side of the panel there.")
    z_rack = text("The rack of the device.")
    z_u = number("Its lowest unit.")
    z_face = text("The side that it faces.")
    z_room = text("Its room.")
    z_model = text("Its model.")
    z_role = text("What the sheet says that it is, in the sheet's own words.")


class ListRows(FromSheet):
    """A row of a link list, once for each link that it is a part of."""

    cable = text("Its tag.")
    link = whole("A row of the links, or -1 if it gives none.")
    trouble = text("Why it gives none: bad-port or bad-cell, which are faults, or left-out.")
    why = text("The same in words, with the remedy. If it has a link: that it is a second cable on those ports.")


BAD_PORT, BAD_CELL, LEFT_OUT = "bad-port", "bad-cell", "left-out"
NOT_PLANNED = "not planned: "  # before the reason in a `left_out` cell


@dataclass(frozen=True)
class LinkList:
    links: pd.DataFrame  # SheetLinks, each link once, but for the rows with faults
    rows: pd.DataFrame  # ListRows
    problems: Sequence[Problem]  # the faults
    repeats: int  # rows that list a link again, in either direction
    tables: Sequence[Rows]
    other_sheets: Sequence[str]  # of its workbook, which hold something else


class Outcomes:
    """Gathers what becomes of the rows of a list."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.frames: list[pd.DataFrame] = []

    def add(self, listed: pd.DataFrame, which: Bools | Ints, **columns: Any) -> None:
        """`columns` are those of ListRows that the rows of SheetLinks lack."""
        own = arrays(listed[[*FromSheet.columns, SheetLinks.cable]], which)
        self.frames.append(ListRows.frame({**own, ListRows.link: -1, **columns}))

    def fault(self, listed: pd.DataFrame, which: Ints, field: str, why: str | Texts) -> None:
        """Of rows whose ports are at fault, although the cell that shows it may be another."""
        self.add(listed, which, trouble=BAD_PORT, why=why)
        messages = np.broadcast_to(np.asarray(why, object), len(which))
        for position, message in zip(which[:MOST_FAULTS].tolist(), messages, strict=False):
            self.problems.append(Problem(place_of(listed, position, field), message))


def trouble_of(field: str) -> str:
    return BAD_PORT if field.endswith(("_device", "_port")) else BAD_CELL


def at_both_ends(links: pd.DataFrame, field: str) -> Texts:
    """At every A end, and then at every Z end."""
    return np.concatenate([links[f"{end}_{field}"] for end in ENDS])


def port_numbers(links: pd.DataFrame) -> tuple[Ints, Ints]:
    """A number for the port at each end, which is the same wherever that port is listed."""
    devices, ports, sides = (at_both_ends(links, field) for field in ("device", "port", "side"))
    numbers = group_ids(values.folded(devices), values.folded(ports), sides)[0]
    return numbers[: len(links)], numbers[len(links) :]
