"""The watts that a module or cable plug counts for. An unknown figure is estimated, never taken as zero."""

from collections.abc import Iterator
from math import isnan, nan

from cableplan.catalog.forms import GENERIC
from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, Module, Part, Plug
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.core.plan_tables import Draw


def draw(part: Part, plug: Plug, catalog: Catalog) -> dict[str, float]:
    """A row of Draw."""
    counted = plug.max_w if plug.max_w is not None else _class_watts(part, plug, catalog)
    if plug.typical_w is not None and (isnan(counted) or counted < plug.typical_w):
        counted = plug.typical_w  # It is known to draw that much.
    is_estimate = plug.max_w is None or "max_w" in part.unconfirmed
    return {
        Draw.max_w: nan if plug.max_w is None else plug.max_w,
        Draw.typical_w: nan if plug.typical_w is None else plug.typical_w,
        Draw.budget_max_w: counted,
        Draw.budget_typical_w: counted if plug.typical_w is None else plug.typical_w,
        Draw.estimated_w: counted if is_estimate else 0,
    }


def _class_watts(part: Part, plug: Plug, catalog: Catalog) -> float:
    """The highest figure among the generic parts that are most like this one. NaN if there are none."""
    alike = [
        (likeness, other.lanes == plug.lanes, other.max_w)
        for likeness, generic in _generic_kin(part, catalog)
        for other in generic.plugs
        if other.lanes * other.lane_gbps == plug.lanes * plug.lane_gbps and other.max_w is not None
    ]
    return max(alike)[-1] if alike else nan


def _generic_kin(part: Part, catalog: Catalog) -> Iterator[tuple[int, Part]]:
    """The generic parts of its sort, each with a score for how like it they are."""
    if isinstance(part, Module):
        for module in catalog.modules:
            if module.vendor == GENERIC and module.lpo == part.lpo:
                yield (module.signal == part.signal) + (module.longest_reach_m == part.longest_reach_m), module
    elif isinstance(part, PortAdapter):
        for adapter in catalog.port_adapters:
            if adapter.vendor == GENERIC and adapter.cage == part.cage:
                yield 0, adapter
    elif isinstance(part, Cable):
        for cable in catalog.cables:
            if cable.vendor == GENERIC and cable.kind == part.kind:
                yield _lane_rates(cable) == _lane_rates(part), cable


def _lane_rates(cable: Cable) -> set[int]:
    return {plug.lane_gbps for plug in cable.plugs}
