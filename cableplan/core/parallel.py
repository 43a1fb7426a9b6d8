"""Running a few different jobs side by side, on data that is too large to send to the pool of workers.py."""

import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cableplan.core.memory import return_free_memory

_WORKERS = 2  # Each may take as much memory as the plan itself.


def run_all(jobs: Mapping[str, Callable[[], object]], side_by_side: bool) -> Iterator[str]:
    """Gives the name of each job once it is done. Only Linux forks safely; elsewhere they take turns.

    Each job has a fork of its own. That needs no plan to be pickled, and returns all its memory when it ends.
    """
    if sys.platform != "linux" or not side_by_side or len(jobs) < 2:
        for name, job in jobs.items():
            job()
            yield name
    else:
        yield from _run_forked(jobs)


def _run_forked(jobs: Mapping[str, Callable[[], object]]) -> Iterator[str]:
    from multiprocessing import get_context
    from multiprocessing.connection import wait
    from multiprocessing.process import BaseProcess

    return_free_memory()  # what planning has freed is a third of the process
    context, waiting = get_context("fork"), list(jobs)
    running: dict[Any, tuple[str, BaseProcess]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < _WORKERS:
                name, (outcome, sender) = waiting.pop(0), context.Pipe(duplex=False)
                running[outcome] = name, context.Process(target=_run, args=(jobs[name], sender.send))
                running[outcome][1].start()
                sender.close()
            for ready in wait(running):
                _raise_failure(ready, running[ready][0])
                name, process = running.pop(ready)
                process.join()
                yield name
    finally:
        for _, process in running.values():
            if process.pid:
                process.kill()
                process.join()


def _run(job: Callable[[], object], send: Callable[[BaseException | None], None]) -> None:
    try:
        job()
    except BaseException as error:
        error.add_note(traceback.format_exc())  # Pickling drops a traceback.
        send(error)
    else:
        send(None)


def _raise_failure(outcome: Any, name: str) -> None:
    try:
        error = outcome.recv()
    except EOFError:
        error = OSError(0, "its process was stopped, perhaps for want of memory", name)
    if error:
        raise error
