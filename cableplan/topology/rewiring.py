"""Keeping the ports of issued links between switches, where the formulas would now give them others."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.baseline_pins import BaselineLinks
from cableplan.core.rows import index_of, match_rows
from cableplan.core.tables import Ints, arrays, texts
from cableplan.topology.link_blocks import BlockEnd, LinkBlock
from cableplan.topology.ports import block_positions

_SIDES = (
    (BaselineLinks.a_device, BaselineLinks.a_port, BaselineLinks.a_mode),
    (BaselineLinks.z_device, BaselineLinks.z_port, BaselineLinks.z_mode),
)
_PORTS = 1 << 20  # more than any bank has


def keep_ports(
    run: LinkBlock, others: Sequence[LinkBlock], reserved: Collection[tuple[str, str]], issued: pd.DataFrame
) -> LinkBlock:
    """Two switches keep as many of their links as they still need. The other links take the ports that are left."""
    link = arrays(
        issued, ((issued[BaselineLinks.fabric] == run.fabric) & (issued[BaselineLinks.tier] == run.tier)).to_numpy()
    )
    ends = (run.a, run.z)
    old = np.array([_located(end, run, *(link[c] for c in side)) for end, side in zip(ends, _SIDES, strict=True)])
    old = old[:, :, (old >= 0).all(axis=(0, 1))]  # by side, then device and port, then link
    new = np.array([(end.device, end.port) for end in ends])
    same = match_rows(list(new.reshape(4, -1)), list(old.reshape(4, -1)))
    old = np.delete(old, same[same >= 0], axis=2)
    if not old.size:
        return run
    closed = {*reserved, *(cage for other in others for end in (other.a, other.z) for cage in _cages(end))}
    for end, side in zip(ends, (0, 1), strict=True):
        cages = _cages(replace(end, device=old[side, 0], port=old[side, 1]))
        old = old[:, :, np.array([cage not in closed for cage in cages], bool)]
    loose = np.flatnonzero(same < 0)
    found = match_rows(list(new[:, 0, loose]), list(old[:, 0]))
    ports = new[:, 1].copy()
    ports[:, loose[found >= 0]] = old[:, 1, found[found >= 0]]
    is_kept = np.ones(len(same), bool)
    is_kept[loose[found < 0]] = False
    device = new[:, 0] + np.array([[0], [0 if run.a.names == run.z.names else len(run.a.names)]])
    for sides in ([0, 1],) if run.a.names == run.z.names else ([0], [1]):
        columns = (device[sides], device[::-1][sides], new[sides, 1], ports[sides], np.tile(is_kept, (len(sides), 1)))
        per_cage = ends[sides[0]].bank.mode.ports
        ports[sides] = _around_kept(per_cage, *(column.ravel() for column in columns)).reshape(len(sides), -1)
    return replace(run, a=replace(run.a, port=ports[0]), z=replace(run.z, port=ports[1]))


def _located(end: BlockEnd, run: LinkBlock, devices: Any, ports: Any, modes: Any) -> tuple[Ints, Ints]:
    port = index_of(end.bank.cages.port_names(end.bank.mode, run.protocol), ports)
    return index_of(end.names, devices), np.where(modes == str(end.bank.mode), port, -1)


def _cages(end: BlockEnd) -> list[tuple[str, str]]:
    cages = texts(end.bank.cages.cage_names)[end.port // end.bank.mode.ports]
    return list(zip(texts(end.names)[end.device], cages, strict=True))


def _around_kept(per_cage: int, device: Ints, peer: Ints, derived: Ints, ports: Ints, is_kept: Any) -> Ints:
    """On each device where a kept link left its derived port, deals the derived ports that are free to the others."""
    rows = np.flatnonzero(~is_kept & np.isin(device, device[ports != derived]))
    rows = rows[np.argsort(peer[rows], kind="stable")]
    taken = (device * _PORTS + ports)[is_kept]
    free = np.setdiff1d(device * _PORTS + derived, taken)
    is_shared = np.isin(free - free % _PORTS % per_cage, taken - taken % _PORTS % per_cage)
    free = free[np.lexsort((is_shared, free // _PORTS))]
    start = np.searchsorted(free // _PORTS, device[rows])
    dealt = ports.copy()
    if len(rows):
        dealt[rows] = free[start + block_positions(device[rows], peer[rows], per_cage)] % _PORTS
    return dealt
