"""Where the devices are now, and where switches may stand."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from cableplan.core.plan_tables import Devices, Power
from cableplan.core.rows import index_of
from cableplan.core.tables import Floats, Ints, arrays
from cableplan.core.units import RACK_UNIT_M
from cableplan.floor.lengths import port_heights
from cableplan.floor.rack_space import u_mask
from cableplan.planner.cabling.panel_lengths import LinkLengths
from cableplan.result.plan import Plan


@dataclass
class _RackRoom:
    """What is left of one rack."""

    closed: int  # a mask of its rack units
    switches: float
    watts: float


class Occupancy:
    """The racks as they are filled now. Devices are rows of the layout's table."""

    def __init__(self, link_lengths: LinkLengths, plan: Plan, barred: Collection[str]) -> None:
        """No switch may come to a rack that is `barred`."""
        self.design, self.racks = link_lengths.design, link_lengths.layout.racks
        self.has_trays_below = any(tray.keys.height < 0 for tray in link_lengths.layout.trays)
        device, names = arrays(link_lengths.layout.devices), [rack.name for rack in self.racks]
        self.rack, self.u = index_of(names, device[Devices.rack]), device[Devices.u].copy()
        self.height = device[Devices.height_u]
        self._port_m = port_heights(self.racks, self.rack, self.u, self.height)
        total = plan.power[Power.total_max_w].fillna(plan.power[Power.optics_max_w]).to_numpy()
        self.watts = total[index_of(plan.power[Power.device], device[Devices.device])]
        own = np.array([self.design.catalog.models[model].known_w for model in device[Devices.model]])
        # The layout has counted the devices themselves against each rack, but not their optics.
        optics = np.bincount(self.rack, self.watts - own, len(names))
        self.is_barred = np.isin(names, list(barred))
        self.rooms = []
        for number, rack in enumerate(self.racks):
            space, keys = link_lengths.layout.spaces[rack.name], rack.keys
            switches = np.inf if keys.max_switches is None else keys.max_switches - space.switches
            watts = (keys.power_kw or np.inf) * 1000 - space.watts - optics[number]
            # A rack that has no panels yet may get some with the switch, unless those units are its last.
            has_more = keys.height_u - space.closed.bit_count() > len(space.panel_zone)
            for_panels = sum(u_mask(u, 1) for u in space.panel_zone) * has_more
            self.rooms.append(_RackRoom(space.closed | for_panels, switches, watts))

    def lift(self, device: int) -> None:
        self._change(device, 1)

    def set_down(self, device: int, rack: int, u: int) -> None:
        raised = self.racks[rack].keys.base - self.racks[self.rack[device]].keys.base
        self._port_m[device] += raised + (u - self.u[device]) * RACK_UNIT_M
        self.rack[device], self.u[device] = rack, u
        self._change(device, -1)

    def _change(self, device: int, sign: int) -> None:
        room, mask = self.rooms[self.rack[device]], self.mask(device, self.u[device])
        room.closed = room.closed & ~mask if sign > 0 else room.closed | mask
        room.switches += sign
        room.watts += sign * self.watts[device]

    def mask(self, device: int, u: int) -> int:
        return u_mask(int(u), int(self.height[device]))

    def fits(self, device: int, rack: int, u: int) -> bool:
        room = self.rooms[rack]
        is_free = (
            not room.closed & self.mask(device, u) and u + self.height[device] - 1 <= self.racks[rack].keys.height_u
        )
        return bool(is_free and room.switches >= 1 and room.watts >= self.watts[device] and not self.is_barred[rack])

    def positions(self, racks: Ints, movers: Ints) -> Ints:
        """The rack, lowest U and height of each place worth trying: near the tray, or near what stays."""
        for device in movers.tolist():
            self.lift(device)
        found = {(int(self.rack[n]), int(self.u[n]), int(self.height[n])) for n in movers.tolist()}
        for height in np.unique(self.height[movers]).tolist():
            alike = movers[self.height[movers] == height]
            lightest = int(alike[self.watts[alike].argmin()])
            found.update((rack, u, height) for rack in racks.tolist() for u in self._starts(lightest, rack, len(alike)))
        for device in movers.tolist():
            self.set_down(device, self.rack[device], self.u[device])
        return np.array(sorted(found)).T

    def _starts(self, device: int, rack: int, most: int) -> Iterator[int]:
        """The lowest U of up to `most` places from the top down, and of as many from the bottom up.

        The bottom is only worth trying if something stays in the rack, or the trays are under the floor.
        """
        room, height, top = self.rooms[rack], int(self.height[device]), self.racks[rack].keys.height_u
        count = int(min(most, room.switches, room.watts // max(self.watts[device], 1) if room.watts < np.inf else most))
        tries_bottom = bool(room.closed or self.has_trays_below)
        for starts in (range(top - height + 1, 0, -1), range(1, top + 1))[: 1 + tries_bottom]:
            taken, found = 0, 0
            for u in starts:
                if found < count and not taken & self.mask(device, u) and self.fits(device, rack, u):
                    taken, found = taken | self.mask(device, u), found + 1
                    yield u

    def ends(self, devices: Ints, at_rear: Ints) -> tuple[Ints, Floats]:
        """The rack side and the height above the floor of some devices' ports."""
        return 2 * self.rack[devices] + at_rear, self._port_m[devices]
