"""The build sheets and the pull sheets."""

from collections import Counter
from functools import partial
from math import isnan

import numpy as np

from cableplan.core.plan_tables import Cables, Routes
from cableplan.core.rows import group_ids
from cableplan.core.tables import Floats, Texts
from cableplan.core.units import format_length
from cableplan.core.words import counted
from cableplan.outputs.cut_sheets.headings import band, note, phases, start_rack
from cableplan.outputs.cut_sheets.packet import Packet
from cableplan.outputs.cut_sheets.stagger import STAGGER_UNITS
from cableplan.outputs.pdf.document import Document, FlowBlock
from cableplan.outputs.pdf.table import PdfColumn, PdfTable, bars, ticks, write_in
from cableplan.outputs.wording import phrase, worded
from cableplan.result.joins import rooms_of

_HOW_TO_BUILD = "label each cable, set its ends back by their stagger, tie, and coil each cable's slack in between"
_NO_STAGGER = "None. Its ends lie among each other, so dress it in the rack."
_DRAWN_STAGGER = 0.4  # the share of the drawing that a bundle's largest stagger takes


class BundlePages:
    def __init__(self, document: Document, packet: Packet) -> None:
        self._document, self._packet, self._pulled = document, packet, packet.pulled
        self._unit = packet.plan.manifest.length_unit
        cable, start, finish = self._pulled.cable, self._pulled.start, self._pulled.finish
        self._length, self._slack = self._lengths(cable[Cables.length_m]), self._lengths(self._pulled.slack_m)
        self._from, self._to = worded(phrase, start.rack, start.u_name), worded(phrase, finish.rack, finish.u_name)
        self._named = [
            PdfColumn("Cable", cable[Cables.cable], "Bold"),
            PdfColumn("Tag", cable[Cables.tag], "SemiBold"),
            PdfColumn("Part", cable[Cables.part]),
            PdfColumn("Length", self._length, right=True),
        ]

    def add_build_sheets(self) -> None:
        """A cable that is alone in its bundle needs none."""
        document, pulled = self._document, self._pulled
        bundles = [rows for rows in pulled.bundles if len(rows) > 1]
        if not bundles:
            return
        start, finish = (
            worded(lambda steps: "" if isnan(steps) else f"{steps:.0f} {STAGGER_UNITS[self._unit]}", side)
            for side in self._packet.stagger.rounded(self._unit)
        )
        columns = [
            PdfColumn("Order", worded(str, pulled.place_in_bundle), right=True),
            *self._named,
            PdfColumn("Slack", self._slack, right=True),
            PdfColumn("From end", pulled.first_end, divided=True),
            PdfColumn("Rack, U", self._from),
            PdfColumn("Port", pulled.start.port),
            PdfColumn("Stagger", start, "Bold", right=True),
            bars("Laid out (not to scale)", *self._drawn(), 130),
            PdfColumn("Stagger", finish, "Bold", right=True),
            PdfColumn("To rack, U", self._to),
            PdfColumn("Port", pulled.finish.port),
            ticks("Tied", np.ones(len(pulled), bool), divided=True),
        ]
        table = document.wide_table(columns)
        document.section("Build sheets", _HOW_TO_BUILD)
        for rows in bundles:
            self._add_bundle(table, rows, [] if start[rows.start] else note(document, "Stagger", _NO_STAGGER))

    def add_pull_sheets(self) -> dict[str, int]:
        """Bundles from one rack share their pages. Gives each rack's first page."""
        document, pulled = self._document, self._pulled
        everyone, rack = np.ones(len(pulled), bool), pulled.route[Routes.a_rack]
        columns = [
            *self._named,
            PdfColumn("Routed", self._lengths(pulled.cable[Cables.routed_m]), right=True),
            PdfColumn("Slack", self._slack, right=True),
            PdfColumn("Phase", phases(pulled.cable[Cables.phase])),
            PdfColumn("From end", pulled.first_end, divided=True),
            PdfColumn("Rack, U", self._from),
            PdfColumn("Device", pulled.start.device),
            PdfColumn("Port", pulled.start.port, "SemiBold"),
            PdfColumn("To rack, U", self._to, divided=True),
            PdfColumn("Device", pulled.finish.device),
            PdfColumn("Port", pulled.finish.port, "SemiBold"),
            ticks("Labeled", everyone, divided=True),
            ticks("Pulled", everyone),
            write_in("Initials", everyone, 44),
        ]
        table, pages = document.wide_table(columns), dict[str, int]()
        room = rooms_of(self._packet.plan, rack)
        for rows in pulled.bundles:
            if (name := rack[rows.start]) not in pages:
                start_rack(document, pages, "Pull sheets", name, f"Pull from {name}", room[rows.start])
            self._add_bundle(table, rows, note(document, "Route", pulled.directions[rows.start]))
        return pages

    def _add_bundle(self, table: PdfTable, rows: range, notes: list[FlowBlock]) -> None:
        document, pulled, part = self._document, self._pulled, slice(rows.start, rows.stop)
        counts = Counter(zip(pulled.cable[Cables.part][part], pulled.kind[part], self._length[part], strict=True))
        to_take = [f"{n:,} \N{MULTIPLICATION SIGN} {name} ({kind}, {long})" for (name, kind, long), n in counts.items()]
        name, route = pulled.cable[Cables.bundle][rows.start], {key: of[rows.start] for key, of in pulled.route.items()}
        between = f"{route[Routes.a_rack]} {route[Routes.a_side]} to {route[Routes.z_rack]} {route[Routes.z_side]}"
        heading = [
            band(document, name, between, counted(len(rows), "cable")),
            *notes,
            *(block for n, line in enumerate(to_take) for block in note(document, "" if n else "Take", line)),
        ]
        document.place_rows(table, rows, heading, band(document, name, between, "continued"))

    def _lengths(self, meters: Floats) -> Texts:
        return worded(partial(format_length, unit=self._unit), meters)

    def _drawn(self) -> tuple[Floats, Floats]:
        """Where each cable starts and stops across the drawing of its bundle, from 0 to 1."""
        start, finish = self._packet.stagger
        bundle, first = group_ids(self._pulled.cable[Cables.bundle])
        # Under a meter, staggers are drawn to that scale, so that small ones look small.
        scale = _DRAWN_STAGGER / np.fmax(np.fmax.reduceat(np.fmax(start, finish), first), 1)[bundle]
        return start * scale, 1 - finish * scale
