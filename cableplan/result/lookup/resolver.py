"""Turning what a person types or scans into the things of a plan that it may mean.

The readings come in this order. Those that are spelled exactly stand before all that are spelled loosely.

1. a cable's tag
2. an id: C000412, L000412 and C000412-A; loosely also c412, C-412 and 412
3. a port: by a label's place (N01-47:21), then by its device (`leaf-01:21`, `dgx052 port ibp192s0`)
4. a device: by its place (A13-25, `A13 U26`), then by its name, with or without a domain; loosely also dgx52
5. a rack: A13, or `rack A13`

The report's page reads a text in the same way, in outputs/report/scripts/resolver.js. Change both together.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property

from cableplan.core.errors import Place, refusal, suggest
from cableplan.core.plan_tables import Cables, Devices, Ends, Hops, Links, Racks
from cableplan.core.rows import ColumnLike, each
from cableplan.core.tables import Bools, arrays
from cableplan.result.lookup.device_names import DeviceNames
from cableplan.result.lookup.plan_index import PlanIndex, RowsBy, distinct
from cableplan.result.lookup.port_readings import port_choices, port_readings
from cableplan.result.lookup.reading import KINDS, Kind, Reading
from cableplan.result.plan import Plan

_LONGEST = 300  # characters; no name is near it
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_ID = re.compile(r"(?i)(?:(c|l|cable|link)[ #_-]*|#)?(\d{1,9})(?:[ /:._-]+(?:(?:end|leg) )?([AZ]\d{0,3}))?")
_PLACE = re.compile(r"(?i)(?:rack )?(.+?)(?:-U?|,? U ?)(\d{1,3})")
_LEGS = re.compile(r"( \+\d+)?, \d+ legs$")  # how the label on a breakout's head sums up its far ends
_EXAMPLES: dict[Kind, str] = {
    "cable": "a cable such as C000001",
    "link": "a link such as L000001",
    "port": "DEVICE:PORT",
    "device": "a device",
    "rack": "a rack",
}


class Resolver:
    """Make one for a plan and keep it: the first look-up of each kind builds an index."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.index = plan, PlanIndex(plan)
        self._device = arrays(plan.devices)

    def find(self, written: str, kinds: Collection[Kind] = KINDS) -> list[Reading]:
        """Every reading of these kinds, the best first. There may be none."""
        text = _cleaned(written)
        found = [*self._tagged(text), *self._identified(text)]
        found += self._ports(text) if "port" in kinds else []
        found += map(self._with_cabling, self._devices(_LEGS.sub("", text))) if "device" in kinds else []
        found += map(self._with_cabling, self._racks(_LEGS.sub("", text))) if "rack" in kinds else []
        best: dict[tuple[Kind, str], Reading] = {}
        for reading in sorted(found, key=lambda reading: not reading.is_exact):
            best.setdefault((reading.kind, reading.name), reading)
        return [reading for reading in best.values() if reading.kind in kinds]

    def one(self, written: str, kinds: Collection[Kind], place: Place) -> Reading:
        """For input that is acted on. A text that means nothing, or two things equally well, is refused at `place`."""
        readings = _best(self.find(written, kinds))
        if not readings:
            raise refusal(place, self.why_not(written, kinds))
        if len(readings) > 1:
            both = " or ".join(f"{reading.name} ({reading.meaning})" for reading in readings[:4])
            raise refusal(place, f'"{_cleaned(written)}" could be {both}; write the one that you mean')
        return readings[0]

    def are_tags(self, written: ColumnLike) -> Bools:
        """A tag may look like the id of another cable, so a bulk look-up by id must leave these to `find`."""
        return each(written, lambda text: text.casefold() in self._tags, bool)

    def device_in(self, written: str) -> Reading | None:
        """The device that a text begins with, even if it has no such port."""
        return next((device for device, _ in self._devices_with_ports(_cleaned(written))), None)

    def why_not(self, written: str, kinds: Collection[Kind] = KINDS) -> str:
        """The cause and the remedy, for a text with no reading."""
        text = _cleaned(written)
        *others, last = (_EXAMPLES[kind] for kind in kinds)
        wanted = f"{', '.join(others)}{',' * (len(others) > 1)} or {last}" if others else last
        if other := next(iter(self.find(text)), None):
            return f"{other.name} is a {other.kind}; give {wanted}".replace("DEVICE:", f"{other.device or 'DEVICE'}:")
        if id_parts := _id_parts(text):
            return self._why_no_id(*id_parts)
        for device, port in self._devices_with_ports(text):
            return f'{device.name} has no port "{port}"; {suggest(port, port_choices(self.index, device.name))}'
        names = self._device[Devices.device]
        if ":" in text:
            name = text.partition(":")[0].strip()
            return f'the plan has no device "{name}"; {suggest(name, names, "tables/devices.csv lists them")}'
        known = [*names, *self.plan.racks[Racks.rack], *distinct(self.plan.cables[Cables.tag])]
        return f'the plan has no "{text}"; {suggest(text, known, f"give {wanted}")}'

    def _why_no_id(self, name: str, end: str) -> str:
        noun, ids = (
            ("cable", self.plan.cables[Cables.cable]) if name[0] == "C" else ("link", self.plan.links[Links.link])
        )
        if (ids == name).any():
            return f"{name} has no end {end}; {suggest(end, self.index.ends_of[name][Ends.end], 'leave it out')}"
        manifest = self.plan.manifest
        if manifest.revision > 1 and not manifest.phase and 0 < int(name[1:]) < manifest.next_ids[noun]:
            return (
                f"{name} is an id of an earlier revision, and that {noun} has been removed or has a new id; "
                "`cableplan diff` with the earlier plan says which"
            )
        held = f"its {noun}s run from {ids.min()} to {ids.max()}" if len(ids) else f"it has no {noun}s"
        return f"the plan has no {noun} {name}; {held}"

    @cached_property
    def _tags(self) -> dict[str, list[str]]:
        tags, cables = defaultdict(list), self.plan.cables[self.plan.cables[Cables.tag] != ""]
        for tag, cable in zip(cables[Cables.tag], cables[Cables.cable], strict=True):
            for own in distinct([tag, *tag.split(";")]):  # the legs of one cable may each have a tag
                tags[_cleaned(own).casefold()].append(cable)
        return dict(tags)

    def _tagged(self, text: str) -> list[Reading]:
        return [self._cable(cable)._replace(how="tag") for cable in self._tags.get(text.casefold(), ())]

    def _cable(self, name: str) -> Reading:
        return Reading("cable", name, "id", (name,), distinct(self.index.hops_through[name][Hops.link]))

    @cached_property
    def _links(self) -> RowsBy:
        return RowsBy(arrays(self.plan.links[[Links.link]]), Links.link)

    def _identified(self, text: str) -> list[Reading]:
        name, end = _id_parts(text) or ("", "")
        is_exact = text.upper().startswith(name)
        if name[:1] == "L" and name in self._links and end in ("", "A", "Z"):
            return [
                Reading("link", name, "id", distinct(self.index.hops_of[name][Hops.cable]), (name,), is_exact=is_exact)
            ]
        if name[:1] != "C" or name not in self.index.ends_of:
            return []
        cable = self._cable(name)._replace(is_exact=is_exact)
        if end in self.index.ends_of[name][Ends.end].tolist():
            return [cable._replace(ends=(end,), links=self.index.links_through([name], [end]))]
        return [cable] if end in ("", "A", "Z") else []

    def _ports(self, text: str) -> list[Reading]:
        found = []
        for device, port in self._devices_with_ports(text):
            # The labels of a device that takes no rack unit print its name as its place.
            is_place = device.how == "place" or device.name in self._unitless
            for spelling in distinct([port, re.sub(r"(?i)^(port|cage|interface) ", "", port)]):
                if readings := port_readings(self.index, device.name, spelling, is_place):
                    found += [reading._replace(is_exact=device.is_exact) for reading in readings]
                    break
        return found

    def _devices_with_ports(self, text: str) -> Iterator[tuple[Reading, str]]:
        """Names of devices and ports may hold colons and spaces too, so each is tried in turn, the last first."""
        for mark in reversed(list(re.finditer(r" ?: ?|,? ", text))):
            for device in self._devices(text[: mark.start()]):
                yield device, text[mark.end() :]

    def _devices(self, text: str) -> list[Reading]:
        return [*self._placed(text), *self._named(text)]

    def _with_cabling(self, reading: Reading) -> Reading:
        """A device or rack, with all that is plugged in there."""
        devices = [reading.device] if reading.device else self._in_rack[reading.name][Devices.device].tolist()
        ends = [self.index.ends_at[device] for device in devices]
        cables, legs = ([value for end in ends for value in end[column]] for column in (Ends.cable, Ends.end))
        return reading._replace(cables=distinct(cables), links=self.index.links_through(cables, legs))

    @cached_property
    def _unitless(self) -> set[str]:
        return set(self._device[Devices.device][self._device[Devices.u] == 0])

    @cached_property
    def _in_rack(self) -> RowsBy:
        return RowsBy(self._device, Devices.rack)

    def _placed(self, text: str) -> list[Reading]:
        """A label names a device's lowest unit. Any other unit that it takes is a loose spelling."""
        written = _PLACE.fullmatch(text)
        if not written or written[1].casefold() not in self._rack_names:
            return []
        device, u = self._in_rack[self._rack_names[written[1].casefold()]], int(written[2])
        lowest = device[Devices.u]
        here = (lowest > 0) & (lowest <= u) & (u < lowest + device[Devices.height_u])
        return [
            Reading("device", name, "place", device=name, is_exact=bool(first == u))
            for name, first in zip(device[Devices.device][here], lowest[here], strict=True)
        ]

    @cached_property
    def _host_names(self) -> DeviceNames:
        return DeviceNames(self._device[Devices.device], {})

    @cached_property
    def _unpadded_names(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self._device[Devices.device]:
            names[_unpadded(name)].append(name)
        return dict(names)

    def _named(self, text: str) -> list[Reading]:
        row = self._host_names.find(text)
        name = self._device[Devices.device][row] if row >= 0 else ""
        could_have_domain = not re.search(r"\..*[ :]", text)  # else a port follows it
        if name and (could_have_domain or name.casefold() == text.casefold()):
            return [Reading("device", name, "name", device=name)]
        stems = [text, text.partition(".")[0]] if could_have_domain else [text]
        names = next(filter(None, (self._unpadded_names.get(_unpadded(stem)) for stem in stems)), [])
        return [Reading("device", name, "name", device=name, is_exact=False) for name in names]

    @cached_property
    def _rack_names(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.plan.racks[Racks.rack]}

    def _racks(self, text: str) -> list[Reading]:
        spellings = [text.casefold(), text.casefold().removeprefix("rack ")]
        exact = [self._rack_names[spelling] for spelling in spellings if spelling in self._rack_names]
        names = exact[:1] or [name for name in self._rack_names.values() if _unpadded(name) == _unpadded(spellings[1])]
        return [Reading("rack", name, "name", is_exact=bool(exact)) for name in names]


def _cleaned(written: str) -> str:
    return " ".join(written[:_LONGEST].split()).strip(_QUOTES + " ")


def _unpadded(name: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", name.casefold())


def _id_parts(text: str) -> tuple[str, str] | None:
    """The id as the plan would spell it, and the end that follows it. A bare number is a cable."""
    written = _ID.fullmatch(re.sub(r"(?i)^(cable|link) (?=[CL])", "", text))
    return written and (f"{(written[1] or 'C')[0].upper()}{int(written[2]):06}", (written[3] or "").upper())


def _best(readings: list[Reading]) -> list[Reading]:
    return [reading for reading in readings if reading.is_exact == readings[0].is_exact]
