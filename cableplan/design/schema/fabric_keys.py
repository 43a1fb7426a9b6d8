"""The keys of a fabric."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from cableplan.core.fields import Count, Flag, Listed, Name, Names, ProtocolField, Ratio, Speed, Text, one_of, shorthand
from cableplan.core.schema import Schema, section
from cableplan.core.words import squeezed
from cableplan.design.schema.address_keys import AddressKeys
from cableplan.design.schema.part_keys import PartKeys
from cableplan.design.schema.placed_keys import WITH_HOSTS, PlacedKeys
from cableplan.design.schema.sheet_keys import SheetField

Topology = Literal["clos", "dragonfly", "dragonfly+", "listed"]
Workload = Literal["training", "storage", "inference", "general"]
TIERS = ("leaf", "spine", "core", "switch")

_UPLINK_KEYS = {"oversubscription", "uplink_speed", "uplinks", "uplink_cages", "up"}
_ATTACHED = {"attach", "rails", "planes"}
_UNITS = {"leaf", "spine", "hosts_per_unit", "racks_per_unit", "units_per_pod"}
_DRAGONFLY = {"switch", "hosts_per_switch", "switches_per_group", "global_links"}
# For each topology, the keys that it needs and those that it may have, of the ones that not all take.
_SHAPES: dict[Topology, tuple[set[str], set[str]]] = {
    "clos": ({"attach", "leaf"}, _ATTACHED | _UNITS | {"core", "pods_by_rail"}),
    "dragonfly": ({"attach"} | _DRAGONFLY, _ATTACHED | _DRAGONFLY | {"local_links"}),
    "dragonfly+": ({"attach", "leaf", "spine"}, _ATTACHED | _UNITS | {"global_links"}),
    "listed": ({"links"}, set()),
}


def _bracketed(value: Any) -> Any:
    def one(item: Any) -> Any:
        return f"[{item}]" if isinstance(item, str) and re.fullmatch(r"\d[\d\s,\-]*", item) else item

    return [one(item) for item in value] if isinstance(value, list) else one(value)


def _as_ports(value: Any) -> Any:
    return {"ports": value} if isinstance(value, str | list) else value


CageNames = Annotated[Names, BeforeValidator(_bracketed)]


class PeerKeys(Schema):
    links: Count
    """The links between the two switches of a pair."""
    speed: Speed | None = None
    """By default that of the tier's uplinks, or of its downlinks if it has none."""


class TierKeys(PlacedKeys):
    count: Count | None = None
    """The tier's switches in one plane. By default the fewest that serve; for spines and cores, evenly."""
    down: Text | None = None
    """The port group that takes the links from below. By default the largest that has their speed."""
    up: Text | None = None
    """The port group that takes the uplinks."""
    oversubscription: Ratio | None = None
    """A switch's downward bandwidth over its upward bandwidth. 1 by default, unless `uplinks` is stated."""
    uplink_speed: Speed | None = None
    """By default the speed of its fastest downlinks, or with `up`, the fastest that both tiers have."""
    uplinks: Count | None = None
    """The uplinks of each switch. By default as many as the ratio needs."""
    uplink_cages: CageNames | None = None
    """The cages that uplinks take, in order, such as `"49-56"`. By default the highest."""
    reserve: dict[Name, CageNames] = {}
    """Cages that are kept free on each switch, by purpose, as in `{border: "29-30"}`. Listed links may use them."""
    peer: Annotated[PeerKeys, shorthand("links")] | None = None
    """MLAG peer links, which join the switches two by two."""
    fixed: Flag = False
    """Whether `cableplan optimize` must leave these switches where they are."""
    parts: PartKeys = section(PartKeys)
    """Overrides for the links that come up to this tier, and for its peer links."""

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        self.check_source()
        return self


class AttachKeys(Schema):
    ports: Listed[Text]
    """A port group of the hosts' model, or several."""
    speed: Speed | None = None
    """By default the fabric's."""
    fill: Annotated[Literal["free"], one_of(["free"])] | None = None
    """`free` puts these hosts on the leaf ports that the others leave empty, from the last leaves back."""
    leaves: Annotated[Literal["own"], one_of(["own"])] | None = None
    """`own` gives these hosts leaves of their own, under the same spines."""

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        if self.fill and self.leaves:
            raise ValueError("has both `fill` and `leaves`; keep one")
        if len(set(map(squeezed, self.ports))) < len(self.ports):
            raise ValueError("names a port group twice; name each once")
        return self


class FabricKeys(Schema):
    protocol: ProtocolField
    """infiniband or ethernet."""
    speed: Speed
    """The speed of the host links, and of listed links that state none."""
    topology: Annotated[Topology, one_of(get_args(Topology), {"dragonfly-plus": "dragonfly+"})] = "clos"
    """clos, dragonfly, dragonfly+ or listed."""
    attach: Annotated[dict[Text, Annotated[AttachKeys, BeforeValidator(_as_ports)]], Field(min_length=1)] = {}
    """For each host group, the port group or groups that join this fabric. Groups share leaves in this order."""
    rails: Count | None = None
    """The leaves that a host reaches in one plane: 1 is top-of-rack. By default one for each attached port."""
    planes: Count = 1
    """Separate copies of the fabric, over which a host's ports are dealt."""
    hosts_per_unit: Count | None = None
    """The hosts that share one set of leaves. By default the most that fit."""
    racks_per_unit: Count | None = None
    """Instead, the hosts of so many racks share one set of leaves."""
    leaf: TierKeys | None = None
    """The switches that hosts attach to."""
    spine: TierKeys | None = None
    """The second tier."""
    core: TierKeys | None = None
    """The third tier."""
    units_per_pod: Count | None = None
    """Under a core or in a dragonfly+, the units that share one set of spines. By default the most that fit."""
    pods_by_rail: Flag = False
    """Whether each rail of those units is a pod of its own, with the cores joining the rails."""
    switch: TierKeys | None = None
    """The switches of a dragonfly."""
    hosts_per_switch: Count | None = None
    """In a dragonfly, the hosts on each switch."""
    switches_per_group: Count | None = None
    """In a dragonfly, the switches that are all joined to one another."""
    local_links: Count = 1
    """In a dragonfly, the links between each two switches of a group."""
    global_links: Count | None = None
    """The links to other groups from each switch of a dragonfly, or from each spine of a dragonfly+."""
    links: SheetField | None = None
    """A sheet of links: all of a listed fabric's, or extra ones beside any other topology."""
    workload: Annotated[Workload, one_of(get_args(Workload))] | None = None
    """training, storage, inference or general. Oversubscription that does not suit it is a warning."""
    parts: PartKeys = section(PartKeys)
    """Overrides for this fabric's links."""
    addressing: AddressKeys | None = None
    """The addresses and AS numbers of a routed Ethernet fabric."""

    @property
    def tiers(self) -> dict[str, TierKeys]:
        """From the hosts upward."""
        return {tier: keys for tier in TIERS if (keys := getattr(self, tier))}

    @model_validator(mode="after")
    def _fits_its_topology(self) -> Self:
        needed, allowed = _SHAPES[self.topology]
        for key in sorted(self.model_fields_set - allowed):
            if others := [name for name, (_, keys) in _SHAPES.items() if key in keys]:
                raise ValueError(f"`{key}` is not for a {self.topology} fabric; remove it, or use topology {others[0]}")
        if missing := sorted(needed - self.model_fields_set):
            listed = "; or, to take every link from the sheet, say `topology: listed`" if self.links else ""
            raise ValueError(f"a {self.topology} fabric needs `{'` and `'.join(missing)}`{listed}")
        if self.addressing and self.protocol != "ethernet":
            raise ValueError("InfiniBand switches do not route IP; remove `addressing`, which is for Ethernet")
        if self.hosts_per_unit and self.racks_per_unit:
            raise ValueError("has both `hosts_per_unit` and `racks_per_unit`; keep one")
        if self.attach and all(attach.fill for attach in self.attach.values()):
            raise ValueError("every group has `fill: free`, so there are no leaves to fill; remove it from one")
        for tier, keys in list(self.tiers.items())[1:]:
            if keys.is_with_hosts:
                raise ValueError(f"only leaves can be `{WITH_HOSTS}`; name the racks of the {tier}s")
        return self

    @model_validator(mode="after")
    def _tiers_stack(self) -> Self:
        if self.core and not self.spine:
            raise ValueError("has a core and no spine; add `spine`, or rename `core` to `spine`")
        if self.topology == "clos":
            top, keys = list(self.tiers.items())[-1]
            if stated := sorted(keys.model_fields_set & _UPLINK_KEYS):
                remedy = f"add `{TIERS[len(self.tiers)]}`, or " if top != "core" else ""
                raise ValueError(f"{top}.{stated[0]} needs a tier above it; {remedy}remove the key")
            if not self.core and (self.units_per_pod or self.pods_by_rail):
                key = "units_per_pod" if self.units_per_pod else "pods_by_rail"
                raise ValueError(f"{key} needs a third tier; add `core`, or remove the key")
        top_tier = self.switch or self.spine
        if self.global_links and top_tier and top_tier.uplinks:
            raise ValueError("`global_links` already says how many links go to other groups; remove `uplinks`")
        if self.switch and (stated := sorted(self.switch.model_fields_set & {"peer", "oversubscription"})):
            raise ValueError(f"a dragonfly's links are all stated, so it has no switch.{stated[0]}; remove the key")
        return self
