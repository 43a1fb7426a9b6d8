"""Finding what a row of the `site` sheet names: in the baseline, on the floor, or in the catalog."""

from collections.abc import Iterator
from contextlib import suppress

from cableplan.catalog.forms import SPAN_PREFIX
from cableplan.catalog.library import find
from cableplan.catalog.parts import Cable, Module, Trunk
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.core.errors import InputError, Place, refusal, some, suggest
from cableplan.core.plan_tables import Cables, Devices, Modules, Segments
from cableplan.core.site_pins import SIDES
from cableplan.core.tables import arrays
from cableplan.design.resolved import Design
from cableplan.media.pinned_parts import Named, PartNames
from cableplan.planner.site.events import Event
from cableplan.result.lookup.reading import Reading
from cableplan.result.lookup.resolver import Resolver
from cableplan.result.plan import Plan
from cableplan.result.ports import Ports


class Subjects:
    """Each method raises InputError, at the row's cell, for a name that means nothing or the wrong kind of thing."""

    def __init__(self, design: Design, baseline: Plan) -> None:
        self.design, self.baseline, self.resolver = design, baseline, Resolver(baseline)
        self.parts = PartNames(design.catalog)

    def resolved(self, row: Event) -> Event:
        return {
            "dead-port": self._dead_port,
            "dead-cage": self._dead_cage,
            "port": self._plugged,
            "blocked-tray": self._blocked_tray,
            "part": self._part,
            "length": self._measured,
            "equivalent": self._equivalent,
        }[row.event](row)

    def meanings(self, row: Event) -> Iterator[tuple[str, str, str]]:
        """The `Event.about` of each kind of thing that the row's subject could be."""
        for resolve in (self._dead_port, self._dead_cage, self._blocked_tray, self._measured):
            with suppress(InputError):
                yield resolve(row).about
        with suppress(InputError):
            yield "", "", _spelled(self._named(row.subject, row.subject_cell))

    def has_link(self, device: str, port: str) -> bool:
        links = self.baseline.links
        return any(((links[at] == device) & (links[name] == port)).any() for at, name in SIDES)

    def _dead_port(self, row: Event) -> Event:
        found = self._port(row.subject, row.subject_cell)
        (name,), models = found.ports, self.baseline.manifest.models
        ports = self.resolver.index.ports_at[found.device]
        port = {column: values[ports[Ports.port] == name][0] for column, values in ports.items()}
        group = models[self._device(found.device)[Devices.model]].cage_sets(models)[port[Ports.group]].group
        mode = next(mode for mode in group.resolved_modes if str(mode) == port[Ports.mode])
        lanes = ";".join(map(str, mode.lanes_of(port[Ports.port_index])))
        return row._replace(device=found.device, cage=found.cage, name=name, lanes=lanes)

    def _dead_cage(self, row: Event) -> Event:
        found = self._cage(row)
        return row._replace(device=found.device, cage=found.cage)

    def _plugged(self, row: Event) -> Event:
        found = self._port(row.subject, row.subject_cell)
        with_device = bool(self.resolver.device_in(row.value))
        target = self._port(row.value if with_device else f"{found.device}:{row.value}", row.value_cell)
        if target.device != found.device:
            message = f"is on {target.device}; give a port of {found.device}, or have the cable plugged in as planned"
            raise refusal(row.value_cell, message)
        if target.ports == found.ports:
            raise refusal(row.value_cell, "is the subject's own port; give the one where its link was plugged in")
        return row._replace(device=found.device, cage=found.cage, name=found.ports[0], to=target.ports[0])

    def _blocked_tray(self, row: Event) -> Event:
        trays = list(dict.fromkeys(self.baseline.segments[Segments.tray]))
        name = row.subject if row.subject in trays else find(row.subject, trays)
        if not name:
            raise refusal(row.subject_cell, f'the baseline has no tray "{row.subject}"; {suggest(row.subject, trays)}')
        return row._replace(name=name)

    def _measured(self, row: Event) -> Event:
        return row._replace(name=self._cable(row))

    def _part(self, row: Event) -> Event:
        named = self._named(row.value, row.value_cell)
        name = _spelled(named)
        if isinstance(named.part, Module) or (isinstance(named.part, PortAdapter) and named.part.is_module):
            found, modules = self._cage(row), self.baseline.modules
            if not ((modules[Modules.device] == found.device) & (modules[Modules.cage] == found.cage)).any():
                raise refusal(row.subject_cell, f"{found.name} holds no module; name a cage that does")
            return row._replace(device=found.device, cage=found.cage, to=name)
        if not isinstance(named.part, Cable):
            raise refusal(row.value_cell, f"{name} is no cable or module; to buy it instead, use `equivalent`")
        cable, cables = self._cable(row), self.baseline.cables
        issued = cables[cables[Cables.cable] == cable].iloc[0]
        if (issued[Cables.kind] == "trunk") != isinstance(named.part, Trunk):
            raise refusal(row.value_cell, f"only one of {cable} and {name} is a trunk; correct either")
        if not named.sold:
            sold = named.part.at_least(issued[Cables.length_m]) or named.part.sold[-1]
            example = _spelled(named._replace(sold=sold))
            raise refusal(row.value_cell, f"{name} is a family; give the part that was installed, such as {example}")
        return row._replace(name=cable, to=name, replaced=cable)

    def _equivalent(self, row: Event) -> Event:
        old, new = self._named(row.subject, row.subject_cell), self._named(row.value, row.value_cell)
        name, to = _spelled(old), _spelled(new)
        if type(old.part) is not type(new.part):
            kinds = [type(each.part).__name__.lower() for each in (old, new)]
            raise refusal(row.value_cell, f"{name} is a {kinds[0]} and {to} a {kinds[1]}; name a {kinds[0]}")
        if name == to:
            raise refusal(row.value_cell, "is the subject itself; give the part to buy in its place")
        replaced = dict.fromkeys(
            record.name
            for record in self.baseline.manifest.parts
            for issued in self.parts.named(record.name)
            if issued.part.name == old.part.name and old.sold in (None, issued.sold)
        )
        return row._replace(name=name, to=to, replaced=";".join(replaced))

    def _named(self, written: str, cell: Place) -> Named:
        if found := self.parts.named(written):
            return found[0]
        catalog = self.design.catalog
        if find(written, catalog.models):
            raise refusal(cell, f"{written} is a model; for another device or card, change the design")
        names = [*(part.name for part in catalog.parts), *(s.part for cable in catalog.cables for s in cable.sold)]
        remedy = suggest(written, names, "describe it in `parts.catalogs`")
        raise refusal(cell, f'no catalog has a part "{written}"; {remedy}')

    def _port(self, written: str, cell: Place) -> Reading:
        found = self._on_a_device(self.resolver.one(written, ["port"], cell), cell)
        if len(found.ports) != 1:
            message = f"{found.name} has the ports {some(found.ports)}; name one, or for a whole cage use `dead-cage`"
            raise refusal(cell, message)
        return found

    def _cage(self, row: Event) -> Reading:
        """A number is that of a cage here, even on a switch that also numbers its ports straight through."""
        readings = [each for each in self.resolver.find(row.subject, ["port"]) if each.how != "number"]
        is_plain = len({(each.device, each.cage) for each in readings}) == 1
        found = readings[0] if is_plain else self.resolver.one(row.subject, ["port"], row.subject_cell)
        return self._on_a_device(found, row.subject_cell)

    def _on_a_device(self, found: Reading, cell: Place) -> Reading:
        if self._device(found.device)[Devices.role] == "panel":
            raise refusal(cell, f"{found.device} is a panel; give a port of a switch or host")
        return found

    def _cable(self, row: Event) -> str:
        found = self.resolver.one(row.subject, ["cable", "link", "port"], row.subject_cell)
        cables = list(dict.fromkeys(found.cables))
        if len(cables) != 1:
            has = f"the cables {some(cables)}; name one" if cables else "no cable; give a cable's id"
            raise refusal(row.subject_cell, f"{found.name} has {has}")
        part = self.baseline.cables.loc[self.baseline.cables[Cables.cable] == cables[0], Cables.part].item()
        if part.startswith(SPAN_PREFIX):
            tie = part.removeprefix(SPAN_PREFIX)
            raise refusal(row.subject_cell, f"{cables[0]} is a span; correct the tie {tie} in `floor.ties` instead")
        return cables[0]

    def _device(self, name: str) -> dict[str, str]:
        device = arrays(self.baseline.devices, (self.baseline.devices[Devices.device] == name).to_numpy())
        return {column: device[column][0] for column in (Devices.model, Devices.role)}


def _spelled(named: Named) -> str:
    name = named.sold.part if named.sold else named.part.name
    return name.replace("{fibers}", str(named.fibers)) if named.fibers else name
