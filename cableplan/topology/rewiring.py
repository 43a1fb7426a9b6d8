"""Keeping the ports of issued links between switches, where the formulas would now give them others."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from cableplan.core.baseline_pins import BaselineLinks
from cableplan.core.rows import index_of, match_rows
from cableplan.core.tables import Bools, Ints, arrays, texts
from cableplan.topology.link_blocks import BlockEnd, LinkBlock
from cableplan.topology.ports import block_positions

_SIDES = (
    (BaselineLinks.a_device, BaselineLinks.a_port, BaselineLinks.a_mode),
    (BaselineLinks.z_device, BaselineLinks.z_port, BaselineLinks.z_mode),
)
_DEVICE, _PORT = 0, 1
_PORTS = 1 << 20  # more than any device has, so that device x _PORTS + port names a port by one number


def keep_issued_ports(
    block: LinkBlock, others: Sequence[LinkBlock], reserved: Collection[tuple[str, str]], baseline: pd.DataFrame
) -> LinkBlock:
    """Two switches keep as many of their links as they still need. The other links take the ports that are left."""
    # `derived` is what the formulas give. It and `issued` are indexed by side, then _DEVICE or _PORT, then link.
    ends = (block.a, block.z)
    derived, issued = np.array([(end.device, end.port) for end in ends]), _issued_links(block, baseline)
    unchanged = match_rows(list(derived.reshape(4, -1)), list(issued.reshape(4, -1)))
    issued = np.delete(issued, unchanged[unchanged >= 0], axis=2)
    if not issued.size:
        return block

    # An issued link cannot stay in a cage that is now reserved, or that another block uses.
    closed = {*reserved, *cages_in_use(others)}
    for side, end in enumerate(ends):
        cages = _cages(end._replace(device=issued[side, _DEVICE], port=issued[side, _PORT]))
        issued = issued[:, :, np.array([cage not in closed for cage in cages], bool)]

    # A changed link takes the ports of an issued one between the same two switches.
    changed = np.flatnonzero(unchanged < 0)
    found = match_rows(list(derived[:, _DEVICE, changed]), list(issued[:, _DEVICE]))
    ports = derived[:, _PORT].copy()
    ports[:, changed[found >= 0]] = issued[:, _PORT, found[found >= 0]]
    is_issued = np.ones(len(unchanged), bool)
    is_issued[changed[found < 0]] = False

    # Within one tier both ends draw on the same ports, and so are settled together.
    is_one_tier = block.a.names == block.z.names
    device = derived[:, _DEVICE] + np.array([[0], [0 if is_one_tier else len(block.a.names)]])
    for sides in ([0, 1],) if is_one_tier else ([0], [1]):
        ports[sides] = _around_issued(
            ends[sides[0]].mode_ports.mode.ports,
            device=device[sides].ravel(),
            peer=device[::-1][sides].ravel(),
            derived=derived[sides, _PORT].ravel(),
            ports=ports[sides].ravel(),
            is_issued=np.tile(is_issued, len(sides)),
        ).reshape(len(sides), -1)
    return replace(block, a=block.a._replace(port=ports[0]), z=block.z._replace(port=ports[1]))


def are_issued(block: LinkBlock, baseline: pd.DataFrame) -> Bools:
    """For each link, whether the baseline has it on these very ports."""
    own = [column for end in (block.a, block.z) for column in (end.device, end.port)]
    return match_rows(own, list(_issued_links(block, baseline).reshape(4, -1))) >= 0


def cages_in_use(blocks: Iterable[LinkBlock]) -> set[tuple[str, str]]:
    """Each as its device and its name."""
    return {cage for block in blocks for end in (block.a, block.z) for cage in _cages(end)}


def _issued_links(block: LinkBlock, baseline: pd.DataFrame) -> Ints:
    """The baseline's links of the block's tier, whose devices, ports and modes the block still has."""
    is_of_tier = (baseline[BaselineLinks.fabric] == block.fabric) & (baseline[BaselineLinks.tier] == block.tier)
    link, sides = arrays(baseline, is_of_tier.to_numpy()), []
    for end, (device, port, mode) in zip((block.a, block.z), _SIDES, strict=True):
        number = index_of(end.mode_ports.cages.port_names(end.mode_ports.mode, block.protocol), link[port])
        is_same_mode = link[mode] == str(end.mode_ports.mode)
        sides.append((index_of(end.names, link[device]), np.where(is_same_mode, number, -1)))
    issued = np.array(sides)
    return issued[:, :, (issued >= 0).all(axis=(0, 1))]


def _cages(end: BlockEnd) -> list[tuple[str, str]]:
    cages = texts(end.mode_ports.cages.cage_names)[end.port // end.mode_ports.mode.ports]
    return list(zip(texts(end.names)[end.device], cages, strict=True))


def _around_issued(per_cage: int, device: Ints, peer: Ints, derived: Ints, ports: Ints, is_issued: Bools) -> Ints:
    """On each device where an issued link is off its derived port, gives new links the derived ports still free."""
    displaced = np.flatnonzero(~is_issued & np.isin(device, device[ports != derived]))
    displaced = displaced[np.argsort(peer[displaced], kind="stable")]
    taken = (device * _PORTS + ports)[is_issued]
    free = np.setdiff1d(device * _PORTS + derived, taken)
    # On each device, wholly free cages go first, so that one twin-port cable can serve them.
    free_cage, taken_cage = (port - port % _PORTS % per_cage for port in (free, taken))
    free = free[np.lexsort((np.isin(free_cage, taken_cage), free // _PORTS))]
    settled = ports.copy()
    if len(displaced):
        first_of_device = np.searchsorted(free // _PORTS, device[displaced])
        position = block_positions(device[displaced], peer[displaced], per_cage)
        settled[displaced] = free[first_of_device + position] % _PORTS
    return settled
