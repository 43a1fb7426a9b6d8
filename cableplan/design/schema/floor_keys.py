"""The `floor` and `lengths` keys of a design."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from cableplan.catalog.forms import PATHWAYS, GradeField, Pathway
from cableplan.core.fields import (
    Coordinate,
    Count,
    Flag,
    Kilowatts,
    Length,
    Listed,
    Name,
    NewNames,
    Percent,
    Size,
    Text,
    Whole,
    one_of,
    shorthand,
)
from cableplan.core.schema import Schema, section
from cableplan.core.units import MAX_RACK_U, METERS_IN, UNIT_SPELLINGS
from cableplan.design.schema.floor_values import Angle, Corner, Decibels, Direction, PointOrName, RackUnits, Tile
from cableplan.design.schema.sheet_keys import SheetField

Carries = Listed[Annotated[Pathway, one_of(PATHWAYS, {"fibre": "fiber"})]]


class RackKeys(Schema):
    height_u: Annotated[Count, Field(le=MAX_RACK_U)] = 48
    """Its rack units."""
    width: Size = 0.6
    """Across its front."""
    depth: Size = 1.2
    """From front to rear."""
    base: Length = 0.1
    """From the floor to the bottom of U1."""
    power_kw: Kilowatts | None = None
    """The most that its devices may draw. No limit by default; 45 on an assumed floor."""
    max_switches: Whole | None = None
    """The most switches that it may hold."""
    blocked_u: RackUnits = ()
    """Units that no device may take, such as "[1-2,47-48]"."""
    room: Name = ""
    """The room that it stands in."""
    fixed: Flag = False
    """Whether `cableplan optimize --move racks` must leave it where it stands."""

    def in_room(self, room: str) -> Self:
        return self if self.room == room else self.model_copy(update={"room": room})


class RowKeys(RackKeys):
    racks: NewNames
    """Its racks, side by side."""
    x: Coordinate | None = None
    """The center of the first rack. With x, y and `tile` left out, the row stands one aisle past the row before."""
    y: Coordinate | None = None
    """The center of the first rack."""
    tile: Tile | None = None
    """In place of x and y: the floor tile under the front of the first rack."""
    front: Direction = "-y"
    """The way that the fronts face: -y, +y, -x or +x (south, north, west or east).
    In a row that stands one aisle past another, the opposite of that row's by default."""
    along: Direction | None = None
    """The way from the first rack to the next. By default +x, or +y if the fronts face +x or -x."""
    angle: Angle = 0
    """Degrees by which the whole row is turned counterclockwise around the center of its first rack."""

    @model_validator(mode="after")
    def _stands_somewhere(self) -> Self:
        if (self.x is None) != (self.y is None):
            raise ValueError(f"has no {'x' if self.x is None else 'y'}; give both x and y")
        if self.tile and self.x is not None:
            raise ValueError("has both a tile and x and y; keep one")
        return self


class MovedKeys(Schema):
    x: Coordinate
    """Its center."""
    y: Coordinate
    """Its center."""
    front: Direction | None = None
    """The way that its front faces. By default as before."""
    angle: Angle | None = None
    """Degrees by which it is turned counterclockwise from that. By default as before."""
    room: Name | None = None
    """The room that it stands in. By default as before."""


class AisleKeys(Schema):
    cold: Size = 1.2
    """Between two rows whose fronts face each other, or where a front faces a rear."""
    hot: Size = 1.2
    """Between two rows that stand back to back."""


class TileKeys(Schema):
    size: Size = 0.6
    """The side of a tile."""
    first: Tile = "A1"
    """The tile whose corner is at x 0, y 0. Letters count along +x, and numbers along +y."""


class RoomKeys(Schema):
    x: Coordinate = 0
    """Where the room's own x 0, y 0 lies on the whole floor."""
    y: Coordinate = 0
    """Where the room's own x 0, y 0 lies on the whole floor."""


class TrayKeys(Schema):
    height: Coordinate = 2.8
    """Above the floor; negative is under it."""
    width: Size = 0.6
    """Its usable width."""
    depth: Size = 0.1
    """Its usable depth."""
    max_offset: Length = 1.5
    """How far a cable may run from the middle of a rack's side to reach it, seen from above."""
    carries: Carries = PATHWAYS
    """fiber (an AOC counts as fiber), copper, or both."""


class TrayRunKeys(TrayKeys):
    name: Name
    """What the pull sheets call it."""
    path: Annotated[tuple[Corner, ...], Field(min_length=2)]
    """Its corners, each [x, y] or a floor tile."""
    room: Name = ""
    """The room of `floor.rooms` whose coordinates the path is in."""


class TieKeys(Schema):
    model_config = ConfigDict(serialize_by_alias=True)

    name: Name
    """What the pull sheets call it."""
    start: PointOrName = Field(alias="from")
    """Where it leaves the trays: at a point [x, y] of the whole floor, at a rack, at the end of a tray, or where a
    room's trays come nearest to the other end."""
    to: PointOrName
    """Where it joins the trays again, written in the same way."""
    length: Size
    """Its measured length from tray to tray."""
    width: Size | None = None
    """Its usable width, for its fill. By default that of `floor.tray`."""
    depth: Size | None = None
    """Its usable depth, for its fill. By default that of `floor.tray`."""
    carries: Carries = PATHWAYS
    """fiber, copper, or both."""
    fiber: GradeField | None = None
    """OS2, OM3, OM4 or OM5, for a span whose fiber is already there. Its length then takes no margin. A tie of
    over 1 km is taken as OS2, with a warning."""
    loss: Decibels | None = None
    """The measured loss of that span, in dB."""

    @model_validator(mode="after")
    def _is_a_conduit_or_a_span(self) -> Self:
        if self.loss is not None and not self.fiber:
            raise ValueError("has a `loss`, which only a span has; add the span's `fiber`, such as OS2")
        if self.fiber and "carries" in self.model_fields_set and "copper" in self.carries:
            raise ValueError("is a span of `fiber`, which carries no copper; remove `carries`")
        return self


class CrossTrayKeys(Schema):
    every: Count
    """The racks from one cross tray to the next, along the rows."""


class KeepOutKeys(Schema):
    name: Name
    """What findings call it."""
    outline: Annotated[tuple[Corner, ...], Field(min_length=2)]
    """Its corners, each [x, y] or a floor tile. Two are the opposite corners of a rectangle."""
    room: Name = ""
    """The room of `floor.rooms` whose coordinates the outline is in."""


class DrawingKeys(Schema):
    file: Text
    """A DXF file, relative to the design. Reading it needs `pip install ezdxf`."""
    unit: Annotated[str, one_of(METERS_IN, UNIT_SPELLINGS)] | None = None
    """What one unit of the drawing is: m, mm, cm, ft or in. By default what the drawing says."""
    racks: Listed[Text] | None = None
    """The layers of racks: rectangles or blocks, each with its name written inside it."""
    fronts: dict[Text, Direction] = {}
    """The way that racks face, by name, range or pattern: {"B*": +y}. By default a rectangle faces -y, and a block
    faces its own -y."""
    trays: dict[Text, TrayKeys] = {}
    """The layers of trays, drawn as their center lines, each with what differs from `floor.tray`: {FIBER: {}}."""
    keep_out: Listed[Text] | None = None
    """The layers of columns and walls."""

    @model_validator(mode="before")
    @classmethod
    def _layers_may_be_listed(cls, tree: object) -> object:
        if isinstance(tree, dict) and isinstance(layers := tree.get("trays"), str | list):
            names = layers.split(",") if isinstance(layers, str) else layers
            return tree | {"trays": {str(name).strip(): {} for name in names}}
        return tree

    @model_validator(mode="after")
    def _names_a_layer(self) -> Self:
        if not (self.racks or self.trays or self.keep_out):
            raise ValueError("names no layer; add `racks`, `trays` or `keep_out`")
        return self


class FloorKeys(Schema):
    rack: RackKeys = section(RackKeys)
    """Defaults for all racks. A row may override them."""
    tray: TrayKeys = section(TrayKeys)
    """Defaults for all trays. A tray may override them."""
    rows: tuple[RowKeys, ...] = ()
    """The rows of racks. With no racks here, in `racks` or in `drawing`, a floor is assumed."""
    racks: SheetField | None = None
    """A sheet of racks: rack, x and y (or tile), front, angle, and any of the keys of `floor.rack`."""
    drawing: DrawingKeys | None = None
    """A CAD drawing to take racks, trays, columns and walls from."""
    moved: dict[Name, MovedKeys] = {}
    """New positions for single racks of the sheet or the drawing, by name."""
    aisles: AisleKeys = section(AisleKeys)
    """The widths of the aisles, for rows that give no position."""
    tiles: Annotated[TileKeys, shorthand("size")] | None = None
    """The grid of floor tiles, which lets a tile such as AJ05 stand for x and y. A length alone is their size."""
    rooms: dict[Name, RoomKeys] = {}
    """Rooms that are measured from their own corner, by name. Other rooms use the whole floor's coordinates."""
    trays: tuple[TrayRunKeys, ...] = ()
    """The trays. Left out, there is one over the rear edge of each row, with cross trays past both ends."""
    middle_tray: Flag = False
    """Whether generated trays also cross the aisles in the middle of the rows, as they do on an assumed floor."""
    cross_trays: Annotated[CrossTrayKeys, shorthand("every")] | None = None
    """Adds trays across the aisles, as in `{every: 4}` for one at every fourth rack."""
    ties: tuple[TieKeys, ...] = ()
    """Conduits or spans of measured length, as between rooms. With ties, generated trays stay within their rooms."""
    keep_out: tuple[KeepOutKeys, ...] = ()
    """Columns and walls, which generated trays go around."""
    pass_through: Flag = False
    """Whether cables may go through a rack's side into the next rack."""

    @property
    def states_racks(self) -> bool:
        return bool(self.rows or self.racks or (self.drawing and self.drawing.racks))

    def origin_of(self, room: str) -> tuple[float, float]:
        """Where a room's own x 0, y 0 lies on the whole floor."""
        return next(((at.x, at.y) for name, at in self.rooms.items() if name.casefold() == room.casefold()), (0, 0))

    @model_validator(mode="after")
    def _has_racks(self) -> Self:
        stated = [key for key in ("trays", "ties", "keep_out", "drawing", "rooms", "moved") if getattr(self, key)]
        if stated and not self.states_racks:
            raise ValueError(
                f"has {stated[0]} and no racks; add `rows` or `racks`, or remove `{stated[0]}` to have a floor assumed"
            )
        return self


class LoopKeys(Schema):
    fiber: Length = 1
    """For fiber and AOCs."""
    copper: Length = 0
    """For copper."""


class LengthKeys(Schema):
    dressing: Length = 0.35
    """At each end, from the port to the rack's cable channel."""
    margin: Percent = 0.05
    """Added to the measured way."""
    service_loop: Annotated[LoopKeys, shorthand(*PATHWAYS)] = section(LoopKeys)
    """Added once to a cable that goes by tray. One number sets both loops."""
