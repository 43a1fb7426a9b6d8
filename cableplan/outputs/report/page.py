"""Putting the page together."""

from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cableplan.catalog.forms import MEDIA
from cableplan.core.units import METERS_IN, format_length, format_speed
from cableplan.core.words import PROTOCOL_NAMES, counted
from cableplan.outputs.palette import fabric_colors, medium_colors
from cableplan.outputs.report.embedded import embedded_tables
from cableplan.outputs.report.findings import finding_groups
from cableplan.outputs.report.floor import floor_drawing
from cableplan.outputs.report.lengths import lengths_by_medium
from cableplan.outputs.report.topology import topologies
from cableplan.outputs.wording import media_name
from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice, identity
from cableplan.result.summary.fabric_text import describe_fabric
from cableplan.result.summary.headline import summarize

_FOLDER = Path(__file__).parent
_STYLES = ("page", "charts", "floor", "racks", "lookup", "print")
# They are joined into one module, so each may use the names that those before it define.
_SCRIPTS = ("elements", "tables", "map", "elevations", "strands", "cable", "cards", "search", "main")


def write_report(plan: Plan, path: Path) -> None:
    unit = plan.manifest.length_unit
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "count": "{:,.0f}".format,
        "length_text": partial(format_length, unit=unit),
        "medium": media_name,
        "speed": format_speed,
        "watts": _watts,
        "described": describe_fabric,
        "css_string": _css_string,
    }
    environment.globals["counted"] = counted
    page = environment.get_template("report.html").stream(
        manifest=plan.manifest,
        identity=identity(plan),
        notice=draft_notice(plan),
        summary=summarize(plan),
        findings=finding_groups(plan),
        floor=floor_drawing(plan),
        topologies=topologies(plan),
        lengths=lengths_by_medium(plan),
        tables=embedded_tables(plan),
        examples=plan.ends.head(1).to_dict("records"),
        settings={
            "unit": unit,
            "metersInUnit": METERS_IN[unit],
            "fabricColors": fabric_colors(plan),
            "mediumColors": medium_colors(plan),
            "mediumNames": {medium: media_name(medium) for medium in MEDIA},
            "protocolNames": PROTOCOL_NAMES,
        },
        styles=_joined("styles", _STYLES, "css"),
        scripts=_joined("scripts", _SCRIPTS, "js"),
    )
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(page)


def _joined(folder: str, names: tuple[str, ...], suffix: str) -> str:
    return "\n".join((_FOLDER / folder / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)


def _watts(watts: float) -> str:
    return f"{watts / 1000:,.1f} kW" if watts >= 10_000 else f"{watts:,.{int(0 < watts < 10)}f} W"


def _css_string(text: str) -> str:
    """HTML's escapes mean nothing inside a style sheet."""
    return "".join(character if character.isalnum() else f"\\{ord(character):x} " for character in text)
