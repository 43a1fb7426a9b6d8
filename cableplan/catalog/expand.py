"""Turning a catalog's short forms into parts with ends and paths. Faults raise ValueError."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement, islice, product
from typing import Any, TypeVar

from cableplan.catalog.entries import (
    AdapterEntry,
    CableEntry,
    CassetteEntry,
    ModuleEntry,
    PanelEntry,
    PartEntry,
    PortAdapterEntry,
    TrunkEntry,
)
from cableplan.catalog.forms import (
    JACKET_COLORS,
    PLANNING_DIAMETER_MM,
    Grade,
    fec_at,
    light_of,
    pathway_of,
)
from cableplan.catalog.mating import Mating
from cableplan.catalog.notation import code_of
from cableplan.catalog.parts import Cable, Connector, Fitting, Module, Panel, Path, Plug, Signal, Sold, Trunk
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.catalog.unexpanded import StandardEntry
from cableplan.core.errors import suggest

T = TypeVar("T")


def expand_module(
    name: str, entry: ModuleEntry, vendor: str, standards: Mapping[str, StandardEntry]
) -> Iterator[Module]:
    if entry.standard not in standards:
        raise ValueError(f'no standard "{entry.standard}"; {suggest(entry.standard, standards)}')
    standard = standards[entry.standard]
    reach = entry.reach or standard.reach
    if any(light_of(grade) != standard.light for grade in reach):
        raise ValueError(f"{entry.standard} is {standard.light}, and its reach is given on another fiber; correct it")
    connector = replace(entry.connector, gender="male" if entry.connector.has_pins else "")
    for plug in entry.plug:
        count, rest = divmod(plug.lanes * plug.lane_gbps, standard.lanes * standard.lane_gbps)
        if rest:
            raise ValueError(f"a {plug} plug does not carry a whole number of {entry.standard}; correct one of them")
        powered = replace(plug, max_w=entry.max_w, typical_w=entry.typical_w, half_lanes=entry.half_lanes)
        yield Module(
            name=_filled(name, plug=code_of(plug)),
            ends=(powered, *[connector] * entry.connectors),
            paths=_module_paths(plug, count * standard.lanes // len(standard.wavelengths), entry),
            order_number=entry.order_number or "",
            standard=f"{count}x" * (count > 1) + entry.standard,
            signal=Signal(standard.light, standard.lane_gbps, standard.wavelengths),
            reach_m=_with_om5(reach),
            budget_db=_with_om5(standard.budget_db),
            breakout_reach_m=entry.breakout_reach,
            min_m=entry.min_length,
            fec=standard.fec or fec_at(standard.lane_gbps),
            lpo=entry.lpo,
            **_common(entry, vendor),
        )


def _module_paths(plug: Plug, fibers: int, entry: ModuleEntry) -> tuple[Path, ...]:
    """One path for each transmitting fiber. They fill each connector from position 1."""
    per_connector = fibers // entry.connectors
    if not 1 <= per_connector <= entry.connector.most_lanes or fibers % entry.connectors or plug.lanes % fibers:
        raise ValueError(
            f"{entry.standard} on a {plug} plug transmits on {fibers} fibers, which do not fit "
            f"{entry.connectors} x {entry.connector.type}; correct `connector` or `connectors`"
        )
    share = plug.lanes // fibers
    return tuple(
        _path(1 + n // per_connector, _positions(n * share, share), (1 + n % per_connector,)) for n in range(fibers)
    )


def expand_port_adapter(name: str, entry: PortAdapterEntry, vendor: str, mating: Mating) -> Iterator[PortAdapter]:
    yield PortAdapter(
        name=name,
        ends=(replace(entry.plug, max_w=entry.max_w),),
        paths=(),
        order_number=entry.order_number or "",
        lane_gbps=entry.lane_gbps or (entry.plug.lane_gbps,),
        cage=entry.cage,
        plug_forms=tuple(sorted(mating.plug_forms(entry.cage))),
        reach_m=entry.reach,
        **_common(entry, vendor),
    )


def expand_cable(name: str, entry: CableEntry, vendor: str) -> Iterator[Cable]:
    pairs = product(entry.a, entry.z) if entry.z else combinations_with_replacement(entry.a, 2)
    grades: tuple[Grade | None, ...] = entry.fiber or (None,)
    for (head, leg), grade, polarity in product(pairs, grades, entry.polarity or ("",)):
        family = _filled(name, a=code_of(head), z=code_of(leg), fiber=grade or "", polarity=polarity)
        if isinstance(head, Plug) and isinstance(leg, Plug):
            paths = _lane_paths(head, leg, entry)
            leg_w = entry.max_w if entry.leg_max_w is None else entry.leg_max_w
            head = replace(head, max_w=entry.max_w, half_lanes=entry.half_lanes)
            leg = replace(leg, max_w=leg_w, half_lanes=entry.half_lanes)
        else:
            assert isinstance(head, Connector) and isinstance(leg, Connector)
            paths = _strand_paths(head, leg, polarity, entry)
        yield Cable(
            name=family,
            ends=(head, *[leg] * entry.legs),
            paths=paths,
            kind=entry.kind,
            sold=_sold(family, entry),
            fiber=grade,
            fibers=sum(len(path.near) for path in paths) if grade else None,
            polarity=polarity,
            leg_m=entry.leg_length,
            category=entry.category or "",
            diameter_mm=entry.diameter_mm or PLANNING_DIAMETER_MM[pathway_of(entry.kind)],
            color=entry.color or (JACKET_COLORS[grade] if grade else ""),
            **_common(entry, vendor),
        )


def expand_trunk(name: str, entry: TrunkEntry, vendor: str) -> Iterator[Trunk]:
    if len(entry.fibers) > 1 and any("{fibers}" not in _filled(part, name=name) for part in entry.lengths.values()):
        raise ValueError("its sizes would share part numbers; put {fibers} in its name")
    diameters = {n: entry.diameter_mm[min(m for m in entry.diameter_mm if m >= n)] for n in sorted(entry.fibers)}
    for end, grade, polarity in product(entry.connector, entry.fiber, entry.polarity):
        family = _filled(name, fiber=grade, polarity=polarity, polish=end.polish, pins=end.gender[:1].upper())
        strands = _straight(end, entry.base, polarity)
        yield Trunk(
            name=family,
            ends=(end, end),
            paths=(_path(1, tuple(strands), tuple(strands.values())),),
            kind="trunk",
            sold=tuple(Sold(meters, part, "", entry.evidence) for meters, part in _numbers(family, entry.lengths)),
            fiber=grade,
            fibers=None,
            polarity=polarity,
            leg_m=None,
            category="",
            diameter_mm=max(diameters.values()),
            color=JACKET_COLORS[grade],
            base=entry.base,
            diameters_mm=diameters,
            **_common(entry, vendor),
        )


def expand_adapter(name: str, entry: AdapterEntry, vendor: str) -> Iterator[Fitting]:
    end = entry.connector
    strands = _straight(end, None, entry.adapter)
    yield Fitting(
        name=name,
        ends=(end, end),
        paths=(_path(1, tuple(strands), tuple(strands.values())),),
        kind="adapter",
        adapter=entry.adapter,
        wiring="",
        ports=entry.ports,
        fiber=None,
        loss_db=entry.loss_db,
        **_common(entry, vendor),
    )


def expand_cassette(name: str, entry: CassetteEntry, vendor: str) -> Iterator[Fitting]:
    """Its rear positions are those of the trunk's connector, so they include the turn that its adapter makes."""
    across = _straight(entry.rear, 2 * entry.ports, entry.adapter)
    used = list(across)
    for grade, wiring in product(entry.fiber, entry.wiring):
        pairs = {
            "straight": zip(used[::2], used[1::2], strict=True),
            "U1": zip(used, reversed(used), strict=True),
            "U2": zip(reversed(used), used, strict=True),
        }[wiring]
        yield Fitting(
            name=_filled(name, fiber=grade, wiring=wiring.upper()),
            ends=(entry.rear, *[entry.front] * entry.ports),
            paths=tuple(
                _path(port, (across[first], across[second]), (1, 2))
                for port, (first, second) in enumerate(islice(pairs, entry.ports), 1)
            ),
            kind="cassette",
            adapter=entry.adapter,
            wiring=wiring,
            ports=entry.ports,
            fiber=grade,
            loss_db=entry.loss_db,
            **_common(entry, vendor),
        )


def expand_panel(name: str, entry: PanelEntry, vendor: str) -> Iterator[Panel]:
    yield Panel(name=name, ends=(), paths=(), height_u=entry.height_u, slots=entry.slots, **_common(entry, vendor))


def _lane_paths(head: Plug, leg: Plug, entry: CableEntry) -> tuple[Path, ...]:
    share = head.lanes // entry.legs
    if head.lanes % entry.legs or share * head.lane_gbps != leg.lanes * leg.lane_gbps:
        raise ValueError(
            f"{head} does not carry the same bandwidth as {entry.legs} x {leg}; correct the ends or `legs`"
        )
    if head.lane_gbps != leg.lane_gbps and entry.kind in ("dac", "acc"):
        raise ValueError("a DAC or ACC has no gearbox, so its two lane rates must be equal; correct them")
    return tuple(_path(n + 1, _positions(n * share, share), _positions(0, leg.lanes)) for n in range(entry.legs))


def _strand_paths(head: Connector, leg: Connector, polarity: str, entry: CableEntry) -> tuple[Path, ...]:
    size, leg_size = head.positions, leg.positions
    maps = entry.strands or (_straight(head, entry.fibers, polarity),)
    heads = [position for strands in maps for position in strands]
    if entry.strands and entry.legs == 1 and size == leg_size:
        full = _straight(head, None, polarity)
        if any(full.get(near) != far for near, far in maps[0].items()):
            raise ValueError(f"`strands` does not follow type {polarity}; correct it, or leave it out")
    if len(maps) != entry.legs or not all(maps) or (not entry.strands and size != leg_size):
        raise ValueError("`strands` must give one map for each leg")
    if len(set(heads)) < len(heads) or any(len(set(strands.values())) < len(strands) for strands in maps):
        raise ValueError("`strands` uses a position twice; give each strand its own")
    if any(near > size or far > leg_size for strands in maps for near, far in strands.items()):
        raise ValueError("`strands` names a position that its connector does not have; correct it")
    return tuple(_path(n + 1, tuple(strands), tuple(strands.values())) for n, strands in enumerate(maps))


def _straight(connector: Connector, fibers: int | None, polarity: str) -> dict[int, int]:
    """A connector that is not full leaves its middle positions empty."""
    size = connector.positions
    if polarity == "C" and size == 2:
        raise ValueError("a duplex cord is type A (A-to-A) or B (A-to-B); correct `polarity`")
    half, odd = divmod(fibers or size, 2)
    if odd or 2 * half > size or (polarity == "C" and half % 2 and 2 * half < size):
        raise ValueError(f"{connector.type} cannot hold {fibers} fibers as type {polarity}; correct the count")
    used = [position for position in range(1, size + 1) if position <= half or position > size - half]
    if polarity == "B":
        return {position: size + 1 - position for position in used}
    if polarity == "C":
        return {position: position + (1 if position % 2 else -1) for position in used}
    return {position: position for position in used}


def _sold(family: str, entry: CableEntry) -> tuple[Sold, ...]:
    unconfirmed = entry.unconfirmed_lengths or ()
    if stray := {*entry.order_numbers, *unconfirmed} - entry.lengths.keys():
        raise ValueError(f"{min(stray):g} m is not among its `lengths`; add it there")
    return tuple(
        Sold(
            length_m=meters,
            part=number,
            order_number=entry.order_numbers.get(meters, ""),
            evidence="unconfirmed" if meters in unconfirmed else entry.evidence,
        )
        for meters, number in _numbers(family, entry.lengths)
    )


def _numbers(family: str, lengths: Mapping[float, str]) -> Iterator[tuple[float, str]]:
    for meters, pattern in sorted(lengths.items()):
        yield meters, _filled(pattern, name=family, length=f"{meters:g}")


def _filled(pattern: str, **fields: str) -> str:
    for field, value in fields.items():
        pattern = pattern.replace(f"{{{field}}}", value)
    return pattern


def _common(entry: PartEntry, vendor: str) -> dict[str, Any]:
    return {
        "vendor": vendor,
        "protocols": entry.protocols,
        "evidence": entry.evidence,
        "unconfirmed": entry.unconfirmed or (),
        "lifecycle": entry.lifecycle,
        "source": entry.source or "",
        "note": entry.note or "",
    }


def _with_om5(by_grade: Mapping[Grade, T]) -> dict[Grade, T]:
    """OM5 meets OM4's specification, so OM4's figure holds where none is published for it."""
    figures = dict(by_grade)
    if "OM4" in figures:
        figures.setdefault("OM5", figures["OM4"])
    return figures


@lru_cache(maxsize=1024)
def _path(end: int, near: tuple[int, ...], far: tuple[int, ...]) -> Path:
    """Parts share their equal paths, which makes the saved catalog quicker to load."""
    return Path(end, near, far)


def _positions(after: int, count: int) -> tuple[int, ...]:
    return tuple(range(after + 1, after + count + 1))
