"""Searching for the cords, and the trunk system, that bring every strand of a star to its receiver.

If there are none, the fault that passed the most checks is why `module_candidates` rejects the star's modules.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cableplan.catalog.forms import light_of
from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, Connector, mismatch
from cableplan.media.fiber.harnesses import Star
from cableplan.media.fiber.trunk_systems import passages, trunk_systems
from cableplan.media.solution import Fault, Hop, Patch, Rule, TrunkSystem
from cableplan.media.tracing import Pass, Passage, channel_faults, follow_from_head, possible_heads


class Cord(NamedTuple):
    cable: Cable
    ends: tuple[int | Patch | None, ...]  # for each of the part's ends: a socket of the star, a panel, or spare


class CordSet(NamedTuple):
    """Cords, perhaps with a trunk system between them, that are proved to join a star. They have no lengths yet."""

    preference: tuple[int, ...]  # lower is better
    head: int  # the socket that every lane map touches
    cords: tuple[Cord, ...]
    hops: tuple[tuple[Hop, ...], ...]  # for each lane map, from A to Z
    systems: tuple[TrunkSystem, ...] = ()  # for each circuit
    circuits: tuple[int | None, ...] = ()  # for each lane map, the number of its circuit, or None if it runs direct


class _Assembly(NamedTuple):
    """The parts that one lane map passes, from the head."""

    passages: Sequence[Passage]
    system: TrunkSystem | None = None


class _DeadEndError(Exception):
    """No cords are worth trying: a pinned one cannot be plugged in, or there is no trunk system."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def find_cord_sets(star: Star, catalog: Catalog) -> list[CordSet] | Fault:
    heads = possible_heads(star.lane_maps)
    if not heads:
        return Fault(Rule.CORD, "its receptacles are shared at both ends among different cages, which no cord can join")
    search = _CordSearch(star, max(heads, key=star.ports.__getitem__), catalog)
    try:
        outcomes = list(search.through_panels() if any(star.trunked) else search.direct())
    except _DeadEndError as error:
        return error.fault
    faults = (outcome for outcome in outcomes if isinstance(outcome, Fault))
    return [found for found in outcomes if isinstance(found, CordSet)] or max(faults, key=lambda fault: fault.rule)


class _CordSearch:
    def __init__(self, star: Star, head: int, catalog: Catalog) -> None:
        self.star, self.head, self.catalog = star, head, catalog
        self.legs = [socket for socket in range(len(star.ports)) if socket != head]
        self.from_head = [lane_map.seen_from(head) for lane_map in star.lane_maps]
        self.far = [lane_map.z for lane_map in self.from_head]  # for each lane map, its leg
        # A straight cord would strand the head's other ports, so unequal receptacles take a splitter.
        self.split = max(star.ports[head] / star.ports[self.legs[0]], len(self.legs))

    def direct(self) -> Iterator[CordSet | Fault]:
        yield self._no_cord()  # the reason, unless a cord gets further
        for cord in self._pinned(self.head, self.split) or self._cords(self.split, self.head, self.legs[0]):
            yield self._prove([_Assembly([cord])] * len(self.star.lane_maps))

    def through_panels(self) -> Iterator[CordSet | Fault]:
        """A splitter goes at the far panel if its legs end in one rack. Otherwise each leg gets its own circuit."""
        star = self.star
        yield self._no_cord()
        splits_at_head = star.rules.splits_at_head or len({star.racks[leg] for leg in self.legs}) > 1
        head_legs, far_legs = (self.split, 1.0) if splits_at_head else (1.0, self.split)
        away = [leg for leg, is_trunked in zip(self.far, star.trunked, strict=True) if is_trunked]
        front = star.connectors[away[0] if splits_at_head else self.head]

        # A leg with a pinned trunk or cord has that one, whatever is tried on the others.
        own_system = {pinned: self._systems(front, pinned)[0][1] for pinned in star.trunks if pinned}
        own_cord = {leg: cords[0] for leg in away if (cords := self._pinned(leg, far_legs))}
        is_settled = own_cord and (not splits_at_head or own_cord.keys() == set(away))
        for (preference, tried), first, last in product(
            self._systems(front, min(star.trunks, key=len)),
            self._pinned(self.head, head_legs) or self._cords(head_legs, self.head, None),
            [*own_cord.values()][:1] if is_settled else self._cords(far_legs, None, away[0]),
        ):
            assemblies = []
            for lane_map, leg, is_trunked, pinned in zip(
                star.lane_maps, self.far, star.trunked, star.trunks, strict=True
            ):
                system = own_system.get(pinned, tried)
                rest = [*passages(system, backward=lane_map.a != self.head), own_cord.get(leg, last)]
                assemblies.append(_Assembly([first, *rest], system) if is_trunked else _Assembly([first]))
            yield self._prove(assemblies, preference)

    def _systems(self, front: Connector, pinned: Sequence[Cable]) -> list[tuple[tuple[int, ...], TrunkSystem]]:
        """Best first."""
        found = trunk_systems(front, self.star.rules, self.catalog, pinned)
        if isinstance(found, Fault):
            raise _DeadEndError(found)
        return sorted(found, key=lambda each: each[0])

    def _pinned(self, socket: int, legs: float) -> list[Passage]:
        """Each way to plug in the cords that are pinned at a socket, as seen from the head."""
        found, faults = [], []
        for cable in self.star.cords[socket]:
            if reason := self._unsuited(cable, legs):
                faults.append(Fault(Rule.OPTICS, f"{cable.name} {reason}"))
                continue
            for passage in _orientations(cable):
                end = passage.end if socket == self.head else 1 - passage.end
                if reason := mismatch(self.star.connectors[socket], cable.connectors[end]):
                    faults.append(Fault(Rule.MATING, f"with {cable.name}, {reason}"))
                else:
                    found.append(passage)
        if faults and not found:
            raise _DeadEndError(max(faults))
        return found

    def _unsuited(self, cable: Cable, legs: float) -> str | None:
        rules = self.star.rules
        if not cable.fiber:
            return "is no fiber cord"
        if light_of(cable.fiber) != rules.light:
            return f"is {cable.fiber}, and these modules are {rules.light}"
        if rules.stated_grade not in ("", cable.fiber):
            return f"is {cable.fiber}, and this link is on {rules.stated_grade}"
        if cable.legs != legs:
            return f"has {cable.legs + 1} ends, and these need {legs + 1:g}"
        return None if rules.protocol in cable.protocols else f"does not run {rules.protocol}"

    def _cords(self, legs: float, near: int | None, far: int | None) -> Iterator[Passage]:
        """The allowed cords with so many legs that mate with these sockets. None is a panel, checked in `_prove`."""
        for cable in self.catalog.cords:
            if cable.legs == legs and self.star.rules.preference(cable) is not None:
                for passage in _orientations(cable):
                    if self._mates(near, cable, passage.end) and self._mates(far, cable, 1 - passage.end):
                        yield passage

    def _mates(self, socket: int | None, cable: Cable, end: int) -> bool:
        return socket is None or not mismatch(self.star.connectors[socket], cable.connectors[end])

    def _no_cord(self) -> Fault:
        head, leg = (self.star.connectors[socket] for socket in (self.head, self.legs[0]))
        legs = f"{self.split:g} x ".removeprefix("1 x ") + f"{leg.type} {leg.polish}"
        cord = f"{self.star.rules.stated_grade} cord".lstrip()
        rule = Rule.GROUP if any(self.star.cords) else Rule.CORD  # any fault of a pinned cord says more
        return Fault(rule, f"no {cord} from {head.type} {head.polish} to {legs} joins these lanes")

    def _prove(self, assemblies: Sequence[_Assembly], preference: tuple[int, ...] = ()) -> CordSet | Fault:
        """Traces every lane map through its parts, from the head, and checks each joint and the polarity."""
        star, longest = self.star, max(assemblies, key=lambda assembly: len(assembly.passages))
        outermost = [longest.passages[0], longest.passages[-1]] if longest.system else longest.passages
        cords = [part for part, _ in outermost if isinstance(part, Cable)]
        names = " and ".join(dict.fromkeys(cord.name for cord in cords))
        traced = follow_from_head([assembly.passages for assembly in assemblies], self.head, star.lane_maps)
        if isinstance(traced, Fault):
            return Fault(traced.rule, f"with {names}, {traced.reason}")
        for lane_map, passes in zip(self.from_head, traced, strict=True):
            near, far = star.connectors[lane_map.a], star.connectors[lane_map.z]
            for fault in channel_faults(near, passes, far, lane_map.z_positions):
                return Fault(fault.rule, f"with {names}, {fault.reason}")
        # Type B wherever it will do, and at end A, so that a site keeps few kinds of cord and each in one place.
        not_type_b = [cord.polarity != "B" for cord in (cords if star.lane_maps[0].a == self.head else cords[::-1])]
        order = (*star.rules.vendors, *(cord.vendor for cord in cords))  # a pinned cord may be any maker's
        vendors = sum(order.index(cord.vendor) for cord in cords)
        return self._cord_set((*preference, vendors, sum(not_type_b), *not_type_b), traced, assemblies)

    def _cord_set(
        self, preference: tuple[int, ...], traced: Sequence[Sequence[Pass]], assemblies: Sequence[_Assembly]
    ) -> CordSet:
        """Gathers the traced lane maps into cords: one at the head and, through panels, one more after each circuit."""
        cords: dict[int, tuple[Cable, list[int | Patch | None]]] = {}  # 0 is the head's; n + 1 follows circuit n
        entry_sides: dict[int, int] = {}  # for each circuit, by the end of the head's cord that leads into it
        systems: dict[int, TrunkSystem] = {}  # likewise
        hops, circuit_of_map = [], []
        for lane_map, passes, (_, system) in zip(self.star.lane_maps, traced, assemblies, strict=True):
            forward, leg, branch = lane_map.a == self.head, lane_map.seen_from(self.head).z, passes[0].to_end
            # Each cord on its way: its number, the pass through it, and where its two ends are plugged.
            places: list[tuple[int, Pass, int | Patch, int | Patch]] = [(0, passes[0], self.head, leg)]
            circuit = None
            if system:
                systems.setdefault(branch, system)
                side = entry_sides.setdefault(branch, 0 if forward else 1)
                circuit = list(entry_sides).index(branch)
                places = [
                    (0, passes[0], self.head, Patch(circuit, side)),
                    (circuit + 1, passes[-1], Patch(circuit, 1 - side), leg),
                ]
            circuit_of_map.append(circuit)
            own_hops = []
            for number, step, near, far in places:
                assert isinstance(step.part, Cable)
                _, ends = cords.setdefault(number, (step.part, [None] * len(step.part.ends)))
                ends[step.from_end], ends[step.to_end] = near, far
                own_hops.append(_hop(number, step, forward))
            hops.append(tuple(own_hops if forward else own_hops[::-1]))
        plugged = tuple(Cord(cable, tuple(ends)) for cable, ends in cords.values())
        return CordSet(preference, self.head, plugged, tuple(hops), tuple(systems.values()), tuple(circuit_of_map))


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
