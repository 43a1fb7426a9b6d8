"""The sheets of devices, racks and trays."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Power, Racks, Segments
from cableplan.core.rows import group_ids, index_of, rank_within, take
from cableplan.core.tables import Ints, Texts, arrays
from cableplan.core.words import unit_name
from cableplan.outputs.common_fields import COUNT, WATTS, as_built_fields, if_any, if_varied, length_field
from cableplan.outputs.geometry import blocked_units
from cableplan.outputs.wording import joined, with_commas, worded
from cableplan.outputs.workbook import Field, Sheet, Tone
from cableplan.result.joins import device_order, rooms_of
from cableplan.result.plan import Plan
from cableplan.result.ports import Ports
from cableplan.result.totals.tray_fill import FIRST_FILL, MOST_FILL


def devices_sheet(plan: Plan, ports: pd.DataFrame) -> Sheet:
    order = device_order(plan)
    device = arrays(plan.devices, order)
    device_of_port = index_of(device[Devices.device], ports[Ports.device])
    makers = {name: model.vendor for name, model in plan.manifest.models.items()}
    watts = take(plan.power[Power.optics_max_w], index_of(plan.power[Power.device], device[Devices.device]), np.nan)

    def ports_that_are(state: str) -> Field:
        counts = np.bincount(device_of_port[ports[Ports.state] == state], minlength=len(order))
        return Field(f"Ports {state}", np.where(device[Devices.role] == "panel", np.nan, counts), COUNT)

    fields = [
        Field("Device", device[Devices.device]),
        Field("Role", device[Devices.role]),
        Field("Maker", worded(lambda model: makers.get(model, ""), device[Devices.model])),
        Field("Model", device[Devices.model]),
        Field("Fabrics", with_commas(device[Devices.fabrics])),
        *if_any(Field("Room", rooms_of(plan, device[Devices.rack]))),
        Field("Rack", device[Devices.rack]),
        Field("U", worded(unit_name, device[Devices.u]), note="The lowest unit that it occupies."),
        Field("Height (U)", device[Devices.height_u]),
        Field("Faces", device[Devices.face], note="The side of the rack that the device's own front is on."),
        *if_any(Field("Loopback", device[Devices.loopback]), Field("ASN", device[Devices.asn], "0")),
        ports_that_are("used"),
        ports_that_are("free"),
        *if_any(ports_that_are("reserved"), ports_that_are("disabled")),
        Field("Optics maximum (W)", watts, WATTS),
        *if_varied(Field("Status", device[Devices.status]), Field("Phase", device[Devices.phase])),
        *as_built_fields(len(order), "Serial number", "Asset tag"),
    ]
    return Sheet("Devices", fields, "Each device and panel, and where it is.", frozen=1, ruled_by="Rack")


def _units_taken(plan: Plan) -> tuple[Ints, Ints]:
    """Each device's row, once for each U that it takes, and that U."""
    mounted = np.arange(len(plan.devices)).repeat(plan.devices[Devices.height_u].to_numpy())
    return mounted, plan.devices[Devices.u].to_numpy()[mounted] + rank_within(mounted)


def racks_sheet(plan: Plan) -> Sheet:
    rack, count = arrays(plan.racks), len(plan.racks)
    rack_of_device = index_of(rack[Racks.rack], plan.devices[Devices.rack])
    mounted, u_taken = _units_taken(plan)
    _, units = group_ids(rack_of_device[mounted], u_taken)  # once each, since devices may stand side by side
    used = np.bincount(rack_of_device[mounted][units], minlength=count)
    blocked = np.array([len(own) for own in map(blocked_units, rack[Racks.blocked_u], rack[Racks.height_u])])
    watts = np.bincount(index_of(rack[Racks.rack], plan.power[Power.rack]), plan.power[Power.optics_max_w], count)
    fields = [
        Field("Rack", rack[Racks.rack]),
        *if_any(Field("Room", rack[Racks.room])),
        length_field(plan, "Center x", rack[Racks.x_m]),
        length_field(plan, "Center y", rack[Racks.y_m]),
        Field("Front faces", rack[Racks.front]),
        *if_any(Field("Turned (degrees)", rack[Racks.angle_deg])),
        Field("Devices", np.bincount(rack_of_device, minlength=count)),
        Field("Height (U)", rack[Racks.height_u]),
        Field("Used (U)", used),
        *if_any(Field("Blocked (U)", blocked)),
        Field("Free (U)", rack[Racks.height_u] - used - blocked),
        Field("Optics maximum (W)", watts, WATTS),
        *as_built_fields(count),
    ]
    return Sheet("Racks", fields, "Each rack, where it stands, and the room that is left in it.", frozen=1)


def elevations_sheet(plan: Plan) -> Sheet:
    """A row for each U of each rack, and one for each device that takes none."""
    heights, device = plan.racks[Racks.height_u].to_numpy(), arrays(plan.devices)
    rack = np.arange(len(heights)).repeat(heights)
    u = heights[rack] - rank_within(rack)
    rack_stop = heights.cumsum()  # U n of rack r is on row rack_stop[r] - n

    rack_of_device = index_of(plan.racks[Racks.rack], device[Devices.rack])
    mounted, u_taken = _units_taken(plan)

    # Devices that take no U get rows at the end, which the sort below moves to the foot of their racks.
    upright = np.flatnonzero(device[Devices.height_u] == 0)
    rows = np.append(rack_stop[rack_of_device[mounted]] - u_taken, len(rack) + np.arange(len(upright)))
    rack = np.append(rack, rack_of_device[upright])
    u = np.append(u, np.zeros_like(upright))

    def of_occupants(column: str) -> Texts:
        """Those of one U are listed from left to right."""
        return joined(rows, device[column][np.append(mounted, upright)], len(rack))

    use = of_occupants(Devices.role)
    use[use == ""] = "free"
    for row, blocked in enumerate(plan.racks[Racks.blocked_u]):
        use[[rack_stop[row] - number for number in blocked_units(blocked, heights[row])]] = "blocked"
    order = np.argsort(rack, kind="stable")
    fields = [
        Field("Rack", plan.racks[Racks.rack].to_numpy()[rack[order]]),
        Field("U", worded(unit_name, u[order])),
        Field("Use", use[order], tones={"free": "quiet", "blocked": "warn"}),
        Field("Device", of_occupants(Devices.device)[order]),
        Field("Model", of_occupants(Devices.model)[order]),
        *as_built_fields(len(order)),
    ]
    return Sheet("Elevations", fields, "Every unit of every rack, from the top down.", ruled_by="Rack")


def trays_sheet(plan: Plan) -> Sheet:
    segment = arrays(plan.segments)
    fill = segment[Segments.fill]
    verdicts: dict[str, Tone] = {
        f"over the limit of {MOST_FILL:.0%}": "bad",
        f"over {FIRST_FILL:.0%}: little room to grow": "warn",
    }
    axes = {
        "x": (Segments.from_x_m, Segments.to_x_m),
        "y": (Segments.from_y_m, Segments.to_y_m),
        "height": (Segments.from_height_m, Segments.to_height_m),
    }
    fields = [
        Field("Tray", segment[Segments.tray]),
        Field("Segment", segment[Segments.segment]),
        Field("Carries", with_commas(segment[Segments.carries])),
        Field("Fill", fill, "0.0%", narrowest=20, bar=True, note="Of its cross-section, at its fullest point."),
        Field("Verdict", np.select([fill > MOST_FILL, fill > FIRST_FILL], list(verdicts), ""), tones=verdicts),
        *(length_field(plan, f"From {axis}", segment[start]) for axis, (start, _) in axes.items()),
        *(length_field(plan, f"To {axis}", segment[end]) for axis, (_, end) in axes.items()),
        length_field(plan, "Length", segment[Segments.length_m]),
        length_field(plan, "Width", segment[Segments.width_m]),
        length_field(plan, "Depth", segment[Segments.depth_m]),
    ]
    return Sheet(
        "Tray fill", fields, "How full each piece of tray is, from junction to junction.", frozen=1, ruled_by="Tray"
    )
