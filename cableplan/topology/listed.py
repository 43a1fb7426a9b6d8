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
from cableplan.topology.mode_ports import ModePorts, all_banks, best_pair

_MOST_FAULTS = 200
_HEIGHT = {"host": 0, "leaf": 1, "switch": 1, "spine": 2, "core": 3}
_SIDES = ((SheetLinks.a_device, SheetLinks.a_port), (SheetLinks.z_device, SheetLinks.z_port))


class _End(NamedTuple):
    device: int
    bank: ModePorts
    port: int


class _RowError(Exception):
    """Its arguments are the column at fault and the message."""


class _Ports:
    """A model's ports under every name that they have, in every mode."""

    def __init__(self, design: Design, model: str, protocol: Protocol) -> None:
        self.model, self.protocol = model, protocol
        self.banks = list(all_banks(design, model, protocol))
        self.named: dict[tuple[int, str], dict[ModePorts, int]] = defaultdict(dict)  # by how sure a spelling is
        for bank in self.banks:
            cages, mode = bank.cages, bank.mode
            for rank, lists in enumerate(
                ([cages.port_names(mode, protocol)], [cages.labels(mode), *cages.aliases(mode)])
            ):
                for port, name in (pair for names in lists for pair in enumerate(names)):
                    self.named[rank, name.casefold()].setdefault(bank, port)
                    self.named[2 + rank, port_key(name)].setdefault(bank, port)
        self.find = cache(self._find)

    def _find(self, text: str, gbps: int) -> dict[ModePorts, int]:
        """Raises ValueError if it has no such port at that speed."""
        spellings = (text.casefold(),) * 2 + (port_key(text),) * 2
        matches = [self.named[key] for key in enumerate(spellings) if key in self.named]
        for found in matches:
            if at_speed := {bank: port for bank, port in found.items() if bank.mode.gbps == gbps}:
                return at_speed
        speed = format_speed(gbps)
        names = [name for b in self.banks if b.mode.gbps == gbps for name in b.cages.port_names(b.mode, self.protocol)]
        if matches:
            speeds = " or ".join(dict.fromkeys(format_speed(bank.mode.gbps) for bank in matches[0]))
            others = f", or name one of its {speed} ports, such as {names[0]}" if names else ""
            raise ValueError(
                f"port {text} of the {self.model} runs {speeds}, not {speed}; state the link's speed{others}"
            )
        if not names:
            raise ValueError(
                f"the {self.model} has no {speed} {PROTOCOL_NAMES[self.protocol]} ports; correct the speed"
            )
        labels = [label for b in self.banks if b.mode.gbps == gbps for label in b.cages.labels(b.mode)]
        faceplate = f", or by the faceplate {some(labels)}" if labels != names else ""
        remedy = suggest(text, [*names, *labels], f"at {speed} it has {some(names)}{faceplate}")
        raise ValueError(f'the {self.model} has no port "{text}"; {remedy}')


class _Claims:
    """What each cage and port is used for. A cage has one mode and one fabric."""

    def __init__(self) -> None:
        self.cages: dict[tuple[int, CageSet, int], tuple[ModePorts, str]] = {}
        self.disabled: dict[tuple[int, CageSet, int], int] = {}  # by the split of which cage
        self.ports: dict[_End, str] = {}
        self.logical: Counter[tuple[int, CageSet]] = Counter()

    def usable(self, device: int, found: Mapping[ModePorts, int]) -> list[ModePorts]:
        """Those of a port's banks that agree with its cage's mode, if any do."""
        settled = [
            b for b, port in found.items() if self.cages.get((device, b.cages, port // b.mode.ports), (b,))[0] == b
        ]
        return settled or list(found)

    def claim(self, end: _End, fabric: str, user: str) -> str:
        """Takes the port, or says why it cannot be had."""
        device, bank, port = end
        group, cage, width = bank.cages, port // bank.mode.ports, bank.mode.entry.takes_cages
        name = group.cage_names[cage]
        if end in self.ports:
            return f"is already used by {self.ports[end]}"
        if (device, group, cage) in self.disabled:
            split = group.cage_names[self.disabled[device, group, cage]]
            return f"is in cage {name}, which the split of cage {split} disables"
        if (device, group, cage) not in self.cages:
            lost = [(device, group, cage + n) for n in range(1, width)]
            if cage % width or any(key in self.cages for key in lost):
                return f"needs mode {bank.mode}, which only every other cage has, and only if the next is unused"
            self.logical[device, group] += bank.mode.ports
            if self.logical[device, group] > (group.group.max_ports or np.inf):
                return f"takes the {bank.model_name} past its limit of {group.group.max_ports} ports"
            self.cages[device, group, cage] = bank, fabric
            self.disabled |= dict.fromkeys(lost, cage)
        other, other_fabric = self.cages[device, group, cage]
        if other != bank:
            return f"needs cage {name} in mode {bank.mode}, and other links have it in {other.mode}"
        if other_fabric != fabric:
            return f"is in cage {name}, which fabric {other_fabric} uses"
        self.ports[end] = user
        return ""


class Lister:
    def __init__(self, design: Design, batches: Sequence[Batch], generated: Iterable[LinkBlock]) -> None:
        self.design = design
        self.owners = [batch for batch in batches for _ in batch.devices]
        self.names = [name for batch in batches for name in batch.devices]
        self.numbers = {name.casefold(): number for number, name in enumerate(self.names)}
        self.ports = cache(lambda model, protocol: _Ports(design, model, protocol))
        self.claims = _Claims()
        named = {
            name.casefold() for sheet in design.links.values() for column, _ in _SIDES for name in set(sheet[column])
        }
        for run in generated:
            for end in (run.a, run.z):
                is_named = np.array([name.casefold() in named for name in end.names])[end.device]
                for device, port in zip(end.device[is_named].tolist(), end.port[is_named].tolist(), strict=True):
                    number = self.numbers[end.names[device].casefold()]
                    user = f"a {run.tier} link of fabric {run.fabric}, unless its tier is told to `reserve` that cage"
                    self.claims.claim(_End(number, end.bank, port), run.fabric, user)

    def runs(self, fabric: str) -> Iterator[LinkBlock]:
        keys, sheet = self.design.keys.fabrics[fabric], self.design.links[fabric]
        a, z = zip(*self._resolve(fabric, sheet), strict=True)
        swap = self._is_upside_down(*(np.array([end.device for end in ends]) for ends in (a, z)))
        pairs = [(far, near) if turn else (near, far) for near, far, turn in zip(a, z, swap.tolist(), strict=True)]
        row = arrays(sheet)
        parts = [
            ";".join(p.split(";")[:: -1 if turn else 1]) for p, turn in zip(row[SheetLinks.part], swap, strict=True)
        ]
        stated = {
            Wires.status: np.where(
                row[SheetLinks.status] == "", self.design.part_rules(keys.parts).status or "new", row[SheetLinks.status]
            ),
            Wires.measured_m: row[SheetLinks.length_m],
            Wires.pinned_part: texts(parts),
        }
        by_banks: dict[tuple[ModePorts, ModePorts], list[int]] = defaultdict(list)
        for number, (near, far) in enumerate(pairs):
            by_banks[near.bank, far.bank].append(number)
        rules, names = self.design.part_rules(keys.parts), texts(self.names)
        for banks, numbers in by_banks.items():
            rows = np.array(numbers)
            ends = []
            for side, bank in enumerate(banks):
                device, port = np.array([(pairs[n][side].device, pairs[n][side].port) for n in numbers]).T
                position, first = group_ids(device)
                ends.append(BlockEnd(bank, list(names[device[first]]), position, port))
            columns = {name: column[rows] for name, column in stated.items()}
            yield LinkBlock(fabric, "listed", keys.protocol, rules, ends[0], ends[1], columns, rows)

    def _resolve(self, fabric: str, sheet: pd.DataFrame) -> list[tuple[_End, _End]]:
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

    def _link(self, fabric: str, row: Mapping[str, str]) -> tuple[_End, _End]:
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
        banks = best_pair(*map(self.claims.usable, devices, found))
        a, z = (_End(device, bank, ports[bank]) for device, bank, ports in zip(devices, banks, found, strict=True))
        for end, (device, port) in zip((a, z), _SIDES, strict=True):
            if fault := self.claims.claim(end, fabric, f"the link in row {row[SheetLinks.row]}"):
                raise _RowError(port, f"{row[device]} {row[port]} {fault}; use another port")
        return a, z

    def _is_upside_down(self, a: Ints, z: Ints) -> Bools:
        """A is the end nearer the hosts: by its role, then by these links, and else the first by name."""
        height = np.array([_HEIGHT[batch.role] for batch in self.owners])
        links_from_host = edges_from(a, z, len(height), np.flatnonzero(height == 0))
        name_rank = np.argsort(np.argsort(texts(self.names)))
        rank = np.argsort(np.lexsort((name_rank, links_from_host, height)))
        return np.asarray(rank[a] > rank[z])
