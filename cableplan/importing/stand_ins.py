"""Stand-ins for the models that no catalog has: the ports that the list uses, in the usual cages for their speeds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import gcd
from typing import NamedTuple

from cableplan.core.errors import some
from cableplan.core.units import format_speed
from cableplan.core.yamlfile import quoted
from cableplan.importing.hints import FORM_LANES
from cableplan.importing.inventory import Inventory
from cableplan.importing.offers import Offers
from cableplan.importing.signals import Signals
from cableplan.sheets.cable_types import NamedPlug

_WIDEST_GAP = 8  # between the numbers of two cages of one group
# By its lanes, and then by the fastest of them.
_FORMS = {
    1: {1: "RJ45", 10: "SFP+", 25: "SFP28", 50: "SFP56"},
    4: {14: "QSFP+", 25: "QSFP28", 50: "QSFP56", 100: "QSFP112"},
    8: {50: "QSFP-DD"},
}


class _StandInMode(NamedTuple):
    ports: int
    gbps: int
    lanes: int
    name: str  # the pattern of its ports' names, unless that is the cage's
    plug: NamedPlug  # that the list gives its cable or module


@dataclass
class _CageRange:
    """Cages with one pattern of name, nearby numbers and one form, which become a port group."""

    pattern: str
    first: int
    last: int
    modes: set[_StandInMode]
    step: int = 0  # from each cage's number to the next


def stand_ins(inventory: Inventory, signals: Signals, offers: Offers) -> Iterator[str]:
    """The lines under `models`."""
    cages: dict[str, dict[tuple[str, int], set[_StandInMode]]] = defaultdict(lambda: defaultdict(set))
    uses: dict[str, set[tuple[str, str, int]]] = defaultdict(set)
    for pair, signal in dict.fromkeys(zip(signals.ends, signals.signals, strict=True)):
        for end, split, plug in zip(pair, signal.splits, signal.plugs, strict=True):
            if position := signals.positions.get(end):
                lanes = position.lanes if position.lanes and split > 1 else signal.gbps // signal.lane_gbps
                cages[end.model][position.pattern, position.cage].add(
                    _StandInMode(split, signal.gbps, lanes, position.split_pattern, plug)
                )
                uses[end.model].add((end.port, signal.protocol, signal.gbps))
    for name, across in inventory.side_by_side.items():
        if name not in inventory.unknown_models:
            yield f"  {quoted(name)}: {{extends: {quoted(name)}, side_by_side: {across}}}    # as the list has them"
    for name, model in inventory.unknown_models.items():
        yield f"  {quoted(name)}:    # {some(model.devices, 3)}"
        if alike := offers.models_with(("switch",) if model.is_switch else ("server", "storage"), uses[name]):
            yield f"    # In the catalog, these have all of its ports: {some(alike, 6)}"
        yield "    evidence: unconfirmed"
        yield f"    kind: {'switch' if model.is_switch else 'server'}"
        yield f"    height_u: {model.height_u}"
        if name in inventory.side_by_side:
            yield f"    side_by_side: {inventory.side_by_side[name]}"
        yield "    protocols: [ethernet, infiniband]"
        yield "    ports:"
        for number, group in enumerate(_groups(cages[name]), 1):
            yield from _group_lines(f"group{number}", group, model.is_switch)


def _form_and_lanes(modes: set[_StandInMode]) -> tuple[str, int]:
    """Those of the cage that the list names, else of the smallest usual one that can run all the modes."""
    needed, rate = max(mode.ports * mode.lanes for mode in modes), max(mode.gbps // mode.lanes for mode in modes)
    if named := [(FORM_LANES[mode.plug.form], mode.plug.form) for mode in modes if mode.plug.form]:
        lanes, form = max(named)
        if needed <= lanes:
            return form, lanes
    fits = ((form, n) for n, forms in _FORMS.items() for most, form in forms.items() if needed <= n and rate <= most)
    return next(fits, ("OSFP", max(needed, 8)))


def _groups(cages: Mapping[tuple[str, int], set[_StandInMode]]) -> list[_CageRange]:
    groups: list[_CageRange] = []
    for (pattern, cage), modes in sorted(cages.items()):
        last = groups[-1] if groups else None
        is_next = last and last.pattern == pattern and cage - last.last <= _WIDEST_GAP and cage - last.first < 1000
        if last and is_next and _form_and_lanes(last.modes) == _form_and_lanes(modes):
            last.last, last.step = cage, gcd(last.step, cage - last.last)
            last.modes |= modes
        else:
            groups.append(_CageRange(pattern, cage, cage, set(modes)))
    return groups


def _group_lines(name: str, group: _CageRange, is_switch: bool) -> Iterator[str]:
    form, lanes = _form_and_lanes(group.modes)
    top = max(mode.plug.top for mode in group.modes) or ("finned" if is_switch else "flat")
    top = f", top: {top}" if form == "OSFP" else ""
    rates = sorted({mode.gbps // mode.lanes for mode in group.modes}, reverse=True)
    modes = []
    for mode in sorted(group.modes):
        keys = f", lanes: {mode.lanes}" if mode.ports * mode.lanes != lanes else ""
        keys += f", name: {quoted(mode.name)}" if mode.name else ""
        text = f"{mode.ports}x{format_speed(mode.gbps)}"
        modes.append(f"{{mode: {text}{keys}}}" if keys else text)
    start = f"      {name}: {{"
    yield f"{start}{_naming(group)},"
    listed = ", ".join(dict.fromkeys(modes))
    yield f"{' ' * len(start)}form: {form}{top}, lanes: {lanes}, lane_gbps: {rates}, modes: [{listed}]}}"


def _naming(group: _CageRange) -> str:
    """SONiC numbers its ports by their first lanes: Ethernet0, Ethernet4."""
    is_by_lane = group.pattern == "Ethernet{cage}" and group.step in (4, 8) and group.first % group.step == 0
    if is_by_lane and all(mode.ports == 1 and not mode.name for mode in group.modes):
        names = [f"Ethernet{lane}" for lane in range(group.first, group.last + 1, group.step)]
        return f"cages: {len(names)}, first: {group.first // group.step + 1}, names: [{', '.join(names)}]"
    pattern = quoted(group.pattern)
    return f"cages: {group.last - group.first + 1}, first: {group.first}, name: {pattern}, cage_name: {pattern}"
