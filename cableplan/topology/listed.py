"""Links that a sheet lists, as link blocks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from cableplan.core.errors import Problem, raise_if_any, suggest
from cableplan.core.graphs import edges_from
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Arrays, Bools, Floats, Ints, arrays, texts
from cableplan.design.batches import Batch
from cableplan.design.resolved import Design
from cableplan.sheets.link_table import SheetLinks
from cableplan.sheets.rows import MOST_FAULTS, place_of
from cableplan.topology.link_blocks import BlockEnd, LinkBlock
from cableplan.topology.listed_cables import CablePins, turned
from cableplan.topology.listed_ports import CageMode, Claims, ListedEnd, ModeChoice, PortNames, Readings

_TIER_OF_ROLE = {"host": 0, "leaf": 1, "switch": 1, "spine": 2, "core": 3}
_SIDES = ((SheetLinks.a_device, SheetLinks.a_port), (SheetLinks.z_device, SheetLinks.z_port))


class PortFault(NamedTuple):
    column: str
    message: str


class Lister:
    """Turns the rows of the design's link sheets into link blocks."""

    def __init__(self, design: Design, batches: Sequence[Batch], generated: Iterable[LinkBlock]) -> None:
        self.design = design
        self.owners = [batch for batch in batches for _ in batch.devices]
        self.names = [name for batch in batches for name in batch.devices]
        self.numbers = {name.casefold(): number for number, name in enumerate(self.names)}
        mode_of = cache(CageMode)
        self.ports = cache(lambda model, protocol: PortNames(design, model, protocol, mode_of))
        self.claims = Claims()
        # On the devices that a sheet names, generated links claim their ports first.
        named = {
            name.casefold() for sheet in design.links.values() for column, _ in _SIDES for name in set(sheet[column])
        }
        for block in generated:
            user = f"a {block.tier} link of fabric {block.fabric}, unless its tier is told to `reserve` that cage"
            for end in (block.a, block.z):
                is_named, mode = np.array([name.casefold() in named for name in end.names]), mode_of(end.mode_ports)
                rows = is_named[end.device]
                for device, port in zip(end.device[rows].tolist(), end.port[rows].tolist(), strict=True):
                    number = self.numbers[end.names[device].casefold()]
                    self.claims.take(ListedEnd(number, mode, port), block.fabric, user)

    def blocks(self, fabric: str) -> Iterator[LinkBlock]:
        keys, sheet = self.design.keys.fabrics[fabric], self.design.links[fabric]
        links, faults = self.resolve(fabric)
        distinct = {fault.message: (row, fault.column) for row, fault in sorted(faults.items(), reverse=True)}
        firsts = islice(sorted(distinct.items(), key=lambda item: item[1]), MOST_FAULTS)
        raise_if_any(Problem(place_of(sheet, *cell), message) for message, cell in firsts)
        a, z = zip(*(links[row] for row in range(len(sheet))), strict=True)
        is_turned = self._is_upside_down(*(np.array([end.device for end in ends]) for ends in (a, z)))
        pairs = [(far, near) if turn else (near, far) for near, far, turn in zip(a, z, is_turned.tolist(), strict=True)]
        by_modes: dict[tuple[CageMode, CageMode], list[int]] = defaultdict(list)
        for number, (near, far) in enumerate(pairs):
            by_modes[near.mode, far.mode].append(number)
        rules, names, pins = self.design.part_rules(keys.parts), texts(self.names), CablePins(self.design.catalog)
        said = turned(arrays(sheet), is_turned)
        status = np.where(said[SheetLinks.status] == "", rules.status or "new", said[SheetLinks.status])
        for modes, numbers in by_modes.items():
            rows = np.array(numbers)
            ends = []
            for side, mode in enumerate(modes):
                device, port = np.array([(pairs[n][side].device, pairs[n][side].port) for n in numbers]).T
                position, first = group_ids(device)
                ends.append(BlockEnd(mode.ports, list(names[device[first]]), position, port))
            columns = pins.columns(said.at(rows), [mode.ports for mode in modes])
            columns |= {Wires.status: status[rows], Wires.sheet_row: rows}
            yield LinkBlock(fabric, "listed", keys.protocol, rules, ends[0], ends[1], columns, rows)

    def resolve(self, fabric: str) -> tuple[dict[int, tuple[ListedEnd, ListedEnd]], dict[int, PortFault]]:
        """The ends of each link of the fabric's sheet that can have its ports, and the fault of each other."""
        column = arrays(self.design.links[fabric])
        readings, faults = self._readings(fabric)
        choice = ModeChoice(list(readings.values()), self.claims)
        by_name = sorted(readings, key=lambda row: min((self.names[e[0].device], e[0].port) for e in readings[row]))
        chosen = {row: choice.ends(readings[row]) for row in by_name}
        links = {}
        # A row that is at odds with most of its cage claims last, and so is the one at fault.
        for row in sorted(readings, key=lambda row: any(map(choice.is_outvoted, chosen[row]))):
            for end, (device, port) in zip(chosen[row], _SIDES, strict=True):
                obstacle = self.claims.obstacle(end, fabric)
                if end is chosen[row][1] and end == chosen[row][0]:
                    obstacle = "is also the other end of its link"
                if obstacle:
                    faults[row] = PortFault(
                        port, f"{column[device][row]} {column[port][row]} {obstacle}; use another port"
                    )
                    break
            else:
                links[row] = chosen[row]
                for end in chosen[row]:
                    self.claims.take(end, fabric, f"the link in {_row_name(column, row)}")
        return links, faults

    def _readings(self, fabric: str) -> tuple[dict[int, tuple[Readings, Readings]], dict[int, PortFault]]:
        """A speed such as `400G to 4x100G` is that of a whole cage if the ports allow it, and else that of a leg."""
        column = arrays(self.design.links[fabric])
        stated, of_cage = column[SheetLinks.speed_gbps], column[SheetLinks.cage_gbps]
        if not np.isnan(of_cage).all():
            readings, faults = self._readings_at(fabric, np.fmax(stated, of_cage))
            if not faults:
                return readings, faults
        return self._readings_at(fabric, stated)

    def _readings_at(
        self, fabric: str, stated_gbps: Floats
    ) -> tuple[dict[int, tuple[Readings, Readings]], dict[int, PortFault]]:
        keys, column = self.design.keys.fabrics[fabric], arrays(self.design.links[fabric])
        speeds = np.nan_to_num(stated_gbps, nan=keys.speed).astype(int).tolist()
        faults: dict[int, PortFault] = {}
        unknown: dict[str, str] = {}
        found: list[dict[int, Readings]] = [{}, {}]
        for side, (devices, ports) in zip(found, _SIDES, strict=True):
            for row, (name, port, gbps) in enumerate(zip(column[devices], column[ports], speeds, strict=True)):
                if (device := self.numbers.get(name.casefold())) is None:
                    if name not in unknown:
                        near = self.names[:2000] if len(unknown) < MOST_FAULTS else ()
                        unknown[name] = suggest(name, near, "add it to the `devices` sheet or to `hosts`")
                    faults.setdefault(row, PortFault(devices, f'the design has no device "{name}"; {unknown[name]}'))
                    continue
                modes = self.ports(self.owners[device].model_name, keys.protocol).find(port, gbps)
                if isinstance(modes, str):
                    faults.setdefault(row, PortFault(ports, modes))
                else:
                    side[row] = tuple([ListedEnd(device, mode, number) for mode, number in modes.items()])
        return {row: (found[0][row], found[1][row]) for row in range(len(speeds)) if row not in faults}, faults

    def _is_upside_down(self, a: Ints, z: Ints) -> Bools:
        """A is the end nearer the hosts: by its role, then by these links, and else the first by name."""
        tier = np.array([_TIER_OF_ROLE[batch.role] for batch in self.owners])
        links_from_host = edges_from(a, z, len(tier), np.flatnonzero(tier == 0))
        name_rank = np.argsort(np.argsort(texts(self.names)))
        rank = np.argsort(np.lexsort((name_rank, links_from_host, tier)))
        return np.asarray(rank[a] > rank[z])


def _row_name(column: Arrays, link: int) -> str:
    sheet = column[SheetLinks.sheet][link]
    return f"row {column[SheetLinks.row][link]}" + f' of sheet "{sheet}"' * bool(sheet)
