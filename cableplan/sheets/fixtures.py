"""Things in a rack that take room, and to which the plan runs no cable."""

import re

ROLE = "fixture"

_WORDS = (
    r"pdus?|ups|kvm|cdu|(patch|fib(er|re)|blank(ing)?|filler) ?(panels?|plates?|enclosures?|shel(f|ves))|"
    r"(power )?shel(f|ves)|cable (manage\w+|organi[sz]ers?)|manifold|brush strip|reserved"
)
_MENTION = re.compile(rf"(?i)(?<![a-z])({_WORDS})(?![a-z])")
_ALONE = re.compile(rf"(?i)(\d+[ -]?(u|ports?) )?({_WORDS})( \(?\d+ ?u\)?)?")


def is_mentioned(text: str) -> bool:
    return bool(_MENTION.search(text))


def is_one(text: str) -> bool:
    """Whether the text only says what kind of fixture is there, and is no device's name."""
    return bool(_ALONE.fullmatch(text))
