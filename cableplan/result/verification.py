"""What `verify` found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import pandas as pd

from cableplan.core.tables import Table, counts_of, number, records, text
from cableplan.core.words import counted

STATUSES = {
    "ok": "found as planned",
    "miswired": "a planned port leads somewhere else",
    "missing": "a capture covers it, and no link is up",
    "slow": "found as planned, below its speed",
    "unexpected": "found, and not in the plan",
    "unnamed": "a link is up, and its far device or port cannot be told",
    "unseen": "no capture covers it",
}
OPTICS = {
    "ok": "the modules that were seen are there, and none is wrong or dim",
    "absent": "a cage is empty",
    "wrong-part": "a cage holds another part",
    "dim": "a lane gets too little light",
    "unseen": "no capture shows its modules, or it has none",
}
FINE = ("ok", "unseen")  # of either

_OF_OPTICS = ("absent-module", "wrong-part", "weak-module", "dim-lane", "dim-cable", "dim-trunk")
_MOST_CAPTURES = 8
Verdict = Literal["as-planned", "incomplete", "differences", "nothing-matches"]


class Verified(Table):
    """A link, planned or found."""

    status = text("ok, missing, miswired, slow, unexpected, unnamed, or unseen: no capture covers it.")
    a_device = text("The device at end A, as planned; for a link that is not planned, as found.")
    a_port = text("The port there.")
    z_device = text("The device at end Z.")
    z_port = text("The port there.")
    found_device = text("The device that was found at the end that `found_at` names.")
    found_port = text("The port there.")
    cable = text("The link's cables, from A to Z.")
    action = text("What to do. Links that one action puts right have the same text.")
    otherwise = text("What to try if the labels or the cables turn out to be right there.")
    fault = text(
        "swapped-pair, crossed-legs, wrong-port, wrong-peer, wrong-device, no-link, dark-device, slow, extra-link, "
        "unnamed-device, unnamed-port, absent-module, wrong-part, weak-module, dim-lane, dim-cable or dim-trunk."
    )
    place = text("The rack and unit of the action.")
    found_at = text("z if `found_device` is what end A leads to; a if it is what end Z leads to.")
    is_planned = text("yes or no.")
    link = text("Its id.")
    fabric = text("Its fabric, or else its sheet.")
    speed_gbps = number("Its planned speed.")
    found_gbps = number("Its speed, where it is found as planned or not planned at all, and the capture gives one.")
    tag = text("The user's own ids of its cables.")
    optics = text("ok, wrong-part, absent, dim, or unseen: no capture shows its modules.")
    lane = number("The worst lane of a dim link, from 1, counted within the link.")
    rx_dbm = number("The least light that any of its lanes receives; -40 is none.")
    a_part = text("The part number that the module or plug at end A gives.")
    z_part = text("The same at end Z.")
    a_serial = text("The serial number of the module or plug at end A.")
    z_serial = text("The same at end Z.")


@dataclass(frozen=True)
class CaptureSummary:
    file: str
    format: str
    counts: dict[str, int]  # of what it holds, by noun
    left_out: dict[str, int]  # links that are no cables, by kind


@dataclass(frozen=True, eq=False)
class Verification:
    name: str
    links: pd.DataFrame  # Verified: the planned links in order, and then the others
    captures: Sequence[CaptureSummary]
    management_links: int
    warnings: Sequence[str]
    cages: dict[str, int] = field(default_factory=dict)  # planned and seen; empty if no capture shows modules

    @property
    def planned(self) -> pd.DataFrame:
        return self.links[self.links[Verified.is_planned] == "yes"]

    @property
    def verdict(self) -> Verdict:
        if not self.planned[[Verified.status, Verified.optics]].ne("unseen").to_numpy().any():
            return "nothing-matches"
        if len(self.differing):
            return "differences"
        return "incomplete" if (self.links[Verified.status] == "unseen").any() else "as-planned"

    @property
    def differing(self) -> pd.DataFrame:
        return self.links[~(self.links[Verified.status].isin(FINE) & self.links[Verified.optics].isin(FINE))]

    def passes(self, must_be_complete: bool) -> bool:
        return self.verdict == "as-planned" or (self.verdict == "incomplete" and not must_be_complete)

    @property
    def headline(self) -> str:
        counts, total = status_counts(self.planned), len(self.planned)
        extra = len(self.links) - total
        parts = [f"{counts['ok']:,} of {total:,} planned links are as planned"]
        parts += [f"{n:,} {status}" for status, n in counts.items() if n and status not in ("ok", "unseen")]
        parts += [f"{counts['unseen']:,} NOT CHECKED, since no capture covers them"] * bool(counts["unseen"])
        parts += [f"{extra:,} more found that the plan does not have"] * bool(extra)
        if self.cages:
            parts = ["the wiring is NOT CHECKED"] if counts["unseen"] == len(self.links) else parts
            parts += [f"{self.cages['seen']:,} of {self.cages['planned']:,} modules and plugs seen"]
            faults = {name: n for name, n in optics_counts(self.planned).items() if n and name not in FINE}
            parts += [f"{counted(n, 'link')} {name}" for name, n in faults.items()] or ["none of them wrong or dim"]
        return f"{self.verdict.replace('-', ' ').upper()}: {'; '.join(parts)}."

    def fixes(self) -> pd.DataFrame:
        """Each action once, with its number of `links`: those for planned links first, and then by rack."""
        faulty = self.links[self.links[Verified.action] != ""]
        sizes = faulty.groupby(Verified.action)[Verified.action].transform("size")
        status = faulty[Verified.optics].where(faulty[Verified.fault].isin(_OF_OPTICS), faulty[Verified.status])
        once = faulty.assign(links=sizes, status=status, is_unnamed=status == "unnamed")
        order = [Verified.is_planned, "is_unnamed", Verified.place]
        once = once.drop_duplicates(Verified.action).sort_values(order, ascending=[False, True, True], kind="stable")
        return once[[Verified.place, Verified.status, Verified.fault, "links", Verified.action, Verified.otherwise]]

    def by_fabric(self) -> dict[str, dict[str, int]]:
        fabrics = self.planned.groupby(Verified.fabric, sort=False)
        return {str(name): {"planned": len(rows), **status_counts(rows)} for name, rows in fabrics}

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "planned": len(self.planned),
            "counts": status_counts(self.links),
            "optics": optics_counts(self.planned),
            "cages": self.cages,
            "fabrics": self.by_fabric(),
            "captures": [asdict(capture) for capture in self.captures],
            "management_links": self.management_links,
            "warnings": list(self.warnings),
            "fixes": self.fixes().to_dict("records"),
            "differences": records(self.differing),
        }


def status_counts(links: pd.DataFrame) -> dict[str, int]:
    return counts_of(links[Verified.status], STATUSES)


def optics_counts(links: pd.DataFrame) -> dict[str, int]:
    return counts_of(links[Verified.optics], OPTICS)


def capture_lines(result: Verification) -> list[tuple[str, str]]:
    """A line for each file; where there are many, for each format."""
    is_many = len(result.captures) > _MOST_CAPTURES
    groups: dict[str, tuple[str, Counter[str], Counter[str]]] = {}
    for capture in result.captures:
        key = capture.format if is_many else capture.file + " " * (capture.file in groups)  # a log may hold both kinds
        _, counts, left_out = groups.setdefault(key, (capture.format, Counter(), Counter()))
        counts.update({"files": 1} if is_many else {})
        counts.update(capture.counts)
        left_out.update(capture.left_out)
    lines = []
    for key, (kind, counts, left_out) in groups.items():
        held = ", ".join(f"{n:,} {noun.removesuffix('s') if n == 1 else noun}" for noun, n in counts.items())
        inside = "".join(f"; {n:,} are {noun} links, not cables" for noun, n in left_out.items())
        lines.append((key, f"{'' if is_many else f'{kind}: '}{held}{inside}"))
    if result.management_links:
        lines.append(("Left out", f"{result.management_links:,} links of a management network that is not in the plan"))
    return lines
