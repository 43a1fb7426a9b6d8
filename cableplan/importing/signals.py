"""The protocol, speed and lanes of each link: what the sheet says, else its models, else an assumption."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from cableplan.catalog.port_spelling import is_infiniband_adapter, port_key
from cableplan.core.errors import some
from cableplan.core.units import format_speed
from cableplan.core.words import counted
from cableplan.importing.hints import FORM_LANES, NO_PLUG, Hint, hints
from cableplan.importing.inventory import Inventory
from cableplan.importing.offers import ModelPort, Offers
from cableplan.importing.port_names import CagePosition, cage_positions, is_management
from cableplan.sheets.cable_types import NamedPlug
from cableplan.sheets.link_headings import ENDS
from cableplan.sheets.link_table import SheetLinks

_ASSUMED_GBPS, _ASSUMED_CAGE_GBPS = 400, 800
_MOST_TWISTED_PAIR_GBPS = 10
_LANE_GBPS = {40: 10, 56: 14, 100: 25, 200: 50, 400: 50, 800: 100, 1600: 200}  # by a cage's speed; below, one lane
_ETHERNET = re.compile(r"(?i)(e|et|eth|ethernet|swp|gi|te|hu|[a-z]+gige?|[a-z]+ethernet|[xg]e-|et-|en[ops]) ?\d")
_Pair = tuple[ModelPort, ModelPort]


class LinkSignal(NamedTuple):
    """What a link runs."""

    protocol: str
    gbps: int
    lane_gbps: int
    splits: tuple[int, ...]  # the ports in the cage at each end, where its model is unknown
    plugs: tuple[NamedPlug, ...]  # and what the list says goes in it
    source: str  # of its speed: `words`, `models`, `assumed`, or nothing if the user gave it


@dataclass(frozen=True)
class Signals:
    """The signal of each link, row for row with its ends."""

    ends: Sequence[_Pair]
    signals: Sequence[LinkSignal]
    positions: Mapping[ModelPort, CagePosition]  # of the unknown models
    notes: list[str]


def work_out_signals(links: pd.DataFrame, inventory: Inventory, offers: Offers, gbps: int | None) -> Signals:
    """`gbps` is the speed of the links that state none."""
    devices = [links[f"{end}_device"].tolist() for end in ENDS]
    a, z = (
        list(map(ModelPort, map(inventory.model_of.__getitem__, names), links[f"{end}_port"].tolist()))
        for end, names in zip(ENDS, devices, strict=True)
    )
    ends = list(zip(a, z, strict=True))
    positions = {
        ModelPort(model, port): position
        for model, unknown in inventory.unknown_models.items()
        for port, position in cage_positions(unknown.ports, unknown.is_switch).items()
    }
    stated, hinted = np.nan_to_num(links[SheetLinks.speed_gbps].to_numpy()).astype(int).tolist(), hints(links)
    protocols, notes = _protocols(links[SheetLinks.protocol].tolist(), ends, stated, hinted, offers)
    finder = _SignalFinder(offers, positions, _splits(ends, stated, positions), gbps)
    signal = cache(finder.signal)
    worked = list(map(signal, ends, stated, protocols, hinted))
    if not all(stated):
        for row, speed in _speeds_of_cages(list(zip(*devices, strict=True)), ends, worked, finder):
            worked[row] = signal(ends[row], speed, protocols[row], hinted[row])._replace(source=worked[row].source)
    return Signals(ends, worked, positions, [*_speed_notes(worked), *notes])


def _protocols(
    own: Sequence[str], ends: Sequence[_Pair], speeds: Sequence[int], hinted: Sequence[Hint], offers: Offers
) -> tuple[list[str], list[str]]:
    """Each link's protocol, and any note. Where nothing tells, it is that of most links but for management ones."""
    guess, is_management_link = cache(lambda pair, speed: _protocol(pair, speed, offers)), cache(_is_management)
    protocols = [
        stated or ("ethernet" if hint.is_twisted_pair else guess(pair, speed))
        for stated, pair, speed, hint in zip(own, ends, speeds, hinted, strict=True)
    ]
    votes = Counter(
        found for found, pair in zip(protocols, ends, strict=True) if found and not is_management_link(pair)
    )
    usual = votes.most_common(1)[0][0] if votes else "ethernet"
    notes = []
    if "" in protocols and len(votes) != 1:
        notes.append(
            f"Nothing gives the protocol of {counted(protocols.count(''), 'link')}, so it is {usual}; check that."
        )
    return [found or usual for found in protocols], notes


def _is_management(pair: Sequence[ModelPort]) -> bool:
    return any(is_management(end.port) for end in pair)


def _protocol(pair: Sequence[ModelPort], gbps: int, offers: Offers) -> str:
    """The protocol that the models, the speed or the ports' names point to; empty if nothing tells."""
    protocols = ("infiniband", "ethernet")
    known = [end for end in pair if any(offers.at(end, protocol) for protocol in protocols)]
    possible = [protocol for protocol in protocols if all(offers.at(end, protocol) for end in known)]
    if len(possible) == 1:
        return possible[0]
    if gbps in (1, 10, 25) or _is_management(pair) or any(_ETHERNET.match(end.port) for end in pair):
        return "ethernet"
    is_director = any(re.match(r"l\d+/u\d", port_key(end.port)) for end in pair)
    return "infiniband" if is_director or any(is_infiniband_adapter(end.port) for end in pair) else ""


_Cage = tuple[str, str, int, int]  # a model, the names of its split ports, a cage's number and the stated speed


def _splits(
    ends: Sequence[_Pair], stated: Sequence[int], positions: Mapping[ModelPort, CagePosition]
) -> dict[_Cage, int]:
    """The number of ports in each cage. Cages that lead to the same model are split alike, even if not full."""
    by_use: dict[tuple[str, str, str, int], int] = defaultdict(lambda: 1)
    uses = []
    for pair, gbps in dict.fromkeys(zip(ends, stated, strict=True)):
        for near, far in (pair, pair[::-1]):
            if (position := positions.get(near)) and position.split_pattern:
                use = near.model, position.split_pattern, far.model, gbps
                by_use[use] = max(by_use[use], 1 << position.port_index.bit_length())  # the next power of two
                uses.append((use, (near.model, position.split_pattern, position.cage, gbps)))
    ports: dict[_Cage, int] = {}
    for use, cage in uses:
        ports[cage] = max(ports.get(cage, 1), by_use[use])
    return ports


class _SignalFinder:
    """`gbps` is the speed that the user gave for the links that state none."""

    def __init__(
        self, offers: Offers, positions: Mapping[ModelPort, CagePosition], splits: Mapping[_Cage, int], gbps: int | None
    ):
        self.offers, self.positions, self.splits, self.gbps = offers, positions, splits, gbps
        self.splittable = {
            (end.model, position.pattern) for end, position in positions.items() if position.split_pattern
        }

    def shared(self, pair: _Pair, protocol: str) -> dict[int, int]:
        """The lane rate at each speed that the link's known models all offer."""
        offered = [found for end in pair if (found := self.offers.at(end, protocol))]
        return {gbps: lane for found in offered for gbps, lane in found.items() if all(gbps in o for o in offered)}

    def cage(self, end: ModelPort, protocol: str) -> object:
        """What tells its cage from the others of its device."""
        position = self.positions.get(end)
        return (position.pattern, position.cage) if position else self.offers.cage(end, protocol) or end

    def signal(self, pair: _Pair, stated: int, protocol: str, hint: Hint) -> LinkSignal:
        positions = [self.positions.get(end, CagePosition("")) for end in pair]
        splits = tuple(
            self.splits.get(cage := (end.model, position.split_pattern, position.cage, stated))
            or self.splits.get((*cage[:3], 0), 1)
            for end, position in zip(pair, positions, strict=True)
        )
        shared = self.shared(pair, protocol)
        gbps, source = (stated, "") if stated else self._speed(pair, positions, max(splits), shared, hint)
        plugs = _plugs(hint, splits, gbps)

        # The lane rate: that which a port's name implies, else the models', else the usual one for such a cage.
        cage_gbps = gbps * max(splits)
        usual = 100 if cage_gbps == 400 and protocol == "infiniband" else _LANE_GBPS.get(cage_gbps)
        least = [gbps * split // FORM_LANES[plug.form] for plug, split in zip(plugs, splits, strict=True) if plug.form]
        lane = shared.get(gbps) or min(max([usual or gbps, *least]), gbps)
        if lanes := max(
            position.lanes for position, split in zip(positions, splits, strict=True) if split == max(splits)
        ):
            lane = gbps // lanes
        return LinkSignal(protocol, gbps, lane if lane and gbps % lane == 0 else gbps, splits, plugs, source)

    def _speed(
        self, pair: _Pair, positions: Sequence[CagePosition], split: int, shared: Mapping[int, int], hint: Hint
    ) -> tuple[int, str]:
        """For a link that states none: a speed, and its source."""
        if shared:
            choices = ((hint.gbps, "words"), (self.gbps or 0, ""), (hint.of_cable, "words"), (max(shared), "models"))
            return next(choice for choice in choices if choice[0] in shared)
        if worded := hint.gbps or (0 if self.gbps else hint.of_cable // split):
            return worded, "words"
        if hint.is_twisted_pair and self.gbps and self.gbps <= _MOST_TWISTED_PAIR_GBPS:
            return self.gbps, ""
        if _is_management(pair) or hint.is_twisted_pair:
            return 1, "assumed"
        most = _ASSUMED_CAGE_GBPS // split
        if self.gbps:
            return (self.gbps, "") if self.gbps <= most or split == 1 else (most, "assumed")
        is_like_split = any((e.model, s.pattern) in self.splittable for e, s in zip(pair, positions, strict=True))
        return most if is_like_split else _ASSUMED_GBPS, "assumed"


def _plugs(hint: Hint, splits: Sequence[int], gbps: int) -> tuple[NamedPlug, ...]:
    """Of a cable's two plugs, the one with more lanes goes in the cage that is split."""
    usual = NO_PLUG
    if gbps <= _MOST_TWISTED_PAIR_GBPS and (hint.is_twisted_pair or (hint.is_fiber and gbps == 1)):
        usual = NamedPlug("RJ45" if hint.is_twisted_pair else "SFP", "")
    named = hint.cable_plugs[:2] or (usual,)
    of_cable = [named[0], named[-1]]
    if splits[0] != splits[1]:
        head = max(of_cable, key=lambda plug: FORM_LANES.get(plug.form, 0))
        leg = next((plug for plug in of_cable if plug != head), NO_PLUG)
        of_cable = [head, leg] if splits[0] > splits[1] else [leg, head]
    return tuple(own if own.form else other for own, other in zip(hint.plugs, of_cable, strict=True))


def _speeds_of_cages(
    devices: Sequence[tuple[str, str]], ends: Sequence[_Pair], worked: Sequence[LinkSignal], finder: _SignalFinder
) -> Iterator[tuple[int, int]]:
    """A cage runs one speed. Gives the links with no stated speed that must slow down to match it, and theirs."""
    cage_of, shared = cache(finder.cage), cache(finder.shared)
    cages = [
        [(device, cage_of(end, signal.protocol)) for device, end in zip(names, pair, strict=True)]
        for names, pair, signal in zip(devices, ends, worked, strict=True)
    ]
    speeds, is_changing = [signal.gbps for signal in worked], True
    while is_changing:
        slowest: dict[object, int] = {}
        for own, gbps in zip(cages, speeds, strict=True):
            for cage in own:
                slowest[cage] = min(slowest.get(cage, gbps), gbps)
        is_changing = False
        for row, (a, z) in enumerate(cages):
            if worked[row].source in ("models", "assumed") and (gbps := min(slowest[a], slowest[z])) < speeds[row]:
                offered = shared(ends[row], worked[row].protocol)
                if gbps in offered or not offered:
                    speeds[row], is_changing = gbps, True
    yield from ((row, gbps) for row, gbps in enumerate(speeds) if gbps != worked[row].gbps)


def _speed_notes(worked: Sequence[LinkSignal]) -> Iterator[str]:
    for source, text in (
        ("assumed", "so one is assumed: {}. To correct that, use --speed, or add a speed column."),
        ("models", "so it is the fastest that the ports run: {}."),
        ("words", "so it is taken from the names or types of the ports and cables: {}."),
    ):
        if counts := Counter(signal.gbps for signal in worked if signal.source == source):
            speeds = some((f"{n:,} at {format_speed(gbps)}" for gbps, n in counts.most_common()), 6)
            yield f"The list gives no speed for {counted(counts.total(), 'link')}, {text.format(speeds)}"
