"""What the names of an unknown model's ports give away: which cage each is in, and whether that is split."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd

_NUMBER = re.compile(r"([0-9]+)")
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,3}")
_SPLIT_MARKS = ("/", ":", "s", "p")  # E1/1/2, et-0/0/1:2, swp1s2, sw1p2
_BY_LANE = re.compile(r"(?i)et(hernet)?$")  # Arista names a port for its first lane
_MOST_LANES = 8
_MANAGEMENT = re.compile(r"(?i)(?<![a-z])(bmc|ipmi|i?drac|ilo|xcc|mgmt|management|oob)(?![a-z])")


@dataclass(frozen=True)
class CagePosition:
    pattern: str  # of its cage's name, as in E1/{cage}
    cage: int = 1
    split_pattern: str = ""  # of its own name, where it may share the cage
    port_index: int = 0  # its place in the cage, from 0
    lanes: int = 0  # where ports are named for their first lane, as in Ethernet1/5


def shape_of(name: str) -> str:
    return _NUMBER.sub("\0", name)


def is_management(port: str) -> bool:
    return bool(_MANAGEMENT.search(port))


def cage_positions(ports: Iterable[str], is_switch: bool) -> dict[str, CagePosition]:
    by_shape: dict[str, list[str]] = defaultdict(list)
    for port in dict.fromkeys(ports):
        by_shape[shape_of(port)].append(port)
    positions: dict[str, CagePosition] = {}
    for names in by_shape.values():
        pieces = [_NUMBER.split(name.replace("{", "{{").replace("}", "}}")) for name in names]
        varying = [n for n, column in enumerate(zip(*pieces, strict=True)) if len(set(column)) > 1]
        found = list(_split(pieces, varying)) if is_switch else []
        positions |= zip(names, found or _whole(pieces, varying[-1] if varying else len(pieces[0]) - 2), strict=True)
    return positions


def _whole(pieces: Sequence[list[str]], at: int) -> Iterator[CagePosition]:
    """Each port has a cage of its own, which the number at that position counts."""
    numbers = [each[at] for each in pieces] if at > 0 else []
    is_padded = len(set(map(len, numbers))) == 1 and not all(map(_PLAIN_NUMBER.fullmatch, numbers))
    for each in pieces:
        if at > 0 and len(each[at]) < 5 and (is_padded or _PLAIN_NUMBER.fullmatch(each[at])):
            field = f"{{cage:0{len(each[at])}}}" if is_padded else "{cage}"
            yield CagePosition("".join([*each[:at], field, *each[at + 1 :]]), int(each[at]))
        else:
            yield CagePosition("".join(each))


def _split(pieces: Sequence[list[str]], varying: Sequence[int]) -> Iterator[CagePosition]:
    """Nothing, unless the last two numbers are a cage and a place in it. A slot has more ports than there are slots."""
    last = len(pieces[0]) - 2
    if list(varying[-2:]) != [last - 2, last] or pieces[0][last - 1] not in _SPLIT_MARKS or pieces[0][-1]:
        return
    if not all(_PLAIN_NUMBER.fullmatch(each[n]) for each in pieces for n in (last - 2, last)):
        return
    cages, places = ([int(each[n]) for each in pieces] for n in (last - 2, last))
    first = min(*places, 1)
    if max(places) - first >= _MOST_LANES or (max(cages) < max(places) and pieces[0][last - 1] == "/"):
        return
    step = gcd(*(place - 1 for place in places)) if first else 1
    lanes = step if step in (2, 4) and _BY_LANE.match(pieces[0][0]) else 0
    field = "{lane}" if lanes else "{port}" if first else "{port0}"
    for each, cage, place in zip(pieces, cages, places, strict=True):
        pattern = "".join(each[: last - 2]) + "{cage}"
        yield CagePosition(pattern, cage, pattern + each[last - 1] + field, (place - first) // (lanes or 1), lanes)
