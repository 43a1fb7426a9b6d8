"""Devices as the design asks for them, before they have places."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cableplan.catalog.models import Model
from cableplan.core.errors import Place
from cableplan.core.fields import Side
from cableplan.design.schema.placed_keys import SwitchRole


class StatedPosition(NamedTuple):
    """What a sheet, `places` or a name pattern states about one device. Empty is unstated."""

    place: Place
    name: str
    rack: str = ""
    u: int | None = None
    face: str = ""
    status: str = ""
    role: str = ""
    model: str = ""
    drawn_u: int | None = None  # its height in the sheet
    is_listed: bool = False  # it has a row in the sheet


class Headroom(NamedTuple):
    """The room that a rack keeps for the leaves that will join its hosts."""

    fabric: str
    model: Model
    per_rack: float = 0
    per_host: float = 0


@dataclass(frozen=True, eq=False)
class Batch:
    """Devices of one model that are placed by one rule: a host group, or a tier of switches."""

    place: Place
    role: str
    model_name: str
    model: Model
    names: tuple[str, ...]  # in order, with the omitted ones
    omitted: frozenset[str] = frozenset()  # these get no device, but their place in a rack and on the leaves stays free
    positions: Mapping[str, StatedPosition] = field(default_factory=dict)
    racks: tuple[str, ...] | None = None
    per_rack: int | None = None
    allowed_u: tuple[int, ...] | None = None  # the only lowest rack units that they may take
    face: Side = "front"
    status: str = "new"
    headroom: tuple[Headroom, ...] = ()
    turn: int = 0  # batches that were sized from the places of others are placed after those
    follows: tuple[str, ...] | None = None  # the roles of those others; None for all

    @property
    def devices(self) -> list[str]:
        return [name for name in self.names if name not in self.omitted]

    def status_of(self, name: str) -> str:
        return (name in self.positions and self.positions[name].status) or self.status


class HostGroup(NamedTuple):
    batches: tuple[Batch, ...] = ()  # several where the sheet gives its devices different models
    roles: tuple[SwitchRole, ...] = ()  # or the switches that it stands for
