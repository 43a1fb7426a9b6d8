"""What a plan has to say about itself. The codes are stable: scripts may depend on them."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


class Code(Enum):
    NO_ROUTE = ("error", "No tray leads from one end of a link to the other.")
    NO_MEDIA = ("error", "No allowed part can serve a link. The message names the nearest miss.")
    SPLIT_FABRIC = ("error", "The switches of a plane fall into groups with no link between them.")
    ASSUMED_FLOOR = ("warning", "The design has no floor, so lengths rest on one that cableplan laid out.")
    LOW_TRAY = ("warning", "An overhead tray is lower than the top of a rack under it.")
    UNATTACHED_HOSTS = ("warning", "A host group is in no fabric.")
    IDLE_CORE = ("warning", "A fabric has a core and only one pod.")
    UNEVEN_UPLINKS = ("warning", "A stated switch count does not divide the uplinks evenly.")
    AWKWARD_UPLINKS = ("warning", "The uplink count has no convenient divisor, which wastes switches.")
    GENERIC_MODULE = ("warning", "A named maker's device holds a generic module or active cable.")
    END_OF_LIFE = ("warning", "A chosen part is reported to be no longer for sale.")
    UNKNOWN_POWER = ("warning", "A part's watts are unknown and no generic class matches it, so totals are too low.")
    OVERSUBSCRIBED = ("note", "A stated uplink count leaves a tier with less bandwidth up than down.")
    ESTIMATED_POWER = ("note", "A part's maximum watts are estimated.")
    UNKNOWN_CAGE_LIMIT = ("note", "A model states no watts per cage, so its modules were not checked against one.")
    UNKNOWN_LOSS_BUDGET = ("note", "A module's class states no loss budget, so only its reach was checked.")
    UNKNOWN_DEVICE_POWER = ("note", "A model states no maximum watts, so it did not count toward a rack's limit.")

    def __init__(self, severity: Severity, meaning: str) -> None:
        self.severity = severity
        self.meaning = meaning

    @property
    def text(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Finding:
    code: Code
    subject: str
    message: str
