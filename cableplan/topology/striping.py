"""Spreading each switch's uplinks over the cards of the chassis above it, so that one card's loss cuts off none."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from cableplan.core.codes import FabricCode
from cableplan.core.errors import some
from cableplan.core.rows import group_ids, rank_within
from cableplan.core.tables import Bools, Ints
from cableplan.topology.fabric import Fabric
from cableplan.topology.link_blocks import LinkBlock


def ends_in_cards(block: LinkBlock) -> bool:
    return block.tier in ("spine", "core") and len(block.z.mode_ports.cages.slots) > 1


def striped(
    block: LinkBlock, is_issued: Bools, closed: Collection[tuple[str, str]], phases: Mapping[str, int]
) -> LinkBlock:
    """Whole cages change places, but not one that holds an issued link. `closed` names those that others have.

    No card is bought for this, or bought a phase sooner: each phase uses the fewest cards that hold its links.
    """
    mode, cages = block.z.mode_ports.mode, block.z.mode_ports.cages
    cage, port_index = np.divmod(block.z.port, mode.ports)
    phase = np.array([phases[name] for name in block.a.names])[block.a.device]
    width, per_card = mode.entry.takes_cages, cages.group.cages
    for device, name in enumerate(block.z.names):
        rows = np.flatnonzero(block.z.device == device)
        peers = block.a.device[rows]
        if len(group_ids(peers, cage[rows])[1]) == len(set(peers.tolist())):
            continue  # Each switch below has one cage, which is on one card wherever it is.
        is_open = np.array([(name, each) not in closed for each in cages.cage_names])
        usable = np.flatnonzero(is_open[: len(cages) // width * width].reshape(-1, width).all(axis=1)) * width
        taken = np.unique(cage[rows[is_issued[rows]]])
        rows = rows[~np.isin(cage[rows], taken)]
        rows = rows[np.lexsort((cage[rows], block.a.device[rows], phase[rows]))]
        moving, first = group_ids(cage[rows])
        if 0 < len(first) <= len(np.setdiff1d(usable, taken)):
            for count in np.unique(phase[rows[first]], return_counts=True)[1].tolist():
                taken = np.append(taken, _dealt(count, np.setdiff1d(usable, taken), taken, per_card))
            cage[rows] = taken[-len(first) :][moving]
    return replace(block, z=block.z._replace(port=cage * mode.ports + port_index))


def _dealt(count: int, free: Ints, taken: Ints, per_card: int) -> Ints:
    """So many free cages, one from each card in turn: of the cards in use, and as few others as are needed."""
    card = free // per_card
    is_in_use = np.isin(card, taken // per_card)
    needed = card[np.argsort(~is_in_use, kind="stable")[:count]]
    free = free[is_in_use | np.isin(card, needed)]
    return free[np.argsort(rank_within(free // per_card), kind="stable")[:count]]


def report_one_card(fabric: Fabric, block: LinkBlock) -> None:
    """Warns of switches whose uplinks could not be spread, although their chassis has several cards in use."""
    mode_ports, below, chassis = block.z.mode_ports, block.a.device, block.z.device
    cage = block.z.port // mode_ports.mode.ports
    card, first_on_card = group_ids(chassis, cage // mode_ports.cages.group.cages)
    cards_in_use = np.bincount(chassis[first_on_card])[chassis]
    cards, cages = (np.bincount(below[group_ids(below, *what)[1]])[below] for what in ([card], [chassis, cage]))
    if len(exposed := np.unique(below[(cards == 1) & (cages > 1) & (cards_in_use > 1)])):
        message = (
            f"All the uplinks of {some(block.a.names[n] for n in exposed)} end on one {mode_ports.cages.card}, whose "
            "loss would cut them off. Issued links keep their ports, and a phase uses only the cards that it needs. "
            f"State a {block.tier} `count` of 2, or move some uplinks to another card."
        )
        fabric.report(FabricCode.ONE_CARD, block.tier, message)
