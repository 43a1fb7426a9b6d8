"""Searching for the cords, and the trunk system, that bring every strand of a star to its receiver.

If there are none, the fault that passed the most checks is why `module_candidates` rejects the star's modules.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cableplan.catalog.forms import light_of
from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, mismatch
from cableplan.media.fiber.harnesses import Star
from cableplan.media.fiber.trunk_systems import passages, trunk_systems
from cableplan.media.solution import Fault, Hop, Patch, Rule, TrunkSystem
from cableplan.media.tracing import Pass, Passage, channel_faults, possible_heads, thread


class Cord(NamedTuple):
    cable: Cable
    ends: tuple[int | Patch | None, ...]  # for each of the part's ends: a socket of the star, a panel, or spare


class CordSet(NamedTuple):
    """Cords, perhaps with a trunk system between them, that are proved to join a star. They have no lengths yet."""

    preference: tuple[int, ...]  # lower is better
    head: int  # the socket that every span touches
    cords: tuple[Cord, ...]
    hops: tuple[tuple[Hop, ...], ...]  # for each span, from A to Z
    system: TrunkSystem | None = None
    circuits: tuple[int, ...] = ()  # for each span, the number of its circuit, if there is a trunk system


def find_cord_sets(star: Star, catalog: Catalog) -> list[CordSet] | Fault:
    heads = possible_heads(star.spans)
    if not heads:
        return Fault(Rule.CORD, "its receptacles are shared at both ends among different cages, which no cord can join")
    search = _CordSearch(star, max(heads, key=star.ports.__getitem__), catalog)
    outcomes = list(search.through_panels() if star.wants.structured else search.direct())
    faults = (outcome for outcome in outcomes if isinstance(outcome, Fault))
    return [found for found in outcomes if isinstance(found, CordSet)] or max(faults, key=lambda fault: fault.rule)


class _CordSearch:
    def __init__(self, star: Star, head: int, catalog: Catalog) -> None:
        self.star, self.head, self.catalog = star, head, catalog
        self.legs = [socket for socket in range(len(star.ports)) if socket != head]
        # A straight cord would strand the head's other ports, so unequal receptacles take a splitter.
        self.split = max(star.ports[head] / star.ports[self.legs[0]], len(self.legs))

    def direct(self) -> Iterator[CordSet | Fault]:
        if pinned := self.star.wants.pinned:
            yield from self._pinned(pinned)
            return
        yield self._no_cord()  # the reason, unless a cord gets further
        for cord in self._cords(self.split, self.head, self.legs[0]):
            yield self._prove([cord])

    def through_panels(self) -> Iterator[CordSet | Fault]:
        """A splitter goes at the far panel if its legs end in one rack. Otherwise each leg gets its own circuit."""
        yield self._no_cord()
        splits_at_head = len({self.star.racks[leg] for leg in self.legs}) > 1
        found = trunk_systems(
            self.star.connectors[self.legs[0] if splits_at_head else self.head], self.star.wants, self.catalog
        )
        head_cords = list(self._cords(self.split if splits_at_head else 1, self.head, None))
        leg_cords = list(self._cords(1 if splits_at_head else self.split, None, self.legs[0]))
        if isinstance(found, Fault):
            yield found
            return
        for preference, system in found:
            middle = passages(system, backward=self.star.spans[0].a != self.head)
            for first in head_cords:
                for last in leg_cords:
                    yield self._prove([first, *middle, last], system, preference)

    def _pinned(self, cable: Cable) -> Iterator[CordSet | Fault]:
        wants, connectors = self.star.wants, self.star.connectors
        if cable.fiber and light_of(cable.fiber) != wants.light:
            yield Fault(Rule.OPTICS, f"{cable.name} is {cable.fiber}, and these modules are {wants.light}")
        elif cable.legs != self.split:
            yield Fault(Rule.OPTICS, f"{cable.name} has {cable.legs + 1} ends, and these need {self.split + 1:g}")
        elif wants.protocol not in cable.protocols:
            yield Fault(Rule.OPTICS, f"{cable.name} does not run {wants.protocol}")
        else:
            for passage in _orientations(cable):
                reason = mismatch(connectors[self.head], cable.connectors[passage.end])
                yield Fault(Rule.MATING, f"with {cable.name}, {reason}") if reason else self._prove([passage])

    def _cords(self, legs: float, near: int | None, far: int | None) -> Iterator[Passage]:
        """The allowed cords with so many legs that mate with these sockets. None is a panel, checked in `_prove`."""
        for cable in self.catalog.cables:
            if cable.fiber and cable.legs == legs and self.star.wants.preference(cable) is not None:
                for passage in _orientations(cable):
                    if self._mates(near, cable, passage.end) and self._mates(far, cable, 1 - passage.end):
                        yield passage

    def _mates(self, socket: int | None, cable: Cable, end: int) -> bool:
        return socket is None or not mismatch(self.star.connectors[socket], cable.connectors[end])

    def _no_cord(self) -> Fault:
        head, leg = (self.star.connectors[socket] for socket in (self.head, self.legs[0]))
        legs = f"{self.split:g} x ".removeprefix("1 x ") + f"{leg.type} {leg.polish}"
        return Fault(Rule.CORD, f"no cord from {head.type} {head.polish} to {legs} joins these lanes")

    def _prove(
        self, channel: Sequence[Passage], system: TrunkSystem | None = None, preference: tuple[int, ...] = ()
    ) -> CordSet | Fault:
        """Traces every span through these parts, from the head, and checks each joint and the polarity."""
        star = self.star
        outermost = [channel[0], channel[-1]] if system else channel
        cords = [part for part, _ in outermost if isinstance(part, Cable)]
        names = " and ".join(dict.fromkeys(cord.name for cord in cords))
        traced = thread(channel, self.head, star.spans)
        if isinstance(traced, Fault):
            return Fault(traced.rule, f"with {names}, {traced.reason}")
        for span, passes in zip((span.seen_from(self.head) for span in star.spans), traced, strict=True):
            for fault in channel_faults(star.connectors[span.a], passes, star.connectors[span.z], span.z_positions):
                return Fault(fault.rule, f"with {names}, {fault.reason}")
        # Type B wherever it will do, and at end A, so that a site keeps few kinds of cord and each in one place.
        not_type_b = [cord.polarity != "B" for cord in (cords if star.spans[0].a == self.head else cords[::-1])]
        vendors = sum(star.wants.preference(cord) or 0 for cord in cords)
        return self._cord_set((*preference, vendors, sum(not_type_b), *not_type_b), traced, system)

    def _cord_set(
        self, preference: tuple[int, ...], traced: Sequence[Sequence[Pass]], system: TrunkSystem | None
    ) -> CordSet:
        """Gathers the traced spans into cords: one at the head and, through panels, one more after each circuit."""
        cords: dict[int, tuple[Cable, list[int | Patch | None]]] = {}  # 0 is the head's; n + 1 follows circuit n
        entry_sides: dict[int, int] = {}  # for each circuit, by the end of the head's cord that leads into it
        hops, circuit_of_span = [], []
        for span, passes in zip(self.star.spans, traced, strict=True):
            forward, leg, branch = span.a == self.head, span.seen_from(self.head).z, passes[0].to_end
            # Each cord on the span: its number, the span's pass through it, and where its two ends are plugged.
            places: list[tuple[int, Pass, int | Patch, int | Patch]] = [(0, passes[0], self.head, leg)]
            if system:
                side = entry_sides.setdefault(branch, 0 if forward else 1)
                circuit = list(entry_sides).index(branch)
                circuit_of_span.append(circuit)
                places = [
                    (0, passes[0], self.head, Patch(circuit, side)),
                    (circuit + 1, passes[-1], Patch(circuit, 1 - side), leg),
                ]
            course = []
            for number, step, near, far in places:
                assert isinstance(step.part, Cable)
                _, ends = cords.setdefault(number, (step.part, [None] * len(step.part.ends)))
                ends[step.from_end], ends[step.to_end] = near, far
                course.append(_hop(number, step, forward))
            hops.append(tuple(course if forward else course[::-1]))
        plugged = tuple(Cord(cable, tuple(ends)) for cable, ends in cords.values())
        return CordSet(preference, self.head, plugged, tuple(hops), system, tuple(circuit_of_span))


def _orientations(cable: Cable) -> list[Passage]:
    """A straight cord whose ends differ can be plugged either way round."""
    can_turn = cable.legs == 1 and cable.ends[0] != cable.ends[1]
    return [Passage(cable, end) for end in range(1 + can_turn)]


def _hop(cord: int, step: Pass, forward: bool) -> Hop:
    """A pass lists the strands from A to Z and as many back, and a hop only the former."""
    lanes = len(step.from_positions) // 2
    near, far = step.from_positions[:lanes], step.to_positions[:lanes]
    return (
        Hop(cord, step.from_end, step.to_end, near, far)
        if forward
        else Hop(cord, step.to_end, step.from_end, far, near)
    )
