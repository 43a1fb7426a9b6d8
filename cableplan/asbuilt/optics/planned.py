"""What belongs in each cage, and which lanes of it each link takes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cableplan.asbuilt.captures.module_content import MOST_LANES
from cableplan.asbuilt.planned import Planned, PlannedLinks, PlannedPorts
from cableplan.core.plan_tables import Cables, Devices, Ends, Hops, Links, Modules
from cableplan.core.rows import each, group_ids, index_of, index_of_rows, rank_within
from cableplan.core.tables import Arrays, Ints, Table, Texts, arrays, text, whole
from cableplan.result.link_ends import hops_in_order
from cableplan.result.plan import Plan

Spec = Mapping[str, Any]
_ONE_PIECE = ("dac", "acc", "aec", "aoc")


class PlannedCages(Table):
    """A cage, and the module or plug that belongs in it."""

    port = whole("A row of the ports: its first.")
    holds = text("module or plug; empty if nothing belongs there, and `unknown` if only a link sheet tells of it.")
    part = text("The part number.")
    order_number = text("The maker's other number for it.")
    is_generic = whole("1 if any maker's part will do.")
    standard = text("A module's optical class, or a cable's kind.")
    cable = text("The cable whose plug it is.")
    lanes = whole("The lanes on which it reports light; 0 if that is not known.")


@dataclass(frozen=True, eq=False)
class PlannedOptics:
    cages: pd.DataFrame
    cage_of_port: Ints
    connectors: Mapping[str, Spec]  # by type
    # These have a row for each link, and a column for each of its lanes. Lanes that it does not have are -1.
    lanes: tuple[Ints, Ints]  # the module's lane at A and at Z, from 0
    path: Ints  # the path that carries it
    strand: Ints  # its place among the positions of that path's hops


def planned_optics(planned: Planned) -> PlannedOptics:
    port, count = arrays(planned.ports), len(planned.links)
    cage_of_port, first = group_ids(port[PlannedPorts.device], port[PlannedPorts.cage])
    a_lanes, z_lanes, path, strand = np.full((4, count, MOST_LANES), -1)
    if (plan := planned.plan) is None:
        unknown = {PlannedCages.port: first, PlannedCages.holds: "unknown"}
        cages = PlannedCages.frame(unknown | dict.fromkeys((PlannedCages.is_generic, PlannedCages.lanes), 0))
        a_lanes[:] = z_lanes[:] = np.arange(MOST_LANES)
        return PlannedOptics(cages, cage_of_port, {}, (a_lanes, z_lanes), path, strand)
    specs = {record.name: record.spec.model_dump() for record in plan.manifest.parts if record.spec}
    names = plan.devices[Devices.device].to_numpy()[port[PlannedPorts.device][first]]
    cages = _cages(plan, specs, first, names, port[PlannedPorts.cage][first])
    connectors = {name: {"type": name} for name in plan.ends[Ends.connector].unique()}
    connectors |= {end["type"]: end for spec in specs.values() for end in spec.get("ends", ()) if "type" in end}
    optics = PlannedOptics(cages, cage_of_port, connectors, (a_lanes, z_lanes), path, strand)
    _fill_fiber_lanes(optics, planned, plan, specs)
    _fill_active_lanes(optics, planned, plan, specs)
    return optics


def _cages(plan: Plan, specs: Mapping[str, Spec], first_port: Ints, devices: Texts, names: Texts) -> pd.DataFrame:
    cable = arrays(plan.cables, index_of(plan.cables[Cables.cable], plan.ends[Ends.cable]))
    is_plug = np.isin(cable[Cables.kind], _ONE_PIECE) & (plan.ends[Ends.device] != "").to_numpy()
    module, end, cable = arrays(plan.modules), arrays(plan.ends, is_plug), cable.at(is_plug)
    row = index_of_rows([np.r_[module[name], end[name]] for name in (Modules.device, Modules.cage)], (devices, names))

    def either(of_module: Any, of_plug: Any) -> Texts:
        """For each cage, the value of what it holds."""
        modules, plugs = np.full(len(plan.modules), of_module, object), np.full(int(is_plug.sum()), of_plug, object)
        return np.asarray(np.concatenate([modules, plugs, np.array([""], object)])[row])

    order_numbers = {record.name: record.order_number for record in plan.manifest.parts}
    part, holds = either(module[Modules.part], cable[Cables.part]), either("module", "plug")
    # An optic that is part of its switch gives the switch's numbers, or none.
    is_generic = either(module[Modules.vendor], cable[Cables.vendor]) == "generic"
    is_generic |= either(module[Modules.status], "") == "built-in"
    lanes = each(part, lambda name: len(_optical_lanes(specs.get(name, {}))), np.int64)
    return PlannedCages.frame(
        {
            PlannedCages.port: first_port,
            PlannedCages.holds: holds,
            PlannedCages.part: part,
            PlannedCages.order_number: each(part, lambda name: order_numbers.get(name, "")),
            PlannedCages.is_generic: is_generic,
            PlannedCages.standard: either(module[Modules.standard], cable[Cables.kind]),
            PlannedCages.cable: either("", cable[Cables.cable]),
            PlannedCages.lanes: lanes,
        }
    )


def _optical_lanes(module: Spec) -> list[tuple[int, int]]:
    """The receptacle and the fiber that each lane is sent on. Lanes of several colors share a fiber."""
    if "signal" not in module:
        return []
    paths = sorted(module["paths"], key=lambda path: path["near"])
    fibers = list(dict.fromkeys((path["end"], position) for path in paths for position in path["far"]))
    # A bidirectional module has two colors too, but sends one of them on each of its fibers.
    is_bidirectional = any((end, facing(module["ends"][end], position)) in fibers for end, position in fibers)
    colors = 1 if is_bidirectional else len(module["signal"]["wavelengths"])
    return [fiber for fiber in fibers for _ in range(colors)]


def facing(connector: Spec, position: int) -> int:
    """The other fiber of a lane, at a module. The plans of release 0.1 had MPO-12, MPO-16 and duplex connectors."""
    count = connector.get("positions") or int(connector["type"].partition("MPO-")[2] or 2)
    return int(count + 1 - position)


def positions_in(listed: str) -> list[int]:
    return [int(position) for position in listed.split(";") if position]


class _PathEnd(NamedTuple):
    """Where a link's path meets a module."""

    part: str
    receptacle: str
    positions: str  # of the path's strands there
    connector: str


def _fill_fiber_lanes(optics: PlannedOptics, planned: Planned, plan: Plan, specs: Mapping[str, Spec]) -> None:
    hop, (entering, leaving) = hops_in_order(plan)
    # These have an entry for each path: its first and last hop, its link, its number, and the fields of its two ends.
    first = np.flatnonzero(hop[Hops.step] == 1)
    last = np.append(first[1:], len(hop[Hops.step]))[: len(first)] - 1
    link, path = index_of(plan.links[Links.link], hop[Hops.link][first]), hop[Hops.path][first]
    parts = optics.cages[PlannedCages.part].to_numpy()[optics.cage_of_port]
    a_part, z_part = (parts[planned.links[side].to_numpy()[link]] for side in (PlannedLinks.a, PlannedLinks.z))
    at_a = a_part, entering[Ends.receptacle][first], hop[Hops.from_positions][first], entering[Ends.connector][first]
    at_z = z_part, leaving[Ends.receptacle][last], hop[Hops.to_positions][last], leaving[Ends.connector][last]

    # Paths that are alike are worked out once. A link's second path takes the lanes after those of its first.
    kind, examples = group_ids(path, *at_a, *at_z)
    for row in examples[np.argsort(path[examples], kind="stable")]:
        a, z = (_PathEnd(*(column[row] for column in columns)) for columns in (at_a, at_z))
        links = link[kind == kind[row]]
        for a_lane, z_lane, strand in islice(_lanes_of_path(a, z, specs, optics.connectors), MOST_LANES):
            next_free = links, np.minimum((optics.path[links] >= 0).sum(axis=1), MOST_LANES - 1)
            optics.lanes[0][next_free], optics.lanes[1][next_free] = a_lane, z_lane
            optics.path[next_free], optics.strand[next_free] = path[row], strand


def _lanes_of_path(
    a: _PathEnd, z: _PathEnd, specs: Mapping[str, Spec], connectors: Mapping[str, Spec]
) -> Iterator[tuple[int, int, int]]:
    """For each lane of light: its number in the module at A, that at Z, and its strand."""
    a_fibers, z_fibers = _optical_lanes(specs.get(a.part, {})), _optical_lanes(specs.get(z.part, {}))
    if not (a_fibers and z_fibers):
        return
    for strand, (sent, received) in enumerate(zip(positions_in(a.positions), positions_in(z.positions), strict=True)):
        a_lanes = _lanes_on(a_fibers, int(a.receptacle or 1), sent)
        z_lanes = _lanes_on(z_fibers, int(z.receptacle or 1), facing(connectors[z.connector], received))
        for a_lane, z_lane in zip(a_lanes, z_lanes, strict=False):
            yield a_lane, z_lane, strand


def _lanes_on(lanes: list[tuple[int, int]], receptacle: int, position: int) -> list[int]:
    return [lane for lane, fiber in enumerate(lanes[:MOST_LANES]) if fiber == (receptacle, position)]


def _fill_active_lanes(optics: PlannedOptics, planned: Planned, plan: Plan, specs: Mapping[str, Spec]) -> None:
    """An AOC reports light too. Each port of a cage has an equal share of the plug's lanes."""
    cage, link = arrays(optics.cages), arrays(planned.links)
    rows = np.flatnonzero(plan.links[Links.media] == "aoc")
    ports_in_cage, port_index = np.bincount(optics.cage_of_port), rank_within(optics.cage_of_port)
    for lanes, side in zip(optics.lanes, (PlannedLinks.a, PlannedLinks.z), strict=True):
        port = link[side][rows]
        own: Arrays = cage.at(optics.cage_of_port[port])
        ports = ports_in_cage[optics.cage_of_port[port]]
        # Of a breakout's plugs, the head is in a split cage and has the most lanes.
        plugs = each(own[PlannedCages.part], lambda part: _plug_lanes(specs.get(part, {})), np.int64).reshape(-1, 3)
        head, leg, lane_gbps = plugs.T
        share = np.maximum(np.where(ports > 1, head, leg) // ports, 1)
        used = np.minimum(share, link[PlannedLinks.speed_gbps][rows] // lane_gbps)
        lane = port_index[port, None] * share[:, None] + np.arange(MOST_LANES)
        lanes[rows] = np.where((np.arange(MOST_LANES) < used[:, None]) & (lane < MOST_LANES), lane, -1)


def _plug_lanes(cable: Spec) -> tuple[int, int, int]:
    """The lanes of its head and of its other plugs, and their speed."""
    head, *_, leg = cable["ends"]
    return head["lanes"], leg["lanes"], max(head["lane_gbps"], leg["lane_gbps"])
