"""Choosing for a group in which an issued plan already has parts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cableplan.catalog.library import Catalog
from cableplan.media.pinned_parts import Pin
from cableplan.media.problem import Group, Need
from cableplan.media.searches import CatalogSearches
from cableplan.media.solution import Fault, Rejection, Rule, Solution
from cableplan.media.solver import Choice, Solver

_INSTALLED = Fault(Rule.BASELINE, "the baseline's parts still pass, and so they stay")


class BaselineSolver:
    """Tries the issued parts, then the issued modules with new cords, and only then chooses afresh."""

    def __init__(self, group: Group, catalog: Catalog, searches: CatalogSearches | None = None) -> None:
        """Solvers that are given the same `searches` of this catalog do not repeat one another's work."""
        searches = searches or CatalogSearches(catalog)
        self.group = group
        self.afresh = Solver(group, searches)
        self.keeping = [Solver(pinned, searches) for pinned in self._pinned()]

    def choose(self, needs: Sequence[Need]) -> Choice:
        fresh = self.afresh.choose(needs)
        kept = next(filter(None, (solver.best(needs) for solver in self.keeping)), None)
        if not kept or (fresh.solution and _parts(fresh.solution) == _parts(kept)):
            return fresh
        if not fresh.solution:
            return Choice(kept, fresh.rejections)
        passed_over = Rejection(fresh.solution.rank, fresh.solution.media, _named(fresh.solution), _INSTALLED)
        return Choice(kept, (*fresh.rejections, passed_over))

    def best(self, needs: Sequence[Need]) -> Solution | None:
        return next(filter(None, (solver.best(needs) for solver in (*self.keeping, self.afresh))), None)

    def _pinned(self) -> Iterator[Group]:
        tried = {self.group.links}
        keeps: list[Callable[[Pin], Pin]] = [lambda pin: pin, _modules_only]
        for keep in keeps:
            links = tuple(
                link if link.pin.text or link.kept.fault else link._replace(pin=keep(link.kept))
                for link in self.group.links
            )
            if links not in tried:
                tried.add(links)
                yield replace(self.group, links=links)


def _modules_only(pin: Pin) -> Pin:
    return Pin(";".join(pin.modules), pin.modules)


def _parts(solution: Solution) -> tuple[object, ...]:
    return solution.modules, [(laid.sold, laid.ends) for laid in solution.cables]


def _named(solution: Solution) -> str:
    names = [*(module.name for module in solution.modules), *(laid.sold.part for laid in solution.cables)]
    return " with ".join(dict.fromkeys(names))
