"""The pull sheets and the patch sheets."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends, Racks, Routes
from cableplan.core.tables import Floats, Ints, Texts, arrays
from cableplan.core.units import format_length
from cableplan.core.words import counted, unit_name
from cableplan.outputs.cable_ends import PlacedEnds
from cableplan.outputs.cut_sheets.faces import Faces
from cableplan.outputs.cut_sheets.sockets import Caps, caps
from cableplan.outputs.cut_sheets.work import Patches, Pulls, fitted
from cableplan.outputs.pdf.document import Document, FlowBlock
from cableplan.outputs.pdf.pen import NAVY, SKY
from cableplan.outputs.pdf.table import PdfColumn, PdfTable, ticks, write_in
from cableplan.outputs.wording import DOT, phrase, stretches_of, worded
from cableplan.result.lookups import device_order
from cableplan.result.plan import Plan

_BAND, _ABOVE_BAND = 14, 3
_NOTE_SIZE, _NOTE_INDENT = 8.5, 62


def add_pull_sheets(document: Document, plan: Plan, pulled: Pulls) -> dict[str, int]:
    """Bundles from one rack share their pages. Gives each rack's first page."""
    cable, route, start, finish = pulled.cable, pulled.route, pulled.start, pulled.finish
    length = worded(partial(format_length, unit=plan.manifest.length_unit), cable[Cables.length_m])
    everyone = np.ones(len(pulled), bool)
    columns = [
        PdfColumn("Cable", cable[Cables.cable], "Bold"),
        PdfColumn("Part", cable[Cables.part]),
        PdfColumn("Length", length, right=True),
        PdfColumn("Phase", _phases(cable[Cables.phase])),
        PdfColumn("From end", pulled.first_end, divided=True),
        PdfColumn("Rack, U", worded(phrase, start.rack, start.u_name)),
        PdfColumn("Device", start.device),
        PdfColumn("Port", start.port, "SemiBold"),
        PdfColumn("To rack, U", worded(phrase, finish.rack, finish.u_name), divided=True),
        PdfColumn("Device", finish.device),
        PdfColumn("Port", finish.port, "SemiBold"),
        ticks("Labeled", everyone, divided=True),
        ticks("Pulled", everyone),
        write_in("Initials", everyone, 44),
    ]
    table, pages = PdfTable(document.pen, columns, document.left, document.width), dict[str, int]()
    rooms = _rooms(plan)
    for rows in pulled.bundles:
        a_rack, a_side, z_rack, z_side = (
            route[name][rows.start] for name in (Routes.a_rack, Routes.a_side, Routes.z_rack, Routes.z_side)
        )
        if a_rack not in pages:
            _start_rack(document, pages, "Pull sheets", f"Pull from {a_rack}", a_rack, rooms[a_rack])
        part = slice(rows.start, rows.stop)
        counts = Counter(zip(cable[Cables.part][part], pulled.kind[part], length[part], strict=True))
        to_take = [f"{n:,} \N{MULTIPLICATION SIGN} {name} ({kind}, {long})" for (name, kind, long), n in counts.items()]
        name, between = cable[Cables.bundle][rows.start], f"{a_rack} {a_side} to {z_rack} {z_side}"
        heading = [
            _band(document, name, between, counted(len(rows), "cable")),
            *_note(document, "Route", pulled.directions[rows.start]),
            *(block for n, line in enumerate(to_take) for block in _note(document, "" if n else "Take", line)),
        ]
        document.table(table, rows, heading, _band(document, name, between, "continued"))
    return pages


def add_patch_sheets(document: Document, plan: Plan, patch: Patches, sockets: pd.DataFrame) -> dict[str, int]:
    """Gives each rack's first page."""
    table = PdfTable(document.pen, _patch_columns(patch), document.left, document.width)
    faces, notes, device = Faces(document, sockets), _device_notes(plan, sockets), arrays(plan.devices)
    row = patch.near[PlacedEnds.device_row]
    rows_at, pages = {int(row[rows.start]): rows for rows in stretches_of(row)}, dict[str, int]()
    rooms = _rooms(plan)
    for index in device_order(plan).tolist():
        rack, role, rows = device[Devices.rack][index], device[Devices.role][index], rows_at.get(index, range(0))
        if role == "host" and not rows:
            continue
        if rack not in pages:
            _start_rack(document, pages, "Patch sheets", f"Patch {rack}", rack, rooms[rack])
        name = f"{unit_name(device[Devices.u][index])}   {device[Devices.device][index]}"
        about = f"{device[Devices.model][index]}{DOT}{role}"
        said = "; ".join(f"{label}: {text}" for label, text in notes[index])
        if role == "host" and document.pen.width(f"{name}{about}{said}", 10, "Bold") < document.width:
            heading = [_band(document, name, about, said)]  # A rack of small hosts would be mostly headings.
        else:
            heading = [_band(document, name, about, ""), *(faces.blocks(index) if role != "host" else [])]
            heading += [block for label, text in notes[index] for block in _note(document, label, text)]
        document.table(table, rows, heading, _band(document, name, about, "continued"))
    return pages


def _patch_columns(patch: Patches) -> list[PdfColumn]:
    near, far, cable = patch.near, patch.far, patch.cable
    is_first, to_do = ~patch.is_repeat, patch.to_do

    def once(values: Texts) -> Texts:
        """A breakout's head has a row for each leg, and only the first describes the head."""
        return np.where(is_first, values, "")

    def decibels(values: Floats) -> Texts:
        return worded(lambda value: f"{value:.2f}" if value == value else "", values)

    far_end = worded(lambda end: end if len(end) > 1 else "", far[Ends.end])
    is_optical = near[Ends.polish] != ""
    measured = [write_in("Measured", patch.is_measured & to_do, 38)] if patch.is_measured.any() else []
    return [
        PdfColumn("Port", patch.port, "Bold"),
        PdfColumn("Side", once(near[Ends.side])),
        PdfColumn("Plugs into", once(patch.socket)),
        PdfColumn("Cable", cable[Cables.cable], "Bold", divided=True),
        PdfColumn("End", once(near[Ends.end])),
        PdfColumn("Part", once(np.where(to_do, cable[Cables.part], "existing"))),
        PdfColumn("Connector", once(patch.connector)),
        PdfColumn("Pol.", once(cable[Cables.polarity])),
        PdfColumn("Phase", once(_phases(cable[Cables.phase]))),
        PdfColumn("Far rack, U", worded(phrase, far[PlacedEnds.rack], far[PlacedEnds.u_name]), divided=True),
        PdfColumn("Far device", patch.far_device),
        PdfColumn("Far port", patch.far_port, "SemiBold"),
        PdfColumn("Far leg", far_end),
        *([ticks("Cleaned", is_first & to_do & is_optical, divided=True)] if is_optical.any() else []),
        ticks("Seated", is_first & to_do, divided=not is_optical.any()),
        PdfColumn("Limit dB", decibels(patch.limit_db), right=True, divided=True),
        *measured,
        write_in("Initials", to_do, 34),
    ]


def _device_notes(plan: Plan, sockets: pd.DataFrame) -> dict[int, list[tuple[str, str]]]:
    notes = defaultdict(list)
    for device, part, slots in fitted(plan):
        notes[device].append(("Fit", f"Slot {slots}: {part}"))
    for device, ports, reason in caps(sockets)[[Caps.device, Caps.ports, Caps.reason]].itertuples(index=False):
        notes[device].append(("Leave capped", f"{ports} ({reason})"))
    return notes


def _phases(phase: Ints) -> Texts:
    """The phases as text; empty if there is only one, which leaves the column out."""
    return worded(str, phase) if len(set(phase)) > 1 else np.full(len(phase), "", object)


def _rooms(plan: Plan) -> dict[str, str]:
    return dict(zip(plan.racks[Racks.rack], plan.racks[Racks.room], strict=True))


def _start_rack(document: Document, pages: dict[str, int], section: str, title: str, rack: str, room: str) -> None:
    document.start(title, room)
    if not pages:
        document.bookmark(section)
    document.bookmark(rack, 1)
    pages[rack] = document.page


def _band(document: Document, name: str, about: str, remark: str) -> FlowBlock:
    """The colored bar that heads a bundle or a device."""

    def draw(top: float) -> None:
        pen, left, width, y = document.pen, document.left, document.width, top + _ABOVE_BAND + 10.5
        pen.box(left, top + _ABOVE_BAND, width, _BAND, SKY)
        pen.rules(left, width, [top + _ABOVE_BAND], NAVY, 0.8)
        taken = pen.text(left + 4, y, name, 10, "Bold", NAVY, within=width / 2)
        said = pen.text(left + width - 4, y, remark, 8.5, align="right")
        pen.text(left + taken + 18, y, about, 9, "SemiBold", within=width - taken - said - 30)

    return FlowBlock(_BAND + _ABOVE_BAND, draw)


def _note(document: Document, label: str, text: str) -> Sequence[FlowBlock]:
    """A block for each line."""

    def draw(label: str, line: str, top: float) -> None:
        document.pen.text(document.left + 4, top + 9.5, label, _NOTE_SIZE, "SemiBold", NAVY)
        document.pen.text(document.left + _NOTE_INDENT, top + 9.5, line, _NOTE_SIZE)

    lines = document.pen.lines(text, document.width - _NOTE_INDENT, _NOTE_SIZE)
    return [FlowBlock(13, partial(draw, "" if n else label, line)) for n, line in enumerate(lines)]
