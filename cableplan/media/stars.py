"""Fitting one cable over a star: a socket, and the sockets that its links lead to.

Copper and fiber are fitted alike, by tracing each lane or strand through the cable.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cableplan.catalog.parts import Cable
from cableplan.media.solution import Fault, Rule, Socket


@dataclass(frozen=True)
class Span:
    """Positions in one socket that must arrive at positions in another, in order, for a link to work."""

    link: int
    a: Socket
    a_positions: tuple[int, ...]
    z: Socket
    z_positions: tuple[int, ...]


def possible_heads(spans: Sequence[Span]) -> list[Socket]:
    """The sockets that every span touches. There are two if all spans join the same pair."""
    return [socket for socket in (spans[0].a, spans[0].z) if all(socket in (span.a, span.z) for span in spans)]


def thread(
    cable: Cable, head: Socket, spans: Iterable[Span], racks: Sequence[int], rule: Rule
) -> tuple[Socket | None, ...] | Fault:
    """The socket of each of the cable's ends with its head in `head`, if every position arrives where it must."""
    sockets: list[Socket | None] = [head] + [None] * cable.legs
    for span in spans:
        near, far, wanted = (
            (span.a_positions, span.z, span.z_positions)
            if span.a == head
            else (span.z_positions, span.a, span.a_positions)
        )
        arrivals = cable.trace(0, near)
        if not arrivals:
            return Fault(rule, f"it does not carry positions {_listed(near)} through")
        leg = arrivals[0][0]
        if (
            any(end != leg for end, _ in arrivals)
            or sockets[leg] not in (None, far)
            or (sockets[leg] is None and far in sockets)
        ):
            return Fault(Rule.SHAPE, "its ends do not divide the way that the links do")
        if (arrived := tuple(position for _, position in arrivals)) != wanted:
            return Fault(rule, f"positions {_listed(near)} arrive at {_listed(arrived)}, not at {_listed(wanted)}")
        sockets[leg] = far
    if len({racks[socket.cage] for socket in sockets[1:] if socket}) > 1:
        return Fault(Rule.LEGS, "its legs would end in different racks")
    return tuple(sockets)


def _listed(positions: Iterable[int]) -> str:
    return ",".join(map(str, positions))
