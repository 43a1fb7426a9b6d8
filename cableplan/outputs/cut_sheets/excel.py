"""cut-sheets.xlsx: the lists of work, with a status for each row and the progress that they add up to."""

from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Racks, Routes
from cableplan.core.rows import ColumnLike, group_ids, index_of
from cableplan.core.tables import Ints, arrays, texts
from cableplan.core.words import unit_name
from cableplan.outputs.cable_ends import PlacedEnds, Sides, placed_ends
from cableplan.outputs.common_fields import COUNT, blank_field, if_any, if_varied, length_field, place_fields
from cableplan.outputs.common_sheets import findings_sheet, scope_rows, totals, unresolved_sheets
from cableplan.outputs.cut_sheets.legend import legend
from cableplan.outputs.cut_sheets.picks import Picks, picks
from cableplan.outputs.cut_sheets.sockets import Caps, caps, sockets
from cableplan.outputs.cut_sheets.work import Patches, Pulls, fitted, patches, pulls
from cableplan.outputs.wording import worded
from cableplan.outputs.workbook import Cover, Field, Formula, Sheet, Tone, equal_to, write_workbook
from cableplan.result.lookups import device_order
from cableplan.result.plan import Plan
from cableplan.result.summary.headline import summarize

_TONES: dict[str, Tone] = {
    **dict.fromkeys(("mounted", "pulled", "seated", "tested"), "good"),
    "cleaned": "warn",
    "problem": "bad",
    "existing": "quiet",
}
_THIS_RACK = equal_to("Rack")


def write_cut_sheets(plan: Plan, path: Path) -> None:
    ends = placed_ends(plan)
    pulled = pulls(plan, ends)
    mount, pull, patch = _mount(plan), _pull(plan, pulled), _patch(patches(plan, ends))
    progress = _progress(plan, mount, pull, patch)
    sheets = [
        *unresolved_sheets(plan, "Links for which no part was found. They are on no other sheet; leave them open."),
        progress,
        _pick(picks(plan, pulled)),
        mount,
        _bundles(plan, pulled),
        pull,
        patch,
        _caps(plan),
        findings_sheet(plan),
    ]
    cover = [*scope_rows(plan), ("Totals", ""), *totals(plan, summarize(plan)), *_overall(progress, patch)]
    write_workbook(plan, path, "Cut sheets", cover, sheets, [("Legend", ""), *legend(plan), *_STATUSES])


_STATUSES: Cover = [
    ("Yellow columns", "Are yours to fill in. Progress follows the Status columns, however the rows are sorted."),
    ("Status of an end", "cleaned, then seated, then tested. It counts as patched once it is seated."),
    ("Drawings", "The floor plan, the elevations and the face of each switch are in cut-sheets.pdf."),
]


def _sign_off(is_existing: ColumnLike, *steps: str, measured: bool = False) -> list[Field]:
    count, status = len(is_existing), texts(("", "existing"))[np.asarray(is_existing, int)]
    return [
        Field("Status", status, entry=True, narrowest=11, choices=(*steps, "problem"), tones=_TONES),
        *([blank_field("Measured loss (dB)", count, 9, format="0.00", at_most="Loss limit (dB)")] if measured else []),
        blank_field("Initials", count, 9),
        blank_field("Notes", count, 22),
    ]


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


def _mount(plan: Plan) -> Sheet:
    order, slots = device_order(plan), np.full(len(plan.devices), "", object)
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


def _pull(plan: Plan, pulled: Pulls) -> Sheet:
    cable = pulled.cable
    fields = [
        Field("Bundle", cable[Cables.bundle]),
        Field("Cable", cable[Cables.cable]),
        Field("Part", cable[Cables.part]),
        Field("Kind", pulled.kind),
        length_field(plan, "Length", cable[Cables.length_m]),
        length_field(plan, "Routed", cable[Cables.routed_m]),
        Field("From end", pulled.first_end),
        *place_fields("From", pulled.start._replace(rack=pulled.route[Routes.a_rack])),
        *place_fields("To", pulled.finish),
        Field("Route", pulled.directions),
        *if_varied(Field("Phase", cable[Cables.phase])),
        *_sign_off(np.zeros(len(pulled), bool), "pulled"),
    ]
    about = "Each cable that has to be pulled, once, bundle by bundle. Labels are printed in this order."
    return Sheet("Pull", fields, about, frozen=2, ruled_by="Bundle")


def _patch(patch: Patches) -> Sheet:
    near, far, cable = patch.near, patch.far, patch.cable
    fields = [
        Field("Rack", near[PlacedEnds.rack]),
        Field("U", near[PlacedEnds.u_name]),
        Field("Device", near[Ends.device]),
        Field("Port", patch.port),
        Field("Side", near[Ends.side]),
        Field("Module", patch.socket, note="What the end plugs into. Empty where it goes straight into the cage."),
        Field("Cable", cable[Cables.cable]),
        Field("End", near[Ends.end]),
        Field("Part", cable[Cables.part]),
        Field("Connector", patch.connector),
        Field("Polarity", cable[Cables.polarity]),
        Field("Far end", far[Ends.end]),
        *place_fields("Far", Sides(far[PlacedEnds.rack], far[PlacedEnds.u_name], patch.far_device, patch.far_port)),
        *if_varied(Field("Phase", cable[Cables.phase])),
        Field("Planned loss (dB)", patch.loss_db, "0.00"),
        Field("Loss limit (dB)", patch.limit_db, "0.00"),
        *_sign_off(~patch.to_do, "cleaned", "seated", "tested", measured=True),
    ]
    about = (
        "Each cable at both of its ends, by rack, from the top down, in port order. A breakout has a row for each leg."
    )
    return Sheet("Patch", fields, about, frozen=4, ruled_by="Device")


def _caps(plan: Plan) -> Sheet:
    capped = caps(sockets(plan))
    device = arrays(plan.devices, capped[Caps.device].to_numpy())
    fields = [
        Field("Rack", device[Devices.rack]),
        Field("U", worded(unit_name, device[Devices.u])),
        Field("Device", device[Devices.device]),
        Field("Ports", capped[Caps.ports]),
        Field("Why", capped[Caps.reason]),
    ]
    return Sheet("Leave capped", fields, "The cages and receptacles that take no cable.", ruled_by="Rack")


def _progress(plan: Plan, mount: Sheet, pull: Sheet, patch: Sheet) -> Sheet:
    in_use = plan.racks[plan.racks[Racks.rack].isin(plan.devices[Devices.rack])]
    zeros = np.zeros(len(in_use))
    steps = {"Devices": (mount, "Rack"), "Cables": (pull, "From rack"), "Ends": (patch, "Rack")}

    def due(noun: str) -> Ints:
        """How many of them each rack has to do."""
        sheet, header = steps[noun]
        racks = sheet.values(header)[sheet.values("Status") != "existing"]
        return np.bincount(index_of(in_use[Racks.rack], racks), minlength=len(in_use))

    def having(noun: str, *statuses: str) -> str:
        """A formula that counts those of the row's rack that have one of these statuses."""
        sheet, header = steps[noun]
        parts = list(zip(sheet.ranges(header), sheet.ranges("Status"), strict=True))
        return "+".join(f'COUNTIFS({racks},{_THIS_RACK},{cells},"{it}")' for racks, cells in parts for it in statuses)

    counts = {noun: due(noun) for noun in steps}
    fields = [
        Field("Rack", in_use[Racks.rack]),
        *if_any(Field("Room", in_use[Racks.room])),
        Field("Devices", counts["Devices"], COUNT),
        Field("Mounted", zeros, COUNT, formula=having("Devices", "mounted")),
        Field("Cables", counts["Cables"], COUNT, note="Those that are pulled from this rack."),
        Field("Pulled", zeros, COUNT, formula=having("Cables", "pulled")),
        Field("Ends", counts["Ends"], COUNT, note="Its rows on the Patch sheet, less those that exist."),
        Field("Patched", zeros, COUNT, formula=having("Ends", "seated", "tested")),
        Field("Tested", zeros, COUNT, formula=having("Ends", "tested")),
        Field(
            "Problems", zeros, COUNT, formula="+".join(having(noun, "problem") for noun in steps), tones={"*": "bad"}
        ),
        Field(
            "Done",
            (sum(counts.values()) == 0) * 1,  # a rack with nothing to do is done
            "0%",
            narrowest=24,
            bar=True,
            formula="IFERROR(({Mounted}+{Pulled}+{Patched})/({Devices}+{Cables}+{Ends}),1)",
        ),
    ]
    return Sheet("Progress", fields, "How far each rack is. It fills itself in from the Status columns.", frozen=1)


def _overall(progress: Sheet, patch: Sheet) -> Cover:
    def done(header: str, of: str) -> Formula:
        due = int(progress.values(of).sum())
        return Formula(f"=SUM({progress.ranges(header)[0]})", 0, f'#,##0" of {due:,}"')

    losses = zip(patch.ranges("Measured loss (dB)"), patch.ranges("Loss limit (dB)"), strict=True)
    over = "+".join(f"SUMPRODUCT(ISNUMBER({loss})*ISNUMBER({limit})*({loss}>{limit}))" for loss, limit in losses)
    return [
        ("Progress", ""),
        ("Devices mounted", done("Mounted", "Devices")),
        ("Cables pulled", done("Pulled", "Cables")),
        ("Ends patched", done("Patched", "Ends")),
        ("Problems", Formula(f"=SUM({progress.ranges('Problems')[0]})", 0)),
        ("Losses over the limit", Formula(f"={over}", 0)),
    ]
