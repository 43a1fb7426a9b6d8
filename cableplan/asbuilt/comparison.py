"""The status of every link, planned or found."""

from dataclasses import dataclass

import numpy as np

from cableplan.asbuilt.matching import UNPLANNED_DEVICE, UNTOLD_DEVICE, UNTOLD_PORT, Found, FoundLinks, SeenEnds
from cableplan.asbuilt.planned import Planned, PlannedLinks
from cableplan.core.rows import index_of_rows, take
from cableplan.core.tables import Bools, Floats, Ints, Texts, arrays


@dataclass(frozen=True, eq=False)
class Comparison:
    """The first arrays have an entry for each planned link. Ends are rows of the seen ends, or -1."""

    status: Texts
    from_a: Ints  # the end that A leads to
    from_z: Ints
    is_told_by_z: Bools  # whether what Z leads to says more than what A does
    gbps: Floats  # as found
    due_gbps: Floats  # as planned, or else as its two ends could run
    extra: Ints  # the found links that no planned link accounts for
    extra_status: Texts


def compare(planned: Planned, found: Found) -> Comparison:
    link, seen, end = arrays(planned.links), arrays(found.links), arrays(found.ends)
    a, z, seen_a, seen_z = link[PlannedLinks.a], link[PlannedLinks.z], seen[FoundLinks.a], seen[FoundLinks.z]
    standing, device = np.append(end[SeenEnds.standing], -1), np.append(end[SeenEnds.device], -1)  # also for end -1
    # For each planned link, the found link between the same two ports, whichever way round.
    same = index_of_rows(list(np.sort([seen_a, seen_z], axis=0)), list(np.sort([a, z], axis=0)))
    is_right = same >= 0
    is_spoken_for = np.isin(np.arange(len(seen_a)), same)

    peer, link_at = _found_at_each_end(seen_a, seen_z, standing, is_spoken_for)
    from_a, from_z = np.where(is_right, z, peer[a]), np.where(is_right, a, peer[z])

    def contradicts(far: Ints, due: Ints) -> Bools:
        """Whether a far end was found, and is surely not the planned one. Of use only where the link is not right."""
        could_be = (standing[far] == UNTOLD_DEVICE) | ((standing[far] == UNTOLD_PORT) & (device[far] == device[due]))
        return np.asarray((far >= 0) & ~could_be)

    wrong_from_a, wrong_from_z = contradicts(from_a, z), contradicts(from_z, a)
    gbps, capable = (take(seen[name], same, np.nan) for name in (FoundLinks.gbps, FoundLinks.capable_gbps))
    due = np.where(np.isnan(link[PlannedLinks.speed_gbps]), capable, link[PlannedLinks.speed_gbps])
    status = np.select(
        [
            is_right & (gbps < due),
            is_right,
            wrong_from_a | wrong_from_z,
            (from_a >= 0) | (from_z >= 0),
            found.coverage != "",
        ],
        ["slow", "ok", "miswired", "unnamed", "missing"],
        "unseen",
    ).astype(object)
    is_told_by_z = ~is_right & (from_z >= 0) & ((from_a < 0) | (wrong_from_z & ~wrong_from_a))

    # A found link needs no row of its own if a planned link's row shows it, or both its ports are in such rows.
    is_disturbed = np.isin(np.arange(len(standing)), np.r_[a[~is_right], z[~is_right]])
    shown = np.r_[link_at[np.where(is_told_by_z, z, a)[~is_right]], link_at[z[status == "unnamed"]]]
    is_spoken_for |= np.isin(np.arange(len(seen_a)), shown) | (is_disturbed[seen_a] & is_disturbed[seen_z])
    extra = np.flatnonzero(~is_spoken_for)
    # A link between ends that cannot be told may be a planned one, so it is not called unexpected.
    best, worst = standing[seen_a[extra]], standing[seen_z[extra]]
    is_untold = (worst == UNTOLD_DEVICE) | ((worst == UNTOLD_PORT) & (best > UNPLANNED_DEVICE))
    extra_status = np.where(is_untold, "unnamed", "unexpected").astype(object)
    return Comparison(status, from_a, from_z, is_told_by_z, gbps, due, extra, extra_status)


def _found_at_each_end(a: Ints, z: Ints, standing: Ints, is_as_planned: Bools) -> tuple[Ints, Ints]:
    """For each end, the far end and the row of the found link that it is in, or -1.

    Where captures put it in several, one that is not as planned wins, and then the one whose far end is known best.
    """
    ends, peers, links = np.r_[a, z], np.r_[z, a], np.tile(np.arange(len(a)), 2)
    winners_last = np.lexsort((-standing[peers], ~is_as_planned[links]))
    peer, link = np.full(len(standing), -1), np.full(len(standing), -1)
    peer[ends[winners_last]], link[ends[winners_last]] = peers[winners_last], links[winners_last]
    return peer, link
