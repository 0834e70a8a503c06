"""Progress on stderr: a bar in a terminal, and a line now and then in a log."""

from __future__ import annotations

import contextlib
import logging
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self

import click

if TYPE_CHECKING:
    from pcg.run.attempt import Attempt

_QUIET_SECONDS = 0.5
_BAR_SECONDS = 0.1
_LOG_SECONDS = 5.0


class _CompileNotice(logging.Handler):
    said = False

    def emit(self, record: logging.LogRecord) -> None:
        if not self.said:
            self.said = True
            print("Compiling for this machine; later runs start at once.", file=sys.stderr)


@contextlib.contextmanager
def compile_notice() -> Iterator[None]:
    """Say so, once, if a kernel has to be compiled."""
    log, handler = logging.getLogger("pcg.compile"), _CompileNotice()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


class Progress:
    """Counts finished things and, through `watch`, the share of the one under way."""

    def __init__(self, total: int, unit: str = "levels") -> None:
        self.total, self.unit = total, unit
        self._done = 0
        self._began = time.monotonic()
        self._in_terminal = sys.stderr.isatty()
        self._due = self._began + (_QUIET_SECONDS if self._in_terminal else _LOG_SECONDS)
        self._bar: Any = None
        self._exit = contextlib.ExitStack()

    def __enter__(self) -> Self:
        self._exit.enter_context(compile_notice())
        return self

    def __exit__(self, *_: object) -> None:
        self._exit.close()

    def advance(self) -> None:
        self._done = min(self._done + 1, self.total)
        self._show(0.0, "")

    def watch(self, attempt: Attempt) -> None:
        if time.monotonic() >= self._due:
            detail = f", {attempt.evaluations:,} of at most {attempt.limit:,} evaluations"
            self._show(attempt.evaluations / attempt.limit, detail)

    def _show(self, share: float, detail: str) -> None:
        now, done = time.monotonic(), self._done + share
        if now < self._due or not 0 < done < self.total:
            return
        self._due = now + (_BAR_SECONDS if self._in_terminal else _LOG_SECONDS)
        minutes, seconds = divmod(round((now - self._began) * (self.total / done - 1)), 60)
        text = (
            f"{self._done} of {self.total} {self.unit}{detail}, about {minutes}:{seconds:02} left"
        )
        if not self._in_terminal:
            click.echo(text, err=True)
            return
        if self._bar is None:
            from rich import console, progress

            columns = progress.SpinnerColumn(), progress.BarColumn(24), "{task.description}"
            bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
            self._bar = self._exit.enter_context(bar)
            self._bar.add_task(text, total=self.total)
        self._bar.update(0, completed=done, description=text)
