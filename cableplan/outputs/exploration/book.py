"""explore.xlsx. Its costs, order and marks are formulas, which follow the yellow cells."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cableplan.outputs.common_fields import COUNT, PRICE, if_any
from cableplan.outputs.exploration import words
from cableplan.outputs.workbook import Chart, Cover, Entry, Field, Formula, Page, Sheet, write_plain_workbook
from cableplan.result.exploration import Exploration, Line, Option
from cableplan.result.totals.power import HOURS_A_YEAR

_SUMMARY = "Summary"
_YEARS, _PUE, _TARIFF = (f"{_SUMMARY}!$B${row}" for row in (4, 5, 6))  # under a page's title and first heading
_MAXIMUM = "Network maximum (W)"
_MOST_BARS = 15


class _Priced(NamedTuple):
    option: Option
    line: Line
    price_row: int  # from 1


def write_book(found: Exploration, path: Path) -> None:
    by_part: dict[tuple[int, str, str], list[Line]] = {}
    for line in (line for option in found.options for line in option.lines):
        by_part.setdefault(_key(line), []).append(line)
    rows = {key: row for row, key in enumerate(sorted(by_part), 1)}
    prices = _prices([by_part[key] for key in rows])
    lines = [_Priced(option, line, rows[_key(line)]) for option in found.options for line in option.lines]
    parts = _parts(found, lines, prices)
    options = _options(found, parts)
    write_plain_workbook(path, [Page(_SUMMARY, _summary(found, options)), options, prices, parts])


def _key(line: Line) -> tuple[int, str, str]:
    return words.KINDS.index(line.kind), line.vendor, line.part


def _piece_price(line: Line) -> float | None:
    return None if line.cost is None else round(line.cost / line.quantity, 6)


def _prices(parts: Sequence[Sequence[Line]]) -> Sheet:
    """Each part with its lines in all the options."""
    firsts = [lines[0] for lines in parts]
    least = [min(map(_piece_price, lines), key=lambda price: price or 0) for lines in parts]
    return Sheet(
        "Prices",
        [
            Field("Kind", [line.kind for line in firsts]),
            Field("Maker", [line.vendor for line in firsts]),
            Field("Part", [line.part for line in firsts]),
            Field("Price", least, PRICE, entry=True, narrowest=14, note="Of one piece. An empty cell is unknown."),
            *if_any(Field("Basis", ["class" * line.is_estimate for line in firsts])),
            Field("Description", [line.description for line in firsts], widest=110),
        ],
        frozen=3,
    )


def _parts(found: Exploration, lines: Sequence[_Priced], prices: Sheet) -> Sheet:
    listed = [prices.fields[prices.column("Price")].values[each.price_row - 1] for each in lines]
    paid = [(each.line.cost or 0) / each.line.quantity for each in lines]
    factors = [own / lowest if lowest else 1 for own, lowest in zip(paid, listed, strict=True)]
    # By name, so that the prices may be sorted. A bare = compares text without wildcards.
    is_same = f"({prices.ranges('Part')[0]}={{Part}})*({prices.ranges('Maker')[0]}={{Maker}})"
    cells = prices.ranges("Price")[0]
    price = f'IF(SUMPRODUCT({is_same}*ISNUMBER({cells}))=0,"",SUMPRODUCT({is_same},{cells}))'
    note = "What whole packs, minimum orders and price breaks make of the part's lowest price, in this option."
    return Sheet(
        "Parts",
        [
            Field("Option", [found.numbers[each.option] for each in lines], "0"),
            Field("Kind", [each.line.kind for each in lines]),
            Field("Maker", [each.line.vendor for each in lines]),
            Field("Part", [each.line.part for each in lines]),
            Field("Quantity", [each.line.quantity for each in lines], COUNT, note="With the spares."),
            Field("Price", _shown(listed), PRICE, formula=price, narrowest=14),
            Field("Factor", [round(factor, 9) for factor in factors], "0.000", note=note),
            Field(
                "Cost",
                _shown([each.line.cost for each in lines]),
                COUNT,
                formula='IF({Price}="","",{Quantity}*{Price}*{Factor})',
                narrowest=14,
            ),
        ],
        ruled_by="Option",
    )


def _shown(results: Sequence[float | None]) -> list[float | str]:
    """As a formula gives them."""
    return ["" if result is None else result for result in results]


def _options(found: Exploration, parts: Sheet) -> Sheet:
    """Twice over, since the order's formulas name this sheet's own columns."""
    fields = _option_fields(found, parts)
    sheet = Sheet("Options", [*fields[:1], Field("Rank by cost", []), Field("Marked", []), *fields[1:]])
    total, watts, unknown, gbps = (
        sheet.ranges(header)[0] for header in ("Total cost", _MAXIMUM, "Unknown watts", "Bisection (Tb/s)")
    )
    # Text is greater than any number, so an option with no total costs more than all that have one.
    no_worse = f"({total}<={{Total cost}})*({gbps}>={{Bisection (Tb/s)}})"
    no_worse += f"*(({unknown}<{{Unknown watts}})+({unknown}={{Unknown watts}})*({watts}<={{{_MAXIMUM}}}))"
    same = (
        f"({total}={{Total cost}})*({gbps}={{Bisection (Tb/s)}})*({unknown}={{Unknown watts}})*({watts}={{{_MAXIMUM}}})"
    )
    totals = [option.total_cost for option in found.options]
    ranks = [None if own is None else 1 + sum(t < own for t in totals if t is not None) for own in totals]
    order = [
        Field(
            "Rank by cost",
            _shown(ranks),
            "0",
            formula=f'IF({{Total cost}}="","",RANK({{Total cost}},{total},1))',
            note="Among the options that have a total.",
        ),
        Field(
            "Marked",
            ["yes" * (option in found.marked) for option in found.options],
            formula=f'IF(SUMPRODUCT({no_worse}-{same})=0,"yes","")',
            tones={"yes": "good"},
            note="No other option beats it on cost, watts and bandwidth together.",
        ),
    ]
    return Sheet(sheet.title, [*fields[:1], *order, *fields[1:]], frozen=3)


def _option_fields(found: Exploration, parts: Sheet) -> list[Field]:
    options, shapes = found.options, [option.shape for option in found.options]
    number, cost = parts.ranges("Option")[0], parts.ranges("Cost")[0]
    energy = f"{{Network typical (W)}}/1000*{HOURS_A_YEAR}*{_YEARS}*{_PUE}*{_TARIFF}"

    def figures(header: str, name: str) -> Field:
        return Field(header, [getattr(option, name) for option in options], COUNT)

    def live(header: str, name: str, formula: str, note: str = "") -> Field:
        results = _shown([getattr(option, name) for option in options])
        return Field(header, results, COUNT, formula=formula, narrowest=13, note=note)

    return [
        Field("Option", [found.numbers[option] for option in options], "0"),
        Field("Switch", [shape.switch for shape in shapes]),
        Field("Optics", [shape.optics.upper() for shape in shapes]),
        Field("Ratio", [shape.ratio for shape in shapes], note="The oversubscription, from end to end."),
        Field("Bisection (Tb/s)", [option.bisection_gbps / 1000 for option in options], "#,##0.0"),
        figures(_MAXIMUM, "network_max_w"),
        live(
            "Total cost",
            "total_cost",
            'IF(OR({Capital cost}="",{Energy cost}="",{Unknown energy}>0),"",ROUND({Capital cost}+{Energy cost},2))',
            "Empty until all its prices and watts are known.",
        ),
        live("Capital cost", "capital_cost", f'IF({{Unpriced parts}}>0,"",SUMIF({number},{{Option}},{cost}))'),
        Field(
            "Energy cost",
            _shown([None if found.terms.tariff is None else found.terms.cost(o.network_typical_w) for o in options]),
            COUNT,
            formula=f'IF(COUNT({_YEARS},{_PUE},{_TARIFF})=3,{energy},"")',
        ),
        Field(
            "Unpriced parts",
            [len(option.unpriced) for option in options],
            "0",
            formula=f'SUMPRODUCT(({number}={{Option}})*({cost}=""))',
            tones={"*": "warn"},
        ),
        Field("Tiers", [shape.tiers for shape in shapes], "0"),
        Field("Planes", [shape.planes for shape in shapes], "0"),
        Field("Rails", [shape.rails for shape in shapes], "0"),
        Field("Placement", [shape.placement for shape in shapes]),
        Field("Links", [shape.words["links"] for shape in shapes]),
        *(figures(kind.capitalize(), kind) for kind in words.KINDS),
        figures("Optics maximum (W)", "optics_max_w"),
        figures("Network typical (W)", "network_typical_w"),
        figures("Estimated (W)", "network_estimated_w"),
        *if_any(Field("Estimated cost", [o.estimated_cost for o in options], COUNT, note="At the prices as written.")),
        Field(
            "Unknown watts",
            [sum(option.unknown_watts.values()) for option in options],
            COUNT,
            tones={"*": "warn"},
            note="The switches, cards and optics that state no maximum, so that the sums are too low.",
        ),
        Field("Unknown energy", [o.unknown_typical for o in options], COUNT, note="Those with no typical draw either."),
        *if_any(Field("Warnings", [", ".join(sorted(option.warnings)) for option in options])),
        Field("In short", [f"{n}: {shape.optics.upper()}, {shape.ratio}" for n, shape in enumerate(shapes, 1)]),
        Field("Design", [found.file_of(option) for option in options]),
    ]


def _summary(found: Exploration, options: Sheet) -> Cover:
    terms, (number,), (rank,) = found.terms, options.ranges("Option"), options.ranges("Rank by cost")
    first = found.options[0]
    waiting = "none has a total: type a tariff, and prices on the sheet Prices"
    cheapest = f'IFERROR(INDEX({number},MATCH(1,{rank},0)),"{waiting}")'
    charted = "Total cost" if first.total_cost is not None else _MAXIMUM
    count = min(_MOST_BARS, sum(option.total_cost is not None for option in found.options) or _MOST_BARS)
    return [
        ("Change the yellow cells, here and on the sheet Prices", ""),
        ("Years", Entry(terms.years)),
        ("PUE", Entry(terms.pue, "0.00")),
        (f"Tariff ({found.currency or 'price'} per kWh)", Entry(terms.tariff, "0.000")),
        ("The cheapest option now", Formula(cheapest, waiting if first.total_cost is None else 1, "0")),
        ("As it was explored", ""),
        ("Project", f"{found.name}: {found.subject}" + ", on an assumed floor (DRAFT)" * found.is_floor_assumed),
        ("Order", f"{words.ranking(found)}. {words.effort(found)}"),
        ("Option 1", str(first.shape)),
        *(("Why it comes first" if not n else " ", paragraph) for n, paragraph in enumerate(words.verdict(found))),
        *(("Before you choose" if not n else " ", remark) for n, remark in enumerate(words.remarks(found))),
        Chart(f"{charted}, by option", options, "In short", [charted], count),
    ]
