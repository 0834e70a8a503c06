"""Searches run on threads of their own, so that they can be watched and cancelled."""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from ...core.errors import PcgError
from ...engine.attempt import Attempt
from ...engine.watching import CancelledError
from .store import MissingError

MAX_RUNNING = 4
_REMEMBERED = 64
_LONGEST_STEP = 0.15
"""Seconds. A longer gap in a search is code being loaded or compiled."""


class BusyError(PcgError):
    """As many searches are running as may."""


class Job:
    def __init__(self, budget: int, is_for_page: bool) -> None:
        self.id = secrets.token_hex(8)
        self.evaluations, self.budget = 0, budget
        self.result: Future[Any] = Future()
        self.cancelled = threading.Event()
        self._noted = time.monotonic()
        self.seconds = 0.0
        """The time spent in searching."""
        self.is_for_page = is_for_page
        """Whether it makes a generation, which any open page should wait for."""

    def note(self, evaluations: int) -> None:
        """Record progress, and raise `CancelledError` if the job was cancelled."""
        self.evaluations, before, self._noted = evaluations, self._noted, time.monotonic()
        self.seconds += min(self._noted - before, _LONGEST_STEP)
        if self.cancelled.is_set():
            raise CancelledError("the search was cancelled")

    def watch(self, attempt: Attempt) -> None:
        self.budget = attempt.limit
        self.note(attempt.evaluations)


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._slots = threading.BoundedSemaphore(MAX_RUNNING)
        self._lock = threading.Lock()

    def start(self, work: Callable[[Job], Any], budget: int = 1, *, for_page: bool = False) -> Job:
        if not self._slots.acquire(blocking=False):
            raise BusyError(f"{MAX_RUNNING} searches are running already", "wait, or cancel one")
        job = Job(budget, for_page)
        with self._lock:
            self._jobs[job.id] = job
            for old in list(self._jobs.values())[:-_REMEMBERED]:
                if old.result.done():
                    del self._jobs[old.id]
        threading.Thread(target=self._run, args=(work, job), daemon=True).start()
        return job

    def _run(self, work: Callable[[Job], Any], job: Job) -> None:
        try:
            try:
                result = work(job)
            finally:
                self._slots.release()
        except Exception as error:
            job.result.set_exception(error)
        else:
            job.result.set_result(result)

    def __getitem__(self, id: str) -> Job:
        if (job := self._jobs.get(id)) is None:
            raise MissingError("there is no such search", "the server may have been restarted")
        return job

    def running_for_page(self) -> list[str]:
        with self._lock:
            return [id for id, j in self._jobs.items() if j.is_for_page and not j.result.done()]
