"""The entries of a catalog file. Their short forms are expanded into parts by `expand`."""

from dataclasses import replace
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from cableplan.catalog.forms import GradeField, PolarityField
from cableplan.catalog.notation import ConnectorField, ConnectorTypeField, EndField, FormField, PlugField
from cableplan.catalog.parts import CableKind, Connector, Lifecycle, Plug, mismatch
from cableplan.catalog.sourced import Sourced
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
    Text,
    Watts,
    one_of,
    scalar,
)


def _numbered(value: Any) -> Any:
    return dict.fromkeys(map(scalar, value), "{name}-{length}M") if isinstance(value, list) else value


Lengths = Annotated[dict[Size, Name], BeforeValidator(_numbered), Field(min_length=1)]
AdapterField = Annotated[Literal["A", "B"], one_of("AB")]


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
    lpo: Flag = False
    """Whether it is a linear optic, which is only chosen with `parts.lpo`."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.connector.gender == "female":
            raise ValueError("a module's MPO has pins; leave the gender out of `connector`")
        if 0 in (self.max_w, self.typical_w):
            raise ValueError("no module draws 0 W; leave out a figure that you do not know")
        if self.max_w and self.typical_w and self.typical_w > self.max_w:
            raise ValueError("`typical_w` is above `max_w`; correct one of them")
        return self


class PortAdapterEntry(PartEntry):
    """A QSA adapter, or an RJ45 module: it passes one lane of a cage on to a cage of its own."""

    plug: PlugField
    """Its form, with one lane at its highest rate, such as `QSFP28 1x25G`."""
    cage: FormField
    """The form that it takes, such as SFP28, or RJ45."""
    lane_gbps: Listed[Speed] | None = None
    """All the rates that it runs. By default only the plug's."""
    reach: Size | None = None
    """The longest twisted pair that an RJ45 module drives."""
    max_w: Watts | None = None
    """Its maximum draw, without a module in it."""
    order_number: Name | None = None
    """The maker's ordering number."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.plug.lanes > 1:
            raise ValueError(f'it passes one lane; write its plug as "{replace(self.plug, lanes=1)}"')
        if not self.cage:
            raise ValueError("`cage` has no value; give the form that it takes")
        return self


class CableEntry(PartEntry):
    """A family of cables. `{a}`, `{z}`, `{fiber}` and `{polarity}` in its name stand for each listed value."""

    kind: Annotated[CableKind, one_of(kind for kind in get_args(CableKind) if kind != "trunk")]
    """dac, acc, aec, aoc, fiber or twisted-pair."""
    a: Listed[EndField]
    """Its head: a plug, or a connector such as `MPO-12 APC female`."""
    z: Listed[EndField] | None = None
    """Its other end, or each leg. By default the same choices as `a`."""
    legs: Annotated[Count, Field(le=16)] = 1
    """More than 1 for a breakout."""
    leg_length: Size | None = None
    """The length of a breakout's legs. Without it, they must end in one rack."""
    half_lanes: Flag = False
    """Whether its plugs also run on half of their lanes."""
    max_w: Watts | None = None
    """The maximum draw of each plug."""
    leg_max_w: Watts | None = None
    """The same for each `z` plug, where that differs."""
    fiber: Listed[GradeField] | None = None
    """The grade of a fiber cable."""
    category: Text | None = None
    """That of a twisted-pair cable, such as Cat 6A."""
    fibers: Count | None = None
    """Its strands. By default its connector is full."""
    polarity: Listed[PolarityField] | None = None
    """The type of a fiber cable. A duplex cord is B if it is A-to-B, and A if it is A-to-A."""
    strands: tuple[dict[Count, Count], ...] | None = None
    """For a fiber breakout, one map for each leg: from position on the head to position on the leg."""
    lengths: Lengths
    """Each length sold, with its part number. A plain list of lengths numbers them `NAME-3M`."""
    order_numbers: dict[Size, Name] = {}
    """The maker's ordering number of each length."""
    unconfirmed_lengths: Listed[Size] | None = None
    """The lengths whose part numbers have not been seen in print."""
    diameter_mm: Amount | None = None
    """Its outer diameter. By default 3 for fiber and AOC, and 9.43 for copper."""
    color: Text | None = None
    """Its jacket's color. By default that of its fiber grade."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        ends = (*self.a, *(self.z or ()))
        if any(isinstance(end, Connector) != (self.kind == "fiber") for end in ends):
            raise ValueError("a fiber cable has connectors at its ends, and any other kind has plugs")
        if self.kind == "fiber" and not (self.fiber and self.polarity):
            raise ValueError("a fiber cable needs `fiber` and `polarity`")
        if self.kind != "fiber" and (self.fiber or self.fibers or self.polarity or self.strands):
            raise ValueError("only `kind: fiber` has `fiber`, `fibers`, `polarity` and `strands`; remove them")
        if any(isinstance(end, Plug) and (end.form == "RJ45") != (self.kind == "twisted-pair") for end in ends):
            raise ValueError("twisted pair has RJ45 plugs, and no other kind does; correct `kind` or the ends")
        _require_gender(*(end for end in ends if isinstance(end, Connector)))
        if self.kind == "fiber" and self.legs > 1 and len(self.strands or ()) != self.legs:
            raise ValueError(f"a fiber breakout needs `strands`, with one map for each of its {self.legs} legs")
        return self


class TrunkEntry(PartEntry):
    """A family of trunks. Its name may hold `{fiber}`, `{polarity}`, `{polish}`, `{pins}` and `{fibers}`."""

    connector: Listed[ConnectorField]
    """The connector of every leg, such as `MPO-12 APC male`."""
    base: Annotated[Count, Field(le=16)]
    """The fibers of each leg: 8, 12 or 16."""
    fibers: Listed[Count]
    """The fiber counts sold."""
    fiber: Listed[GradeField]
    """Its grade."""
    polarity: Listed[PolarityField]
    """Its type."""
    lengths: Lengths
    """Each length sold, with its part number. A plain list of lengths numbers them `NAME-3M`."""
    diameter_mm: Annotated[dict[Count, Amount], Field(min_length=1)]
    """Its outer diameter by fiber count. A count that is not listed takes the next larger one's."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not all(connector.has_pins for connector in self.connector):
            raise ValueError(
                "a trunk has MPO legs, or others with pins; LC comes from the cassettes that they plug into"
            )
        _require_gender(*self.connector)
        if odd := [count for count in self.fibers if count % self.base]:
            raise ValueError(f"{odd[0]} fibers do not divide into legs of {self.base}; correct `fibers` or `base`")
        if max(self.fibers) > max(self.diameter_mm):
            raise ValueError(f"`diameter_mm` stops short of {max(self.fibers)} fibers; add that count")
        return self


class AdapterEntry(PartEntry):
    """An adapter plate, which fills one slot of a panel."""

    connector: ConnectorTypeField
    """A type, such as MPO-12."""
    adapter: AdapterField
    """A (opposed keys) or B (aligned keys)."""
    ports: Annotated[Count, Field(le=96)]
    """Its adapters."""
    loss_db: Amount
    """The most that one mated pair loses."""


class CassetteEntry(PartEntry):
    """A cassette, which fills one slot of a panel. `{fiber}` and `{wiring}` in its name stand for each listed value."""

    rear: ConnectorField
    """The connector that meets the trunk, such as `MPO-12 APC male`."""
    adapter: AdapterField = "A"
    """The type of the adapter there."""
    front: ConnectorField
    """The duplex connector that meets the cords, such as `LC-duplex UPC`."""
    ports: Annotated[Count, Field(le=8)]
    """Its duplex ports."""
    fiber: Listed[GradeField]
    """Its grade."""
    wiring: Listed[Annotated[Literal["straight", "U1", "U2"], one_of(("straight", "U1", "U2"))]]
    """straight, U1 or U2."""
    loss_db: Amount
    """The most that a strand loses in it, with both of its connections."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not self.rear.gender or self.front.positions != 2:
            raise ValueError("a cassette has an MPO with its gender at the rear, and duplex ports at the front")
        if reason := mismatch(self.rear, Connector(self.rear.type, self.rear.polish), self.adapter):
            raise ValueError(f"{reason}; correct `adapter` or `rear`")
        return self


class PanelEntry(PartEntry):
    """A panel. It holds its own maker's adapter plates and cassettes."""

    height_u: Count = 1
    """Its rack units."""
    slots: Annotated[Count, Field(le=26)]
    """The plates or cassettes that it holds."""


def _require_gender(*connectors: Connector) -> None:
    if any(connector.has_pins and not connector.gender for connector in connectors):
        raise ValueError("an MPO end needs its gender: male (pinned) or female")
