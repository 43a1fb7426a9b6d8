"""Which lanes are dim."""

from dataclasses import dataclass

import numpy as np

from cableplan.asbuilt.captures.module_content import DARK_DBM, MOST_LANES
from cableplan.asbuilt.optics.planned import PlannedOptics
from cableplan.asbuilt.optics.seen import SeenCages
from cableplan.asbuilt.planned import Planned, PlannedLinks
from cableplan.core.plan_tables import Links
from cableplan.core.tables import Bools, Floats, Ints

DIM_DB = 3.0  # under its siblings, or over the planned loss
_ROUNDING_DB = 1e-6


@dataclass(frozen=True, eq=False)
class Light:
    """Each array is indexed by the end that receives (A is 0), then the link, then the link's lane. NaN is unknown."""

    rx_dbm: Floats
    sent_dbm: Floats  # by the other end
    low_dbm: Floats
    under_siblings_db: Floats
    over_plan_db: Floats
    is_sent_weak: Bools  # so that the fault is the far module's, and not the fiber's
    is_dim: Bools

    def worst(self) -> tuple[Ints, Ints]:
        """For each link, the end and the lane of its dimmest dim lane."""
        levels = np.where(self.is_dim, self.rx_dbm, np.inf).transpose(1, 0, 2).reshape(-1, 2 * MOST_LANES)
        return np.divmod(levels.argmin(axis=1), MOST_LANES)


def light_of(planned: Planned, optics: PlannedOptics, seen: SeenCages, is_miswired: Bools) -> Light:
    cages = [optics.cage_of_port[planned.links[side].to_numpy(), None] for side in (PlannedLinks.a, PlannedLinks.z)]

    def at_both_ends(levels: Floats) -> Floats:
        return np.stack([levels[cage, lanes] for cage, lanes in zip(cages, optics.lanes, strict=True)])

    rx, low, sent = at_both_ends(seen.rx_dbm), at_both_ends(seen.low_dbm), at_both_ends(seen.tx_dbm)[::-1]
    sent[:, is_miswired] = np.nan  # its light comes from somewhere else
    if planned.plan is None:
        # A link sheet does not say which lanes are in use, and one that is not is dark too.
        rx[rx <= DARK_DBM], loss = np.nan, np.full(len(planned.links), np.nan)
    else:
        loss = planned.plan.links[Links.loss_db].to_numpy()
    under, over = _under_siblings(rx), sent - rx - loss[:, None]
    is_dim = (rx <= DARK_DBM) | (rx < low) | _is_much(under) | _is_much(over)
    # If the fiber loses no more than planned, or the lane leaves weaker than its siblings, the sender is at fault.
    is_sent_weak = ~_is_much(over) & ((sent <= DARK_DBM) | _is_much(_under_siblings(sent)) | ~np.isnan(over))
    return Light(rx, sent, low, under, over, is_sent_weak, is_dim)


def _is_much(db: Floats) -> Bools:
    return db >= DIM_DB - _ROUNDING_DB


def _under_siblings(levels: Floats) -> Floats:
    """How far each lane is under the median of the others. The median, since one hot lane makes no other dim."""
    order = np.argsort(levels, axis=-1)  # unknown levels come last
    ranked, rank = np.take_along_axis(levels, order, -1), np.argsort(order, axis=-1)
    others = (~np.isnan(levels)).sum(axis=-1, keepdims=True) - 1

    def other(nth: Ints) -> Floats:
        return np.take_along_axis(ranked, np.clip(nth + (nth >= rank), 0, MOST_LANES - 1), -1)

    return np.where(others > 0, (other((others - 1) // 2) + other(others // 2)) / 2 - levels, np.nan)
