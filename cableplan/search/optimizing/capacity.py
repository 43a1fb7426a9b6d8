"""How full a trial makes the trays and the racks' units for panels.

It slows the search, so it is only counted once a plan has had too much in either.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from cableplan.core.tables import Floats, Ints
from cableplan.floor.router import Entries
from cableplan.search.optimizing.distances import Distances, TrayNetwork
from cableplan.search.optimizing.trial import Trial

_MOST_GATES = 200
_GROUPS_AT_ONCE = 2_000
_SAME_M = 1e-4


class _Loads(NamedTuple):
    """Those of some groups."""

    at_gates: Floats  # square meters: a row for each group, and a column for each gate
    wires: Ints
    panel_racks: Ints  # at the A and the Z end of each of those wires
    panel_u: Floats  # that each wire takes in both racks


class Capacity:
    """Counts the rack units of panels, and the cross-section of the cables at gates.

    Gates are points of the trays, between the places where cables enter them. A cable passes a gate if that is no
    detour, so one with two equally short ways counts on both. What is too full at the start may get no fuller.
    """

    def __init__(self, trial: Trial, watched: Collection[str], most_fill: float, most_panel_u: Floats) -> None:
        """On a large floor, the gates are on the `watched` trays alone. `most_panel_u` is by rack."""
        self.trial, distances = trial, trial.distances
        segment, along = _gates(distances, watched)
        self.gates = Entries(segment, np.zeros(len(along)), along, np.zeros(len(along)))
        groups, wires = len(trial.pricing.shape), len(trial.pricing.group)
        self.at_gates, self.panel_racks = np.zeros((groups, len(along))), np.zeros((2, wires), np.int64)
        self.panel_u = np.zeros(wires)
        trays = [distances.segments[n].tray.keys for n in segment.tolist()]
        limit = np.append([most_fill * tray.width * tray.depth for tray in trays], most_panel_u)
        self.total = np.zeros(len(limit))  # at each gate, and then in each rack
        self.recount()
        self.limit = np.maximum(limit, self.total) + 1e-9

    def recount(self) -> None:
        for groups in np.array_split(np.arange(len(self.at_gates)), len(self.at_gates) // _GROUPS_AT_ONCE + 1):
            self.admit(groups, is_checked=False)

    def admit(self, groups: Ints, is_checked: bool = True) -> bool:
        """Counts these groups where they are now, unless that is too much for a tray or a rack."""
        new = self._loads(groups)
        old = _Loads(self.at_gates[groups], new.wires, self.panel_racks[:, new.wires], self.panel_u[new.wires])
        total = self.total + self._sum(new) - self._sum(old)
        if is_checked and (total > self.limit).any():
            return False
        self.total, self.at_gates[groups] = total, new.at_gates
        self.panel_racks[:, new.wires], self.panel_u[new.wires] = new.panel_racks, new.panel_u
        return True

    def _sum(self, loads: _Loads) -> Floats:
        in_racks = np.bincount(loads.panel_racks.ravel(), np.tile(loads.panel_u, 2), len(self.trial.distances.racks))
        return np.append(loads.at_gates.sum(axis=0), in_racks)

    def _loads(self, groups: Ints) -> _Loads:
        trial, pricing, distances = self.trial, self.trial.pricing, self.trial.distances
        wires, starts, sizes = trial.wires_of(groups)
        sides, _, bands = trial.measure(wires)
        is_apart = pricing.is_apart(trial.occupancy.rack)[groups]
        terms = pricing.terms(pricing.shape[groups], is_apart, np.maximum.reduceat(bands, starts))
        _, fiber, copper, panel_u = (terms / sizes).repeat(sizes, axis=1)
        at_gates = np.zeros((len(groups), 0))
        if len(self.gates.segment):
            # Wires between the same two rack sides pass the same gates.
            pairs, pair = np.unique(sides[0] * 2 * len(distances.racks) + sides[1], return_inverse=True)
            a, z = np.divmod(pairs, 2 * len(distances.racks))
            passes = {network: self._passes(network, a, z)[pair] for network in {distances.fiber, distances.copper}}
            areas = fiber[:, None] * passes[distances.fiber] + copper[:, None] * passes[distances.copper]
            at_gates = np.add.reduceat(areas, starts)
        return _Loads(at_gates, wires, pricing.panel_rack[sides // 2], panel_u)

    def _passes(self, network: TrayNetwork, a: Ints, z: Ints) -> Ints:
        gates, one, other = network.points(self.gates), network.sides.at(a[:, None]), network.sides.at(z[:, None])
        shortest = network.along(one, other)
        is_by_tray = np.isnan(self.trial.distances.inside(a, z))[:, None] & np.isfinite(shortest)
        is_on_the_way = network.along(one, gates) + network.along(other, gates) <= shortest + _SAME_M
        return np.asarray(is_on_the_way & is_by_tray & np.isin(gates.segment, network.router.usable), np.int64)


def _gates(distances: Distances, watched: Collection[str]) -> tuple[Ints, Floats]:
    """The segment of each, and how far along that it is."""
    first, others = [], []
    for number, segment in enumerate(distances.segments):
        entered = (trays.sides.to_start[trays.sides.segment == number] for trays in (distances.fiber, distances.copper))
        cuts = np.unique(np.concatenate([[0, segment.length], *entered]).round(3))
        gates = [(number, along) for along in ((cuts[1:] + cuts[:-1]) / 2).tolist()]
        if segment.tray.name in watched:
            first += gates
        else:
            others += gates
    if len(first) + len(others) > _MOST_GATES or not watched:
        first, others = first[:: len(first) // _MOST_GATES + 1], []
    segments, along = np.array([*first, *others]).reshape(-1, 2).T
    return segments.astype(np.int64), along
