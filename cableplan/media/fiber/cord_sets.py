"""Searching for the cords, and the trunk system, that bring every strand of a star to its receiver."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cableplan.catalog.forms import light_of
from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, mismatch
from cableplan.media.fiber.harnesses import Star
from cableplan.media.fiber.trunk_systems import passages, plants
from cableplan.media.solution import Fault, Hop, Patch, Rule, TrunkSystem
from cableplan.media.tracing import Pass, Passage, channel_faults, possible_heads, thread


@dataclass(frozen=True)
class Cord:
    cable: Cable
    ends: tuple[int | Patch | None, ...]  # for each of the part's ends: a socket of the star, a panel, or spare


@dataclass(frozen=True)
class CordSet:
    """A proved way to join a star, at any length."""

    preference: tuple[int, ...]
    head: int
    cords: tuple[Cord, ...]
    hops: tuple[tuple[Hop, ...], ...]  # for each span, from A to Z
    plant: TrunkSystem | None = None
    runs: tuple[int, ...] = ()  # for each span, if there is a plant


def find_ways(star: Star, catalog: Catalog) -> list[CordSet] | Fault:
    heads = possible_heads(star.spans)
    if not heads:
        return Fault(Rule.CORD, "its receptacles are shared at both ends among different cages, which no cord can join")
    search = _Search(star, max(heads, key=star.ports.__getitem__), catalog)
    outcomes = list(search.through_panels() if star.wants.structured else search.direct())
    faults = (outcome for outcome in outcomes if isinstance(outcome, Fault))
    return [way for way in outcomes if isinstance(way, CordSet)] or max(faults, key=lambda fault: fault.rule)


class _Search:
    def __init__(self, star: Star, head: int, catalog: Catalog) -> None:
        self.star, self.head, self.catalog = star, head, catalog
        self.legs = [socket for socket in range(len(star.ports)) if socket != head]
        # A straight cord would strand the head's other ports, so unequal receptacles take a splitter.
        self.split = max(star.ports[head] / star.ports[self.legs[0]], len(self.legs))

    def direct(self) -> Iterator[CordSet | Fault]:
        if pinned := self.star.wants.pinned:
            yield from self._pinned(pinned)
            return
        yield self._no_cord()
        for cord in self._cords(self.split, self.head, self.legs[0]):
            yield self._prove([cord])

    def through_panels(self) -> Iterator[CordSet | Fault]:
        """A splitter goes at the far panel if its legs end in one rack. Otherwise each leg gets a run of its own."""
        yield self._no_cord()
        at_head = len({self.star.racks[leg] for leg in self.legs}) > 1
        found = plants(self.star.connectors[self.legs[0] if at_head else self.head], self.star.wants, self.catalog)
        firsts = list(self._cords(self.split if at_head else 1, self.head, None))
        lasts = list(self._cords(1 if at_head else self.split, None, self.legs[0]))
        if isinstance(found, Fault):
            yield found
            return
        for preference, plant in found:
            middle = passages(plant, backward=self.star.spans[0].a != self.head)
            for first in firsts:
                for last in lasts:
                    yield self._prove([first, *middle, last], plant, preference)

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
        """The allowed cords with so many legs that mate with these sockets."""
        for cable in self.catalog.cables:
            if cable.fiber and cable.legs == legs and self.star.wants.preference(cable) is not None:
                for passage in _orientations(cable):
                    ends = ((near, passage.end), (far, 1 - passage.end))
                    if not any(
                        s is not None and mismatch(self.star.connectors[s], cable.connectors[e]) for s, e in ends
                    ):
                        yield passage

    def _no_cord(self) -> Fault:
        head, leg = (self.star.connectors[socket] for socket in (self.head, self.legs[0]))
        legs = f"{self.split:g} x ".removeprefix("1 x ") + f"{leg.type} {leg.polish}"
        return Fault(Rule.CORD, f"no cord from {head.type} {head.polish} to {legs} joins these lanes")

    def _prove(
        self, channel: Sequence[Passage], plant: TrunkSystem | None = None, preference: tuple[int, ...] = ()
    ) -> CordSet | Fault:
        star = self.star
        cords = [part for part, _ in (channel[0], *channel[1:][-1:]) if isinstance(part, Cable)]
        names = " and ".join(dict.fromkeys(cord.name for cord in cords))
        traced = thread(channel, self.head, star.spans)
        if isinstance(traced, Fault):
            return Fault(traced.rule, f"with {names}, {traced.reason}")
        for span, passes in zip((span.seen_from(self.head) for span in star.spans), traced, strict=True):
            for fault in channel_faults(star.connectors[span.a], passes, star.connectors[span.z], span.z_positions):
                return Fault(fault.rule, f"with {names}, {fault.reason}")
        # Type B wherever it will do, and at end A, so that a site keeps few kinds of cord and each in one place.
        odd = [cord.polarity != "B" for cord in (cords if star.spans[0].a == self.head else cords[::-1])]
        vendors = sum(star.wants.preference(cord) or 0 for cord in cords)
        return self._way((*preference, vendors, sum(odd), *odd), traced, plant)

    def _way(self, preference: tuple[int, ...], traced: Sequence[Sequence[Pass]], plant: TrunkSystem | None) -> CordSet:
        cords: dict[tuple[int, int], tuple[Cable, list[int | Patch | None]]] = {}
        runs: dict[int, int] = {}  # by the end of the first cord that leads into it: the side that it is entered by
        hops, run_of_span = [], []
        for span, passes in zip(self.star.spans, traced, strict=True):
            forward, leg, branch = span.a == self.head, span.seen_from(self.head).z, passes[0].to_end
            places: list[tuple[tuple[int, int], Pass, int | Patch, int | Patch]] = [((0, 0), passes[0], self.head, leg)]
            if plant:
                side = runs.setdefault(branch, 0 if forward else 1)
                run = list(runs).index(branch)
                run_of_span.append(run)
                places = [
                    ((0, 0), passes[0], self.head, Patch(run, side)),
                    ((1, run), passes[-1], Patch(run, 1 - side), leg),
                ]
            course = []
            for key, step, near, far in places:
                assert isinstance(step.part, Cable)
                _, ends = cords.setdefault(key, (step.part, [None] * len(step.part.ends)))
                ends[step.from_end], ends[step.to_end] = near, far
                course.append(_hop(list(cords).index(key), step, forward))
            hops.append(tuple(course if forward else course[::-1]))
        laid = tuple(Cord(cable, tuple(ends)) for cable, ends in cords.values())
        return CordSet(preference, self.head, laid, tuple(hops), plant, tuple(run_of_span))


def _orientations(cable: Cable) -> list[Passage]:
    can_turn = cable.legs == 1 and cable.ends[0] != cable.ends[1]
    return [Passage(cable, end) for end in range(1 + can_turn)]


def _hop(cord: int, step: Pass, forward: bool) -> Hop:
    lanes = len(step.from_positions) // 2
    near, far = step.from_positions[:lanes], step.to_positions[:lanes]
    return (
        Hop(cord, step.from_end, step.to_end, near, far)
        if forward
        else Hop(cord, step.to_end, step.from_end, far, near)
    )
