"""One turn of the search: of the switches or of the racks, from a layout that has been planned."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np

from cableplan.core.tables import Bools, Floats, Ints
from cableplan.search.optimizing.annealing import Annealing
from cableplan.search.optimizing.capacity import Capacity
from cableplan.search.optimizing.estimate import Estimate
from cableplan.search.optimizing.rack_annealing import RackAnnealing
from cableplan.search.optimizing.rack_rows import RackRows
from cableplan.search.optimizing.trial import Trial

RACKS_AT_ONCE = 100
# Each round starts from the best layout so far: its share of the steps, and its first and last temperature.
_SWITCH_ROUNDS = ((0.1, (0.1, 0.01)), *[(0.27, (0.3, 0.03))] * 3, (0.09, (0.05, 0.001)))
_LATER_SWITCH_ROUNDS = [(0.5, (0.1, 0.003))] * 2  # They keep the broad layout, and settle single units.
_RACK_ROUNDS = ((0.3, (0.01, 0.0003)), (0.4, (0.3, 0.01)), (0.3, (0.01, 0.0001)))
_DRAWING_SHARE = 0.2  # of a switch's links, for the part of the floor that they end in to be worth its visit


@dataclass(frozen=True)
class Turn:
    trial: Trial
    capacity: Capacity | None
    random: np.random.Generator
    is_late: Callable[[], bool]

    def move_racks(self, rows: RackRows, is_movable: Bools, watts: Floats, steps: int) -> None:
        annealing = RackAnnealing(self.trial, rows, is_movable, watts, self.capacity, self.random)
        for share, heat in _RACK_ROUNDS:
            annealing.run(ceil(steps * share), heat, self.is_late)
            annealing.settle()
        annealing.send_home()

    def move_switches(self, is_movable: Bools, steps: int, is_first: bool) -> None:
        """A large floor is searched part by part. Each takes in the switches that have many links to it."""
        parts = list(self._parts())
        steps_a_switch = steps / sum(len(self._drawn_to(racks, is_movable)) for racks in parts)
        for racks in parts:
            movers = self._drawn_to(racks, is_movable)
            if len(movers) and not self.is_late():
                annealing = Annealing(Estimate(self.trial, racks, movers), self.capacity, self.random)
                for share, heat in _SWITCH_ROUNDS if is_first else _LATER_SWITCH_ROUNDS:
                    annealing.run(ceil(steps_a_switch * len(movers) * share), heat, self.is_late)
                    annealing.settle()

    def _drawn_to(self, racks: Ints, is_movable: Bools) -> Ints:
        is_here, ends = np.isin(self.trial.occupancy.rack, racks), self.trial.pricing.devices
        links = np.bincount(ends.ravel(), minlength=len(is_here))
        links_to_here = np.bincount(ends.ravel(), is_here[ends[::-1]].ravel(), len(is_here))
        return np.flatnonzero(is_movable & (is_here | (links_to_here >= _DRAWING_SHARE * links)))

    def _parts(self) -> Iterator[Ints]:
        """The floor is cut until its parts are small enough to tabulate, and at other places in each turn."""
        xy = self.trial.distances.centers.T
        waiting = [np.arange(len(xy))]
        while waiting:
            racks = waiting.pop()
            if len(racks) <= RACKS_AT_ONCE:
                yield racks
            else:
                along = xy[racks, np.ptp(xy[racks], axis=0).argmax()]
                cut = round(len(racks) * self.random.uniform(0.4, 0.6))
                waiting += np.split(racks[np.argsort(along, kind="stable")], [cut])[::-1]
