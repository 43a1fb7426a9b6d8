"""Reading a price list or a supplier's quote."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from cableplan.core.codes import PartCode
from cableplan.core.errors import Problem, raise_if_any, some
from cableplan.core.notices import notice
from cableplan.core.prices import REQUEST_SHEET, SHARED_SIGNS, PriceLine, PriceList, price_key
from cableplan.core.rows import each
from cableplan.core.tables import Ints, Texts
from cableplan.sheets import money, price_terms, values
from cableplan.sheets.files import read_grids
from cableplan.sheets.grid import Figure, Grid, letter
from cableplan.sheets.locate import Block, find_blocks, no_rows, no_table
from cableplan.sheets.price_columns import PriceColumns, money_fields, note
from cableplan.sheets.price_headings import OTHER_NUMBERS, PRICES
from cableplan.sheets.rows import Rows

_SUM = re.compile(r"(?i)((sub|grand|net|quote|order)[ -]?)?(totals?|sum)\b.*")
_ABOUT_CURRENCY = re.compile(r"(?i)currency|prices|amounts|quoted in")


def read_price_list(path: Path, sheet: str | None = None, encoding: str | None = None) -> PriceList:
    """A row without a price is left out."""
    blocks = price_blocks(path, read_grids(path, sheet, encoding))
    problems: list[Problem] = []
    lines = [line for block in blocks for line in price_lines(Rows(block, problems), path)]
    lines = with_breaks(with_currencies(lines, problems), problems)
    raise_if_any(problems)
    if not any(line.names for line in lines):
        raise no_rows(blocks[0], PRICES)
    return PriceList(tuple(lines))


def price_blocks(path: Path, grids: Sequence[Grid]) -> list[Block]:
    if not (blocks := find_blocks(grids, PRICES)):
        raise no_table(str(path), grids, PRICES)
    return _answered(blocks)


def _answered(blocks: list[Block]) -> list[Block]:
    """Several sheets of procurement.xlsx have prices. The supplier's are in the request, and the buyer's in the BOM."""
    names = {block.header.grid.sheet for block in blocks}
    if REQUEST_SHEET not in names:
        return blocks
    request, bom = ([block for block in blocks if block.header.grid.sheet == name] for name in (REQUEST_SHEET, "BOM"))
    if not bom or any((Rows(block, [])["price"] != "").any() for block in request):
        return request
    notice(PartCode.PRICE_READING, request[0].header.grid.place(), 'has no prices, so those of sheet "BOM" were read')
    return bom


def price_lines(rows: Rows, path: Path) -> Iterator[PriceLine]:
    _settle_item(rows)
    _keep_priced(rows)
    rows.check_field_counts()
    rows.report_unread()
    below = np.setdiff1d(np.arange(rows.header.last + 1, rows.block.end), rows.numbers)
    sums = {field: list(rows.grid.column(rows.columns[field], below)) for field in money_fields(rows)}
    column, currency, lead_days = PriceColumns(rows, sums), _currencies(rows, below, path), _lead_days(rows)
    prices = [column.price, column.per_meter, *(price for _, price in column.breaks)]
    has_only_total = np.isnan(prices).all(axis=0) & (rows["total"] != "")
    note(rows, has_only_total, "price", "gives no price beside the line's total, so the line was left out; give one")
    if not rows.in_design:
        _leave_out_zeros(rows, column)
    for row, number in enumerate(rows.numbers.tolist()):
        cell = defaultdict(str, {field: values.stated(cells[row]) for field, cells in rows.values.items()})
        line = PriceLine(
            place=rows.grid.place(number, rows.columns["price"]),
            names=tuple(dict.fromkeys(filter(None, (cell[field] for field in ("part", *OTHER_NUMBERS))))),
            price=float(np.nan_to_num(column.price[row])),
            per_meter=float(np.nan_to_num(column.per_meter[row])),
            pack=int(column.pack[row]),
            minimum=int(column.minimum[row]),
            quantity=None if math.isnan(column.quantity[row]) else int(column.quantity[row]),
            currency=currency[row],
            lead_days=lead_days[row],
            maker=cell["maker"],
            vendor=cell["vendor"],
            offered=f"{cell['offered_maker']} {cell['offered']}".strip(),
            description=cell["description"],
        )
        if not (math.isnan(column.price[row]) and math.isnan(column.per_meter[row])):
            yield line
        for minimum, price in column.breaks:
            if not math.isnan(price[row]):
                yield line._replace(price=float(price[row]), minimum=max(int(minimum[row]), line.minimum))


def _leave_out_zeros(rows: Rows, column: PriceColumns) -> None:
    """Suppliers write 0, or leave a formula that gives it, for what they do not offer. That must not look cheapest."""
    is_free = np.any([each(rows[field], money.says_free, bool) for field in money_fields(rows)], axis=0)
    is_zero = (np.fmax(column.price, column.per_meter) == 0) & ~is_free
    note(rows, is_zero, "price", 'is 0, so the part counts as not offered; if it costs nothing, write "free"')
    column.price[is_zero] = column.per_meter[is_zero] = np.nan
    for _, price in column.breaks:
        note(rows, price == 0, "price", "has a price break of 0, which was left out")
        price[price == 0] = np.nan


def _settle_item(rows: Rows) -> None:
    """Beside `Family` or `Article`, `Item` is the part, unless it only numbers the lines."""
    if not all(re.fullmatch(r"(\d{1,3}(\.\d*)?)?", cell) or _SUM.fullmatch(cell) for cell in rows["item"]):
        rows.rename("item", "part")
    rows.forget("item")


def _keep_priced(rows: Rows) -> None:
    """Not headings, sums, or the lines that were left unanswered."""
    has_price = np.any([rows[field] != "" for field in money_fields(rows) if field != "total"] or [False], axis=0)
    has_name = np.any([rows[field] != "" for field in ("part", *OTHER_NUMBERS)], axis=0)
    is_sum = ~has_name & (each(rows["description"], lambda cell: not cell or bool(_SUM.fullmatch(cell)), bool))
    has_amount = each(rows["total"], lambda cell: any(money.readings(cell).values()), bool)
    # Freight and tax have no part, and often only a total.
    is_charge = ~has_name & each(rows["price"], lambda cell: not money.readings(cell), bool)
    for row in np.flatnonzero(is_charge & has_amount & ~is_sum):
        message = f'"{rows["description"][row]}" of {rows["total"][row]} is for no part, and is in no total'
        notice(PartCode.PRICE_READING, rows.grid.place(int(rows.numbers[row]), rows.columns["total"]), message)
    rows.keep((has_price | has_amount) & ~is_sum & ~is_charge)
    is_odd = each(rows["uom"], lambda cell: price_terms.unit(cell) is None, bool)
    note(rows, is_odd, "uom", "is no unit of parts, so the line was left out; for a part, write each, pack or meter")
    rows.keep(~is_odd)


def _currencies(rows: Rows, other_rows: Ints, path: Path) -> Texts:
    """For each row, the nearest that is named: in its amounts, its column, the heading, or around the table."""
    found = np.full(len(rows), "", object)
    stated = each(rows["currency"], lambda cell: money.currency_code(values.stated(cell)))
    in_heading = next(iter(money.currencies_in(rows.heading("price"))), "")
    for named in (*(each(rows[field], money.currency_of_amount) for field in money_fields(rows)), stated):
        differs = [bool(one and other and not _agree(one, other)) for one, other in zip(found, named, strict=True)]
        rows.fault(np.array(differs, bool), "price", "is on a row that names two currencies; keep one")
        found = np.where((found == "") | (np.isin(found, list(SHARED_SIGNS)) & (named != "")), named, found)
    if in_heading or not len(rows) or not np.isin(found, ["", *SHARED_SIGNS]).all():
        fallback = in_heading
    else:
        fallback = _remarked_currency(rows, other_rows) or _shown_currency(rows, path)
    return each(found, lambda own: fallback if fallback and (not own or _agree(own, fallback)) else own)


def _agree(one: str, other: str) -> bool:
    return one == other or other in SHARED_SIGNS.get(one, ()) or one in SHARED_SIGNS.get(other, ())


def _remarked_currency(rows: Rows, other_rows: Ints) -> str:
    """As in `All prices in EUR`, or on the row of the total."""
    remarks = (" ".join(rows.grid.row(row)).strip() for row in (*range(rows.header.first), *other_rows[-50:]))
    telling = (text for text in remarks if _ABOUT_CURRENCY.search(text) or _SUM.fullmatch(text))
    named = list(dict.fromkeys(currency for text in telling for currency in money.currencies_in(text)))
    named = [sign for sign in named if not set(SHARED_SIGNS.get(sign, ())) & set(named)]
    return named[0] if len(named) == 1 else ""


def _shown_currency(rows: Rows, path: Path) -> str:
    if not rows.grid.sheet or not isinstance(rows["price"][0], Figure):
        return ""
    return money.currency_of_format(path, rows.grid.sheet, f"{letter(rows.columns['price'])}{rows.numbers[0] + 1}")


def _lead_days(rows: Rows) -> list[int | None]:
    days = each(rows["lead"], lambda cell: price_terms.lead_days(cell, rows.heading("lead")))
    is_dropped = np.equal(days, np.array(None)) & ~each(rows["lead"], values.is_no_figure, bool)
    note(rows, is_dropped, "lead", "is no lead time, and was left out; write it like 6 weeks, 10 days or stock")
    return list(days)


def with_currencies(lines: Sequence[PriceLine], problems: list[Problem]) -> list[PriceLine]:
    """A currency that is written on some lines holds for the others, if it is the only one."""
    named = PriceList(tuple(lines)).currencies
    codes = {sign: [code for code in named if code in shared] for sign, shared in SHARED_SIGNS.items()}
    meant = {sign: found[0] for sign, found in codes.items() if len(found) == 1}
    named = [currency for currency in named if currency not in meant]
    if len(named) > 1:
        message = f"names no currency, and other prices are in {' and '.join(named)}; give it one"
        problems += (Problem(line.place, message) for line in lines if not line.currency)
    meant[""] = named[0] if len(named) == 1 else ""
    return [line._replace(currency=meant.get(line.currency, line.currency)) for line in lines]


def with_breaks(lines: Sequence[PriceLine], problems: list[Problem]) -> list[PriceLine]:
    """A part may have several prices on the same terms only if they fall as its quantity rises. Else it gets none."""
    alike: dict[object, list[int]] = defaultdict(list)
    for row, line in enumerate(lines):
        if line.names:
            maker = price_key(line.maker or line.vendor)
            alike[price_key(line.names[0]), maker, line.pack, line.minimum].append(row)
    read = dict(enumerate(lines))
    for rows in alike.values():
        first, *later = (lines[row] for row in rows)
        others = [line for line in later if _price(line) != _price(first)]
        if others and _fall_with_quantity([first, *later]):
            numbers = some((str(lines[row].place.line) for row in rows), 8)
            notice(PartCode.PRICE_READING, first.place, f"rows {numbers} were read as price breaks of {first.label}")
            for row in rows:
                read[row] = lines[row]._replace(minimum=max(lines[row].quantity or 0, first.minimum), quantity=None)
        elif others:
            for row in rows:
                del read[row]
            remedy = "keep one, or give the quantity from which each holds in a column Min qty"
            problems += (Problem(line.place, f"gives this part a second, different price; {remedy}") for line in others)
    return list(read.values())


def _price(line: PriceLine) -> tuple[float, float, str]:
    return line.price, line.per_meter, line.currency


def _fall_with_quantity(lines: Sequence[PriceLine]) -> bool:
    steps = pairwise(sorted(lines, key=lambda line: line.quantity or 0))
    return all(
        0 < (fewer.quantity or 0) < (more.quantity or 0)
        and fewer.price > more.price
        and fewer.currency == more.currency
        for fewer, more in steps
    )
