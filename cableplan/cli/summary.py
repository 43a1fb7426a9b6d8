"""A plan's summary, in a few lines of the terminal."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import typer

from cableplan.cli.terminal import print_columns
from cableplan.core.plan_tables import Findings
from cableplan.core.units import LengthUnit, format_length
from cableplan.core.words import counted
from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice
from cableplan.result.summary.fabric_text import describe_fabric
from cableplan.result.summary.headline import Summary, summarize

_OF_EACH_CODE = 3
_COLORS = {"error": "red", "warning": "yellow", "note": "cyan"}


def print_summary(plan: Plan) -> None:
    summary, notice = summarize(plan), draft_notice(plan)
    unresolved = {"with no part": summary["unresolved_links"]} if summary["unresolved_links"] else {}
    gpus = f" with {summary['gpus']:,} GPUs" if summary["gpus"] else ""
    typer.echo(typer.style(plan.name, bold=True) + (typer.style(f"  {notice}", fg="yellow") if notice else ""))
    rows = [
        ("Racks", f"{summary['racks']:,}"),
        ("Hosts", f"{summary['hosts']:,}{gpus}" + (f", and {summary['pdus']:,} PDUs" if summary["pdus"] else "")),
        ("Switches", _total(summary["switches_by_role"])),
        ("Links", _total(summary["links_by_media"] | unresolved)),
        *_cabling(summary, plan.manifest.length_unit),
        *_power(summary),
    ]
    print_columns(rows, indent="  ")
    for name, figures in summary["fabrics"].items():
        typer.secho(f"Fabric {name}", bold=True)
        print_columns([(title, text) for title, text in describe_fabric(figures).items()], indent="  ")
    _print_findings(summary["findings"])


def print_files(folder: Path, names: Sequence[str], outdated: Sequence[str]) -> None:
    typer.echo(f"Wrote {folder}: {', '.join(names)}")
    if outdated:
        typer.secho(f"Not rewritten, so still showing an earlier plan: {', '.join(outdated)}", fg="yellow")


def _cabling(summary: Summary, unit: LengthUnit) -> Iterator[tuple[str, str]]:
    ordered = f"{format_length(summary['ordered_length_m'], unit)} ordered"
    yield "Cables", f"{summary['cables']:,}, {ordered}" + _also(summary["spare_legs"], "spare leg")
    if summary["trunks"]:
        yield "Trunks", f"{summary['trunks']:,} of those" + _also(summary["panels"], "panel")
    yield "Modules", f"{summary['modules']:,}" + _also(summary["capped_receptacles"], "capped receptacle")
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


def _also(count: int, noun: str) -> str:
    return f", with {counted(count, noun)}" if count else ""


def _total(counts: Mapping[str, int]) -> str:
    return f"{sum(counts.values()):,} ({', '.join(f'{count:,} {name}' for name, count in counts.items())})"


def _print_findings(findings: Sequence[Mapping[str, str]]) -> None:
    by_code: dict[str, list[Mapping[str, str]]] = defaultdict(list)
    for finding in findings:
        by_code[finding[Findings.code]].append(finding)
    for code, alike in by_code.items():
        severity = alike[0][Findings.severity]
        heading = typer.style(f"{severity} {code}", fg=_COLORS[severity])
        for finding in alike[:_OF_EACH_CODE]:
            typer.echo(f"{heading} [{finding[Findings.subject]}] {finding[Findings.message]}")
        if len(alike) > _OF_EACH_CODE:
            typer.echo(f"{heading} ... and {len(alike) - _OF_EACH_CODE:,} more; --json and the findings table list all")
