"""Device models."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import ConfigDict, Field, ValidationInfo, model_validator

from cableplan.catalog.forms import GENERIC, Form, Top
from cableplan.catalog.mating import Mating
from cableplan.catalog.parts import Module, Plug
from cableplan.catalog.port_groups import CageSet, Mode, PortGroup, PortNaming
from cableplan.catalog.sourced import Sourced
from cableplan.core.errors import some, suggest
from cableplan.core.fields import (
    Count,
    Flag,
    Listed,
    Name,
    Numbers,
    Protocol,
    ProtocolField,
    Text,
    Watts,
    Whole,
    one_of,
)
from cableplan.core.ranges import repeated
from cableplan.core.schema import Schema
from cableplan.core.units import MAX_RACK_U
from cableplan.core.words import squeezed

Kind = Literal["switch", "server", "storage", "pdu", "other", "line-card", "nic", "rack"]
CARD_KINDS = ("line-card", "nic")


class SlotGroup(PortNaming):
    """Slots that hold cards of one model. Keys that name ports override the card's."""

    card: Text
    """A model of kind `line-card` or `nic`. A slot's card is bought once one of its cages is used."""
    count: Annotated[Count, Field(le=64)]
    """How many slots there are."""
    first: Whole = 1
    """The number of the first slot."""

    @model_validator(mode="before")
    @classmethod
    def _without_stored_defaults(cls, keys: Any) -> Any:
        """plan.json spells out every default, down to `names: {}`, and those must not override the card's keys."""
        if not isinstance(keys, dict) or keys.get("names") != {}:
            return keys
        defaults = {key: field.default for key, field in PortNaming.model_fields.items()}
        return {key: value for key, value in keys.items() if key not in defaults or value != defaults[key]}


class RackSystem(Schema):
    """A rack that is sold whole, with its hosts at fixed positions."""

    u: Numbers
    """The lowest unit of each host, in order."""
    blocked_u: Numbers = ()
    """The units that the rest of the system takes."""
    sold_as: Name | None = None
    """The model of `kind: rack` that is bought, once for each rack, in place of what it includes."""


class Model(Sourced):
    """A kind of device, or of card."""

    model_config = ConfigDict(defer_build=False)  # Built once, it serves the schemas of both designs and plans.

    extends: Text | None = None
    """A model whose keys it has, but for those stated here. `none` in place of a port group removes that."""
    kind: Annotated[Kind, one_of(get_args(Kind), {"chassis": "switch", "host": "server"})]
    """switch, server, storage, pdu or other; a card: line-card or nic; or a rack that is sold whole."""
    vendor: Name = GENERIC
    """Its maker, whose parts it takes by default."""
    order_number: Name | None = None
    """The maker's ordering number."""
    airflow: Text | None = None
    """The airflow that this number orders, such as P2C: from the power supplies to the connectors."""
    aliases: Listed[Name] | None = None
    """Other names of the model. The first is what its own software calls it."""
    height_u: Annotated[Whole, Field(le=MAX_RACK_U)]
    """Its rack units; 0 for a card, or for a device that is mounted beside the rails."""
    side_by_side: Annotated[Count, Field(le=16)] = 1
    """How many of them share those units, as the sleds of one enclosure do."""
    gpus: Whole = 0
    """The GPUs in it."""
    protocols: Listed[ProtocolField] = ("ethernet",)
    """The protocols that it can run."""
    os: Text | None = None
    """Its operating system, whose port names it has: cumulus, eos, sonic, nx-os, junos, nvos, mlnx-os or linux."""
    ports: dict[Name, PortGroup] = {}
    """Its port groups, by name."""
    slots: dict[Name, SlotGroup] = {}
    """Its port groups that are on cards, by name."""
    switches: Annotated[Count, Field(le=8)] = 1
    """More than 1 where one box holds independent switches, which share out its cages in order."""
    system: RackSystem | None = None
    """The rack-scale system that it is a host of. A unit never splits one."""
    includes: dict[Name, Count] = {}
    """For `kind: rack`: how many devices of each model come in it."""
    max_w: Watts | None = None
    """Its maximum draw, which counts toward a rack's `power_kw`."""
    typical_w: Watts | None = None
    """Its typical draw, without pluggable modules. Without `max_w`, it counts as the maximum too."""
    includes_optics: Flag = False
    """Whether `max_w` already counts the modules in its cages."""

    @property
    def known_w(self) -> float:
        """The most that it is known to draw: its maximum, else its typical draw, else 0."""
        return (self.typical_w or 0) if self.max_w is None else self.max_w

    @property
    def is_device(self) -> bool:
        """Whether it can be placed, as a card or a whole rack cannot."""
        return self.kind not in (*CARD_KINDS, "rack")

    @property
    def description(self) -> str:
        if self.kind == "rack":
            return "rack with " + " and ".join(f"{count} x {name}" for name, count in self.includes.items())
        groups = [group.description for group in self.ports.values()]
        groups += [f"{slots.count} slots for {slots.card}" for slots in self.slots.values()]
        size = "" if self.kind in CARD_KINDS else f"{self.height_u} U "
        kind = size + self.kind.replace("other", "device")
        airflow = self.airflow and f"{self.airflow} airflow"
        return ", ".join(filter(None, (self.extends, kind, " or ".join(self.protocols), *groups, airflow)))

    def cage_sets(self, models: Mapping[str, "Model"]) -> dict[str, CageSet]:
        """Every port group, those on cards first. `models` holds the cards. Faults raise ValueError."""
        sets = [_on_cards(name, slots, models) for name, slots in self.slots.items()]
        sets += [self._own(name, group) for name, group in self.ports.items()]
        taken: set[str] = set()
        named = {}
        # Where groups number their cages alike, the largest keeps the plain numbers.
        for cages in sorted(sets, key=len, reverse=True):
            named[cages.name] = cages if taken.isdisjoint(cages.cage_names) else replace(cages, prefix=f"{cages.name}-")
            taken.update(named[cages.name].cage_names)
        return {cages.name: named[cages.name] for cages in sets}

    def check_names(self, models: Mapping[str, "Model"]) -> None:
        """Raises ValueError unless every port has a name of its own."""
        sets = self.cage_sets(models).values()
        for cages in sets:
            _check_lists(cages)
        for protocol in ("infiniband", "ethernet"):
            by_group = [_distinct_names(cages, protocol) for cages in sets if protocol in cages.protocols]
            if twice := repeated(sorted(name for names in by_group for name in names)):
                raise ValueError(f"two port groups both have a port called {some(twice)}; give each its own `name`")

    def check_rack(self, models: Mapping[str, "Model"]) -> None:
        """Raises ValueError unless the rack that it is sold in, and whatever it includes, are models."""
        sold_as = self.system and self.system.sold_as
        racks = [name for name, model in models.items() if model.kind == "rack"]
        if sold_as and sold_as not in racks:
            raise ValueError(f'no model of `kind: rack` is called "{sold_as}"; {suggest(sold_as, racks)}')
        if unknown := next((name for name in self.includes if name not in models), None):
            raise ValueError(no_model(unknown, models))

    def _own(self, name: str, group: PortGroup) -> CageSet:
        protocols = group.protocols or (("ethernet",) if group.form == "RJ45" else self.protocols)
        return CageSet(name, group, protocols, self.vendor, switches=1 if group.management else self.switches)

    @model_validator(mode="after")
    def _is_consistent(self, info: ValidationInfo) -> Self:
        is_stored = Mating.of(info) is None  # A plan that was issued must still open.
        if self.max_w is not None and (self.typical_w or 0) > self.max_w and not is_stored:
            raise ValueError(f"`typical_w` is {self.typical_w:g}, above its `max_w` of {self.max_w:g}; correct one")
        if self.kind in CARD_KINDS and (len(self.ports) != 1 or self.slots):
            raise ValueError("a card has one port group under `ports`, and no slots")
        if (self.kind == "rack") != bool(self.includes):
            raise ValueError("a model of `kind: rack`, and no other, needs `includes`")
        if self.side_by_side > 1 and not self.height_u:
            raise ValueError("`side_by_side` shares rack units, and it has none; correct `height_u`")
        if not self.ports and not self.slots and self.kind not in ("other", "rack"):
            raise ValueError("needs `ports` or `slots`; a device with nothing to cable is of `kind: other`")
        if twice := self.ports.keys() & self.slots.keys():
            raise ValueError(f"{some(sorted(twice))} is under both `ports` and `slots`; rename one")
        if self.switches > 1 and self.slots and not is_stored:
            raise ValueError("`switches` cannot share out the cards in `slots`; describe each switch as a device")
        return self


def find_model(written: str, models: Mapping[str, Model]) -> str | None:
    """A model's name, from any spelling of that, an alias or its order number, with or without its maker first."""
    if written in models:
        return written
    spellings: dict[str, str] = {}
    # The last one wins, and a model must win over those that inherit its names.
    for name, model in sorted(models.items(), key=lambda item: not item[1].extends):
        for other in (name, *(model.aliases or ()), model.order_number or name):
            spellings |= {squeezed(other): name, squeezed(model.vendor + other): name}
    return ({squeezed(name): name for name in models}.get(squeezed(written))) or spellings.get(squeezed(written))


def no_model(written: str, models: Mapping[str, Model], own: Iterable[str] = ()) -> str:
    short = [alias for name, model in models.items() for alias in model.aliases or () if name.startswith(alias)]
    known = [*own, *models, *short]
    otherwise = "`cableplan catalog list model` shows what there is, or describe it under `models`"
    return f'no model "{written}"; {suggest(written, known, otherwise)}'


def _on_cards(name: str, slots: SlotGroup, models: Mapping[str, Model]) -> CageSet:
    card_name = find_model(slots.card, models) or ""
    card = models.get(card_name)
    if not card or card.kind not in CARD_KINDS:
        cards = [known for known, model in models.items() if model.kind in CARD_KINDS]
        raise ValueError(f'no line card or NIC is called "{slots.card}"; {suggest(slots.card, cards)}')
    (cages,) = card.cage_sets({}).values()
    naming = {key: getattr(slots, key) for key in slots.model_fields_set & PortNaming.model_fields.keys()}
    if "name" in naming:
        naming.setdefault("split_name", None)
    numbers = range(slots.first, slots.first + slots.count)
    return CageSet(name, cages.group.model_copy(update=naming), cages.protocols, card.vendor, card_name, numbers)


def _check_lists(cages: CageSet) -> None:
    group = cages.group
    sizes = {len(cages) * mode.ports for mode in group.resolved_modes}
    for listed in (*group.names.values(), group.rdma_names, group.rails):
        if listed and len(listed) not in sizes:
            raise ValueError(
                f"a list of {cages.name} has {len(listed)} entries for {max(sizes)} ports; give one for each port"
            )
    if group.rails and sorted(group.rails) != list(range(len(group.rails))):
        raise ValueError(f"the rails of {cages.name} must hold each number from 0 to {len(group.rails) - 1} once")
    if twice := repeated(cages.cage_names):
        raise ValueError(f"several cages of {cages.name} are called {some(twice)}; put {{cage}} in `cage_name`")


def _distinct_names(cages: CageSet, protocol: Protocol) -> set[str]:
    found: set[str] = set()
    for mode in cages.group.resolved_modes:
        names = cages.port_names(mode, protocol)
        if twice := repeated(names):
            field = "{slot} and {cage}" if cages.card else "{cage}"
            raise ValueError(f"in mode {mode}, several ports are called {some(twice)}; put {field} in `name`")
        found.update(names)
    return found


@dataclass(frozen=True)
class CageType:
    """All that the choice of media needs to know about a cage."""

    model: str
    vendor: str
    form: Form
    top: Top | None
    max_w: float | None
    mode: Mode
    plug_forms: frozenset[Form]  # those that seat in it
    optic: Module | None  # the co-packaged optic, which is all that it takes

    def takes(self, plug: Plug) -> bool:
        """Whether the plug physically seats in it. Lanes and rates are checked apart."""
        return plug.top == self.top and plug.form in self.plug_forms

    def __str__(self) -> str:
        if self.optic:
            return f"the co-packaged {self.optic.standard} port of the {self.model}"
        return f"the {' '.join(filter(None, (self.top, self.form)))} cage of the {self.model}"
