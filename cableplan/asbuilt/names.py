"""What can be told from the name of a device or port alone."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping

from cableplan.asbuilt.captures.content import CUT
from cableplan.catalog.port_spelling import port_key

_ADDRESS = re.compile(r"(?i)(?:[0-9a-f]{2}[:-]){5}[0-9a-f]{2}|(?:[0-9a-f]{4}\.){2}[0-9a-f]{4}|[0-9a-f]{12}")
_MANAGEMENT = re.compile(r"(eth0|(management|fxp|em|me|vme|re\d:mgmt-)[\d/]*)")

# By the ports that an InfiniBand switch reports: the ports of a cage, and the ways that each is split.
_CAGE_LAYOUTS = {40: (1, 1), 80: (1, 2), 64: (2, 1), 128: (2, 2), 144: (2, 1), 288: (2, 2)}


def port_family(name: str) -> str:
    """Names of one family, such as swp1 and swp2s0, are different ports. Names of two may be the same port."""
    return "address" if is_address(name) else re.split(r"[^a-z]", port_key(name))[0]


def is_address(name: str) -> bool:
    return not name or bool(_ADDRESS.fullmatch(name))


def is_management(name: str) -> bool:
    return bool(_MANAGEMENT.fullmatch(port_key(name)))


def switch_port(name: str, radix: int) -> tuple[int, int]:
    """The flat number and the cage of a sheet's `IB1/3/1`, `3/1`, `sw3p1` or `5`. Each is 0 if it cannot be told."""
    ports, splits = _CAGE_LAYOUTS.get(radix - radix % 2, (0, 0))
    key = port_key(name)
    if not ports or not re.fullmatch(r"(ib|sw)?\d{1,4}([/ps]\d{1,4}){0,3}", key):
        return 0, 0
    if key.isdigit():
        return int(key), (int(key) - 1) // (ports * splits) + 1
    steps = [int(step) for step in re.findall(r"\d+", key)]
    if key.startswith("ib") or (key.startswith("1/") and len(steps) > ports):
        del steps[0]  # the chip
    if ports == 1:
        steps.insert(1, 1)  # with one port to a cage, the number after the cage is the split
    cage, port, split = [*steps, *[1] * 3][:3]
    if not 2 <= len(steps) <= 3 or not (1 <= port <= ports and 1 <= split <= splits):
        return 0, 0
    return ((cage - 1) * ports + port - 1) * splits + split, cage


class DeviceNames:
    """Finds a planned device by what it calls itself: in any case, with or without its domain, or cut short."""

    def __init__(self, names: Iterable[str], renamed: Mapping[str, str]) -> None:
        self._rows = {name.casefold(): row for row, name in enumerate(names)}
        self._sorted = sorted(self._rows)
        self._renamed = renamed

    def find(self, name: str) -> int:
        """Its row, or -1."""
        key = re.sub(r"(?<=\S)\(\w+\)$", "", name.casefold())  # a serial number may follow the name
        # The name as it is, and then with one more part of its domain taken off each time.
        stems = [name.casefold(), *(key.removesuffix(CUT).rsplit(".", dots)[0] for dots in range(key.count(".") + 1))]
        if not name or self.is_ambiguous(name):
            return -1
        for stem in stems:
            if (planned := self._renamed.get(stem, stem).casefold()) in self._rows:
                return self._rows[planned]
        # It may be the start of one planned name: cut short, or lacking a domain that the plan has.
        longer = self._starting(key.removesuffix(CUT) if key.endswith(CUT) else f"{key}.")
        return self._rows[longer[0]] if len(longer) == 1 else -1

    def is_ambiguous(self, name: str) -> bool:
        return name.endswith(CUT) and len(self._starting(name.removesuffix(CUT).casefold())) > 1

    def in_file_name(self, stem: str) -> int:
        """The one device that a name such as `lldp_leaf-01_monday` holds, or -1. Of leaf and leaf-01, the longer."""
        cuts = [-1, *(mark.start() for mark in re.finditer(r"[\W_]", stem)), len(stem)]
        spans = {
            (start, end): row
            for start in cuts
            for end in cuts
            if end > start + 1 and (row := self.find(stem[start + 1 : end])) >= 0
        }
        # A match inside a longer match does not count.
        rows = {row for (a, z), row in spans.items() if not any(s <= a and z <= e and e - s > z - a for s, e in spans)}
        return rows.pop() if len(rows) == 1 else -1

    def _starting(self, prefix: str) -> list[str]:
        """The first two names that start so, which is enough to tell none, one and several apart."""
        first = bisect_left(self._sorted, prefix)
        return [name for name in self._sorted[first : first + 2] if name.startswith(prefix)]
