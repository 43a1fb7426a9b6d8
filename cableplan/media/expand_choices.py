"""Turning each kind's choice into table rows, repeated for every group of that kind.

`_rejections` writes the `rejections` table. Its rows are not repeated: a link's `choice` is the number of its kind.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from cableplan.catalog.forms import fec_at
from cableplan.catalog.parts import Cable, Module, Sold
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.core.plan_tables import Rejections
from cableplan.core.tables import Ints, Table, Values, arrays
from cableplan.media.cage_group import Group, Link, Need
from cableplan.media.groups import Groups
from cableplan.media.searches import CatalogSearches
from cableplan.media.solution import Patch, PluggedCable, Socket, Solution, TrunkSystem
from cableplan.media.solver import Choice
from cableplan.media.tables import (
    NOWHERE,
    ChosenAdapters,
    ChosenCables,
    ChosenCircuits,
    ChosenEnds,
    ChosenHops,
    ChosenModules,
    WireMedia,
)

Row = dict[str, Any]
T = TypeVar("T", bound=Hashable)


class Kind(NamedTuple):
    """One of some groups that are alike, with its links' lengths and what was chosen for them all."""

    group: Group
    needs: list[Need]
    choice: Choice


class Selection(NamedTuple):
    """The parts of every wire. The tables refer to parts by their positions in the tuples."""

    wires: pd.DataFrame  # WireMedia, row for row with the wires
    modules: pd.DataFrame  # ChosenModules
    adapters: pd.DataFrame  # ChosenAdapters
    cables: pd.DataFrame  # ChosenCables
    circuits: pd.DataFrame  # ChosenCircuits
    ends: pd.DataFrame  # ChosenEnds
    hops: pd.DataFrame  # ChosenHops
    module_items: tuple[Module, ...]
    adapter_items: tuple[PortAdapter, ...]
    cable_items: tuple[tuple[Cable, Sold], ...]
    systems: tuple[TrunkSystem, ...]
    rejections: pd.DataFrame  # Rejections
    kinds: tuple[Kind, ...]  # by WireMedia.choice
    searches: CatalogSearches  # for whoever solves a kind again


class _Repeated:
    """The rows of each kind, repeated for each group. References within them are still local to the group."""

    def __init__(self, table: type[Table], rows_by_kind: Sequence[Sequence[Row]], kind: Ints) -> None:
        sizes = np.array([len(rows) for rows in rows_by_kind], np.int64)
        kind_start = np.cumsum(sizes) - sizes
        self.table = table
        self.start = np.cumsum(sizes[kind]) - sizes[kind]  # for each group: its first row
        self.group = np.repeat(np.arange(len(kind)), sizes[kind])  # for each row
        within_group = np.arange(len(self.group)) - self.start[self.group]
        once = table.of_rows(row for rows in rows_by_kind for row in rows)
        self.columns = arrays(once, kind_start[kind][self.group] + within_group)

    def frame(self, replaced: Mapping[str, Values] | None = None) -> pd.DataFrame:
        return self.table.frame({**self.columns, **(replaced or {})})

    def rows_of(self, other: "_Repeated", column: str) -> Ints:
        """A column's local references to the other table, as rows of the whole of it."""
        return np.asarray(other.start[self.group] + self.columns[column])


def expand_choices(kinds: Sequence[Kind], groups: Groups, searches: CatalogSearches) -> Selection:
    solutions = [kind.choice.solution for kind in kinds]
    found = [solution for solution in solutions if solution]
    module_items = numbered(module for solution in found for module in solution.modules)
    adapter_items = numbered(part for solution in found for parts in solution.adapters for part in parts)
    cable_items = numbered((plugged.cable, plugged.sold) for solution in found for plugged in solution.cables)
    systems = numbered(circuit.system for solution in found for circuit in solution.circuits)

    def repeated(table: type[Table], rows: Callable[[Solution], Iterable[Row]]) -> _Repeated:
        return _Repeated(table, [list(rows(solution)) if solution else [] for solution in solutions], groups.kind)

    wires = _Repeated(
        WireMedia, [list(_wires(n, kind.group, kind.choice)) for n, kind in enumerate(kinds)], groups.kind
    )
    modules = repeated(ChosenModules, partial(_modules, module_items))
    adapters = repeated(ChosenAdapters, partial(_adapters, adapter_items))
    cables = repeated(ChosenCables, partial(_cables, cable_items))
    circuits = repeated(ChosenCircuits, partial(_circuits, systems))
    ends, hops = repeated(ChosenEnds, _ends), repeated(ChosenHops, _hops)

    # References within a group become references to whole tables.
    cage, patch = ends.columns[ChosenEnds.cage], ends.columns[ChosenEnds.patch]
    return Selection(
        wires=WireMedia.frame(wires.columns.at(np.argsort(groups.wires.rows))),
        modules=modules.frame(
            {ChosenModules.cage: groups.cages.at(modules.group, modules.columns[ChosenModules.cage])}
        ),
        adapters=adapters.frame(
            {ChosenAdapters.cage: groups.cages.at(adapters.group, adapters.columns[ChosenAdapters.cage])}
        ),
        cables=cables.frame(),
        circuits=circuits.frame(),
        ends=ends.frame(
            {
                ChosenEnds.cable: ends.rows_of(cables, ChosenEnds.cable),
                ChosenEnds.cage: np.where(cage == NOWHERE, NOWHERE, groups.cages.at(ends.group, cage)),
                ChosenEnds.patch: np.where(patch == NOWHERE, NOWHERE, 2 * circuits.start[ends.group] + patch),
            }
        ),
        hops=hops.frame(
            {
                ChosenHops.wire: groups.wires.at(hops.group, hops.columns[ChosenHops.wire]),
                ChosenHops.cable: hops.rows_of(cables, ChosenHops.cable),
                ChosenHops.from_end: hops.rows_of(ends, ChosenHops.from_end),
                ChosenHops.to_end: hops.rows_of(ends, ChosenHops.to_end),
            }
        ),
        module_items=tuple(module_items),
        adapter_items=tuple(adapter_items),
        cable_items=tuple(cable_items),
        systems=tuple(systems),
        rejections=Rejections.of_rows(_rejections([kind.choice for kind in kinds])),
        kinds=tuple(kinds),
        searches=searches,
    )


def numbered(items: Iterable[T]) -> dict[T, int]:
    """Each distinct item's number, from 0 in order of appearance."""
    return {item: number for number, item in enumerate(dict.fromkeys(items))}


def _wires(kind: int, group: Group, choice: Choice) -> Iterator[Row]:
    solution = choice.solution
    if not solution:
        miss = {WireMedia.choice: kind, WireMedia.miss: choice.miss, WireMedia.rule: choice.rule.name.lower()}
        yield from [miss] * len(group.links)
        return
    budgets: list[list[float]] = [[] for _ in group.links]
    for channel in solution.channels:
        budgets[channel.link] += [] if channel.budget_db is None else [channel.budget_db]
    for link, budget in zip(group.links, budgets, strict=True):
        row = {WireMedia.choice: kind, WireMedia.media: solution.media}
        yield row | {WireMedia.loss_limit_db: min(budget, default=np.nan)} | _fec(group, link, solution)


def _fec(group: Group, link: Link, solution: Solution) -> Row:
    """A port runs its link's FEC, unless the part in its cage changes the modulation, and so runs that itself."""
    rates = [group.cages[port.cage].mode.lane_gbps for port in (link.a, link.z)]
    ports: list[str] = [fec_at(rate) for rate in rates]
    line = fec_at(max(rates))
    if solution.modules:
        module = solution.modules[link.a.cage]
        line = module.fec
        ports = [line if port == fec_at(module.signal.lane_gbps) else "none" for port in ports]
    return {WireMedia.fec: line, WireMedia.a_fec: ports[0], WireMedia.z_fec: ports[1]}


def _modules(items: Mapping[Module, int], solution: Solution) -> Iterator[Row]:
    for cage, module in enumerate(solution.modules):
        yield {ChosenModules.cage: cage, ChosenModules.item: items[module]}


def _adapters(items: Mapping[PortAdapter, int], solution: Solution) -> Iterator[Row]:
    for cage, adapters in enumerate(solution.adapters):
        for adapter in adapters:
            yield {ChosenAdapters.cage: cage, ChosenAdapters.item: items[adapter]}


def _cables(items: Mapping[tuple[Cable, Sold], int], solution: Solution) -> Iterator[Row]:
    for plugged in solution.cables:
        yield {ChosenCables.item: items[plugged.cable, plugged.sold]}


def _circuits(systems: Mapping[TrunkSystem, int], solution: Solution) -> Iterator[Row]:
    for circuit in solution.circuits:
        yield {ChosenCircuits.system: systems[circuit.system], ChosenCircuits.length_m: circuit.length_m}


def _named_ends(solution: Solution) -> dict[tuple[int, int], str]:
    """By cable and end of its part, the end's name, A side first. A cable's A side is its first link's A side."""
    head_at_a = {hop.cable: hop.from_end == 0 for channel in reversed(solution.channels) for hop in channel.hops}
    return {
        (number, index): name
        for number, plugged in enumerate(solution.cables)
        for index, name in _end_names(plugged, head_at_a[number])
    }


def _end_names(plugged: PluggedCable, head_at_a: bool) -> list[tuple[int, str]]:
    head, far = "AZ" if head_at_a else "ZA"
    legs = [(leg, f"{far}{leg}" if plugged.cable.legs > 1 else far) for leg in range(1, plugged.cable.legs + 1)]
    return [(0, head), *legs] if head_at_a else [*legs, (0, head)]


def _ends(solution: Solution) -> Iterator[Row]:
    for (number, index), name in _named_ends(solution).items():
        place = solution.cables[number].ends[index]
        yield {
            ChosenEnds.cable: number,
            ChosenEnds.end: name,
            ChosenEnds.part_end: index,
            ChosenEnds.cage: place.cage if isinstance(place, Socket) else NOWHERE,
            ChosenEnds.receptacle: str(place.receptacle) if isinstance(place, Socket) and place.receptacle else "",
            ChosenEnds.patch: 2 * place.circuit + place.side if isinstance(place, Patch) else NOWHERE,
        }


def _hops(solution: Solution) -> Iterator[Row]:
    row = numbered(_named_ends(solution))
    paths: Counter[int] = Counter()
    for channel in solution.channels:
        paths[channel.link] += 1
        for step, hop in zip((1, 3), channel.hops, strict=False):  # packing adds step 2, the trunk
            yield {
                ChosenHops.wire: channel.link,
                ChosenHops.path: paths[channel.link],
                ChosenHops.step: step,
                ChosenHops.cable: hop.cable,
                ChosenHops.from_end: row[hop.cable, hop.from_end],
                ChosenHops.to_end: row[hop.cable, hop.to_end],
                ChosenHops.from_positions: ";".join(map(str, hop.from_positions)),
                ChosenHops.to_positions: ";".join(map(str, hop.to_positions)),
                ChosenHops.panels_db: 0,
            }


def _rejections(choices: Sequence[Choice]) -> Iterator[Row]:
    for kind, choice in enumerate(choices):
        for rejection in choice.rejections:
            yield {
                Rejections.choice: kind,
                Rejections.media: rejection.media,
                Rejections.part: rejection.part,
                Rejections.rule: rejection.fault.rule.name.lower(),
                Rejections.reason: rejection.fault.reason,
            }
