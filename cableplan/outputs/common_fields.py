"""Columns that several workbooks share."""

import unicodedata
from typing import Any

import numpy as np

from cableplan.core.plan_tables import Devices, Links
from cableplan.core.rows import ColumnLike, index_of, take
from cableplan.core.tables import Arrays, Texts, Values
from cableplan.core.units import METERS_IN
from cableplan.core.words import unit_name
from cableplan.outputs.cable_ends import Sides, cable_sides, is_at_a, placed_ends
from cableplan.outputs.wording import coded, phrase, worded
from cableplan.outputs.workbook import Field
from cableplan.result.plan import Plan
from cableplan.result.ports import Ports

COUNT, WATTS, PRICE = "#,##0", "#,##0.0", "#,##0.00"  # Excel's number formats


def length_field(plan: Plan, header: str, meters: ColumnLike) -> Field:
    """Rounded as `format_length` does it. NumPy rounds some halves the other way, and the PDFs must agree."""
    unit, (codes, distinct) = plan.manifest.length_unit, coded(np.asarray(meters, float))
    rounded = [round(length / METERS_IN[unit], 2 if unit == "m" else 1) for length in distinct.tolist()]
    return Field(f"{header} ({unit})", take(rounded, codes, np.nan))


def money_format(currency: str) -> str:
    """Excel's number format. The currency comes from a user's sheet, so only its letters and signs go in."""
    shown = "".join(sign for sign in currency[:8] if sign.isalpha() or unicodedata.category(sign) == "Sc")
    return f'"{shown} "{PRICE}' if shown else PRICE


def same_cells(value: str | int, count: int) -> Values:
    """A column with one value on all its rows, which takes no memory."""
    return np.broadcast_to(np.array(value, object), count)


def blank_field(header: str, count: int, width: int, **look: Any) -> Field:
    """For the reader to fill in."""
    return Field(header, same_cells("", count), entry=True, narrowest=width, **look)


def as_built_fields(count: int, *headers: str) -> list[Field]:
    return [*(blank_field(header, count, 18) for header in headers), blank_field("As-built notes", count, 28)]


def rack_fields(plan: Plan, devices: ColumnLike, prefix: str = "") -> list[Field]:
    """Where the devices are."""
    row = index_of(plan.devices[Devices.device], devices)
    return [
        Field(f"{prefix} rack" if prefix else "Rack", plan.devices[Devices.rack].to_numpy()[row]),
        Field(phrase(prefix, "U"), worded(unit_name, plan.devices[Devices.u])[row]),
    ]


def port_addresses(plan: Plan, port: Arrays) -> Texts:
    """Each port's, with its prefix length; empty where it is not routed."""
    if not (plan.links[Links.a_ip] != "").any():
        return same_cells("", len(port[Ports.link]))
    row = index_of(plan.links[Links.link], port[Ports.link])
    a_device, a_port, a_ip, z_ip = (
        take(plan.links[name], row, "") for name in (Links.a_device, Links.a_port, Links.a_ip, Links.z_ip)
    )
    return np.where((a_device == port[Ports.device]) & (a_port == port[Ports.port]), a_ip, z_ip)


def place_fields(prefix: str, side: Sides, port: str = "port") -> list[Field]:
    names = ("rack", "U", "device", port)
    return [Field(f"{prefix} {name}", values, widest=40) for name, values in zip(names, side, strict=True)]


def cable_end_fields(plan: Plan, port: str) -> list[Field]:
    """Where each cable's A and Z ends are. `port` is what the headers call the port."""
    ends = placed_ends(plan)
    a, z = cable_sides(plan, ends, is_at_a(ends)), cable_sides(plan, ends, ~is_at_a(ends))
    return [*place_fields("A", a, port), *place_fields("Z", z, port)]


def if_any(*fields: Field) -> list[Field]:
    """The fields that hold something other than empty text, 0 or NaN."""
    return [field for field in fields if any(value and value == value for value in field.values)]


def if_varied(*fields: Field) -> list[Field]:
    """The fields whose rows are not all the same."""
    return [field for field in fields if len(set(field.values)) > 1]
