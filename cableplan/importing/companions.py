"""What comes with a link list: the sheet of devices in its workbook, or the other files of a NetBox export."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from cableplan.core.codes import SheetCode
from cableplan.core.errors import InputError, Place, some
from cableplan.core.notices import listening, notice
from cableplan.core.rows import each, group_ids, index_of, index_of_rows, take
from cableplan.core.tables import Arrays, arrays
from cableplan.sheets import fixtures, values
from cableplan.sheets.devices import SheetDevices, read_devices
from cableplan.sheets.files import read_grids
from cableplan.sheets.headings import Kind, Vocabulary
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.link_table import LinkList, SheetLinks
from cableplan.sheets.locate import find_blocks
from cableplan.sheets.rows import Rows

_DEVICE_SHEET = re.compile(r"(?i)(devices?|equipment|inventory|nodes)( list)?")
_EXPORTED_CABLES = re.compile(r"\d\d-cables\.csv")
_OWN_LABEL = re.compile(r"(C\d{6,})(/\d+)?(\+C\d{6,})?")  # a cable that carries several links has a row for each
_INTERFACES = Kind(
    "interfaces",
    ("device", "name", "type", "speed"),
    Vocabulary({field: (field,) for field in ("device", "name", "type", "speed")}).match,
)


def with_companions(path: Path, listed: LinkList, encoding: str | None) -> pd.DataFrame:
    """The links, with what those say of their devices and ports wherever the list itself is silent."""
    link = arrays(listed.links)
    sheets = [name for name in listed.other_sheets if _DEVICE_SHEET.fullmatch(name.strip())][:1]
    for sheet in sheets:
        link = _with_devices(link, path, sheet, encoding)
    if unread := [f'"{name}"' for name in listed.other_sheets if name not in sheets]:
        notice(SheetCode.UNREAD_COLUMN, Place(str(path)), f"sheets not read: {some(unread, 20)}")
    if _EXPORTED_CABLES.fullmatch(path.name):
        for file in sorted(path.parent.glob("[0-9][0-9]-devices.csv"))[:1]:
            link = _with_devices(link, file, None, encoding)
        for file in sorted(path.parent.glob("[0-9][0-9]-interfaces.csv"))[:1]:
            link = _with_interfaces(link, file, encoding)
        link[SheetLinks.cable] = each(link[SheetLinks.cable], lambda tags: _OWN_LABEL.sub(r"\1", tags))
    return SheetLinks.frame(link)


def _with_devices(link: Arrays, path: Path, sheet: str | None, encoding: str | None) -> Arrays:
    place = Place(str(path), key=f'sheet "{sheet}"' if sheet else "")
    try:
        with listening():  # Only a few of its columns are of use here, as is said below.
            device = arrays(read_devices(path, sheet, encoding))
    except InputError as error:
        notice(SheetCode.UNREAD_COLUMN, place, f"was not read as the list's devices, because of {error.problems[0]}")
        return link
    notice(SheetCode.UNREAD_COLUMN, place, "gives models, roles and places; its other columns were not read")
    device = device.at((device[SheetDevices.device] != "") & (device[SheetDevices.role] != fixtures.ROLE))
    filled = Arrays(link)
    for end in ENDS:
        row = index_of(values.folded(device[SheetDevices.device]), values.folded(link[f"{end}_device"]))
        for field in (SheetDevices.model, SheetDevices.role, SheetDevices.rack, SheetDevices.u, SheetDevices.face):
            own, unknown = link[f"{end}_{field}"], np.nan if field == SheetDevices.u else ""
            filled[f"{end}_{field}"] = np.where(pd.isna(own) | (own == ""), take(device[field], row, unknown), own)
    return filled


def _with_interfaces(link: Arrays, path: Path, encoding: str | None) -> Arrays:
    """NetBox gives their speeds in kb/s."""
    filled = Arrays(link)
    for block in find_blocks(read_grids(path, None, encoding), _INTERFACES)[:1]:
        rows = Rows(block, [])
        rows.keep(group_ids(rows["device"], rows["name"])[1])
        gbps = rows.figures("speed", lambda cell: values.speed(cell, "kbps"))
        protocol = each(rows["type"], lambda cell: "infiniband" if cell.startswith("infiniband") else "ethernet")
        row = index_of_rows((rows["device"], rows["name"]), (link[SheetLinks.a_device], link[SheetLinks.a_port]))
        filled[SheetLinks.speed_gbps] = np.fmin(link[SheetLinks.speed_gbps], take(gbps, row, np.nan))
        filled[SheetLinks.protocol] = take(protocol, row, "")
        message = "gives speeds and protocols; its other columns were not read"
        notice(SheetCode.UNREAD_COLUMN, Place(str(path)), message)
    return filled
