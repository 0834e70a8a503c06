"""The routes. Each turns a request into one call, and its result or its error into a response."""

from __future__ import annotations

import asyncio
import base64
import inspect
import io
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from pcg import CancelledError, GenerationError, PcgError, PluginError
from pcg.verbs.studio import (
    BusyError,
    Job,
    MissingError,
    Play,
    Studio,
    export_levels,
    export_recipe,
    messages,
    views,
)

from .guard import Guard

PAGES = Path(__file__).with_name("pages")
MAX_BODY_BYTES = 2**20
LONGEST_SEARCH = 60.0
"""Seconds that a game may wait for one level."""
_POLL_SECONDS = 0.2
_PAINTED_WIDTH = 1024
_MEDIA = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_STATUS = {MissingError: 404, BusyError: 429, GenerationError: 422, PluginError: 500, PcgError: 400}


class Call(messages.Inputs):
    """A request whose body has been read."""

    def __init__(self, request: Request, content: bytes) -> None:
        query = {key: ",".join(request.query_params.getlist(key)) for key in request.query_params}
        super().__init__(query | request.path_params, content)
        self.request = request

    @property
    def id(self) -> int:
        return int(self.value("id", messages.Id))


class Routes:
    def __init__(self, studio: Studio) -> None:
        self.studio, self.project, self.store = studio, studio.project, studio.store
        self.jobs = studio.jobs

    def table(self) -> dict[str, Callable[[Call], Any]]:
        studio, store, games = self.studio, self.store, self.studio.games
        return {
            "GET /": self.page,
            "GET /{name}": self.page,
            "GET /api/project": lambda c: views.project(self.project),
            "GET /api/atlas": lambda c: _png(games.atlas_png()),
            "GET /api/generations": self.history,
            "POST /api/generations": self.breed,
            "GET /api/generations/{id}": lambda c: views.generation(studio, c.id),
            "GET /api/generations/{id}/taste": lambda c: views.taste(studio, c.id),
            "GET /api/generations/{id}/recipe": self.recipe,
            "GET /api/generations/{id}/models/{name}": self.model,
            "POST /api/generations/{id}/map": self.map,
            "POST /api/generations/{id}/check": self.check_draft,
            "POST /api/generations/{id}/levels": self.keep,
            "GET /api/jobs/{job}": self.poll,
            "DELETE /api/jobs/{job}": lambda c: self.jobs[c.texts["job"]].cancelled.set(),
            "GET /api/favourites": lambda c: [views.entry(one) for one in store.favourites()],
            "GET /api/levels/{id}": self.level,
            "PATCH /api/levels/{id}": self.mark,
            "GET /api/levels/{id}/picture": self.picture,
            "GET /api/levels/{id}/terrain": lambda c: _png(games.terrain_png(c.id)),
            "POST /api/levels/{id}/games": lambda c: games.start(c.id, c.body(messages.Start)),
            "POST /api/games/{game}": lambda c: games.move(c.texts["game"], c.body(messages.Move)),
            "POST /api/next": lambda c: views.progress(self._start_level(c)),
            "POST /api/v1/generate": self.generate,
            "POST /api/v1/check": self.check,
            "POST /api/v1/plays": self.add_play,
            "GET /api/v1/export": self.export,
        }

    def page(self, call: Call) -> Response:
        name = call.request.path_params.get("name", "index.html")
        for path in PAGES.iterdir():
            if path.name == name and path.suffix in _MEDIA:
                return Response(path.read_bytes(), media_type=_MEDIA[path.suffix])
        raise MissingError("there is no such page")

    def history(self, call: Call) -> dict[str, Any]:
        """The running searches are listed too, so that a reloaded page can follow them."""
        running = self.jobs.running_for_page()
        return {"generations": self.store.history(), "running": running}

    def breed(self, call: Call) -> dict[str, Any]:
        ask = call.body(messages.Breed)
        edits = ask.edits or self.store.edits(ask.parent)
        self.project.setup(edits)  # Bad edits are refused at once, and not by the search.
        return self._start_generation(
            lambda job: self.studio.breed(job, ask.parent, edits, fresh=ask.fresh, steer=ask.steer),
            ask.budget,
        )

    def map(self, call: Call) -> dict[str, Any]:
        ask, parent = call.body(messages.Map), call.id
        return self._start_generation(
            lambda job: self.studio.map_elites(job, parent, ask.features), ask.budget
        )

    def _start_generation(self, search: Callable[[Job], int], budget: int) -> dict[str, Any]:
        job = self.jobs.start(lambda job: {"generation": search(job)}, budget, for_page=True)
        return views.progress(job)

    def _start_level(self, call: Call) -> Job:
        request = call.body(messages.LevelRequest)
        return self.jobs.start(lambda job: self.studio.generate(job, request))

    async def poll(self, call: Call) -> dict[str, Any]:
        """Answers as soon as the search ends, or else after a moment with its progress."""
        job = self.jobs[call.texts["job"]]
        if not await _ends_soon(job):
            return views.progress(job)
        if isinstance(error := job.result.exception(), PcgError):
            return {"error": str(error), "cancelled": isinstance(error, CancelledError)}
        return {"result": job.result.result()}

    async def generate(self, call: Call) -> Any:
        job, deadline = self._start_level(call), time.monotonic() + LONGEST_SEARCH
        while not await _ends_soon(job):
            if await call.request.is_disconnected() or time.monotonic() > deadline:
                job.cancelled.set()
                cause = f"no level within {LONGEST_SEARCH:g} s"
                raise GenerationError(cause, "lower the budget or the size")
        return job.result.result()

    def level(self, call: Call) -> dict[str, Any]:
        content = self.project.kind.to_json(self.store.level(call.id))
        return views.entry(self.store.entry(call.id)) | {"content": content}

    def mark(self, call: Call) -> dict[str, Any]:
        self.store.mark(call.id, call.body(messages.Marks))
        return views.entry(self.store.entry(call.id))

    def picture(self, call: Call) -> Response:
        width = call.value("width", Annotated[int, msgspec.Meta(ge=16, le=2048)], "640")
        level, route = self.store.level(call.id), bool(call.value("route", int, "0"))
        return _png(self.project.png(level, width, route=route))

    def check(self, call: Call) -> dict[str, Any]:
        ask = call.body(messages.Check)
        return views.verdict(self.project.check(ask.level, messages.Edits(require=ask.require))[1])

    def check_draft(self, call: Call) -> dict[str, Any]:
        edits = self.store.edits(call.id)
        level, report = self.project.check(call.body(messages.Draft).level, edits)
        picture = base64.b64encode(self.project.png(level, _PAINTED_WIDTH)).decode()
        return views.verdict(report) | {"picture": f"data:image/png;base64,{picture}"}

    def keep(self, call: Call) -> dict[str, Any]:
        return views.entry(self.studio.keep(call.id, call.body(messages.Draft).level))

    def add_play(self, call: Call) -> dict[str, Any]:
        play = call.body(messages.PlayReport)
        self.store.add_play(play.level, play.player, Play(play.outcome, play.seconds, play.moves))
        entry = self.store.entry(play.level)
        return {"plays": entry.play_count, "metrics": entry.play_metrics}

    def export(self, call: Call) -> Response:
        call.allow_only("levels", "formats")
        ids = call.value("levels", messages.ExportedIds)
        files = export_levels(self.store, ids, call.value("formats", list[str], "json"))
        return _download_all(files, f"{self.project.name}-levels.zip")

    def recipe(self, call: Call) -> Response:
        taste = self.studio.model(call.id, "taste") if call.value("taste", int, "0") else None
        files = export_recipe(self.project, self.store.edits(call.id), taste)
        return _download_all(files, f"{self.project.name}-recipe.zip")

    def model(self, call: Call) -> Response:
        generation, name = call.id, call.value("name", str)
        model = self.studio.model(generation, name)
        return _download(f"{self.project.name}-{name}.json", model.text().encode())


def _download(name: str, data: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, headers=headers, media_type="application/octet-stream")


def _download_all(files: dict[str, bytes], zip_name: str) -> Response:
    """One file as it is, and several as a zip archive."""
    if len(files) == 1:
        return _download(*files.popitem())
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return _download(zip_name, buffer.getvalue())


async def _ends_soon(job: Job) -> bool:
    deadline = time.monotonic() + _POLL_SECONDS
    while not job.result.done() and time.monotonic() < deadline:
        await asyncio.sleep(0.01)
    return job.result.done()


def _png(data: bytes) -> Response:
    """The page puts a token of its own in these addresses, so a browser may cache them."""
    return Response(data, 200, {"Cache-Control": "private, max-age=86400"}, "image/png")


def _json(data: Any, status: int = 200) -> Response:
    content = msgspec.json.encode(data, enc_hook=lambda number: number.tolist())
    return Response(content, status, media_type="application/json")


async def _content(request: Request) -> bytes:
    too_large = HTTPException(413, f"a request is at most {MAX_BODY_BYTES // 2**20} MiB")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > MAX_BODY_BYTES:
            raise too_large
    return bytes(content)


def _route(spec: str, handler: Callable[[Call], Any]) -> Route:
    async def endpoint(request: Request) -> Response:
        call = Call(request, await _content(request))
        is_async = inspect.iscoroutinefunction(handler)
        result = await (handler(call) if is_async else run_in_threadpool(handler, call))
        return result if isinstance(result, Response) else _json(result)

    method, path = spec.split()
    return Route(path, endpoint, methods=[method])


def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    status = next((code for type, code in _STATUS.items() if isinstance(error, type)), 500)
    return _json({"error": " ".join(str(error).split()) or "the request was cut short"}, status)


def application(studio: Studio, port: int) -> Starlette:
    return Starlette(
        routes=[_route(*entry) for entry in Routes(studio).table().items()],
        middleware=[Middleware(Guard, port=port)],
        exception_handlers=dict.fromkeys(
            (PcgError, HTTPException, ClientDisconnect, Exception), _refusal
        ),
    )
