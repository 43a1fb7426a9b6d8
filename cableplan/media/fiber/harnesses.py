"""Sorting a group's receptacles into stars: those that one cord or splitter must join."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cableplan.catalog.forms import GENERIC, Light, light_of
from cableplan.catalog.parts import Cable, Connector, Fitting, Module, Part
from cableplan.core.fields import Protocol
from cableplan.design.schema.part_keys import StructuredKeys
from cableplan.media.cage_group import Group, Link, Trunked
from cableplan.media.pins import Step
from cableplan.media.solution import Fault, Rule, Socket
from cableplan.media.tracing import LaneMap


class FiberRules(NamedTuple):
    """What the rules ask of cords, trunks and fittings."""

    light: Light
    protocol: Protocol
    vendors: tuple[str, ...]  # best first; these parts may always be generic
    grade: str  # of generic multimode
    stated_grade: str = ""  # of all fiber, whoever makes it
    ordered: frozenset[Step] = frozenset()
    structured: StructuredKeys | None = None  # None for panels that are there already
    hardware: tuple[Part, ...] = ()  # pinned fittings and panels
    splits_at_head: bool = False  # its legs go into ports of their own, even if they end in one rack

    def preference(self, part: Cable | Fitting) -> int | None:
        """0 is best, and None is not allowed."""
        if part.vendor not in self.vendors or self.protocol not in part.protocols:
            return None
        if part.fiber and light_of(part.fiber) != self.light:
            return None
        if self.stated_grade and part.fiber not in (None, self.stated_grade):
            return None
        if part.vendor == GENERIC and part.fiber not in (None, "OS2", self.stated_grade or self.grade):
            return None
        return self.vendors.index(part.vendor)


class Star(NamedTuple):
    """All that the search for cords needs to know. Equal stars are searched once."""

    connectors: tuple[Connector, ...]  # for each socket
    ports: tuple[float, ...]  # behind each socket: a half where a port takes two
    racks: tuple[int, ...]  # of each socket; only equality matters
    lane_maps: tuple[LaneMap, ...]  # each lists its strands from A to Z, then as many from Z to A
    rules: FiberRules
    trunked: tuple[bool, ...]  # for each lane map: whether it goes through panels
    cords: tuple[tuple[Cable, ...], ...]  # for each socket: those that are pinned there
    trunks: tuple[tuple[Cable, ...], ...]  # for each lane map, likewise


class Harness(NamedTuple):
    """A star, and where it is in its group."""

    star: Star
    sockets: tuple[Socket, ...]
    links: tuple[int, ...]  # for each lane map


class _Strands(NamedTuple):
    """The fibers of one link between one pair of receptacles, listed as in `Star.lane_maps`."""

    link: int
    path: int  # from 1
    a: Socket
    a_positions: tuple[int, ...]
    z: Socket
    z_positions: tuple[int, ...]


def harnesses(group: Group, modules: Sequence[Module]) -> list[Harness] | Fault:
    """Only the modules' connectors and lanes matter here, not their reach."""
    strands: list[_Strands] = []
    for number in range(len(group.links)):
        found = _strands(group, modules, number)
        if isinstance(found, Fault):
            return found
        strands += found
    result = []
    for members in _connected(strands):
        if isinstance(harness := _harness(group, modules, members), Fault):
            return harness
        result.append(harness)
    return result


def _strands(group: Group, modules: Sequence[Module], number: int) -> list[_Strands] | Fault:
    """One for each pair of receptacles that the link's lanes pass between."""
    link = group.links[number]
    near, far = modules[link.a.cage], modules[link.z.cage]
    a_lanes, z_lanes = near.trace(0, group.lanes(link.a)), far.trace(0, group.lanes(link.z))
    if not a_lanes or not z_lanes:
        return Fault(Rule.LANES, f"a {(far if a_lanes else near).standard} cannot be split into links of this speed")
    found: list[_Strands] = []
    # A traced lane is a receptacle of its module, and the position there that transmits it.
    for (a_end, z_end), lanes in groupby(zip(a_lanes, z_lanes, strict=True), lambda pair: (pair[0][0], pair[1][0])):
        a_sends, z_sends = zip(*((a[1], z[1]) for a, z in lanes), strict=True)
        a_receives = tuple(map(near.connectors[0].facing, a_sends))
        z_receives = tuple(map(far.connectors[0].facing, z_sends))
        a, z = Socket(link.a.cage, a_end), Socket(link.z.cage, z_end)
        found.append(_Strands(number, len(found) + 1, a, a_sends + a_receives, z, z_receives + z_sends))
    return found


def _connected(strands: Sequence[_Strands]) -> Iterator[list[_Strands]]:
    """Gathers the strands that share a receptacle, directly or through others."""
    star: dict[Socket, list[Socket]] = {}  # the sockets of one star share one list
    for one, other in ((found.a, found.z) for found in strands):
        if (joined := star.setdefault(one, [one])) is not (added := star.setdefault(other, [other])):
            joined += added
            star |= dict.fromkeys(added, joined)
    members: dict[Socket, list[_Strands]] = {}
    for found in strands:
        members.setdefault(star[found.a][0], []).append(found)
    yield from members.values()


def _harness(group: Group, modules: Sequence[Module], strands: Sequence[_Strands]) -> Harness | Fault:
    sockets = list(dict.fromkeys(socket for found in strands for socket in (found.a, found.z)))
    cages, links = [socket.cage for socket in sockets], [group.links[found.link] for found in strands]
    racks, vendors = [group.racks[cage] for cage in cages], group.vendor_ranks(cages)
    trunked = _through_panels(links, strands)
    if isinstance(trunked, Fault):
        return trunked
    cords = _pinned_cords(links, strands, trunked)
    if isinstance(cords, Fault):
        return cords
    grades = sorted({link.stated.grade for link in links} - {""})
    if len(grades) > 1:
        return Fault(Rule.STATED, f"one cord must serve links on {' and '.join(grades)}")
    leader = next((link for link in links if link.trunked == Trunked.MUST), links[0])
    is_existing = any(link.trunked.is_existing for link in links)
    shares_port = len(links) > 1 and len({(link.trunked, link.listed_port) for link in links}) == 1
    star = Star(
        connectors=tuple(modules[cage].connectors[0] for cage in cages),
        ports=tuple(group.cages[cage].mode.ports / len(modules[cage].connectors) for cage in cages),
        racks=tuple(map(racks.index, racks)),
        lane_maps=tuple(LaneMap(sockets.index(s.a), s.a_positions, sockets.index(s.z), s.z_positions) for s in strands),
        rules=FiberRules(
            light=modules[0].signal.light,
            protocol=group.protocol,
            vendors=tuple(dict.fromkeys([*sorted(vendors, key=lambda name: (vendors[name], name)), GENERIC])),
            grade=leader.rules.fiber,
            stated_grade="".join(grades),
            ordered=frozenset(step for link in links for step in link.stated.ordered),
            structured=leader.rules.structured if any(trunked) and not is_existing else None,
            hardware=tuple(dict.fromkeys(part for link in links for part in link.pin.hardware)),
            splits_at_head=is_existing and not (shares_port and leader.trunked == Trunked.LISTED),
        ),
        trunked=trunked,
        cords=tuple(cords.get(socket, ()) for socket in sockets),
        trunks=tuple(link.pin.cables_at(Step.TRUNK, found.path) for link, found in zip(links, strands, strict=True)),
    )
    return Harness(star, tuple(sockets), tuple(found.link for found in strands))


def _through_panels(links: Sequence[Link], strands: Sequence[_Strands]) -> tuple[bool, ...] | Fault:
    """One cord serves all these links, so it goes into a panel for all of them, but for legs that end beside it."""
    away = [(link, found) for link, found in zip(links, strands, strict=True) if link.trunked != Trunked.BESIDE]
    trunked = {link.trunked for link, _ in away}
    has_direct_cord = any(link.pin.cables_at(Step.DIRECT, found.path) for link, found in away)
    if any(each.is_existing for each in trunked):
        if not all(each.is_existing for each in trunked):
            return Fault(Rule.LEGS, "some legs of its splitter would go into a panel, and others to another rack")
    elif Trunked.MUST not in trunked or Trunked.NO in trunked or has_direct_cord:
        return (False,) * len(links)
    return tuple(link.trunked != Trunked.BESIDE for link in links)


def _pinned_cords(
    links: Sequence[Link], strands: Sequence[_Strands], trunked: Sequence[bool]
) -> dict[Socket, tuple[Cable, ...]] | Fault:
    """By the socket that each is plugged into. On a span, a link's pinned cord is both of its jumpers."""
    pinned: dict[Socket, tuple[str, tuple[Cable, ...]]] = {}
    for link, found, is_trunked in zip(links, strands, trunked, strict=True):
        direct = link.pin.cables_at(Step.DIRECT, found.path)
        for socket, step in ((found.a, Step.A_CORD), (found.z, Step.Z_CORD)):
            if choices := (link.pin.cables_at(step, found.path) if is_trunked else ()) or direct:
                text, others = pinned.setdefault(socket, (link.pin.text, choices))
                if others[0].sold != choices[0].sold:
                    return Fault(Rule.GROUP, f"one cord must serve the links that pin {text} and {link.pin.text}")
    return {socket: choices for socket, (_, choices) in pinned.items()}
