"""cut-sheets.xlsx: the lists of work, with a status for each row and the progress that they add up to."""

from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Routes
from cableplan.core.rows import ColumnLike, group_ids
from cableplan.core.tables import Texts, arrays, texts
from cableplan.core.words import unit_name
from cableplan.outputs.cable_ends import PlacedEnds, Sides
from cableplan.outputs.common_fields import COUNT, blank_field, if_any, if_varied, length_field, place_fields
from cableplan.outputs.common_sheets import findings_sheet, scope_rows, totals, unresolved_sheets
from cableplan.outputs.cut_sheets.hours import HOURS, TASKS, basis, work_by_rack, work_totals
from cableplan.outputs.cut_sheets.legend import legend
from cableplan.outputs.cut_sheets.packet import Packet, devices_in, packet_of
from cableplan.outputs.cut_sheets.patching import Patches, fitted, patches
from cableplan.outputs.cut_sheets.picks import Picks
from cableplan.outputs.cut_sheets.progress import LIMIT, MEASURED, overall_progress, progress_sheet, with_results
from cableplan.outputs.cut_sheets.pulling import Pulls
from cableplan.outputs.cut_sheets.sockets import Caps, caps, sockets
from cableplan.outputs.cut_sheets.stagger import STAGGER_UNITS
from cableplan.outputs.wording import worded
from cableplan.outputs.workbook import Cover, Field, Sheet, Tone, write_workbook
from cableplan.result.crews import crews_of, racks_in_use
from cableplan.result.plan import Plan
from cableplan.result.summary.headline import summarize

_TONES: dict[str, Tone] = {
    **dict.fromkeys(("mounted", "pulled", "seated", "tested"), "good"),
    "cleaned": "warn",
    "problem": "bad",
    "existing": "quiet",
}
_STATUSES: Cover = [
    ("Yellow columns", "Are yours to fill in. Progress follows the Status columns, however the rows are sorted."),
    ("Status of an end", "cleaned, then seated, then tested. It counts as patched once it is seated."),
    ("Measured loss", "A bare number of dB, at either end. After a retest, correct it at every end that has it."),
    ("Drawings", "The floor plan, the elevations and the face of each switch are in cut-sheets.pdf."),
]


def write_cut_sheets(plan: Plan, path: Path, crew: str = "") -> None:
    figures = [] if crew else totals(plan, summarize(plan))
    work, sheets = _sheets(plan, crew)
    cover = [*([("Crew", crew)] if crew else []), *scope_rows(plan), ("Totals", ""), *figures, *work]
    in_turn = (sheets.pop(0) for _ in range(len(sheets)))  # so that each is freed once it is added
    write_workbook(plan, path, "Cut sheets", cover, in_turn, [("Legend", ""), *legend(plan), *_STATUSES])


def _sheets(plan: Plan, crew: str) -> tuple[Cover, list[Sheet]]:
    """What the cover says of the work and its progress, and the sheets."""
    racks = racks_in_use(plan, crew)
    capped, patch = (
        _caps(plan, racks),
        _patch(plan, patches(plan, racks)),
    )  # first, as they need the most room to work in
    packet = packet_of(plan, crew)
    work, mount, pull = work_by_rack(packet), _mount(packet), _pull(plan, packet.pulled)
    progress = progress_sheet(packet, mount, pull, patch)
    sheets = [
        *unresolved_sheets(plan, "Links for which no part was found. They are on no other sheet; leave them open."),
        progress,
        *([_hours(packet, work)] if HOURS in work else []),
        _pick(packet.picked),
        mount,
        _bundles(plan, packet.pulled),
        _build(packet),
        pull,
        patch,
        capped,
        findings_sheet(plan),
    ]
    return [*work_totals(packet, work), *overall_progress(progress, mount, pull, patch)], sheets


def _sign_off(is_existing: ColumnLike, *steps: str, measured: bool = False) -> list[Field]:
    count, status = len(is_existing), texts(("", "existing"))[np.asarray(is_existing, int)]
    return [
        Field("Status", status, entry=True, narrowest=11, choices=(*steps, "problem"), tones=_TONES),
        *([blank_field(MEASURED, count, 9, format="0.00", at_most=LIMIT)] if measured else []),
        blank_field("Initials", count, 9),
        blank_field("Notes", count, 22),
    ]


def _crew(plan: Plan, racks: ColumnLike) -> list[Field]:
    return if_varied(Field("Crew", crews_of(plan, racks)))


def _hours(packet: Packet, work: pd.DataFrame) -> Sheet:
    fields = [
        Field("Rack", packet.racks),
        *_crew(packet.plan, packet.racks),
        *(Field(heading, work[heading], COUNT if heading in TASKS.values() else "0.0") for heading in work.columns),
    ]
    return Sheet("Hours", fields, basis(packet.plan), frozen=1)


def _pick(pick: pd.DataFrame) -> Sheet:
    fields = [
        Field("Rack", pick[Picks.rack]),
        Field("Category", pick[Picks.category]),
        Field("Part", pick[Picks.part]),
        Field("Quantity", pick[Picks.quantity], COUNT),
        Field("Description", pick[Picks.description], widest=110),
        blank_field("Picked", len(pick), 10, format=COUNT),
    ]
    about = "What to take to each rack. A cable is listed at the rack that it is pulled from. Spares are not listed."
    return Sheet("Pick", fields, about, ruled_by="Rack")


def _mount(packet: Packet) -> Sheet:
    plan = packet.plan
    order, slots = packet.devices, np.full(len(plan.devices), "", object)
    device = arrays(plan.devices, order)
    for row, part, names in fitted(plan):
        slots[row] += f"{'; ' * bool(slots[row])}{names}: {part}"
    fields = [
        Field("Rack", device[Devices.rack]),
        Field("U", worded(unit_name, device[Devices.u])),
        Field("Height (U)", device[Devices.height_u]),
        Field("Device", device[Devices.device]),
        Field("Model", device[Devices.model]),
        Field("Role", device[Devices.role]),
        Field("Faces", device[Devices.face], note="The side of the rack that the device's own front is on."),
        *if_any(Field("In its slots", slots[order])),
        *if_varied(Field("Phase", device[Devices.phase])),
        *_crew(plan, device[Devices.rack]),
        *_sign_off(device[Devices.status] == "existing", "mounted"),
    ]
    return Sheet("Devices", fields, "The elevation of each rack, from the top down.", ruled_by="Rack")


def _bundles(plan: Plan, pulled: Pulls) -> Sheet:
    """A row for each part in each bundle."""
    numbers, first = group_ids(pulled.cable[Cables.bundle], pulled.cable[Cables.part])
    fields = [
        Field("Bundle", pulled.cable[Cables.bundle][first]),
        Field("From rack", pulled.route[Routes.a_rack][first]),
        Field("From side", pulled.route[Routes.a_side][first]),
        Field("To rack", pulled.route[Routes.z_rack][first]),
        Field("To side", pulled.route[Routes.z_side][first]),
        Field("Route", pulled.directions[first]),
        Field("Count", np.bincount(numbers), COUNT),
        Field("Part", pulled.cable[Cables.part][first]),
        Field("Kind", pulled.kind[first]),
        length_field(plan, "Length", pulled.cable[Cables.length_m][first]),
    ]
    about = "The cables that are pulled together, in pull order: the trays to follow, and how many of each part."
    return Sheet("Bundles", fields, about, frozen=1, ruled_by="Bundle")


def _build(packet: Packet) -> Sheet:
    plan, pulled, cable = packet.plan, packet.pulled, packet.pulled.cable
    unit, (start, finish) = STAGGER_UNITS[plan.manifest.length_unit], packet.stagger.rounded(plan.manifest.length_unit)
    fields = [
        Field("Bundle", cable[Cables.bundle]),
        Field("Order", pulled.place_in_bundle),
        Field("Cable", cable[Cables.cable]),
        *if_any(Field("Tag", cable[Cables.tag])),
        Field("Part", cable[Cables.part]),
        length_field(plan, "Length", cable[Cables.length_m]),
        length_field(plan, "Slack", pulled.slack_m),
        Field("From end", pulled.first_end),
        Field("From U", pulled.start.u_name),
        Field(f"From stagger ({unit})", start),
        Field("To U", pulled.finish.u_name),
        Field(f"To stagger ({unit})", finish),
    ]
    about = "To make the bundles off site: each one's cables in order, and how far each end is set back."
    return Sheet("Build", fields, about, frozen=3, ruled_by="Bundle")


def _pull(plan: Plan, pulled: Pulls) -> Sheet:
    cable = pulled.cable
    fields = [
        Field("Bundle", cable[Cables.bundle]),
        Field("Cable", cable[Cables.cable]),
        *if_any(Field("Tag", cable[Cables.tag])),
        Field("Part", cable[Cables.part]),
        Field("Kind", pulled.kind),
        length_field(plan, "Length", cable[Cables.length_m]),
        length_field(plan, "Routed", cable[Cables.routed_m]),
        length_field(plan, "Slack", pulled.slack_m),
        Field("From end", pulled.first_end),
        *place_fields("From", pulled.start._replace(rack=pulled.route[Routes.a_rack])),
        *place_fields("To", pulled.finish),
        Field("Route", pulled.directions),
        *if_varied(Field("Phase", cable[Cables.phase])),
        *if_varied(Field("Crew", cable[Cables.crew])),
        *_sign_off(np.zeros(len(pulled), bool), "pulled"),
    ]
    about = "Each cable that has to be pulled, once, bundle by bundle. Labels are printed in this order."
    return Sheet("Pull", fields, about, frozen=2, ruled_by="Bundle")


def _patch(plan: Plan, patch: Patches) -> Sheet:
    near, far, cable = patch.near, patch.far, patch.cable
    fields = [
        Field("Rack", near[PlacedEnds.rack]),
        Field("U", near[PlacedEnds.u_name]),
        Field("Device", near[Ends.device]),
        Field("Port", patch.port),
        Field("Side", near[Ends.side]),
        Field("Module", patch.socket, note="What the end plugs into. Empty where it goes straight into the cage."),
        Field("Cable", cable[Cables.cable]),
        *if_any(Field("Tag", cable[Cables.tag])),
        Field("End", near[Ends.end]),
        Field("Part", cable[Cables.part]),
        Field("Connector", patch.connector),
        Field("Polarity", cable[Cables.polarity]),
        Field("Far end", far[Ends.end]),
        *place_fields("Far", Sides(far[PlacedEnds.rack], far[PlacedEnds.u_name], patch.far_device, patch.far_port)),
        *if_varied(Field("Phase", patch.phase)),
        *_crew(plan, near[PlacedEnds.rack]),
        *if_any(Field("Pulled by", cable[Cables.crew])),
        Field("Planned loss (dB)", patch.test.loss_db, "0.00"),
        Field(LIMIT, patch.test.limit_db, "0.00"),
        *_sign_off(~patch.to_do, "cleaned", "seated", "tested", measured=True),
    ]
    about = (
        "Each cable at both of its ends, by rack, from the top down, in port order. A breakout has a row for each leg."
    )
    return with_results(Sheet("Patch", fields, about, frozen=4, ruled_by="Device"), patch)


def _caps(plan: Plan, racks: Texts) -> Sheet:
    capped = caps(sockets(plan, devices_in(plan, racks)))
    device = arrays(plan.devices, capped[Caps.device].to_numpy())
    fields = [
        Field("Rack", device[Devices.rack]),
        Field("U", worded(unit_name, device[Devices.u])),
        Field("Device", device[Devices.device]),
        Field("Ports", capped[Caps.ports]),
        Field("Why", capped[Caps.reason]),
    ]
    return Sheet("Leave capped", fields, "The cages and receptacles that take no cable.", ruled_by="Rack")
