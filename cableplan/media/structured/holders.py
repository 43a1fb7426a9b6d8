"""Filling holders in order: circuits go in legs, legs in trunks, trunks' ends in fittings, and fittings in panels."""

from typing import NamedTuple

import numpy as np

from cableplan.core.rows import group_ids, rank_within
from cableplan.core.tables import Bools, Ints


class Held(NamedTuple):
    holder: Ints  # for each thing
    place: Ints  # for each thing: its position in its holder
    example: Ints  # for each holder: its first thing that stays, or else its first
    stays: Bools  # for each thing: it is where an issued plan had it


def fill(alike: Ints, room: Ints, issued_in: Ints, issued_at: Ints, issued_room: Ints | None = None) -> Held:
    """Only things with the same `alike` share a holder. All the arguments have a value for each thing.

    A thing stays at place `issued_at` of the issued holder `issued_in`, unless that is -1. The others take the free
    places of those holders, and then go in new ones of `room` places. If `issued_room` is given, it limits the free
    places of an issued holder instead of `room`, and a thing may stay in a place beyond it.
    """
    may_stay = (issued_in >= 0) & ((issued_at < room) | (issued_room is not None))
    staying = _without_clashes(np.flatnonzero(may_stay), alike, issued_in, issued_at)
    issued_holder, first = group_ids(issued_in[staying])
    issued_example = staying[first]
    sizes = (room if issued_room is None else issued_room)[issued_example]
    gap_holder, gap_place = _gaps(sizes, issued_holder, issued_at[staying])

    # For now, issued holders count down from -1, and new ones up from 0 for each value of `alike`.
    holder, place = np.zeros((2, len(alike)), np.int64)
    holder[staying], place[staying] = -1 - issued_holder, issued_at[staying]
    stays = np.zeros(len(alike), bool)
    stays[staying] = True
    rest = np.flatnonzero(~stays)

    gap_alike = alike[issued_example][gap_holder]
    gap_count = np.bincount(gap_alike, minlength=alike.max() + 1)
    past_gaps = rank_within(alike[rest]) - gap_count[alike[rest]]
    holder[rest], place[rest] = np.divmod(past_gaps, room[rest])
    # A thing below 0 gets a gap instead, counted back from the last of those for things like it.
    in_gap = past_gaps < 0
    gap = np.argsort(gap_alike, kind="stable")[(np.cumsum(gap_count)[alike[rest]] + past_gaps)[in_gap]]
    holder[rest[in_gap]], place[rest[in_gap]] = -1 - gap_holder[gap], gap_place[gap]

    holder, example = group_ids(alike, holder)
    example[holder[issued_example]] = issued_example
    return Held(holder, place, example, stays)


def _without_clashes(things: Ints, alike: Ints, issued_in: Ints, issued_at: Ints) -> Ints:
    """Those that are like the first thing in their issued holder, and are the first to claim their place in it."""
    holder, first = group_ids(issued_in[things])
    things = things[alike[things] == alike[things[first]][holder]]
    _, first_claim = group_ids(issued_in[things], issued_at[things])
    return np.asarray(things[first_claim])


def _gaps(sizes: Ints, taken_holder: Ints, taken_place: Ints) -> tuple[Ints, Ints]:
    """The holder and the place of each free place, in holders of these sizes."""
    width = max(sizes.max(initial=0), taken_place.max(initial=0) + 1)
    is_free = np.arange(width) < sizes[:, None]
    is_free[taken_holder, taken_place] = False
    holder, place = np.nonzero(is_free)
    return holder, place
