"""What is left of a rack as devices go into it: rack units, watts and switches."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from cableplan.catalog.models import Model
from cableplan.core.errors import some
from cableplan.core.units import MAX_RACK_U
from cableplan.design.batches import Batch, Headroom
from cableplan.design.floor_plan import Rack

AddedWatts = Callable[[Model], float]  # what a device may draw beyond its `max_w`


class PanelUnits(NamedTuple):
    """The rack units to set aside for panels."""

    named: Mapping[str, int]  # by rack, for those of `panel_racks`
    anywhere: int  # for links whose panels are in their devices' own racks
    used: frozenset[str] | None  # the racks that get such panels; None for all

    def space(self, rack: Rack) -> "RackSpace":
        is_used = self.used is None or rack.name in self.used
        return RackSpace(rack, max(self.named.get(rack.name, 0), self.anywhere * is_used), spare_u=self.anywhere)


@dataclass
class _Shelf:
    """Rack units that devices share, side by side."""

    model_name: str  # of the first
    places: int
    free: int


@dataclass
class RackSpace:
    """What is left of a rack. In a mask of rack units, bit n stands for U n+1."""

    rack: Rack
    panel_u: int = 0  # the rack units at the top that are set aside for panels
    spare_u: int = 0  # with none set aside, so many of those left over are offered to panels
    taken: int = 0
    in_system: int = 0  # the rack units that a rack-scale system takes
    watts: float = 0
    roles: list[str] = field(default_factory=list)
    held: list[tuple[str, int]] = field(default_factory=list)  # each device, with its mask
    headroom: dict[str, tuple[Headroom, int]] = field(default_factory=dict)  # by fabric, with the hosts that it is for
    shelves: dict[int, _Shelf] = field(default_factory=dict)  # by mask
    models: list[Model] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.blocked = _mask(self.rack.keys.blocked_u)
        top = self.rack.keys.height_u
        self.zone = _mask(range(max(top - self.panel_u, 0) + 1, top + 1))

    @property
    def panel_zone(self) -> tuple[int, ...]:
        """From the top. A device whose place is stated may have taken some of it."""
        if not self.panel_u and not self.spare_u:
            return ()
        free = (self.zone or -1) & ~(self.taken | self.blocked | self.in_system)
        units = [u for u in range(self.rack.keys.height_u, 0, -1) if free >> (u - 1) & 1]
        return tuple(units[: self.panel_u or self.spare_u])

    @property
    def closed(self) -> int:
        """The rack units that one more switch could not have."""
        return self.taken | self.blocked | self.in_system | self.zone

    @property
    def switches(self) -> int:
        return len(self.roles) - self.roles.count("host")

    def free_u(self, batch: Batch) -> int | None:
        """The lowest U of the place that one more such device would take, or None if there is no room."""
        if not batch.model.height_u:
            return 0
        if shared := self._shared_u(batch):
            return shared
        if batch.model.system and not self.in_system and self.taken & _mask(batch.model.system.blocked_u):
            return None
        if batch.allowed_u:
            starts = range(1, self.rack.keys.height_u - batch.model.height_u + 2)
            return next(
                (u for u in batch.allowed_u if u in starts and not self._closed(batch) & _mask_at(batch, u)), None
            )
        fits = self._starts(self._closed(batch) | self.zone, batch.model.height_u)
        return (_lowest_u(fits) if batch.role == "host" else fits.bit_length()) or None

    def has_room_for(self, height_u: int) -> bool:
        return bool(self._starts(self.closed, height_u))

    def limit(self, batch: Batch, keeps_headroom: bool = False, added_w: AddedWatts | None = None) -> str:
        """The limit that keeps one more such device out, if any."""
        keys = self.rack.keys
        coming = list(self._coming(batch)) if keeps_headroom and (self.headroom or batch.headroom) else []
        later = " with room kept for its leaves" * bool(coming)
        free = keys.height_u - ((self._closed(batch) | self.zone) & u_mask(1, keys.height_u)).bit_count()
        needed = (0 if self._shared_u(batch) else batch.model.height_u) + sum(model.height_u for model in coming)
        if self.free_u(batch) is None or (coming and free < needed):
            less = [f"{self.panel_u} U for panels"] * bool(self.zone) + ["blocked_u"] * bool(self.blocked)
            stated = f"the {len(batch.allowed_u)} places of `u` and " if batch.allowed_u else ""
            return f"{stated}height_u {keys.height_u}" + "".join(f" less {what}" for what in less) + later
        watts = self.watts + sum(model.max_w or 0 for model in (batch.model, *coming))
        if added_w and self.models and keys.power_kw:  # an empty rack takes whatever fits by its own watts
            watts += sum(map(added_w, (*self.models, batch.model, *coming)))
        if keys.power_kw and watts > max(keys.power_kw * 1000 + 1e-6, self.watts):
            return f"power_kw {keys.power_kw:g}{later}"
        if batch.role != "host" and keys.max_switches is not None and self.switches + len(coming) >= keys.max_switches:
            return f"max_switches {keys.max_switches}{later}"
        return ""

    def clash(self, batch: Batch, u: int) -> str:
        """Why such a device cannot stand there, if it cannot."""
        if not batch.model.height_u:
            return ""
        if not 1 <= u <= self.rack.keys.height_u - batch.model.height_u + 1:
            return f"its {batch.model.height_u} U do not fit within height_u {self.rack.keys.height_u}"
        mask = _mask_at(batch, u)
        if (shelf := self.shelves.get(mask)) and shelf.places == batch.model.side_by_side:
            return "" if shelf.free else f"{some(self._at(mask))} are there, and only {shelf.places} fit side by side"
        if mask & self.taken:
            return f"it overlaps {self._at(mask)[0]}"
        return "those units are in `blocked_u`" if mask & self.blocked else ""

    def take(self, batch: Batch, name: str, u: int) -> tuple[str, int]:
        mask = _mask_at(batch, u)
        self.taken |= mask
        self.held.append((name, mask))
        self.watts += batch.model.max_w or 0
        self.roles.append(batch.role)
        self.models.append(batch.model)
        if mask and (places := batch.model.side_by_side) > 1:
            self.shelves.setdefault(mask, _Shelf(batch.model_name, places, free=places)).free -= 1
        if batch.model.system:
            self.in_system |= _mask(batch.model.system.blocked_u)
        self.headroom = self._headroom_with(batch)
        return self.rack.name, u if mask else 0

    def _starts(self, closed: int, height_u: int) -> int:
        """A mask of each U that is free, with enough above it."""
        free = fits = ~closed & u_mask(1, self.rack.keys.height_u)
        for above in range(1, height_u):
            fits &= free >> above
        return fits

    def _at(self, mask: int) -> list[str]:
        return [name for name, held in self.held if held & mask]

    def _shared_u(self, batch: Batch) -> int:
        """The lowest U of a free place beside devices of the same model, or 0."""
        found = (_lowest_u(mask) for mask, at in self.shelves.items() if at.free and at.model_name == batch.model_name)
        return next((u for u in found if not batch.allowed_u or u in batch.allowed_u), 0)

    def _closed(self, batch: Batch) -> int:
        return self.taken | self.blocked | (0 if batch.model.system else self.in_system)

    def _headroom_with(self, batch: Batch) -> dict[str, tuple[Headroom, int]]:
        if not batch.headroom:
            return self.headroom
        return self.headroom | {h.fabric: (h, self.headroom.get(h.fabric, (h, 0))[1] + 1) for h in batch.headroom}

    def _coming(self, batch: Batch) -> Iterator[Model]:
        """The leaves that this rack must keep room for, if it takes one more such device."""
        for headroom, hosts in self._headroom_with(batch).values():
            yield from [headroom.model] * ceil(round(headroom.per_rack + hosts * headroom.per_host, 6))


def _mask(rack_units: Iterable[int]) -> int:
    return sum(1 << (u - 1) for u in set(rack_units) if 0 < u <= MAX_RACK_U)


def _lowest_u(mask: int) -> int:
    return (mask & -mask).bit_length()


def u_mask(u: int, height_u: int) -> int:
    return ((1 << height_u) - 1) << max(u - 1, 0)


def _mask_at(batch: Batch, u: int) -> int:
    return u_mask(u, batch.model.height_u)
