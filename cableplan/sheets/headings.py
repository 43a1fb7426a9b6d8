"""What a column's heading says, in any of the ways that people write it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cableplan.core.units import METERS_IN, UNIT_SPELLINGS

Candidates = dict[str, list[int]]  # for each field, the columns that could hold it equally well

NOTE = re.compile(r"(?i)note: +(?=\S)")  # before the heading of a column that is the user's own
_LONGEST = 60
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_KILOWATTS = re.compile(r"kW|(?<![A-Za-z])[kK][ _][wW](?![A-Za-z])")
_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")
_UNIT_MARK = re.compile(r"[(\[] ?(['\u2019\u2032\"\u201d\u2033]) ?[)\]]")  # as in Length (')
_UNITS = {*METERS_IN, *UNIT_SPELLINGS, "gbps", "mbps", "kbps", "kw", "w", "watts", "usd", "eur", "gbp"}
_FILLERS = {"fields", "side", "name", "number", "num", "no", "nr", "id", "of", "the"}


@lru_cache(4096)
def words(heading: str) -> tuple[str, ...]:
    """`#Fields:StartDevice` is fields, start, device."""
    if len(heading) > _LONGEST or NOTE.match(heading):
        return ()
    plain = re.sub(r"(?i)([gmk])b(?:it)?/?p?s\b", lambda rate: f" {rate[1].lower()}bps", _KILOWATTS.sub(" kw", heading))
    return tuple(word.casefold() for word in _WORD.findall(plain))


def unit_of(heading: str) -> str:
    """The unit that a heading such as `Length (ft)` or `x_m` names."""
    if mark := _UNIT_MARK.search(heading):
        return "ft" if mark[1] in "'\u2019\u2032" else "in"
    unit = next((word for word in reversed(words(heading)) if word in _UNITS), "")
    return UNIT_SPELLINGS.get(unit, unit)


def readings(heading: str) -> list[tuple[str, ...]]:
    """Its words, then the same without what is in brackets."""
    return [words(heading), words(_BRACKETED.sub(" ", heading))]


class Vocabulary:
    """For each field, its spellings, each without spaces.

    A field has a sequence of strings. The spellings in one string are equally good, and better than those in the next.
    """

    def __init__(self, spellings: Mapping[str, Sequence[str]]) -> None:
        self.fields = tuple(spellings)
        self._meanings = {
            spelling: (field, rank)
            for field, ranks in spellings.items()
            for rank, group in enumerate(ranks)
            for spelling in group.split()
        }

    def meaning(self, reading: Sequence[str]) -> tuple[str, int] | None:
        """The field that the words name, and how good a name they are for it."""
        bare = [word for word in reading if word not in _UNITS]
        attempts = (reading, bare, [word for word in bare if word not in _FILLERS])
        return next(filter(None, (self._meanings.get("".join(attempt)) for attempt in attempts)), None)

    def of(self, heading: str) -> tuple[str, int] | None:
        return next(filter(None, map(self.meaning, readings(heading))), None)

    def match(self, headings: Sequence[str]) -> Candidates:
        return best((*meaning, column) for column, meaning in enumerate(map(self.of, headings)) if meaning)


def best(found: Iterable[tuple[str, int, int]]) -> Candidates:
    """Of (field, rank, column), each field's columns of the lowest rank."""
    ranked: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for field, rank, column in found:
        ranked[field][rank].append(column)
    return {field: ranks[min(ranks)] for field, ranks in ranked.items()}


@dataclass(frozen=True)
class Kind:
    """A kind of table, and how its columns are recognized."""

    noun: str
    required: tuple[str, ...]
    match: Callable[[Sequence[str]], Candidates]
    is_group: Callable[[str], bool] = lambda heading: False  # whether it heads several columns of the row below
    remedy: str = ""  # another way to say which column is which
    # Of a field and its heading: whether the rows can do without that column. What is unclear in it is then left out
    # with a warning, and not refused. A column that an earlier release did not read must be optional.
    is_optional: Callable[[str, str], bool] = lambda field, heading: False


def u_spellings(*ends: str) -> str:
    """`Bottom RU`, `U start` and the like, for each word that names that end of a device."""
    return " ".join(f"{end}{unit} {unit}{end}" for end in ends for unit in ("u", "ru", "unit", "rackunit"))


# What devices and the ends of links have in common.
PLACE_SPELLINGS = {
    "rack": ("rack cabinet cab racklocation racklabel rackcabinet", "enclosure"),
    "u": (
        "u ru rackunit racku uposition ruposition positionu upos shelfu ulocation rackposition "
        + u_spellings("start", "starting", "bottom", "lowest", "base"),
        "position pos unit elevation rackslot",
    ),
    "room": ("room hall datahall cage suite",),
    "row": ("row aisle rackrow",),
    "location": ("location devicelocation loc loccabru",),
}
