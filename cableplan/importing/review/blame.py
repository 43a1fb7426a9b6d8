"""Which link is at fault, where no part serves the links that share a cage.

The planner chooses for such links together, so one wrong row fails its neighbors too.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.graphs import components
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Bools, Ints, Texts, arrays
from cableplan.media.selection import choose_media
from cableplan.media.tables import WireMedia
from cableplan.planner.cabling.panel_lengths import LinkLengths
from cableplan.planner.choosing import Chosen

SHARED = "shared"  # in place of a rule: the link would work, but not beside the others of its cage

_STATED = (
    Wires.media,
    Wires.grade,
    Wires.connector,
    Wires.polish,
    Wires.pinned_part,
    Wires.a_standard,
    Wires.z_standard,
)


def blame(chosen: Chosen) -> tuple[Texts, Texts]:
    """For each wire, the rule that it breaks and why; both are empty for one that works without the others' faults."""
    lengths, media = chosen.link_lengths, chosen.selection.wires[WireMedia.media].to_numpy()
    rules, misses = np.full(len(media), "", object), np.full(len(media), "", object)

    def failing(rows: Ints, apart: bool = False) -> tuple[Ints, pd.DataFrame]:
        outcome = _solved(lengths, rows, apart) if len(rows) else WireMedia.of_rows([])
        fails = outcome[WireMedia.media].to_numpy() == ""
        return rows[fails], outcome[fails]

    suspects = np.flatnonzero(media == "")
    guilty, outcome = failing(suspects, apart=True)
    rules[guilty], misses[guilty] = outcome[WireMedia.rule].replace("", "group"), outcome[WireMedia.miss]
    # The rest work alone. Where they do not work together, the odd ones out are tried first, and then all.
    for only_odd_ones in (True, False):
        suspects, outcome = failing(suspects[rules[suspects] == ""])
        blamed = _are_odd_ones_out(lengths.wiring.wires, suspects) if only_odd_ones else np.ones(len(suspects), bool)
        rules[suspects[blamed]], misses[suspects[blamed]] = SHARED, outcome[WireMedia.miss].to_numpy()[blamed]
    return rules, misses


def _solved(lengths: LinkLengths, rows: Ints, apart: bool) -> pd.DataFrame:
    """WireMedia for these wires, with no others there. If `apart`, each has its cages to itself."""
    wiring = lengths.wiring
    wire = arrays(wiring.wires, rows)
    used = np.concatenate([wire[Wires.a_cage], wire[Wires.z_cage]])
    cage, first = group_ids(np.arange(len(used)) if apart else used)
    wires = Wires.frame(wire | {Wires.a_cage: cage[: len(rows)], Wires.z_cage: cage[len(rows) :]})
    fewer = wiring._replace(wires=wires, cages=Cages.frame(arrays(wiring.cages, used[first])))
    return choose_media(replace(lengths, wiring=fewer).demand, lengths.design.catalog).wires


def _are_odd_ones_out(wires: pd.DataFrame, rows: Ints) -> Bools:
    """Which of the rows state another cable than most of their cage group; in a tie, than most of the list."""
    if not len(rows):
        return np.zeros(0, bool)
    wire = arrays(wires)
    a, z = wire[Wires.a_cage][rows], wire[Wires.z_cage][rows]
    group = components(a, z, int(max(a.max(), z.max())) + 1)[a]
    is_odd = np.zeros(len(rows), bool)
    # Cords may differ in length within a group, so that only counts where nothing else does.
    for columns in (_STATED, (Wires.ordered_m,)):
        stated = group_ids(*(wire[name] for name in columns))[0]
        alike = group_ids(group, stated[rows])[0]
        # How many of its group state the same; and as a lesser digit, how many of the whole list.
        weight = np.bincount(alike)[alike] * len(stated) + np.bincount(stated)[stated[rows]]
        is_decided = np.bincount(group, is_odd)[group] > 0
        is_odd |= ~is_decided & (weight < pd.Series(weight).groupby(group).transform("max").to_numpy())
    return is_odd
