"""Decisions made in advance, which the stages keep instead of deriving."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Port = tuple[str, str]  # a device, and the operating system's name of one of its ports


@dataclass(frozen=True)
class Pins:
    """A link is pinned through the port at either of its ends. A pin is still checked like any other choice."""

    places: Mapping[str, tuple[str, int]] = field(default_factory=dict)  # device: its rack and lowest U
    lengths: Mapping[Port, float] = field(default_factory=dict)  # the measured meters of a link
    parts: Mapping[Port, str] = field(default_factory=dict)  # the module or one-piece cable of a link
