"""What must be done to the cables of one plan to make it another."""

from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Ends
from cableplan.core.rows import index_of, match_rest, match_rows, take
from cableplan.core.tables import Bools, Ints, Table, Texts, Values, arrays, number, text, texts
from cableplan.core.words import unit_name
from cableplan.result.difference.followed import followed_cables
from cableplan.result.difference.matching import ROW, plugged_ends, unchanged_cables
from cableplan.result.difference.rerouting import MovedRacks, are_rerouted, moved_racks, ways_of
from cableplan.result.plan import Plan

CHANGES = ("remove", "move", "reroute", "add", "relabel")  # in the order of the work
_REPLUGGED, _DEVICE_MOVED, _RENAMED = "it serves other ports", "its device moves", "its devices change their names"
_DEVICE_REPLACED = "its device is replaced"
_PLUGGED, _OTHER_LENGTH = "the site has plugged it in at another port", "the site has another length in its place"
_RACK_MOVED, _OTHER_WAY = "its rack moves", "it must take another way"
_MOVES = (_REPLUGGED, _DEVICE_MOVED, _DEVICE_REPLACED)


class Changes(Table):
    """A cable that is not simply kept."""

    change = text("remove, move, reroute (the same cable, laid another way), add or relabel.")
    cable = text("Its id in the new plan; for `remove`, in the old one.")
    old_cable = text("Its id in the old plan; empty for `add`.")
    part = text("Its part number.")
    length_m = number("Its length.")
    fabric = text("Its fabric.")
    old_a = text("Where its A end is now: rack, U, device and port, for each leg.")
    old_z = text("The same for its Z end.")
    new_a = text("Where its A end is to be.")
    new_z = text("The same for its Z end.")
    reason = text("Why it is moved, rerouted or relabeled.")
    old_route = text("If it is laid another way: the trays that it runs in now, or else `next-rack`.")
    new_route = text("The same for the way that it is to take.")
    tag = text("The user's own id of it.")


def to_label(changes: pd.DataFrame) -> list[str]:
    """The cables that need new labels. One that is only laid another way keeps its own."""
    keeps = (changes[Changes.change] == "remove") | changes[Changes.reason].isin((_RACK_MOVED, _OTHER_WAY))
    return list(changes.loc[~keeps, Changes.cable])


class _Compared:
    """Each cable's ends, in forms that can be compared."""

    def __init__(self, plan: Plan) -> None:
        self.cable = arrays(plan.cables)
        self.end = plugged_ends(plan)
        self.row = self.end[ROW]  # for each end, that of its cable
        device = arrays(plan.devices, index_of(plan.devices[Devices.device], self.end[Ends.device]))
        is_panel = device[Devices.role] == "panel"
        self.rack, self.model = device[Devices.rack], np.where(is_panel, "panel", device[Devices.model])
        self.place = self.rack + texts(f" {unit_name(u)} " for u in device[Devices.u].tolist())
        # Without the device's name, so that a cable is still found when its devices are renamed.
        self.socket = self.place + self.model + " " + self.end[Ends.cage] + "/" + self.end[Ends.receptacle]
        self.on_panel = np.where(is_panel, self.socket, "")
        self.starts = np.unique(self.row, return_index=True)[1]  # each cable's first end
        described = self.place + self.end[Ends.device] + " " + self.end[Ends.label]
        at_a = np.array([name[0] == "A" for name in self.end[Ends.end]], bool)
        self.a, self.z = (self.joined(np.where(side, described, "")) for side in (at_a, ~at_a))

    def joined(self, values: Texts) -> Texts:
        """For each cable, the values of its ends as one text."""
        listed, bounds = values.tolist(), [*self.starts.tolist(), len(values)]
        return texts(";".join(filter(None, listed[bounds[n] : bounds[n + 1]])) for n in range(len(self.starts)))

    def identity(self, rows: Ints) -> dict[str, Any]:
        """The columns of Changes that say which cables these are."""
        names = (Changes.cable, Changes.part, Changes.length_m, Changes.fabric, Changes.tag)
        return {name: self.cable[name][rows] for name in names}

    def as_old(self, rows: Ints) -> dict[str, Any]:
        columns = {Changes.old_cable: self.cable[Cables.cable], Changes.old_a: self.a, Changes.old_z: self.z}
        return {name: take(values, rows, "") for name, values in columns.items()}

    def keys(self) -> list[list[Values]]:
        """What a cable may have in common with one of the other plan, from the most to the least."""
        racks = texts(";".join(sorted(set(names.split(";")))) for names in self.joined(self.rack))
        first, last = self.socket[self.starts], self.socket[np.append(self.starts[1:], len(self.row))[: len(racks)] - 1]
        alike = ([self.joined(self.socket)], [racks, first], [racks, last], [racks], [first], [last])
        return [[self.cable[Cables.part], self.cable[Cables.length_m], *columns] for columns in alike]


def cable_changes(old: Plan, new: Plan) -> pd.DataFrame:
    """A freed cable is moved only where the same part is wanted between its racks, or at one of its ends."""
    was, now = _Compared(old), _Compared(new)
    match, must_move = followed_cables(new, old, unchanged_cables(new, old))
    reason = np.where(match < 0, "", np.where(must_move, _REPLUGGED, _reasons(was, now, match)))

    # Each round offers the old cables that are left to the new ones that are left, on a looser likeness.
    for looseness, (wanted, offered) in enumerate(zip(now.keys(), was.keys(), strict=True)):
        more = match_rest(match, wanted, offered)
        reason[more != match] = _REPLUGGED if looseness else _RENAMED
        match = more

    change = np.where(match < 0, "add", np.where(np.isin(reason, _MOVES), "move", "relabel"))
    rerouted = np.flatnonzero(match >= 0)
    rerouted = rerouted[are_rerouted(old, new, match[rerouted], rerouted)]
    ways = {name: np.full(len(match), "", object) for name in (Changes.old_route, Changes.new_route)}
    ways[Changes.old_route][rerouted] = ways_of(old, match[rerouted])
    ways[Changes.new_route][rerouted] = ways_of(new, rerouted)

    # A cable that moves is laid again anyway. One that only needs labels now needs both.
    rerouted = rerouted[change[rerouted] != "move"]
    in_moved_rack = np.isin(now.rack, moved_racks(old, new)[MovedRacks.rack])
    cause = np.where(np.isin(rerouted, now.row[in_moved_rack]), _RACK_MOVED, _OTHER_WAY)
    reason[rerouted] = [
        "; it needs new labels, as ".join(filter(None, both)) for both in zip(cause, reason[rerouted], strict=True)
    ]
    change[rerouted] = "reroute"

    rows, removed = np.flatnonzero((match < 0) | (reason != "")), np.setdiff1d(np.arange(len(old.cables)), match)
    frames = [
        was.identity(removed) | was.as_old(removed) | {Changes.change: "remove"},
        now.identity(rows)
        | was.as_old(match[rows])
        | {Changes.change: change[rows], Changes.reason: reason[rows]}
        | {Changes.new_a: now.a[rows], Changes.new_z: now.z[rows]}
        | {name: way[rows] for name, way in ways.items()},
    ]
    table = Changes.concat(map(Changes.frame, frames))
    return Changes.frame(arrays(table, np.argsort(index_of(CHANGES, table[Changes.change]), kind="stable")))


def _reasons(was: _Compared, now: _Compared, match: Ints) -> Texts:
    """Why a cable that stays in its cages needs work, if it does."""

    def differs(of_new: Texts, of_old: Texts) -> Bools:
        return np.asarray(of_new != take(of_old, match, ""))

    def differs_at_an_end(of_new: Texts, of_old: Texts) -> Bools:
        return np.bincount(now.row, (same_end >= 0) & (of_new != take(of_old, same_end, "")), len(match)) > 0

    names = (Ends.device, Ends.end)
    same_end = match_rows([match[now.row], *(now.end[n] for n in names)], [was.row, *(was.end[n] for n in names)])
    tests = {
        _DEVICE_MOVED: differs_at_an_end(now.place, was.place),
        _DEVICE_REPLACED: differs_at_an_end(now.model, was.model),
        _REPLUGGED: differs_at_an_end(now.on_panel, was.on_panel),
        _PLUGGED: differs_at_an_end(now.socket, was.socket),
        _OTHER_LENGTH: now.cable[Cables.length_m] != take(was.cable[Cables.length_m], match, 0),
        "a leg comes into use or goes out of it": differs(*(each.joined(each.end[Ends.end]) for each in (now, was))),
        "its id changes": differs(now.cable[Cables.cable], was.cable[Cables.cable]),
        "its ports change their names": differs(now.a, was.a) | differs(now.z, was.z),
    }
    return np.asarray(np.select(list(tests.values()), list(tests), ""), object)
