"""The result of an export, and the checks and files that the formats share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import quote

import numpy as np

from cableplan.core.errors import Place, refusal, some
from cableplan.core.fields import Protocol
from cableplan.core.plan_tables import Links
from cableplan.core.tables import Ints
from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice, identity, short_name


@dataclass(frozen=True)
class Export:
    files: dict[str, Callable[[Path], object]]  # what writes each, by its name
    notes: list[str] = field(default_factory=list)  # what was left out, or is for the user to fill in


def links_of(plan: Plan, protocol: Protocol, target: str) -> Ints:
    """Their rows. A plan with none is refused."""
    rows = np.flatnonzero(plan.links[Links.protocol] == protocol)
    if not len(rows):
        raise refusal(
            Place(f"--to {target}"), f"is for {protocol} links, and this plan has none; choose another format"
        )
    return rows


def refuse_names(names: Iterable[str], is_bad: Callable[[str], object], target: str, rule: str) -> None:
    if bad := [f'"{name}"' for name in dict.fromkeys(names) if is_bad(name)]:
        raise refusal(Place(f"--to {target}"), f"{rule}; rename {some(bad)} in the design, and plan it again")


def stamp(plan: Plan) -> str:
    """One line, for a comment."""
    return "; ".join(filter(None, (f"{short_name(plan)}, {identity(plan)}", draft_notice(plan))))


def file_name(stem: str, suffix: str) -> str:
    return quote(stem, safe="") + suffix


def text_file(lines: Iterable[str]) -> Callable[[Path], object]:
    return partial(Path.write_text, data="".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
