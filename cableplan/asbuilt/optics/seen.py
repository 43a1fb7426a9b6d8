"""What the captures show in each planned cage. Where they differ, the one that was named last counts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cableplan.asbuilt.captures.module_content import MOST_LANES, LaneLevels, ModuleCapture, ModuleReadings
from cableplan.asbuilt.optics.planned import PlannedCages, PlannedOptics
from cableplan.asbuilt.planned import Planned, PlannedLinks, PlannedPorts, port_naming
from cableplan.core.errors import Place, Problem, raise_if_any, some
from cableplan.core.rows import each, index_of_rows
from cableplan.core.tables import Arrays, Bools, Floats, Ints, Texts, arrays, texts
from cableplan.result.lookup.device_names import DeviceNames
from cableplan.result.lookup.port_names import PortNames

UNSEEN, ABSENT, PRESENT = range(3)
_FIRST_OF_A_SPLIT = ("", "s0", ":0", "/1", "p1")
_JUNOS_KINDS = ("et-", "xe-", "ge-")


@dataclass(frozen=True, eq=False)
class SeenCages:
    """Row for row with the planned cages. The levels have a column for each lane of the module."""

    state: Ints
    part: Texts
    product: Texts
    is_inner_number: Bools
    serial: Texts
    rx_dbm: Floats
    tx_dbm: Floats
    low_dbm: Floats
    warnings: list[str]


def seen_cages(
    planned: Planned,
    optics: PlannedOptics,
    captures: Sequence[ModuleCapture],
    names: DeviceNames,
    renamed: Mapping[str, str],
) -> SeenCages:
    reading = arrays(ModuleReadings.concat(capture.readings for capture in captures))
    source = np.arange(len(captures)).repeat([len(capture.readings) for capture in captures])
    device = each(reading[ModuleReadings.device], names.find, np.int64)
    naming = port_naming(planned, device, reading[ModuleReadings.radix], reading[ModuleReadings.is_sonic], renamed)
    port, is_own_port = _ports(planned, naming.ports, reading, device)
    _name_ports_by_file(captures, naming.ports, source, device, port, is_own_port)
    cage = np.where(port >= 0, optics.cage_of_port[port], -1)
    is_present, count = reading[ModuleReadings.is_present] > 0, len(optics.cages)

    state = np.full(count, UNSEEN)
    state[cage[cage >= 0]] = np.where(is_present[cage >= 0], PRESENT, ABSENT)  # Of several readings, the last stays.
    state[_unlisted(planned, optics, reading, device, state)] = ABSENT
    is_current = (cage >= 0) & is_present & (state[cage] == PRESENT)

    def latest(column: str, stated_in: str = "") -> Texts:
        """For each cage, from its last reading that states the column, or the one named."""
        wanted, values = is_current & (reading[stated_in or column] != ""), np.full(count, "", object)
        values[cage[wanted]] = reading[column][wanted]
        return values

    # Each capture counts its own readings from 0. `owner` counts those of all.
    level = arrays(LaneLevels.concat(capture.levels for capture in captures))
    first_readings = np.searchsorted(source, np.arange(len(captures)))
    owner = level[LaneLevels.reading] + first_readings.repeat([len(capture.levels) for capture in captures])
    level, owner = level.at(is_current[owner]), owner[is_current[owner]]
    lane = _module_lanes(planned, optics, reading, np.where(is_own_port, port, -1), cage, level, owner)
    return SeenCages(
        state=state,
        part=latest(ModuleReadings.part),
        product=latest(ModuleReadings.product),
        is_inner_number=latest(ModuleReadings.is_inner_number, ModuleReadings.part) == 1,
        serial=latest(ModuleReadings.serial),
        rx_dbm=_by_lane(count, cage[owner], lane, level[LaneLevels.rx_dbm]),
        tx_dbm=_by_lane(count, cage[owner], lane, level[LaneLevels.tx_dbm]),
        low_dbm=_by_lane(count, cage[owner], lane, level[LaneLevels.low_dbm]),
        warnings=_strays(planned, captures, reading, source, device, is_present & (cage < 0)),
    )


def _ports(planned: Planned, ports: PortNames, reading: Arrays, device: Ints) -> tuple[Ints, Bools]:
    """For each reading, a port of its cage or -1, and whether the reading names that very port."""
    names, keyed = reading[ModuleReadings.port], reading[ModuleReadings.keyed]
    row = np.full(len(names), -1)

    def look_up(spelled: Texts, wanted: Bools | bool = True) -> None:
        if len(unfound := np.flatnonzero((row < 0) & (device >= 0) & (names != "") & wanted)):
            row[unfound] = ports.find(device[unfound], spelled[unfound], reading[ModuleReadings.radix][unfound] > 0)

    # Only the inventory of Junos has inner numbers. It names a cage 0/0/7, where the port is et-0/0/7.
    is_junos = reading[ModuleReadings.is_inner_number] > 0
    for kind in _JUNOS_KINDS if is_junos.any() else ():
        look_up(kind + names, is_junos)
        look_up(kind + names + ":0", is_junos)
    look_up(names, keyed != "cage")
    is_own_port = (row >= 0) & (keyed == "port")
    if (row < 0).any():
        first = planned.ports.drop_duplicates([PlannedPorts.device, PlannedPorts.cage])
        by_cage = index_of_rows((first[PlannedPorts.device], first[PlannedPorts.cage]), (device, names))
        is_found = (row < 0) & (by_cage >= 0) & ~is_junos
        row[is_found] = first.index.to_numpy()[by_cage[is_found]]
        # The cage may be split in the plan and not in the capture, or the other way round.
        cages = each(names, lambda name: re.sub(r"(?<=\d)[s:]\d+$", "", name))
        cages = np.where(keyed == "lane", each(names, lambda name: name.rpartition("/")[0] or name), cages)
        for spelled in (cages, "Ethernet" + cages):
            for suffix in _FIRST_OF_A_SPLIT:
                look_up(np.asarray(spelled + suffix, object), ~is_junos)
    return row, is_own_port


def _name_ports_by_file(
    captures: Sequence[ModuleCapture], ports: PortNames, source: Ints, device: Ints, port: Ints, is_own_port: Bools
) -> None:
    """A file of one port that no command names is named after it, as in dgx01_mlx5_0.txt. The longest name counts.

    It fills in `port` and `is_own_port`.
    """
    is_alone = np.bincount(source, minlength=len(captures))[source] == 1
    rows = np.flatnonzero(is_alone & (port < 0) & (device >= 0)).tolist()
    spans = [(row, span) for row in rows for span in sorted(_spans(captures[source[row]].path.name), key=len)]
    if spans:
        asking, spelled = np.array([row for row, _ in spans]), texts(span for _, span in spans)
        found = ports.find(device[asking], spelled)
        port[asking[found >= 0]], is_own_port[asking[found >= 0]] = found[found >= 0], True
    remedy = "name the file after its device and port, such as dgx01_mlx5_0.txt, or keep the prompt and the command"
    unnamed = [captures[source[row]] for row in rows if port[row] < 0]
    raise_if_any(
        Problem(Place(str(capture.path)), f"shows a module, but not in which port; {remedy}")
        for capture in unnamed
        if not capture.readings[ModuleReadings.port].iloc[0]
    )


def _spans(file: str) -> set[str]:
    """Every run of its words. A file's name cannot hold a slash, so a hyphen or underscore may stand for one."""
    cuts = [-1, *(mark.start() for mark in re.finditer(r"[\W_]", file)), len(file)][:24]
    spans = {file[start + 1 : end] for start in cuts for end in cuts if end > start + 1}
    spans |= {re.sub(r"(?<=\d)[-_](?=\d)", "/", span) for span in spans}
    return {span for span in spans if re.search("[A-Za-z]", span)}  # a bare number may be part of the device's name


def _unlisted(planned: Planned, optics: PlannedOptics, reading: Arrays, device: Ints, state: Ints) -> Bools:
    """The cages that are empty since a listing of all their device's modules lacks them."""
    owner = planned.ports[PlannedPorts.device].to_numpy()[optics.cages[PlannedCages.port]]
    is_due = np.isin(optics.cages[PlannedCages.holds], ("module", "plug")) & (state == UNSEEN)
    # ibdiagnet may leave out both ends of a link that is down, so there a gap counts only if the far end is listed.
    a, z = (optics.cage_of_port[planned.links[side].to_numpy()] for side in (PlannedLinks.a, PlannedLinks.z))
    faces_a_module = np.isin(np.arange(len(state)), np.r_[a[state[z] == PRESENT], z[state[a] == PRESENT]])
    is_understood = np.isin(owner, owner[state != UNSEEN])  # else the device names its cages in another way
    is_whole, has_links = (np.isin(owner, device[reading[ModuleReadings.covers] == it]) for it in ("device", "links"))
    return np.asarray(is_due & is_understood & (is_whole | (has_links & faces_a_module)))


def _module_lanes(
    planned: Planned, optics: PlannedOptics, reading: Arrays, own_port: Ints, cage: Ints, level: Arrays, owner: Ints
) -> Ints:
    """The module's lane, from 0, for each of the levels."""
    lane = level[LaneLevels.lane] - 1
    # Asked about the second port of a twin module, some tools give all its lanes, and some that port's own from 1.
    first, count = np.zeros((2, len(planned.ports) + 1), np.int64)
    for side, lanes in zip((PlannedLinks.a, PlannedLinks.z), optics.lanes, strict=True):
        port = planned.links[side].to_numpy()
        first[port], count[port] = np.maximum(lanes[:, 0], 0), (lanes >= 0).sum(axis=1)
    highest = np.zeros(len(own_port), np.int64)
    np.maximum.at(highest, owner, lane)
    shift = np.where(highest < count[own_port], first[own_port], 0)
    # That of a port with no link must not be taken for the first port's.
    is_idle = (own_port >= 0) & (count[own_port] == 0)

    # EOS has a row for each electrical lane, and there may be two of those for each lane of light.
    is_electrical = reading[ModuleReadings.keyed][owner] == "lane"
    optical, widest = optics.cages[PlannedCages.lanes].to_numpy()[cage[owner]], np.zeros(len(optics.cages), np.int64)
    np.maximum.at(widest, cage[owner][is_electrical], lane[is_electrical])
    is_folded = is_electrical & (optical > 0) & (widest[cage[owner]] >= optical)
    lane = np.where(is_folded, np.where(optical == 1, 0, lane * optical // MOST_LANES), lane)
    return np.where(is_idle[owner] & (highest[owner] < MOST_LANES - 1), -1, lane + shift[owner])


def _by_lane(count: int, cage: Ints, lane: Ints, values: Floats) -> Floats:
    levels = np.full((count, MOST_LANES + 1), np.nan)  # the last column is for lane -1, and stays unknown
    wanted = (lane >= 0) & (lane < MOST_LANES) & ~np.isnan(values)
    levels[cage[wanted], lane[wanted]] = values[wanted]
    return levels


def _strays(
    planned: Planned, captures: Sequence[ModuleCapture], reading: Arrays, source: Ints, device: Ints, is_stray: Bools
) -> list[str]:
    """Warnings of modules that could not be placed. A link sheet lacks its devices' other ports, so it has none."""
    warnings = []
    for wanted, column, noun in (
        (is_stray & (device < 0), ModuleReadings.device, "on devices"),
        (is_stray & (device >= 0) & (planned.plan is not None), ModuleReadings.port, "in ports"),
    ):
        for number in np.unique(source[wanted]).tolist():
            names = dict.fromkeys(name or "unnamed" for name in reading[column][wanted & (source == number)])
            remedy = "if they are the plan's, pair their names in a file for --names"
            warnings.append(
                f"{captures[number].path}: has modules {noun} that the plan lacks ({some(names, 3)}); {remedy}"
            )
    return warnings
