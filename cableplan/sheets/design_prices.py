"""A design's price sheet.

Release 0.1 read only a part, a price and a currency. A sheet that is sound in those columns must go on opening, so what
is unclear in its other columns gives a warning. Any other sheet is refused for its faults, as a quote is.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from cableplan.core.codes import SheetCode
from cableplan.core.errors import InputError, Problem, raise_if_any
from cableplan.core.notices import notice
from cableplan.core.prices import PriceLine, PriceList
from cableplan.core.rows import each
from cableplan.sheets import money, price_terms, values
from cableplan.sheets.files import read_grids
from cableplan.sheets.grid import Grid
from cableplan.sheets.locate import Block, find_blocks, no_rows
from cableplan.sheets.price_columns import money_fields
from cableplan.sheets.price_headings import BASIC_PRICES, PRICES
from cableplan.sheets.price_lists import price_blocks, price_lines, with_breaks, with_currencies
from cableplan.sheets.rows import MOST_NAMED, Rows

_COUNTS = ("quantity", "offered_quantity", "minimum", "multiple", "break")


def read_design_prices(path: Path, sheet: str | None = None, encoding: str | None = None) -> PriceList:
    grids = read_grids(path, sheet, encoding)
    try:
        lines, problems = _read_in_full(path, grids)
    except InputError as error:
        if not (basic := _basic_lines(grids)):
            raise
        _warn(error.problems, "Until then, only each row's part, price and currency are read")
        return PriceList(tuple(basic))
    if problems and not _basic_lines(grids):
        raise InputError(problems)
    _warn(problems, "Until then, its price is left out")
    return PriceList(tuple(lines))


def _read_in_full(path: Path, grids: Sequence[Grid]) -> tuple[list[PriceLine], list[Problem]]:
    """The lines of the sound rows, and the faults of the others. A fault of the header is raised."""
    blocks = price_blocks(path, grids)
    problems: list[Problem] = []
    lines = [line for block in blocks for line in _sound_lines(block, path, problems)]
    if not problems and not any(line.names for line in lines):
        raise no_rows(blocks[0], PRICES)
    lines = with_currencies(lines, problems)
    problems += _other_currencies(lines)
    currency = next(iter(PriceList(tuple(lines)).currencies), "")
    return with_breaks([line for line in lines if line.currency == currency], problems), problems


def _sound_lines(block: Block, path: Path, problems: list[Problem]) -> list[PriceLine]:
    kind = replace(block.kind, is_optional=_is_optional)
    rows = Rows(replace(block, kind=kind), problems, in_design=True)
    _drop_unclear_terms(rows)
    lines = list(price_lines(rows, path))
    return [line for line in lines if line.place.line - 1 not in rows.faults]


def _is_optional(field: str, heading: str) -> bool:
    return field in (*_COUNTS, "discount") or (field == "currency" and not BASIC_PRICES.match([heading]))


def _drop_unclear_terms(rows: Rows) -> None:
    """A design needs only a part's price. A column such as `Pack` or `Order` may mean something else in its sheet."""
    for field in _COUNTS:
        rows.drop_unreadable(field, price_terms.lowest, "a quantity is a whole number")
    for field in {"pack", "per", "discount", *money_fields(rows)} & rows.columns.keys():
        if rows.columns[field] != rows.columns["price"] and not any(re.search(r"\d", cell) for cell in rows[field]):
            rows.forget(field)
    if all(price_terms.unit(cell) is None for cell in rows["uom"]):
        rows.forget("uom")
    if rows.is_optional("currency"):
        is_odd = each(rows["currency"], lambda cell: bool(values.stated(cell)) and not money.currencies_in(cell), bool)
        rows.drop(is_odd, "currency", "to name a currency, head the column Currency")


def _other_currencies(lines: Sequence[PriceLine]) -> list[Problem]:
    """A design has no rates to convert with."""
    first, *others = PriceList(tuple(lines)).currencies or [""]
    message = f"and other prices are in {first}; convert them to one"
    return [Problem(line.place, f"is in {line.currency}, {message}") for line in lines if line.currency in others]


def _basic_lines(grids: Sequence[Grid]) -> list[PriceLine]:
    """From the part, price and currency alone. None, unless those give each part one price, all in one currency."""
    problems: list[Problem] = []
    try:
        lines = [line for block in find_blocks(grids, BASIC_PRICES) for line in _basic_lines_of(Rows(block, problems))]
        lines = with_currencies(lines, problems)
        raise_if_any([*problems, *_other_currencies(lines)])
    except InputError:
        return []
    prices = {(line.names[0].casefold(), line.price) for line in lines}
    return lines if len(prices) == len(dict(prices)) else []


def _basic_lines_of(rows: Rows) -> Iterable[PriceLine]:
    rows.keep((rows["part"] != "") & (rows["price"] != ""))
    rows.check_field_counts()
    prices = rows.figures("price", partial(money.amount, marks=money.decimal_marks(rows["price"])))
    in_heading = next(iter(money.currencies_in(rows.heading("price"))), "")
    for row, price in enumerate(prices.tolist()):
        place = rows.grid.place(int(rows.numbers[row]), rows.columns["price"])
        currency = money.currency_of_amount(rows["price"][row]) or money.currency_code(rows["currency"][row])
        if not math.isnan(price):
            yield PriceLine(place, (rows["part"][row],), price, currency=currency or in_heading)


def _warn(problems: Sequence[Problem], outcome: str) -> None:
    for problem in problems[:MOST_NAMED]:
        notice(SheetCode.UNCLEAR_CELL, problem.place, f"{problem.message}. {outcome}")
    if len(problems) > MOST_NAMED:
        message = f"is the first of {len(problems) - MOST_NAMED:,} more such cells. {outcome}"
        notice(SheetCode.UNCLEAR_CELL, problems[MOST_NAMED].place, message)
