"""Whether a plug can work in a cage, and a breakout reach its racks. Each rule says why it rejects.

The reason in a `Fault` goes unchanged to the `rejections` table, by way of `Solver` and `expand_choices`.
"""

from collections.abc import Sequence

from cableplan.catalog.models import CageType
from cableplan.catalog.parts import Cable, Part, Plug
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.core.fields import Protocol
from cableplan.media.solution import Fault, Rule

_WITHOUT_GEARBOX = {"dac": "passive copper", "acc": "linear active copper"}


def misfit(part: Part, plug: Plug, cage: CageType, protocol: Protocol) -> Fault | None:
    return _form(plug, cage) or _lanes(plug, cage) or _protocol(part, protocol) or _power(plug, cage)


def misfit_of_adapter(adapter: PortAdapter, cage: CageType, protocol: Protocol) -> Fault | None:
    """For one that seats in the cage, and runs at its rate."""
    return _protocol(adapter, protocol) or _power(adapter.plug, cage)


def _form(plug: Plug, cage: CageType) -> Fault | None:
    if not cage.takes(plug):
        return Fault(Rule.FORM, f"its {' '.join(filter(None, (plug.top, plug.form)))} plug does not fit {cage}")
    return None


def _lanes(plug: Plug, cage: CageType) -> Fault | None:
    """The plug must serve the whole mode, even where only some of its ports are used."""
    lanes = cage.mode.ports * cage.mode.lanes
    counts = (plug.lanes, plug.lanes // 2) if plug.half_lanes else (plug.lanes,)
    if plug.lane_gbps != cage.mode.lane_gbps or lanes not in counts:
        return Fault(
            Rule.LANES,
            f"its plug runs {plug.lanes} x {plug.lane_gbps}G lanes, and {cage} runs "
            f"{lanes} x {cage.mode.lane_gbps}G in mode {cage.mode}",
        )
    return None


def _protocol(part: Part, protocol: Protocol) -> Fault | None:
    return None if protocol in part.protocols else Fault(Rule.PROTOCOL, f"it does not run {protocol}")


def _power(plug: Plug, cage: CageType) -> Fault | None:
    if plug.max_w is not None and cage.max_w is not None and plug.max_w > cage.max_w:
        return Fault(Rule.POWER, f"it draws {plug.max_w:g} W, and {cage} allows {cage.max_w:g} W")
    return None


def cables_for_cages(
    cables: tuple[Cable, ...], head: CageType, legs: tuple[CageType, ...], protocol: Protocol
) -> list[tuple[Cable, Fault | None]]:
    """Those one-piece cables whose plugs suit these cages, and then the nearest miss of each vendor and kind."""
    suitable: list[tuple[Cable, Fault | None]] = []
    nearest: dict[tuple[str, str], tuple[Cable, Fault]] = {}
    for cable in cables:
        key = cable.vendor, cable.kind
        if key in nearest and not head.takes(cable.plugs[0]):
            continue  # most cables fail this first check, which is never a nearer miss
        fault = _cable_misfit(cable, head, legs, protocol)
        if not fault:
            suitable.append((cable, None))
        elif key not in nearest or fault.rule > nearest[key][1].rule:
            nearest[key] = cable, fault
    return [*suitable, *nearest.values()]


def _cable_misfit(cable: Cable, head: CageType, legs: Sequence[CageType], protocol: Protocol) -> Fault | None:
    at_head = misfit(cable, cable.plugs[0], head, protocol)
    divides = all(head.mode.ports == leg.mode.ports * cable.legs for leg in legs)
    other_rate = next((leg.mode for leg in legs if leg.mode.lane_gbps != head.mode.lane_gbps), None)
    if other_rate and divides and not at_head and cable.kind in _WITHOUT_GEARBOX:
        one, other = (f"{mode.lanes} x {mode.lane_gbps}G" for mode in (head.mode, other_rate))
        return Fault(Rule.GEARBOX, f"{_WITHOUT_GEARBOX[cable.kind]} cannot join {one} to {other}, having no gearbox")
    misfits = [at_head, *(misfit(cable, cable.plugs[1], leg, protocol) for leg in legs)]
    undivided = None if divides else Fault(Rule.SHAPE, f"its ends do not divide a cage in mode {head.mode}")
    return min(filter(None, misfits), default=undivided)


def short_legs(cable: Cable, need_m: float, racks: int) -> Fault | None:
    """For a breakout whose legs end in so many racks. Legs of an unknown length are taken to serve one rack."""
    if cable.leg_m is None:
        return Fault(Rule.LEGS, "its legs would end in different racks") if racks > 1 else None
    if need_m > cable.leg_m:
        places = "their different racks" if racks > 1 else "their devices"
        return Fault(Rule.LEGS, f"its legs are {cable.leg_m:g} m long, too short to reach {places}")
    return None
