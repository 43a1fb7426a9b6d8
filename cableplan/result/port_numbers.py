"""The flat port numbers that InfiniBand tools print."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Devices, Links
from cableplan.core.rows import group_ids, index_of, rank_within
from cableplan.core.tables import Ints, arrays
from cableplan.result.plan import Plan
from cableplan.result.ports import Ports


def infiniband_numbers(plan: Plan, ports: pd.DataFrame, radixes: Ints | None = None) -> Ints:
    """For each port, its number on its InfiniBand switch; else 0.

    A switch that splits any cage numbers all of them as if they were split. It may be set up so though the plan
    splits none, which shows in the port count that it reports: `radixes` has that for each device, or 0.
    """
    names, count = plan.devices[Devices.device], len(plan.devices)
    links = plan.links[plan.links[Links.protocol] == "infiniband"]
    is_cabled = names.isin(links[Links.a_device]) | names.isin(links[Links.z_device])
    is_switch = (is_cabled & (plan.devices[Devices.role] != "host")).to_numpy()
    owner = index_of(names, ports[Ports.device])
    rows = np.flatnonzero(is_switch[owner] & (ports[Ports.form] != "RJ45").to_numpy())
    port, device = arrays(ports, rows), owner[rows]

    # Every cage of a switch takes as many numbers as its most split one has ports.
    cage, first = group_ids(device, port[Ports.cage])
    cages, ports_in_cage = np.bincount(device[first], minlength=count), np.bincount(cage)[cage]
    per_cage = np.zeros(count, np.int64)
    np.maximum.at(per_cage, device, ports_in_cage)
    if radixes is not None:
        reported, extra = np.divmod(radixes, np.maximum(cages, 1))
        per_cage = np.where(extra <= 1, np.maximum(per_cage, reported), per_cage)  # one port may be internal

    # A cage with fewer ports spaces them evenly over its numbers.
    step, cage_index = per_cage[device], rank_within(device[first])[cage]
    numbers = np.zeros(len(ports), np.int64)
    numbers[rows] = cage_index * step + port[Ports.port_index] * step // ports_in_cage + 1
    return numbers
