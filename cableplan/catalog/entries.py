"""The schema of a catalog file. Its short forms are expanded into parts by `expand`."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from cableplan.catalog.forms import CONNECTOR_POSITIONS, Form, GradeField, Light, Top
from cableplan.catalog.models import Model
from cableplan.catalog.parts import CableKind, Connector, End, Lifecycle, Plug
from cableplan.catalog.sourced import Sourced
from cableplan.catalog.stocks import Stock
from cableplan.core.fields import (
    Amount,
    Count,
    Flag,
    Length,
    Listed,
    Name,
    ProtocolField,
    Size,
    Speed,
    Watts,
    one_of,
    scalar,
)
from cableplan.core.schema import Schema

_FORMS: dict[str, Form] = {form.casefold(): form for form in get_args(Form)}
_TOPS: dict[str, Top] = {top: top for top in get_args(Top)}
_CONNECTORS = {name.casefold(): name for name in CONNECTOR_POSITIONS}


def _plug(value: Any) -> Plug:
    text = scalar(value)
    match = re.fullmatch(r"(\S+)(?:\s+(finned|flat))?\s+([1-9]\d?)\s*x\s*([1-9]\d{0,2})g", text.casefold())
    if not match or match[1] not in _FORMS or (match[1] == "osfp") != bool(match[2]):
        raise ValueError(f'cannot read "{text}" as a plug; write it like "OSFP finned 8x100G" or "QSFP56 4x50G"')
    return Plug(_FORMS[match[1]], _TOPS.get(match[2]), int(match[3]), int(match[4]))


def _connector(value: Any) -> Connector:
    text = scalar(value)
    match = re.fullmatch(r"(\S+)\s+(apc|upc)(?:\s+(male|female))?", text.casefold())
    if not match or match[1] not in _CONNECTORS or (match[3] and not match[1].startswith("mpo")):
        raise ValueError(f'cannot read "{text}" as a connector; write it like "MPO-12 APC female" or "LC-duplex UPC"')
    return Connector(_CONNECTORS[match[1]], match[2].upper(), match[3] or "")


def _end(value: Any) -> End:
    return _connector(value) if scalar(value).casefold().startswith(("mpo", "lc")) else _plug(value)


def _numbered(value: Any) -> Any:
    return dict.fromkeys(map(scalar, value), "{name}-{length}M") if isinstance(value, list) else value


PlugField = Annotated[Plug, PlainValidator(_plug, json_schema_input_type=str)]
ConnectorField = Annotated[Connector, PlainValidator(_connector, json_schema_input_type=str)]
EndField = Annotated[End, PlainValidator(_end, json_schema_input_type=str)]


class StandardEntry(Sourced):
    """An optical class."""

    light: Annotated[Light, one_of(get_args(Light))]
    """multimode or single-mode."""
    lanes: Count
    """Its optical lanes."""
    lane_gbps: Speed
    """The rate of each."""
    wavelengths: Listed[Count]
    """The wavelengths on each fiber, in nm."""
    reach: dict[GradeField, Size]
    """Its reach on each fiber grade."""
    budget_db: dict[GradeField, Amount] = {}
    """Its loss budget on each fiber grade."""


class PartEntry(Sourced):
    protocols: Listed[ProtocolField] = ("infiniband", "ethernet")
    """The protocols that it runs."""
    lifecycle: Annotated[Lifecycle, one_of(get_args(Lifecycle))] = "current"
    """current, unlisted (missing from the maker's current list) or end-of-life."""


class ModuleEntry(PartEntry):
    """A module, or a family of them: `{plug}` in its name stands for each of its plugs."""

    plug: Listed[PlugField]
    """Form, top and electrical lanes, such as `OSFP finned 8x100G`."""
    half_lanes: Flag = False
    """Whether it also runs on half of its lanes, as on the leg of a splitter."""
    standard: Name
    """Its optical class. A module with twice the class's lanes holds two of them."""
    connector: ConnectorField
    """Type and polish, such as `MPO-12 APC`. An MPO module has pins."""
    connectors: Annotated[Count, Field(le=8)] = 1
    """2 for a twin-port module."""
    reach: dict[GradeField, Size] | None = None
    """Its reach on each fiber grade, where that differs from its class's."""
    breakout_reach: Size | None = None
    """Its reach over a fiber breakout, where that is shorter."""
    min_length: Length = 0
    """The shortest fiber that it may drive."""
    max_w: Watts | None = None
    """Its maximum draw."""
    typical_w: Watts | None = None
    """Its typical draw."""
    order_number: Name | None = None
    """The maker's ordering number."""


class CableEntry(PartEntry):
    """A family of cables. `{a}`, `{z}` and `{fiber}` in its name stand for each of the listed ends and grades."""

    kind: Annotated[CableKind, one_of(get_args(CableKind))]
    """dac, acc, aec, aoc, fiber or twisted-pair."""
    a: Listed[EndField]
    """Its head: a plug, or a connector such as `MPO-12 APC female`."""
    z: Listed[EndField] | None = None
    """Its other end, or each leg. By default the same choices as `a`."""
    legs: Annotated[Count, Field(le=16)] = 1
    """More than 1 for a breakout."""
    max_w: Watts | None = None
    """The maximum draw of each plug."""
    leg_max_w: Watts | None = None
    """The same for each `z` plug, where that differs."""
    fiber: Listed[GradeField] | None = None
    """The grade of a fiber cable."""
    fibers: Count | None = None
    """Its strands. By default its connector is full."""
    polarity: Annotated[Literal["A", "B", "C"], one_of("ABC")] | None = None
    """The type of a fiber cable. An A-to-B duplex cord is B."""
    strands: tuple[dict[Count, Count], ...] | None = None
    """For a fiber breakout, one map for each leg: from position on the head to position on the leg."""
    lengths: Annotated[dict[Size, Name], BeforeValidator(_numbered), Field(min_length=1)]
    """Each length sold, with its part number. A plain list of lengths numbers them `NAME-3M`."""
    order_numbers: dict[Size, Name] = {}
    """The maker's ordering number of each length."""
    unconfirmed_lengths: Listed[Size] | None = None
    """The lengths whose part numbers have not been seen in print."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        ends = (*self.a, *(self.z or ()))
        if any(isinstance(end, Connector) != (self.kind == "fiber") for end in ends):
            raise ValueError("a fiber cable has connectors at its ends, and any other kind has plugs")
        if self.kind == "fiber" and not (self.fiber and self.polarity):
            raise ValueError("a fiber cable needs `fiber` and `polarity`")
        if any(isinstance(end, Connector) and end.type.startswith("MPO") and not end.gender for end in ends):
            raise ValueError("an MPO end needs its gender: male (pinned) or female")
        if self.kind == "fiber" and self.legs > 1 and len(self.strands or ()) != self.legs:
            raise ValueError(f"a fiber breakout needs `strands`, with one map for each of its {self.legs} legs")
        return self


class CatalogFile(Schema):
    vendor: Name | None = None
    """The maker of everything in the file."""
    standards: dict[Name, StandardEntry] = {}
    models: dict[Name, Model] = {}
    modules: dict[Name, ModuleEntry] = {}
    cables: dict[Name, CableEntry] = {}
    stocks: dict[Name, Stock] = {}
