"""Choosing for a group in which an issued plan already has parts.

Where the issued parts stay although others would be chosen afresh, those others are rejected under `Rule.BASELINE`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cableplan.media.cage_group import Group, Need
from cableplan.media.pinned_parts import Pin
from cableplan.media.searches import CatalogSearches
from cableplan.media.solution import Fault, Rejection, Rule, Solution
from cableplan.media.solver import Choice, Solver

_INSTALLED = Fault(Rule.BASELINE, "the baseline's parts still pass, and so they stay")


class BaselineSolver:
    """Tries the issued parts, then the issued modules with new cords, and only then chooses afresh."""

    def __init__(self, group: Group, searches: CatalogSearches) -> None:
        self.group = group
        self.afresh = Solver(group, searches)
        self.with_issued_parts = [Solver(pinned, searches) for pinned in self._pinned_groups()]

    def choose(self, needs: Sequence[Need]) -> Choice:
        fresh = self.afresh.choose(needs)
        issued = next(filter(None, (solver.best(needs) for solver in self.with_issued_parts)), None)
        if not issued or (fresh.solution and _parts(fresh.solution) == _parts(issued)):
            return fresh
        if not fresh.solution:
            return Choice(issued, fresh.rejections)
        passed_over = Rejection(fresh.solution.rank, fresh.solution.media, _named(fresh.solution), _INSTALLED)
        return Choice(issued, (*fresh.rejections, passed_over))

    def best(self, needs: Sequence[Need]) -> Solution | None:
        return next(filter(None, (solver.best(needs) for solver in (*self.with_issued_parts, self.afresh))), None)

    def _pinned_groups(self) -> Iterator[Group]:
        """The group with its issued parts pinned, then with only their modules. The user's own pins come first."""
        tried = {self.group.links}
        narrowings: list[Callable[[Pin], Pin]] = [lambda pin: pin, _modules_only]
        for narrow in narrowings:
            links = tuple(
                link if link.pin.text or link.baseline_pin.fault else link._replace(pin=narrow(link.baseline_pin))
                for link in self.group.links
            )
            if links not in tried:
                tried.add(links)
                yield replace(self.group, links=links)


def _modules_only(pin: Pin) -> Pin:
    return Pin(";".join(pin.modules), pin.modules)


def _parts(solution: Solution) -> tuple[object, ...]:
    return solution.modules, [(plugged.sold, plugged.ends) for plugged in solution.cables]


def _named(solution: Solution) -> str:
    names = [*(module.name for module in solution.modules), *(plugged.sold.part for plugged in solution.cables)]
    return " with ".join(dict.fromkeys(names))
