"""Watching a search from a running game, and cancelling it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from ..core.errors import GenerationError, PcgError, PluginError, raised
from .attempt import Attempt
from .sequence import Watch


class CancelledError(GenerationError):
    """The search was cancelled. `levels` holds those that were finished."""

    best: Any = None
    """The best verified level of the search that was under way, if it had one."""


@dataclass(frozen=True)
class Progress:
    """How the search for level `index` stands."""

    index: int
    evaluations: int
    limit: int
    """The evaluations at which it ends. It can drop once the requirements are met."""
    met: bool
    """Whether some candidate has met the requirements."""
    best: Callable[[], Any] = field(repr=False)
    """Call it for the best verified level so far, or None."""


def watching(watch: Callable[[Progress], object] | None, cancel: Event | None) -> Watch | None:
    def look(attempt: Attempt) -> None:
        if watch is not None:
            met, best = attempt.best[0] == 0, attempt.best_level
            try:
                watch(Progress(attempt.index, attempt.evaluations, attempt.limit, met, best))
            except PcgError:
                raise
            except Exception as error:
                raise PluginError(f"watch {raised(error)}") from error
        if cancel is not None and cancel.is_set():
            cancelled = CancelledError(f"the search for level {attempt.index} was cancelled")
            cancelled.best = attempt.best_level()
            raise cancelled

    return None if watch is None and cancel is None else look
