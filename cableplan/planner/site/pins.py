"""Turning the events that hold into pins, beside those of the baseline."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.errors import Place
from cableplan.core.plan_tables import Hops, Links, Modules, Moves
from cableplan.core.rows import index_of
from cableplan.core.site_pins import SIDES, DeadPort, IssuedCage, PortMove, SiteHops, SiteModules, SitePins, SitePorts
from cableplan.core.tables import Ints, arrays
from cableplan.planner.baseline import pins_of
from cableplan.planner.site.events import HOLDS, Event, site_table
from cableplan.result.plan import Plan


class Revising(NamedTuple):
    """What the stages of a revision start from."""

    pins: BaselinePins
    log: Sequence[Event]

    def recorded(self, plan: Plan, moves: Iterable[PortMove]) -> Plan:
        """With the tables by which its links and cables are followed back to the baseline's."""
        rows = [dict(zip(Moves.columns, (m.device, m.planned, m.port, m.cause), strict=True)) for m in moves]
        return replace(plan, site=site_table(self.log), moves=Moves.of_rows(rows))


def revising(baseline: Plan, log: Sequence[Event], place: Place) -> Revising:
    """`place` is that of the design's `site` key."""
    pins, events = pins_of(baseline), [each for each in log if each.state == HOLDS]
    site = SitePins(
        ports=_ports(baseline, events, place),
        blocked_trays=frozenset(each.name for each in events if each.event == "blocked-tray"),
        hops=_hops(baseline, [each for each in events if each.is_of_cable]),
        modules=_modules(baseline, [each for each in events if each.event == "part" and each.device]),
        equivalents=_equivalents(each for each in events if each.event == "equivalent"),
    )
    return Revising(replace(pins, site=site), log)


def links_in_cage(plan: Plan, device: str, cage: str) -> list[Ints]:
    """The rows of those that have their A end there, and of those that have their Z end there."""
    links, cages = plan.links, (Links.a_cage, Links.z_cage)
    return [
        np.flatnonzero((links[at] == device) & (links[name] == cage))
        for (at, _), name in zip(SIDES, cages, strict=True)
    ]


def _ports(baseline: Plan, events: Sequence[Event], place: Place) -> dict[str, SitePorts]:
    revision = baseline.manifest.revision + 1
    by_device: dict[str, list[Event]] = defaultdict(list)
    for each in events:
        if each.event in ("dead-port", "dead-cage", "port"):
            by_device[each.device].append(each)
    moved: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    for device, planned, port, cause in zip(*(baseline.moves[name] for name in Moves.columns), strict=True):
        moved[device][planned] = port, cause
    devices = list(dict.fromkeys([*by_device, *moved]))
    issued = _issued_cages(baseline, devices)
    return {
        device: SitePorts(
            place=next((each.subject_cell for each in reversed(by_device[device])), place),
            dead=[
                DeadPort(each.cage, frozenset(map(int, filter(None, each.lanes.split(";")))), each.subject_cell)
                for each in by_device[device]
                if each.event != "port"
            ],
            # An earlier revision's `port` is among its moves.
            plugged={
                each.name: (each.to, each.value_cell)
                for each in by_device[device]
                if each.event == "port" and each.revision == revision
            },
            moved=moved[device],
            issued=issued[device],
        )
        for device in devices
    }


def _issued_cages(baseline: Plan, devices: Sequence[str]) -> Mapping[str, dict[str, IssuedCage]]:
    ports: dict[tuple[str, str], set[str]] = defaultdict(set)
    for (device, port), cage in zip(SIDES, (Links.a_cage, Links.z_cage), strict=True):
        links = baseline.links[baseline.links[device].isin(devices)]
        for name, in_cage, used in zip(links[device], links[cage], links[port], strict=True):
            ports[name, in_cage].add(used)
    module = arrays(baseline.modules, baseline.modules[Modules.device].isin(devices).to_numpy())
    columns = (Modules.device, Modules.cage, Modules.part, Modules.receptacles)
    modules = {(device, cage): rest for device, cage, *rest in zip(*(module[c].tolist() for c in columns), strict=True)}
    cages: dict[str, dict[str, IssuedCage]] = defaultdict(dict)
    for (name, in_cage), own in ports.items():
        cages[name][in_cage] = IssuedCage(frozenset(own), *modules.get((name, in_cage), ()))
    return cages


def _hops(baseline: Plan, events: Sequence[Event]) -> pd.DataFrame:
    parts = {each.name: each.to for each in events if each.event == "part"}
    lengths = {cable: each.length_m for each in events if each.event == "length" for cable in each.cables}
    hop = arrays(baseline.hops, baseline.hops[Hops.cable].isin([*parts, *lengths]).to_numpy())
    return SiteHops.frame(
        {
            SiteHops.link: index_of(baseline.links[Links.link], hop[Hops.link]),
            SiteHops.path: hop[Hops.path],
            SiteHops.step: hop[Hops.step],
            SiteHops.part: [parts.get(cable, "") for cable in hop[Hops.cable]],
            SiteHops.routed_m: [lengths.get(cable, np.nan) for cable in hop[Hops.cable]],
        }
    )


def _modules(baseline: Plan, events: Iterable[Event]) -> pd.DataFrame:
    return SiteModules.of_rows(
        {SiteModules.link: link, SiteModules.side: side, SiteModules.part: each.to}
        for each in events
        for side, links in enumerate(links_in_cage(baseline, each.device, each.cage))
        for link in links.tolist()
    )


def _equivalents(events: Iterable[Event]) -> dict[str, str]:
    """With no chains: a part that took another's place may have given it up since, even to that other."""
    instead: dict[str, str] = {}
    for each in events:
        instead = {old: each.to if new == each.name else new for old, new in instead.items()} | {each.name: each.to}
    return {old: new for old, new in instead.items() if old != new}
