"""A verdict and a cost for each part in each quote."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from cableplan.core.errors import Place, raise_if_any, refusal, suggest
from cableplan.core.notices import listening
from cableplan.core.plan_tables import Bom
from cableplan.core.prices import Offer, PriceLine, PriceList, Ware, price_key, purchase, whole_packs
from cableplan.core.tables import counts_of
from cableplan.importing.quotes.currencies import common_currency, rates_into
from cableplan.result.plan import Plan
from cableplan.result.quotes import VERDICTS, Quoted, Quotes, QuoteTotal
from cableplan.result.stamp import draft_notice
from cableplan.result.totals.cost import ware_of
from cableplan.sheets.price_lists import read_price_list

_PART = [Quoted.vendor, Quoted.part]
_ENOUGH = ("ok", "over")


def compare_quotes(
    plan: Plan,
    files: Sequence[Path],
    currency: str,
    rates: Mapping[str, float],
    sheet: str | None = None,
    encoding: str | None = None,
) -> Quotes:
    with listening() as heard:
        quotes = {name: read_price_list(file, sheet, encoding) for name, file in _named(files).items()}
        currency = common_currency(currency, list(quotes.values()), rates, plan.manifest.currency)
        rate_of = rates_into(currency, list(quotes.values()), rates)
    order = _order(plan)
    lines = Quoted.of_rows(
        {Quoted.quote: name} | row for name, quote in quotes.items() for row in _rows(quote, order, rate_of)
    )
    wanted = lines[lines[Quoted.needed] > 0]
    verdicts = wanted.groupby(_PART, sort=False)[Quoted.verdict]
    is_compared = verdicts.transform(lambda found: (found != "missing").any()).astype(bool)
    is_covered = verdicts.transform(lambda found: found.isin(_ENOUGH).any()).astype(bool)
    enough = wanted[wanted[Quoted.verdict].isin(_ENOUGH)]
    totals = [_total(name, quote, lines, wanted[is_compared]) for name, quote in quotes.items()]
    # Of equal prices, the split takes that of the cheapest quote, so as not to open an order for nothing.
    rank = {t["quote"]: n for n, t in enumerate(sorted(totals, key=lambda t: (not t["is_whole"], t["cost"])))}
    ranked = enough.assign(rank=enough[Quoted.quote].map(rank)).sort_values([Quoted.cost, "rank"])
    return Quotes(
        name=plan.name,
        currency=currency,
        rates=dict(rates),
        lines=lines,
        totals=totals,
        unquoted=_parts(wanted[~is_compared]),
        split=lines.loc[ranked.drop_duplicates(_PART).index.sort_values()],
        uncovered=_parts(wanted[is_compared & ~is_covered]),
        notes=[*filter(None, [draft_notice(plan)]), *(finding.message for finding in heard)],
    )


def _named(files: Sequence[Path]) -> dict[str, Path]:
    """Each by the shortest name that tells the files apart."""
    if len({file.resolve() for file in files}) < len(files):
        raise refusal(Place("QUOTE"), "names one file twice; give each quote once")
    namings = ([file.stem for file in files], [file.name for file in files], [file.as_posix() for file in files])
    return dict(zip(next(names for names in namings if len(set(names)) == len(files)), files, strict=True))


def _order(plan: Plan) -> dict[Ware, int]:
    """The pieces to order of each part. Those that the plan has and does not buy need none."""
    needed = dict(plan.bom.groupby([Bom.vendor, Bom.part])[Bom.order_quantity].sum().items())
    return {ware_of(record): int(needed.get((record.vendor, record.part), 0)) for record in plan.manifest.parts}


def _rows(quote: PriceList, order: Mapping[Ware, int], rate_of: Mapping[str, float]) -> Iterator[dict[str, Any]]:
    wares = [ware for ware, needed in order.items() if needed]
    matches = quote.match(wares)
    raise_if_any(matches.unclear)
    sharers = Counter(tuple(lines) for lines in matches.lines)
    left = {lines: _quantity(lines) for lines in sharers}
    for ware, lines in zip(wares, map(tuple, matches.lines), strict=True):
        needed = order[ware]
        row = {Quoted.vendor: ware.vendor, Quoted.part: ware.numbers[0], Quoted.needed: needed}
        if not lines:
            yield row | {Quoted.quoted: 0, Quoted.to_order: 0, Quoted.verdict: "missing"}
            continue
        offers = [line.offer(ware, rate_of[line.currency]) for line in lines]
        bought = purchase(offers, needed)
        in_packs = max(whole_packs(needed, offer.pack) for offer in offers)
        # A family's or class's quantity is dealt out to its parts in order, and the last takes what is over.
        sharers[lines] -= 1
        if (stock := left[lines]) is None:
            quoted = bought.pieces
        else:
            quoted = min(stock, bought.pieces) if sharers[lines] else stock
            left[lines] = stock - quoted
        yield row | {
            Quoted.quoted: quoted,
            Quoted.unit_price: bought.unit_price,
            Quoted.cost: round(bought.cost, 2),
            Quoted.verdict: "short" if quoted < needed else "over" if quoted > in_packs else "ok",
            Quoted.to_order: bought.pieces,
            Quoted.lead_days: max((line.lead_days for line in lines if line.lead_days is not None), default=None),
            Quoted.remark: "; ".join(_remarks(ware, lines, offers, needed)),
        }
    missing = [ware.numbers[0] for ware, lines in zip(wares, matches.lines, strict=True) if not lines]
    yield from _extras(quote, {line for lines in matches.lines for line in lines}, order, missing, rate_of)


def _quantity(lines: Sequence[PriceLine]) -> int | None:
    """Lines on the same terms add up. Price breaks are other prices of the same pieces."""
    by_minimum: Counter[int] = Counter()
    for line in lines:
        if line.quantity is not None:
            by_minimum[line.minimum] += line.quantity
    return max(by_minimum.values(), default=None)


def _remarks(ware: Ware, lines: Sequence[PriceLine], offers: Sequence[Offer], needed: int) -> Iterator[str]:
    own = {price_key(maker + number) for number in ware.numbers for maker in ("", ware.vendor)}
    for offered in dict.fromkeys(line.offered for line in lines if line.offered):
        if price_key(offered) not in (*own, price_key(ware.vendor)):
            yield f"offers {offered} for it, which was not checked"
    if not lines[0].is_number_of(ware):
        yield f"priced as {lines[0].label}"
    if packs := sorted({offer.pack for offer in offers} - {1}):
        yield f"in packs of {' or '.join(map(str, packs))}"
    bought, least = purchase(offers, needed), min(offer.minimum for offer in offers)
    if least > needed:
        yield f"the minimum order is {least:,}"
    if reached := max((offer.minimum for offer in offers if least < offer.minimum <= bought.pieces), default=0):
        yield f"at the price for {reached:,} or more"
    larger = [purchase(offers, offer.minimum) for offer in offers if offer.minimum > bought.pieces]
    if larger and (best := min(larger, key=lambda each: each.cost)).cost < bought.cost:
        yield f"{best.pieces:,} pieces would cost less: {best.cost:,.2f}"


def _extras(
    quote: PriceList, used: set[PriceLine], order: Mapping[Ware, int], missing: list[str], rate_of: Mapping[str, float]
) -> Iterator[dict[str, Any]]:
    by_part: dict[str, list[PriceLine]] = {}
    for line in quote.lines:
        if line not in used:
            by_part.setdefault(price_key(line.label), []).append(line)
    unbought = {price_key(number) for ware, needed in order.items() if not needed for number in ware.numbers}
    for number, lines in enumerate(by_part.values()):
        line = lines[0]
        name = line.names[0] if line.names else line.description
        # Looking for near names is slow, and a whole catalog needs no such help.
        near = suggest(name, missing, " ").strip() if line.names and number < 100 else ""
        why = "the plan has it, and buys none" if price_key(name) in unbought else near
        yield {
            Quoted.vendor: line.maker or line.vendor,
            Quoted.part: name,
            Quoted.needed: 0,
            Quoted.quoted: _quantity(lines) or 0,
            Quoted.unit_price: None if line.per_meter else round(line.price * rate_of[line.currency], 6),
            Quoted.cost: 0,
            Quoted.verdict: "extra",
            Quoted.to_order: 0,
            Quoted.lead_days: line.lead_days,
            Quoted.remark: "; ".join(filter(None, (f"row {line.place.line}", why))),
        }


def _total(name: str, quote: PriceList, lines: pd.DataFrame, compared: pd.DataFrame) -> QuoteTotal:
    own = compared[compared[Quoted.quote] == name]
    return QuoteTotal(
        quote=name,
        currencies=quote.currencies,
        cost=round(float(own[Quoted.cost].sum()), 2),
        is_whole=bool(len(own) and own[Quoted.verdict].isin(_ENOUGH).all()),
        lead_days=int(own[Quoted.lead_days].max()) if own[Quoted.lead_days].notna().any() else None,
        verdicts=counts_of(lines[Quoted.verdict][lines[Quoted.quote] == name], VERDICTS),
    )


def _parts(lines: pd.DataFrame) -> list[str]:
    return list(lines.drop_duplicates(_PART)[Quoted.part])
