"""Serving a whole group with one DAC, ACC, AEC, AOC or twisted-pair cable.

A cable is rejected for its plugs (`fit`), for its lanes (`_sockets`), or at given lengths (`outcomes`). Each
`Rejection` goes to `Solver`, which picks those for the `rejections` table.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from cableplan.catalog.forms import pathway_of
from cableplan.catalog.parts import Cable, Sold
from cableplan.media.cage_group import Group, Need, Trunked
from cableplan.media.existing_systems import existing_copper
from cableplan.media.fit import short_legs
from cableplan.media.lengths import sold_for, with_long_legs
from cableplan.media.pins import Stated, Step
from cableplan.media.searches import CatalogSearches
from cableplan.media.solution import (
    PINNED,
    Channel,
    Fault,
    Hop,
    Outcome,
    PanelCircuit,
    Patch,
    PluggedCable,
    Rank,
    Rejection,
    Rule,
    Socket,
    Solution,
)
from cableplan.media.tracing import LaneMap, Passage, follow_from_head, possible_heads

_USUAL_TWISTED_PAIR = Stated(grade="Cat6A")  # of the generic ones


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
        self.lane_maps = [
            LaneMap(link.a.cage, group.lanes(link.a), link.z.cage, group.lanes(link.z)) for link in group.links
        ]
        self.vendors = group.vendor_ranks(range(len(group.cages)))
        # Twisted pair through panels has its cords pinned one by one.
        self.pinned = bool(group.pins) and not (group.cages[0].form == "RJ45" and group.links[0].trunked.is_existing)
        self.candidates: list[_Candidate] = []
        passes_through_racks = len(set(group.racks)) > 1 and all(link.avoids_trays for link in group.links)
        may_order_legs = passes_through_racks and not self.pinned
        misses: dict[tuple[int, float], Rejection] = {}  # the nearest, by vendor rank and media rank
        for cable, result in self._fits(_pinned(group) if self.pinned else searches.catalog.one_piece_cables):
            rank = self._rank(cable)
            if rank is None:
                continue
            offering = rank.vendor, rank.media
            if not isinstance(result, Fault):
                self.candidates.append(_Candidate(rank, cable, result))
                if may_order_legs and (long_legged := with_long_legs(cable)):
                    self.candidates.append(_Candidate(rank, long_legged, result))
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
        if cable.kind == "twisted-pair" and self.group.links[0].trunked == Trunked.LISTED:
            return self._through_listed_panels(candidate, needs[0])
        sold = self._sold(cable, max(getattr(need, pathway_of(cable.kind)) for need in needs), Step.DIRECT)
        if isinstance(sold, Fault):
            return Rejection(candidate.rank, cable.kind, cable.name, sold)
        if fault := self._legs(candidate, needs) or self._past_panels(cable):
            return Rejection(candidate.rank, cable.kind, cable.name, fault)
        rank = candidate.rank._replace(reach_m=sold.length_m, parts=(sold.part,))
        return Solution(rank, cable.kind, (PluggedCable(cable, sold, candidate.sockets),), self._channels(candidate))

    def _through_listed_panels(self, candidate: _Candidate, need: Need) -> Outcome:
        """A twisted-pair cord at each end. With what is between them, they may be as long as the family's longest."""
        cable, link, cords = candidate.cable, self.group.links[0], []
        for step, meters, ends in (
            (Step.A_CORD, need.a_cord, (Socket(link.a.cage, 0), Patch(0, 0))),
            (Step.Z_CORD, need.z_cord, (Patch(0, 1), Socket(link.z.cage, 0))),
        ):
            family = next(iter(link.pin.cables_at(step)), cable)
            if isinstance(sold := self._sold(family, meters, step), Fault):
                return Rejection(candidate.rank, cable.kind, family.name, sold)
            cords.append(PluggedCable(family, sold, ends))
        total, reach = need.trunk + sum(cord.sold.length_m for cord in cords), cable.sold[-1].length_m
        if total > reach:
            fault = Fault(Rule.LENGTH, f"it reaches {reach:g} m, and the channel is {total:g} m")
            return Rejection(candidate.rank, cable.kind, cable.name, fault)
        circuit = PanelCircuit(existing_copper(cable.plugs[0], cable.category), need.trunk)
        channel = Channel(0, (Hop(0, 0, 1), Hop(1, 0, 1)))
        return Solution(candidate.rank, cable.kind, tuple(cords), (channel,), circuits=(circuit,))

    def _sold(self, cable: Cable, meters: float, step: Step) -> Sold | Fault:
        sold = sold_for(cable, meters, any(step in link.stated.ordered for link in self.group.links))
        return Fault(sold.rule, f"it {sold.reason}") if isinstance(sold, Fault) else sold

    def _rank(self, cable: Cable) -> Rank | None:
        """None if the rules do not allow its vendor or medium."""
        vendor, media = self.vendors.get(cable.vendor), self.group.media_ranks.get(cable.kind)
        makers_place = len(self.vendors) if vendor is None else vendor  # tells apart two makers of a pinned number
        if self.pinned:
            vendor, media = PINNED, 0
        elif cable.kind == "twisted-pair" and not self._is_category_wanted(cable):
            return None
        if vendor is None or media is None:
            return None
        watts = sum(inf if plug.max_w is None else plug.max_w for plug in cable.plugs)
        rank = Rank(vendor, media, cable.sold[-1].length_m, watts=watts, breakouts=cable.legs > 1, cables=1)
        return rank._replace(vendors=makers_place)

    def _is_category_wanted(self, cable: Cable) -> bool:
        stated = self.group.links[0].stated
        return (stated if stated.grade or cable.evidence != "generic" else _USUAL_TWISTED_PAIR).admits_grade(cable)

    def _fits(self, cables: tuple[Cable, ...]) -> Iterator[tuple[Cable, tuple[Socket | None, ...] | Fault]]:
        """Cables with their ends' sockets or their fault, for each cage that could take the head."""
        group, heads = self.group, possible_heads(self.lane_maps)
        if not heads:
            fault = Fault(Rule.GROUP, "the links of each cage go to different cages, which no one cable can join")
            yield from ((cable, fault) for cable in _one_of_each(cables))
        for head in heads:
            legs = tuple(dict.fromkeys(cage for n, cage in enumerate(group.cages) if n != head))
            for cable, misfit in self.searches.cables_for_cages(cables, group.cages[head], legs, group.protocol):
                yield cable, misfit or self._sockets(cable, head)

    def _sockets(self, cable: Cable, head: int) -> tuple[Socket | None, ...] | Fault:
        """Follows each link's lanes through the cable, to learn which end goes in which cage."""
        traced = follow_from_head([[Passage(cable)]] * len(self.lane_maps), head, self.lane_maps)
        if isinstance(traced, Fault):
            return traced
        sockets: list[Socket | None] = [Socket(head, 0), *[None] * cable.legs]
        for lane_map, (step,) in zip((lane_map.seen_from(head) for lane_map in self.lane_maps), traced, strict=True):
            if step.to_positions != lane_map.z_positions:
                return Fault(Rule.SHAPE, "the links join their cages' ports crosswise, and its lanes run straight")
            sockets[step.to_end] = Socket(lane_map.z, 0)
        far_devices = [self.group.devices[lane_map.seen_from(head).z] for lane_map in self.lane_maps]
        in_first_phase = {device for device, link in zip(far_devices, self.group.links, strict=True) if not link.later}
        if in_first_phase != set(far_devices):
            return Fault(Rule.PHASE, "it would cover a port that a later phase uses for another device")
        return tuple(sockets)

    def _legs(self, candidate: _Candidate, needs: Sequence[Need]) -> Fault | None:
        racks = {self.group.racks[socket.cage] for socket in candidate.sockets[1:] if socket}
        return short_legs(candidate.cable, max(need.leg for need in needs), len(racks))

    def _past_panels(self, cable: Cable) -> Fault | None:
        trunked = {link.trunked for link in self.group.links}
        if any(each.is_existing for each in trunked):
            return Fault(Rule.PANELS, "it cannot go through the panels on its way")
        if cable.kind == "aoc" and Trunked.MUST in trunked:
            return Fault(Rule.PANELS, "it cannot go through panels, which `parts.structured` asks for")
        return None

    def _channels(self, candidate: _Candidate) -> tuple[Channel, ...]:
        end = {socket.cage: index for index, socket in enumerate(candidate.sockets) if socket}
        hops = (Hop(0, end[lane_map.a], end[lane_map.z]) for lane_map in self.lane_maps)
        return tuple(Channel(link, (hop,)) for link, hop in enumerate(hops))


def _pinned(group: Group) -> tuple[Cable, ...]:
    """The cable that all the group's pins name, if they do: one for each maker that uses its number."""
    if not all(pin.is_one_piece for pin in group.pins):
        return ()
    named = [pin.cables_at(Step.DIRECT) for pin in group.pins]
    narrowest = min(named, key=lambda choices: len(choices[0].sold))
    return tuple(
        cable
        for cable in narrowest
        if cable.kind != "fiber"
        and all(any(other.vendor == cable.vendor and cable.sold[0] in other.sold for other in each) for each in named)
    )


def _one_of_each(cables: tuple[Cable, ...]) -> list[Cable]:
    """The first of each vendor and kind."""
    return list({(cable.vendor, cable.kind): cable for cable in reversed(cables)}.values())
