"""What the solver answers: a way to serve a group, and the ways that failed."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from cableplan.catalog.parts import Cable, Module, Sold


class Rule(IntEnum):
    """The checks on a candidate. One that fails a later check is a nearer miss."""

    GROUP = 0
    FORM = 1
    LANES = 2
    PROTOCOL = 3
    SHAPE = 4
    POWER = 5
    OPTICS = 6
    POLARITY = 7
    LEGS = 8
    LENGTH = 9
    LOSS = 10


class Fault(NamedTuple):
    rule: Rule
    reason: str


class Rank(NamedTuple):
    """Lower is better, field by field."""

    vendor: int
    media: int
    reach_m: float = 0
    fibers: int = 0
    watts: float = 0
    breakouts: int = 0
    cables: int = 0
    parts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rejection:
    rank: Rank
    media: str
    part: str
    fault: Fault


class Socket(NamedTuple):
    """Where a cable end goes: a cage, and the connector of its module (0 for a plug in the cage itself)."""

    cage: int
    receptacle: int


@dataclass(frozen=True)
class Laid:
    cable: Cable
    sold: Sold
    sockets: tuple[Socket | None, ...]  # for each of the part's ends; None is a spare leg


@dataclass(frozen=True)
class Hop:
    link: int
    cable: int
    from_end: int
    to_end: int
    from_positions: tuple[int, ...] = ()
    to_positions: tuple[int, ...] = ()


@dataclass(frozen=True)
class Solution:
    rank: Rank
    media: str
    cables: tuple[Laid, ...]
    hops: tuple[Hop, ...]
    modules: tuple[Module, ...] = ()  # one for each cage, if the media is optical
    loss_db: tuple[float, ...] = ()  # and then one for each link
    budget_db: tuple[float | None, ...] = ()


Outcome = Solution | Rejection
