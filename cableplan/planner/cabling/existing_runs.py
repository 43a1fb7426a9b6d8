"""The wires that go through panels that are there already: those at the ends of a span, and those of a link list.

Such a panel takes no rack unit. A span's stands in the rack nearest to its end. A list does not say where its panels
are, so each is taken to be in the rack of the first device that is patched into it.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import dist, nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.forms import LOSS_DB_PER_KM, MEDIA, PATHWAYS, light_of
from cableplan.core.baseline_pins import BaselineHops, BaselinePins, BaselineTrunkEnds
from cableplan.core.plan_tables import Devices
from cableplan.core.rows import each, index_of, take
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Arrays, Bools, Floats, Ints, Texts, arrays
from cableplan.design.floor_plan import Span
from cableplan.design.resolved import Design
from cableplan.floor.layout import Layout
from cableplan.floor.lengths import Measured
from cableplan.floor.network import Conduit
from cableplan.media.existing_systems import EXISTING_PANEL, JOINT_DB
from cableplan.media.pinned_parts import PartNames
from cableplan.media.pins import Step
from cableplan.media.tables import ExistingRuns
from cableplan.planner.cabling.measuring import end_cages, measure_between, routed_m
from cableplan.topology.link_blocks import Wiring

_PATCHED_MEDIA = ";".join(MEDIA[MEDIA.index("multimode") :])
_SHORTEST_M = 0.001


class Runs(NamedTuple):
    """The arrays of lengths have a row for each step, and a column for each run."""

    table: pd.DataFrame  # ExistingRuns
    panels: pd.DataFrame  # Devices
    racks: Ints  # of the panels at A and at Z
    needed_m: Floats
    stated_m: Floats  # what a step's route is known to measure, or NaN
    wires: pd.DataFrame  # all of them, with what their spans and panels demand of their cables
    extra_db: Floats  # for each wire: see `Need`


def existing_runs(
    design: Design, layout: Layout, wiring: Wiring, direct: Measured, may_be_fiber: Bools, pins: BaselinePins
) -> Runs:
    wire, extra_db = arrays(wiring.wires), np.zeros(len(wiring.wires))
    is_listed = wire[Wires.panels] != ""
    on_span = direct.spans.astype(bool) & may_be_fiber & ~is_listed
    if assumed := [row for row in np.flatnonzero(on_span) if all(span.is_assumed for span in direct.spans[row])]:
        ties_m = [sum(span.length for span in spans) for spans in direct.spans[assumed]]
        on_span[assumed] = ~_has_own_cable(wire.at(np.array(assumed)), np.array(ties_m), design, pins)
    if not (is_listed | on_span).any():
        none = np.zeros((3, 0))
        no_racks = np.zeros((2, 0), np.int64)
        return Runs(ExistingRuns.of_rows([]), Devices.of_rows([]), no_racks, none, none, wiring.wires, extra_db)
    wire = Arrays({name: values.copy() for name, values in wire.items()})
    finder = _RunFinder(design, layout, wiring, direct, wire, extra_db)
    found = [*finder.listed(np.flatnonzero(is_listed)), *finder.on_spans(np.flatnonzero(on_span))]
    table = ExistingRuns.of_rows(sorted(found, key=lambda row: row[ExistingRuns.wire]))
    return finder.measured(table, may_be_fiber & (wire[Wires.media] != "twisted-pair"))


def _has_own_cable(wire: Arrays, ties_m: Floats, design: Design, pins: BaselinePins) -> Bools:
    """For each wire, whether something that is known of it rules out a span that is only assumed.

    That is its listed cable, a measured length that is too short for its ties, or a cord or trunk as long as them
    that was pinned, installed or issued.
    """
    names = PartNames(design.catalog)

    def pinned_m(text: str) -> float:
        return max((pinned.choices[0].sold[0].length_m for pinned in names.pin(text).cables), default=0)

    pinned = [each(wire[n], pinned_m, float) for n in (Wires.pinned_part, Wires.installed_parts, Wires.baseline_parts)]
    link = wire[Wires.baseline_link]
    trunk_m, entry = (
        pins.of_hops(name, link, np.ones_like(link), Step.TRUNK, otherwise=-1)
        for name in (BaselineHops.length_m, BaselineHops.entry)
    )
    is_own_trunk = take(pins.trunk_ends[BaselineTrunkEnds.u], entry, 0) > 0  # A span's panels take no rack unit.
    longest_m = np.max([*pinned, trunk_m * is_own_trunk], axis=0)
    return np.asarray(~np.isnan(wire[Wires.ordered_m]) | (wire[Wires.measured_m] < ties_m) | (longest_m >= ties_m))


class _RunFinder:
    """It fills in `wire` and `extra_db` as it goes."""

    def __init__(
        self, design: Design, layout: Layout, wiring: Wiring, direct: Measured, wire: Arrays, extra_db: Floats
    ) -> None:
        self.design, self.layout, self.wiring, self.direct = design, layout, wiring, direct
        self.wire, self.extra_db, self.cages = wire, extra_db, end_cages(wiring)
        self.places: dict[str, tuple[int, str]] = {}  # for each panel: its rack, and the side that it faces

    def listed(self, rows: Ints) -> Iterator[dict[str, Any]]:
        """Of three panels or more, the first and the last are kept, and the others count in the loss."""
        wire = self.wire
        for row in rows.tolist():
            panels = [panel.split(":") for panel in wire[Wires.panels][row].split(";")]
            wire[Wires.media][row] = wire[Wires.media][row] or _PATCHED_MEDIA
            self.extra_db[row] = JOINT_DB * (len(panels) - 2 if panels[1:] else 1)
            if not panels[1:]:
                continue
            (a_panel, a_port, a_rear), (z_panel, z_rear, z_port) = panels[0], panels[-1]
            for panel, cage in zip((a_panel, z_panel), self.cages[:, row], strict=True):
                self.places.setdefault(panel, (self.direct.cage_rack[cage], self.direct.cage_side[cage]))
            meters = [float(text or nan) for text in (wire[Wires.ordered_parts_m][row] or ";;").split(";")]
            yield {
                ExistingRuns.wire: row,
                ExistingRuns.a_panel: a_panel,
                ExistingRuns.a_port: a_port,
                ExistingRuns.a_rear: a_rear,
                ExistingRuns.z_panel: z_panel,
                ExistingRuns.z_port: z_port,
                ExistingRuns.z_rear: z_rear,
                ExistingRuns.a_cord_m: meters[0],
                ExistingRuns.trunk_m: round(sum(meters[1:-1]), 3),
                ExistingRuns.z_cord_m: meters[-1],
            }

    def on_spans(self, rows: Ints) -> Iterator[dict[str, Any]]:
        by_span: dict[Span, list[int]] = {}
        for row in rows.tolist():
            span, *more = self.direct.spans[row]
            if misfit := self._misfit(row, span, more):
                self.wire[Wires.misfit][row] = self.wire[Wires.misfit][row] or misfit
            else:
                by_span.setdefault(span, []).append(row)
        for span, listed in by_span.items():
            self.wire[Wires.grade][listed] = span.fiber
            if span.loss_db is not None:
                self.extra_db[listed] = span.loss_db - span.length / 1000 * LOSS_DB_PER_KM[span.fiber]
            names = self._panels_of(span)
            for row, (a_panel, z_panel) in zip(listed, self._nearer_first(names, np.array(listed)), strict=True):
                yield {
                    ExistingRuns.wire: row,
                    ExistingRuns.span: span.name,
                    ExistingRuns.a_panel: a_panel,
                    ExistingRuns.z_panel: z_panel,
                    ExistingRuns.trunk_m: span.length,
                }

    def _misfit(self, row: int, span: Span, more: list[Span]) -> str:
        if more:
            names = " and ".join(each.name for each in (span, *more))
            return f"its route crosses the spans {names}; describe the whole way as one tie, with its length and loss"
        grade, media = self.wire[Wires.grade][row], self.wire[Wires.media][row]
        if grade not in ("", span.fiber) or (media and light_of(span.fiber) not in media.split(";")):
            return f"the list says {grade or media.replace(';', ' or ')}, and the span {span.name} is {span.fiber}"
        return ""

    def _panels_of(self, span: Span) -> list[str]:
        racks = self.layout.racks
        conduit = next(tray for tray in self.layout.trays if isinstance(tray, Conduit) and tray.span == span)
        names = [f"{span.name}-{end}" for end in "AZ"]
        for name, (x, y, _) in zip(names, conduit.ends, strict=True):
            meters = [round(dist((x, y), rack.side_middle("rear")), 6) for rack in racks]
            self.places[name] = meters.index(min(meters)), "rear"
        return names

    def _nearer_first(self, names: list[str], rows: Ints) -> list[list[str]]:
        """A span's two panels for each wire, first the one that its A end reaches without the span."""
        first = np.full(len(rows), names[0], object)
        crosses = self._between(self.cages[0, rows], self._panel_cages(first)).spans.astype(bool)
        return [names[::-1] if is_far else names for is_far in crosses.tolist()]

    def measured(self, table: pd.DataFrame, may_be_fiber: Bools) -> Runs:
        """In the arrays of lengths, row 1 is the trunk, and the rows `::2` are the two cords."""
        run = arrays(table)
        rows, is_span = run[ExistingRuns.wire], run[ExistingRuns.span] != ""
        a, z = (self._panel_cages(run[name]) for name in (ExistingRuns.a_panel, ExistingRuns.z_panel))
        stated = np.stack([run[name] for name in (ExistingRuns.a_cord_m, ExistingRuns.trunk_m, ExistingRuns.z_cord_m)])
        needed = stated.copy()
        if len(rows):
            starts, ends = np.concatenate([self.cages[0, rows], a, z]), np.concatenate([a, z, self.cages[1, rows]])
            between = self._between(starts, ends)
            as_fiber, as_copper = (routed_m(between, pathway).reshape(3, -1) for pathway in PATHWAYS)
            routed = np.where(may_be_fiber[rows], as_fiber, as_copper)
            needed = np.where(np.isnan(stated), routed, stated)

        # What is known of the whole link goes to a span's jumpers, or else to what is between the panels.
        measured, ordered = self.wire[Wires.measured_m][rows], self.wire[Wires.ordered_m][rows]
        jumper = np.where(is_span, (measured - needed[1]) / 2, np.nan).round(3)
        stated[::2] = np.where(jumper > needed[::2], jumper, stated[::2])
        needed[::2] = np.fmax(needed[::2], jumper)
        rest = np.maximum(np.where(np.isnan(ordered), measured, ordered) - needed[0] - needed[2], _SHORTEST_M).round(3)
        stated[1] = np.where(np.isnan(stated[1]), rest, stated[1])
        needed[1] = np.where(np.isnan(stated[1]), needed[1], stated[1])
        # A listed channel that is shorter than the way between its devices shows as a trunk that is too short.
        shortfall = (routed_m(self.direct, "fiber")[rows] - needed[0] - needed[2]).round(3)
        stated[1] = np.where(~is_span & (shortfall > stated[1]), shortfall, stated[1])
        rack_of_panel = np.array([rack for rack, _ in self.places.values()], np.int64)
        racks = rack_of_panel[np.stack([a, z]) - len(self.wiring.cages)]
        return Runs(table, self._panels(), racks, needed, stated, Wires.frame(self.wire), self.extra_db)

    def _panel_cages(self, names: Texts) -> Ints:
        """As rows of the cages that `_between` measures."""
        return len(self.wiring.cages) + index_of(list(self.places), names)

    def _between(self, a: Ints, z: Ints) -> Measured:
        layout = replace(self.layout, devices=Devices.concat([self.layout.devices, self._panels()]))
        fronts = pd.DataFrame({Cages.device: list(self.places), Cages.side: "front"})
        return measure_between(self.design, layout, pd.concat([self.wiring.cages, fronts], ignore_index=True), a, z)

    def _panels(self) -> pd.DataFrame:
        if taken := sorted(set(self.places) & set(self.layout.devices[Devices.device])):
            message = f'"{taken[0]}" is the name of a device, and of a panel of a span or a link list; rename one'
            raise self.design.refusal(("fabrics",), message)
        return Devices.of_rows(
            {
                Devices.device: name,
                Devices.model: EXISTING_PANEL.name,
                Devices.role: "panel",
                Devices.status: "existing",
                Devices.rack: self.layout.racks[rack].name,
                Devices.face: side,
                Devices.u: 0,
                Devices.height_u: 0,
                Devices.phase: 1,
            }
            for name, (rack, side) in self.places.items()
        )
