"""Giving ports to the circuits that go through a span or through listed panels. Nothing of those is bought."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.forms import SPAN_PREFIX
from cableplan.catalog.parts import Cable, Fitting, Sold, Trunk
from cableplan.core.baseline_pins import BaselineHops, BaselinePins, BaselineTrunkEnds
from cableplan.core.plan_tables import Devices, Fittings
from cableplan.core.rows import each, group_ids, index_of, rank_within, take
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Arrays, Bools, Floats, Ints, Texts, arrays, texts
from cableplan.media.existing_systems import EXISTING_PANEL
from cableplan.media.expand_choices import Selection
from cableplan.media.selection import Demand
from cableplan.media.shared_parts import greatest, joined, least
from cableplan.media.solution import TrunkSystem
from cableplan.media.structured.holders import fill
from cableplan.media.structured.panels import Panels, fitting_row
from cableplan.media.structured.trunks import Trunks, end_rows, ends_of_trunks, hops_into_panels
from cableplan.media.tables import NOWHERE, ChosenCircuits, ChosenEnds, ChosenHops, ExistingRuns

_MOST_PORTS = 864  # a larger number in a port's name is not its position


def from_first_panel(selection: Selection, demand: Demand) -> Selection:
    """Links run either way through one trunk, so each circuit is turned to start at the panel that is first by name."""
    hop, patch = hops_into_panels(selection)
    run = _runs_of(hop[ChosenHops.wire], demand)
    turn = np.zeros(len(selection.circuits), np.int64)
    turn[patch // 2] = (run[ExistingRuns.a_panel] > run[ExistingRuns.z_panel]) ^ (patch % 2)
    ends = selection.ends[ChosenEnds.patch].to_numpy()
    turned = np.where(ends == NOWHERE, NOWHERE, ends ^ turn[ends // 2])
    return selection._replace(ends=selection.ends.assign(**{ChosenEnds.patch: turned}))


class _Circuits(NamedTuple):
    """Each array has a column for each circuit. Those of its panels have two rows: the trunk's A and Z sides."""

    hop: Arrays  # its first hop into a panel
    wire: Arrays  # that hop's wire
    system: Ints
    length_m: Floats
    span: Texts  # empty for listed panels
    panel: Texts
    front: Texts  # what a link list calls its ports
    rear: Texts

    @property
    def is_span(self) -> Bools:
        return np.asarray(self.span != "")


def plug_into_existing(selection: Selection, demand: Demand, pins: BaselinePins) -> tuple[Trunks, Panels]:
    """A span is one trunk, whose legs are its ports. Listed circuits share one if they share their rear ports."""
    circuits = _circuits(selection, demand)
    # A panel has a fitting for each trunk system. `fitting` and `port` have a row for each side of the circuits.
    fitting = group_ids(circuits.panel.ravel(), np.tile(circuits.system, 2))[0].reshape(2, -1)
    port = _ports(circuits, fitting, pins)
    trunks, first_circuit = _trunks(circuits, port, selection.systems)

    # These are for each end of each trunk. Those of a span's unused legs are at the ports of their own numbers.
    trunk, side, leg = ends_of_trunks(trunks.legs)
    end_fitting, end_port = fitting[side, first_circuit[trunk]], leg.copy()
    front_label, rear_label = np.full((2, len(trunk)), "", object)
    used = end_rows(trunks, np.arange(len(trunks.trunk)), side=np.array([[0], [1]]))
    end_port[used], front_label[used], rear_label[used] = port, circuits.front, circuits.rear

    fittings, parts = _fittings(circuits, fitting.ravel(), greatest(end_fitting, end_port) + 1, selection.systems)
    return trunks, Panels(
        trunk=trunk,
        side=side,
        leg=leg,
        device=fittings[Fittings.device][end_fitting],
        slot=fittings[Fittings.slot][end_fitting],
        port=end_port,
        is_numbered=(circuits.is_span[first_circuit] | (trunks.legs > 1))[trunk],
        front_label=front_label,
        rear_label=rear_label,
        devices=_in_use(demand.existing_panels, fittings),
        fittings=Fittings.frame(fittings),
        parts=[EXISTING_PANEL, *dict.fromkeys(parts)],
    )


def _circuits(selection: Selection, demand: Demand) -> _Circuits:
    hop, patch = hops_into_panels(selection)
    first_hop = least(patch // 2, np.arange(len(patch)))
    hop, enters_at_z = hop.at(first_hop), patch[first_hop] % 2 == 1
    run, circuit = _runs_of(hop[ChosenHops.wire], demand), arrays(selection.circuits)

    def by_side(at_a: str, at_z: str) -> Texts:
        return np.where(enters_at_z, [run[at_z], run[at_a]], [run[at_a], run[at_z]])

    return _Circuits(
        hop=hop,
        wire=arrays(demand.wires, hop[ChosenHops.wire]),
        system=circuit[ChosenCircuits.system],
        length_m=circuit[ChosenCircuits.length_m],
        span=run[ExistingRuns.span],
        panel=by_side(ExistingRuns.a_panel, ExistingRuns.z_panel),
        front=by_side(ExistingRuns.a_port, ExistingRuns.z_port),
        rear=by_side(ExistingRuns.a_rear, ExistingRuns.z_rear),
    )


def _ports(circuits: _Circuits, fitting: Ints, pins: BaselinePins) -> Ints:
    """On a span the issued port, and on a listed panel the one that its name gives. Else the first that is free."""
    link, path = circuits.wire[Wires.baseline_link], circuits.hop[ChosenHops.path]
    entry = pins.of_hops(BaselineHops.entry, link, path, step=2, otherwise=-1)
    issued = take(pins.trunk_ends[BaselineTrunkEnds.port], entry, -1)
    named = each(circuits.front.ravel(), _position, int).reshape(2, -1)
    wanted, holder = np.where(circuits.is_span, issued, named).ravel(), fitting.ravel()
    room = np.bincount(holder)[holder] + wanted.max() + 1  # enough that no fitting overflows
    return fill(holder, room, np.where(wanted < 0, -1, holder), wanted).place.reshape(2, -1)


def _trunks(circuits: _Circuits, port: Ints, systems: Sequence[TrunkSystem]) -> tuple[Trunks, Ints]:
    """With the first circuit of each."""
    trunk, first = group_ids(*circuits.panel, *circuits.rear, circuits.system, circuits.length_m)
    leg = np.where(circuits.is_span, port[0], rank_within(trunk))
    legs = greatest(trunk, leg) + 1
    families = (systems[number].trunk for number in circuits.system[first])
    trunks = Trunks(
        trunk=trunk,
        leg=leg,
        port=np.zeros_like(leg),
        system=circuits.system[first],
        racks=np.zeros((len(first), 2), np.int64),
        wire=circuits.hop[ChosenHops.wire][first],
        phase=least(trunk, circuits.wire[Wires.phase]),
        legs=legs,
        baseline_trunk=np.full(len(first), -1),
        items=list(map(_as_found, families, legs.tolist(), circuits.length_m[first].tolist(), circuits.span[first])),
    )
    return trunks, first


def _fittings(
    circuits: _Circuits, fitting: Ints, ports: Ints, systems: Sequence[TrunkSystem]
) -> tuple[Arrays, list[Fitting]]:
    """The columns of Fittings, and each one's part. `fitting` is for the circuits' A sides, and then their Z sides."""
    side, circuit = np.divmod(least(fitting, np.arange(len(fitting))), len(circuits.system))  # the first in each
    panel = circuits.panel[side, circuit]
    parts = [systems[number].fitting for number in circuits.system[circuit]]
    columns = arrays(Fittings.of_rows(fitting_row(part, part.adapter) for part in parts)) | {
        Fittings.device: panel,
        Fittings.slot: texts(ascii_uppercase)[rank_within(group_ids(panel)[0])],
        Fittings.ports: ports,
        Fittings.status: "existing",
        Fittings.phase: least(fitting, np.tile(circuits.wire[Wires.phase], 2)),
        Fittings.fabric: circuits.wire[Wires.fabric][circuit],
    }
    return Fittings.arrays(columns), parts


def _runs_of(wires: Ints, demand: Demand) -> Arrays:
    return arrays(demand.runs, np.searchsorted(demand.runs[ExistingRuns.wire].to_numpy(), wires))


def _position(name: str) -> int:
    """From 0, by the number that a port's name ends in. -1 if there is none."""
    digits = re.search(r"(\d{1,4})$", name)
    return int(digits[1]) - 1 if digits and int(digits[1]) <= _MOST_PORTS else -1


def _as_found(family: Trunk, legs: int, length_m: float, span: str) -> tuple[Cable, Sold]:
    """Its fibers are those in use, since no more are known of."""
    sold = family.at_least(length_m)
    assert sold
    trunk = replace(family, fibers=legs * family.base if family.fiber else None)
    return trunk, replace(sold, part=SPAN_PREFIX + span) if span else sold


def _in_use(panels: pd.DataFrame, fitting: Arrays) -> pd.DataFrame:
    """The panels that some link goes into, each with the fabrics and the first phase of those links."""
    panel, first = group_ids(fitting[Fittings.device])
    found = arrays(panels, index_of(panels[Devices.device], fitting[Fittings.device][first]))
    fabrics, phase = joined(panel, fitting[Fittings.fabric]), least(panel, fitting[Fittings.phase])
    return Devices.frame(found | {Devices.fabrics: fabrics, Devices.phase: phase})
