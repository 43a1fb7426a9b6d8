"""The floor that is assumed when a design gives none: compact, with the network racks mid-row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import sqrt

from cableplan.catalog.library import Catalog
from cableplan.catalog.models import Model
from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.codes import FloorCode
from cableplan.core.directions import Front
from cableplan.core.errors import refusal
from cableplan.core.findings import Finding
from cableplan.core.limits import MAX_RACKS
from cableplan.design.batches import Batch
from cableplan.design.floor_plan import Rack
from cableplan.design.resolved import Design
from cableplan.floor.placement import Places
from cableplan.floor.rack_space import PanelUnits, RackSpace

POWER_KW = 45
AISLE_M = 1.2
_FRONTS: tuple[Front, Front] = ("-y", "+y")


class AssumedFloor:
    """Starts with the racks that the design names, and grows as devices need more."""

    def __init__(self, design: Design, batches: Sequence[Batch], pins: BaselinePins, panel_units: PanelUnits) -> None:
        self.stated = design.keys.floor.rack
        self.limited = self.stated.model_copy(update={"power_kw": self.stated.power_kw or POWER_KW})
        self.panel_units = panel_units
        self.spaces: dict[str, RackSpace] = {}
        self.issued = pins.racks
        self.catalog = design.catalog
        self._added_w: dict[int, float] = {}  # by the id of a model
        for batch in batches:
            # A rack that somebody has already filled has a limit that is not known here.
            for rack in (position.rack for position in batch.positions.values() if position.u or position.is_listed):
                self._add(rack, batch, is_limited=False)
            for rack in (pins.places[name][0] for name in batch.names if name in pins.places):
                self._add(rack, batch)
        for rack in (*panel_units.named, *pins.racks):
            self._add(rack, batches[0])

    def add_named(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            for rack in (*(position.rack for position in batch.positions.values()), *(batch.racks or ())):
                self._add(rack, batch)

    def added_w(self, model: Model) -> float:
        """The room that a rack keeps for a device's cards and optics, which are only chosen once it has its place."""
        if id(model) not in self._added_w:
            self._added_w[id(model)] = _most_added_w(model, self.catalog)
        return self._added_w[id(model)]

    def racks_for(self, batch: Batch, places: Places) -> Iterator[RackSpace]:
        """The issued racks of the batch's kind and the last of the others, then new ones while they are filled."""
        prefix = "R" if batch.role == "host" else "N"
        alike = [
            name
            for name, space in self.spaces.items()
            if name.startswith(prefix)
            and (bool(space.in_system) == bool(batch.model.system) if space.roles else name in self.issued)
        ]
        with_room = [name for name in alike if name in self.issued or name == alike[-1]]
        for name in with_room if batch.model.height_u else list(self.spaces):
            if batch.model.height_u and not self.spaces[name].roles:
                self.spaces[name] = self._empty(name, batch)  # its limit depends on what it is for
            yield self.spaces[name]
        for name in (f"{prefix}{number:02}" for number in count(1)):
            if name not in self.spaces:
                # An issued floor has the room that it was to keep for omitted devices.
                if self.issued and all(device in places for device in batch.devices):
                    return
                self._add(name, batch)
                yield self.spaces[name]
                if not self.spaces[name].roles:
                    return  # What does not fit an empty rack fits none.

    def lay_out(self) -> list[Rack]:
        """Rows in back-to-back pairs, about as long as the floor is deep."""
        width, pitch = self.stated.width, self.stated.depth + AISLE_M
        issued = self._issued_cells(width, pitch)
        new = [space for name, space in self.spaces.items() if name not in issued]
        # Racks that an issued plan lacks go in more rows that are no longer than its own, so that no tray moves.
        longest, first_row = (max((cell[axis] + 1 for cell in issued.values()), default=0) for axis in (0, 1))
        row_count = -(-len(new) // longest) if issued else round(sqrt(len(new) * width / pitch))
        rows = _rows(new, max(row_count, 1))
        if issued:
            in_order = [rack for row in rows for rack in row]
            rows = [in_order[start : start + longest] for start in range(0, len(in_order), longest)]
        longest = longest or max(map(len, rows))
        cells = issued | {
            rack.name: ((longest - len(row)) // 2 + n, index)  # a short row is centered
            for index, row in enumerate(rows, first_row)
            for n, rack in enumerate(row)
        }
        return [
            replace(self.spaces[name].rack, x=round(n * width, 4), y=round(row * pitch, 4), front=_FRONTS[row % 2])
            for name, (n, row) in cells.items()
        ]

    def _issued_cells(self, width: float, pitch: float) -> dict[str, tuple[int, int]]:
        """The column and row of each issued rack. Empty if they are off the grid, as racks have changed size."""
        cells = {}
        for name, (x, y) in self.issued.items():
            column, row = cells[name] = round(x / width), round(y / pitch)
            if abs(column * width - x) + abs(row * pitch - y) > 0.001:
                return {}
        return cells

    def finding(self) -> Finding:
        limits = {space.rack.keys.power_kw for space in self.spaces.values()}
        limit = f" of at most {self.limited.power_kw:g} kW" * (limits == {self.limited.power_kw})
        message = (
            f"The design gives no floor, so lengths, media and watts rest on an assumed one: "
            f"{len(self.spaces)} racks{limit}, with the network racks mid-row. Add `floor.rows` before ordering."
        )
        return Finding(FloorCode.ASSUMED_FLOOR, "floor", message)

    def _add(self, name: str, batch: Batch, is_limited: bool = True) -> None:
        if name and name not in self.spaces:
            if len(self.spaces) >= MAX_RACKS:
                raise refusal(batch.place, f"needs over {MAX_RACKS:,} racks, the limit; plan the floor in parts")
            self.spaces[name] = self._empty(name, batch, is_limited)

    def _empty(self, name: str, batch: Batch, is_limited: bool = True) -> RackSpace:
        keys = self.limited if is_limited and not batch.model.system else self.stated
        return self.panel_units.space(Rack(name, keys))


def _most_added_w(model: Model, catalog: Catalog) -> float:
    """With a card in every slot, and in every cage the hottest plug that has no more lanes and no faster ones."""
    # A typical draw that stands in for `max_w` counts only here, where it adds a rack and cannot refuse a design.
    total = model.known_w if model.max_w is None else 0.0
    for cages in model.cage_sets(catalog.models).values():
        group = cages.group
        total += len(cages.slots) * catalog.models[cages.card].known_w if cages.card else 0
        if not model.includes_optics and group.form not in ("", "RJ45"):  # those take no module
            fastest = max(group.lane_gbps)
            usable = (plug for plug in catalog.plugs if plug.lanes <= group.lanes and plug.lane_gbps <= fastest)
            hottest = max((plug.max_w or 0 for plug in usable), default=0)
            total += len(cages.slots) * sum(min(hottest, limit or hottest) for limit in group.watt_limits())
    return total


def _rows(spaces: Sequence[RackSpace], row_count: int) -> list[list[Rack]]:
    """The racks of each role are spread evenly over the rows in their order, which keeps leaves near their hosts."""
    by_role: dict[str, list[Rack]] = defaultdict(list)
    for space in spaces:
        by_role[space.roles[0] if space.roles else "host"].append(space.rack)
    hosts: list[list[Rack]] = [[] for _ in range(row_count)]
    network: list[list[Rack]] = [[] for _ in range(row_count)]
    for role, racks in by_role.items():
        for n, rack in enumerate(racks):
            (hosts if role == "host" else network)[int((n + 0.5) / len(racks) * row_count)].append(rack)
    return [[*h[: len(h) // 2], *n, *h[len(h) // 2 :]] for h, n in zip(hosts, network, strict=True)]
