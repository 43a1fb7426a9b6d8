"""Price lists and quotes."""

import math
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.core.errors import Problem, raise_if_any
from cableplan.core.rows import each
from cableplan.core.tables import number, text
from cableplan.sheets import values
from cableplan.sheets.files import read_grids
from cableplan.sheets.grid import Figure
from cableplan.sheets.headings import Kind, Vocabulary
from cableplan.sheets.locate import find_blocks, no_rows, no_table
from cableplan.sheets.rows import FromSheet, Rows, place_of

_VOCABULARY = Vocabulary(
    {
        "part": (
            "part pn mpn mfrpart mfgpart manufacturerpart partcode",
            "sku opn",
            "model product productcode",
            "item",
        ),
        "price": (
            "netprice unitnetprice netunitprice yourprice",
            "unitprice priceeach priceperunit priceunit each",
            "price",
            "unitcost costeach cost",
            "listprice unitlistprice msrp",
        ),
        "currency": ("currency ccy",),
    }
)
PRICES = Kind("prices", ("part", "price"), _VOCABULARY.match)
_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩]|[A-Za-z]{3}|kr\.?|zł"
_AMOUNT = re.compile(
    rf"({_CURRENCY})? ?(\d[\d.,' \N{{RIGHT SINGLE QUOTATION MARK}}]{{0,20}}?|\.\d+)(?:[.,]-)? ?({_CURRENCY})?"
)
_CODES = {"€": "EUR", "£": "GBP", "US$": "USD", "₹": "INR", "₩": "KRW"}
_SHARED_SIGNS = {"$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"), "¥": ("JPY", "CNY")}
_WRITTEN_WITH = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?"),
    ",": re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?"),
}


class SheetPrices(FromSheet):
    """The price of one of a part."""

    part = text("Its part number, or a device's model.")
    price = number("Its price.")
    currency = text("The currency of the whole sheet, as a code or a sign; empty if it names none.")


def read_prices(path: Path, sheet: str | None = None) -> pd.DataFrame:
    """SheetPrices, each part once. A part without a price is left out."""
    grids = read_grids(path, sheet)
    problems: list[Problem] = []
    if not (blocks := find_blocks(grids, PRICES)):
        raise no_table(str(path), grids, PRICES)
    frames = [_prices(Rows(block, problems)) for block in blocks]
    raise_if_any(problems)
    prices = SheetPrices.concat(frames).dropna(subset=SheetPrices.price).reset_index(drop=True)
    if prices.empty:
        raise no_rows(blocks[0], PRICES)
    prices[SheetPrices.currency] = pd.Series([_one_currency(prices)] * len(prices), dtype=object)
    part = pd.Series(values.folded(prices[SheetPrices.part].to_numpy()))
    differs = prices[SheetPrices.price] != prices[SheetPrices.price].groupby(part).transform("first")
    raise_if_any(
        Problem(place_of(prices, row, SheetPrices.price), "gives this part a second, different price; keep one")
        for row in np.flatnonzero(differs).tolist()
    )
    return prices[~part.duplicated()].reset_index(drop=True)


def _prices(rows: Rows) -> pd.DataFrame:
    rows.keep((rows["part"] != "") & (rows["price"] != ""))  # not headings, shipping or tax
    rows.check_field_counts()
    in_heading = re.search(r"[A-Z]{0,2}[$€£¥₹₩]|(?<=[(\[])[A-Z]{3}(?=[)\]])", rows.heading("price"))
    stated = np.where(rows["currency"] != "", rows["currency"], in_heading[0] if in_heading else rows.unit("price"))
    own = each(rows["price"], lambda cell: (found[1] or found[3] or "") if (found := _AMOUNT.fullmatch(cell)) else "")
    return SheetPrices.frame(
        {
            SheetPrices.part: rows.read("part", values.name),
            SheetPrices.price: rows.figures("price", partial(_amount, marks=_decimal_marks(rows["price"]))),
            SheetPrices.currency: each(np.where(own != "", own, stated), lambda c: _CODES.get(c, c.upper())),
            **rows.origin(),
        }
    )


def _readings(text: str) -> dict[str, float]:
    """The amount, for each decimal mark that it could be written with."""
    found = _AMOUNT.fullmatch(text)
    digits = re.sub(r"[^\d.,]", "", found[2]) if found else "?"
    return {
        mark: float(re.sub(rf"[^\d{mark}]", "", digits).replace(",", "."))
        for mark, pattern in _WRITTEN_WITH.items()
        if pattern.fullmatch(digits)
    }


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    """Those that some amount in the column can only be read with. A dollar or pound sign goes with a point."""
    typed = [cell for cell in cells if not isinstance(cell, Figure)]
    marks = {next(iter(found)) for found in map(_readings, typed) if len(found) == 1}
    return marks or {"." for cell in typed if cell.startswith(("$", "£", "US$")) and "," in cell}


def _amount(text: str, marks: set[str]) -> float:
    if values.is_no_figure(text) or text.casefold() in ("call", "poa", "tbq", "on request"):
        return math.nan
    found = _readings(text)
    if isinstance(text, Figure) and "." in found:
        return found["."]
    amounts = set(found.values())
    if len(amounts) > 1 and len(marks) == 1:
        amounts = {found[mark] for mark in marks}
    if len(amounts) > 1:
        raise ValueError(f'"{text}" could mean {min(amounts):g} or {max(amounts):g}; write it with two decimals')
    if not amounts:
        raise ValueError(f'cannot read "{text}" as a price; write it like 1250.00, or leave the cell empty')
    return amounts.pop()


def _one_currency(prices: pd.DataFrame) -> str:
    written = prices[SheetPrices.currency].to_numpy()
    named = [currency for currency in pd.unique(written) if currency]
    named = [sign for sign in named if not set(_SHARED_SIGNS.get(sign, ())) & set(named)]
    raise_if_any(
        Problem(
            place_of(prices, int(np.argmax(written == other)), SheetPrices.price),
            f"is in {other}, and other prices are in {named[0]}; convert them to one currency",
        )
        for other in named[1:]
    )
    return str(named[0]) if named else ""
