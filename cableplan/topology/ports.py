"""Port assignment between switches. Ports follow from switch numbers alone, never from placement."""

from collections.abc import Sequence

import numpy as np

from cableplan.core.rows import group_ids, rank_within
from cableplan.core.tables import Ints
from cableplan.topology.mode_ports import ModePorts
from cableplan.topology.sized import SwitchEnd, SwitchLinks


def block_positions(device: Ints, peer: Ints, ports_per_cage: int) -> Ints:
    """Each link's position in its device's block of ports, for links listed in peer order.

    Each pair of devices takes whole cages first, so that one twin-port cable can serve it. The links left over
    share the cages after those.
    """
    pair, _ = group_ids(device, peer)
    in_whole_cages = np.bincount(pair)[pair] // ports_per_cage * ports_per_cage
    left_over = rank_within(pair) >= in_whole_cages
    order = np.argsort(left_over, kind="stable")
    positions = np.empty_like(pair)
    positions[order] = rank_within(device[order])
    return positions


def block_ports(mode_ports: ModePorts, cages: Sequence[int], device: Ints, peer: Ints) -> Ints:
    """The port of each link, where every device has these cages for them."""
    return mode_ports.ports_in(cages)[block_positions(device, peer, mode_ports.mode.ports)]


def join(name: str, tier: str, mode_ports: ModePorts, cages: Sequence[int], one: Ints, other: Ints) -> SwitchLinks:
    """Links within a tier whose switches all have these cages for them, filled in the order of the far switch."""
    order = np.lexsort((np.maximum(one, other), np.minimum(one, other)))
    a, z = np.minimum(one, other)[order], np.maximum(one, other)[order]
    # Both ends of a link draw on the same cages, so all ends are given their ports together.
    near, far = np.concatenate([a, z]), np.concatenate([z, a])
    by_far = np.argsort(far, kind="stable")
    ports = np.empty_like(near)
    ports[by_far] = block_ports(mode_ports, cages, near[by_far], far[by_far])
    return SwitchLinks(
        name, SwitchEnd(tier, mode_ports, a, ports[: len(a)]), SwitchEnd(tier, mode_ports, z, ports[len(a) :])
    )
