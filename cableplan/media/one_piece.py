"""Serving a whole group with one DAC, ACC, AEC, AOC or twisted-pair cable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from cableplan.catalog.forms import pathway_of
from cableplan.catalog.parts import Cable
from cableplan.media.fit import misfit
from cableplan.media.problem import Group, Lengths
from cableplan.media.solution import Fault, Hop, Laid, Outcome, Rank, Rejection, Rule, Socket, Solution
from cableplan.media.stars import Span, possible_heads, thread


@dataclass(frozen=True)
class _Fitting:
    rank: Rank
    cable: Cable
    sockets: tuple[Socket | None, ...]


class OnePiece:
    """Finds once which cables fit a group, and then answers for any lengths."""

    def __init__(self, group: Group, cables: Sequence[Cable]) -> None:
        self.group = group
        self.spans = [
            Span(n, Socket(link.a.cage, 0), group.lanes(link.a), Socket(link.z.cage, 0), group.lanes(link.z))
            for n, link in enumerate(group.links)
        ]
        self.heads = possible_heads(self.spans)
        self.fittings: list[_Fitting] = []
        misses: dict[tuple[int, int], Rejection] = {}
        for cable in cables:
            rank = None if cable.kind == "fiber" else self._rank(cable)
            if rank is None:
                continue
            result = self._fit(cable)
            if not isinstance(result, Fault):
                self.fittings.append(_Fitting(rank, cable, result))
            elif rank[:2] not in misses or result.rule > misses[rank[:2]].fault.rule:
                misses[rank[:2]] = Rejection(rank, cable.kind, cable.name, result)
        # Most cables are for other cages altogether; only the nearest of a vendor's medium is worth explaining.
        fitted = {fitting.rank[:2] for fitting in self.fittings}
        self.misses = [miss for key, miss in misses.items() if key not in fitted]

    def outcomes(self, lengths: Lengths) -> Iterator[Outcome]:
        yield from self.misses
        for fitting in self.fittings:
            cable = fitting.cable
            needed = max(getattr(lengths, pathway_of(cable.kind)))
            pinned = [sold for sold in cable.sold if sold.part.casefold() in self.group.pinned]
            choices = pinned or cable.sold
            sold = next((sold for sold in choices if sold.length_m >= needed), None)
            if sold:
                rank = fitting.rank._replace(reach_m=sold.length_m, parts=(sold.part,))
                yield Solution(rank, cable.kind, (Laid(cable, sold, fitting.sockets),), self._hops(fitting.sockets))
            else:
                longest = choices[-1].length_m
                reason = f"it is {'only' if pinned else 'sold up to'} {longest:g} m long"
                fault = Fault(Rule.LENGTH, "no tray may carry it there" if needed == inf else reason)
                yield Rejection(fitting.rank._replace(reach_m=longest), cable.kind, cable.name, fault)

    def _rank(self, cable: Cable) -> Rank | None:
        group = self.group
        vendor, media = group.vendor_rank(cable.vendor, *range(len(group.cages))), group.media_rank(cable.kind)
        if group.pinned:
            names = {cable.name.casefold(), *(sold.part.casefold() for sold in cable.sold)}
            vendor, media = (0, 0) if group.pinned <= names else (None, None)
        if vendor is None or media is None:
            return None
        watts = sum(inf if plug.max_w is None else plug.max_w for plug in cable.plugs)
        return Rank(vendor, media, cable.sold[-1].length_m, watts=watts, breakouts=cable.legs > 1, cables=1)

    def _fit(self, cable: Cable) -> tuple[Socket | None, ...] | Fault:
        group = self.group
        if not self.heads:
            return Fault(Rule.GROUP, "the links of each cage go to different cages, which no one cable can join")
        faults = []
        for head in self.heads:
            plugs = [cable.plugs[0 if cage == head.cage else 1] for cage in range(len(group.cages))]
            misfits = [misfit(cable, plug, cage, group.protocol) for plug, cage in zip(plugs, group.cages, strict=True)]
            result = min(filter(None, misfits), default=None) or thread(
                cable, head, self.spans, group.racks, Rule.SHAPE
            )
            if not isinstance(result, Fault):
                return result
            faults.append(result)
        return max(faults)

    def _hops(self, sockets: tuple[Socket | None, ...]) -> tuple[Hop, ...]:
        return tuple(Hop(span.link, 0, sockets.index(span.a), sockets.index(span.z)) for span in self.spans)
