"""What to do about an empty cage, a wrong part and a dim lane."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cableplan.asbuilt.captures.module_content import DARK_DBM
from cableplan.asbuilt.optics.light import DIM_DB, Light
from cableplan.asbuilt.optics.planned import PlannedCages, PlannedOptics, facing, positions_in
from cableplan.asbuilt.optics.seen import SeenCages
from cableplan.asbuilt.planned import Places, Planned, PlannedLinks, PlannedPorts
from cableplan.core.errors import some
from cableplan.core.plan_tables import Cables, Ends, Fittings, Hops
from cableplan.core.tables import Arrays, Bools, arrays
from cableplan.result.lookup.plan_index import PlanIndex, distinct

_WHOLE_CABLE = 3  # from this many dim links through one cable, it is likelier at fault than their own connectors
_MOST_LEGS = 8


class OpticsFix(NamedTuple):
    fault: str
    action: str
    place: str
    otherwise: str = ""


class _Connector(NamedTuple):
    """A cable's end that a strand runs through."""

    cable: str
    end: str
    device: str
    port: str
    fiber: int


class OpticsAdvisor:
    def __init__(self, planned: Planned, optics: PlannedOptics, seen: SeenCages, light: Light) -> None:
        self.optics, self.seen, self.light = optics, seen, light
        self.port, self.link, self.cage = arrays(planned.ports), arrays(planned.links), arrays(optics.cages)
        self.devices = planned.places[Places.device].to_numpy()
        self.places: dict[str, str] = dict(zip(self.devices, planned.places[Places.place], strict=True))
        self.worst_end, self.worst_lane = light.worst()
        self.plan, self.index = planned.plan, planned.plan and PlanIndex(planned.plan)
        fittings = arrays(self.plan.fittings) if self.plan else Arrays(dict.fromkeys(Fittings.columns, np.zeros(0)))
        slots = zip(fittings[Fittings.device], fittings[Fittings.slot], fittings[Fittings.wiring], strict=True)
        self.paired_slots = {(panel, slot) for panel, slot, wiring in slots if wiring in ("straight", "inverted")}

    def absent(self, cage: int) -> OpticsFix:
        where, place = self._cage(cage)
        part, cable = self.cage[PlannedCages.part][cage], self.cage[PlannedCages.cable][cage]
        action = f"plug in {cable} at {where}" if cable else f"seat {part or 'a module'} at {where}"
        return OpticsFix(
            "absent-module", f"{action}: the cage is empty", place, "reseat or replace the one that is there"
        )

    def wrong_part(self, cage: int) -> OpticsFix:
        where, place = self._cage(cage)
        part, cable = self.cage[PlannedCages.part][cage], self.cage[PlannedCages.cable][cage]
        is_number = self.seen.part[cage] and not self.seen.is_inner_number[cage]
        found = self.seen.part[cage] if is_number else self.seen.product[cage].replace(";", ", ")
        action = f"replace {cable or f'the module at {where}'} with {part}: it is {found}"
        return OpticsFix("wrong-part", action, place, "if that part is meant to stay, record it on the site sheet")

    def dim(self, links: Sequence[int], is_measured: Bools) -> dict[int, OpticsFix]:
        """One fix for all the links that a cable has dimmed, and one for each of the others."""
        in_fiber = [link for link in links if not self.light.is_sent_weak[self._worst(link)]]
        dimmed = Counter(cable for link in in_fiber for cable in self._cables(link))
        suspects = {cable for cable, count in dimmed.items() if count >= _WHOLE_CABLE and self.plan}
        measured_links = np.flatnonzero(is_measured).tolist() if suspects else []
        measured = Counter(cable for link in measured_links for cable in self._cables(link))
        # A link blames the suspect that has the most dim links, and of equals the one with the fewest good ones.
        by_cable: dict[str, list[int]] = {}
        for link in in_fiber:
            if shared := [cable for cable in self._cables(link) if cable in suspects]:
                by_cable.setdefault(max(shared, key=lambda c: (dimmed[c], -measured[c])), []).append(link)
        fixes: dict[int, OpticsFix] = {}
        for cable, own in by_cable.items():
            if len(own) >= _WHOLE_CABLE:
                fixes |= dict.fromkeys(own, self._dim_cable(cable, own, measured[cable]))
        return fixes | {link: self._dim_lane(link) for link in links if link not in fixes}

    def _worst(self, link: int) -> tuple[int, int, int]:
        """Where its dimmest lane is in the arrays of Light."""
        return int(self.worst_end[link]), link, int(self.worst_lane[link])

    def _cables(self, link: int) -> list[str]:
        return [cable for cable in self.link[PlannedLinks.cable][link].split(";") if cable]

    def _where(self, device: str, port: str) -> str:
        return f"{place}, {port} ({device})" if (place := self.places[device]) else f"{device}, {port}"

    def _cage(self, cage: int) -> tuple[str, str]:
        """In words, and its rack and unit alone."""
        port = self.cage[PlannedCages.port][cage]
        device = self.devices[self.port[PlannedPorts.device][port]]
        return self._where(device, f"cage {self.port[PlannedPorts.cage][port]}"), self.places[device]

    def _end(self, link: int, end: int) -> tuple[str, str]:
        port = self.link[(PlannedLinks.a, PlannedLinks.z)[end]][link]
        device = self.devices[self.port[PlannedPorts.device][port]]
        return self._where(device, f"port {self.port[PlannedPorts.label][port]}"), self.places[device]

    def _dim_lane(self, link: int) -> OpticsFix:
        end, _, lane = at = self._worst(link)
        (here, place), (there, far_place) = self._end(link, end), self._end(link, 1 - end)
        in_module = self.optics.lanes[end][link, lane]
        named = f"lane {lane + 1}" + f" (the module's {in_module + 1})" * bool(in_module != lane)
        more = int(self.light.is_dim[:, link].sum()) - 1
        symptom = f"{named} at {here} {self._symptom(at)}"
        if more:
            symptom += f", and {more} more {'is' if more == 1 else 'are'} dim"
        cables = ", ".join(self._cables(link)) or "the cable"
        connectors = self._connectors(link, end, lane)
        if self.plan and not connectors:
            return OpticsFix("dim-lane", f"reseat {cables}, or else replace it: {symptom}", place)
        if self.light.is_sent_weak[at]:
            sent = "no light" if self.light.sent_dbm[at] <= DARK_DBM else f"only {self.light.sent_dbm[at]:.1f} dBm"
            action = f"replace the module at {there}, which sends {sent}: {symptom}"
            return OpticsFix("weak-module", action, far_place, "first check that its port is enabled")
        steps = [
            f"({n}) {one.cable} end {one.end}, fiber {one.fiber}, at {self._where(one.device, f'port {one.port}')}"
            for n, one in enumerate(connectors, 1)
        ]
        work = f"in this order: {'; '.join(steps)}" if steps else f"both ends of {cables}"
        return OpticsFix(
            "dim-lane", f"{symptom}; inspect and clean {work}", place, f"replace {cables} or the module at {there}"
        )

    def _symptom(self, at: tuple[int, int, int]) -> str:
        light = self.light
        if light.rx_dbm[at] <= DARK_DBM:
            return "gets no light"
        if light.over_plan_db[at] >= DIM_DB:
            reason = f"{light.over_plan_db[at]:.1f} dB more loss than planned"
        elif light.rx_dbm[at] < light.low_dbm[at]:
            reason = f"under the module's warning level of {light.low_dbm[at]:.1f}"
        else:
            reason = f"{light.under_siblings_db[at]:.1f} dB under its other lanes"
        return f"gets {light.rx_dbm[at]:.1f} dBm, {reason}"

    def _dim_cable(self, cable: str, links: list[int], measured: int) -> OpticsFix:
        assert self.plan and self.index
        kind = self.plan.cables[Cables.kind][self.plan.cables[Cables.cable] == cable].item()
        noun = "trunk" if kind == "trunk" else "cable"
        hop, end = self.index.hops_through[cable], self.index.ends_of[cable]
        is_dim = np.isin(hop[Hops.link], self.link[PlannedLinks.link][links])
        sides = [distinct(hop[side][is_dim]) for side in (Hops.from_end, Hops.to_end)]
        devices = [distinct(end[Ends.device][np.isin(end[Ends.end], legs)]) for legs in sides]
        work = [
            f"{some(legs, _MOST_LEGS)} at {some(f'{self.places[name]} ({name})' for name in names)}"
            for legs, names in zip(sides, devices, strict=True)
        ]
        action = (
            f"inspect {noun} {cable}: {len(links)} of its {measured} measured links are dim. Look for a bend or a "
            f"crushed spot, then clean {work[0]}, and {work[1]}"
        )
        return OpticsFix(f"dim-{noun}", action, self.places[devices[0][0]], f"test {cable}, and replace it if it fails")

    def _connectors(self, link: int, receiver: int, lane: int) -> list[_Connector]:
        """From the receiver back to the sender. There are none for a link that is not on fiber, or has no plan."""
        if not self.index or (path := self.optics.path[link, lane]) < 0:
            return []
        hop = self.index.hops_of[self.link[PlannedLinks.link][link]]
        hop = hop.at(hop[Hops.path] == path)
        hop = hop.at(np.argsort(hop[Hops.step]))
        from_a = list(self._strand(hop, int(self.optics.strand[link, lane]), is_toward_a=receiver == 0))
        return from_a[::-1] if receiver else from_a

    def _strand(self, hop: Arrays, strand: int, is_toward_a: bool) -> Iterator[_Connector]:
        assert self.index
        for step, cable in enumerate(hop[Hops.cable]):
            ends = self.index.ends_of[cable]
            for name, positions in ((Hops.from_end, Hops.from_positions), (Hops.to_end, Hops.to_positions)):
                end = {key: values[0] for key, values in ends.at(ends[Ends.end] == hop[name][step]).items()}
                fiber, is_rear = positions_in(hop[positions][step])[strand], end[Ends.receptacle] == "rear"
                # The plan traces the light from A. That toward A is on the facing fiber or, behind a cassette that
                # takes its fibers pair by pair, on the next one.
                if is_toward_a and is_rear and (end[Ends.device], end[Ends.cage]) in self.paired_slots:
                    fiber += 1 if fiber % 2 else -1
                elif is_toward_a:
                    fiber = facing(self.optics.connectors[end[Ends.connector]], fiber)
                yield _Connector(cable, end[Ends.end], end[Ends.device], end[Ends.label] + " rear" * is_rear, fiber)
