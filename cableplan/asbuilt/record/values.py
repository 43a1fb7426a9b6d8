"""Readings, verdicts and dates, as crews type them and testers write them."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from cableplan.asbuilt.record.observations import Observations
from cableplan.core.rows import each
from cableplan.core.tables import Bools, Floats, Texts
from cableplan.sheets.rows import Rows
from cableplan.sheets.values import is_nothing

_DAY_S = 86_400
_EXCEL_DAYS_TO_1970 = 25_569
_DECIBELS = re.compile(r"([-+]?(?:\d{1,3}(?:[.,]\d*)?|[.,]\d+)) ?(?:dB)?", re.IGNORECASE)
_CLOCK = re.compile(
    r"(?i)(?:^|[ T,]+)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap])?\.?m?\.? ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?)?$"
)
_NUMERIC_DATE = re.compile(r"(\d{1,4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d{1,4})\.?")
_VERDICTS = {
    **dict.fromkeys(("pass", "passed", "p", "ok", "good", "yes", "true"), "pass"),
    **dict.fromkeys(("fail", "failed", "f", "nok", "bad", "no", "false"), "fail"),
}


def _decibels(text: str) -> float:
    number = _DECIBELS.fullmatch(text.replace("\N{MINUS SIGN}", "-").lstrip("'"))
    return float(number[1].replace(",", ".")) if number else nan


def _verdict(text: str) -> str:
    """pass, fail, nothing, or `?` for an unknown word. A tester puts a star after a result that is near its limit."""
    return "" if is_nothing(text) else _VERDICTS.get(text.strip("*.! ").casefold(), "?")


def read_verdicts(rows: Rows, limit_db: Floats) -> tuple[Texts, dict[str, Any]]:
    """For each row, pass, fail, unreadable or nothing; and the other columns of its observation.

    A tester's PASS does not excuse a loss over the plan's limit, and its FAIL stands whatever the loss.
    """
    loss, is_blank = each(rows["loss"], _decibels, float), each(rows["loss"], is_nothing, bool)
    verdict = each(rows["result"], _verdict)
    is_nonsense = ~is_blank & ~(loss >= 0)
    has_failed = (verdict == "fail") | (loss > limit_db)
    is_unreadable = is_nonsense | (verdict == "?")  # An unknown word may be one for failure.
    has_passed = (verdict == "pass") | (loss <= limit_db)
    value = np.select([has_failed, is_unreadable, has_passed], ["fail", "unreadable", "pass"], "").astype(object)
    return value, {
        Observations.loss_db: np.where(is_nonsense, nan, loss),
        Observations.margin_db: each(rows["margin"], _decibels, float),
        Observations.note: np.where(value == "unreadable", np.where(is_nonsense, rows["loss"], rows["result"]), ""),
        Observations.by: rows["by"],
        **_dates(rows, value != ""),
    }


def _dates(rows: Rows, is_result: Bools) -> dict[str, Any]:
    written = each(rows["date"] + " " + rows["time"], lambda text: "" if is_nothing(text.strip()) else text.strip())
    written[~is_result | (rows["date"] == "")] = ""
    month_first, day_first = each(written, _instants, float).reshape(-1, 2).T
    is_bad = (written != "") & np.isnan(month_first) & np.isnan(day_first)
    message = '"{}" is not a date; write it like 2027-03-04 14:30, or leave the column out with --map date='
    rows.fault(is_bad, "date", each(written, message.format))

    # A sheet writes all its dates one way, so one such as 25/03/2027 settles the others.
    shows_day_first = (np.isnan(month_first) & ~np.isnan(day_first)).any()
    shows_month_first = (np.isnan(day_first) & ~np.isnan(month_first)).any()
    if shows_day_first != shows_month_first:
        month_first = day_first = day_first if shows_day_first else month_first
    return {
        Observations.date: written,
        Observations.when: np.where(np.isnan(month_first), day_first, month_first),
        Observations.when_day_first: np.where(np.isnan(day_first), month_first, day_first),
    }


def has_clock(date: str) -> bool:
    return bool(_CLOCK.search(date))


def _instants(text: str) -> tuple[float, float]:
    """In seconds: read month first, and read day first."""
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):  # as Excel counts days
        return ((float(text.replace(",", ".")) - _EXCEL_DAYS_TO_1970) * _DAY_S,) * 2
    seconds = 0
    if clock := _CLOCK.search(text):
        hour, minute, second, half, zone_hours, zone_minutes = clock.groups("")
        hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
        offset = int(zone_hours or 0) * 60 + int(zone_hours[:1] + (zone_minutes or "0"))
        seconds, text = (hours * 60 + int(minute) - offset) * 60 + int(second or 0), text[: clock.start()]
    month_first, day_first = _days(text)
    return month_first + seconds, day_first + seconds


@lru_cache(maxsize=1024)
def _days(text: str) -> tuple[float, float]:
    """As `_instants`, for a date with no time."""
    if parts := _NUMERIC_DATE.fullmatch(text):
        first, second, third = (int(parts[n]) for n in (1, 3, 4))
        if len(parts[1]) == 4:
            return (_day(first, second, third),) * 2
        year = third + 2000 if third < 100 else third
        month_first, day_first = _day(year, first, second), _day(year, second, first)
        return (day_first, day_first) if parts[2] == "." else (month_first, day_first)  # Only Europe writes dots.
    with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
        if re.search(r"(?i)[a-z]{3}.*\d\d|^\d{8}$", text):  # with the month's name, or as 20270304
            return (pd.Timestamp(text).replace(tzinfo=UTC).timestamp(),) * 2
    return nan, nan


def _day(year: int, month: int, day: int) -> float:
    with suppress(ValueError):
        return datetime(year, month, day, tzinfo=UTC).timestamp()
    return nan
