"""Links that a sheet lists: finding their devices and ports, and keeping them off ports that are taken."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.port_groups import CageSet
from cableplan.catalog.port_spelling import port_key
from cableplan.core.errors import Problem, raise_if_any, some, suggest
from cableplan.core.fields import Protocol
from cableplan.core.graphs import edges_from
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Bools, Ints, arrays, texts
from cableplan.core.units import format_speed
from cableplan.core.words import PROTOCOL_NAMES
from cableplan.design.batches import Batch
from cableplan.design.resolved import Design
from cableplan.sheets import SheetLinks, place_of
from cableplan.topology.link_blocks import BlockEnd, LinkBlock
from cableplan.topology.mode_ports import ModePorts, all_mode_ports, best_pair

_MOST_FAULTS = 200
_TIER_OF_ROLE = {"host": 0, "leaf": 1, "switch": 1, "spine": 2, "core": 3}
_SIDES = ((SheetLinks.a_device, SheetLinks.a_port), (SheetLinks.z_device, SheetLinks.z_port))


class _ListedEnd(NamedTuple):
    device: int
    mode_ports: ModePorts
    port: int


class _RowError(Exception):
    """Its arguments are the column at fault and the message."""


class _PortNames:
    """A model's ports under every name that they have, in every mode."""

    def __init__(self, design: Design, model: str, protocol: Protocol) -> None:
        self.model, self.protocol = model, protocol
        self.choices = list(all_mode_ports(design, model, protocol))
        # Keyed by rank and spelling, the surest first: 0 is a port's name, 1 its label or alias, and 2 and 3 are
        # the same loosely spelled.
        self.named: dict[tuple[int, str], dict[ModePorts, int]] = defaultdict(dict)
        for mode_ports in self.choices:
            cages, mode = mode_ports.cages, mode_ports.mode
            ranked = [cages.port_names(mode, protocol)], [cages.labels(mode), *cages.aliases(mode)]
            for rank, lists in enumerate(ranked):
                for port, name in (pair for names in lists for pair in enumerate(names)):
                    self.named[rank, name.casefold()].setdefault(mode_ports, port)
                    self.named[2 + rank, port_key(name)].setdefault(mode_ports, port)
        self.find = cache(self._find)

    def _find(self, text: str, gbps: int) -> dict[ModePorts, int]:
        """The port's number in each mode that has it at that speed. Raises ValueError if none does."""
        spellings = (text.casefold(),) * 2 + (port_key(text),) * 2
        matches = [self.named[key] for key in enumerate(spellings) if key in self.named]
        for found in matches:
            if at_speed := {mode_ports: port for mode_ports, port in found.items() if mode_ports.mode.gbps == gbps}:
                return at_speed
        speed = format_speed(gbps)
        names = [
            name
            for each in self.choices
            if each.mode.gbps == gbps
            for name in each.cages.port_names(each.mode, self.protocol)
        ]
        if matches:
            speeds = " or ".join(dict.fromkeys(format_speed(mode_ports.mode.gbps) for mode_ports in matches[0]))
            others = f", or name one of its {speed} ports, such as {names[0]}" if names else ""
            raise ValueError(
                f"port {text} of the {self.model} runs {speeds}, not {speed}; state the link's speed{others}"
            )
        if not names:
            raise ValueError(
                f"the {self.model} has no {speed} {PROTOCOL_NAMES[self.protocol]} ports; correct the speed"
            )
        labels = [label for each in self.choices if each.mode.gbps == gbps for label in each.cages.labels(each.mode)]
        faceplate = f", or by the faceplate {some(labels)}" if labels != names else ""
        remedy = suggest(text, [*names, *labels], f"at {speed} it has {some(names)}{faceplate}")
        raise ValueError(f'the {self.model} has no port "{text}"; {remedy}')


class _Claims:
    """What each cage and port is used for. A cage has one mode and one fabric."""

    def __init__(self) -> None:
        self.cages: dict[tuple[int, CageSet, int], tuple[ModePorts, str]] = {}
        self.disabled: dict[tuple[int, CageSet, int], int] = {}  # by the split of which cage
        self.ports: dict[_ListedEnd, str] = {}
        self.logical: Counter[tuple[int, CageSet]] = Counter()

    def usable(self, device: int, found: Mapping[ModePorts, int]) -> list[ModePorts]:
        """Those of a port's possible modes that agree with its cage's mode, if any do."""
        claims = {each: self.cages.get((device, each.cages, port // each.mode.ports)) for each, port in found.items()}
        return [each for each, claim in claims.items() if not claim or claim[0] == each] or list(found)

    def claim(self, end: _ListedEnd, fabric: str, user: str) -> str:
        """Takes the port, or says why it cannot be had."""
        device, mode_ports, port = end
        group, cage, width = mode_ports.cages, port // mode_ports.mode.ports, mode_ports.mode.entry.takes_cages
        name = group.cage_names[cage]
        if end in self.ports:
            return f"is already used by {self.ports[end]}"
        if (device, group, cage) in self.disabled:
            split = group.cage_names[self.disabled[device, group, cage]]
            return f"is in cage {name}, which the split of cage {split} disables"
        if (device, group, cage) not in self.cages:
            lost = [(device, group, cage + n) for n in range(1, width)]
            if cage % width or any(key in self.cages for key in lost):
                return f"needs mode {mode_ports.mode}, which only every other cage has, and only if the next is unused"
            self.logical[device, group] += mode_ports.mode.ports
            if self.logical[device, group] > (group.group.max_ports or np.inf):
                return f"takes the {mode_ports.model_name} past its limit of {group.group.max_ports} ports"
            self.cages[device, group, cage] = mode_ports, fabric
            self.disabled |= dict.fromkeys(lost, cage)
        other, other_fabric = self.cages[device, group, cage]
        if other != mode_ports:
            return f"needs cage {name} in mode {mode_ports.mode}, and other links have it in {other.mode}"
        if other_fabric != fabric:
            return f"is in cage {name}, which fabric {other_fabric} uses"
        self.ports[end] = user
        return ""


class Lister:
    """Turns the rows of the design's link sheets into link blocks."""

    def __init__(self, design: Design, batches: Sequence[Batch], generated: Iterable[LinkBlock]) -> None:
        self.design = design
        self.owners = [batch for batch in batches for _ in batch.devices]
        self.names = [name for batch in batches for name in batch.devices]
        self.numbers = {name.casefold(): number for number, name in enumerate(self.names)}
        self.ports = cache(lambda model, protocol: _PortNames(design, model, protocol))
        self.claims = _Claims()
        # On the devices that a sheet names, generated links claim their ports first.
        named = {
            name.casefold() for sheet in design.links.values() for column, _ in _SIDES for name in set(sheet[column])
        }
        for block in generated:
            for end in (block.a, block.z):
                is_named = np.array([name.casefold() in named for name in end.names])[end.device]
                for device, port in zip(end.device[is_named].tolist(), end.port[is_named].tolist(), strict=True):
                    number = self.numbers[end.names[device].casefold()]
                    user = (
                        f"a {block.tier} link of fabric {block.fabric}, unless its tier is told to `reserve` that cage"
                    )
                    self.claims.claim(_ListedEnd(number, end.mode_ports, port), block.fabric, user)

    def blocks(self, fabric: str) -> Iterator[LinkBlock]:
        keys, sheet = self.design.keys.fabrics[fabric], self.design.links[fabric]
        a, z = zip(*self._resolve(fabric, sheet), strict=True)
        is_turned = self._is_upside_down(*(np.array([end.device for end in ends]) for ends in (a, z)))
        pairs = [(far, near) if turn else (near, far) for near, far, turn in zip(a, z, is_turned.tolist(), strict=True)]
        row = arrays(sheet)
        parts = [
            ";".join(p.split(";")[:: -1 if turn else 1])
            for p, turn in zip(row[SheetLinks.part], is_turned, strict=True)
        ]
        stated = {
            Wires.status: np.where(
                row[SheetLinks.status] == "", self.design.part_rules(keys.parts).status or "new", row[SheetLinks.status]
            ),
            Wires.measured_m: row[SheetLinks.length_m],
            Wires.pinned_part: texts(parts),
        }
        by_mode_ports: dict[tuple[ModePorts, ModePorts], list[int]] = defaultdict(list)
        for number, (near, far) in enumerate(pairs):
            by_mode_ports[near.mode_ports, far.mode_ports].append(number)
        rules, names = self.design.part_rules(keys.parts), texts(self.names)
        for pair, numbers in by_mode_ports.items():
            rows = np.array(numbers)
            ends = []
            for side, mode_ports in enumerate(pair):
                device, port = np.array([(pairs[n][side].device, pairs[n][side].port) for n in numbers]).T
                position, first = group_ids(device)
                ends.append(BlockEnd(mode_ports, list(names[device[first]]), position, port))
            columns = {name: column[rows] for name, column in stated.items()}
            yield LinkBlock(fabric, "listed", keys.protocol, rules, ends[0], ends[1], columns, rows)

    def _resolve(self, fabric: str, sheet: pd.DataFrame) -> list[tuple[_ListedEnd, _ListedEnd]]:
        links, problems = [], {}
        columns = arrays(sheet)
        for position in range(len(sheet)):
            try:
                links.append(self._link(fabric, {name: column[position] for name, column in columns.items()}))
            except _RowError as error:
                column, message = error.args
                if message not in problems:
                    problems[message] = Problem(place_of(sheet, position, column), message)
                if len(problems) == _MOST_FAULTS:
                    break
        raise_if_any(problems.values())
        return links

    def _link(self, fabric: str, row: Mapping[str, str]) -> tuple[_ListedEnd, _ListedEnd]:
        keys, stated = self.design.keys.fabrics[fabric], float(row[SheetLinks.speed_gbps])
        devices, found = [], []
        for device, port in _SIDES:
            if (number := self.numbers.get(row[device].casefold())) is None:
                remedy = suggest(row[device], self.names[:2000], "add it to the `devices` sheet or to `hosts`")
                raise _RowError(device, f'the design has no device "{row[device]}"; {remedy}')
            try:
                ports = self.ports(self.owners[number].model_name, keys.protocol)
                found.append(ports.find(row[port], keys.speed if np.isnan(stated) else int(stated)))
            except ValueError as error:
                raise _RowError(port, str(error)) from None
            devices.append(number)
        pair = best_pair(*map(self.claims.usable, devices, found))
        a, z = (
            _ListedEnd(device, mode_ports, ports[mode_ports])
            for device, mode_ports, ports in zip(devices, pair, found, strict=True)
        )
        for end, (device, port) in zip((a, z), _SIDES, strict=True):
            if fault := self.claims.claim(end, fabric, f"the link in row {row[SheetLinks.row]}"):
                raise _RowError(port, f"{row[device]} {row[port]} {fault}; use another port")
        return a, z

    def _is_upside_down(self, a: Ints, z: Ints) -> Bools:
        """A is the end nearer the hosts: by its role, then by these links, and else the first by name."""
        tier = np.array([_TIER_OF_ROLE[batch.role] for batch in self.owners])
        links_from_host = edges_from(a, z, len(tier), np.flatnonzero(tier == 0))
        name_rank = np.argsort(np.argsort(texts(self.names)))
        rank = np.argsort(np.lexsort((name_rank, links_from_host, tier)))
        return np.asarray(rank[a] > rank[z])
