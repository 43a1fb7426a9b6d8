"""Serving a group at given lengths with one family: each cage gets its best module that reaches."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from cableplan.catalog.parts import Module
from cableplan.media.fiber.harnesses import Harness
from cableplan.media.fiber.reach import CordSets, Lay
from cableplan.media.problem import Need
from cableplan.media.solution import Channel, Fault, Laid, Outcome, PanelCircuit, Patch, Rank, Rejection, Rule, Solution


class Offer(NamedTuple):
    """A module that fits a cage, with its vendor's rank there."""

    rank: int
    module: Module


class Family:
    def __init__(
        self, media: int, offers: Sequence[Sequence[Offer]], joined: Sequence[tuple[Harness, CordSets]]
    ) -> None:
        self.media = media
        self.offers = offers  # for each cage, best first
        self.joined = joined
        self.at_cage: list[list[int]] = [[] for _ in offers]
        for number, (harness, _) in enumerate(joined):
            for cage in {socket.cage for socket in harness.sockets}:
                self.at_cage[cage].append(number)

    def outcomes(self, needs: Sequence[Need]) -> Iterator[Outcome]:
        """The family's best way to serve these lengths, after the better modules that fall short."""
        spans = [tuple(needs[link] for link in harness.links) for harness, _ in self.joined]
        chosen: list[Offer] = []
        for cage, offers in enumerate(self.offers):
            for offer in offers:
                faults = (self._falls_short(offer.module, cage, n, spans[n]) for n in self.at_cage[cage])
                if not (fault := next(filter(None, faults), None)):
                    chosen.append(offer)
                    break
                yield rejection([offer], self.media, fault)
        if len(chosen) == len(self.offers):
            yield self._solve(chosen, spans)

    def _falls_short(self, module: Module, cage: int, number: int, needs: tuple[Need, ...]) -> Fault | None:
        harness, ways = self.joined[number]
        lay = ways.best(needs, tuple(module if socket.cage == cage else None for socket in harness.sockets))
        if not isinstance(lay, Fault):
            return None
        routed = max(need.trunk if harness.star.wants.structured else need.fiber for need in needs)
        is_far = module.longest_reach_m < routed < inf
        return Fault(Rule.LENGTH, f"it reaches {module.longest_reach_m:g} m") if is_far else lay

    def _solve(self, chosen: Sequence[Offer], spans: Sequence[tuple[Need, ...]]) -> Outcome:
        modules = tuple(offer.module for offer in chosen)
        cables: list[Laid] = []
        channels: list[Channel] = []
        runs: list[PanelCircuit] = []
        heads: dict[bool, set[int]] = {True: set(), False: set()}  # the cages that take splitters, and straight cords
        for (harness, ways), needs in zip(self.joined, spans, strict=True):
            lay = ways.best(needs, tuple(modules[socket.cage] for socket in harness.sockets))
            if isinstance(lay, Fault):
                return rejection(chosen, self.media, lay)
            is_split = any(cord.cable.legs > 1 for cord in lay.way.cords)
            heads[is_split].update(s.cage for n, s in enumerate(harness.sockets) if n == lay.way.head or not is_split)
            channels += _channels(harness, lay, len(cables))
            cables += _cables(harness, lay, len(runs))
            runs += [PanelCircuit(lay.way.plant, sold.length_m) for sold in lay.trunks if lay.way.plant]
        if heads[True] & heads[False]:
            reason = "a twin-port module takes all straight cords or all splitters, not one of each"
            return rejection(chosen, self.media, Fault(Rule.OPTICS, reason))
        rank = _rank(chosen, self.media)._replace(
            fibers=sum(len(channel.hops[0].from_positions) for channel in channels),
            watts=sum(map(watts, modules)),
            vendors=sum(offer.rank for offer in chosen),
            breakouts=sum(laid.cable.legs > 1 for laid in cables),
            cables=len(cables),
            parts=tuple(module.name for module in modules),
        )
        return Solution(rank, modules[0].signal.light, tuple(cables), tuple(channels), modules, tuple(runs))


def watts(module: Module) -> float:
    return inf if module.plug.max_w is None else module.plug.max_w


def rejection(offers: Sequence[Offer], media: int, fault: Fault) -> Rejection:
    names = " with ".join(dict.fromkeys(offer.module.name for offer in offers))
    return Rejection(_rank(offers, media), offers[0].module.signal.light, names, fault)


def _rank(offers: Sequence[Offer], media: int) -> Rank:
    ranks = [offer.rank for offer in offers]
    return Rank(max(ranks), media, max(offer.module.longest_reach_m for offer in offers))


def _channels(harness: Harness, lay: Lay, first_cable: int) -> Iterator[Channel]:
    for link, hops, budget in zip(harness.links, lay.way.hops, lay.budgets_db, strict=True):
        yield Channel(link, tuple(hop._replace(cable=first_cable + hop.cable) for hop in hops), budget)


def _cables(harness: Harness, lay: Lay, first_run: int) -> Iterator[Laid]:
    for cord, sold in zip(lay.way.cords, lay.cords, strict=True):
        ends = (
            Patch(first_run + end.run, end.side)
            if isinstance(end, Patch)
            else None
            if end is None
            else harness.sockets[end]
            for end in cord.ends
        )
        yield Laid(cord.cable, sold, tuple(ends))
