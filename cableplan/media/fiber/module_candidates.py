"""Finding the families of modules that suit a group's cages and can face one another.

Two kinds of rejection hold at any length: a module that does not fit its cage (`_offers`), and modules that no
cords can join (`_family`). `Solver` picks those for the `rejections` table.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import islice, product
from math import inf
from typing import NamedTuple, get_args

from cableplan.catalog.forms import Light
from cableplan.catalog.models import CageType
from cableplan.catalog.parts import Connector, Module, Signal
from cableplan.media.cage_group import Group, Link, Need, Trunked
from cableplan.media.fiber.harnesses import Harness, harnesses
from cableplan.media.fiber.module_choice import Family, Offer, best_rank, rejection, watts
from cableplan.media.fit import misfit
from cableplan.media.searches import CatalogSearches
from cableplan.media.solution import PINNED, Fault, Outcome, Rank, Rejection, Rule, Solution
from cableplan.media.stated import class_of

_MOST_FAMILIES = 256  # of one signal; only a group with many different models comes near it
_NO_LPO = Fault(Rule.LPO, "it is a linear optic, which `parts.lpo` does not allow")

_OffersBySignal = dict[Signal, dict[tuple[Connector, ...], list[Offer]]]  # and then by connectors


class _CageKind(NamedTuple):
    """Cages that are offered the same modules."""

    cage: CageType
    vendors: frozenset[tuple[str, int]]
    pinned: frozenset[Module]
    lpo: bool
    standards: frozenset[str]  # the classes that a link list names


class _Candidate(NamedTuple):
    """Finding cords for a family is slow, so it is put off until the family has a chance."""

    best_rank: Rank  # no outcome of it beats this
    family: Callable[[], Family | Rejection | None]


class Optics:
    """Finds once which families of modules can serve a group, and then answers for any lengths."""

    def __init__(self, group: Group, searches: CatalogSearches) -> None:
        self.group = group
        self.searches = searches
        self.candidates: list[_Candidate | Rejection] = []
        if any(pin.is_one_piece for pin in group.pins):
            return
        kinds = [self._kind(cage) for cage in range(len(group.cages))]
        self.kinds = list(dict.fromkeys(kinds))
        self.kind_of = [self.kinds.index(kind) for kind in kinds]
        for light in get_args(Light):
            # A pin may name a medium that the rules leave out. It then ranks last.
            is_open = group.pins and group.stated_media is None
            media = group.media_ranks.get(light, len(group.media_ranks) if is_open else None)
            if media is not None:
                offers = [self._offers(kind, light, media) for kind in self.kinds]
                if group.prefers_lpo:
                    self._add_linear_families(offers)
                self._add_families(offers, media)

    def outcomes(self, needs: Sequence[Need], rivals: Iterable[Outcome] = ()) -> list[Outcome]:
        """The misses at any length, and then the outcomes for these. `rivals` are those of other kinds of part."""
        solved = [rival.rank for rival in rivals if isinstance(rival, Solution)]
        misses: list[Outcome] = []
        sized: list[Outcome] = []
        for candidate in self.candidates:
            if isinstance(candidate, Rejection):
                misses.append(candidate)
            elif solved and min(solved).preference < candidate.best_rank.preference:
                continue  # It cannot win, and what ranks below the winner is not recorded as rejected.
            elif isinstance(family := candidate.family(), Rejection):
                misses.append(family)
            elif family:
                outcomes = list(family.outcomes(needs))
                solved += [outcome.rank for outcome in outcomes if isinstance(outcome, Solution)]
                sized += outcomes
        return misses + sized

    def _kind(self, cage: int) -> _CageKind:
        links = self.group.links_at[cage]
        pinned = frozenset(module for link in links for module in link.pin.modules_at(link.a.cage == cage))
        vendors = frozenset(self.group.vendor_ranks([cage]).items())
        standards = frozenset(link.stated.standards[link.a.cage != cage] for link in links) - {""}
        return _CageKind(self.group.cages[cage], vendors, pinned, all(link.rules.lpo for link in links), standards)

    def _add_linear_families(self, offers: Sequence[Sequence[Offer]]) -> None:
        """Linear optics in every cage rank after copper, and before all other light.

        Unless vendors are stated, a maker that has none does not bar generic ones with its other modules.
        """
        linear = [[offer for offer in found if offer.module.lpo or offer.module.built_in] for found in offers]
        if not any(offer.module.lpo for found in linear for offer in found):
            return
        if not any(link.rules.vendors for link in self.group.links):
            linear = [
                [Offer(0, offer.module) for offer in found] if found and found[0].rank > 0 else found
                for found in linear
            ]
        self._add_families(linear, self.group.media_ranks.get("aoc", 0) - 0.5)  # just before AOC

    def _add_families(self, by_kind: Sequence[Sequence[Offer]], media: float) -> None:
        """A family is one signal, with one arrangement of connectors for each kind of cage."""
        offers = list(map(_by_signal, by_kind))
        if not all(offers):
            return
        signals = [signal for signal in offers[0] if all(signal in found for found in offers)]
        if not signals:
            self._note_unequal_lanes(offers, media)
        for signal in signals:
            for offers_by_kind in islice(product(*(found[signal].values() for found in offers)), _MOST_FAMILIES):
                by_cage = [offers_by_kind[kind] for kind in self.kind_of]
                family = cache(partial(_family, self.group, self.searches, by_cage, media))
                self.candidates.append(_Candidate(best_rank(by_cage, media), family))

    def _note_unequal_lanes(self, offers: Sequence[_OffersBySignal], media: float) -> None:
        """No signal suits every cage, so the best module of each kind of cage is named in one rejection."""
        firsts = [min((found[0] for alike in kind.values() for found in alike.values()), key=_order) for kind in offers]
        gbps = self.group.cages[0].mode.gbps
        sides = (
            f"{max(gbps // signal.lane_gbps, 1)} x {signal}"
            for signal in dict.fromkeys(offer.module.signal for offer in firsts)
        )
        fault = Fault(Rule.OPTICS, f"their optical lanes differ: {' against '.join(sides)}")
        self.candidates.append(rejection(firsts, media, fault))

    def _offers(self, kind: _CageKind, light: Light, media: int) -> list[Offer]:
        """The modules that fit a cage, best first. A pinned module displaces the others wherever it fits."""
        vendors = dict(kind.vendors)
        suitable: list[Offer] = []
        misses: list[Rejection] = []
        missed: set[tuple[int, Light]] = set()
        optic = kind.cage.optic
        # A co-packaged port takes only its own optic. What is pinned there is tried in order to say so.
        modules = (
            (optic, *sorted(kind.pinned, key=lambda pinned: pinned.name)) if optic else self.searches.catalog.modules
        )
        for module in modules:
            rank = PINNED if module in kind.pinned else 0 if module is optic else vendors.get(module.vendor)
            if rank is None or (module.signal.light != light and rank != PINNED):
                continue
            if (rank, module.signal.light) in missed and not kind.cage.takes(module.plug):
                continue  # most modules fail this first check, which is never a nearer miss
            barred = _NO_LPO if module.lpo and not kind.lpo and rank != PINNED else None
            fault = misfit(module, module.plug, kind.cage, self.group.protocol) or barred
            if fault := fault or self._other_class(module, kind):
                misses.append(Rejection(Rank(rank, media), module.signal.light, module.name, fault))
                missed.add((rank, module.signal.light))
            else:
                suitable.append(Offer(rank, module))
        suitable = [offer for offer in suitable if offer.rank == PINNED] or suitable
        best = min((offer.rank for offer in suitable), default=inf)
        # Only the nearest miss is worth explaining, and only if its vendor ranks above all that fit.
        if better := [miss for miss in misses if miss.rank.vendor < best and miss.media == light]:
            self.candidates.append(max(better, key=lambda miss: (miss.rank.vendor == PINNED, miss.fault.rule)))
        # Makers share some part numbers, so a pinned one is taken from the best vendor that has it.
        suitable.sort(key=lambda offer: (vendors.get(offer.module.vendor, inf), _order(offer)))
        return [offer for offer in suitable if offer.module.signal.light == light]

    def _other_class(self, module: Module, kind: _CageKind) -> Fault | None:
        for name in sorted(kind.standards):
            if class_of(module) not in self.searches.classes_like(name, kind.cage.mode.gbps):
                return Fault(Rule.OPTICS, f"it is {module.standard}, and the list says {name}")
        return None


def _family(
    group: Group, searches: CatalogSearches, offers: Sequence[Sequence[Offer]], media: float
) -> Family | Rejection | None:
    """`offers` is for each cage. Those of a cage are taken to share their lanes, so the best stands for all."""
    best = [own[0] for own in offers]
    for link in group.links:
        a, z = best[link.a.cage].module, best[link.z.cage].module
        if not link.pin.admits(a, z):
            return None
        if fault := _other_connector(link, a, z):
            return rejection(best, media, fault)
    found = harnesses(group, [offer.module for offer in best])
    if isinstance(found, Fault):
        return rejection(best, media, found)
    searched = [searches.cord_sets_for(harness.star) for harness in found]
    if faults := [result for result in searched if isinstance(result, Fault)]:
        return rejection(best, media, min(faults))
    sizers = [result for result in searched if not isinstance(result, Fault)]
    if _is_parallel_on_span(group, found):
        media += len(group.media_ranks)  # after every other medium
    return Family(media, offers, list(zip(found, sizers, strict=True)))


def _is_parallel_on_span(group: Group, found: Sequence[Harness]) -> bool:
    """A span is taken to end in duplex ports, unless only parallel optics can use it."""
    return any(
        group.links[link].trunked == Trunked.SPAN and star.connectors[lane_map.a].has_pins
        for star, _, links in found
        for link, lane_map in zip(links, star.lane_maps, strict=True)
        if star.connectors[lane_map.z].has_pins
    )


def _by_signal(offers: Sequence[Offer]) -> _OffersBySignal:
    found: _OffersBySignal = defaultdict(lambda: defaultdict(list))
    for offer in offers:
        found[offer.module.signal][offer.module.connectors].append(offer)
    return found


def _other_connector(link: Link, *modules: Module) -> Fault | None:
    stated, ends = link.stated, [module.connectors[0] for module in modules]
    if other := next((end for end in ends if not stated.admits_connector(end)), None):
        return Fault(Rule.CORD, f"it takes {other.type}, and the list says {' and '.join(stated.connectors)}")
    if stated.polish not in ("", *(end.polish for end in ends)):
        return Fault(Rule.MATING, f"it takes {ends[0].polish}, and the list says {stated.polish}")
    return None


def _order(offer: Offer) -> tuple[int, float, float, str]:
    module = offer.module
    return offer.rank, module.longest_reach_m, watts(module), module.name
