"""What the catalog's models can run on a port of a given name."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, cast

from cableplan.catalog.models import Model
from cableplan.catalog.port_groups import CageSet, Mode
from cableplan.catalog.port_spelling import port_key
from cableplan.core.fields import Protocol

_key = lru_cache(20_000)(port_key)  # Many models name their ports alike.


class ModelPort(NamedTuple):
    """A port of a model, which stands for that port on every device of the model."""

    model: str
    port: str


class _Offer(NamedTuple):
    lane_gbps: int
    cage: str


class Offers:
    def __init__(self, models: Mapping[str, Model]) -> None:
        self.models = models
        self._ports = cache(self._ports_of)
        self._found = cache(self._find)
        self._cage_sets = cache(lambda model: models[model].cage_sets(models).values())

    def at(self, end: ModelPort, protocol: str) -> dict[int, int]:
        """The lane rate for each speed."""
        return {gbps: offer.lane_gbps for gbps, offer in self._found(end, protocol).items()}

    def cage(self, end: ModelPort, protocol: str) -> str:
        """The cage that the port is in, at its fastest; empty if the model has no such port."""
        found = self._found(end, protocol)
        return found[max(found)].cage if found else ""

    def models_with(self, kinds: Collection[str], uses: Collection[tuple[str, str, int]]) -> list[str]:
        """Those that have every port, each with its protocol and speed."""
        wanted: dict[tuple[str, int], set[str]] = defaultdict(set)
        for port, protocol, gbps in uses:
            wanted[protocol, gbps].add(_key(port))

        def has_all(model: str, protocol: str, gbps: int) -> bool:
            modes = [(cages, mode) for cages, mode in self._modes(model, protocol) if mode.gbps == gbps]
            if sum(len(cages) * mode.ports for cages, mode in modes) < len(wanted[protocol, gbps]):
                return False
            lists = (names for cages, mode in modes for names in _name_lists(cages, mode, protocol))
            return wanted[protocol, gbps] <= {_key(name) for names in lists for name in names}

        fitting = (name for name, model in self.models.items() if model.kind in kinds)
        return [name for name in fitting if all(has_all(name, *signal) for signal in wanted)]

    def _find(self, end: ModelPort, protocol: str) -> dict[int, _Offer]:
        ports = self._ports(end.model, protocol) if end.model in self.models else ()
        return next(filter(None, (named.get(_key(end.port)) for named in ports)), {})

    def _modes(self, model: str, protocol: str) -> Iterator[tuple[CageSet, Mode]]:
        for cages in self._cage_sets(model):
            for mode in cages.group.resolved_modes if protocol in cages.protocols else ():
                if mode.entry.protocol in (None, protocol):
                    yield cages, mode

    def _ports_of(self, model: str, protocol: str) -> Sequence[dict[str, dict[int, _Offer]]]:
        """By port and speed: first under the ports' own names, then under their labels and aliases.

        No name at all stands for the first port of a group.
        """
        own: dict[str, dict[int, _Offer]] = defaultdict(dict)
        other: dict[str, dict[int, _Offer]] = defaultdict(dict)
        for cages, mode in self._modes(model, protocol):
            offers = [_Offer(mode.lane_gbps, cage) for cage in cages.cage_names for _ in range(mode.ports)]
            (other if cages.group.management else own)[""].setdefault(mode.gbps, offers[0])
            for rank, names in enumerate(_name_lists(cages, mode, protocol)):
                for name, offer in zip(names, offers, strict=True):
                    (other if rank else own)[_key(name)].setdefault(mode.gbps, offer)
        return own, other


def _name_lists(cages: CageSet, mode: Mode, protocol: str) -> list[list[str]]:
    """The ports' own names, and then their labels and each of their aliases."""
    return [cages.port_names(mode, cast(Protocol, protocol)), cages.labels(mode), *cages.aliases(mode)]
