"""What the public functions share: checking their arguments, and logging what a command would print."""

import logging
from collections.abc import Iterable
from os import PathLike
from typing import Any

from cableplan.result.plan import Plan

AnyPath = str | PathLike[str]


def require_plans(function: str, *plans: object) -> None:
    for plan in plans:
        if not isinstance(plan, Plan):
            raise TypeError(f"{function}() takes a Plan from cableplan.plan or load_plan, not a {type(plan).__name__}")


def listed(argument: str, values: AnyPath | Iterable[AnyPath]) -> list[Any]:
    """One name or path may stand for a list of one."""
    if not isinstance(values, PathLike | Iterable):
        raise TypeError(f"`{argument}` takes a list, not {values!r}")
    return [values] if isinstance(values, str | PathLike) else list(values)


def log(notes: Iterable[str]) -> None:
    for note in notes:
        logging.getLogger("cableplan").warning(note)
