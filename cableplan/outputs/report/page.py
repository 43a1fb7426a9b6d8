"""Putting the page together."""

from pathlib import Path
from typing import Any

from cableplan.catalog.forms import LOSS_DB_PER_KM, MEDIA
from cableplan.catalog.port_spelling import LONG_FORMS
from cableplan.core.plan_tables import Bom
from cableplan.core.tables import records
from cableplan.core.units import METERS_IN
from cableplan.core.words import PROTOCOL_NAMES
from cableplan.outputs.bom_flags import FLAGS
from cableplan.outputs.palette import fabric_colors, medium_colors
from cableplan.outputs.report.embedded import embedded_tables
from cableplan.outputs.report.findings import finding_groups
from cableplan.outputs.report.floor import floor_drawing
from cableplan.outputs.report.lengths import lengths_by_medium
from cableplan.outputs.report.parts import parts_table
from cableplan.outputs.report.rendering import environment, scripts, styles
from cableplan.outputs.report.topology import topologies
from cableplan.outputs.wording import media_name
from cableplan.result.lookup.reading import MEANINGS
from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice, identity, scope
from cableplan.result.summary.fabric_text import describe_fabric
from cableplan.result.summary.headline import summarize

_STYLES = ("colors", "page", "legends", "charts", "floor", "racks", "lookup", "print")
_SCRIPTS = (
    *("elements", "axes", "map", "wording", "tables"),
    *("port_readings", "resolver", "search"),
    *("findings", "elevations", "strands", "channel", "cable", "cards", "more_cards"),
    *("paper", "main"),
)


def write_report(plan: Plan, path: Path) -> None:
    template, parts = environment(plan.manifest.length_unit).get_template("report.html"), parts_table(plan)
    page = template.stream(
        manifest=plan.manifest,
        identity=identity(plan),
        notice=draft_notice(plan),
        scope=scope(plan),
        summary=summarize(plan),
        describe_fabric=describe_fabric,
        findings=finding_groups(plan),
        floor=floor_drawing(plan),
        bom=records(parts.dropna(subset=Bom.order_quantity)),
        topologies=topologies(plan),
        lengths=lengths_by_medium(plan),
        tables=embedded_tables(plan, parts),
        examples=plan.ends.head(1).to_dict("records"),
        settings=_settings(plan),
        styles=styles(*_STYLES),
        scripts=scripts(*_SCRIPTS),
    )
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(page)


def _settings(plan: Plan) -> dict[str, Any]:
    """What the scripts need besides the tables."""
    return {
        "unit": plan.manifest.length_unit,
        "metersInUnit": METERS_IN[plan.manifest.length_unit],
        "fabricColors": fabric_colors(plan),
        "mediumColors": medium_colors(plan),
        "mediumNames": {medium: media_name(medium) for medium in MEDIA},
        "protocolNames": PROTOCOL_NAMES,
        "lossPerKm": LOSS_DB_PER_KM,
        "longForms": LONG_FORMS,
        "meanings": MEANINGS,
        "flags": FLAGS,
    }
