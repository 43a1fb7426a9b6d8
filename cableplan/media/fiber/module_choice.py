"""Serving a group at given lengths with one family: each cage gets its best module that reaches.

Each module that is passed over becomes a `Rejection`, with the fault that `reach` found, and goes to `Solver`.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from cableplan.catalog.parts import Module
from cableplan.media.cage_group import Need
from cableplan.media.fiber.harnesses import Harness
from cableplan.media.fiber.reach import CordSetSizer, SizedCordSet
from cableplan.media.solution import (
    Channel,
    Fault,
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


class Offer(NamedTuple):
    """A module that fits a cage, with its vendor's rank there."""

    rank: int
    module: Module


class Family:
    """Modules that differ in reach or vendor but not in signal or connectors, and so take the same cords."""

    def __init__(
        self, media: float, offers: Sequence[Sequence[Offer]], joined: Sequence[tuple[Harness, CordSetSizer]]
    ) -> None:
        self.media = media
        self.offers = offers  # for each cage, best first
        self.joined = joined
        self.harnesses_at: list[list[int]] = [[] for _ in offers]
        for number, (harness, _) in enumerate(joined):
            for cage in {socket.cage for socket in harness.sockets}:
                self.harnesses_at[cage].append(number)

    def outcomes(self, needs: Sequence[Need]) -> Iterator[Outcome]:
        """The family's best solution for these lengths, after the better modules that fall short."""
        needs_by_harness = [tuple(needs[link] for link in harness.links) for harness, _ in self.joined]
        chosen: list[Offer] = []
        for cage, offers in enumerate(self.offers):
            for offer in offers:
                faults = (
                    self._falls_short(offer.module, cage, n, needs_by_harness[n]) for n in self.harnesses_at[cage]
                )
                if not (fault := next(filter(None, faults), None)):
                    chosen.append(offer)
                    break
                yield rejection([offer], self.media, fault)
        if len(chosen) == len(self.offers):
            yield self._solve(chosen, needs_by_harness)

    def _falls_short(self, module: Module, cage: int, number: int, needs: tuple[Need, ...]) -> Fault | None:
        """Tries one module on one harness, with the modules in the other cages left open."""
        harness, sizer = self.joined[number]
        sized = sizer.best(needs, tuple(module if socket.cage == cage else None for socket in harness.sockets))
        if not isinstance(sized, Fault):
            return None
        routed = max(
            need.trunk if inside else need.fiber for need, inside in zip(needs, harness.star.trunked, strict=True)
        )
        is_far = module.longest_reach_m < routed < inf
        return Fault(Rule.LENGTH, f"it reaches {module.longest_reach_m:g} m") if is_far else sized

    def _solve(self, chosen: Sequence[Offer], needs_by_harness: Sequence[tuple[Need, ...]]) -> Outcome:
        modules = tuple(offer.module for offer in chosen)
        cables: list[PluggedCable] = []
        channels: list[Channel] = []
        circuits: list[PanelCircuit] = []
        split_cages: set[int] = set()  # those that take the head of a splitter
        straight_cages: set[int] = set()
        for (harness, sizer), needs in zip(self.joined, needs_by_harness, strict=True):
            sized = sizer.best(needs, tuple(modules[socket.cage] for socket in harness.sockets))
            if isinstance(sized, Fault):
                return rejection(chosen, self.media, sized)
            cord_set = sized.cord_set
            if any(cord.cable.legs > 1 for cord in cord_set.cords):
                split_cages.add(harness.sockets[cord_set.head].cage)
            else:
                straight_cages.update(socket.cage for socket in harness.sockets)
            channels += _channels(harness, sized, len(cables))
            cables += _cables(harness, sized, len(circuits))
            circuits += map(PanelCircuit, cord_set.systems, (sold.length_m for sold in sized.trunks))
        if split_cages & straight_cages:
            reason = "a twin-port module takes all straight cords or all splitters, not one of each"
            return rejection(chosen, self.media, Fault(Rule.OPTICS, reason))
        rank = _rank(chosen, self.media)._replace(
            fibers=sum(len(channel.hops[0].from_positions) for channel in channels),
            watts=sum(map(watts, modules)),
            vendors=sum(offer.rank for offer in chosen),
            breakouts=sum(plugged.cable.legs > 1 for plugged in cables),
            cables=len(cables),
            parts=tuple(module.name for module in modules),
        )
        return Solution(rank, modules[0].signal.light, tuple(cables), tuple(channels), modules, tuple(circuits))


def watts(module: Module) -> float:
    return inf if module.plug.max_w is None else module.plug.max_w


def rejection(offers: Sequence[Offer], media: float, fault: Fault) -> Rejection:
    names = " with ".join(dict.fromkeys(offer.module.name for offer in offers))
    return Rejection(_rank(offers, media), offers[0].module.signal.light, names, fault)


def best_rank(offers: Sequence[Sequence[Offer]], media: float) -> Rank:
    """No outcome of a family of these beats it."""
    return min(_rank([offer], media) for found in offers for offer in found)


def _rank(offers: Sequence[Offer], media: float) -> Rank:
    ranks = [offer.rank for offer in offers]
    return Rank(max(ranks), media, max(offer.module.longest_reach_m for offer in offers))


def _channels(harness: Harness, sized: SizedCordSet, first_cable: int) -> Iterator[Channel]:
    for link, hops, budget in zip(harness.links, sized.cord_set.hops, sized.budgets_db, strict=True):
        yield Channel(link, tuple(hop._replace(cable=first_cable + hop.cable) for hop in hops), budget)


def _cables(harness: Harness, sized: SizedCordSet, first_circuit: int) -> Iterator[PluggedCable]:
    def in_group(end: int | Patch | None) -> Socket | Patch | None:
        if isinstance(end, Patch):
            return Patch(first_circuit + end.circuit, end.side)
        return None if end is None else harness.sockets[end]

    for cord, sold in zip(sized.cord_set.cords, sized.cords, strict=True):
        yield PluggedCable(cord.cable, sold, tuple(map(in_group, cord.ends)))
