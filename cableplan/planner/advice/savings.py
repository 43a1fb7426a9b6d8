"""What parts amount to in watts, meters and money, and how advice words it."""

from collections.abc import Iterable
from math import nan
from shlex import quote
from typing import NamedTuple

from cableplan.core.units import format_length
from cableplan.design.resolved import Design
from cableplan.media.solution import Solution
from cableplan.planner.cabling.solution_totals import shares, solution_meters, solution_watts
from cableplan.planner.prices import price_of


class Amounts(NamedTuple):
    """NaN where unknown."""

    watts: float = 0
    meters: float = 0
    money: float = 0

    def times(self, factor: float) -> "Amounts":
        return Amounts._make(factor * value for value in self)

    def less(self, other: "Amounts") -> "Amounts":
        return total((self, other.times(-1)))


def total(amounts: Iterable[Amounts]) -> Amounts:
    return Amounts._make(map(sum, zip(Amounts(), *amounts, strict=True)))


def amounts_of(solution: Solution, design: Design) -> Amounts:
    """Through panels, the lengths and the trunks are only settled later."""
    watts = solution_watts(solution, design.catalog)
    if solution.circuits:
        return Amounts(watts, nan, nan)
    if not design.price_list.lines:
        return Amounts(watts, solution_meters(solution), nan)
    prices = (price_of(design.price_list, share.part, share.sold) for share in shares(solution))
    return Amounts(watts, solution_meters(solution), sum(nan if price is None else price for price in prices))


def flags(settings: Iterable[str]) -> str:
    """Each KEY=VALUE, ready for a shell."""
    return "`" + " ".join(f"--set {quote(setting)}" for setting in settings) + "`"


def effect(saved: Amounts, design: Design, with_meters: bool = False) -> str:
    """Such as "saves 43 m of cable, but adds 3 W"."""
    figures = [(round(saved.watts, 1), f"{round(abs(saved.watts), 1):,.10g} W")]
    if with_meters:
        figures.insert(0, (saved.meters, f"{format_length(abs(saved.meters), design.keys.length_unit)} of cable"))
    money = " ".join([f"{abs(saved.money):,.2f}", *design.price_list.currencies[:1], "at your prices"])
    figures.append((round(saved.money, 2), money))
    # An unknown figure is NaN, and so is in neither.
    saves = " and ".join(text for value, text in figures if value > 0)
    adds = " and ".join(text for value, text in figures if value < 0)
    return ", but ".join(f"{verb} {text}" for verb, text in (("saves", saves), ("adds", adds)) if text)
