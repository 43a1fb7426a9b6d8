"""Suppliers' quotes, set beside a plan's order."""

from dataclasses import dataclass
from typing import Any, TypedDict

import pandas as pd

from cableplan.core.tables import Table, number, records, text, whole

VERDICTS = {
    "ok": "quoted in the quantity needed, or in the packs that hold it",
    "short": "fewer are quoted than are needed",
    "over": "more are quoted than the packs needed",
    "missing": "needed, and not quoted",
    "extra": "quoted, and not needed",
}


class Quoted(Table):
    """A part in a quote, or missing from it."""

    quote = text("The quote: its file's name.")
    vendor = text("The part's maker, or `generic`.")
    part = text("Its part number.")
    needed = whole("The pieces to order, with spares.")
    quoted = whole("The pieces that the quote is for.")
    unit_price = number("Of one piece, in the currency of the comparison.")
    cost = number("Of the whole packs needed, and no fewer than the minimum order.")
    verdict = text("ok, short, over, missing or extra.")
    to_order = whole("The pieces that `cost` is for.")
    lead_days = number("The lead time.")
    remark = text("Packs, minimum orders, price breaks and substitutes.")


class QuoteTotal(TypedDict):
    quote: str
    currencies: list[str]  # as it was written
    cost: float  # of the needed parts that it quotes
    is_whole: bool  # whether it has enough of every part that any quote has
    lead_days: int | None  # the longest that it states
    verdicts: dict[str, int]


@dataclass(frozen=True)
class Quotes:
    name: str  # the plan's
    currency: str
    rates: dict[str, float]
    lines: pd.DataFrame  # Quoted
    totals: list[QuoteTotal]
    unquoted: list[str]  # the parts that are in no quote, and so in no total
    split: pd.DataFrame  # of `lines`, the cheapest for each part that some quote has enough of
    uncovered: list[str]  # the parts of which every quote is short
    notes: list[str]

    @property
    def cheapest(self) -> QuoteTotal | None:
        return min((total for total in self.totals if total["is_whole"]), key=lambda t: t["cost"], default=None)

    @property
    def split_cost(self) -> float:
        return round(float(self.split[Quoted.cost].sum()), 2)

    @property
    def has_differences(self) -> bool:
        return bool((self.lines[Quoted.verdict] != "ok").any())

    def money(self, amount: float) -> str:
        return f"{self.currency} {amount:,.2f}".strip()

    def conclusions(self) -> list[tuple[str, str]]:
        """For people."""
        best = self.cheapest
        whole = f"{best['quote']}, {self.money(best['cost'])}" if best else "none; each is short of some part"
        shares = self.split.groupby(Quoted.quote, sort=False)[Quoted.cost].sum()
        split = f"{self.money(self.split_cost)}: " + ", ".join(f"{name} {cost:,.2f}" for name, cost in shares.items())
        if best and round(best["cost"] - self.split_cost, 2) > 0:
            split += f". It saves {self.money(best['cost'] - self.split_cost)}"
        rows = [
            ("Cheapest whole quote", whole),
            ("Cheapest split", split if len(shares) else "none"),
            ("Short in every quote, and not in the split", ", ".join(self.uncovered)),
            ("In no quote, and in no total", ", ".join(self.unquoted)),
        ]
        return [row for row in rows if row[1]]

    def as_json(self) -> dict[str, Any]:
        best = self.cheapest
        return {
            "name": self.name,
            "currency": self.currency,
            "rates": self.rates,
            "quotes": self.totals,
            "cheapest_whole": best and {"quote": best["quote"], "cost": best["cost"]},
            "cheapest_split": {"cost": self.split_cost, "lines": records(self.split), "uncovered": self.uncovered},
            "unquoted": self.unquoted,
            "lines": records(self.lines),
            "notes": self.notes,
        }
