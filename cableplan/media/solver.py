"""Choosing the best way to serve a group: filter, then rank."""

from dataclasses import dataclass

from cableplan.catalog.library import Catalog
from cableplan.media.one_piece import OnePiece
from cableplan.media.optics import Optics
from cableplan.media.problem import Group, Lengths
from cableplan.media.solution import Rejection, Rule, Solution

_ALLOW_MORE = "Allow more `parts.media` or `parts.vendors`"
_REMEDIES = {
    Rule.LENGTH: f"{_ALLOW_MORE}, or shorten the run",
    Rule.LEGS: "Choose `per_rack`, `hosts_per_unit` or `uplink_speed` so that each breakout serves one rack",
    Rule.OPTICS: "Give both ends a mode with the same lane rate, allow more parts, or add one with `parts.catalogs`",
}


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
        if not rejections:
            if self.group.pinned:
                names = ", ".join(sorted({link.pinned for link in self.group.links} - {""}))
                return f"The pinned {names} cannot serve it. Pin another part, or none"
            rules = self.group.rules
            makers = " or ".join(rules.vendors or ["its makers"])
            return f"No catalog has {' or '.join(rules.media)} parts by {makers}. {_ALLOW_MORE}"
        pinned = [miss for miss in rejections if miss.rank.vendor < 0]
        miss = max(
            pinned or rejections,
            key=lambda miss: (miss.fault.rule, miss.fault.rule == Rule.LENGTH and miss.rank.reach_m),
        )
        remedy = _REMEDIES.get(miss.fault.rule, f"{_ALLOW_MORE}, or add a part with `parts.catalogs`")
        return f"The nearest miss is {miss.part} ({miss.media}): {miss.fault.reason}. {remedy}"
