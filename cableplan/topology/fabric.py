"""One fabric of a design, with its tiers' models looked up."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cableplan.catalog.port_groups import CageSet
from cableplan.core.baseline_pins import BaselineFabric, BaselinePins
from cableplan.core.errors import InputError, some
from cableplan.core.findings import Code, Finding
from cableplan.core.ranges import select
from cableplan.core.units import format_speed
from cableplan.design.batches import StatedPosition
from cableplan.design.naming import picked
from cableplan.design.resolved import Design
from cableplan.design.schema.fabric_keys import FabricKeys
from cableplan.topology.mode_ports import ModePorts, best_pair, mode_ports_of
from cableplan.topology.switch import Load, Switch


@dataclass(frozen=True, eq=False)
class Fabric:
    design: Design
    name: str
    pins: BaselinePins
    findings: list[Finding] = field(default_factory=list)

    @property
    def keys(self) -> FabricKeys:
        return self.design.keys.fabrics[self.name]

    @property
    def edge(self) -> str:
        """The tier that hosts attach to."""
        return next(iter(self.keys.tiers))

    @property
    def baseline(self) -> BaselineFabric | None:
        return self.pins.fabrics.get(self.name)

    def refusal(self, message: str, *keys: str) -> InputError:
        return self.design.refusal(("fabrics", self.name, *keys), message)

    def report(self, code: Code, tier: str, message: str) -> None:
        self.findings.append(Finding(code, f"{self.name}.{tier}", message))

    @cached_property
    def picks(self) -> dict[str, list[StatedPosition]]:
        """The switches of the tiers that take theirs from the design's sheet."""
        tiers = {tier: keys for tier, keys in self.keys.tiers.items() if keys.devices}
        return {tier: picked(self.design, ("fabrics", self.name, tier), keys) for tier, keys in tiers.items()}

    def model(self, tier: str) -> str:
        names = list(dict.fromkeys(position.model for position in self.picks.get(tier, ())))
        if len(names) > 1:
            raise self.refusal(f"picks {some(names)}, and a tier has one model; pick fewer", tier, "devices")
        name, model = self.design.model(names[0] if names else self.keys.tiers[tier].model or "")
        if model.kind not in ("switch", "line-card"):  # A card is refused later, with its own remedy.
            raise self.refusal(f"the {name} is a {model.kind}; name a switch", tier, "model")
        return name

    def stated_count(self, tier: str) -> int | None:
        """In one plane."""
        stated, planes = self.keys.tiers[tier].count, self.keys.planes
        if tier not in self.picks:
            return stated
        switches = len(self.picks[tier]) * self.design.catalog.models[self.model(tier)].switches
        if switches % planes or stated not in (None, switches // planes):
            need = f"`count` is {stated} in each of" if stated else "they do not divide over"
            raise self.refusal(f"picks {switches} switches, and {need} {planes} planes; correct one", tier, "devices")
        return switches // planes

    def mode_ports_of(self, tier: str, gbps: int, group: str | None) -> list[ModePorts]:
        path = ("fabrics", self.name, tier, "model")
        return mode_ports_of(self.design, path, self.model(tier), gbps, self.keys.protocol, group)

    def uplink_mode_ports(self, lower: str, upper: str, down_gbps: int) -> tuple[ModePorts, ModePorts]:
        """The two ends of a tier's uplinks, which in a dragonfly go to the same tier."""
        keys = self.keys.tiers[lower]
        groups = ((lower, keys.up), (upper, keys.up if upper == lower else self.keys.tiers[upper].down))
        gbps = keys.uplink_speed or down_gbps
        if not keys.uplink_speed:
            # Uplinks go through adapters only where `uplink_speed` asks for that.
            choices = (self.mode_ports_of(tier, 0, group) for tier, group in groups)
            near, far = ({p.mode.gbps for p in each if not p.cages.group.needs_adapter(p.mode)} for each in choices)
            if keys.up:  # A port group that is named for the uplinks runs as fast as both ends can.
                gbps = max(near & far or near, default=gbps)
            elif gbps not in far and near & far:
                speeds = " or ".join(map(format_speed, sorted(near & far, reverse=True)))
                message = f"its uplinks would be {format_speed(gbps)}, which the {self.model(upper)} does not run"
                raise self.refusal(f"{message}; state `uplink_speed`: {speeds}", lower)
        up, down = best_pair(*(self.mode_ports_of(tier, gbps, group) for tier, group in groups))
        if up.cages.group.form == "RJ45" != down.cages.group.form and not keys.uplink_speed:
            raise self.refusal(f"its uplinks would be {format_speed(gbps)}; state `uplink_speed`", lower)
        return up, down

    def switch(self, tier: str, down: ModePorts, up: ModePorts | None, uplinks: int | None = None) -> Switch:
        keys = self.keys.tiers[tier]
        switch = Switch(keys, down, up, uplinks or keys.uplinks)
        if keys.peer:
            choices = self.mode_ports_of(tier, keys.peer.speed or (up or down).mode.gbps, None)
            same = [each for each in choices if each == up]
            switch = replace(switch, across=Load(best_pair(same or choices, same or choices)[1], keys.peer.links))
        reserved = {
            cage: purpose
            for purpose, names in keys.reserve.items()
            for cage in self._cages(up or down, names, tier, "reserve", purpose)
        }
        stated = self._cages(up, keys.uplink_cages, tier, "uplink_cages") if up and keys.uplink_cages else []
        if up and any(group is not up.cages or (group, cage) in reserved for group, cage in stated):
            message = f"some are reserved, or are not among the {up.cages.name} cages that uplinks use; name others"
            raise self.refusal(message, tier, "uplink_cages")
        return replace(switch, reserved=reserved, uplink_cages=[cage for _, cage in stated])

    def _cages(self, mode_ports: ModePorts, names: Sequence[str], *path: str) -> list[tuple[CageSet, int]]:
        """Each named cage's group, and its position among the cages of one switch. The prefix may be left out."""
        known = {
            name: (group, index % max(len(group) // mode_ports.model.switches, 1))
            for group in self.design.cage_sets(mode_ports.model_name).values()
            for index, name in enumerate(group.cage_names)
        }
        own = [mode_ports.cages.prefix + name if mode_ports.cages.prefix + name in known else name for name in names]
        try:
            return [known[name] for name in select(own, list(known), f"cage of the {mode_ports.model_name}")]
        except ValueError as error:
            raise self.refusal(str(error), *path) from None
