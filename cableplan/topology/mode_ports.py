"""Choosing the port group and mode at both ends of a link."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from cableplan.catalog.library import find
from cableplan.catalog.models import CageType, Model
from cableplan.catalog.port_groups import CageSet, Mode
from cableplan.core.errors import some, suggest
from cableplan.core.fields import Protocol
from cableplan.core.tables import Ints
from cableplan.core.units import format_speed
from cableplan.core.words import PROTOCOL_NAMES, counted
from cableplan.core.yamlfile import KeyPath
from cableplan.design.resolved import Design


@dataclass(frozen=True)
class ModePorts:
    """A model's port group, split by one mode. Its ports are numbered from 0 in cage and port order."""

    model_name: str
    model: Model = field(compare=False)
    cages: CageSet
    mode: Mode

    @property
    def cages_per_switch(self) -> int:
        """A box may hold several switches."""
        return len(self.cages) // self.cages.switches

    @property
    def ports_per_switch(self) -> int:
        """All that are numbered, though `max_ports` or a split that disables cages may leave fewer to use."""
        return self.cages_per_switch * self.mode.ports

    @property
    def capacity(self) -> int:
        cages, most = self.cages_per_switch // self.mode.entry.takes_cages, self.cages.group.max_ports
        return min(cages, most // self.mode.ports if most else cages) * self.mode.ports

    @property
    def are_service_ports(self) -> bool:
        """Whether they are the odd cage or two that a switch has beside those that it is bought for."""
        return (
            self.model.kind == "switch" and len(self.cages) <= 2 and len(self.model.ports) + len(self.model.slots) > 1
        )

    def cages_for(self, ports: int) -> int:
        return -(-ports // self.mode.ports)

    def ports_in(self, cages: Sequence[int]) -> Ints:
        return (np.array(cages, np.int64)[:, None] * self.mode.ports + np.arange(self.mode.ports)).ravel()

    def cage_type(self, max_w: float | None) -> CageType:
        cages, group = self.cages, self.cages.group
        return CageType(
            self.model_name, cages.vendor, group.form, group.top, max_w, self.mode, cages.plug_forms, cages.optic
        )

    def __str__(self) -> str:
        return f"{self.capacity} x {format_speed(self.mode.gbps)}"


def all_mode_ports(design: Design, model: str, protocol: Protocol) -> Iterator[ModePorts]:
    for cages in design.cage_sets(model).values():
        for mode in cages.group.resolved_modes:
            mode_ports = ModePorts(model, design.catalog.models[model], cages, mode)
            if protocol in cages.protocols and mode.entry.protocol in (None, protocol) and mode_ports.capacity:
                yield mode_ports


def mode_ports_of(
    design: Design, path: KeyPath, model: str, gbps: int, protocol: Protocol, group: str | None
) -> list[ModePorts]:
    """Every way that a model can run such links, or any links if `gbps` is 0. Refuses the design if there is none."""
    entry, groups = design.catalog.models[model], design.cage_sets(model)
    name = group and find(group, groups)
    if group and not name:
        raise design.refusal(path, f'the {model} has no port group "{group}"; {suggest(group, groups)}')

    def choices_for(wanted: Protocol) -> list[ModePorts]:
        ports = all_mode_ports(design, model, wanted)
        return [each for each in ports if (each.cages.name == name if name else not each.cages.group.management)]

    if not (choices := choices_for(protocol)):
        other: Protocol = "ethernet" if protocol == "infiniband" else "infiniband"
        if not choices_for(other):
            message = f"the {model} has no port{f' in {name}' if name else ''} that a fabric can use"
            raise design.refusal(path, f"{message}; check `management`, `max_ports` and `takes_cages` in its `ports`")
        subject = (
            f"the {name} ports of the {model} run"
            if name and set(groups[name].protocols) != set(entry.protocols)
            else f"the {model} runs"
        )
        raise design.refusal(
            path,
            f"{subject} {PROTOCOL_NAMES[other]}, which does not link to this {PROTOCOL_NAMES[protocol]} fabric; "
            f"{_alternatives(design, entry, gbps, protocol)}",
        )
    if not any(gbps in (0, each.mode.gbps) for each in choices):
        raise design.refusal(
            path,
            f"the {model} has no {format_speed(gbps)} {PROTOCOL_NAMES[protocol]} ports{f' in {name}' * bool(name)}, "
            f"only {offers(choices)}; change the speed, or {_alternatives(design, entry, gbps, protocol)}",
        )
    return [each for each in choices if gbps in (0, each.mode.gbps)]


def offers(choices: Sequence[ModePorts]) -> str:
    """The most ports at each speed, in words."""
    most: dict[int, ModePorts] = {}
    for each in sorted(choices, key=lambda each: (-each.mode.gbps, -each.capacity)):
        most.setdefault(each.mode.gbps, each)
    return " or ".join(map(str, most.values()))


def only_service_ports(design: Design, used: ModePorts, protocol: Protocol) -> str:
    """Why a switch is no leaf at the speed of these service ports, and the remedy."""
    ports = [each for each in all_mode_ports(design, used.model_name, protocol) if not each.cages.group.management]
    own = counted(used.capacity, "service port")
    return (
        f"the {used.model_name} runs {format_speed(used.mode.gbps)} only on its {own}; "
        f"its others are {offers([each for each in ports if not each.are_service_ports])}; "
        f"change the speed, or {_alternatives(design, used.model, used.mode.gbps, protocol)}"
    )


def _alternatives(design: Design, model: Model, gbps: int, protocol: Protocol) -> str:
    names = [
        name
        for name, other in design.catalog.models.items()
        if (other.kind, other.vendor) == (model.kind, model.vendor)
        and other is not model
        and any(
            gbps in (0, each.mode.gbps) and not each.cages.group.management and not each.are_service_ports
            for each in all_mode_ports(design, name, protocol)
        )
    ]
    return f"use {some(names, 12)} or a model of your own" if names else "use another model"


def best_pair(lower: Sequence[ModePorts], upper: Sequence[ModePorts]) -> tuple[ModePorts, ModePorts]:
    """Equal lane rates come first, since they need no gearbox; then the most ports."""
    return max(
        product(lower, upper),
        key=lambda pair: (pair[0].mode.lane_gbps == pair[1].mode.lane_gbps, pair[1].capacity, pair[0].capacity),
    )
