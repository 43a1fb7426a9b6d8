"""A plan's summary in words, for the terminal and a notebook alike."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal

from cableplan.core.plan_tables import Findings
from cableplan.core.units import LengthUnit, format_length
from cableplan.core.words import counted
from cableplan.result.summary.headline import Summary

_OF_EACH_CODE = 3

Rows = list[tuple[str, str]]  # headings with their text


def describe_plan(summary: Summary, unit: LengthUnit) -> Rows:
    unresolved = {"with no part": summary["unresolved_links"]} if summary["unresolved_links"] else {}
    gpus = f" with {summary['gpus']:,} GPUs" if summary["gpus"] else ""
    return [
        ("Racks", f"{summary['racks']:,}"),
        ("Hosts", f"{summary['hosts']:,}{gpus}" + (f", and {summary['pdus']:,} PDUs" if summary["pdus"] else "")),
        ("Switches", _total(summary["switches_by_role"])),
        ("Links", _total(summary["links_by_media"] | unresolved)),
        *_cabling(summary, unit),
        *describe_provision(summary, unit),
        *_power(summary),
    ]


def describe_findings(summary: Summary, rest_is_in: str, every: bool = False) -> Iterator[tuple[str, str, str]]:
    """The severity, code and text of the first few of each code. `rest_is_in` says what lists them all."""
    by_code: dict[str, list[dict[str, str]]] = defaultdict(list)
    for finding in summary["findings"]:
        by_code[finding[Findings.code]].append(finding)
    for code, alike in by_code.items():
        severity = alike[0][Findings.severity]
        for finding in alike if every else alike[:_OF_EACH_CODE]:
            yield severity, code, f"[{finding[Findings.subject]}] {finding[Findings.message]}"
        if len(alike) > _OF_EACH_CODE and not every:
            yield severity, code, f"... and {len(alike) - _OF_EACH_CODE:,} more; {rest_is_in}"


def describe_provision(summary: Summary, unit: LengthUnit) -> Iterator[tuple[str, str]]:
    """What is ordered, the spares among that, and what is not bought."""
    shares: dict[str, Literal["ordered", "spare", "supplied", "existing"]]
    shares = {"Ordered": "ordered", "Spares": "spare", "Supplied": "supplied", "Existing": "existing"}
    for heading, share in shares.items():
        counts = {category: pieces[share] for category, pieces in summary["pieces"].items() if pieces[share]}
        words = {category: counted(count, category_noun(category)) for category, count in counts.items()}
        if share == "ordered" and "cable" in words:
            words["cable"] += f" ({format_length(round(summary['ordered_length_m'], 1), unit)})"
        if words or share == "ordered":
            yield heading, (", ".join(words.values()) or "nothing") + " of those" * (share == "spare")


def category_noun(category: str) -> str:
    """The stored value `accessory` is released, and so stays. People read "fitting"."""
    return "fitting" if category == "accessory" else category


def _cabling(summary: Summary, unit: LengthUnit) -> Iterator[tuple[str, str]]:
    length = format_length(round(summary["installed_length_m"], 1), unit)
    yield "Cables", f"{summary['cables']:,}, {length} in all" + _also(summary["spare_legs"], "spare leg")
    if summary["trunks"]:
        yield "Trunks", f"{summary['trunks']:,} of those" + _also(summary["panels"], "panel")
    built_in = f", and {summary['built_in_optics']:,} built in" * bool(summary["built_in_optics"])
    yield "Modules", f"{summary['modules']:,}{built_in}" + _also(summary["capped_receptacles"], "capped receptacle")
    if (margin := summary["least_loss_margin_db"]) is not None:
        yield "Loss", f"{margin:.2f} dB is the least margin of any link with a known budget"


def _power(summary: Summary) -> Iterator[tuple[str, str]]:
    estimated = f"{summary['estimated_w']:,.0f} W" if summary["estimated_w"] else "none"
    most, typical = summary["optics_max_w"], summary["optics_typical_w"]
    yield "Optics", f"{most:,.0f} W maximum ({estimated} estimated), {typical:,.0f} W typical"
    for prefix, totals in (("", summary["power_by_fabric"]), ("room ", summary["power_by_room"])):
        if len(totals) > 1:
            yield from (("", f"{prefix}{name}: {w['optics_max_w']:,.0f} W maximum") for name, w in totals.items())
    pue = f" at a PUE of {summary['pue']:g}" if summary["pue"] else ""
    cost = "" if summary["yearly_cost"] is None else f", costing {summary['yearly_cost']:,.0f}"
    yield "", f"{summary['heat_btu_h']:,.0f} BTU/h; {summary['yearly_kwh']:,.0f} kWh a year{pue}{cost}"
    most, typical = summary["network_max_w"], summary["network_typical_w"]
    unknown = ", ".join(f"{count:,} x {name}" for name, count in summary["network_unknown"].items())
    estimated = f"{summary['network_estimated_w']:,.0f} W" if summary["network_estimated_w"] else "none"
    yield "Network", f"{most:,.0f} W maximum with the switches ({estimated} estimated), {typical:,.0f} W typical"
    if unknown:
        yield "", f"too low: the maximum of {unknown} is unknown; any typical draw counts in its place"


def _also(count: int, noun: str) -> str:
    return f", with {counted(count, noun)}" if count else ""


def _total(counts: Mapping[str, int]) -> str:
    return f"{sum(counts.values()):,} ({', '.join(f'{count:,} {name}' for name, count in counts.items())})"
