"""The parts that are pinned to a link, looked up in the catalog."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from cableplan.catalog.library import Catalog, find
from cableplan.catalog.parts import Cable, Module
from cableplan.core.errors import suggest


class Pin(NamedTuple):
    text: str = ""  # as it was written
    modules: tuple[str, ...] = ()  # one for every end that it fits, or one for A and one for Z
    cable: Cable | None = None  # sold only in the pinned length, if a length was named
    fault: str = ""  # why it cannot be used at all

    @property
    def is_one_piece(self) -> bool:
        return self.cable is not None and self.cable.kind != "fiber"


def look_up(written: Iterable[str], catalog: Catalog) -> dict[str, Pin]:
    """Each text holds part numbers, order numbers or family names, joined by `;`."""
    texts = set(written) - {""}
    parts = _by_name(catalog) if texts else {}
    return {"": Pin()} | {text: _pin(text, parts, catalog) for text in texts}


def _by_name(catalog: Catalog) -> dict[str, Module | Cable]:
    parts: dict[str, Module | Cable] = {}
    for cable in catalog.cables:
        parts[cable.name] = cable
        for sold in cable.sold:
            parts[sold.part] = parts[sold.order_number] = replace(cable, sold=(sold,))
    for module in catalog.modules:
        parts[module.name] = parts[module.order_number] = module
    parts.pop("", None)
    return parts


def _pin(text: str, parts: dict[str, Module | Cable], catalog: Catalog) -> Pin:
    named: dict[type, list[Module | Cable]] = defaultdict(list)
    for word in filter(None, map(str.strip, text.split(";"))):
        if name := find(word, parts):
            named[type(parts[name])].append(parts[name])
        elif name := find(word, catalog.incomplete):
            missing = catalog.incomplete[name][1].missing
            return Pin(text, fault=f"the {missing} of {name} is unknown; describe it in `parts.catalogs`")
        else:
            remedy = suggest(word, parts, "describe it in `parts.catalogs`")
            return Pin(text, fault=f'no catalog has a module or cable "{word}"; {remedy}')
    cables = [part for part in named[Cable] if isinstance(part, Cable)]
    pin = Pin(text, tuple(module.name for module in named[Module]), next(iter(cables), None))
    if len(cables) > 1 or len(pin.modules) > (0 if pin.is_one_piece else 2):
        return Pin(text, fault="a link takes one DAC, ACC, AEC or AOC, or else up to two modules and a cord")
    lights = {part.signal.light: part.name for part in named[Module] if isinstance(part, Module)}
    if len(lights) > 1:
        return Pin(text, fault=" and ".join(f"{name} is {light}" for light, name in lights.items()))
    return pin
