"""The protocol, speed and lanes of each link: what the sheet says, else its models, else an assumption."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from math import isnan
from typing import NamedTuple

import pandas as pd

from cableplan.catalog.models import Model
from cableplan.catalog.port_spelling import is_infiniband_adapter, port_key
from cableplan.core.errors import some
from cableplan.core.units import format_speed
from cableplan.importing.inventory import Inventory
from cableplan.importing.port_names import CagePosition, cage_positions, is_management
from cableplan.sheets.links import SheetLinks

_ASSUMED_GBPS, _ASSUMED_CAGE_GBPS = 400, 800
_LANE_GBPS = {40: 10, 56: 14, 100: 25, 200: 50, 400: 50, 800: 100, 1600: 200}  # by a cage's speed; below, one lane
_ETHERNET = re.compile(r"(?i)(e|et|eth|ethernet|swp|gi|te|hu|[a-z]+gige?|[a-z]+ethernet|[xg]e-|et-|en[ops]) ?\d")


class ModelPort(NamedTuple):
    """A port of a model, which stands for that port on every device of the model."""

    model: str
    port: str


@dataclass(frozen=True)
class LinkSignal:
    """What a link runs."""

    protocol: str
    gbps: int
    lane_gbps: int
    splits: tuple[int, ...]  # the ports in the cage at each end, where its model is unknown


@dataclass(frozen=True)
class Signals:
    """The signal of each link, row for row with its ends."""

    ends: Sequence[tuple[ModelPort, ModelPort]]
    signals: Sequence[LinkSignal]
    positions: Mapping[ModelPort, CagePosition]  # of the unknown models
    notes: list[str]


class Offers:
    """What the catalog's models can run on a port of a given name."""

    def __init__(self, models: Mapping[str, Model]) -> None:
        self.models = models
        self._ports = cache(self._ports_of)

    def at(self, end: ModelPort, protocol: str) -> dict[int, int]:
        """The lane rate for each speed."""
        ports = self._ports(end.model, protocol) if end.model in self.models else ()
        return next(filter(None, (named.get(port_key(end.port)) for named in ports)), {})

    def _ports_of(self, model: str, protocol: str) -> Sequence[dict[str, dict[int, int]]]:
        """The lane rate by port and speed: first under the ports' own names, then under their labels and aliases."""
        own: dict[str, dict[int, int]] = defaultdict(dict)
        other: dict[str, dict[int, int]] = defaultdict(dict)
        for cages in self.models[model].cage_sets(self.models).values():
            for mode in cages.group.resolved_modes:
                if protocol not in cages.protocols or mode.entry.protocol not in (None, protocol):
                    continue
                other_names = chain(cages.labels(mode), *cages.aliases(mode))
                for ports, names in ((own, cages.port_names(mode, protocol)), (other, other_names)):
                    for name in names:
                        ports[port_key(name)].setdefault(mode.gbps, mode.lane_gbps)
        return own, other


def work_out_signals(links: pd.DataFrame, inventory: Inventory, offers: Offers, gbps: int | None) -> Signals:
    """`gbps` is the speed of the links that state none."""
    a, z = (
        [ModelPort(inventory.model_of[device], port) for device, port in zip(links[device], links[port], strict=True)]
        for device, port in ((SheetLinks.a_device, SheetLinks.a_port), (SheetLinks.z_device, SheetLinks.z_port))
    )
    ends = list(zip(a, z, strict=True))
    positions = {
        ModelPort(model, port): position
        for model, unknown in inventory.unknown_models.items()
        for port, position in cage_positions(unknown.ports, unknown.is_switch).items()
    }
    stated = [0 if isnan(speed) else int(speed) for speed in links[SheetLinks.speed_gbps]]
    guess_protocol = cache(lambda pair, speed: _protocol(pair, speed, offers))
    protocols = [
        own or guess_protocol(*link) for own, *link in zip(links[SheetLinks.protocol], ends, stated, strict=True)
    ]
    # A link whose protocol nothing tells takes that of most other links, leaving management aside.
    votes = Counter(found for found, pair in zip(protocols, ends, strict=True) if found and not _is_management(pair))
    usual = votes.most_common(1)[0][0] if votes else "ethernet"
    reasoner = _Reasoner(offers, positions, _splits(ends, stated, positions), gbps)
    signal = cache(reasoner.signal)
    worked = [signal(pair, speed, found or usual) for pair, speed, found in zip(ends, stated, protocols, strict=True)]
    notes = list(_speed_notes(worked))
    if not votes or (len(votes) > 1 and "" in protocols):
        where = (
            "the `protocol` column of links.csv" if len({*protocols, usual} - {""}) > 1 else "`protocol` in design.yaml"
        )
        notes.append(f"Nothing gives the protocol of {protocols.count(''):,} links, so it is {usual}; check {where}.")
    return Signals(ends, [signal for signal, _ in worked], positions, notes)


def _is_management(pair: Sequence[ModelPort]) -> bool:
    return any(is_management(end.port) for end in pair)


def _protocol(pair: Sequence[ModelPort], gbps: int, offers: Offers) -> str:
    """The protocol that the models, the speed or the ports' names point to; empty if nothing tells."""
    known = [end for end in pair if end.model in offers.models]
    possible = [protocol for protocol in ("infiniband", "ethernet") if all(offers.at(end, protocol) for end in known)]
    if len(possible) == 1:
        return possible[0]
    if gbps in (1, 10, 25) or _is_management(pair) or any(_ETHERNET.match(end.port) for end in pair):
        return "ethernet"
    is_director = any(re.match(r"l\d+/u\d", port_key(end.port)) for end in pair)
    return "infiniband" if is_director or any(is_infiniband_adapter(end.port) for end in pair) else ""


_Use = tuple[str, str, str, int]  # a model, the names of its split ports, the far model and the stated speed


def _splits(
    ends: Sequence[Sequence[ModelPort]], stated: Sequence[int], positions: Mapping[ModelPort, CagePosition]
) -> dict[_Use, int]:
    """The number of ports in a cage, for each use. Cages that are used alike are split alike, even if not full."""
    ports: dict[_Use, int] = defaultdict(lambda: 1)
    for pair, gbps in dict.fromkeys(zip(ends, stated, strict=True)):
        for near, far in (pair, pair[::-1]):
            if (position := positions.get(near)) and position.split_pattern:
                use = near.model, position.split_pattern, far.model, gbps
                ports[use] = max(ports[use], 1 << position.port_index.bit_length())  # the next power of two
    return dict(ports)


class _Reasoner:
    def __init__(
        self, offers: Offers, positions: Mapping[ModelPort, CagePosition], splits: Mapping[_Use, int], gbps: int | None
    ):
        self.offers, self.positions, self.splits, self.gbps = offers, positions, splits, gbps
        self.splittable = {
            (end.model, position.pattern) for end, position in positions.items() if position.split_pattern
        }

    def signal(self, pair: tuple[ModelPort, ModelPort], stated: int, protocol: str) -> tuple[LinkSignal, str]:
        """The signal, and the source of its speed: `models`, `assumed`, or nothing if the user gave it."""
        positions = [self.positions.get(end, CagePosition("")) for end in pair]
        splits = tuple(
            self.splits.get((near.model, position.split_pattern, far.model, stated), 1)
            for near, far, position in zip(pair, pair[::-1], positions, strict=True)
        )
        offered = [found for end in pair if (found := self.offers.at(end, protocol))]
        shared = {gbps: lane for found in offered for gbps, lane in found.items() if all(gbps in o for o in offered)}
        gbps, source = (stated, "") if stated else self._speed(pair, positions, max(splits), shared)

        # The lane rate: that which a port's name implies, else the models', else the usual one for such a cage.
        cage_gbps = gbps * max(splits)
        usual = 100 if cage_gbps == 400 and protocol == "infiniband" else _LANE_GBPS.get(cage_gbps)
        lane = shared.get(gbps) or min(usual or gbps, gbps)
        if lanes := max(
            position.lanes for position, split in zip(positions, splits, strict=True) if split == max(splits)
        ):
            lane = gbps // lanes
        return LinkSignal(protocol, gbps, lane if lane and gbps % lane == 0 else gbps, splits), source

    def _speed(
        self, pair: Sequence[ModelPort], positions: Sequence[CagePosition], split: int, shared: Mapping[int, int]
    ) -> tuple[int, str]:
        """For a link that states none: a speed, and its source. `shared` holds those that its known models offer."""
        if shared:
            return (self.gbps, "") if self.gbps in shared and self.gbps else (max(shared), "models")
        if _is_management(pair):
            return 1, "assumed"
        most = _ASSUMED_CAGE_GBPS // split
        if self.gbps:
            return (self.gbps, "") if self.gbps <= most or split == 1 else (most, "assumed")
        is_like_split = any((e.model, s.pattern) in self.splittable for e, s in zip(pair, positions, strict=True))
        return most if is_like_split else _ASSUMED_GBPS, "assumed"


def _speed_notes(worked: Sequence[tuple[LinkSignal, str]]) -> Iterator[str]:
    for source, text in (
        ("models", "give no speed, so they have the fastest that their ports run: {}."),
        ("assumed", "give no speed, so one is assumed: {}. Import again with --speed, or with a speed column."),
    ):
        if counts := Counter(signal.gbps for signal, own in worked if own == source):
            speeds = some((f"{n:,} at {format_speed(gbps)}" for gbps, n in counts.most_common()), 6)
            yield f"{counts.total():,} links {text.format(speeds)}"
