"""The Excel layout that `cableplan new` writes: a design's racks and devices, ready to be edited and read back."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from cableplan.core.fields import Status
from cableplan.core.plan_tables import Devices, Racks
from cableplan.core.site_pins import EVENTS
from cableplan.core.units import METERS_IN
from cableplan.outputs.wording import with_commas
from cableplan.outputs.workbook import Field, Page, Sheet, write_plain_workbook
from cableplan.result.plan import Plan

# Excel takes -y and +x for formulas.
_COMPASS = {"-y": "south", "+y": "north", "-x": "west", "+x": "east"}
_STATUSES = get_args(Status)
_NUMBER = "General"


def write_layout_template(plan: Plan, models: Sequence[str], path: Path) -> None:
    """`models` are the names that the Devices sheet offers."""
    prices = Sheet("Prices", [Field("part", [], narrowest=28), Field("price", [], _NUMBER, narrowest=14)])
    sheets = [_racks(plan), _devices(plan, models), _links(plan), prices, _site()]
    write_plain_workbook(path, [_guide(path.name), *sheets])


def _guide(file: str) -> Page:
    return Page(
        "How to use",
        [
            ("Each sheet counts once the design names it", ""),
            ("Racks", f"Under floor, replace rows with    racks: {file}"),
            ("Devices", f"At the top level, add    devices: {file}"),
            ("Links", f"In a fabric, add    links: {file}    (with topology: listed, if these are all its links)"),
            ("Prices", f"Under parts, add    prices: {file}"),
            ("Site", f"Once a plan is issued, add    site: {file}    and    baseline: that plan's directory"),
            ("Filling them in", ""),
            ("Examples", "The rows that are there now are the design as it was first written. Change or delete them."),
            ("Your own names", 'In a group of hosts or a tier, replace names and racks with    devices: "gpu*"'),
            ("Other columns", "Columns may be in any order. Your own are ignored; those on Links go to the handoff."),
            ("Elevations", "Devices may also be drawn: a column for each rack, with U down the side and cells merged."),
            ("Events on the Site sheet", ""),
            *(
                (event, f"Subject: {subject}." + f" Value: {value}." * bool(value))
                for event, (subject, value) in EVENTS.items()
            ),
        ],
    )


def _racks(plan: Plan) -> Sheet:
    racks, unit = plan.racks, plan.manifest.length_unit

    def length(name: str, column: str, note: str) -> Field:
        return Field(f"{name} ({unit})", (racks[column] / METERS_IN[unit]).round(4), _NUMBER, note=note)

    fronts = racks[Racks.front].map(_COMPASS)
    blocked = with_commas(racks[Racks.blocked_u])
    return Sheet(
        "Racks",
        [
            Field("rack", racks[Racks.rack]),
            length("x", Racks.x_m, "The center of the rack. x grows to the east."),
            length("y", Racks.y_m, "The center of the rack. y grows to the north."),
            Field("front", fronts, choices=tuple(_COMPASS.values()), note="The way that its front faces."),
            Field("height_u", racks[Racks.height_u], _NUMBER),
            length("width", Racks.width_m, "Empty takes the design's floor.rack."),
            length("depth", Racks.depth_m, "Empty takes the design's floor.rack."),
            Field("power_kw", racks[Racks.power_kw], _NUMBER, note="The most that its devices may draw."),
            Field("blocked_u", blocked, note="Units that no device may take, such as 1-2, 47-48."),
            Field("room", racks[Racks.room], narrowest=12),
        ],
    )


def _devices(plan: Plan, models: Sequence[str]) -> Sheet:
    devices = plan.devices[plan.devices[Devices.role] != "panel"]
    note = "From the catalog, or a model that the design describes under `models`."
    return Sheet(
        "Devices",
        [
            Field("device", devices[Devices.device], narrowest=20),
            Field("model", devices[Devices.model], narrowest=24, choices=models, only_choices=False, note=note),
            Field("rack", devices[Devices.rack], note="Empty lets cableplan choose."),
            Field(
                "u", devices[Devices.u], _NUMBER, note="The lowest unit that it occupies. Empty lets cableplan choose."
            ),
            Field("face", devices[Devices.face], choices=("front", "rear"), note="The side that its own front is on."),
            Field("status", devices[Devices.status], narrowest=12, choices=_STATUSES, note="Only `new` is bought."),
        ],
    )


def _links(plan: Plan) -> Sheet:
    return Sheet(
        "Links",
        [
            *(Field(name, [], narrowest=20) for name in ("a_device", "a_port", "z_device", "z_port")),
            Field("speed", [], note="Such as 400G. Empty takes the fabric's."),
            Field(f"length ({plan.manifest.length_unit})", [], _NUMBER, note="If measured. Empty has it routed."),
            Field("part", [], narrowest=20, note="If you have chosen one. It is still checked."),
            Field("status", [], narrowest=12, choices=_STATUSES, note="Only `new` is bought."),
        ],
    )


def _site() -> Sheet:
    return Sheet(
        "Site",
        [
            Field("subject", [], narrowest=32, note="Such as leaf-001:IB1/3/1, a cable's id, a tray or a part."),
            Field("event", [], narrowest=16, choices=tuple(EVENTS), note="The first sheet explains each."),
            Field("value", [], narrowest=24, note="The other port, the part or the length."),
            Field("note", [], narrowest=40, note="Yours: who found it, and when."),
        ],
    )
