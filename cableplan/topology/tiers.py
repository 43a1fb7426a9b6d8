"""The switches of a sized fabric as devices: their names, and their racks where they stand with their hosts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil

from cableplan.design.batches import Batch, Headroom
from cableplan.design.naming import batch, made
from cableplan.design.schema.placed_keys import NamePattern
from cableplan.topology.attach import Access
from cableplan.topology.fabric import Fabric
from cableplan.topology.sized import Sized
from cableplan.topology.switch import Switch
from cableplan.topology.units import Unit


def tier_batch(sized: Sized, tier: str, racks: Mapping[str, Sequence[str]], turn: int) -> Batch:
    fabric, model = sized.fabric, sized.fabric.model(tier)
    keys, path = fabric.keys.tiers[tier], ("fabrics", fabric.name, tier)
    in_box = fabric.design.catalog.models[model].switches
    homes = list(_homes(sized.host_slots.units, racks))[::in_box] if keys.is_with_hosts else []
    if homes and fabric.baseline:  # Issued leaves keep their racks, which may be part of their names.
        places = fabric.pins.places  # The plan of one phase lacks the later leaves.
        issued = [places.get(name, [home])[0] for name, home in zip(fabric.baseline.leaves, homes, strict=False)]
        if fabric.baseline.models.get(tier) == model and racks.keys() >= set(issued):
            homes = [*issued, *homes[len(issued) :]]
    if tier in fabric.picks:
        result = batch(
            fabric.design, path, keys, tier, model, [position.name for position in fabric.picks[tier]], homes
        )
    else:
        count = ceil(sized.counts[tier] / in_box)
        result = made(fabric.design, path, keys, tier, f"{fabric.name}-{tier}", count, homes)
    return replace(result, turn=turn)


def _homes(units: Sequence[Unit], racks: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """The rack of each leaf: of its unit's racks, one with the fewest leaves so far, and then the most hosts.

    A vacant unit uses the racks of the unit before it or, at the start, those of the first that has hosts.
    """
    rack_of = {device: rack for rack, devices in racks.items() for device in devices}
    leaves: Counter[str] = Counter()
    hosts_by_unit = [Counter(rack_of[name] for _, name in unit.slots if name in rack_of) for unit in units]
    hosts = next(filter(None, hosts_by_unit))
    for unit, own in zip(units, hosts_by_unit, strict=True):
        hosts = own or hosts
        chosen = []
        for _ in range(unit.pool.leaves):
            chosen.append(min(hosts, key=lambda rack: (leaves[rack], -hosts[rack])))
            leaves[chosen[-1]] += 1
        yield from sorted(chosen, key=list(hosts).index)


def headroom(fabric: Fabric, access: Access | None, leaf: Switch | None) -> Headroom:
    """What a rack keeps free for leaves that stand with their hosts. `access` leaves out other fabrics' switches."""
    keys, model = fabric.keys, fabric.design.catalog.models[fabric.model(fabric.edge)]
    leaves = keys.planes * (access.pools[0].rails if access else keys.rails or 1)
    if keys.racks_per_unit or not access or not leaf:
        return Headroom(fabric.name, model, per_rack=leaves / (keys.racks_per_unit or 1))
    pool = access.pools[0]
    hosts = keys.hosts_per_unit or keys.hosts_per_switch or min(leaf.most(pool.load(each)) for each in pool.attachments)
    return Headroom(fabric.name, model, per_host=leaves / max(min(hosts, access.host_count), 1))


def stand_ins(fabric: Fabric, placed: Iterable[str]) -> Iterator[Batch]:
    """Those switches of a fabric not yet sized that already have places, so that nothing else is put there."""
    design, names = fabric.design, list(placed)
    for tier, keys in fabric.keys.tiers.items():
        if isinstance(keys.names, NamePattern):
            own = [name for name in names if keys.names.matches(name)]
        elif listed := {*(keys.names or ()), *(position.name for position in fabric.picks.get(tier, ()))}:
            own = [name for name in names if name in listed]
        else:
            own = [name for name in names if name.rpartition("-")[0] == f"{fabric.name}-{tier}"]
        yield batch(design, ("fabrics", fabric.name, tier), keys, tier, fabric.model(tier), own)
