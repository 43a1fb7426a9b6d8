"""Cables that are much longer than their routes, because no nearer length is sold."""

from collections.abc import Iterator

import numpy as np

from cableplan.core.codes import AdviceCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Cables
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Arrays, Ints, arrays
from cableplan.core.units import LengthUnit, format_length
from cableplan.core.words import counted
from cableplan.design.resolved import Design
from cableplan.media.tables import ChosenHops
from cableplan.planner.advice.savings import effect, flags, total
from cableplan.planner.advice.trials import Change, Scope, Trials
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.result.plan import Plan

_MOST_SLACK_M = 5
_MOST_RATIO = 1.5
_COLUMNS = (Cables.cable, Cables.vendor, Cables.kind, Cables.part, Cables.status, Cables.length_m, Cables.routed_m)


def excess_slack(trials: Trials, plan: Plan) -> Iterator[Finding]:
    """One finding for each maker's kind of cable."""
    cable = arrays(plan.cables, only=_COLUMNS)
    length, routed = cable[Cables.length_m], cable[Cables.routed_m]
    rows = np.flatnonzero((length - routed > _MOST_SLACK_M) & (length >= _MOST_RATIO * routed))
    rows = rows[cable[Cables.status][rows] == "new"]
    if not len(rows):
        return
    wire = _wire_of_cables(trials.cabling)[rows]
    is_unbought = trials.cabling.wire[Wires.baseline_link][wire] < 0
    cable, wire = cable.at(rows[is_unbought]), wire[is_unbought]
    slack = cable[Cables.length_m] - cable[Cables.routed_m]
    cause, first = group_ids(cable[Cables.vendor], cable[Cables.kind])
    for number in range(len(first)):
        own = np.flatnonzero(cause == number)
        changes = []
        for scope in trials.scopes:
            in_scope = own[np.isin(wire[own], scope.wires)]
            if len(in_scope) and (change := _shorter(trials, scope, wire[in_scope], slack[in_scope].sum())):
                changes.append(change)
        names, length_unit = tuple(cable[Cables.cable][own]), plan.manifest.length_unit
        message = f"{_waste(cable.at(own), length_unit)} {_remedy(changes, trials.design)}"
        yield Finding(AdviceCode.EXCESS_SLACK, names[0], message, names)


def _wire_of_cables(cabling: Cabling) -> Ints:
    """One wire of each of the plan's cables. Those are in the order of their first hops."""
    _, first_hops = group_ids(cabling.hop[ChosenHops.cable])
    return cabling.hop[ChosenHops.wire][first_hops]


def _shorter(trials: Trials, scope: Scope, wires: Ints, slack_m: float) -> Change | None:
    """Of the changes that remove at least half of the slack, the one that leaves the fewest watts."""
    kinds = set(np.unique(trials.kind_of_wire[wires]).tolist())
    too_long = {served.solution.media for served in scope.served if served.number in kinds}
    if not too_long:
        return None  # they are pinned
    options = [scope.generic_first]
    # The cords of both fibers come in the same lengths, so only leaving out a one-piece cable can help.
    if "aoc" in too_long and (others := tuple(media for media in scope.rules.media if media != "aoc")):
        options.append({"media": others})
    changes = filter(None, (trials.with_parts(scope, keys) for keys in options))
    useful = (change for change in changes if change.saved.meters >= slack_m / 2)
    return max(useful, key=lambda change: change.saved.watts, default=None)


def _waste(cable: Arrays, length_unit: LengthUnit) -> str:
    routed = cable[Cables.routed_m]
    routes = " to ".join(dict.fromkeys(format_length(meters, length_unit) for meters in (routed.min(), routed.max())))
    left = format_length(round(float((cable[Cables.length_m] - routed).sum()), 1), length_unit)
    return (
        f"{left} is left over on {counted(len(routed), 'cable')} ({some(dict.fromkeys(cable[Cables.part]), 3)}), "
        f"routed at {routes}."
    )


def _remedy(changes: list[Change], design: Design) -> str:
    if not changes:
        return "Have them made nearer to length, and add those lengths with `parts.catalogs`."
    settings = (setting for change in changes for setting in change.settings)
    return f"{flags(settings)} {effect(total(change.saved for change in changes), design, with_meters=True)}."
