"""Passive panels in a link list: telling them from devices, and joining the rows that pass through them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import isnan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.codes import SheetCode
from cableplan.core.errors import some
from cableplan.core.notices import notice
from cableplan.core.rows import each, group_ids, rank_within
from cableplan.core.tables import Bools, Ints, Texts, arrays
from cableplan.sheets import values
from cableplan.sheets.extras import pack
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.link_table import LEFT_OUT, HasPorts, Outcomes, SheetLinks, at_both_ends
from cableplan.sheets.rows import MOST_NAMED, FromSheet, place_of

_SIDE_OF_KIND = re.compile(r"(?i)(front|rear) ?(port)?$")
_SIDE_OF_PORT = re.compile(
    r"(?i)^(?:(f)(?:ront|p)?|(r)(?:ear|p)?)[ _-]?(?:port)?[ _-]?(?=\d)|[ _-]\(?(?:(f)ront|(r)ear)\)?$"
)
_PANEL = re.compile(r"(?i)(?<![a-z])((patch|fib(er|re))[ _-]?(panel|enclosure)|^panel|odf|cassette)(?![a-z])")
_LINK_ID = re.compile(r"\blink (L\d+)")  # in the descriptions that `export --to netbox` writes
_END_FIELDS = [name[2:] for name in SheetLinks.columns if name.startswith("a_")]


def side_of_kind(kind: str) -> str:
    """front or rear, from a type of termination such as `dcim.frontport`."""
    return found[1].casefold() if (found := _SIDE_OF_KIND.search(kind)) else ""


def with_sides(listed: pd.DataFrame, has_ports: HasPorts | None) -> pd.DataFrame:
    """Also finds the panels of a list with no types of termination: by their ports' names, or by their role.

    A device to which the design gives ports is no panel, whatever the list calls those.
    """
    devices, sides = values.folded(at_both_ends(listed, "device")), at_both_ends(listed, "side")
    device = group_ids(devices)[0]

    def anywhere(flags: Bools) -> Bools:
        """For each end, whether some end on its device has the flag."""
        return np.bincount(device, flags)[device] > 0

    named = each(at_both_ends(listed, "port"), _side_of_port)
    is_called = np.any([each(at_both_ends(listed, f), _is_a_panel, bool) for f in ("role", "model")], axis=0)
    has_both = anywhere(named == "front") & anywhere(named == "rear") & ~anywhere(named == "")
    is_found = ~anywhere(sides != "") & (has_both | anywhere(is_called))
    sides = np.where(is_found, np.where(has_both, named, "either"), sides)
    if has_ports and (sides != "").any():
        sides = np.where(each(devices, has_ports, bool), "", sides)
    at_a, at_z = sides.reshape(2, -1)
    return SheetLinks.frame(arrays(listed) | {SheetLinks.a_side: at_a, SheetLinks.z_side: at_z})


def _is_a_panel(text: str) -> bool:
    return bool(_PANEL.search(text))


def _side_of_port(port: str) -> str:
    if not (found := _SIDE_OF_PORT.search(port)):
        return ""
    return "front" if "".join(found.groups("")).casefold() == "f" else "rear"


def _number_of(port: str) -> str:
    """The same for F01, `Rear 1` and `1 (front)`."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", _SIDE_OF_PORT.sub("", port))


class Joined(NamedTuple):
    links: pd.DataFrame  # SheetLinks, from device to device
    link: Ints  # with `cable`: each pair of a link and a row of the cables that it goes through
    cable: Ints


def join_channels(cables: pd.DataFrame, outcomes: Outcomes) -> Joined:
    """A link takes the place of its first row. Rows that lead from no device to another are left out."""
    is_direct = (at_both_ends(cables, "side") == "").reshape(2, -1).all(axis=0)
    direct = np.flatnonzero(is_direct)
    if is_direct.all():
        return Joined(cables, direct, direct)
    patching = _Patching(cables, outcomes)
    channels = list(patching.channels())
    paths = [[end % len(cables) for end in channel] for channel in channels]  # the cables of each link through panels
    through = SheetLinks.of_rows(map(patching.link, channels))
    order = np.argsort(np.array([*direct, *(path[0] for path in paths)], np.int64), kind="stable")
    links = SheetLinks.frame(arrays(SheetLinks.concat([cables.iloc[direct], through]), order))
    link = np.argsort(order).repeat([1] * len(direct) + list(map(len, paths)))
    cable = np.array([*direct, *(row for path in paths for row in path)], np.int64)
    if len(loose := np.setdiff1d(np.arange(len(cables)), [*cable, *patching.at_fault])):
        why = "ends at a panel, from which no row leads on to a device"
        outcomes.add(cables, loose, trouble=LEFT_OUT, why=why)
        listed = some(map(str, cables[SheetLinks.row].to_numpy()[loose]), MOST_NAMED)
        notice(SheetCode.UNREAD_COLUMN, place_of(cables, int(loose[0])), f"left out rows {listed}: each {why}")
    return Joined(links, link, cable)


class _Patching:
    """Follows cables through the panels. The ends of the cables are numbered: every A end, and then every Z end."""

    def __init__(self, cables: pd.DataFrame, outcomes: Outcomes) -> None:
        self.count, self.column = len(cables), arrays(cables)
        self.at = {field: at_both_ends(cables, field) for field in _END_FIELDS}
        self.link_id = each(cables[SheetLinks.extras], lambda text: (_LINK_ID.search(text) or ("", ""))[1])
        self.at_fault: set[int] = set()
        self.rear_of: dict[int, tuple[int, str]] = {}  # for a front end: the rear one, and its position there
        self.fronts_of: dict[int, dict[str, int]] = defaultdict(dict)  # for a rear end, by position
        panels: dict[str, dict[str, dict[str, int]]] = defaultdict(lambda: {"front": {}, "rear": {}})
        ends = np.flatnonzero(self.at["side"] != "")
        ends = ends[np.argsort(ends % self.count, kind="stable")]
        devices, ports, sides = (values.folded(self.at[field][ends]) for field in ("device", "port", "side"))
        # Where the list does not tell the sides apart, a port's first cable is taken to be at its front.
        is_first = rank_within(group_ids(devices, ports)[0]) == 0
        sides = np.where(sides == "either", np.where(is_first, "front", "rear"), sides)
        twice = []
        for end, device, port, side in zip(ends.tolist(), devices, ports, sides, strict=True):
            if (first := panels[device][side].setdefault(port, end)) != end:
                twice.append((end, first))
        for end, first in twice:
            self.at_fault.add(end % self.count)
            row = self.column[SheetLinks.row][first % self.count]
            why = f"{self.at['device'][end]} {self.at['port'][end]} is already used by row {row}; use another port"
            outcomes.fault(cables, np.array([end % self.count]), f"{ENDS[end // self.count]}_port", why)
        for panel in panels.values():
            self._pair(panel["front"], panel["rear"])

    def _pair(self, fronts: dict[str, int], rears: dict[str, int]) -> None:
        """A front port leads to the rear port of its name, number or slot; or to a cassette's only one."""
        numbered = {_number_of(name): end for name, end in rears.items()}
        is_cassette = len(rears) == 1 and len(fronts) > 1 and "either" not in self.at["side"][list(rears.values())]
        for name, end in fronts.items():
            readings = [(rears, name), (numbered, _number_of(name))]
            found = (
                (known[start], rest) for known, written in readings for start, rest in _cuts(written) if start in known
            )
            only = ((rear, name) for rear in rears.values() if is_cassette)
            if mate := next(found, None) or next(only, None):
                self.rear_of[end] = mate
                self.fronts_of[mate[0]][mate[1]] = end

    def channels(self) -> Iterator[list[int]]:
        """The end by which each cable is entered, for each way from a device through panels to a device."""
        sides, reached = self.at["side"], set()
        for start in sorted(np.flatnonzero(sides == "").tolist(), key=lambda end: end % self.count):
            if sides[self._far(start)] and start not in reached and (channel := self._follow(start)):
                reached.add(self._far(channel[-1]))
                yield channel

    def _far(self, end: int) -> int:
        return (end + self.count) % (2 * self.count)

    def _follow(self, start: int) -> list[int]:
        """Empty if it reaches no device. A position at which it enters a trunk is that at which it comes out."""
        channel, positions = [start], []
        while channel[-1] % self.count not in self.at_fault and channel[-1] not in channel[:-1]:
            arrival = self._far(channel[-1])
            if not self.at["side"][arrival]:
                return channel
            if arrival in self.rear_of:
                leaving, position = self.rear_of[arrival]
                positions.append(position)
            elif (leaving := self._front(arrival, positions.pop() if positions else "", start)) < 0:
                break
            channel.append(leaving)
        return []

    def _front(self, rear: int, position: str, start: int) -> int:
        """A cassette may be mounted upside down, so a row that names the same link is surer than its position."""
        fronts, link = self.fronts_of.get(rear, {}), self.link_id[start % self.count]
        same = (end for end in fronts.values() if link and self.link_id[end % self.count] == link)
        return next(same, fronts.get(position, -1))

    def link(self, channel: list[int]) -> dict[str, Any]:
        """A row of SheetLinks."""
        rows, column = [end % self.count for end in channel], self.column
        ordered, measured = column[SheetLinks.ordered_length_m][rows], column[SheetLinks.length_m][rows]
        lengths = np.where(np.isnan(ordered), measured, ordered)
        passed = [(self._far(before), after) for before, after in pairwise(channel)]
        names = [(self.at["device"][entry], self.at["port"][entry], self.at["port"][out]) for entry, out in passed]
        speeds = column[SheetLinks.speed_gbps][[rows[0], rows[-1]]]
        tags = column[SheetLinks.cable][rows]
        ends = zip(ENDS, (channel[0], self._far(channel[-1])), strict=True)
        return {
            **{name: column[name][rows[0]] for name in FromSheet.columns},
            **{f"{end}_{field}": self.at[field][at] for end, at in ends for field in _END_FIELDS},
            **{
                name: _first(column[name][rows]) for name in (SheetLinks.status, SheetLinks.protocol, SheetLinks.fabric)
            },
            SheetLinks.speed_gbps: np.fmin(*speeds),
            SheetLinks.ordered_length_m: lengths.sum().round(6),
            SheetLinks.ordered_parts_m: ";".join("" if isnan(meters) else f"{meters:.10g}" for meters in lengths),
            SheetLinks.panels: ";".join(":".join(name.replace(":", "-") for name in panel) for panel in names),
            SheetLinks.cable: ";".join(tags) if _first(tags) else "",
            SheetLinks.media: ", ".join(dict.fromkeys(filter(None, column[SheetLinks.media][rows]))),
            SheetLinks.extras: "".join(column[SheetLinks.extras][rows])
            + "".join(pack([("Parts", column[SheetLinks.part][rows])], len(rows))),
        }


def _first(cells: Texts) -> str:
    return str(next(filter(None, cells), ""))


def _cuts(name: str) -> list[tuple[str, str]]:
    """The name whole, and then each way to cut a position off its end: A3.2 gives A3 and .2, then A and 3.2."""
    cuts = [found.start() for found in re.finditer(r"[./:-]|(?<=[^\W\d])(?=\d)", name)]
    return [(name[:cut], name[cut:]) for cut in (len(name), *reversed(cuts))]
