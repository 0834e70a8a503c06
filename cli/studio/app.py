"""The routes. Each turns a request into one call, and its result or its error into a response."""

from __future__ import annotations

import asyncio
import base64
import functools
import inspect
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

import msgspec
from PIL import Image
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from pcg.art.tiles.tileset import atlas
from pcg.core.errors import GenerationError, InputError, PcgError, PluginError, located, unknown
from pcg.core.validation import convert
from pcg.engine.watching import CancelledError
from pcg.formats.json import parse_json
from pcg.formats.png import encoded
from pcg.kinds.grid.level import GridLevel
from pcg.kinds.grid.picture import Scene

from . import downloads, messages, views
from .arcade import Arcade
from .guard import Guard
from .jobs import BusyError, Job, Jobs
from .messages import MAX_BODY_BYTES, MAX_EXPORTED, Id
from .service import Service
from .store import MissingError
from .workshop import Workshop

T = TypeVar("T")

PAGES = Path(__file__).with_name("pages")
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


class Call:
    """A request whose body has been read."""

    def __init__(self, request: Request, content: bytes) -> None:
        self.request, self._content = request, content

    @property
    def id(self) -> int:
        return self.value("id", Id)  # type: ignore[no-any-return]

    def value(self, name: str, declared: Any, default: str = "") -> Any:
        """A part of the path or the query, or a list of those with commas between."""
        query = ",".join(self.request.query_params.getlist(name))
        text = self.request.path_params.get(name) or query or default
        if not text:
            raise InputError(f"missing key '{name}' in the query")
        words = map(str.strip, text.split(","))
        items = [int(word) if word.isdecimal() and len(word) < 20 else word for word in words]
        is_list = isinstance(msgspec.inspect.type_info(declared), msgspec.inspect.ListType)
        return convert(items if is_list or items[1:] else items[0], declared, name)

    def body(self, declared: type[T]) -> T:
        with located("the request"):
            try:
                data = parse_json(self._content.decode("utf-8-sig") or "{}")
            except UnicodeDecodeError:
                raise InputError("it is not UTF-8 text") from None
        return convert(data, declared)


class Routes:
    def __init__(self, workshop: Workshop, jobs: Jobs) -> None:
        self.workshop, self.store, self.jobs = workshop, workshop.store, jobs
        self.arcade, self.service = Arcade(workshop), Service(workshop)

    def table(self) -> dict[str, Callable[[Call], Any]]:
        shop, store, service = self.workshop, self.store, self.service
        return {
            "GET /": self.page,
            "GET /{name}": self.page,
            "GET /api/project": lambda c: views.project(shop),
            "GET /api/atlas": lambda c: _png(Image.fromarray(atlas())),
            "GET /api/generations": self.outline,
            "POST /api/generations": self.breed,
            "GET /api/generations/{id}": lambda c: views.generation(shop, c.id),
            "GET /api/generations/{id}/taste": lambda c: views.taste(shop, c.id),
            "GET /api/generations/{id}/recipe": self.recipe,
            "GET /api/generations/{id}/models/{name}": self.model,
            "POST /api/generations/{id}/map": self.chart,
            "POST /api/generations/{id}/check": self.check_draft,
            "POST /api/generations/{id}/levels": self.keep,
            "GET /api/jobs/{job}": self.poll,
            "DELETE /api/jobs/{job}": lambda c: self._job(c).cancelled.set(),
            "GET /api/favourites": lambda c: [views.entry(one) for one in store.favourites()],
            "GET /api/levels/{id}": self.level,
            "PATCH /api/levels/{id}": self.mark,
            "GET /api/levels/{id}/picture": self.picture,
            "GET /api/levels/{id}/terrain": self.terrain,
            "POST /api/levels/{id}/games": lambda c: self.arcade.start(
                c.id, c.body(messages.Start)
            ),
            "POST /api/games/{game}": self.move,
            "POST /api/next": self.next_level,
            "POST /api/v1/generate": self.generate,
            "POST /api/v1/check": lambda c: service.check(c.body(messages.Check)),
            "POST /api/v1/plays": lambda c: service.report(c.body(messages.Report)),
            "GET /api/v1/export": self.export,
        }

    def page(self, call: Call) -> Response:
        name = call.request.path_params.get("name", "index.html")
        for path in PAGES.iterdir():
            if path.name == name and path.suffix in _MEDIA:
                return Response(path.read_bytes(), media_type=_MEDIA[path.suffix])
        raise MissingError("there is no such page")

    def outline(self, call: Call) -> dict[str, Any]:
        """With the page's searches that are running, for a page that was reloaded meanwhile."""
        running = [job.id for job in self.jobs.running() if job.is_for_page]
        return {"generations": self.store.outline(), "running": running}

    def breed(self, call: Call) -> dict[str, Any]:
        request = call.body(messages.Breed)
        self.workshop.project.setup(request.edits or self.workshop.edits(request.parent))
        return self._start(functools.partial(self.workshop.breed, request), request.budget)

    def chart(self, call: Call) -> dict[str, Any]:
        request = call.body(messages.Chart)
        return self._start(functools.partial(self.workshop.chart, call.id, request), request.budget)

    def next_level(self, call: Call) -> dict[str, Any]:
        work = functools.partial(self.service.generate, call.body(messages.Generate))
        return views.progress(self.jobs.start(work, 1))

    def _start(self, work: Callable[[Job], Any], budget: int) -> dict[str, Any]:
        job = self.jobs.start(work, budget)
        job.is_for_page = True
        return views.progress(job)

    def _job(self, call: Call) -> Job:
        return self.jobs[call.request.path_params["job"]]

    async def poll(self, call: Call) -> dict[str, Any]:
        """Answers as soon as the search ends, or else after a moment with its progress."""
        job = self._job(call)
        if not await _ends_soon(job):
            return views.progress(job)
        error = job.result.exception()
        if isinstance(error, PcgError):
            return {"error": str(error), "cancelled": isinstance(error, CancelledError)}
        return {"result": job.result.result()}

    async def generate(self, call: Call) -> Any:
        work = functools.partial(self.service.generate, call.body(messages.Generate))
        job = self.jobs.start(work, 1)
        while not await _ends_soon(job):
            if (
                await call.request.is_disconnected()
                or time.monotonic() > job.began + LONGEST_SEARCH
            ):
                job.cancelled.set()
                raise GenerationError(
                    f"no level within {LONGEST_SEARCH:g} s", "lower the budget or the size"
                )
        return job.result.result()

    def level(self, call: Call) -> dict[str, Any]:
        content = self.workshop.project.kind.to_json(self.workshop.level(call.id))
        return views.entry(self.store.entry(call.id)) | {"content": content}

    def mark(self, call: Call) -> dict[str, Any]:
        marks = call.body(messages.Marks)
        self.store.mark(call.id, marks.picked, marks.rating, marks.favourite)
        return views.entry(self.store.entry(call.id))

    def picture(self, call: Call) -> Response:
        width = call.value("width", Annotated[int, msgspec.Meta(ge=16, le=2048)], "640")
        level = self.workshop.level(call.id)
        return _png(
            level.kind.picture(level, width=width, route=bool(call.value("route", int, "0")))
        )

    def terrain(self, call: Call) -> Response:
        level = self.workshop.level(call.id)
        if not isinstance(level, GridLevel):
            raise InputError(f"a {level.kind.name} has no tiles")
        return _png(Scene(level).terrain)

    def check_draft(self, call: Call) -> dict[str, Any]:
        setup = self.workshop.setup(call.id)
        level, report = self.workshop.project.check(call.body(messages.Draft).level, setup)
        picture = encoded(level.kind.picture(level, width=_PAINTED_WIDTH))
        url = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
        return views.verdict(report) | {"picture": url}

    def keep(self, call: Call) -> dict[str, Any]:
        return views.entry(self.workshop.keep(call.id, call.body(messages.Draft).level))

    def move(self, call: Call) -> dict[str, Any]:
        return self.arcade.move(call.request.path_params["game"], call.body(messages.Move))

    def export(self, call: Call) -> Response:
        for key in call.request.query_params:
            if key not in (known := ("levels", "formats")):
                raise unknown("key", key, known)
        ids = call.value("levels", Annotated[list[Id], msgspec.Meta(max_length=MAX_EXPORTED)])
        formats = call.value("formats", list[str], "json")
        return self._download(downloads.levels(self.workshop, ids, formats), "levels")

    def recipe(self, call: Call) -> Response:
        files = downloads.recipe(self.workshop, call.id, bool(call.value("taste", int, "0")))
        return self._download(files, "recipe")

    def model(self, call: Call) -> Response:
        return self._download(downloads.model(self.workshop, call.id, call.value("name", str)), "")

    def _download(self, files: downloads.Files, what: str) -> Response:
        name, data = downloads.bundle(files, f"{self.workshop.project.name}-{what}")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
        return Response(data, headers=headers, media_type="application/octet-stream")


async def _ends_soon(job: Job) -> bool:
    deadline = time.monotonic() + _POLL_SECONDS
    while not job.result.done() and time.monotonic() < deadline:
        await asyncio.sleep(0.01)
    return job.result.done()


def _png(image: Image.Image) -> Response:
    """The page puts a token of its own in these addresses, so they can be kept."""
    return Response(encoded(image), 200, {"Cache-Control": "private, max-age=86400"}, "image/png")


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


def application(workshop: Workshop, jobs: Jobs, port: int) -> Starlette:
    return Starlette(
        routes=[_route(*entry) for entry in Routes(workshop, jobs).table().items()],
        middleware=[Middleware(Guard, port=port)],
        exception_handlers=dict.fromkeys(
            (PcgError, HTTPException, ClientDisconnect, Exception), _refusal
        ),
    )
