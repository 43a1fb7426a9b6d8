"""What a link list says of its cables and modules, as pins; and where that contradicts itself or a cage."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cableplan.catalog.library import Catalog
from cableplan.core.rows import each, group_ids
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Arrays, Bools, Values, texts
from cableplan.core.units import format_speed
from cableplan.core.words import squeezed
from cableplan.sheets.cable_types import CableType, NamedPlug, describe
from cableplan.sheets.link_table import SheetLinks
from cableplan.topology.mode_ports import ModePorts

_GRADES = ("OM3", "OM4", "OM5", "OS2", "Cat5e", "Cat6", "Cat6A", "Cat7", "Cat8")
_MOST_GBPS = {"SFP+": 10, "SFP28": 25, "SFP56": 50, "SFP112": 100, "QSFP+": 56, "QSFP28": 100, "QSFP56": 200}
_MOST_GBPS |= {"QSFP112": 400, "QSFP": 400, "SFP": 100}
_WORDS = (
    SheetLinks.media,
    SheetLinks.a_interface,
    SheetLinks.z_interface,
    SheetLinks.a_module,
    SheetLinks.z_module,
    SheetLinks.part,
)


def turned(sheet: Arrays, is_turned: Bools) -> Arrays:
    """What the rows say of their cables, with ends A and Z changed over where they are turned."""

    def backward(mark: str, text: str) -> str:
        return mark.join(reversed(text.split(mark)))

    def panels_backward(text: str) -> str:
        panels = (panel.partition(":") for panel in reversed(text.split(";")))
        return ";".join(f"{name}{mark}{backward(':', ports)}" for name, mark, ports in panels)

    other: dict[str, Values] = {
        name: each(sheet[name], lambda text: backward(";", text))
        for name in (SheetLinks.part, SheetLinks.cable, SheetLinks.ordered_parts_m)
    }
    other[SheetLinks.panels] = each(sheet[SheetLinks.panels], panels_backward)
    for a, z in ((SheetLinks.a_interface, SheetLinks.z_interface), (SheetLinks.a_module, SheetLinks.z_module)):
        other[a], other[z] = sheet[z], sheet[a]
    return Arrays(sheet | {name: np.where(is_turned, column, sheet[name]) for name, column in other.items()})


class CablePins:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    @cached_property
    def modules(self) -> set[str]:
        return {squeezed(name) for module in self.catalog.modules for name in (module.name, module.order_number)} - {""}

    def columns(self, sheet: Arrays, ends: Sequence[ModePorts]) -> dict[str, Values]:
        """Of Wires, for rows that all have these mode ports at their ends."""
        has_panels = sheet[SheetLinks.panels] != ""
        alike, first = group_ids(*(sheet[name] for name in _WORDS), has_panels)
        pins = [self._pins([sheet[name][row] for name in _WORDS], ends, bool(has_panels[row])) for row in first]
        return {name: texts(pin[name] for pin in pins)[alike] for name in pins[0]} | {
            Wires.tag: sheet[SheetLinks.cable],
            Wires.measured_m: sheet[SheetLinks.length_m],
            Wires.ordered_m: sheet[SheetLinks.ordered_length_m],
            Wires.ordered_parts_m: sheet[SheetLinks.ordered_parts_m],
            Wires.panels: sheet[SheetLinks.panels],
        }

    def _pins(self, words: Sequence[str], ends: Sequence[ModePorts], has_panels: bool) -> dict[str, str]:
        cable, a_interface, z_interface, a_module, z_module, part = words
        known = [name for name in (a_module, z_module) if name and squeezed(name) in self.modules]
        said = _Said(
            _named(cable),
            [_named(text) for text in (a_interface, z_interface)],
            [_named("" if text in known else text) for text in (a_module, z_module)],
        )
        is_pinned_whole = ";" in part or (bool(part) and squeezed(part) in self.modules)
        connectors, polishes = said.gathered("connectors"), said.gathered("polishes")
        standards = [said.standard(end) for end in range(len(ends))]
        return {
            Wires.pinned_part: part if is_pinned_whole else ";".join(filter(None, (*known, part))),
            Wires.media: ";".join(said.media),
            Wires.grade: next((grade for grade in said.gathered("grade") if grade in _GRADES), ""),
            Wires.connector: ";".join(connectors),
            Wires.polish: min(polishes, default=""),
            Wires.a_standard: standards[0],
            Wires.z_standard: standards[1],
            Wires.misfit: next(_misfits(said, ends, has_panels), ""),
        }


class _Named(NamedTuple):
    text: str
    type: CableType


def _named(text: str) -> _Named:
    return _Named(text, describe(text))


class _Said:
    """All that one row says, of its cable and of the port and module at each end."""

    def __init__(self, cable: _Named, interfaces: Sequence[_Named], modules: Sequence[_Named]) -> None:
        self.cable, self.interfaces, self.modules = cable, interfaces, modules
        self.all = [named for named in (cable, *interfaces, *modules) if named.text]
        stated = [named.type.media for named in self.all if named.type.media]
        self.media = [medium for medium in (stated or [()])[0] if all(medium in media for media in stated)]

    def gathered(self, field: str) -> list[str]:
        found = (getattr(named.type, field) for named in self.all)
        return list(dict.fromkeys(one for own in found for one in (own if isinstance(own, tuple) else [own]) if one))

    def standard(self, end: int) -> str:
        """The cable's own words name the class of both ends, unless it has legs, whose class is another."""
        of_cable = "" if self.cable.type.has_legs else self.cable.type.standard
        return self.modules[end].type.standard or self.interfaces[end].type.standard or of_cable


def _misfits(said: _Said, ends: Sequence[ModePorts], has_panels: bool) -> Iterator[str]:
    gbps = ends[0].mode.gbps
    for text, stated in said.all:
        if stated.is_contradictory:
            yield f'"{text}" has both multimode and single-mode fiber; use one kind from end to end'
        if stated.rates and max(stated.rates) < gbps:
            yield f'"{text}" is slower than the link\'s {format_speed(gbps)}; use a part for that speed'
        for plug in stated.plugs:
            if _MOST_GBPS.get(plug.form, gbps) < gbps:
                yield f"the lanes of {plug.form} cannot carry {format_speed(gbps)}; use a part for that speed"
    if not said.media and len(rivals := [f'"{text}"' for text, stated in said.all if stated.media]) > 1:
        yield f"{' and '.join(dict.fromkeys(rivals))} are different media, which do not mate; make them agree"
    if not has_panels and all(end.mode.ports == 1 for end in ends):  # else a splitter or cassette may convert them
        kinds = {"MPO-12" if name == "MPO" else name for name in said.gathered("connectors")}
        if len(kinds) > 1 and set(said.gathered("connectors")) != {"MPO", "MPO-16"}:
            yield f"the ends are {' and '.join(sorted(kinds))}, whose modules do not link; use one type at both"
        if len(said.gathered("polishes")) > 1:
            yield "one end is APC and the other UPC, which do not mate; use the modules' polish at both"
    for end, interface, module in zip(ends, said.interfaces, said.modules, strict=True):
        yield from _unseated(module, [end])
        if end.mode.ports == 1:  # The type of a port in a split cage is often that of the leg's far end.
            yield from _unseated(interface, [end])
    yield from _unseated(said.cable, ends)


def _unseated(named: _Named, ends: Sequence[ModePorts]) -> Iterator[str]:
    """Each cage must take one of the plugs named, and each of two plugs must have a cage."""
    plugs = () if named.type.is_adapted else named.type.plugs
    if not plugs or any(end.model.evidence == "unconfirmed" for end in ends):  # A stand-in's cages prove nothing.
        return
    seats = np.array([[_seats(plug, end) for plug in plugs] for end in ends], bool)  # by end, and then by plug
    if seats.any() and len(plugs) == 1 and named.type.has_legs:  # It names only its head.
        return
    if not seats.any(axis=1).all() or (len(plugs) == len(ends) and not seats.any(axis=0).all()):
        end = ends[int(seats.any(axis=1).argmin())]
        cage = NamedPlug(end.cages.group.form or "built-in", end.cages.group.top or "")
        strays = [str(plug) for number, plug in enumerate(plugs) if not seats[:, number].any()]
        yield (
            f'the {" or ".join(strays or map(str, plugs))} plug of "{named.text}" does not fit the {cage} cage of the '
            f"{end.model_name}; use a part for that cage"
        )


def _seats(plug: NamedPlug, end: ModePorts) -> bool:
    form = {"QSFP": "QSFP28"}.get(plug.form, plug.form)
    return form in end.cages.plug_forms and plug.top in ("", end.cages.group.top)
