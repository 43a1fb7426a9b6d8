"""Bad input, with where it is and what to do about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, order=True)
class Place:
    file: str
    line: int = 0
    key: str = ""

    def __str__(self) -> str:
        position = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (position, self.key) if part)


@dataclass(frozen=True, order=True)
class Problem:
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if str(self.place) else self.message


class InputError(ValueError):
    """Input that cannot be planned. `problems` holds every fault found, in file order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(set(problems)))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(place: Place, message: str) -> InputError:
    return InputError([Problem(place, message)])


def raise_if_any(problems: Iterable[Problem]) -> None:
    if found := list(problems):
        raise InputError(found)


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The remedy for a name that is not among `known`: the near names, else the choices."""
    by_folded = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold(), by_folded, n=3, cutoff=0.6)
    near.sort(key=lambda name: not name.startswith(word.casefold()))  # an unfinished name is the likeliest slip
    if near:
        return f"did you mean {' or '.join(by_folded[name] for name in near)}?"
    if otherwise:
        return otherwise
    return f"choose from {some(by_folded.values(), 24)}" if by_folded else "none is defined"


def some(names: Iterable[str], limit: int = 4) -> str:
    """The first few names, and how many more there are."""
    listed = list(names)
    more = f" and {len(listed) - limit:,} more" if len(listed) > limit else ""
    return ", ".join(listed[:limit]) + more
