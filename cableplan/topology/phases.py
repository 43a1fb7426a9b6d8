"""The phase in which each device is installed."""

from collections.abc import Iterable, Sequence

import numpy as np

from cableplan.core.errors import some
from cableplan.core.ranges import select
from cableplan.design.batches import Batch
from cableplan.design.resolved import Design
from cableplan.topology.link_blocks import LinkBlock

_NEVER = np.iinfo(np.int64).max


def device_phases(design: Design, batches: Sequence[Batch], blocks: Iterable[LinkBlock]) -> dict[str, int]:
    """A switch that no phase names comes with the first device under it. `blocks` go from the hosts upward."""
    phases = stated_phases(design, [name for batch in batches for name in batch.names])
    first = min(design.keys.phases, default=1)
    phases = {name: first for batch in batches if batch.role == "host" for name in batch.names} | phases
    derived: dict[str, int] = {}
    for block in blocks if design.keys.phases else ():
        if block.tier not in ("peer", "local", "global"):
            below = np.array([phases.get(name) or derived.get(name, first) for name in block.a.names])
            earliest = np.full(len(block.z.names), _NEVER)
            np.minimum.at(earliest, block.z.device, below[block.a.device])
            for name, phase in zip(block.z.names, earliest.tolist(), strict=True):
                if phase < derived.get(name, _NEVER):
                    derived[name] = phase
    return {name: phases.get(name) or derived.get(name, first) for batch in batches for name in batch.names}


def stated_phases(design: Design, names: Sequence[str]) -> dict[str, int]:
    phases: dict[str, int] = {}
    for phase, patterns in design.keys.phases.items():
        path = ("phases", str(phase))
        try:
            selected = select(patterns, names, "device")
        except ValueError as error:
            raise design.refusal(path, str(error)) from None
        if twice := [name for name in selected if name in phases]:
            raise design.refusal(
                path, f"phase {phases[twice[0]]} already installs {some(twice)}; list each device once"
            )
        phases |= dict.fromkeys(selected, phase)
    return phases
