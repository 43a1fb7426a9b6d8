"""Port assignment. Ports follow from slot and switch numbers alone, never from placement."""

from dataclasses import dataclass

import numpy as np

from cableplan.core.tables import Ints, number_rows, rank_within
from cableplan.topology.banks import Bank
from cableplan.topology.sizing import Joint


def block_positions(device: Ints, peer: Ints, ports_per_cage: int) -> Ints:
    """Each link's position in its device's block of ports, for links listed in peer order.

    Each pair of devices takes whole cages first, so that one twin-port cable can serve it. The links left over
    share the cages after those.
    """
    pair, _ = number_rows(device, peer)
    in_whole_cages = np.bincount(pair)[pair] // ports_per_cage * ports_per_cage
    left_over = rank_within(pair) >= in_whole_cages
    order = np.argsort(left_over, kind="stable")
    positions = np.empty_like(pair)
    positions[order] = rank_within(device[order])
    return positions


def from_lowest_cage(bank: Bank, positions: Ints) -> Ints:
    """The ports of a block that starts at the bank's first cage."""
    cage, slot = np.divmod(positions, bank.mode.ports)
    return np.asarray(cage * bank.mode.entry.takes_cages * bank.mode.ports + slot)


def from_highest_cages(bank: Bank, positions: Ints, size: int) -> Ints:
    """The ports of a block of `size` links that ends at the bank's last cage."""
    return from_lowest_cage(bank, positions) + (bank.group.cages - bank.cages_for(size)) * bank.mode.ports


@dataclass(frozen=True)
class Mesh:
    """The links of one pod or group, by lower switch and then by upper. Switches are numbered within it."""

    lower: Ints
    lower_port: Ints
    upper: Ints
    upper_port: Ints


def mesh(joint: Joint) -> Mesh:
    even = joint.uplinks % joint.upper == 0
    # Ports are laid out for all the switches that could ever hang below, so that adding one moves no link.
    room = max(joint.upper_switch.most(joint.uplinks // joint.upper), joint.lower) if even else joint.lower
    lower = np.repeat(np.arange(room), joint.uplinks)
    upper = np.sort((np.arange(len(lower)) % joint.upper).reshape(room, -1), axis=1).ravel()
    up, down = joint.up_bank, joint.upper_switch.down
    lower_port = from_highest_cages(up, block_positions(lower, upper, up.mode.ports), joint.uplinks)
    upper_port = from_lowest_cage(down, block_positions(upper, lower, down.mode.ports))
    built = lower < joint.lower
    return Mesh(lower[built], lower_port[built], upper[built], upper_port[built])
