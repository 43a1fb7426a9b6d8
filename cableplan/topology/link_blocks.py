"""Runs of links between two banks, and their conversion to the tables that later stages read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from cableplan.catalog.models import CageType
from cableplan.core.fields import Protocol
from cableplan.core.plan_tables import Reserved
from cableplan.core.rows import group_ids
from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Ints, arrays, texts
from cableplan.design.schema.part_keys import PartKeys
from cableplan.topology.mode_ports import ModePorts


@dataclass(frozen=True)
class BlockEnd:
    bank: ModePorts
    names: Sequence[str]
    device: Ints  # for each link, a position in names
    port: Ints  # and a port of the bank


@dataclass(frozen=True)
class LinkBlock:
    fabric: str
    tier: str
    protocol: Protocol
    rules: PartKeys
    a: BlockEnd
    z: BlockEnd
    stated: Mapping[str, Any] = field(default_factory=dict)  # columns of Wires that a sheet gives
    rows: Ints | None = None  # for listed links, their order in the sheet


@dataclass(frozen=True)
class Wiring:
    wires: pd.DataFrame
    cages: pd.DataFrame
    cage_types: tuple[CageType, ...]
    rules: tuple[PartKeys, ...]
    reserved: pd.DataFrame


def tabulate(runs: Sequence[LinkBlock], phases: Mapping[str, int], reserved: pd.DataFrame) -> Wiring:
    rules = tuple(dict.fromkeys(run.rules for run in runs))
    types: dict[CageType, int] = {}
    ends = [_end(getattr(run, side), run.protocol, types) for side in "az" for run in runs]
    order = _order(runs)
    both = np.concatenate([order, order + len(order)])
    device, cage, side, kind, slot, port, label = (np.concatenate(column)[both] for column in zip(*ends, strict=True))
    cage_row, first = group_ids(device, cage)
    cages = Cages.frame(
        {Cages.device: device[first], Cages.cage: cage[first], Cages.side: side[first], Cages.type: kind[first]}
    )
    owner = np.repeat(np.arange(len(runs)), [len(run.a.port) for run in runs])[order]
    a, z = slice(len(order)), slice(len(order), None)
    phase = np.array([phases[name] for name in device[first]])
    unstated: dict[str, str | float] = {Wires.status: "new", Wires.measured_m: np.nan, Wires.pinned_part: ""}
    wires = Wires.frame(
        {
            Wires.fabric: texts(run.fabric for run in runs)[owner],
            Wires.tier: texts(run.tier for run in runs)[owner],
            Wires.protocol: texts(run.protocol for run in runs)[owner],
            Wires.speed_gbps: np.array([run.a.bank.mode.gbps for run in runs])[owner],
            Wires.rules: np.array([rules.index(run.rules) for run in runs])[owner],
            Wires.baseline_link: -1,
            Wires.a_cage: cage_row[a],
            Wires.a_port_index: slot[a],
            Wires.a_port: port[a],
            Wires.a_label: label[a],
            Wires.z_cage: cage_row[z],
            Wires.z_port_index: slot[z],
            Wires.z_port: port[z],
            Wires.z_label: label[z],
            Wires.phase: np.maximum(phase[cage_row[a]], phase[cage_row[z]]),
        }
        | {name: _stated(runs, name, default)[order] for name, default in unstated.items()}
    )
    return Wiring(wires, cages, tuple(types), rules, _still_free(reserved, cages))


def _still_free(reserved: pd.DataFrame, cages: pd.DataFrame) -> pd.DataFrame:
    """Listed links may use reserved cages."""
    used = set(zip(cages[Cages.device], cages[Cages.cage], strict=True)) if len(reserved) else set()
    kept = zip(reserved[Reserved.device], reserved[Reserved.cage], strict=True)
    return Reserved.frame(arrays(reserved, np.array([cage not in used for cage in kept], bool)))


def _end(end: BlockEnd, protocol: Protocol, types: dict[CageType, int]) -> tuple[Any, ...]:
    """For each link: its device, cage, side, cage type, slot, port and label."""
    bank, cages = end.bank, end.bank.cages
    cage, slot = np.divmod(end.port, bank.mode.ports)
    limits = cages.group.watt_limits() * len(cages.slots)
    kinds = {watts: types.setdefault(bank.cage_type(watts), len(types)) for watts in dict.fromkeys(limits)}
    return (
        texts(end.names)[end.device],
        texts(cages.cage_names)[cage],
        np.full(len(cage), cages.group.side, object),
        np.array([kinds[watts] for watts in limits])[cage],
        slot,
        texts(cages.port_names(bank.mode, protocol))[end.port],
        texts(cages.labels(bank.mode))[end.port],
    )


def _order(runs: Sequence[LinkBlock]) -> Ints:
    """Links keep the order of their runs, but a sheet's links, which make several runs, keep the sheet's."""
    starts: dict[object, int] = {}
    keys: list[Ints] = []
    for number, run in enumerate(runs):
        start = starts.setdefault(number if run.rows is None else run.fabric, sum(map(len, keys)))
        keys.append(start + (np.arange(len(run.a.port)) if run.rows is None else run.rows))
    return np.argsort(np.concatenate(keys), kind="stable")


def _stated(runs: Sequence[LinkBlock], name: str, default: str | float) -> Any:
    kind = object if isinstance(default, str) else float
    return np.concatenate([run.stated.get(name, np.full(len(run.a.port), default, kind)) for run in runs])
