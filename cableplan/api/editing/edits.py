"""What the page can do to a design. Each edit turns its text into another. Lengths are in meters."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from cableplan.api.editing.places import places_in, with_floor_stated, with_places_kept
from cableplan.api.editing.preview import Preview, design_of
from cableplan.core.errors import Place, refusal
from cableplan.core.limits import MAX_LENGTH_M
from cableplan.core.plan_tables import Devices
from cableplan.core.schema import Schema
from cableplan.core.words import counted
from cableplan.design.editing import Keys, with_places
from cableplan.design.floor_plan import Rack
from cableplan.design.overrides import with_settings
from cableplan.design.rack_edits import shifted, swapped, with_racks_moved
from cableplan.design.resolved import Design
from cableplan.design.rewriting import rewritten
from cableplan.design.tray_edits import Shape, with_shape_added, with_shape_moved, with_trays_stated, without_shape
from cableplan.floor.trays import generated_trays

_Meters = Annotated[float, Field(ge=-MAX_LENGTH_M, le=MAX_LENGTH_M)]
_Point = tuple[_Meters, _Meters]


@dataclass
class Editing:
    """A text on its way through one edit, with its design."""

    text: str
    design: Design
    before: Preview
    notes: list[str] = field(default_factory=list)  # what the edit did besides what was asked

    def set_text(self, text: str) -> None:
        self.text, self.design = text, design_of(text, self.before.path)

    def write(self, keys: Keys) -> None:
        self.set_text(rewritten(self.text, keys, str(self.before.path)))

    def state_floor(self) -> None:
        """Writes an assumed floor out, since only what the text states can be changed."""
        if self.design.floor.is_assumed:
            text = rewritten(self.text, with_floor_stated(self.before), str(self.before.path))
            self.set_text(with_places_kept(text, places_in(self.before.layout), self.before)[0])
            self.notes.append(
                "The assumed floor is now stated, under floor.rows. Match it to your hall before you order."
            )

    def state_shapes(self, shape: Shape) -> None:
        self.state_floor()
        if shape == "tray" and not self.design.floor.trays:
            self.write(with_trays_stated(self.design, generated_trays(self.design, self.design.floor.racks)))
            self.notes.append("The generated trays are now stated, under floor.trays. They no longer follow the rows.")

    def racks(self, *names: str) -> list[Rack]:
        self.state_floor()
        racks = {rack.name: rack for rack in self.design.floor.racks}
        if unknown := [name for name in names if name not in racks]:
            raise refusal(Place(""), f'the floor has no rack "{unknown[0]}"')
        return [racks[name] for name in names]


class MoveRacks(Schema):
    do: Literal["move-racks"]
    racks: list[str]
    by: _Point

    def apply(self, editing: Editing) -> None:
        racks = [shifted(rack, self.by) for rack in editing.racks(*self.racks)]
        editing.write(with_racks_moved(editing.design, racks))


class SwapRacks(Schema):
    do: Literal["swap-racks"]
    racks: tuple[str, str]

    def apply(self, editing: Editing) -> None:
        racks = swapped(*editing.racks(*self.racks))
        editing.write(with_racks_moved(editing.design, racks))


class MoveDevice(Schema):
    """With no U, to the free units nearest to its own. It changes places with a device of its height that is there."""

    do: Literal["move-device"]
    device: str
    rack: str
    u: int | None = None

    def apply(self, editing: Editing) -> None:
        (rack,) = editing.racks(self.rack)
        places, devices = places_in(editing.before.layout), editing.before.plan.devices
        if self.device not in places:
            raise refusal(Place(""), f'the design places no device "{self.device}"; a panel follows its trunks')
        device = devices.set_index(Devices.device)
        heights, sharing = device[Devices.height_u].to_dict(), device[Devices.side_by_side].to_dict()[self.device]
        height, old_place = heights[self.device], places[self.device]
        if not height:  # It takes no units.
            moves = {self.device: (rack.name, 0)}
        elif not self.u:
            moves = {self.device: (rack.name, self._nearest_free(editing.before, rack, height, old_place[1]))}
        else:
            new_place = rack.name, self.u
            occupants = [name for name, place in places.items() if place == new_place and heights[name] == height]
            displaced = {occupants[0]: old_place} if len(occupants) >= sharing else {}
            moves = displaced | {self.device: new_place}
        text, kept = with_places_kept(with_places(editing.text, moves), places | moves, editing.before)
        editing.set_text(text)
        if kept:
            editing.notes.append(f"`places` now also lists {counted(kept, 'other device')} that would have moved too.")

    def _nearest_free(self, preview: Preview, rack: Rack, height: int, near: int) -> int:
        devices = preview.plan.devices
        others = devices[(devices[Devices.rack] == rack.name) & (devices[Devices.device] != self.device)]
        spans = zip(others[Devices.u], others[Devices.height_u], strict=True)
        taken = {*rack.keys.blocked_u, *(u for lowest, units in spans for u in range(lowest, lowest + units))}
        free = [u for u in range(1, rack.keys.height_u - height + 2) if taken.isdisjoint(range(u, u + height))]
        if not free:
            raise refusal(Place(""), f"{rack.name} has no {height} U free for {self.device}; make room first")
        return min(free, key=lambda u: abs(u - near))


class Draw(Schema):
    do: Literal["draw"]
    shape: Shape
    corners: list[_Point]

    def apply(self, editing: Editing) -> None:
        editing.state_shapes(self.shape)
        editing.write(with_shape_added(editing.design, self.shape, self.corners))


class MoveShape(Schema):
    do: Literal["move-shape"]
    shape: Shape
    name: str
    by: _Point

    def apply(self, editing: Editing) -> None:
        editing.state_shapes(self.shape)
        editing.write(with_shape_moved(editing.design, self.shape, self.name, self.by))


class RemoveShape(Schema):
    do: Literal["remove-shape"]
    shape: Shape
    name: str

    def apply(self, editing: Editing) -> None:
        editing.state_shapes(self.shape)
        editing.write(without_shape(editing.design, self.shape, self.name))
        if self.shape == "tray" and not editing.design.floor.trays:
            editing.notes.append("With no tray left in the design, trays are generated again.")


class ApplySettings(Schema):
    """Each is KEY=VALUE, as for `--set`."""

    do: Literal["set"]
    settings: list[str]

    def apply(self, editing: Editing) -> None:
        editing.write(with_settings(editing.design.file, self.settings).tree)


Edit = Annotated[
    MoveRacks | SwapRacks | MoveDevice | Draw | MoveShape | RemoveShape | ApplySettings, Field(discriminator="do")
]
