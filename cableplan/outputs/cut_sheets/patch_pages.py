"""The patch sheets."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends
from cableplan.core.tables import Texts, arrays
from cableplan.core.words import unit_name
from cableplan.outputs.cable_ends import PlacedEnds
from cableplan.outputs.cut_sheets.faces import Faces
from cableplan.outputs.cut_sheets.headings import band, note, phases, start_rack
from cableplan.outputs.cut_sheets.packet import devices_in
from cableplan.outputs.cut_sheets.patching import Patches, fitted, patches
from cableplan.outputs.cut_sheets.sockets import Caps, caps, rear_sockets, sockets
from cableplan.outputs.pdf.document import Document, FlowBlock
from cableplan.outputs.pdf.table import PdfColumn, ticks, write_in
from cableplan.outputs.wording import DOT, decibels, phrase, stretches_of, worded
from cableplan.result.crews import crews_of
from cableplan.result.joins import rooms_of
from cableplan.result.plan import Plan


class PatchPages:
    def __init__(self, document: Document, plan: Plan, racks: Texts) -> None:
        self._document, self._plan, self._devices = document, plan, devices_in(plan, racks)
        at_front = sockets(plan, self._devices)
        self._fronts, self._rears = Faces(document, at_front), Faces(document, rear_sockets(plan, self._devices))
        self._notes = _device_notes(plan, at_front)
        patch = patches(plan, racks)
        self._table = document.wide_table(_patch_columns(plan, patch))
        device = patch.near[PlacedEnds.device_row]
        self._rows_at = {int(device[rows.start]): rows for rows in stretches_of(device)}

    def add(self) -> dict[str, int]:
        """Gives each rack's first page."""
        document, plan, pages = self._document, self._plan, dict[str, int]()
        device, rooms = arrays(plan.devices), rooms_of(plan, plan.devices[Devices.rack])
        for index in self._devices.tolist():
            rack, role, rows = (
                device[Devices.rack][index],
                device[Devices.role][index],
                self._rows_at.get(index, range(0)),
            )
            if role == "host" and not rows:
                continue
            if rack not in pages:
                start_rack(document, pages, "Patch sheets", rack, f"Patch {rack}", rooms[index])
            name = f"{unit_name(device[Devices.u][index])}   {device[Devices.device][index]}"
            about = f"{device[Devices.model][index]}{DOT}{role}"
            heading = self._heading(index, role, name, about)
            document.place_rows(self._table, rows, heading, band(document, name, about, "continued"))
        return pages

    def _heading(self, device: int, role: str, name: str, about: str) -> list[FlowBlock]:
        document, notes = self._document, self._notes[device]
        said = "; ".join(f"{label}: {text}" for label, text in notes)
        if role == "host" and document.pen.width(f"{name}{about}{said}", 10, "Bold") < document.width:
            return [band(document, name, about, said)]  # A rack of small hosts would be mostly headings.
        heading = [band(document, name, about, "")]
        if role == "panel":
            heading += [*note(document, "Front", "Cords"), *self._fronts.blocks(device)]
            heading += [*note(document, "Rear", "Trunks, by the names on their legs"), *self._rears.blocks(device)]
        elif role != "host":
            heading += self._fronts.blocks(device)
        return heading + [block for label, text in notes for block in note(document, label, text)]


def _patch_columns(plan: Plan, patch: Patches) -> Iterator[PdfColumn]:
    """One at a time, as the table keeps far less of each than it is given."""
    near, far, cable, test = patch.near, patch.far, patch.cable, patch.test
    is_first, to_do = ~patch.is_repeat, patch.to_do

    def once(values: Texts) -> Texts:
        """A breakout's head has a row for each leg, and only the first describes the head."""
        return np.where(is_first, values, "")

    yield PdfColumn("Port", patch.port, "Bold")
    yield PdfColumn("Side", once(worded(_side, near[Ends.side], near[Ends.receptacle])))
    yield PdfColumn("Plugs into", once(patch.socket))

    crew = crews_of(plan, near[PlacedEnds.rack])
    yield PdfColumn("Cable", cable[Cables.cable], "Bold", divided=True)
    yield PdfColumn("Tag", once(cable[Cables.tag]), "SemiBold")
    yield PdfColumn("End", once(worded(lambda end: _leg(end) or end, near[Ends.end])))
    yield PdfColumn("Part", once(np.where(to_do, cable[Cables.part], "existing")))
    yield PdfColumn("Connector", once(patch.connector))
    yield PdfColumn("Pol.", once(cable[Cables.polarity]))
    yield PdfColumn("Phase", once(phases(patch.phase)))
    yield PdfColumn("Pulled by", once(np.where(to_do & (cable[Cables.crew] != crew), cable[Cables.crew], "")))

    yield PdfColumn("Far rack, U", worded(phrase, far[PlacedEnds.rack], far[PlacedEnds.u_name]), divided=True)
    yield PdfColumn("Far device", patch.far_device)
    yield PdfColumn("Far port", patch.far_port, "SemiBold")
    yield PdfColumn("Far leg", worded(_leg, far[Ends.end]))

    is_optical = near[Ends.polish] != ""
    if is_optical.any():
        yield ticks("Cleaned", is_first & to_do & is_optical, divided=True)
    yield ticks("Seated", is_first & to_do, divided=not is_optical.any())
    yield PdfColumn("Limit dB", worded(decibels, test.limit_db), right=True, divided=True)
    yield PdfColumn("Test as", np.where(test.id == cable[Cables.cable], "", test.id))
    is_to_measure = test.is_due & (crews_of(plan, test.own_rack) == crew)
    if is_to_measure.any():
        yield write_in("Measured", is_to_measure, 38)
    yield write_in("Initials", to_do, 34)


def _side(side: str, receptacle: str) -> str:
    return f"panel {receptacle}" if receptacle in ("front", "rear") else side


def _leg(end: str) -> str:
    """Empty for an end that is no leg. A leg is called that, since a panel has ports called A1 too."""
    return f"leg {end}" if len(end) > 1 else ""


def _device_notes(plan: Plan, at_front: pd.DataFrame) -> dict[int, list[tuple[str, str]]]:
    notes = defaultdict(list)
    for device, part, slots in fitted(plan):
        notes[device].append(("Fit", f"Slot {slots}: {part}"))
    for device, ports, reason in caps(at_front)[[Caps.device, Caps.ports, Caps.reason]].itertuples(index=False):
        notes[device].append(("Leave capped", f"{ports} ({reason})"))
    return notes
