"""Trying a setting on a plan, to learn what it would save."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import nan
from typing import NamedTuple

import numpy as np

from cableplan.catalog.forms import GENERIC
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Ints
from cableplan.design.resolved import Design
from cableplan.design.schema.part_keys import PartKeys
from cableplan.media.baseline_parts import BaselineSolver
from cableplan.media.cage_group import Group
from cableplan.media.expand_choices import Kind, Selection
from cableplan.media.solution import Solution
from cableplan.media.tables import WireMedia
from cableplan.planner.advice.savings import Amounts, amounts_of, total
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.cabling.measuring import end_cages
from cableplan.topology.link_blocks import Wiring

PartSettings = Mapping[str, tuple[str, ...]]  # keys of `parts`, with their values


class Served(NamedTuple):
    """The groups of one kind in a scope, and the parts that they have."""

    number: int  # of the kind
    kind: Kind
    solution: Solution
    links: int

    @property
    def groups(self) -> float:
        return self.links / len(self.kind.group.links)


@dataclass(frozen=True, eq=False)
class Scope:
    """The links that one `parts` governs: those up to a tier, or those of a listed fabric."""

    name: str  # FABRIC.TIER, or FABRIC
    stated: tuple[PartKeys, ...]  # by the fabric, and by the tier
    rules: PartKeys
    wires: Ints
    served: tuple[Served, ...]  # those whose parts are neither pinned nor issued

    @property
    def generic_first(self) -> PartSettings:
        makers = self.rules.vendors or (maker for served in self.served for maker in served.kind.group.makers)
        return {"vendors": tuple(dict.fromkeys((GENERIC, *makers)))}


class Change(NamedTuple):
    """What some `parts` keys would do in a scope."""

    scope: Scope
    keys: PartSettings
    cooler: tuple[tuple[Served, Solution], ...]  # those that would draw less, with the parts that they would get
    before: Amounts  # of all that would change
    saved: Amounts

    @property
    def settings(self) -> list[str]:
        return [f"fabrics.{self.scope.name}.parts.{key}={','.join(value)}" for key, value in self.keys.items()]

    @property
    def links(self) -> int:
        return sum(served.links for served, _ in self.cooler)


class Trials:
    """`parts` keys only need each kind of group solved again. Other settings need the media stage once more."""

    def __init__(self, cabling: Cabling) -> None:
        self.cabling, self.design, self.selection = cabling, cabling.design, cabling.selection
        self.kind_of_wire = self.selection.wires[WireMedia.choice].to_numpy()
        self.scopes = list(self._scopes())
        self._solvers: dict[tuple[Group, PartKeys], BaselineSolver] = {}

    def with_parts(self, scope: Scope, keys: PartSettings) -> Change | None:
        """None if nothing would change, or a link would be left without parts."""
        if all(getattr(scope.rules, key) == value for key, value in keys.items()):
            return None
        rules = self.design.part_rules(*scope.stated, PartKeys().model_copy(update=keys))
        changed = []
        for served in scope.served:
            solution = self._solver(served.kind.group, rules).best(served.kind.needs)
            if not solution:
                return None
            if (solution.modules, solution.cables) != (served.solution.modules, served.solution.cables):
                changed.append((served, solution))
        before = total(self.amounts(served.solution).times(served.groups) for served, _ in changed)
        saved = before.less(total(self.amounts(solution).times(served.groups) for served, solution in changed))
        if (self.cabling.wire[Wires.status][scope.wires] != "new").any():
            saved = saved._replace(money=nan)
        cooler = (pair for pair in changed if self.amounts(pair[1]).watts < self.amounts(pair[0].solution).watts)
        return Change(scope, keys, tuple(cooler), before, saved) if changed else None

    def saved_by(self, selection: Selection) -> Amounts | None:
        """What the parts for other places or lengths would save. None unless they serve as many links."""
        if len(selection.wires) != len(self.selection.wires) or _unserved(selection) > _unserved(self.selection):
            return None
        saved = self.whole.less(_amounts_of_all(selection, self.design))
        return saved if (self.cabling.wire[Wires.status] == "new").all() else saved._replace(money=nan)

    def amounts(self, solution: Solution) -> Amounts:
        return amounts_of(solution, self.design)

    @cached_property
    def whole(self) -> Amounts:
        return _amounts_of_all(self.selection, self.design)

    def _solver(self, group: Group, rules: PartKeys) -> BaselineSolver:
        if (group, rules) not in self._solvers:
            links = tuple(link._replace(rules=rules) for link in group.links)
            self._solvers[group, rules] = BaselineSolver(replace(group, links=links), self.selection.searches)
        return self._solvers[group, rules]

    def _scopes(self) -> Iterator[Scope]:
        """Leaves out those with cables that are there already, and those that share a cage with another."""
        wire = self.cabling.wire
        scope_of, first = group_ids(wire[Wires.fabric], wire[Wires.tier])
        left_out = _sharing_a_cage(scope_of, self.cabling.wiring)
        left_out.update(np.unique(scope_of[wire[Wires.status] == "existing"]).tolist())
        for number, row in enumerate(first.tolist()):
            name, tier = wire[Wires.fabric][row], wire[Wires.tier][row]
            fabric = self.design.keys.fabrics[name]
            # Links that a sheet adds to a fabric with tiers have no `parts` of their own.
            if number in left_out or (fabric.tiers and tier not in fabric.tiers):
                continue
            wires = np.flatnonzero(scope_of == number)
            yield Scope(
                f"{name}.{tier}" if fabric.tiers else name,
                (fabric.parts, fabric.tiers[tier].parts) if fabric.tiers else (fabric.parts,),
                self.cabling.wiring.rules[wire[Wires.rules][row]],
                wires,
                tuple(self._served(wires)),
            )

    def _served(self, wires: Ints) -> Iterator[Served]:
        numbers, counts = np.unique(self.kind_of_wire[wires], return_counts=True)
        for number, links in zip(numbers.tolist(), counts.tolist(), strict=True):
            kind = self.selection.kinds[number]
            if kind.choice.solution and not all(link.pin.text or link.baseline_pin.text for link in kind.group.links):
                yield Served(number, kind, kind.choice.solution, links)


def with_keys(design: Design, **keys: object) -> Design:
    """For keys that the stages read as they are."""
    return replace(design, keys=design.keys.model_copy(update=keys))


def _sharing_a_cage(scope_of: Ints, wiring: Wiring) -> set[int]:
    """The scopes with a cage that serves another scope too. `scope_of` is by wire."""
    cages, scope_of_cage = end_cages(wiring), np.zeros(len(wiring.cages), np.int64)
    scope_of_cage[cages] = scope_of  # Each cage keeps the scope of one of its wires.
    is_shared = scope_of_cage[cages] != scope_of
    return {*scope_of[is_shared.any(axis=0)].tolist(), *scope_of_cage[cages[is_shared]].tolist()}


def _unserved(selection: Selection) -> int:
    return int((selection.wires[WireMedia.media] == "").sum())


def _amounts_of_all(selection: Selection, design: Design) -> Amounts:
    links = np.bincount(selection.wires[WireMedia.choice], minlength=len(selection.kinds)).tolist()
    return total(
        amounts_of(kind.choice.solution, design).times(count / len(kind.group.links))
        for kind, count in zip(selection.kinds, links, strict=True)
        if kind.choice.solution
    )
