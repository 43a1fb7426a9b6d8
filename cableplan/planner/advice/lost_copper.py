"""Copper that was rejected for where its ends are: in different racks, or a few centimeters too far apart."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil, floor

import numpy as np

from cableplan.catalog.forms import pathway_of
from cableplan.core.codes import AdviceCode
from cableplan.core.errors import InputError, some
from cableplan.core.findings import Finding
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Floats, Ints
from cableplan.core.units import format_length
from cableplan.core.words import counted
from cableplan.design.naming import host_group
from cableplan.media.groups import connect
from cableplan.media.selection import choose_media
from cableplan.media.solution import Rejection, Rule
from cableplan.media.solver import Solver
from cableplan.planner.advice.savings import Amounts, effect, flags, total
from cableplan.planner.advice.trials import Served, Trials, with_keys
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.cabling.measuring import routed_m
from cableplan.planner.choosing import choose
from cableplan.planner.pairing import in_one_rack

_FEW_CENTIMETERS_M = 0.15
_WORTH_TIGHTER_DRESSING = 0.02  # the share of the watts of all optics that must be saved
_MOST_LINKS_TO_PLACE_AGAIN = 10_000  # past this, a trial would slow the plan noticeably


def lost_to_pairing(trials: Trials) -> Iterator[Finding]:
    """A breakout's legs are too short to reach several racks."""
    for scope in trials.scopes:
        lost = [(served, _together(trials, served)) for served in scope.served if _is_split(served)]
        lost = [(served, saved) for served, saved in lost if saved.watts > 0]
        if not lost:
            continue
        links, saved = sum(served.links for served, _ in lost), total(saved for _, saved in lost)
        wires = scope.wires[np.isin(trials.kind_of_wire[scope.wires], [served.number for served, _ in lost])]
        legs = max(len(served.kind.group.cages) - 1 for served, _ in lost)
        remedy = _refilled(trials, wires, legs) or (
            f"With each cage's far ends in one rack, as near as they are now, copper {effect(saved, trials.design)}"
        )
        message = (
            f"A copper breakout cannot serve {counted(links, 'link')} of {scope.name}, because the links of one cage "
            f"go to different racks. {remedy}."
        )
        yield Finding(AdviceCode.CHEAPER_MEDIUM, scope.name, message)


def lost_to_centimeters(trials: Trials) -> Iterator[Finding]:
    """Copper is just too short, and less `lengths.dressing` would let it reach."""
    keys, length_unit = trials.design.keys.lengths, trials.design.keys.length_unit
    lost = [(scope, s) for scope in trials.scopes for s in scope.served if _rejected(s, Rule.LENGTH)]
    over_m = _over_reach(trials, [served for _, served in lost])
    is_near = (over_m > 0) & (over_m <= _FEW_CENTIMETERS_M)
    near_links = np.bincount(trials.kind_of_wire[is_near], minlength=len(trials.selection.kinds))
    near = {served.number: served for _, served in lost if near_links[served.number]}
    watts = sum(trials.amounts(s.solution).watts * near_links[n] / len(s.kind.group.links) for n, s in near.items())
    if not near or not watts >= _WORTH_TIGHTER_DRESSING * trials.whole.watts:
        return
    # Dressing counts at both ends, and takes the margin. It is cut by whole centimeters.
    dressing = round(keys.dressing - ceil(round(100 * over_m[is_near].max() / 2 / (1 + keys.margin), 6)) / 100, 4)
    if dressing < keys.dressing / 2:
        return
    design = with_keys(trials.design, lengths=keys.model_copy(update={"dressing": dressing}))
    saved = trials.saved_by(choose_media(replace(trials.cabling.link_lengths, design=design).demand, design.catalog))
    if saved and saved.watts >= max(_WORTH_TIGHTER_DRESSING * trials.whole.watts, 1):
        names = tuple(scope.name for scope in trials.scopes if is_near[scope.wires].any())
        message = (
            f"Copper is at most {format_length(max(over_m[is_near].max(), 0.01), length_unit)} too short for "
            f"{counted(int(is_near.sum()), 'link')} of {some(names)}. If {format_length(dressing, length_unit)} will "
            f"do from a port to the rack's cable channel, {flags([f'lengths.dressing={dressing:g}m'])} "
            f"{effect(saved, design)}."
        )
        yield Finding(AdviceCode.CHEAPER_MEDIUM, names[0], message, names)


def _rejected(served: Served, rule: Rule) -> list[Rejection]:
    """The copper that ranks above its parts, and failed this rule."""
    return [r for r in served.kind.choice.rejections if r.fault.rule == rule and pathway_of(r.media) == "copper"]


def _is_split(served: Served) -> bool:
    """Whether a breakout was rejected for legs that end in several racks."""
    group = served.kind.group
    legs = {rack for rack, links in zip(group.racks, group.links_at, strict=True) if len(links) < len(group.links)}
    return len(legs) > 1 and bool(_rejected(served, Rule.LEGS))


def _together(trials: Trials, served: Served) -> Amounts:
    """What these groups would save if their cages were all in one rack, at the lengths that they have."""
    needs = [need._replace(leg=0) for need in served.kind.needs]
    solution = Solver(in_one_rack(served.kind.group), trials.selection.searches).best(needs) or served.solution
    return trials.amounts(served.solution).less(trials.amounts(solution)).times(served.groups)


def _refilled(trials: Trials, wires: Ints, legs: int) -> str:
    """Tries the next multiples of the legs as the `per_rack` of these wires' hosts. Empty if neither saves watts."""
    design, cabling, pins = trials.design, trials.cabling, trials.cabling.link_lengths.pins
    if len(trials.kind_of_wire) > _MOST_LINKS_TO_PLACE_AGAIN or pins.places:
        return ""
    name, held = _hosts_beside(cabling, cabling.wire[Wires.a_cage][wires[0]])
    if not name:
        return ""
    keys = design.keys.hosts[name]
    for per_rack in sorted({legs * floor(held / legs), legs * ceil(held / legs)} - {0, held, keys.per_rack}):
        has_few_places = 0 < len(keys.u or ()) < per_rack
        changed = keys.model_copy(update={"per_rack": per_rack, "u": None if has_few_places else keys.u})
        with suppress(InputError):  # They do not fit so.
            trial = with_keys(design, hosts=design.keys.hosts | {name: changed})
            trial = replace(trial, hosts={**design.hosts, name: host_group(trial, name, changed)})
            saved = trials.saved_by(choose(trial, pins).selection)
            if saved and saved.watts > 0:
                settings = [f"hosts.{name}.per_rack={per_rack}", *[f"hosts.{name}.u="] * has_few_places]
                return f"{flags(settings)} keeps them together, and {effect(saved, design)}"
    return ""


def _hosts_beside(cabling: Cabling, cage: int) -> tuple[str, int]:
    """The host group of a cage's device, and how many of that group are in its rack. A switch has no group."""
    rack = cabling.layout.racks[cabling.link_lengths.direct.cage_rack[cage]]
    for name, group in cabling.design.hosts.items():
        hosts = {device for batch in group.batches for device in batch.names}
        if cabling.cage[Cages.device][cage] in hosts:
            return name, sum(device in hosts for device, _ in cabling.layout.spaces[rack.name].held)
    return "", 0


def _over_reach(trials: Trials, lost: Sequence[Served]) -> Floats:
    """For each wire, by how much its group is too long for the longest copper that was rejected for that; else NaN."""
    reach = np.full(len(trials.selection.kinds), np.nan)
    for served in lost:
        reach[served.number] = max(rejection.rank.reach_m for rejection in _rejected(served, Rule.LENGTH))
    link_lengths = trials.cabling.link_lengths
    over_m = routed_m(link_lengths.direct, "copper") - reach[trials.kind_of_wire]
    if not ((over_m > 0) & (over_m <= _FEW_CENTIMETERS_M)).any():
        return np.full(len(over_m), np.nan)
    over_m[~np.isnan(trials.cabling.wire[Wires.measured_m])] = np.nan  # no dressing is added to a stated length
    wires, _ = connect(link_lengths.wiring.wires, len(link_lengths.wiring.cages))
    worst_of_group = np.maximum.reduceat(over_m[wires.rows], wires.start[:-1])
    return np.asarray(worst_of_group[wires.group].round(3))
