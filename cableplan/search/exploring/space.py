"""The values that each choice may take: those of `--set`, else what the design states, else all that make sense."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from cableplan.catalog.models import find_model, no_model
from cableplan.catalog.port_groups import CageSet
from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.errors import Place, refusal
from cableplan.core.fields import Protocol
from cableplan.design.naming import picked
from cableplan.design.references import tree_at
from cableplan.floor.layout import racks_of
from cableplan.planner.checks.fabrics import SUITED_RATIO
from cableplan.planner.prices import switch_ware
from cableplan.result.exploration import Optics, Placement
from cableplan.search.exploring.start import CLOS_TIERS, Start
from cableplan.topology.mode_ports import all_mode_ports
from cableplan.topology.switch import divisors

T = TypeVar("T")

UPLINK_KEYS = ("oversubscription", "uplink_speed", "uplinks", "uplink_cages", "up")

_RATIOS = (1.0, 2.0, 3.0)
_PROTOCOLS: tuple[Protocol, ...] = ("ethernet", "infiniband")


class Family(NamedTuple):
    """The candidates that have one switch, at one speed."""

    switch: str
    protocol: Protocol
    gbps: int


class Space:
    """Among the values, None leaves a key as the design has it."""

    def __init__(self, start: Start) -> None:
        self.start, self.design, self.keys = start, start.design, start.design.keys.fabrics[start.fabric]
        self.hosts, self.host_cages = start.attached

    def is_fixed(self, choice: str) -> bool:
        return bool(self.start.fixed.get(choice))

    def _values(self, choice: str, is_stated: bool, stated: T, otherwise: Iterable[T]) -> list[T]:
        """`--set CHOICE=any` gives an empty list, which frees what the design states."""
        fixed = self.start.fixed.get(choice)
        return list(fixed or ([stated] if is_stated and fixed is None else otherwise))

    def has_switch(self, tier: str) -> bool:
        """Whether the tier keeps the model or the devices that the design gives it."""
        is_stated = self.start.states(tier, "model") and "switch" not in self.start.fixed
        return is_stated or self.start.states(tier, "devices")

    @cached_property
    def families(self) -> list[Family]:
        if named := self._named_switches():
            # One that cannot serve is tried all the same, so that sizing says why.
            return [family for name in named for family in self._families(name) or [self._any_family(name)]]
        return [family for family in self._serving if self._is_known(family.switch)] or self._serving

    @property
    def untried(self) -> list[str]:
        """The switches that would serve, were their watts known."""
        tried = {family.switch for family in self.families}
        others = () if self._named_switches() else self._serving
        return list(dict.fromkeys(family.switch for family in others if family.switch not in tried))

    @cached_property
    def _serving(self) -> list[Family]:
        switches = [name for name, model in self.design.catalog.models.items() if model.kind == "switch"]
        return [family for name in switches for family in self._families(name)]

    def _named_switches(self) -> list[str]:
        models, leaf = self.design.catalog.models, self.keys.tiers["leaf"]
        if self.start.states("leaf", "devices"):
            path = ("fabrics", self.start.fabric, "leaf")
            name, _ = self.design.model(leaf.model or picked(self.design, path, leaf)[0].model)
            return [name]
        names = []
        for written in self._values("switch", self.has_switch("leaf"), leaf.model or "", ()):
            if not (found := find_model(written, models)):
                raise refusal(Place("--set", key="switch"), no_model(written, models))
            names.append(found)
        return list(dict.fromkeys(names))

    def _is_known(self, name: str) -> bool:
        """Whether its watts are, or the user has shown an interest in it: as a model of theirs, or by its price."""
        ware = switch_ware(self.design.catalog, name)._replace(groups=())
        has_watts = self.design.catalog.models[name].max_w is not None
        return has_watts or name in self.design.keys.models or bool(self.design.price_list.levels(ware))

    def _families(self, name: str) -> list[Family]:
        """A switch that runs both protocols would give the same figures with each, so it takes the first."""
        found: dict[tuple[int, str], Family] = {}
        for protocol in self._protocols:
            ports = [each for each in all_mode_ports(self.design, name, protocol) if not each.cages.group.management]
            for gbps in self._speeds(protocol):
                if any(each.mode.gbps == gbps and not each.are_service_ports for each in ports):
                    found.setdefault((gbps, protocol * self.is_fixed("protocol")), Family(name, protocol, gbps))
        return list(found.values())

    def _any_family(self, name: str) -> Family:
        own = [protocol for protocol in self._protocols if protocol in self.design.catalog.models[name].protocols]
        protocol = (own or self._protocols)[0]
        return Family(name, protocol, (self._speeds(protocol) or [self.keys.speed])[0])

    @cached_property
    def _protocols(self) -> list[Protocol]:
        own = (protocol for protocol in _PROTOCOLS if all(protocol in cages.protocols for cages in self.host_cages))
        return self._values("protocol", self.start.states("protocol"), self.keys.protocol, own)

    def _speeds(self, protocol: Protocol) -> list[int]:
        """By default, those that use all of the hosts' bandwidth, with a port or two for each GPU."""
        modes = [mode for mode in self.host_cages[0].group.resolved_modes if mode.entry.protocol in (None, protocol)]
        most = max((mode.ports * mode.gbps for mode in modes), default=0)
        full = sorted({mode.gbps for mode in modes if mode.ports * mode.gbps == most}, reverse=True)
        return self._values("speed", self.start.states("speed"), self.keys.speed, full[:2])

    def host_ports(self, gbps: int) -> int:
        def ports(cages: CageSet) -> int:
            return len(cages) * max((m.ports for m in cages.group.resolved_modes if m.gbps == gbps), default=1)

        return sum(map(ports, self.host_cages))

    @cached_property
    def tier_counts(self) -> Sequence[int]:
        """None of the design's tiers is taken away, nor one that its uplinks need."""
        fewest = 3 if self.start.states("units_per_pod") or self.start.states("pods_by_rail") else 1
        for count, tier in enumerate(CLOS_TIERS, 1):
            if self.start.states(tier):
                fewest = max(fewest, count + any(self.start.states(tier, key) for key in UPLINK_KEYS))
        return sorted(self.start.fixed.get("tiers") or range(1 if "tiers" in self.start.fixed else fewest, 4))

    @property
    def states_tiers(self) -> bool:
        """If so, a tier is added only where the design's own do not reach."""
        return self.start.states("spine") and "tiers" not in self.start.fixed

    def ports_of_gpu(self, gbps: int) -> int:
        each, rest = divmod(self.host_ports(gbps), self.hosts.model.gpus or self.host_ports(gbps))
        return 1 if rest else each

    def plane_series(self, gbps: int, tiers: int, rails: int | None) -> list[list[int]]:
        """Of each series, the first count that fits is taken, since more planes only pay by saving a tier.

        A GPU with several ports has one in each plane. One tier gets no more: its GPUs could not all reach each other.
        """
        if stated := self._values("planes", self.start.states("planes"), self.keys.planes, ()):
            return [[planes] for planes in stated]
        ports, split = self.host_ports(gbps), self.ports_of_gpu(gbps)
        rails = rails or (self.keys.rails if "rails" not in self.start.fixed else None) or 1
        more = [n for n in divisors(ports) if n % split == 0 and n > split and ports // n % rails == 0]
        series = [split, *(more if tiers > 1 and self.hosts.model.gpus else ())]
        return [[1], series] if split > 1 and self.start.states("speed") else [series]

    @cached_property
    def rails(self) -> list[int | None]:
        return self._values("rails", self.start.states("rails"), None, (None, 1))

    @cached_property
    def ratios(self) -> list[float | None]:
        is_stated = any(self.start.states("leaf", key) for key in ("oversubscription", "uplinks"))
        most = SUITED_RATIO[self.keys.workload] if self.keys.workload else max(_RATIOS)
        return self._values("oversubscription", is_stated, None, (ratio for ratio in _RATIOS if ratio <= most))

    @cached_property
    def placements(self) -> list[Placement]:
        is_stated = any(self.start.states("leaf", key) for key in ("racks", "devices", "fixed"))
        kept: Placement = "with-hosts" if self.keys.tiers["leaf"].is_with_hosts else "as-stated"
        possible: dict[Placement, bool] = {
            "network-racks": self.design.floor.is_assumed or bool(self.network_racks),
            "with-hosts": True,
            "any-rack": not self.design.floor.is_assumed,
        }
        chosen = self._values("placement", is_stated, kept, (name for name in possible if possible[name]))
        if not possible["network-racks"] and "network-racks" in chosen:
            raise refusal(Place("--set", key="placement"), "every rack of the floor holds hosts; add network racks")
        return chosen

    @cached_property
    def network_racks(self) -> list[str]:
        """Those of a stated floor that hold no host."""
        if self.design.floor.is_assumed:
            return []
        hosts = [batch for group in self.design.hosts.values() for batch in group.batches]
        return [rack for rack, devices in racks_of(self.design, hosts, BaselinePins()).items() if not devices]

    @cached_property
    def allows_lpo(self) -> bool:
        return bool(self.design.part_rules(self.keys.parts).lpo)

    @cached_property
    def optics(self) -> list[Optics]:
        is_stated = self.start.states("parts", "lpo") or bool(tree_at(self.start.file.tree, "parts", "lpo"))
        pluggable: list[Optics] = ["dsp", "lpo"]
        if is_stated and "optics" not in self.start.fixed:
            pluggable = ["lpo" if self.allows_lpo else "dsp"]
        return list(self.start.fixed.get("optics") or (*pluggable, "cpo"))
