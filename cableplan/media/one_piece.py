"""Serving a whole group with one DAC, ACC, AEC, AOC or twisted-pair cable.

A cable is rejected for its plugs (`fit`), for its lanes (`_thread`), or at given lengths (`outcomes`). Each `Rejection`
goes to `Solver`, which picks those for the `rejections` table.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from cableplan.catalog.forms import pathway_of
from cableplan.catalog.parts import Cable
from cableplan.media.cage_group import Group, Need, Trunked
from cableplan.media.fit import short_legs
from cableplan.media.searches import CatalogSearches
from cableplan.media.solution import (
    PINNED,
    Channel,
    Fault,
    Hop,
    Outcome,
    PluggedCable,
    Rank,
    Rejection,
    Rule,
    Socket,
    Solution,
)
from cableplan.media.tracing import Passage, Span, possible_heads, thread


class _Candidate(NamedTuple):
    """A cable that fits the group, if it is sold long enough."""

    rank: Rank
    cable: Cable
    sockets: tuple[Socket | None, ...]  # for each of its ends; None is a spare leg


class OnePiece:
    """Finds once which cables fit a group, and then answers for any lengths."""

    def __init__(self, group: Group, searches: CatalogSearches) -> None:
        self.group = group
        self.searches = searches
        self.spans = [Span(link.a.cage, group.lanes(link.a), link.z.cage, group.lanes(link.z)) for link in group.links]
        self.vendors = group.vendor_ranks(range(len(group.cages)))
        self.candidates: list[_Candidate] = []
        misses: dict[tuple[int, int], Rejection] = {}  # the nearest, by vendor rank and media rank
        for cable, result in self._fits(_pinned(group) if group.pins else searches.catalog.cables):
            rank = self._rank(cable)
            if rank is None:
                continue
            offering = rank.vendor, rank.media
            if not isinstance(result, Fault):
                self.candidates.append(_Candidate(rank, cable, result))
            elif offering not in misses or result.rule > misses[offering].fault.rule:
                misses[offering] = Rejection(rank, cable.kind, cable.name, result)
        # Most cables are for other cages altogether; only the nearest of a vendor's medium is worth explaining.
        fitted = {(candidate.rank.vendor, candidate.rank.media) for candidate in self.candidates}
        self.misses = [miss for offering, miss in misses.items() if offering not in fitted]

    def outcomes(self, needs: Sequence[Need]) -> Iterator[Outcome]:
        yield from self.misses
        yield from (self._outcome(candidate, needs) for candidate in self.candidates)

    def _outcome(self, candidate: _Candidate, needs: Sequence[Need]) -> Outcome:
        cable = candidate.cable
        needed = max(getattr(need, pathway_of(cable.kind)) for need in needs)
        sold = cable.at_least(needed)
        if not sold:
            return Rejection(candidate.rank, cable.kind, cable.name, self._too_short(cable, needed))
        if fault := self._legs(candidate, needs) or self._past_panels(cable):
            return Rejection(candidate.rank, cable.kind, cable.name, fault)
        rank = candidate.rank._replace(reach_m=sold.length_m, parts=(sold.part,))
        return Solution(rank, cable.kind, (PluggedCable(cable, sold, candidate.sockets),), self._channels(candidate))

    def _rank(self, cable: Cable) -> Rank | None:
        """None if the rules do not allow its vendor or medium."""
        vendor, media = self.vendors.get(cable.vendor), self.group.media_ranks.get(cable.kind)
        if self.group.pins:
            vendor, media = PINNED, 0
        if vendor is None or media is None:
            return None
        watts = sum(inf if plug.max_w is None else plug.max_w for plug in cable.plugs)
        return Rank(vendor, media, cable.sold[-1].length_m, watts=watts, breakouts=cable.legs > 1, cables=1)

    def _fits(self, cables: tuple[Cable, ...]) -> Iterator[tuple[Cable, tuple[Socket | None, ...] | Fault]]:
        """Cables with their ends' sockets or their fault, for each cage that could take the head."""
        group, heads = self.group, possible_heads(self.spans)
        if not heads:
            fault = Fault(Rule.GROUP, "the links of each cage go to different cages, which no one cable can join")
            yield from ((cable, fault) for cable in _one_of_each(cables))
        for head in heads:
            legs = tuple(dict.fromkeys(cage for n, cage in enumerate(group.cages) if n != head))
            for cable, misfit in self.searches.cables_for_cages(cables, group.cages[head], legs, group.protocol):
                yield cable, misfit or self._thread(cable, head)

    def _thread(self, cable: Cable, head: int) -> tuple[Socket | None, ...] | Fault:
        """Follows each link's lanes through the cable, to learn which end goes in which cage."""
        traced = thread([Passage(cable)], head, self.spans)
        if isinstance(traced, Fault):
            return traced
        sockets: list[Socket | None] = [Socket(head, 0), *[None] * cable.legs]
        for span, (step,) in zip((span.seen_from(head) for span in self.spans), traced, strict=True):
            if step.to_positions != span.z_positions:
                return Fault(Rule.SHAPE, "the links join their cages' ports crosswise, and its lanes run straight")
            sockets[step.to_end] = Socket(span.z, 0)
        far_devices = [self.group.devices[span.seen_from(head).z] for span in self.spans]
        in_first_phase = {device for device, link in zip(far_devices, self.group.links, strict=True) if not link.later}
        if in_first_phase != set(far_devices):
            return Fault(Rule.PHASE, "it would cover a port that a later phase uses for another device")
        return tuple(sockets)

    def _legs(self, candidate: _Candidate, needs: Sequence[Need]) -> Fault | None:
        racks = {self.group.racks[socket.cage] for socket in candidate.sockets[1:] if socket}
        return short_legs(candidate.cable, max(need.leg for need in needs)) if len(racks) > 1 else None

    def _too_short(self, cable: Cable, needed: float) -> Fault:
        reason = f"it is {'only' if len(cable.sold) == 1 else 'sold up to'} {cable.sold[-1].length_m:g} m long"
        return Fault(Rule.LENGTH, "no tray may carry it there" if needed == inf else reason)

    def _past_panels(self, cable: Cable) -> Fault | None:
        if cable.kind == "aoc" and any(link.trunked == Trunked.MUST for link in self.group.links):
            return Fault(Rule.PANELS, "it cannot go through panels, which `parts.structured` asks for")
        return None

    def _channels(self, candidate: _Candidate) -> tuple[Channel, ...]:
        end = {socket.cage: index for index, socket in enumerate(candidate.sockets) if socket}
        return tuple(Channel(n, (Hop(0, end[span.a], end[span.z]),)) for n, span in enumerate(self.spans))


def _pinned(group: Group) -> tuple[Cable, ...]:
    """The one cable that all the group's pins name, if they do."""
    cables = [pin.cable for pin in group.pins if pin.cable and pin.is_one_piece]
    if len(cables) < len(group.pins):
        return ()
    narrowest = min(cables, key=lambda cable: len(cable.sold))
    return (narrowest,) if all(narrowest.sold[0] in cable.sold for cable in cables) else ()


def _one_of_each(cables: tuple[Cable, ...]) -> list[Cable]:
    """The first one-piece cable of each vendor and kind."""
    return list({(cable.vendor, cable.kind): cable for cable in reversed(cables) if cable.kind != "fiber"}.values())
