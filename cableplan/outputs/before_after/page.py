"""Putting the page together. It needs neither scripts nor a network."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Links, Power, Racks, Segments
from cableplan.core.units import format_length
from cableplan.outputs.report import floor_html
from cableplan.outputs.report.rendering import environment, styles
from cableplan.outputs.wording import media_name
from cableplan.result.plan import Plan

_PLACE = [Racks.x_m, Racks.y_m]


def write_before_after(before: Plan, after: Plan, headline: str, notes: Sequence[str], path: Path) -> None:
    racks = _changed(before.racks, after.racks, Racks.rack, _PLACE)
    devices = _changed(_without_panels(before), _without_panels(after), Devices.device, [Devices.rack, Devices.u])
    arrived = devices[devices[f"{Devices.rack}_before"] != devices[f"{Devices.rack}_after"]]
    marked = set(racks[Racks.rack]) or {*arrived[f"{Devices.rack}_before"], *arrived[f"{Devices.rack}_after"]}
    page = (
        environment(after.manifest.length_unit, Path(__file__).parent)
        .get_template("before_after.html")
        .render(
            manifest=after.manifest,
            headline=headline,
            notes=notes,
            figures=list(_figures(before, after)),
            floors={
                "Before": floor_html(before, marked, beside=after),
                "After": floor_html(after, marked, beside=before),
            },
            racks=racks.to_dict("records"),
            devices=devices.to_dict("records"),
            has_marks=bool(marked),
            styles=styles("colors", "page", "legends", "floor"),
        )
    )
    path.write_text(page, encoding="utf-8", newline="\n")


def _without_panels(plan: Plan) -> pd.DataFrame:
    return plan.devices[plan.devices[Devices.role] != "panel"]


def _changed(before: pd.DataFrame, after: pd.DataFrame, name: str, columns: Sequence[str]) -> pd.DataFrame:
    """The rows that differ in these columns, with each of them as COLUMN_before and COLUMN_after."""
    old, new = (table[[name, *columns]].round(3) for table in (before, after))
    both = old.merge(new, on=name, suffixes=("_before", "_after"))
    was, now = (both[[f"{column}_{when}" for column in columns]].to_numpy() for when in ("before", "after"))
    changed: pd.DataFrame = both[(was != now).any(axis=1)]
    return changed


def _figures(before: Plan, after: Plan) -> Iterator[tuple[str, str, str]]:
    unit = after.manifest.length_unit
    figures: dict[str, Callable[[Plan], str]] = {
        "Optics, at most": lambda plan: f"{plan.power[Power.optics_max_w].sum():,.0f} W",
        "Length of cable": lambda plan: format_length(round(plan.cables[Cables.length_m].sum(), 1), unit),
        "Fullest tray": lambda plan: f"{plan.segments[Segments.fill].fillna(0).to_numpy().max(initial=0):.1%}",
        "Modules": lambda plan: f"{len(plan.modules):,}",
    }
    yield from ((name, figure(before), figure(after)) for name, figure in figures.items())
    was, now = (plan.links[Links.media].value_counts() for plan in (before, after))
    for medium in dict.fromkeys([*was.index, *now.index]):
        name = f"Links: {media_name(medium)}" if medium else "Links with no part"
        yield name, f"{was.get(medium, 0):,}", f"{now.get(medium, 0):,}"
