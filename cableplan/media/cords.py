"""Joining a group's modules with fiber cords. Polarity is proved by tracing every strand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from cableplan.catalog.forms import GENERIC, light_of
from cableplan.catalog.parts import Cable, Connector, Module, mismatch
from cableplan.core.graphs import components
from cableplan.media.problem import Group
from cableplan.media.solution import Fault, Rule, Socket
from cableplan.media.stars import Span, possible_heads, thread


@dataclass(frozen=True)
class Cord:
    preference: int
    cable: Cable
    sockets: tuple[Socket | None, ...]


@dataclass(frozen=True)
class Harness:
    """Receptacles that one cord must join, and the cords that can."""

    spans: tuple[Span, ...]  # each lists its strands from A to Z, then as many from Z to A
    cords: tuple[Cord, ...]


def harnesses(group: Group, modules: Sequence[Module], cables: Sequence[Cable]) -> list[Harness] | Fault:
    """Only the modules' connectors and lanes matter here, not their reach."""
    spans: list[Span] = []
    for n in range(len(group.links)):
        found = _spans(group, modules, n)
        if isinstance(found, Fault):
            return found
        spans += found
    result = []
    for star in _connected(spans):
        cords = _cords(group, modules, star, cables)
        if isinstance(cords, Fault):
            return cords
        result.append(Harness(star, cords))
    return result


def _spans(group: Group, modules: Sequence[Module], number: int) -> list[Span] | Fault:
    """One span for each pair of receptacles that the link's lanes pass between."""
    link = group.links[number]
    near, far = modules[link.a.cage], modules[link.z.cage]
    a_lanes, z_lanes = near.trace(0, group.lanes(link.a)), far.trace(0, group.lanes(link.z))
    if not a_lanes or not z_lanes:
        return Fault(Rule.LANES, f"a {(far if a_lanes else near).standard} cannot be split into links of this speed")
    spans = []
    for (a_end, z_end), lanes in groupby(zip(a_lanes, z_lanes, strict=True), lambda pair: (pair[0][0], pair[1][0])):
        a_sends, z_sends = zip(*((a[1], z[1]) for a, z in lanes), strict=True)
        a_receives = tuple(map(near.connectors[0].facing, a_sends))
        z_receives = tuple(map(far.connectors[0].facing, z_sends))
        a, z = Socket(link.a.cage, a_end), Socket(link.z.cage, z_end)
        spans.append(Span(number, a, a_sends + a_receives, z, z_receives + z_sends))
    return spans


def _connected(spans: Sequence[Span]) -> Iterator[tuple[Span, ...]]:
    numbers = {socket: n for n, socket in enumerate(dict.fromkeys(s for span in spans for s in (span.a, span.z)))}
    a, z = np.array([(numbers[span.a], numbers[span.z]) for span in spans]).T
    star = components(a, z, len(numbers))[a].tolist()
    for _, members in groupby(sorted(range(len(spans)), key=star.__getitem__), star.__getitem__):
        yield tuple(spans[n] for n in members)


def _cords(
    group: Group, modules: Sequence[Module], spans: Sequence[Span], cables: Sequence[Cable]
) -> tuple[Cord, ...] | Fault:
    sockets = list(dict.fromkeys(socket for span in spans for socket in (span.a, span.z)))
    connector = {socket: modules[socket.cage].connectors[0] for socket in sockets}
    # The ports behind one receptacle: a half where a port spans two.
    ports = {socket: group.cages[socket.cage].mode.ports / len(modules[socket.cage].connectors) for socket in sockets}
    cords: list[Cord] = []
    heads = possible_heads(spans)
    if not heads:
        return Fault(Rule.LEGS, "its receptacles are shared at both ends among different cages, which no cord can join")
    head, *legs = sorted(sockets, key=lambda socket: (socket not in heads, -ports[socket]))
    ends = (f"{connector[socket].type} {connector[socket].polish}" for socket in (head, legs[0]))
    split = f"{ports[head] / ports[legs[0]]:g} x ".removeprefix("1 x ")
    faults = [Fault(Rule.OPTICS, f"the catalog has no cord from {f' to {split}'.join(ends)}")]
    for cable in cables:
        preference = _preference(group, cable, modules[0], sockets)
        if preference is None:
            continue
        for head in heads:
            legs = [socket for socket in sockets if socket != head]
            # A straight cord would strand the head's other ports, so unequal receptacles take a splitter.
            if not _mates(cable, connector, head) or any(ports[head] != ports[leg] * cable.legs for leg in legs):
                continue
            result = thread(cable, head, spans, group.racks, Rule.POLARITY)
            if not isinstance(result, Fault):
                cords.append(Cord(preference, cable, result))
                break
            faults.append(Fault(result.rule, f"with {cable.name}, {result.reason}"))
    return tuple(cords) or max(faults, key=lambda fault: fault.rule)


def _mates(cable: Cable, connector: dict[Socket, Connector], head: Socket) -> bool:
    return not any(mismatch(cable.connectors[socket != head], found) for socket, found in connector.items())


def _preference(group: Group, cable: Cable, module: Module, sockets: Sequence[Socket]) -> int | None:
    """A cord may always be generic, in the grade that the rules name."""
    if not cable.fiber or light_of(cable.fiber) != module.signal.light or group.protocol not in cable.protocols:
        return None
    rank = group.vendor_rank(cable.vendor, *(socket.cage for socket in sockets))
    if cable.vendor != GENERIC:
        return rank
    if cable.fiber not in ("OS2", group.rules.fiber):
        return None
    return len(group.rules.vendors or ()) if rank is None else rank
