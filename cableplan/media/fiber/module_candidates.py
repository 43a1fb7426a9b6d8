"""Finding the families of modules that suit a group's cages and can face one another.

Rejections that hold at any length gather in `Optics.misses`: a module that does not fit its cage (`_offers`), and
modules that no cords can join (`_add_family`). `Solver` picks those for the `rejections` table.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import inf
from typing import NamedTuple, get_args

from cableplan.catalog.forms import Light
from cableplan.catalog.models import CageType
from cableplan.catalog.parts import Connector, Signal
from cableplan.media.cage_group import Group, Need
from cableplan.media.fiber.harnesses import harnesses
from cableplan.media.fiber.module_choice import Family, Offer, rejection, watts
from cableplan.media.fit import goes_in, misfit
from cableplan.media.searches import CatalogSearches
from cableplan.media.solution import PINNED, Fault, Outcome, Rank, Rejection, Rule, Solution

_MOST_FAMILIES = 256  # of one signal; only a group with many different models comes near it
_NO_LPO = Fault(Rule.LPO, "it is a linear optic, which `parts.lpo` does not allow")

_OffersBySignal = dict[Signal, dict[tuple[Connector, ...], list[Offer]]]  # and then by connectors


class _CageKind(NamedTuple):
    """Cages that are offered the same modules."""

    cage: CageType
    vendors: frozenset[tuple[str, int]]
    pinned: frozenset[str]
    lpo: bool


class Optics:
    """Finds once which families of modules can serve a group, and then answers for any lengths."""

    def __init__(self, group: Group, searches: CatalogSearches) -> None:
        self.group = group
        self.searches = searches
        self.misses: list[Rejection] = []
        self.families: list[Family] = []
        if any(pin.is_one_piece for pin in group.pins):
            return
        kinds = [self._kind(cage) for cage in range(len(group.cages))]
        self.kinds = list(dict.fromkeys(kinds))
        self.kind_of = [self.kinds.index(kind) for kind in kinds]
        for light in get_args(Light):
            # A pin may name a medium that the rules leave out. It then ranks last.
            media = group.media_ranks.get(light, len(group.media_ranks) if group.pins else None)
            if media is not None:
                self._add_families(light, media)

    def outcomes(self, needs: Sequence[Need]) -> Iterator[Outcome]:
        yield from self.misses
        solved: list[Rank] = []
        for family in self.families:
            if solved and min(solved).preference < family.best_rank.preference:
                continue  # It cannot win, and what ranks below the winner is not recorded as rejected.
            for outcome in family.outcomes(needs):
                if isinstance(outcome, Solution):
                    solved.append(outcome.rank)
                yield outcome

    def _kind(self, cage: int) -> _CageKind:
        links = self.group.links_at[cage]
        pinned = frozenset(link.pin.modules[0 if link.a.cage == cage else -1] for link in links if link.pin.modules)
        vendors = frozenset(self.group.vendor_ranks([cage]).items())
        return _CageKind(self.group.cages[cage], vendors, pinned, all(link.rules.lpo for link in links))

    def _add_families(self, light: Light, media: int) -> None:
        """A family is one signal, with one arrangement of connectors for each kind of cage."""
        offers = [self._offers(kind, light, media) for kind in self.kinds]
        if not all(offers):
            return
        signals = [signal for signal in offers[0] if all(signal in found for found in offers)]
        if not signals:
            self._note_unequal_lanes(offers, media)
        for signal in signals:
            for offers_by_kind in islice(product(*(found[signal].values() for found in offers)), _MOST_FAMILIES):
                self._add_family([offers_by_kind[kind] for kind in self.kind_of], media)

    def _note_unequal_lanes(self, offers: Sequence[_OffersBySignal], media: int) -> None:
        """No signal suits every cage, so the best module of each kind of cage is named in one rejection."""
        firsts = [min((found[0] for alike in kind.values() for found in alike.values()), key=_order) for kind in offers]
        gbps = self.group.cages[0].mode.gbps
        sides = (
            f"{max(gbps // signal.lane_gbps, 1)} x {signal}"
            for signal in dict.fromkeys(offer.module.signal for offer in firsts)
        )
        self._miss(firsts, media, Fault(Rule.OPTICS, f"their optical lanes differ: {' against '.join(sides)}"))

    def _add_family(self, offers: Sequence[Sequence[Offer]], media: int) -> None:
        """`offers` is for each cage. Those of a cage are taken to share their lanes, so the best stands for all."""
        best = [found[0] for found in offers]
        names = [offer.module.name for offer in best]
        for link in self.group.links:
            ends = (names[link.a.cage], names[link.z.cage])
            if link.pin.modules not in ((), ends, ends[:1], ends[1:]):
                return
        found = harnesses(self.group, [offer.module for offer in best])
        if isinstance(found, Fault):
            self._miss(best, media, found)
            return
        searched = [self.searches.cord_sets_for(harness.star) for harness in found]
        if faults := [result for result in searched if isinstance(result, Fault)]:
            self._miss(best, media, min(faults))
        else:
            sizers = [result for result in searched if not isinstance(result, Fault)]
            self.families.append(Family(media, offers, list(zip(found, sizers, strict=True))))

    def _miss(self, offers: Sequence[Offer], media: int, fault: Fault) -> None:
        self.misses.append(rejection(offers, media, fault))

    def _offers(self, kind: _CageKind, light: Light, media: int) -> _OffersBySignal:
        """The modules that fit a cage, best first. A pinned module displaces the others wherever it fits."""
        vendors = dict(kind.vendors)
        suitable: list[Offer] = []
        misses: list[Rejection] = []
        missed: set[tuple[int, Light]] = set()
        for module in self.searches.catalog.modules:
            rank = PINNED if module.name in kind.pinned else vendors.get(module.vendor)
            if rank is None or (module.signal.light != light and rank != PINNED):
                continue
            if (rank, module.signal.light) in missed and not goes_in(module.plug, kind.cage):
                continue  # most modules fail this first check, which is never a nearer miss
            barred = _NO_LPO if module.lpo and not kind.lpo and rank != PINNED else None
            if fault := misfit(module, module.plug, kind.cage, self.group.protocol) or barred:
                misses.append(Rejection(Rank(rank, media), module.signal.light, module.name, fault))
                missed.add((rank, module.signal.light))
            else:
                suitable.append(Offer(rank, module))
        suitable = [offer for offer in suitable if offer.rank == PINNED] or suitable
        best = min((offer.rank for offer in suitable), default=inf)
        # Only the nearest miss is worth explaining, and only if its vendor ranks above all that fit.
        if better := [miss for miss in misses if miss.rank.vendor < best and miss.media == light]:
            self.misses.append(max(better, key=lambda miss: (miss.rank.vendor == PINNED, miss.fault.rule)))
        offers: _OffersBySignal = defaultdict(lambda: defaultdict(list))
        # Makers share some part numbers, so a pinned one is taken from the best vendor that has it.
        for offer in sorted(suitable, key=lambda offer: (vendors.get(offer.module.vendor, inf), _order(offer))):
            if offer.module.signal.light == light:
                offers[offer.module.signal][offer.module.connectors].append(offer)
        return offers


def _order(offer: Offer) -> tuple[int, float, float, str]:
    module = offer.module
    return offer.rank, module.longest_reach_m, watts(module), module.name
