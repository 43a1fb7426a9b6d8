"""Choosing the best way to serve a group: filter, then rank."""

from dataclasses import dataclass

from cableplan.catalog.library import Catalog
from cableplan.media.one_piece import OnePiece
from cableplan.media.optics import Optics
from cableplan.media.problem import Group, Lengths
from cableplan.media.solution import Rejection, Solution


@dataclass(frozen=True)
class Choice:
    solution: Solution | None
    rejections: tuple[Rejection, ...]  # those that ranked above the solution, best first
    miss: str = ""  # if there is no solution, what came nearest


class Solver:
    def __init__(self, group: Group, catalog: Catalog) -> None:
        self.group = group
        self.sources = (OnePiece(group, catalog.cables), Optics(group, catalog))

    def choose(self, lengths: Lengths) -> Choice:
        outcomes = [outcome for source in self.sources for outcome in source.outcomes(lengths)]
        best = min((o for o in outcomes if isinstance(o, Solution)), key=lambda solution: solution.rank, default=None)
        failed = dict.fromkeys(o for o in outcomes if isinstance(o, Rejection))
        rejections = sorted((r for r in failed if not best or r.rank[:3] < best.rank[:3]), key=lambda r: r.rank[:3])
        return Choice(best, tuple(rejections), "" if best else self._nearest_miss(rejections))

    def _nearest_miss(self, rejections: list[Rejection]) -> str:
        pinned = [miss for miss in rejections if miss.rank.vendor < 0]
        if not rejections:
            rules = self.group.rules
            if self.group.pinned:
                return (
                    f"The pinned {', '.join(sorted({link.pinned for link in self.group.links} - {''}))} cannot serve it"
                )
            return f"No catalog has {' or '.join(rules.media)} parts by {' or '.join(rules.vendors or ['its makers'])}"
        miss = max(pinned or rejections, key=lambda miss: (miss.fault.rule, miss.reach_m))
        return f"The nearest miss is {miss.part} ({miss.media}): {miss.fault.reason}"
