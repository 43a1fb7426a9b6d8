"""The `parts` and `power` keys of a design."""

from math import ceil
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from cableplan.catalog.forms import MEDIA, MediaField
from cableplan.core.fields import (
    Amount,
    Count,
    Flag,
    Length,
    Listed,
    Names,
    Percent,
    StatusField,
    Text,
    Whole,
    one_of,
    parsed,
    scalar,
    shorthand,
)
from cableplan.core.schema import Schema, section
from cableplan.core.units import parse_percent, parse_whole
from cableplan.design.schema.sheet_keys import SheetField

Method = Literal["all-B", "A", "B", "C", "U1", "U2"]


def _spare_fibers(value: Any) -> str:
    text = scalar(value)
    return f"{100 * parse_percent(text):g}%" if "%" in text else str(parse_whole(text))


def _or_none(value: Any) -> Any:
    return None if isinstance(value, str) and value.casefold() in ("none", "no", "off", "false") else value


class SpareKeys(Schema):
    module: Percent = 0
    """Of each module part number, rounded up."""
    cable: Percent = 0
    """Of each cable part number, rounded up."""
    min: Whole = 0
    """The fewest spares of any module or cable part number."""


class StructuredKeys(Schema):
    """With neither `over` nor `between`, every optical link that leaves its rack goes through panels."""

    over: Length | None = None
    """Optical links that would be longer than this go through panels."""
    between: Annotated[Literal["rooms"], one_of(("rooms",))] | None = None
    """`rooms`: optical links from one room to another go through panels."""
    method: Annotated[Method, one_of(get_args(Method), {f"method {name}": name for name in get_args(Method)})] = "all-B"
    """The polarity method: A, B, C, U1, U2, or all-B (type B cords and trunks in type A adapters, which suits APC)."""
    base: Annotated[Literal[8, 12, 16], parsed(parse_whole)] | None = None
    """The fibers in each leg of a trunk. By default 8 for MPO-12 modules, 16 for MPO-16 and 12 for LC."""
    fibers: Annotated[Count, Field(ge=8)] = 144
    """The most fibers in one trunk."""
    spare_fibers: Annotated[str, BeforeValidator(_spare_fibers, json_schema_input_type=str | int)] = "0"
    """The fibers to leave spare in each trunk: a count, or a percentage of those in use."""
    reserve_u: Count = 4
    """The units that are set aside for panels at the top of a rack."""
    panel_racks: Names | None = None
    """The racks that hold the panels. By default each device's own."""

    def with_spares(self, used: int) -> int:
        """The fibers that a trunk needs in order to carry so many."""
        spare = self.spare_fibers
        return used + (ceil(round(used * parse_percent(spare), 6)) if "%" in spare else int(spare))


class PartKeys(Schema):
    media: Listed[MediaField] = MEDIA
    """The media allowed, in order of preference."""
    vendors: Listed[Text] | None = None
    """The vendors allowed, in order of preference. By default each device's own maker, then generic."""
    fiber: Annotated[Literal["OM3", "OM4", "OM5"], one_of(("OM3", "OM4", "OM5"))] = "OM4"
    """The grade of generic multimode cords."""
    spares: Annotated[SpareKeys, shorthand("module", "cable")] = section(SpareKeys)
    """Spares to buy. One percentage serves for modules and cables."""
    status: StatusField | None = None
    """new, existing or supplied: that of the links' cables and modules. By default new, whatever their devices are."""
    lpo: Flag = False
    """Whether the devices support linear optics. Unless `media` is stated, those then come right after copper."""
    structured: Annotated[StructuredKeys | None, BeforeValidator(_or_none)] = None
    """Which optical links go through panels and trunks. `none` turns it off for a fabric or tier."""


class DesignPartKeys(PartKeys):
    catalogs: Listed[Text] | None = None
    """Your own catalog files, relative to the design."""
    prices: SheetField | None = None
    """A price list or quote: a part, family or class, and its price."""


class PowerKeys(Schema):
    pue: Annotated[Amount, Field(ge=1)] | None = None
    """The site's power usage effectiveness. Without it, yearly energy leaves out cooling and distribution."""
    tariff: Amount | None = None
    """The price of a kilowatt-hour."""
