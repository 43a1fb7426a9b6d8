"""Amounts and currencies, as price lists write them."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from warnings import catch_warnings
from zipfile import BadZipFile

from cableplan.sheets import values
from cableplan.sheets.grid import Figure

_SIGN = r"[A-Z]{0,2}[$€£¥₹₩]"
_CURRENCY = rf"{_SIGN}|[A-Za-z]{{3}}|(?i:euros?)|kr\.?|zł"
_AMOUNT = re.compile(
    rf"({_CURRENCY})? ?(\d[\d.,' \N{{RIGHT SINGLE QUOTATION MARK}}]{{0,20}}?|\.\d+)(?:[.,]-)? ?({_CURRENCY})?"
)
_CODES = {
    **{"€": "EUR", "EURO": "EUR", "EUROS": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "RMB": "CNY", "ZŁ": "PLN"},
    **{"US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "S$": "SGD", "HK$": "HKD"},
}
# In running text, any three capitals could be a word such as VAT. So only these count there.
_COMMON = "USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|NZD|SGD|HKD|INR|KRW|TWD|SEK|NOK|DKK|PLN|CZK|AED|SAR|ILS|BRL|MXN|ZAR"
_NAMED = re.compile(rf"{_SIGN}|(?<![A-Za-z])(?i:{_COMMON}|euros?)(?![A-Za-z])")
_WRITTEN_WITH = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?"),
    ",": re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?"),
}
_NO_PRICE = ("call", "poa", "tbq", "on request", "no bid", "no quote", "not quoted", "not offered")


def currency_code(written: str) -> str:
    code = written.upper().removesuffix(".")
    return _CODES.get(code, code)


def currency_of_amount(text: str) -> str:
    return currency_code(found[1] or found[3] or "") if (found := _AMOUNT.fullmatch(text)) else ""


def currencies_in(text: str) -> list[str]:
    """Those that a heading or a remark names."""
    return list(dict.fromkeys(map(currency_code, _NAMED.findall(text))))


def currency_of_format(path: Path, sheet: str, cell: str) -> str:
    """Excel shows a currency that is no part of the cell's value."""
    from openpyxl import load_workbook

    # An .xls or .ods file has sheets too, and openpyxl does not open it.
    with suppress(BadZipFile, KeyError, OSError), path.open("rb") as file, catch_warnings(action="ignore"):
        shown = load_workbook(file, read_only=True)[sheet][cell].number_format or ""
        return next(iter(currencies_in(re.sub(r"\[\$([^\]-]*)[^\]]*\]", r" \1 ", shown))), "")
    return ""


def readings(text: str) -> dict[str, float]:
    """The amount, for each decimal mark that it could be written with."""
    found = _AMOUNT.fullmatch(text)
    digits = re.sub(r"[^\d.,]", "", found[2]) if found else "?"
    return {
        mark: float(re.sub(rf"[^\d{mark}]", "", digits).replace(",", "."))
        for mark, pattern in _WRITTEN_WITH.items()
        if pattern.fullmatch(digits)
    }


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Those that some amount can only be read with. A dollar or pound sign goes with a point."""
    typed = {cell for cell in cells if not isinstance(cell, Figure)}
    marks = {next(iter(found)) for found in map(readings, typed) if len(found) == 1}
    return marks or {"." for cell in typed if cell.startswith(("$", "£", "US$")) and "," in cell}


def says_free(text: str) -> bool:
    return text.casefold() in ("free", "included", "no charge", "foc")


def amount(text: str, marks: set[str]) -> float:
    if says_free(text):
        return 0
    if values.is_no_figure(text) or text.casefold() in _NO_PRICE:
        return math.nan
    found = readings(text)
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
