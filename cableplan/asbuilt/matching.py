"""Telling which planned port each captured name means, and which ports the captures cover."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from cableplan.asbuilt.captures.content import CUT, Capture, Sightings
from cableplan.asbuilt.coverage import coverage
from cableplan.asbuilt.names import DeviceNames, is_address, is_management, port_family
from cableplan.asbuilt.planned import Places, Planned, PlannedLinks, PlannedPorts
from cableplan.catalog.port_spelling import port_key
from cableplan.core.rows import each, group_ids
from cableplan.core.tables import Arrays, Bools, Ints, Table, Texts, arrays, number, text, whole

# How well an end is known, from best to worst.
PLANNED, UNPLANNED_PORT, UNPLANNED_DEVICE, UNTOLD_PORT, UNTOLD_DEVICE = range(5)


class SeenEnds(Table):
    """A port that a link may end at: all the planned ones, row for row, and then the others that were seen."""

    device = whole("A row of the places, or -1.")
    name = text("Its device, as the plan or else the capture names it.")
    port = text("The same for the port.")
    standing = whole("From PLANNED to UNTOLD_DEVICE.")


class FoundLinks(Table):
    """A link that is up, once however often it was seen."""

    a = whole("A row of the ends: the one that is known better.")
    z = whole("A row of the ends.")
    gbps = number("The lowest speed that it was seen at.")
    capable_gbps = number("The speed that it could run, where that is higher.")


@dataclass(frozen=True, eq=False)
class Found:
    ends: pd.DataFrame
    links: pd.DataFrame
    coverage: Texts  # for each planned link, what would show it: infiniband, lldp, or nothing
    cages: Texts  # for each planned port
    management_links: int  # those that are left out, since the plan has no such links
    warnings: tuple[str, ...]


class PortNames:
    """Finds a planned port by its number, name or alias. An exact spelling wins, and an ambiguous one finds none."""

    def __init__(self, planned: Planned, numbers: Ints, renamed: Mapping[str, str]) -> None:
        port = arrays(planned.ports)
        self._device, self._numbers, self._renamed = port[PlannedPorts.device], numbers, renamed
        aliases = pd.Series(port[PlannedPorts.aliases], dtype=object).str.split(";").explode()
        aliases = aliases[aliases != ""]
        self._spellings = [
            (np.arange(len(numbers)), port[PlannedPorts.port]),
            (aliases.index.to_numpy(), aliases.to_numpy()),
        ]

    def find(self, device: Ints, names: Texts, is_infiniband: Bools | bool = False) -> Ints:
        names = each(names, self._rename)
        numbered = np.flatnonzero(self._numbers)
        flat = self._numbers[numbered].astype(str).astype(object)
        rows = self._among(numbered, flat, np.where(is_infiniband, device, -1), names)
        for spell in (str.casefold, port_key):
            for own, spellings in self._spellings:
                left = np.flatnonzero((rows < 0) & (device >= 0))
                if len(left):
                    rows[left] = self._among(own, each(spellings, spell), device[left], each(names[left], spell))
        return rows

    def has_family(self, device: Ints, names: Texts, is_infiniband: Bools | bool = False) -> Bools:
        """Whether the device has ports that are named in the same way."""
        asked = pd.MultiIndex.from_arrays([device, each(each(names, self._rename), port_family)])
        own, spellings = (np.concatenate(column) for column in zip(*self._spellings, strict=True))
        families = each(spellings, port_family)
        distinct = group_ids(self._device[own], families)[1]
        is_known = asked.isin(list(zip(self._device[own][distinct], families[distinct], strict=True)))
        is_number = is_infiniband & each(names, str.isdigit, bool)
        return np.asarray(is_known | (is_number & np.isin(device, self._device[self._numbers > 0])))

    def _rename(self, name: str) -> str:
        return self._renamed.get(name.casefold(), name)

    def _among(self, rows: Ints, keys: Texts, device: Ints, names: Texts) -> Ints:
        codes = group_ids(np.r_[self._device[rows], device], np.r_[keys, names])[0]
        known, asked = codes[: len(rows)], codes[len(rows) :]
        found = np.full(len(codes) + 1, -1)
        found[known] = rows
        found[known[found[known] != rows]] = -1
        return found[asked]


def match(
    planned: Planned, captures: Sequence[Capture], devices: DeviceNames, renamed: Mapping[str, str]
) -> tuple[Found, PortNames]:
    seen = arrays(Sightings.concat(capture.sightings for capture in captures))
    source = np.arange(len(captures)).repeat([len(capture.sightings) for capture in captures])
    is_infiniband = np.array([capture.protocol == "infiniband" for capture in captures])[source]
    is_whole = np.array([capture.is_whole_subnet for capture in captures])[source]
    names = np.r_[seen[Sightings.device], seen[Sightings.peer_device]]
    device = each(names, devices.find, np.int64)
    radixes = np.zeros(len(planned.places) + 1, np.int64)
    np.maximum.at(radixes, device[: len(source)], seen[Sightings.radix])
    numbers, cages = planned.numbering(radixes[:-1])
    ports = PortNames(planned, numbers, renamed)
    names = np.where(each(names, devices.is_ambiguous, bool), "", names)
    ends, (near, far) = _ends(planned, ports, seen, names, device, np.tile(is_infiniband, 2))
    end = arrays(ends)
    is_up = seen[Sightings.is_up] > 0
    is_left_out = is_up & ~is_infiniband & _is_unplanned_management(planned, end, near, far)
    listed = is_up & ~is_left_out
    is_listed = _listing_devices(planned, captures, devices, end, near[listed & ~is_infiniband])
    named = np.bincount(source, (device >= 0).reshape(2, -1).any(axis=0), len(captures))
    strays = [c for c, count in zip(captures, named, strict=True) if not count and len(c.sightings)]
    found = Found(
        ends,
        _links(end, near[listed], far[listed], *(seen[n][listed] for n in (Sightings.gbps, Sightings.capable_gbps))),
        coverage(planned, near[is_infiniband], near[is_whole], is_listed, radixes),
        cages,
        len(group_ids(np.minimum(near, far)[is_left_out], np.maximum(near, far)[is_left_out])[1]),
        tuple(f"{capture.path}: names no device of the plan" for capture in strays),
    )
    return found, ports


def _ends(
    planned: Planned, ports: PortNames, seen: Arrays, names: Texts, device: Ints, is_infiniband: Bools
) -> tuple[pd.DataFrame, Ints]:
    """The ends, and the rows there of each sighting's own end and far end."""
    spelled = np.r_[seen[Sightings.port], seen[Sightings.peer_port]]
    row = ports.find(device, spelled, is_infiniband)
    # A description is whatever somebody typed, so it counts only where the port's id says nothing.
    described = np.r_[np.full(len(seen[Sightings.port]), "", object), seen[Sightings.peer_description]]
    described = each(described, lambda text: text.rpartition(" as ")[2])  # "Interface 4 as eth2"
    unread = np.flatnonzero((row < 0) & (described != ""))
    unread = unread[~ports.has_family(device[unread], spelled[unread])]
    row[unread] = ports.find(device[unread], described[unread])
    is_opaque = each(spelled[unread], lambda name: is_address(name) or name.isdigit(), bool)
    better = unread[is_opaque & each(described[unread], lambda text: " " not in text, bool)]
    spelled[better] = described[better]

    other = np.flatnonzero(row < 0)
    nodes = np.r_[seen[Sightings.node], seen[Sightings.peer_node]][other]
    written = np.r_[seen[Sightings.device], seen[Sightings.peer_device]][other]
    in_plan = np.append(planned.places[Places.device].to_numpy(), "")
    owner = device[other]
    name = np.where(owner >= 0, in_plan[owner], np.where(written != "", written, nodes))
    name = each(name, lambda name: name.replace(CUT, "..."))
    distinct, first = group_ids(each(name, str.casefold), each(spelled[other], port_key))
    row[other] = len(planned.ports) + distinct
    new, owner = other[first], owner[first]
    is_alike = ports.has_family(owner, spelled[new], is_infiniband[new])
    standing = np.select(
        [names[new] == "", owner < 0, is_alike], [UNTOLD_DEVICE, UNPLANNED_DEVICE, UNPLANNED_PORT], UNTOLD_PORT
    )
    own = planned.ports[PlannedPorts.device].to_numpy()
    ends = {
        SeenEnds.device: np.r_[own, owner],
        SeenEnds.name: np.r_[in_plan[own], name[first]],
        SeenEnds.port: np.r_[planned.ports[PlannedPorts.port].to_numpy(), spelled[new]],
        SeenEnds.standing: np.r_[np.full(len(own), PLANNED), standing],
    }
    return SeenEnds.frame(ends), row.reshape(2, -1)


def _is_unplanned_management(planned: Planned, end: Arrays, near: Ints, far: Ints) -> Bools:
    """Every switch sees its management network, which is no fault in a plan that leaves that network out."""
    is_used = np.zeros(len(end[SeenEnds.port]), bool)
    is_used[planned.links[PlannedLinks.a]] = is_used[planned.links[PlannedLinks.z]] = True
    is_for_management = each(end[SeenEnds.port], is_management, bool)
    is_outside = end[SeenEnds.device] < 0
    unused = ~is_used[near] & ~is_used[far]
    return np.asarray(
        unused
        & (
            (is_for_management[near] & (is_outside[far] | is_for_management[far]))
            | (is_for_management[far] & is_outside[near])
        )
    )


def _listing_devices(
    planned: Planned, captures: Sequence[Capture], devices: DeviceNames, end: Arrays, reporting: Ints
) -> Bools:
    """The devices with an LLDP table. One whose every port has a name that the plan cannot read proves nothing."""
    is_listed = np.zeros(len(planned.places) + 1, bool)
    is_listed[[devices.find(name) for capture in captures for name in capture.devices]] = True
    is_read = end[SeenEnds.standing][reporting] <= UNPLANNED_PORT
    owner = end[SeenEnds.device][reporting]
    is_listed[np.setdiff1d(owner[~is_read], owner[is_read])] = False
    return is_listed[:-1]


def _links(end: Arrays, near: Ints, far: Ints, gbps: Any, capable_gbps: Any) -> pd.DataFrame:
    standing, name = end[SeenEnds.standing], end[SeenEnds.name]
    # Where a switch sees only a host's address and the host sees the switch's port, the host's word says it all.
    witness = np.full(len(standing), -1)
    witness[far] = near
    other = witness[near]
    is_vague = (standing[far] == UNTOLD_DEVICE) | ((standing[far] >= UNPLANNED_DEVICE) & (name[other] == name[far]))
    kept = ~((other >= 0) & (other != far) & is_vague & (standing[other] <= standing[far]))
    is_turned = (standing[near] > standing[far]) | ((standing[near] == standing[far]) & (near > far))
    a, z = np.where(is_turned, far, near)[kept], np.where(is_turned, near, far)[kept]
    link, first = group_ids(a, z)
    speeds = pd.DataFrame({FoundLinks.gbps: gbps[kept], FoundLinks.capable_gbps: capable_gbps[kept]}).groupby(link)
    return FoundLinks.frame({FoundLinks.a: a[first], FoundLinks.z: z[first], **arrays(speeds.min())})
