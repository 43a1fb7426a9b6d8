"""Following lanes and strands through parts. Polarity is proved here, and never taken from a method's name."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cableplan.catalog.parts import Connector, Fitting, Part, mismatch
from cableplan.media.solution import Fault, Rule

_DIVIDES_OTHERWISE = Fault(Rule.SHAPE, "its ends do not divide the way that the links do")


class Passage(NamedTuple):
    """A part of a channel, and the end that it is entered by."""

    part: Part
    end: int = 0


class Pass(NamedTuple):
    """How some positions went through a part."""

    part: Part
    from_end: int
    from_positions: tuple[int, ...]
    to_end: int
    to_positions: tuple[int, ...]


class LaneMap(NamedTuple):
    """Positions in one socket that must arrive at positions in another, in order, for a link to work."""

    a: int
    a_positions: tuple[int, ...]
    z: int
    z_positions: tuple[int, ...]

    def seen_from(self, socket: int) -> "LaneMap":
        return self if self.a == socket else LaneMap(self.z, self.z_positions, self.a, self.a_positions)


def follow(passages: Iterable[Passage], positions: tuple[int, ...]) -> list[Pass] | Fault:
    """Takes the positions through each part in turn. They must stay together, on one end of each."""
    passes = []
    for part, end in passages:
        arrivals = part.trace(end, positions)
        if not arrivals:
            return Fault(Rule.SHAPE, f"{part.name} does not carry positions {_listed(positions)} through")
        ends, arrived = zip(*arrivals, strict=True)
        if len(set(ends)) > 1:
            return _DIVIDES_OTHERWISE
        passes.append(Pass(part, end, positions, ends[0], arrived))
        positions = arrived
    return passes


def channel_faults(near: Connector, passes: Sequence[Pass], far: Connector, wanted: tuple[int, ...]) -> Iterator[Fault]:
    """All that is wrong between two modules: each joint that does not mate, and light that misses its receiver."""
    last, adapter = near, "A"
    for part, from_end, _, to_end, _ in passes:
        if isinstance(part, Fitting) and part.kind == "adapter":
            adapter = part.adapter
            continue
        if reason := mismatch(last, part.connectors[from_end], adapter):
            yield Fault(Rule.MATING, reason)
        last, adapter = part.connectors[to_end], "A"
    if reason := mismatch(last, far, adapter):
        yield Fault(Rule.MATING, reason)
    if (arrived := passes[-1].to_positions) != wanted:
        sent = passes[0].from_positions
        start, found, receiver = next(row for row in zip(sent, arrived, wanted, strict=True) if row[1] != row[2])
        yield Fault(Rule.POLARITY, f"position {start} arrives at {found}, not at {receiver}")


def possible_heads(lane_maps: Sequence[LaneMap]) -> list[int]:
    """The sockets that every lane map touches. There are two if all lane maps join the same pair."""
    pairs = [(lane_map.a, lane_map.z) for lane_map in lane_maps]
    return [socket for socket in pairs[0] if all(socket in pair for pair in pairs)]


def follow_from_head(
    passages_by_map: Sequence[Sequence[Passage]], head: int, lane_maps: Sequence[LaneMap]
) -> list[list[Pass]] | Fault:
    """Follows each lane map through its parts. Every other socket must be reached by one branch, which is its own."""
    traced = []
    branches: set[tuple[int, tuple[int, ...]]] = set()  # a far socket, and the ends that lead to it
    for passages, lane_map in zip(passages_by_map, (lane_map.seen_from(head) for lane_map in lane_maps), strict=True):
        passes = follow(passages, lane_map.a_positions)
        if isinstance(passes, Fault):
            return passes
        branches.add((lane_map.z, tuple(step.to_end for step in passes)))
        traced.append(passes)
    sockets, ends = zip(*branches, strict=True)
    return traced if len(branches) == len(set(sockets)) == len(set(ends)) else _DIVIDES_OTHERWISE


def _listed(positions: Iterable[int]) -> str:
    return ",".join(map(str, positions))
