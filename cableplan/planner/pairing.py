"""Whether better parts are lost to the pairing of ports: one cage of a leaf serves hosts in several racks."""

from dataclasses import replace

import numpy as np

from cableplan.core.stage_tables import Cages, Wires
from cableplan.core.tables import Ints, arrays
from cableplan.media.cage_group import Group
from cableplan.media.expand_choices import Kind, Selection
from cableplan.media.solution import Rule
from cableplan.media.solver import Solver
from cableplan.media.tables import WireMedia
from cableplan.topology.link_blocks import Wiring

_NO_MEDIUM = 1_000_000  # so that one link without parts outweighs any number with less wanted ones


def badly_paired(wiring: Wiring, selection: Selection) -> dict[str, set[str]]:
    """By fabric, the new hosts whose links would have a more wanted medium if their cage's were all in one rack."""
    kinds = [number for number, kind in enumerate(selection.kinds) if _gains_in_one_rack(kind, selection)]
    hosts: dict[str, set[str]] = {}
    if kinds:
        wire = arrays(wiring.wires, selection.wires[WireMedia.choice].isin(kinds).to_numpy())
        wire = wire.at(np.isin(wire[Wires.tier], ("leaf", "switch")) & (wire[Wires.baseline_link] < 0))
        devices = wiring.cages[Cages.device].to_numpy()[wire[Wires.a_cage]]
        for fabric, host in zip(wire[Wires.fabric], devices, strict=True):
            hosts.setdefault(fabric, set()).add(host)
    return hosts


def media_rank(wiring: Wiring, selection: Selection) -> int:
    """Lower is better: the sum of each link's position in its `parts.media`."""
    media, rules = selection.wires[WireMedia.media].to_numpy(), wiring.wires[Wires.rules].to_numpy()
    rank: Ints = np.where(media == "", _NO_MEDIUM, 0)
    for number, keys in enumerate(wiring.rules):
        for position, medium in enumerate(keys.media):
            rank[(rules == number) & (media == medium)] = position
    return int(rank.sum())


def in_one_rack(group: Group) -> Group:
    return replace(group, racks=(0,) * len(group.cages))


def _gains_in_one_rack(kind: Kind, selection: Selection) -> bool:
    if all(rejection.fault.rule != Rule.LEGS for rejection in kind.choice.rejections):
        return False
    now, then = kind.choice.solution, Solver(in_one_rack(kind.group), selection.searches).best(kind.needs)
    return bool(then and (not now or now.media != then.media))
