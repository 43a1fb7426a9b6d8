"""Following a link to its ports, a port to its far end, and a hop to its cable's ends."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Ends, Hops, Links
from cableplan.core.rows import index_of, index_of_rows
from cableplan.core.tables import Arrays, Bools, Ints, Table, arrays, text
from cableplan.result.joins import module_rows
from cableplan.result.plan import Plan
from cableplan.result.ports import Ports


class Peers(Table):
    """What a port is joined to, row for row with the ports. All is empty for a port with no link."""

    fabric = text("That of its link.")
    protocol = text("That of its link.")
    cable = text("The cable that is plugged in; of two, the first.")
    peer_device = text("The device at the far end.")
    peer_port = text("The port there.")


def link_ports(plan: Plan, ports: pd.DataFrame) -> tuple[Ints, Ints]:
    """The rows of the ports at each link's A and Z ends."""
    keys, links = (ports[Ports.device], ports[Ports.port]), plan.links
    a, z = (links[Links.a_device], links[Links.a_port]), (links[Links.z_device], links[Links.z_port])
    return index_of_rows(keys, a), index_of_rows(keys, z)


def link_modules(plan: Plan) -> tuple[Ints, Ints]:
    """The rows of the modules at each link's A and Z ends, or -1."""
    links = plan.links
    a, z = (links[Links.a_device], links[Links.a_cage]), (links[Links.z_device], links[Links.z_cage])
    return module_rows(plan, *a), module_rows(plan, *z)


def peers_of(plan: Plan, ports: pd.DataFrame) -> pd.DataFrame:
    link, (a, z) = arrays(plan.links), link_ports(plan, ports)
    columns = {name: np.full(len(ports), "", object) for name in Peers.columns}
    for near, device, port in ((a, Links.z_device, Links.z_port), (z, Links.a_device, Links.a_port)):
        columns[Peers.peer_device][near], columns[Peers.peer_port][near] = link[device], link[port]
        columns[Peers.fabric][near], columns[Peers.protocol][near] = link[Links.fabric], link[Links.protocol]

    # The cable at the A port is that of the first hop, and the one at the Z port that of the last.
    hop = arrays(plan.hops, plan.hops[Hops.path].to_numpy() == 1)
    row = index_of(link[Links.link], hop[Hops.link])
    for near, step in ((a, 1), (z, np.bincount(row)[row])):
        is_outer = hop[Hops.step] == step
        columns[Peers.cable][near[row[is_outer]]] = hop[Hops.cable][is_outer]
    return Peers.frame(columns)


def hop_ends(plan: Plan) -> tuple[Ints, Ints]:
    """For each hop, the rows of the ends where it enters and leaves its cable."""
    keys, hops = (plan.ends[Ends.cable], plan.ends[Ends.end]), plan.hops
    entering, leaving = (index_of_rows(keys, (hops[Hops.cable], hops[end])) for end in (Hops.from_end, Hops.to_end))
    return entering, leaving


def ends_to_patch(plan: Plan) -> Bools:
    """Those of every cable that is not existing, and an existing breakout's legs that only now come into use."""
    cable = index_of(plan.cables[Cables.cable], plan.ends[Ends.cable])
    is_due = np.asarray(plan.cables[Cables.status].to_numpy() != "existing")[cable]
    if is_due.all():
        return is_due
    ends = np.concatenate(hop_ends(plan))
    link = np.tile(index_of(plan.links[Links.link], plan.hops[Hops.link]), 2)
    was_used = np.bincount(ends, plan.links[Links.status].to_numpy()[link] == "existing", len(cable)) > 0
    is_used = np.bincount(ends, minlength=len(cable)) > 0
    # A trunk's legs are all plugged in at once.
    is_breakout = (np.bincount(cable, was_used) > 0) & (plan.cables[Cables.kind].to_numpy() != "trunk")
    return np.asarray(is_due | (is_breakout[cable] & is_used & ~was_used))


def hops_in_order(plan: Plan) -> tuple[Arrays, Sequence[Arrays]]:
    """The hops of each link and path from A to Z, and row for row the ends where they enter and leave their cables."""
    link = index_of(plan.links[Links.link], plan.hops[Hops.link])
    order = np.lexsort((plan.hops[Hops.step], plan.hops[Hops.path], link))
    return arrays(plan.hops, order), [arrays(plan.ends, rows[order]) for rows in hop_ends(plan)]
