"""The keys that name devices and say where they go."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, PlainValidator, model_validator

from cableplan.core.fields import (
    Count,
    Flag,
    Listed,
    Name,
    Names,
    Numbers,
    SideField,
    StatusField,
    Text,
    Whole,
    new_names,
    one_of,
)
from cableplan.core.limits import MAX_NAMES
from cableplan.core.ranges import check_name
from cableplan.core.schema import Schema

SwitchRole = Literal["leaf", "spine", "core", "switch"]
WITH_HOSTS = "with-hosts"

_RACK_PATTERN = re.compile(r"([^{}*\[\]]|\{rack\}|\{n(:0?\dd?)?\})+")


@dataclass(frozen=True)
class NamePattern:
    """Names that hold a device's rack, and its number there."""

    text: str

    def of(self, rack: str, n: int) -> str:
        return self.text.format(rack=rack, n=n)

    def matches(self, name: str) -> bool:
        return bool(re.fullmatch(".+".join(map(re.escape, re.split(r"\{.*?\}", self.text))), name))


def _names_or_pattern(value: Any) -> tuple[str, ...] | NamePattern:
    if not isinstance(value, str) or not ("{rack" in value or "{n" in value):
        return new_names(value)
    if "{rack}" not in value or not _RACK_PATTERN.fullmatch(value):
        raise ValueError(f'cannot fill in "{value}"; write it like "{{rack}}-c{{n:02}}", or as a range')
    return NamePattern(check_name(value))


NamesOrPattern = Annotated[
    tuple[str, ...] | NamePattern, PlainValidator(_names_or_pattern, json_schema_input_type=str | list[str])
]


class PlacedKeys(Schema):
    model: Text | None = None
    """A model from the catalog or from `models`. Required, unless `devices` picks devices that have one."""
    names: NamesOrPattern | None = None
    """The devices' names, in order; or a pattern of each one's rack and its number there, `"{rack}-c{n:02}"`."""
    devices: Names | None = None
    """Picks devices from the design's `devices` sheet, in this order, instead of making new ones."""
    racks: Names | None = None
    """The racks to fill, in order. By default any rack. For leaves, `with-hosts` spreads them over their hosts'."""
    per_rack: Count | None = None
    """The most of these devices in one rack."""
    u: Numbers | None = None
    """The only places that they may take in a rack: the lowest unit of each, in order."""
    face: SideField = "front"
    """`rear` mounts them the other way around, which moves their ports to the other side of the rack."""
    status: StatusField = "new"
    """new, existing or supplied. Only `new` is bought. A device's own row in the sheet wins."""

    @property
    def is_with_hosts(self) -> bool:
        return [re.sub("[ _]", "-", rack.casefold()) for rack in self.racks or ()] == [WITH_HOSTS]

    def check_source(self) -> None:
        if self.devices and self.names:
            raise ValueError("has both `names` and `devices`; keep `names` to make devices, or `devices` to pick them")
        if not self.devices and not self.model:
            raise ValueError("needs `model`, or `devices` to pick them from the design's sheet")


class HostKeys(PlacedKeys):
    count: Annotated[Count, Field(le=MAX_NAMES)] | None = None
    """How many hosts, if `names` does not list them. They are called GROUP-001 and so on."""
    omit: Names | None = None
    """Names whose slots stay empty, in the racks and on the leaves."""
    roles: Listed[Annotated[SwitchRole, one_of(get_args(SwitchRole))]] | None = None
    """Instead of hosts, the other fabrics' switches with these roles, so that their management ports can attach."""

    @model_validator(mode="after")
    def _is_counted(self) -> Self:
        if self.roles:
            if others := sorted(self.model_fields_set - {"roles"}):
                raise ValueError(f"`roles` picks switches that their own tiers describe; remove `{others[0]}`")
            return self
        self.check_source()
        if self.is_with_hosts:
            raise ValueError(f"only leaves can be `{WITH_HOSTS}`; name the racks")
        if not (self.count or self.names or self.devices):
            raise ValueError("needs `count` or `names`")
        if self.count and isinstance(self.names, tuple) and self.count != len(self.names):
            raise ValueError(f"`count` is {self.count} but `names` holds {len(self.names)}; remove `count`")
        if self.count and self.devices:
            raise ValueError("`devices` says how many there are; remove `count`")
        return self


class PositionKeys(Schema):
    rack: Name
    """Its rack."""
    u: Whole | None = None
    """The lowest unit that it occupies. By default the first that is free."""
    fixed: Flag = False
    """Whether `cableplan optimize` must leave it there."""
