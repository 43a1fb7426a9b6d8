"""The templates, styles and scripts, and the pieces of them that another page can embed."""

from collections.abc import Collection
from functools import cache, partial
from math import ceil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cableplan.core.units import METERS_IN, LengthUnit, format_length, format_speed
from cableplan.core.words import counted
from cableplan.outputs.report.floor import floor_drawing
from cableplan.outputs.wording import media_name
from cableplan.result.plan import Plan

_FOLDER = Path(__file__).parent


def floor_html(plan: Plan, marked: Collection[str] = (), beside: Plan | None = None) -> str:
    """The floor and its legend, as the report has them. scripts/map.js says what a page can rely on.

    `marked` racks are outlined. A shade means the same watts as in the drawing of the plan that it stands `beside`.
    """
    template = environment(plan.manifest.length_unit).get_template("drawing.html")
    return template.render(floor=floor_drawing(plan, beside), marked=marked)


def floor_styles() -> str:
    """The colors, for light and dark, and the rules for `floor_html`. They touch nothing outside it."""
    return styles("colors", "legends", "floor")


def floor_script() -> str:
    """An ES module that exports FloorMap, and the helpers `html` and `svg` that make elements."""
    return scripts("elements", "axes", "map") + "\nexport { FloorMap, html, svg };\n"


def styles(*names: str) -> str:
    return "\n".join((_FOLDER / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in names)


def scripts(*names: str) -> str:
    """They are joined into one module, so each may use the names that those before it define."""
    return "\n".join((_FOLDER / "scripts" / f"{name}.js").read_text(encoding="utf-8") for name in names)


@cache
def environment(unit: LengthUnit, *other_folders: Path) -> Environment:
    """Another page names the folder of its own template, which may then use the report's macros."""
    made = Environment(
        loader=FileSystemLoader([*other_folders, _FOLDER / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters |= {
        "count": "{:,.0f}".format,
        "length_text": partial(format_length, unit=unit),
        "medium": media_name,
        "money": "{:,.2f}".format,
        "percent": _percent,
        "speed": format_speed,
        "watts": _watts,
        "css_string": _css_string,
    }
    made.globals |= {"counted": counted, "unit": unit, "meters_in_unit": METERS_IN[unit]}
    return made


def _percent(share: float) -> str:
    """A rack just over its limit must not read 100%."""
    return f"{ceil(round(share * 1000, 6)) / 10:,g}%" if share > 1 else f"{share * 100:.3g}%"


def _watts(watts: float) -> str:
    return f"{watts / 1000:,.1f} kW" if watts >= 10_000 else f"{watts:,.{int(0 < watts < 10)}f} W"


def _css_string(text: str) -> str:
    """HTML's escapes mean nothing inside a style sheet."""
    return "".join(character if character.isalnum() else f"\\{ord(character):x} " for character in text)
