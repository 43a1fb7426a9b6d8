"""The page's requests. Each runs one job on the draft, and answers in JSON."""

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from typing import Any

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from watchfiles import awatch

from cableplan.api.editing import Draft, Edit, Shown
from cableplan.core.errors import InputError
from cableplan.core.schema import Schema

_WATCH_MS = 1000  # after which the files are looked at anyway: those in subfolders, or on a share that gives no sign
_MOST_REFUSALS = 20


class _Nothing(Schema):
    pass


class _Typed(Schema):
    text: str
    base: str


class _Edited(Schema):
    edit: Edit
    version: int


class _Outputs(Schema):
    directory: str
    phase: int | None = None
    force: bool = False


class _Named(Schema):
    name: str


def draft_routes(draft: Draft) -> list[Route]:
    worker = ThreadPoolExecutor(1)  # so that jobs take turns, and the server answers meanwhile

    async def run(job: Callable[[], object]) -> Response:
        def confined() -> object:
            with draft.confined():
                return job()

        return JSONResponse(await asyncio.wrap_future(worker.submit(confined)))

    def route(path: str, schema: type[Schema], job: Callable[..., object]) -> Route:
        """The job is called with the keys of the request's body."""

        async def endpoint(request: Request) -> Response:
            try:
                arguments = dict(schema.model_validate_json(await request.body()))
            except ValidationError as error:
                fault = error.errors()[0]
                return PlainTextResponse(f"Bad request at {list(fault['loc'])}: {fault['msg']}", 400)
            try:
                return await run(lambda: job(**arguments))
            except InputError as error:
                return JSONResponse(
                    {"refused": [draft.worded(problem) for problem in error.problems[:_MOST_REFUSALS]]}, 409
                )

        return Route(path, endpoint, methods=["POST"])

    def shown(job: Callable[..., list[str] | None]) -> Callable[..., Shown]:
        """The job, answered with its notes and all that the page shows."""

        def answer(**arguments: Any) -> Shown:
            notes = job(**arguments) or []
            worker.submit(gc.collect)  # Once the answer is out. A command's process seldom looks for cycles by itself.
            return draft.state() | {"notes": notes, "floor": draft.preview and draft.preview.floor()}

        return answer

    def advised() -> Shown:
        draft.advise()
        return draft.state()

    def refreshed() -> int:
        draft.refresh()
        return draft.version

    async def changes(request: Request) -> Response:
        """Waits a moment for a change on disk, and gives the draft's version."""
        with suppress(OSError):  # The folder is gone, which the draft will say.
            watcher = awatch(draft.path.parent, recursive=False, rust_timeout=_WATCH_MS, yield_on_timeout=True)
            async with aclosing(watcher):
                await anext(watcher)
        return await run(refreshed)

    return [
        route("/state", _Nothing, shown(draft.refresh)),
        route("/text", _Typed, shown(draft.set_text)),
        route("/edit", _Edited, shown(draft.edit)),
        route("/undo", _Nothing, shown(draft.undo)),
        route("/redo", _Nothing, shown(draft.redo)),
        route("/save", _Nothing, shown(draft.save)),
        route("/save-copy", _Nothing, shown(draft.save_copy)),
        route("/load", _Nothing, shown(draft.load)),
        route("/merge", _Nothing, shown(draft.merge)),
        route("/write", _Outputs, shown(draft.write)),
        route("/advice", _Nothing, advised),
        route("/rack", _Named, lambda name: draft.preview and draft.preview.rack(name)),
        route("/reach", _Named, lambda name: draft.preview.reach(name) if draft.preview else []),
        Route("/changes", changes, methods=["POST"]),
    ]
