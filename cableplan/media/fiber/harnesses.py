"""Sorting a group's receptacles into stars: those that one cord or splitter must join."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cableplan.catalog.forms import GENERIC, Light, light_of
from cableplan.catalog.parts import Cable, Connector, Fitting, Module
from cableplan.core.fields import Protocol
from cableplan.design.schema.part_keys import StructuredKeys
from cableplan.media.cage_group import Group, Trunked
from cableplan.media.solution import Fault, Rule, Socket
from cableplan.media.tracing import Span


class Wants(NamedTuple):
    """What the rules ask of cords, trunks and fittings."""

    light: Light
    protocol: Protocol
    vendors: tuple[str, ...]  # best first; these parts may always be generic
    grade: str  # of generic multimode
    pinned: Cable | None = None
    structured: StructuredKeys | None = None

    def preference(self, part: Cable | Fitting) -> int | None:
        """0 is best, and None is not allowed."""
        if part.vendor not in self.vendors or self.protocol not in part.protocols:
            return None
        if part.fiber and light_of(part.fiber) != self.light:
            return None
        if part.vendor == GENERIC and part.fiber not in (None, "OS2", self.grade):
            return None
        return self.vendors.index(part.vendor)


class Star(NamedTuple):
    """All that the search for cords needs to know. Equal stars are searched once."""

    connectors: tuple[Connector, ...]  # for each socket
    ports: tuple[float, ...]  # behind each socket: a half where a port spans two
    racks: tuple[int, ...]  # of each socket; only equality matters
    spans: tuple[Span, ...]  # each lists its strands from A to Z, then as many from Z to A
    wants: Wants


class Harness(NamedTuple):
    """A star, and where it is in its group."""

    star: Star
    sockets: tuple[Socket, ...]
    links: tuple[int, ...]  # for each span


class _Strands(NamedTuple):
    """The fibers of one link between one pair of receptacles, listed as in `Star.spans`."""

    link: int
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
        cords = {pin.text: pin.cable for s in members if (pin := group.links[s.link].pin).cable}
        if len({cord.sold for cord in cords.values() if cord}) > 1:
            return Fault(Rule.GROUP, f"one cord must serve the links that pin {' and '.join(cords)}")
        result.append(_harness(group, modules, members, next(iter(cords.values()), None)))
    return result


def _strands(group: Group, modules: Sequence[Module], number: int) -> list[_Strands] | Fault:
    """One for each pair of receptacles that the link's lanes pass between."""
    link = group.links[number]
    near, far = modules[link.a.cage], modules[link.z.cage]
    a_lanes, z_lanes = near.trace(0, group.lanes(link.a)), far.trace(0, group.lanes(link.z))
    if not a_lanes or not z_lanes:
        return Fault(Rule.LANES, f"a {(far if a_lanes else near).standard} cannot be split into links of this speed")
    found = []
    # A traced lane is a receptacle of its module, and the position there that transmits it.
    for (a_end, z_end), lanes in groupby(zip(a_lanes, z_lanes, strict=True), lambda pair: (pair[0][0], pair[1][0])):
        a_sends, z_sends = zip(*((a[1], z[1]) for a, z in lanes), strict=True)
        a_receives = tuple(map(near.connectors[0].facing, a_sends))
        z_receives = tuple(map(far.connectors[0].facing, z_sends))
        a, z = Socket(link.a.cage, a_end), Socket(link.z.cage, z_end)
        found.append(_Strands(number, a, a_sends + a_receives, z, z_receives + z_sends))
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


def _harness(group: Group, modules: Sequence[Module], strands: Sequence[_Strands], pinned: Cable | None) -> Harness:
    sockets = list(dict.fromkeys(socket for found in strands for socket in (found.a, found.z)))
    cages, links = [socket.cage for socket in sockets], [group.links[found.link] for found in strands]
    racks, vendors = [group.racks[cage] for cage in cages], group.vendor_ranks(cages)
    # One cord serves all these links, so they go through panels together or not at all.
    leader = max(links, key=lambda link: link.trunked)
    is_trunked = leader.trunked == Trunked.MUST and all(link.trunked for link in links) and not pinned
    star = Star(
        connectors=tuple(modules[cage].connectors[0] for cage in cages),
        ports=tuple(group.cages[cage].mode.ports / len(modules[cage].connectors) for cage in cages),
        racks=tuple(map(racks.index, racks)),
        spans=tuple(Span(sockets.index(s.a), s.a_positions, sockets.index(s.z), s.z_positions) for s in strands),
        wants=Wants(
            light=modules[0].signal.light,
            protocol=group.protocol,
            vendors=tuple(dict.fromkeys([*sorted(vendors, key=lambda name: (vendors[name], name)), GENERIC])),
            grade=leader.rules.fiber,
            pinned=pinned,
            structured=leader.rules.structured if is_trunked else None,
        ),
    )
    return Harness(star, tuple(sockets), tuple(found.link for found in strands))
