"""Trunk systems. A method only says which trunk and fittings to buy; the cords that suit them are found by tracing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from cableplan.catalog.forms import GENERIC, Grade
from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, Connector, Fitting, Panel, Trunk, mismatch
from cableplan.design.schema.part_keys import Method, StructuredKeys
from cableplan.media.existing_systems import existing_fiber
from cableplan.media.fiber.harnesses import FiberRules
from cableplan.media.solution import Fault, Rule, TrunkSystem
from cableplan.media.tracing import Passage, follow


class _Method(NamedTuple):
    """The polarity types to buy, and whether the cassettes at the Z side are mounted upside down."""

    trunk: str
    adapter: str
    cassette: str
    inverted: bool = False


METHODS: dict[Method, _Method] = {
    "all-B": _Method("B", "A", "U1"),
    "A": _Method("A", "A", "straight"),
    "B": _Method("B", "B", "straight", inverted=True),
    "C": _Method("C", "A", "straight"),
    "U1": _Method("B", "A", "U1"),
    "U2": _Method("B", "B", "U2"),
}


def passages(system: TrunkSystem, port: int = 1, backward: bool = False) -> list[Passage]:
    """From the front of one panel to the front of the other. `port` counts a cassette's ports as they are mounted."""
    fitting = system.fitting
    if fitting.kind == "adapter":
        return [Passage(fitting), Passage(system.trunk, backward), Passage(fitting)]
    return [Passage(fitting, _wired(system, port, backward)), Passage(system.trunk, backward), Passage(fitting)]


def trunk_systems(
    front: Connector, rules: FiberRules, catalog: Catalog, pinned: Sequence[Cable] = ()
) -> list[tuple[tuple[int, ...], TrunkSystem]] | Fault:
    """The systems that can carry cords with this connector, each with its preference."""
    keys = rules.structured
    if not keys:
        name = rules.stated_grade or ("OS2" if rules.light == "single-mode" else rules.grade)
        return [((), existing_fiber(front, next(grade for grade in get_args(Grade) if grade == name)))]
    method, is_duplex = METHODS[keys.method], not front.gender
    allowed = [trunk for trunk in pinned if isinstance(trunk, Trunk)] or [
        trunk
        for trunk in catalog.trunks
        if rules.preference(trunk) is not None
        and trunk.polarity == method.trunk
        and keys.base in (None, trunk.base)
        and legs_to_use(trunk, keys)
    ]
    pinned_fittings = [part for part in rules.hardware if isinstance(part, Fitting)]
    fittings = pinned_fittings or [part for part in catalog.fittings if rules.preference(part) is not None]
    panels = [part for part in rules.hardware if isinstance(part, Panel)]
    trunks = [
        trunk
        for trunk in allowed
        if is_duplex or (trunk.connectors[0].type, trunk.connectors[0].polish) == (front.type, front.polish)
    ]
    if trunks and method.adapter == "B" and all(trunk.connectors[0].polish == "APC" for trunk in trunks):
        end = trunks[0].connectors[0]
        reason = mismatch(end, Connector(end.type, end.polish), method.adapter)
        return Fault(Rule.STRUCTURED, f"method {keys.method} cannot be built with APC: {reason}")
    # Cassettes fill a whole connector; parallel optics would leave a third of a base-12 trunk dark.
    found: list[tuple[tuple[int, ...], TrunkSystem]] = [
        (
            (rules.preference(trunk) or 0, rules.preference(fitting) or 0, -trunk.base if is_duplex else trunk.base),
            system,
        )
        for trunk in trunks
        for fitting in _fittings(trunk, front, method, fittings)
        if (system := _system(trunk, fitting, method, next(iter(panels), None) or _panel_for(fitting, catalog)))
    ]
    if not found and (names := [part.name for part in (*pinned, *pinned_fittings)]):
        reason = f"{' with '.join(names)} does not carry {front.type} {front.polish} by method {keys.method}"
        return Fault(Rule.STRUCTURED, reason.replace("{fibers}", "n"))
    sizes = f"base-{keys.base} " * bool(keys.base) + f"{rules.light} trunk of up to {keys.fibers} fibers"
    return found or Fault(
        Rule.STRUCTURED, f"the catalog has no {sizes} that carries {front.type} {front.polish} by method {keys.method}"
    )


def legs_to_use(trunk: Trunk, keys: StructuredKeys) -> int:
    """The most legs that may be used in the largest size that the keys allow."""
    largest = max((fibers for fibers in trunk.diameters_mm if fibers <= keys.fibers), default=0)
    return legs_within(trunk, keys, largest)


def legs_within(trunk: Trunk, keys: StructuredKeys, fibers: int) -> int:
    """The most legs that may be used in a trunk of this size, leaving its spare fibers."""
    return sum(keys.with_spares(used) <= fibers for used in range(trunk.base, fibers + 1, trunk.base))


def _fittings(trunk: Trunk, front: Connector, method: _Method, fittings: Sequence[Fitting]) -> Iterator[Fitting]:
    end = trunk.connectors[0]
    for fitting in (fitting for fitting in fittings if fitting.adapter == method.adapter):
        if fitting.kind == "adapter":
            suits = fitting.connectors[0].type == end.type == front.type
        else:
            mates = not mismatch(fitting.connectors[0], end) and not mismatch(fitting.connectors[1], front)
            suits = mates and fitting.wiring == method.cassette and 2 * fitting.ports == trunk.base
        if suits:
            yield fitting


def _panel_for(fitting: Fitting, catalog: Catalog) -> Panel:
    return next(panel for maker in (fitting.vendor, GENERIC) for panel in catalog.panels if panel.vendor == maker)


def _system(trunk: Trunk, fitting: Fitting, method: _Method, panel: Panel) -> TrunkSystem | None:
    system = TrunkSystem(trunk, fitting, panel, method.inverted and fitting.kind == "cassette")
    return system if fitting.kind == "adapter" or _ports_are_alike(system) else None


def _ports_are_alike(system: TrunkSystem) -> bool:
    """Whether each port arrives at the same port, in the same way, so that what is proved of one holds for all."""
    arrivals = set()
    for port in range(1, system.circuits_per_leg + 1):
        passes = follow(passages(system, port), (1, 2))
        if isinstance(passes, Fault) or passes[-1].to_end != _wired(system, port, True):
            return False
        arrivals.add(passes[-1].to_positions)
    return len(arrivals) == 1


def _wired(system: TrunkSystem, port: int, at_z: bool) -> int:
    """The cassette's own number for the port that is mounted in this place."""
    return system.fitting.ports + 1 - port if system.inverted and at_z else port
