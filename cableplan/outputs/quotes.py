"""A comparison of quotes, as a workbook or a CSV file."""

from pathlib import Path

import pandas as pd

from cableplan.core.rows import index_of_rows, take
from cableplan.outputs.common_fields import COUNT, if_any, money_format
from cableplan.outputs.result_csv import write_result_csv
from cableplan.outputs.workbook import Cover, Field, Page, Sheet, Tone, write_plain_workbook
from cableplan.result.quotes import VERDICTS, Quoted, Quotes

_TONES: dict[str, Tone] = {"ok": "good", "short": "bad", "missing": "bad", "over": "warn", "extra": "warn"}
_PART = [Quoted.vendor, Quoted.part]


def write_quotes(quotes: Quotes, path: Path) -> None:
    if path.suffix.casefold() == ".csv":
        write_result_csv(quotes.lines, path)
        return
    money = money_format(quotes.currency)
    sheets = [
        _totals(quotes, money),
        _side_by_side(quotes, money),
        Sheet("Cheapest split", _line_fields(quotes.split, money), ruled_by="Quote"),
        Sheet("Lines", _line_fields(quotes.lines, money), frozen=3, ruled_by="Quote"),
    ]
    write_plain_workbook(path, [Page("Quotes", _summary(quotes)), *sheets])


def _summary(quotes: Quotes) -> Cover:
    return [
        ("Project", quotes.name),
        ("Currency", quotes.currency or "none is named"),
        *((f"1 {name}", f"{rate:g} {quotes.currency}") for name, rate in quotes.rates.items()),
        ("Result", ""),
        *quotes.conclusions(),
        *([("How the quotes were read", "")] if quotes.notes else []),
        *(("Note", note) for note in quotes.notes),
        ("Verdicts", ""),
        *VERDICTS.items(),
    ]


def _totals(quotes: Quotes, money: str) -> Sheet:
    totals = quotes.totals
    fields = [
        Field("Quote", [total["quote"] for total in totals]),
        Field("Written in", [", ".join(total["currencies"]) for total in totals]),
        Field("Cost", [total["cost"] for total in totals], money, narrowest=20, note="Of the needed parts in it."),
        Field("Whole", ["yes" if total["is_whole"] else "no" for total in totals], tones={"yes": "good", "no": "bad"}),
        Field("Longest lead time (days)", [total["lead_days"] for total in totals], COUNT),
        *(Field(name.capitalize(), [total["verdicts"][name] for total in totals], COUNT) for name in VERDICTS),
    ]
    return Sheet("Totals", fields)


def _side_by_side(quotes: Quotes, money: str) -> Sheet:
    wanted = quotes.lines[quotes.lines[Quoted.needed] > 0]
    parts = wanted.drop_duplicates(_PART)
    best = index_of_rows([quotes.split[name] for name in _PART], [parts[name] for name in _PART])
    fields = [
        Field("Maker", parts[Quoted.vendor]),
        Field("Part", parts[Quoted.part]),
        Field("Needed", parts[Quoted.needed], COUNT),
        Field("Cheapest", take(quotes.split[Quoted.quote].to_numpy(), best, "")),
    ]
    for name, own in wanted.groupby(Quoted.quote, sort=False):  # each has a line for every part, in the same order
        fields.append(Field(f"{name}: cost", own[Quoted.cost], money, narrowest=18))
        fields.append(Field(f"{name}: verdict", own[Quoted.verdict], tones=_TONES))
    return Sheet("Side by side", fields, frozen=2)


def _line_fields(lines: pd.DataFrame, money: str) -> list[Field]:
    return [
        Field("Quote", lines[Quoted.quote]),
        Field("Maker", lines[Quoted.vendor]),
        Field("Part", lines[Quoted.part]),
        Field("Verdict", lines[Quoted.verdict], tones=_TONES),
        Field("Needed", lines[Quoted.needed], COUNT),
        Field("Quoted", lines[Quoted.quoted], COUNT),
        Field("To order", lines[Quoted.to_order], COUNT, note="In whole packs, and no fewer than the minimum order."),
        Field("Unit price", lines[Quoted.unit_price], money, narrowest=16, note="Of one piece."),
        Field("Cost", lines[Quoted.cost], money, narrowest=18),
        *if_any(Field("Lead time (days)", lines[Quoted.lead_days], COUNT)),
        Field("Remark", lines[Quoted.remark]),
    ]
