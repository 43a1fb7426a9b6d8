"""Moving links' ends to where the site has plugged them in, and off dead ports. All other ends stay."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import inf

import numpy as np

from cableplan.catalog.port_groups import CageSet
from cableplan.core.errors import InputError, Place, Problem, raise_if_any, refusal
from cableplan.core.site_pins import DEAD, PLUGGED, TAKEN, DeadPort, IssuedCage, PortMove, SitePorts
from cableplan.topology.link_blocks import LinkBlock
from cableplan.topology.mode_ports import ModePorts


@dataclass(eq=False)
class _End:
    """A link's end on the device that is being settled. Ports are numbered as its mode ports are."""

    block: int
    side: str
    row: int
    fabric: str
    far_device: str
    is_to_host: bool
    phase: int
    mode_ports: ModePorts
    names: Sequence[str]
    planned: int
    port: int  # where it is to be, as far as is known
    issued: int | None = None
    cause: str = ""
    plug: IssuedCage | None = None  # what the baseline has in its cage

    @property
    def per_cage(self) -> int:
        return self.mode_ports.mode.ports

    @property
    def cage(self) -> int:
        return self.port // self.per_cage

    @property
    def per_cable(self) -> int:
        """The ports that one cable's end serves: those of a module's receptacle, or else the whole cage."""
        return max(self.per_cage // self.plug.receptacles, 1) if self.plug else self.per_cage


def relocate(
    blocks: Sequence[LinkBlock],
    site: Mapping[str, SitePorts],
    reserved: Iterable[tuple[str, str]],
    phases: Mapping[str, int],
) -> tuple[list[LinkBlock], list[PortMove]]:
    """Raises InputError, at the events' cells, for those that cannot work."""
    if not site:
        return list(blocks), []
    closed, problems, moves = set(reserved), list[Problem](), []
    ports = [{side: getattr(block, side).port.copy() for side in "az"} for block in blocks]
    for device, ends in _ends_by_device(blocks, site, phases).items():
        try:
            _DevicePorts(device, site[device], closed).settle(ends)
        except InputError as error:
            problems += error.problems
        for end in ends:
            ports[end.block][end.side][end.row] = end.port
            if end.port != end.planned or end.issued not in (None, end.port):
                issued = "" if end.issued is None else end.names[end.issued]
                moves.append(PortMove(device, end.names[end.planned], issued, end.names[end.port], end.cause))
    raise_if_any(problems)
    moved = [
        replace(block, a=block.a._replace(port=own["a"]), z=block.z._replace(port=own["z"]))
        for block, own in zip(blocks, ports, strict=True)
    ]
    return moved, moves


def dead_at(dead: Iterable[DeadPort], mode_ports: ModePorts, port: int) -> DeadPort | None:
    """A port of any mode is dead if it runs on a dead port's lanes."""
    cage, index = divmod(port, mode_ports.mode.ports)
    name, lanes = mode_ports.cages.cage_names[cage], mode_ports.mode.lanes_of(index)
    return next((each for each in dead if each.cage == name and (not each.lanes or each.lanes & set(lanes))), None)


def _ends_by_device(
    blocks: Sequence[LinkBlock], site: Mapping[str, SitePorts], phases: Mapping[str, int]
) -> dict[str, list[_End]]:
    ends: dict[str, list[_End]] = defaultdict(list)
    port_names = cache(lambda mode_ports, protocol: mode_ports.cages.port_names(mode_ports.mode, protocol))
    for number, block in enumerate(blocks):
        for side, near, far in (("a", block.a, block.z), ("z", block.z, block.a)):
            for row in np.flatnonzero(np.array([name in site for name in near.names], bool)[near.device]).tolist():
                device, other, port = near.names[near.device[row]], far.names[far.device[row]], int(near.port[row])
                names, phase = port_names(near.mode_ports, block.protocol), max(phases[device], phases[other])
                is_to_host = far.mode_ports.model.kind != "switch"
                ends[device].append(
                    _End(number, side, row, block.fabric, other, is_to_host, phase, near.mode_ports, names, port, port)
                )
    return ends


class _DevicePorts:
    """One device's cages, as the ends are given their ports: the plugged ones, the issued ones, and then the rest."""

    def __init__(self, device: str, site: SitePorts, reserved: set[tuple[str, str]]) -> None:
        self.device, self.site, self.reserved = device, site, reserved
        self.seated: dict[tuple[CageSet, int], list[_End]] = {}  # by cage
        self.plugged_by: dict[_End, Place] = {}

    def settle(self, ends: Sequence[_End]) -> None:
        self._as_issued(ends)
        for together in _by_cable(ends):
            self._follow_plugged(together)
        for end, place in self.plugged_by.items():
            if obstacle := self._obstacle(end, end.port):
                raise refusal(place, f"{self.device} {end.names[end.port]} {obstacle}; name another port")
            self._seat([end], 0)
        rest = sorted((end for end in ends if end not in self.plugged_by), key=lambda end: end.issued is None)
        displaced: dict[tuple[CageSet, int], list[list[_End]]] = defaultdict(list)
        for together in _by_cable(rest):
            if self._fits(together, 0):
                self._seat(together, 0)
            else:
                displaced[together[0].mode_ports.cages, together[0].cage].append(together)
        for cables in displaced.values():
            self._move(cables)

    def _as_issued(self, ends: Sequence[_End]) -> None:
        """Puts the ends where the baseline has them, which is not always where the design does."""
        moved = {
            end: move
            for end in ends
            if (move := self.site.moved.get(end.names[end.planned])) and move[0] in end.names  # else its mode changed
        }
        taken = {port for port, _ in moved.values()}
        for end in ends:
            if end in moved:
                end.port, end.cause = end.names.index(moved[end][0]), moved[end][1]
            end.plug = self.site.issued.get(end.mode_ports.cages.cage_names[end.cage])
            name = end.names[end.port]
            if end.plug and name in end.plug.ports and (end in moved or name not in taken):
                end.issued = end.port

    def _follow_plugged(self, together: Sequence[_End]) -> None:
        """The other links of a cable's end go where the one that the sheet names has gone."""
        stated = {}
        for end in together:
            if end.issued is not None and end.names[end.issued] in self.site.plugged:
                name, self.plugged_by[end] = self.site.plugged[end.names[end.issued]]
                if name not in end.names:
                    message = f"{name} is not a port of the link's kind, such as {end.names[end.port]}; name one"
                    raise refusal(self.plugged_by[end], message)
                stated[end] = end.names.index(name)
        if not stated:
            return
        (first, target), size = next(iter(stated.items())), together[0].per_cable
        shift = (target // size - first.port // size) * size
        for end in together:
            port = stated.get(end, end.port + shift)
            if port // size != target // size:
                message = (
                    f"one cable's end serves {first.names[first.planned]} and {end.names[end.planned]} of "
                    f"{self.device}, so they cannot go to two sockets; correct one of their rows"
                )
                raise refusal(self.plugged_by[end], message)
            if port != end.port:
                end.port, end.cause = port, PLUGGED
                self.plugged_by.setdefault(end, self.plugged_by[first])

    def _obstacle(self, end: _End, port: int) -> str:
        """Why the end cannot have this port, if it cannot."""
        group, cage, width = end.mode_ports.cages, port // end.per_cage, end.mode_ports.mode.entry.takes_cages
        if dead_at(self.site.dead, end.mode_ports, port):
            return "is dead"
        if port // end.mode_ports.ports_per_switch != end.planned // end.mode_ports.ports_per_switch:
            return "belongs to another switch in that box"
        for other in self._blockers(end, port):
            return f"is taken by the link to {other.far_device}, in mode {other.mode_ports.mode}"
        if cage % width:
            return f"is in a cage that cannot run {end.mode_ports.mode}"
        if group.group.max_ports and (group, cage) not in self.seated:
            in_use = sum(own[0].per_cage for (cages, _), own in self.seated.items() if cages is group)
            if in_use + end.per_cage > group.group.max_ports * end.mode_ports.model.switches:
                return f"takes the {end.mode_ports.model_name} past its limit of {group.group.max_ports} ports"
        return ""

    def _blockers(self, end: _End, port: int) -> Iterator[_End]:
        """The seated ends that have the port, or its cage in another mode or fabric. A split may take several."""
        group, cage, width = end.mode_ports.cages, port // end.per_cage, end.mode_ports.mode.entry.takes_cages
        widest = max(mode.entry.takes_cages for mode in group.group.resolved_modes)
        for near in range(cage - widest + 1, cage + width):
            for other in self.seated.get((group, near), ()):
                shares = near == cage and (other.mode_ports, other.fabric) == (end.mode_ports, end.fabric)
                # A new link does not join a moved one of another tier, whose parts might not serve both.
                shares &= end.issued is not None or not other.cause or other.block == end.block
                if near + other.mode_ports.mode.entry.takes_cages > cage and (other.port == port or not shares):
                    yield other

    def _fits(self, together: Sequence[_End], shift: int) -> bool:
        return not any(self._obstacle(end, end.port + shift) for end in together)

    def _seat(self, together: Sequence[_End], shift: int, cause: str = "") -> None:
        for end in together:
            end.port, end.cause = end.port + shift, cause if shift else end.cause
            self.seated.setdefault((end.mode_ports.cages, end.cage), []).append(end)

    def _move(self, cables: Sequence[Sequence[_End]]) -> None:
        """The ends of one cage that cannot stay. If they are all that it has, they take their module along."""
        ends = [end for together in cables for end in together]
        dead = next(filter(None, (dead_at(self.site.dead, end.mode_ports, end.port) for end in ends)), None)
        cause = DEAD if dead else TAKEN
        for end in ends:
            self._refuse_if_port_was_taken(end)
        if len(cables) > 1 and self._take_first(ends, self._to_free_cages(ends[0], ends[0].per_cage), cause):
            return
        for together in cables:
            first = together[0]
            shifts = [*self._to_cages_in_use(first, first.per_cable), *self._to_free_cages(first, first.per_cable)]
            if self._take_first(together, shifts, cause):
                continue
            for end in sorted(together, key=lambda end: not self._fits([end], 0)):
                shifts = [0, *self._to_cages_in_use(end, 1, is_last_resort=True), *self._to_free_cages(end, 1)]
                if not self._take_first([end], shifts, cause):
                    raise refusal(dead.place if dead else self.site.place, self._no_room(end))

    def _refuse_if_port_was_taken(self, end: _End) -> None:
        """A link of a later phase makes way for one that was plugged in on its port. One that is there does not."""
        for other in self._blockers(end, end.port) if end.issued is not None else ():
            if other in self.plugged_by and other.phase >= end.phase:
                message = (
                    f"{self.device} {other.names[other.port]} is taken by the link to {end.far_device}, on "
                    f"{end.names[end.port]}; add a row that says where that one is plugged in, or name another port"
                )
                raise refusal(self.plugged_by[other], message)

    def _take_first(self, together: Sequence[_End], shifts: Iterable[int], cause: str) -> bool:
        shift = next((shift for shift in shifts if self._fits(together, shift)), None)
        if shift is not None:
            self._seat(together, shift, cause)
        return shift is not None

    def _to_cages_in_use(self, end: _End, size: int, is_last_resort: bool = False) -> Iterator[int]:
        """Into its own cage, or beside links like it in a module like its own, so that no module is bought."""
        yield from _shifts(end, size, [end.cage])
        for (_, cage), others in self.seated.items():
            module = end.plug and end.plug.module
            has_same_module = module and all(other.plug and other.plug.module == module for other in others)
            is_alike = all((other.block, other.side) == (end.block, end.side) for other in others)
            if is_alike and (has_same_module or (is_last_resort and end.issued is None)):
                yield from _shifts(end, size, [cage])

    def _to_free_cages(self, end: _End, size: int) -> Iterator[int]:
        """The highest first, as growth fills a switch from below; but on a card in use, and allowing as many watts."""
        group = end.mode_ports.cages
        per_card, limits = group.group.cages, [limit or inf for limit in group.group.watt_limits()]
        cards = {cage // per_card for cages, cage in self.seated if cages is group} | {end.cage // per_card}
        faulty = {each.cage for each in self.site.dead}
        free = [
            cage
            for cage, name in enumerate(group.cage_names)
            if (group, cage) not in self.seated and (self.device, name) not in self.reserved
        ]

        def drawbacks(cage: int) -> tuple[bool, bool, bool, int]:
            allows_less = limits[cage % per_card] < limits[end.cage % per_card]
            return allows_less, cage // per_card not in cards, group.cage_names[cage] in faulty, -cage

        return _shifts(end, size, sorted(free, key=drawbacks))

    def _no_room(self, end: _End) -> str:
        remedies = ["repair or replace the device"]
        if end.is_to_host:
            remedies.append("`omit` a host to free its ports")
        elif any(other.is_to_host for others in self.seated.values() for other in others):
            remedies.append("`omit` all the hosts of one cage to free it")
        if any(device == self.device for device, _ in self.reserved):
            remedies.append("name a reserved port in a `port` event")
        message = (
            f"{self.device} has no free {end.mode_ports.mode} port for the link to {end.far_device}, which cannot stay "
            f"on {end.names[end.port]}; {', or '.join(remedies)}"
        )
        if end.issued is not None and dead_at(self.site.dead, end.mode_ports, end.port):
            message += ". To go on without this link, remove this row: `verify` then lists the link as missing"
        return message


def _by_cable(ends: Iterable[_End]) -> list[list[_End]]:
    """The ends that move as one, in their order. New links are kept apart from issued ones."""
    together: dict[tuple[object, ...], list[_End]] = defaultdict(list)
    for end in ends:
        together[end.mode_ports, end.port // end.per_cable, end.issued is None].append(end)
    return list(together.values())


def _shifts(end: _End, size: int, cages: Iterable[int]) -> Iterator[int]:
    """What takes a set of so many ports, with the end among them, to each such set in these cages."""
    start = end.port // size * size
    return (port - start for cage in cages for port in range(cage * end.per_cage, (cage + 1) * end.per_cage, size))
