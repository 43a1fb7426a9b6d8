"""What a price is for: pieces or packs, how many, and how soon. A parser's ValueError has the remedy."""

import math
import re
from typing import Literal

from cableplan.sheets import values
from cableplan.sheets.grid import Figure
from cableplan.sheets.headings import words

Unit = Literal["piece", "pack", "m", "ft", ""]

_UNITS: dict[Unit, str] = {
    "piece": "ea each pc pcs pce piece pieces st stk stück unit units nos set sets kit kits",
    "pack": "pk pks pck pkg pack packs package bx box boxes bag case cs ctn carton tray",
    "m": "m mtr meter meters metre metres",
    "ft": "ft foot feet",
}
_UNIT_OF = {spelling: unit for unit, spellings in _UNITS.items() for spelling in spellings.split()}
_WHOLE = r"\d{1,3}(?:[,.' ]\d{3})+|\d{1,9}"
_COUNT = re.compile(rf"(?i)(?:x ?)?({_WHOLE})(?:[.,]0{{1,2}})? ?(?:x|{_UNITS['piece'].replace(' ', '|')})?\.?")
_RANGE = re.compile(rf"(?i)(?:>=|≥|from) ?({_WHOLE})|({_WHOLE}) ?(?:\+|or more|(?:[-\u2013]|to) ?(?:{_WHOLE}))")
_PACK_IN_TEXT = re.compile(r"(?i)\b(?:pack|box|bag) of (\d+)\b|(?<![\w.-])(\d+)[- ]?(?:pack|pk)\b")
_LEAD = re.compile(r"(?:\d+ ?(?:[-\u2013]|to) ?)?(\d+(?:[.,]\d)?) ?(working |business )?([a-z]*)\.?(?: aro)?")
_DAYS_IN = {
    **dict.fromkeys(("d", "day", "days"), 1),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7),
    **dict.fromkeys(("month", "months"), 30),
}


def count(text: str) -> float:
    """A point before three digits groups thousands, since nobody sells a part of a piece."""
    if values.is_no_figure(text):
        return math.nan
    values.refuse_date(text)
    if not (found := _COUNT.fullmatch(text)) or (isinstance(text, Figure) and "." in text):
        raise ValueError(f'cannot read "{text}" as a quantity; write a whole number')
    return float(re.sub(r"\D", "", found[1]))


def is_range(text: str) -> bool:
    return bool(_RANGE.fullmatch(text))


def lowest(text: str) -> float:
    """Of a quantity, or of a range such as 10-49 or 50+."""
    return count(found[1] or found[2]) if (found := _RANGE.fullmatch(text)) else count(text)


def unit(text: str) -> Unit | None:
    """None for one that is not known, such as a year or a reel."""
    if values.is_nothing(text) or text == "1":
        return ""
    named = {_UNIT_OF.get(word) for word in words(text) if not word.isdecimal() and word not in ("of", "per")}
    if "pack" in named and None not in named:
        return "pack"
    return named.pop() if len(named) == 1 and not re.search(r"\d", text) else None


def unit_in(heading: str) -> Unit:
    """Piece or pack, if a heading such as `Price per pack` says. `Unit price` does not."""
    named = (_UNIT_OF.get(word, "") for word in words(heading) if not word.startswith("unit"))
    return next((found for found in named if found in ("piece", "pack")), "")


def pack_size(text: str) -> float:
    """Of a cell such as 10, PK10 or `box of 10`."""
    digits = re.findall(r"\d+", text)
    if not values.is_no_figure(text) and re.search(r"(?i)[a-z]{2}", text) and not _COUNT.fullmatch(text):
        if unit(text) == "piece":
            return 1
        text = digits[0] if len(digits) == 1 and unit(text) == "pack" else text
    if (size := count(text)) == 0:
        raise ValueError("a pack holds at least 1 piece; correct it, or leave the cell empty")
    return size


def pack_in(description: str) -> float:
    return float(found[1] or found[2]) or math.nan if (found := _PACK_IN_TEXT.search(description)) else math.nan


def share_off(text: str, heading: str) -> float:
    """A discount. Excel stores 15% as 0.15."""
    if values.is_no_figure(text):
        return 0
    found = re.fullmatch(r"-?(\d{1,2}(?:[.,]\d+)?) ?(%?)", text)
    number = float(found[1].replace(",", ".")) if found else math.nan
    if found and number < 1 and not found[2]:
        if number and "%" in heading and not isinstance(text, Figure):
            raise ValueError(f'"{text}" could mean {number:g}% or {number * 100:g}%; write one of those')
        return number
    if not found or "%" not in text + heading:
        raise ValueError(f'cannot tell what share "{text}" takes off; write it like 15%')
    return number / 100


def lead_days(text: str, heading: str) -> int | None:
    """The longer end of a range. None if it is not a duration, or has no unit."""
    if text.casefold() in ("stock", "in stock", "ex stock", "from stock", "0"):
        return 0
    if not (found := _LEAD.fullmatch(text.casefold())):
        return None
    days = _DAYS_IN.get(found[3] or next((word for word in words(heading) if word in _DAYS_IN), ""))
    is_working = found[2] or {"working", "business"} & {*words(heading)}
    return days and math.ceil(float(found[1].replace(",", ".")) * days * (7 / 5 if is_working and days == 1 else 1))
