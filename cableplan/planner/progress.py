"""Telling whoever waits for a plan which stage it has reached. A stage that runs again is not announced again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, get_args

Stage = Literal["Sizing", "Placing", "Assigning ports", "Measuring", "Choosing media", "Totaling"]
STAGES = len(get_args(Stage))

_listener: ContextVar[Callable[[Stage], None] | None] = ContextVar("listener", default=None)


def announce(stage: Stage) -> None:
    if listener := _listener.get():
        listener(stage)


@contextmanager
def announcing_to(starting: Callable[[str], None]) -> Iterator[None]:
    announced: set[Stage] = set()

    def listener(stage: Stage) -> None:
        if stage not in announced:
            announced.add(stage)
            starting(stage)

    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
