"""Link blocks, and their conversion to the tables that later stages read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.models import CageType
from cableplan.core.fields import Protocol
from cableplan.core.plan_tables import Reserved
from cableplan.core.rows import group_ids
from cableplan.core.site_pins import PortMove
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Ints, Values, arrays, texts
from cableplan.design.schema.part_keys import PartKeys
from cableplan.topology.mode_ports import ModePorts


class BlockEnd(NamedTuple):
    mode_ports: ModePorts
    names: Sequence[str]
    device: Ints  # for each link, a position in names
    port: Ints  # and one of the mode ports


@dataclass(frozen=True)
class LinkBlock:
    """Links that one formula wires, or one sheet lists, with the same mode ports at each end."""

    fabric: str
    tier: str
    protocol: Protocol
    rules: PartKeys
    a: BlockEnd
    z: BlockEnd
    stated: Mapping[str, Values] = field(default_factory=dict)  # columns of Wires that a sheet gives
    rows: Ints | None = None  # for listed links, their order in the sheet


class Wiring(NamedTuple):
    wires: pd.DataFrame
    cages: pd.DataFrame
    cage_types: tuple[CageType, ...]
    rules: tuple[PartKeys, ...]
    reserved: pd.DataFrame
    moves: Sequence[PortMove] = ()


def tabulate(blocks: Sequence[LinkBlock], phases: Mapping[str, int], reserved: pd.DataFrame) -> Wiring:
    rules = tuple(dict.fromkeys(block.rules for block in blocks))
    types: dict[CageType, int] = {}
    ends = [_end_columns(getattr(block, side), block.protocol, types) for side in "az" for block in blocks]
    order = _order(blocks)
    # The columns hold all A ends, then all Z ends.
    both = np.concatenate([order, order + len(order)])
    device, cage, side, kind, port_index, port, label = (
        np.concatenate(column)[both] for column in zip(*ends, strict=True)
    )
    cage_row, first = group_ids(device, cage)
    cages = Cages.frame(
        {Cages.device: device[first], Cages.cage: cage[first], Cages.side: side[first], Cages.type: kind[first]}
    )
    block_of = np.repeat(np.arange(len(blocks)), [len(block.a.port) for block in blocks])[order]
    a, z = slice(len(order)), slice(len(order), None)
    phase = np.array([phases[name] for name in device[first]])
    unstated = {name: Wires.columns[name].default for block in blocks for name in block.stated} | {Wires.status: "new"}
    wires = Wires.frame(
        {
            Wires.fabric: texts(block.fabric for block in blocks)[block_of],
            Wires.tier: texts(block.tier for block in blocks)[block_of],
            Wires.protocol: texts(block.protocol for block in blocks)[block_of],
            Wires.speed_gbps: np.array([block.a.mode_ports.mode.gbps for block in blocks])[block_of],
            Wires.rules: np.array([rules.index(block.rules) for block in blocks])[block_of],
            Wires.baseline_link: -1,
            Wires.a_cage: cage_row[a],
            Wires.a_port_index: port_index[a],
            Wires.a_port: port[a],
            Wires.a_label: label[a],
            Wires.z_cage: cage_row[z],
            Wires.z_port_index: port_index[z],
            Wires.z_port: port[z],
            Wires.z_label: label[z],
            Wires.phase: np.maximum(phase[cage_row[a]], phase[cage_row[z]]),
        }
        | {name: _stated(blocks, name, default)[order] for name, default in unstated.items()}
    )
    return Wiring(wires, cages, tuple(types), rules, _still_free(reserved, cages))


def _still_free(reserved: pd.DataFrame, cages: pd.DataFrame) -> pd.DataFrame:
    """Listed links may use reserved cages."""
    used = set(zip(cages[Cages.device], cages[Cages.cage], strict=True)) if len(reserved) else set()
    listed = zip(reserved[Reserved.device], reserved[Reserved.cage], strict=True)
    return Reserved.frame(arrays(reserved, np.array([cage not in used for cage in listed], bool)))


def _end_columns(end: BlockEnd, protocol: Protocol, types: dict[CageType, int]) -> tuple[Values, ...]:
    """For each link: its device, cage, side, cage type, port index, port and label. Adds new cage types to `types`."""
    mode_ports, cages = end.mode_ports, end.mode_ports.cages
    cage, port_index = np.divmod(end.port, mode_ports.mode.ports)
    limits = cages.group.watt_limits() * len(cages.slots)
    kinds = {watts: types.setdefault(mode_ports.cage_type(watts), len(types)) for watts in dict.fromkeys(limits)}
    return (
        texts(end.names)[end.device],
        texts(cages.cage_names)[cage],
        np.full(len(cage), cages.group.side, object),
        np.array([kinds[watts] for watts in limits])[cage],
        port_index,
        texts(cages.port_names(mode_ports.mode, protocol))[end.port],
        texts(cages.labels(mode_ports.mode))[end.port],
    )


def _order(blocks: Sequence[LinkBlock]) -> Ints:
    """Links keep the order of their blocks, but a sheet's links, which make several blocks, keep the sheet's."""
    sheet_starts: dict[str, int] = {}  # by fabric
    keys: list[Ints] = []
    following = 0
    for block in blocks:
        if block.rows is None:
            keys.append(following + np.arange(len(block.a.port)))
        else:
            keys.append(sheet_starts.setdefault(block.fabric, following) + block.rows)
        following = max(following, int(keys[-1].max(initial=-1)) + 1)
    return np.argsort(np.concatenate(keys), kind="stable")


def _stated(blocks: Sequence[LinkBlock], name: str, default: str | float) -> Values:
    kind = object if isinstance(default, str) else float
    return np.concatenate([block.stated.get(name, np.full(len(block.a.port), default, kind)) for block in blocks])
