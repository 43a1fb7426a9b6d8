"""The keys of a design file."""

from typing import Annotated, Any, get_args

from pydantic import AfterValidator, Field, model_validator

from cableplan.catalog.models import Model
from cableplan.core import units
from cableplan.core.fields import Count, Name, Names, Text, Whole, one_of, shorthand
from cableplan.core.schema import Schema, section
from cableplan.core.units import Paper
from cableplan.design.schema.crew_keys import BundleKeys, CrewsField, LaborKeys, LossTestKeys
from cableplan.design.schema.fabric_keys import FabricKeys
from cableplan.design.schema.floor_keys import FloorKeys, LengthKeys
from cableplan.design.schema.label_keys import LabelKeys
from cableplan.design.schema.part_keys import DesignPartKeys, PowerKeys
from cableplan.design.schema.placed_keys import HostKeys, PositionKeys
from cableplan.design.schema.sheet_keys import SheetField
from cableplan.design.schema.tender_keys import TenderKeys

FORMAT = 1
_SECTIONS = (
    *("floor", "lengths", "places", "hosts", "phases", "parts", "power"),
    *("crews", "bundles", "tests", "labor", "tender", "labels", "models"),
)

UnitField = Annotated[
    units.LengthUnit, one_of(get_args(units.LengthUnit), {s: u for s, u in units.UNIT_SPELLINGS.items() if u != "in"})
]


def _check_format(number: int) -> int:
    if number != FORMAT:
        raise ValueError(
            f"this cableplan reads format {FORMAT}, not {number}; upgrade cableplan, or correct the number"
        )
    return number


class DesignKeys(Schema):
    format: Annotated[Whole, AfterValidator(_check_format)]
    """The version of this file's format: 1."""
    name: Annotated[Text, Field(max_length=200)]
    """The project's name, printed on every output."""
    length_unit: UnitField = "m"
    """m or ft: the unit of lengths that carry none, and of the workbooks and labels."""
    floor: FloorKeys = section(FloorKeys)
    """Racks and trays. Left out, a floor is assumed."""
    lengths: LengthKeys = section(LengthKeys)
    """The allowances in every length."""
    devices: SheetField | None = None
    """A sheet of devices: device, model, rack, u. Groups and tiers may pick from it; the rest are placed as listed."""
    places: dict[Name, Annotated[PositionKeys, shorthand("rack")]] = {}
    """The places of single devices, by name. They win over the sheet and over `racks`."""
    hosts: dict[Name, HostKeys] = {}
    """Groups of hosts, by name."""
    fabrics: Annotated[dict[Name, FabricKeys], Field(min_length=1)]
    """Fabrics, by name."""
    phases: dict[Count, Names] = {}
    """The devices that each phase installs. Other hosts are in the first, and a switch comes with its first host."""
    baseline: Text | None = None
    """The directory of the issued plan that this design revises, relative to the design."""
    site: SheetField | None = None
    """A sheet of changes on site, such as a dead port: subject, event, value. Its events need a baseline."""
    parts: DesignPartKeys = section(DesignPartKeys)
    """How modules and cables are chosen. A fabric or tier may override these key by key."""
    power: PowerKeys = section(PowerKeys)
    """What yearly energy and cost are worked out from."""
    crews: CrewsField = {}
    """The racks of each crew, by its name. Each gets a packet of cut sheets and labels in crews/NAME."""
    bundles: BundleKeys = section(BundleKeys)
    """How cables are tied into bundles."""
    tests: LossTestKeys = section(LossTestKeys)
    """What the limits of loss tests allow for."""
    labor: LaborKeys = section(LaborKeys)
    """Your minutes for each task, from which the cut sheets work out hours."""
    tender: TenderKeys = section(TenderKeys)
    """What the request for quotation asks of generic cables."""
    paper: Annotated[Paper, one_of(get_args(Paper))] = "letter"
    """letter or a4: the page size of the cut sheets and workbooks."""
    labels: LabelKeys = section(LabelKeys)
    """How labels are printed."""
    models: dict[Name, Model] = {}
    """Your own device models, by name."""

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_sections(cls, tree: dict[str, Any]) -> dict[str, Any]:
        """A section whose lines are all commented out is as good as absent."""
        return {key: value for key, value in tree.items() if value != "" or key not in _SECTIONS}
