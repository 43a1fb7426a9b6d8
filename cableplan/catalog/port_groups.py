"""Port groups: cages of one kind, the modes that split a cage into ports, and the names of those ports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from string import ascii_lowercase, ascii_uppercase
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, ValidationInfo, model_validator

from cableplan.catalog.faceplates import Faceplate
from cableplan.catalog.forms import Form, GradeField, TopField
from cableplan.catalog.mating import Mating
from cableplan.catalog.name_patterns import CAGE_FIELDS, PORT_FIELDS, Pattern, fields_in
from cableplan.catalog.notation import ConnectorText, FormField
from cableplan.catalog.parts import Module
from cableplan.core.fields import (
    Count,
    Flag,
    Listed,
    Name,
    Numbers,
    Protocol,
    ProtocolField,
    SideField,
    Size,
    Speed,
    Text,
    Watts,
    Whole,
    shorthand,
)
from cableplan.core.schema import Schema
from cableplan.core.units import format_speed, parse_speed


def _check_mode(text: str) -> str:
    match = re.fullmatch(r"([1-9]\d?)\s*[xX\N{MULTIPLICATION SIGN}]\s*(.+)", text)
    if not match:
        raise ValueError(f'cannot read "{text}" as a mode; write it like 2x400G')
    return f"{match[1]}x{format_speed(parse_speed(match[2]))}"


# With its unit, since a design in feet may extend the model.
_StoredSize = Annotated[Size, PlainSerializer(lambda meters: f"{meters:g} m")]


class ModeEntry(Schema):
    """One way to split a cage into ports. `2x400G` is short for `{mode: 2x400G}`."""

    mode: Annotated[Text, AfterValidator(_check_mode)]
    """Ports and speed, such as 2x400G."""
    lanes: Count | None = None
    """The lanes of each port. By default the cage's lanes are shared out."""
    protocol: ProtocolField | None = None
    """The only protocol that has this mode."""
    name: Pattern | None = None
    """Port names in this mode, where they differ from the group's."""
    label: Pattern | None = None
    """Faceplate labels in this mode, where they differ from the group's."""
    takes_cages: Annotated[Count, Field(le=8)] = 1
    """2 where the split disables the next cage."""
    aliases: Listed[Pattern] | None = None
    """Other names of a port in this mode, in place of the group's."""
    sonic: Text | None = None
    """SONiC's name for this mode: its key in the switch's platform.json."""


@dataclass(frozen=True)
class Mode:
    ports: int
    gbps: int
    lanes: int  # of each port
    entry: ModeEntry

    @property
    def lane_gbps(self) -> int:
        return self.gbps // self.lanes

    def lanes_of(self, port_index: int) -> tuple[int, ...]:
        return tuple(range(port_index * self.lanes + 1, (port_index + 1) * self.lanes + 1))

    def __str__(self) -> str:
        return self.entry.mode


def _by_protocol(value: Any) -> Any:
    return value if isinstance(value, dict) else {"infiniband": value, "ethernet": value}


class PortNaming(Schema):
    name: Pattern = "{cage}"
    """The operating system's name of a port."""
    split_name: Pattern | None = None
    """The same, in a cage that has several ports. By default `name`, with `/{port}` added if needed."""
    names: Annotated[dict[ProtocolField, Listed[Name]], BeforeValidator(_by_protocol)] = {}
    """Names that follow no pattern, in cage and port order: a list, or one list for each protocol."""
    aliases: Listed[Pattern] | None = None
    """Other names of a port, by which link sheets and captures may call it."""
    sonic_name: Pattern | None = None
    """A port's name under SONiC, such as `Ethernet{lane_id}`."""
    rdma_names: Listed[Name] | None = None
    """RDMA device names, in cage and port order."""
    rails: Listed[Whole] | None = None
    """The GPU, and so the rail, of each port, from 0 and in the same order. By default rails follow that order."""
    cage_name: Pattern | None = None
    """What the faceplate calls a cage. By default its number, after that of its card's slot."""
    label: Pattern | None = None
    """What the faceplate calls a port. By default the cage's name, with `/{port}` in a split cage."""
    side: SideField = "rear"
    """The side of the device that the cages are on."""


class BuiltInOptic(Schema):
    """A co-packaged optic. It is never bought, and its watts are the switch's."""

    standard: Name
    """Its optical class, such as 400GBASE-DR4."""
    connector: ConnectorText
    """Type and polish, such as `MPO-12 APC`."""
    connectors: Annotated[Count, Field(le=8)] = 1
    """Those that each of the group's `cages` has."""
    reach: dict[GradeField, _StoredSize] | None = None
    """Its reach on each fiber grade, where that differs from its class's."""


class PortGroup(PortNaming):
    """Cages of one kind on a model."""

    cages: Annotated[Count, Field(le=4096)]
    """How many there are."""
    first: Whole = 1
    """The number of the first cage."""
    form: FormField = ""
    """Their form factor, such as OSFP or QSFP112. Required unless they have an `optic`."""
    optic: BuiltInOptic | None = None
    """The co-packaged optic behind each, in place of a `form`."""
    top: TopField | None = None
    """The heat-sink top of the modules that they take. Required for OSFP."""
    lanes: Annotated[Count, Field(le=16)]
    """The electrical lanes of a cage."""
    lane_gbps: Listed[Speed]
    """The rates that a lane can run."""
    modes: Listed[Annotated[ModeEntry, shorthand("mode")]]
    """The ways to split a cage into ports."""
    protocols: Listed[ProtocolField] | None = None
    """The protocols that these cages run. By default the model's, and Ethernet for RJ45."""
    management: Flag = False
    """Whether they only manage the device. A tier never takes such ports for its own links."""
    first_lane_id: Whole = 0
    """What `{lane_id}` counts the group's lanes from."""
    max_w: Watts | None = None
    """The most that a module may draw in one cage."""
    max_w_in: dict[Numbers, Watts] = {}
    """The same for the cages with a limit of their own, as in `{"49-64": 5}`."""
    max_ports: Count | None = None
    """The most logical ports that the group can have."""
    faceplate: Faceplate | None = None
    """How the cages are laid out, for the drawings and the order of patching."""

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + self.cages)

    @property
    def description(self) -> str:
        each = f"co-packaged {self.optic.standard}" if self.optic else f"{self.form} {self.top or ''}"
        return f"{self.cages} x {each.strip()}"

    @cached_property
    def resolved_modes(self) -> tuple[Mode, ...]:
        return tuple(self._resolve(entry) for entry in self.modes)

    def modes_at(self, gbps: int, protocol: Protocol) -> list[Mode]:
        return [mode for mode in self.resolved_modes if mode.gbps == gbps and mode.entry.protocol in (None, protocol)]

    def needs_adapter(self, mode: Mode) -> bool:
        """Whether the mode runs one lane of several, as a QSA adapter does."""
        return mode.ports == mode.lanes == 1 < self.lanes

    def watt_limits(self) -> list[float | None]:
        own = {cage: watts for cages, watts in self.max_w_in.items() for cage in cages}
        return [own.get(number, self.max_w) for number in self.numbers]

    def _resolve(self, entry: ModeEntry) -> Mode:
        count, speed = entry.mode.split("x")
        ports, gbps = int(count), parse_speed(speed)
        lanes = entry.lanes or self.lanes // ports
        if not lanes or ports * lanes > self.lanes:
            raise ValueError(f"mode {entry.mode} needs more than the cage's {self.lanes} lanes; correct one of them")
        if gbps / lanes not in self.lane_gbps:
            raise ValueError(
                f"mode {entry.mode} on {lanes} lanes a port runs {gbps / lanes:g}G lanes, which lane_gbps does not "
                f"list; add that rate, or state the lanes, as in {{mode: {entry.mode}, lanes: 2}}"
            )
        return Mode(ports, gbps, lanes, entry)

    @model_validator(mode="after")
    def _is_consistent(self, info: ValidationInfo) -> Self:
        if bool(self.form) == bool(self.optic):
            raise ValueError("needs `form` for cages that take modules, or `optic` for co-packaged ports, but not both")
        if mating := Mating.of(info):
            with_tops = [name for name, form in mating.forms.items() if form.tops]
            if (self.form in with_tops) != (self.top is not None):
                raise ValueError(f"{' and '.join(with_tops)} cages, and only they, need `top: finned` or `top: flat`")
        if self.faceplate:
            self.faceplate.check(self.numbers)
        if self.cage_name and not fields_in(self.cage_name) <= set(CAGE_FIELDS):
            raise ValueError("cage_name may only use {cage} and {slot}, or {switch} and {switch_cage}")
        return self


@dataclass(frozen=True, eq=False)
class CageSet:
    """A port group as it is on a device: once, or on a card in each of some slots. Lists run in cage and port order."""

    name: str
    group: PortGroup
    protocols: tuple[Protocol, ...]
    vendor: str
    card: str = ""
    slots: range = range(1)
    prefix: str = ""  # keeps its cages' names apart from those of another group
    switches: int = 1  # the independent switches that share out its cages
    # Only the catalog knows these, so they are missing where a stored plan is read.
    plug_forms: frozenset[Form] = frozenset()
    optic: Module | None = None

    def __len__(self) -> int:
        return self.group.cages * len(self.slots)

    def modes_at(self, gbps: int, protocol: Protocol) -> list[Mode]:
        return self.group.modes_at(gbps, protocol) if protocol in self.protocols else []

    @cached_property
    def cage_names(self) -> list[str]:
        """Text that is unique on the device."""
        plain = "{cage}" if not self.card else "{slot}/{cage}" if self.group.cages > 1 else "{slot}"
        return [self.prefix + (self.group.cage_name or plain).format(**fields) for fields in self._cage_fields()]

    @cached_property
    def turns(self) -> list[int]:
        """The position of each cage along the faceplate, from 0."""
        on_card = (self.group.faceplate or Faceplate()).turns(self.group.numbers)
        return [slot * self.group.cages + turn for slot in range(len(self.slots)) for turn in on_card]

    def port_names(self, mode: Mode, protocol: Protocol) -> list[str]:
        if listed := self.per_port(self.group.names.get(protocol), mode):
            return listed
        return self._fill(mode.entry.name or (mode.ports > 1 and self.group.split_name) or self.group.name, mode)

    def labels(self, mode: Mode) -> list[str]:
        if pattern := mode.entry.label or self.group.label:
            return self._fill(pattern, mode)
        suffixes = [f"/{port_index + 1}" for port_index in range(mode.ports)] if mode.ports > 1 else [""]
        return [cage + suffix for cage in self.cage_names for suffix in suffixes]

    def aliases(self, mode: Mode) -> list[list[str]]:
        """Each way to name the ports besides their names and labels. One that names only cages needs whole cages."""
        written = mode.entry.aliases or self.group.aliases or ()
        patterns = [p for p in written if mode.ports == 1 or not fields_in(p).isdisjoint(PORT_FIELDS)]
        listed = [self.per_port(names, mode) for names in (*self.group.names.values(), self.group.rdma_names)]
        return [*filter(None, listed), *(self._fill(pattern, mode) for pattern in patterns)]

    def sonic_names(self, mode: Mode) -> list[str]:
        """Empty where the model does not give them."""
        return self._fill(self.group.sonic_name, mode) if self.group.sonic_name else []

    def per_port(self, listed: tuple[Any, ...] | None, mode: Mode) -> list[Any]:
        """A list of the group's, if it was written for this mode."""
        return list(listed) if listed and len(listed) == len(self) * mode.ports else []

    def _fill(self, pattern: str, mode: Mode) -> list[str]:
        """The pattern for every port, made distinct within a cage if it is not already."""
        if mode.ports > 1 and fields_in(pattern).isdisjoint(PORT_FIELDS):
            pattern += "/{port}"
        per_half = max(mode.ports // 2, 1)
        return [
            pattern.format(
                **cage,
                port=port_index + 1,
                port0=port_index,
                letter=ascii_lowercase[port_index] * (mode.ports > 1),
                lane=port_index * mode.lanes + 1,
                lane_id=self.group.first_lane_id + index * self.group.lanes + port_index * mode.lanes,
                flat=index * mode.ports + port_index + 1,
                half=port_index // per_half + 1,
                split=port_index % per_half + 1,
            )
            for index, cage in enumerate(self._cage_fields())
            for port_index in range(mode.ports)
        ]

    def _cage_fields(self) -> Iterator[dict[str, int | str]]:
        per_switch = ceil(self.group.cages / self.switches)
        for slot in self.slots:
            for index, cage in enumerate(self.group.numbers):
                switch, on_switch = ascii_uppercase[index // per_switch], self.group.first + index % per_switch
                yield {"slot": slot, "cage": cage, "switch": switch, "switch_cage": on_switch}
