"""Finding the connected groups of cages, and sorting them into kinds that need solving only once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cableplan.catalog.forms import Pathway
from cableplan.catalog.library import Catalog
from cableplan.core.graphs import components
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Floats, Ints, Texts, number_rows, rank_within


@dataclass(frozen=True)
class Members:
    """The rows of a table, gathered group by group."""

    rows: Ints
    start: Ints  # of each group in rows, with one more for the end
    local: Ints  # for each row of the table, its position in its group

    @classmethod
    def gather(cls, group: Ints) -> "Members":
        return cls(np.argsort(group, kind="stable"), np.append(0, np.cumsum(np.bincount(group))), rank_within(group))

    def of(self, group: int) -> Ints:
        return self.rows[self.start[group] : self.start[group + 1]]

    def at(self, group: Ints, local: Ints) -> Ints:
        return np.asarray(self.rows[self.start[group] + local])

    def number_alike(self, codes: Ints) -> Ints:
        """Numbers the groups so that two share a number when their rows have the same codes in the same order."""
        data, bounds = codes[self.rows].tobytes(), (self.start * codes.itemsize).tolist()
        numbers: dict[bytes, int] = {}
        return np.array(
            [numbers.setdefault(data[bounds[n] : bounds[n + 1]], len(numbers)) for n in range(len(bounds) - 1)]
        )


@dataclass(frozen=True)
class Groups:
    wires: Members
    cages: Members
    shape: Ints  # for each group: equal where all but the lengths are
    kind: Ints  # for each group: equal where the lengths are too
    examples: Ints  # a group of each kind


def find_groups(
    wires: pd.DataFrame, cages: pd.DataFrame, cage_rack: Ints, steps: Mapping[Pathway, Floats], pinned: Texts
) -> Groups:
    a, z = wires[Wires.a_cage].to_numpy(), wires[Wires.z_cage].to_numpy()
    cage_group = components(a, z, len(cages))
    wire_members, cage_members = Members.gather(cage_group[a]), Members.gather(cage_group)
    site, first = number_rows(cage_group, cage_rack)
    local_rack = rank_within(cage_group[first])[site]
    cage_code, _ = number_rows(cage_members.local, cages[Cages.type].to_numpy(), local_rack)
    traits = [wires[column].to_numpy() for column in (Wires.a_slot, Wires.z_slot, Wires.rules, Wires.protocol)]
    shape = wire_members.number_alike(number_rows(cage_code[a], cage_code[z], pinned, *traits)[0])
    kind, examples = number_rows(shape, wire_members.number_alike(number_rows(*steps.values())[0]))
    return Groups(wire_members, cage_members, shape, kind, examples)


def round_up(meters: Floats, catalog: Catalog) -> Floats:
    """Lengths between the same two of the catalog's lengths and reaches get the same parts."""
    sold = {sold.length_m for cable in catalog.cables for sold in cable.sold}
    reaches = {reach for module in catalog.modules for reach in module.reach_m.values()}
    steps = np.array([*sorted(sold | reaches), np.finfo(float).max, np.inf])
    return np.asarray(steps[np.searchsorted(steps, np.where(np.isnan(meters), np.inf, meters))])
