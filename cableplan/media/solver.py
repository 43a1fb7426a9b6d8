"""Choosing the best parts for a group: filter, then rank. If nothing passes, finding out what would.

No check is made here: `OnePiece` and `Optics` yield a `Solution` or a `Rejection` for each candidate. The rejections
that rank above the best solution become rows of the `rejections` table. With no solution they all do, and the nearest
miss is also worded in `Choice.miss`, for the links' finding.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import NamedTuple

from cableplan.catalog.forms import GENERIC, MEDIA, light_of
from cableplan.media.cage_group import Group, Link, Need, Trunked
from cableplan.media.fiber.module_candidates import Optics
from cableplan.media.one_piece import OnePiece
from cableplan.media.pins import Pin, Stated, Step
from cableplan.media.port_adapters import Adapted, adapted_sources
from cableplan.media.remedies import remedy_for
from cableplan.media.searches import CatalogSearches
from cableplan.media.solution import PINNED, Outcome, Rejection, Rule, Solution

_PAST_ANY_REACH_M = 1e9  # and small enough that reaches still differ when taken from it


class Choice(NamedTuple):
    solution: Solution | None
    rejections: tuple[Rejection, ...]  # those that ranked above the solution, best first
    miss: str = ""  # if there is no solution: what came nearest, and what would work
    rule: Rule = Rule.GROUP  # and the check that it failed


class Solver:
    """Made once for a group, and then asked for any lengths. `needs` has one for each of its links."""

    def __init__(self, group: Group, searches: CatalogSearches) -> None:
        self.group = group
        self.searches = searches
        self.obstacle = next((fault for link in group.links for fault in _obstacles(link, searches)), "")
        is_direct = not self.obstacle and not group.pinned_adapters
        self.sources = (OnePiece(group, searches), Optics(group, searches)) if is_direct else None

    def choose(self, needs: Sequence[Need]) -> Choice:
        best, rejections = self._rank(needs)
        if best:
            return Choice(best, rejections)
        nearest = self._nearest(rejections, needs)
        rule = nearest.fault.rule if nearest else Rule.PIN if self.obstacle else Rule.GROUP
        remedy = next(self._what_would_work(needs), None) or remedy_for(rule, self.group)
        cause = self._cause(nearest)
        return Choice(None, rejections, f"{cause}{'' if cause.endswith('?') else '.'} {remedy}", rule)

    def best(self, needs: Sequence[Need]) -> Solution | None:
        return self._rank(needs)[0]

    def _rank(self, needs: Sequence[Need]) -> tuple[Solution | None, tuple[Rejection, ...]]:
        """The best solution, and the rejections that beat it in vendor, medium or reach, best first."""
        outcomes: list[Outcome] = []
        if self.sources:
            one_piece, optics = self.sources
            outcomes += one_piece.outcomes(needs)
            outcomes += optics.outcomes(needs, rivals=outcomes)
        if not any(isinstance(outcome, Solution) for outcome in outcomes):
            outcomes = self._through_adapters(needs, outcomes)
        best = min((o for o in outcomes if isinstance(o, Solution)), key=lambda solution: solution.rank, default=None)
        failed = (o for o in outcomes if isinstance(o, Rejection))
        better = dict.fromkeys(r for r in failed if not best or r.rank.preference < best.rank.preference)
        return best, tuple(sorted(better, key=lambda rejection: rejection.rank.preference))

    def _through_adapters(self, needs: Sequence[Need], misses: list[Outcome]) -> list[Outcome]:
        """The outcomes of the first arrangement of adapters that serves, or else these misses and all of theirs."""
        for source in self._adapted:
            outcomes = list(source.outcomes(needs))
            if any(isinstance(outcome, Solution) for outcome in outcomes):
                return outcomes
            misses = [*misses, *outcomes]
        return misses

    @cached_property
    def _adapted(self) -> list[Adapted]:
        return [] if self.obstacle else adapted_sources(self.group, self.searches)

    def _nearest(self, rejections: Sequence[Rejection], needs: Sequence[Need]) -> Rejection | None:
        """One that involves a pinned part, else the one that passed the most checks and came near in length."""
        longest = max(min(need.fiber, need.copper) for need in needs)
        longest = longest if longest == inf else min(longest, _PAST_ANY_REACH_M)
        pinned = [module.name for pin in self.group.pins for at_end in pin.modules for module in at_end]

        def nearness(miss: Rejection) -> tuple[bool, float, float]:
            rule, reach = miss.fault.rule, miss.rank.reach_m
            is_pinned = miss.rank.vendor == PINNED or not set(miss.part.split(" with ")).isdisjoint(pinned)
            # Long enough but for its legs: nearer than any part that is too short.
            if rule == Rule.LEGS and reach >= longest:
                return is_pinned, Rule.LENGTH + 0.5, longest - reach
            # A part with under half the reach is no near miss, however many checks it passed, unless its
            # medium is the stated one.
            is_far_off = self.group.stated_media is None and rule >= Rule.LENGTH and 2 * reach < longest < inf
            return is_pinned, Rule.SHAPE + 0.5 if is_far_off else rule, -abs(reach - longest) * (rule >= Rule.LENGTH)

        return max(rejections, key=nearness, default=None)

    def _cause(self, nearest: Rejection | None) -> str:
        if self.obstacle:
            return self.obstacle
        pins = " and ".join(dict.fromkeys(link.pin.text for link in self.group.links if link.pin.text))
        if nearest:
            lead = f"With the pinned {pins}, the" if pins and pins not in nearest.part else "The"
            return f"{lead} nearest miss is {nearest.part} ({nearest.media}): {nearest.fault.reason}"
        if pins:
            return f"The pinned {pins} cannot serve {'links that share a cage' if self.group.links[1:] else 'it'}"
        if not self.group.media_ranks:
            return "Links that share a cage allow no medium in common"
        media = " or ".join(dict.fromkeys(link.stated.grade for link in self.group.links if link.stated.grade))
        return f"The allowed vendors have no {media or ' or '.join(self.group.media_ranks)} parts for these cages"

    def _what_would_work(self, needs: Sequence[Need]) -> Iterator[str]:
        for change, solver in self._relaxed:
            if solution := solver._rank(needs)[0]:
                parts = [module.name for module in solution.modules] or [solution.cables[0].sold.part]
                names = " with ".join(dict.fromkeys(parts))
                medium, cord = solution.media, solution.cables[0].cable
                if self.group.stated_media and cord.fiber:
                    medium += f", on {cord.fiber} with {cord.connectors[0].type} {cord.connectors[0].polish}"
                yield f"{names} ({medium}) would work if you {change.format(media=solution.media)}"

    @cached_property
    def _relaxed(self) -> list[tuple[str, "Solver"]]:
        """Solvers for the group with one of the user's constraints lifted, and last with several, each worded."""
        solvers, lifted, loosest = [], [], self.group.links
        for change, relax in _RELAXATIONS.items():
            if (links := tuple(map(relax, self.group.links))) != self.group.links:
                solvers.append((change, Solver(replace(self.group, links=links), self.searches)))
                # Changes to `parts.structured` are only tried alone.
                if relax not in (_default_method, _direct):
                    lifted.append(change)
                    loosest = tuple(map(relax, loosest))
        if len(lifted) > 1:
            solvers.append((" and ".join(lifted), Solver(replace(self.group, links=loosest), self.searches)))
        return solvers


def _obstacles(link: Link, searches: CatalogSearches) -> Iterator[str]:
    """What is wrong with a link's pins, whatever parts are tried."""
    pin, stated = link.pin, link.stated
    if stated.misfit:
        yield stated.misfit[0].upper() + stated.misfit[1:]
    if pin.fault:
        yield f"Its pinned part cannot be used: {pin.fault}"
    for name in filter(None, stated.standards):
        if not searches.classes_like(name, 0):
            yield f"No catalog has the optical class {name}"
    media = {module.name: str(module.signal.light) for at_end in pin.modules for module in at_end}
    for cable in pin.cables_at(Step.DIRECT):
        media[cable.name] = light_of(cable.fiber) if cable.fiber else cable.kind
        if cable.category and not stated.admits_grade(cable):
            yield f"The pinned {cable.name} is {cable.category}, and its cable is stated to be {stated.grade}"
    for name, medium in media.items():
        if stated.media and medium not in stated.media:
            yield f"The pinned {name} is {medium}, and its cable is stated to be {' or '.join(stated.media)}"


def _with_rules(link: Link, **keys: object) -> Link:
    return link._replace(rules=link.rules.model_copy(update=keys))


def _any_media(link: Link) -> Link:
    return _with_rules(link, media=tuple(dict.fromkeys((*link.rules.media, *MEDIA))))


def _generic_too(link: Link) -> Link:
    return _with_rules(link, vendors=link.rules.vendors and tuple(dict.fromkeys((*link.rules.vendors, GENERIC))))


def _default_method(link: Link) -> Link:
    keys = link.rules.structured
    return _with_rules(link, structured=keys.model_copy(update={"method": "all-B", "base": None})) if keys else link


def _direct(link: Link) -> Link:
    return link if link.trunked.is_existing else link._replace(trunked=Trunked.NO)


def _unlisted(link: Link) -> Link:
    """Its length stays, since only that is known of its route."""
    return link if link.trunked == Trunked.SPAN else link._replace(stated=Stated(ordered=link.stated.ordered))


_RELAXATIONS: dict[str, Callable[[Link], Link]] = {
    "remove the pin": lambda link: link._replace(pin=Pin()),
    "change the cable that the list states": _unlisted,
    "leave `method` (all-B) and `base` of `parts.structured` at their defaults": _default_method,
    "add {media} to `parts.media`": _any_media,
    "add generic to `parts.vendors`": _generic_too,
    "leave this link out of `parts.structured`": _direct,
}
