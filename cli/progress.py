"""Progress on stderr: a bar in a terminal, and a line now and then in a log."""

from __future__ import annotations

import contextlib
import logging
import sys
import time
from collections.abc import Iterator
from typing import Any

import click

import pcg

_QUIET_SECONDS = 0.5
_BAR_SECONDS = 0.1
_LOG_SECONDS = 5.0


class _CompileNotice(logging.Handler):
    kernels = 0

    def emit(self, record: logging.LogRecord) -> None:
        if not self.kernels:
            print("Compiling for this machine; later runs start at once.", file=sys.stderr)
        self.kernels += 1


@contextlib.contextmanager
def compile_notice() -> Iterator[_CompileNotice]:
    """Say so, once, if a kernel has to be compiled."""
    log, handler = logging.getLogger("pcg.compile"), _CompileNotice()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield handler
    finally:
        log.removeHandler(handler)


class Progress(contextlib.ExitStack):
    """Counts finished things and, through `watch`, the share of the one under way."""

    def __init__(self, total: int, unit: str = "levels") -> None:
        super().__init__()
        self.total, self.unit = total, unit
        self._done = 0
        self._since = time.monotonic(), 0.0
        """The time, and the work done, from which the pace is measured."""
        self._compiled = 0
        self._in_terminal = sys.stderr.isatty()
        self._due = time.monotonic() + (_QUIET_SECONDS if self._in_terminal else _LOG_SECONDS)
        self._bar: Any = None
        self._notice: _CompileNotice = click.get_current_context().obj

    def advance(self) -> None:
        self._done = min(self._done + 1, self.total)
        self.watch(None)

    def watch(self, search: pcg.Progress | None) -> None:
        now = time.monotonic()
        done = self._done + (search.evaluations / search.limit if search else 0.0)
        # Starting up and compiling say nothing of the pace of the rest.
        if self._compiled != self._notice.kernels or (search and not self._since[1]):
            self._compiled, self._since = self._notice.kernels, (now, done)
        then, before = self._since
        if now < self._due or not before < done < self.total:
            return
        self._due = now + (_BAR_SECONDS if self._in_terminal else _LOG_SECONDS)
        minutes, seconds = divmod(round((now - then) * (self.total - done) / (done - before)), 60)
        text = f"{self._done} of {self.total} {self.unit}"
        if search:
            text += f", {search.evaluations:,} of at most {search.limit:,} evaluations"
        text += f", about {minutes}:{seconds:02} left"
        if not self._in_terminal:
            click.echo(text, err=True)
            return
        if self._bar is None:
            from rich import console, progress

            columns = progress.SpinnerColumn(), progress.BarColumn(24), "{task.description}"
            bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
            self._bar = self.enter_context(bar)
            self._bar.add_task(text, total=self.total)
        self._bar.update(0, completed=done, description=text)
