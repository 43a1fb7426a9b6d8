"""Filling holders in order: runs go in legs, legs in trunks, trunks' ends in fittings, and fittings in panels."""

from typing import NamedTuple

import numpy as np

from cableplan.core.rows import group_ids, rank_within
from cableplan.core.tables import Bools, Ints


class Held(NamedTuple):
    holder: Ints  # for each thing
    place: Ints  # for each thing: its position in its holder
    first: Ints  # for each holder: a thing in it, and a kept one if it has any
    is_kept: Bools  # for each thing: it is where an issued plan had it


def fill(alike: Ints, room: Ints, kept_in: Ints, kept_at: Ints, kept_room: Ints | None = None) -> Held:
    """Only things that are alike share a holder. All the arguments have a value for each thing.

    A thing stays at `kept_at` in the issued holder `kept_in`, unless that is -1. The others take the places that
    are free in those holders, which have `kept_room`, and then go in new ones.
    """
    kept = np.flatnonzero((kept_in >= 0) & ((kept_at < room) | (kept_room is not None)))
    old, first = group_ids(kept_in[kept])
    kept = kept[alike[kept] == alike[kept[first]][old]]
    kept = kept[group_ids(kept_in[kept], kept_at[kept])[1]]
    old, first = group_ids(kept_in[kept])
    sizes = (room if kept_room is None else kept_room)[kept[first]]
    is_free = np.arange(max(sizes.max(initial=0), kept_at[kept].max(initial=0) + 1)) < sizes[:, None]
    is_free[old, kept_at[kept]] = False
    gap_in, gap_at = np.nonzero(is_free)
    order = np.argsort(alike[kept[first]][gap_in], kind="stable")
    gaps = np.bincount(alike[kept[first]][gap_in], minlength=alike.max() + 1)

    is_kept = np.zeros(len(alike), bool)
    is_kept[kept] = True
    holder, place = np.zeros((2, len(alike)), np.int64)
    holder[kept], place[kept] = -1 - old, kept_at[kept]
    rest = np.flatnonzero(~is_kept)
    past = rank_within(alike[rest]) - gaps[alike[rest]]  # below 0, it fits in a gap
    holder[rest], place[rest] = np.divmod(past, room[rest])
    gap = order[(np.cumsum(gaps)[alike[rest]] + past)[past < 0]]
    holder[rest[past < 0]], place[rest[past < 0]] = -1 - gap_in[gap], gap_at[gap]
    holder, heads = group_ids(alike, holder)
    heads[holder[kept[first]]] = kept[first]
    return Held(holder, place, heads, is_kept)
