"""Where jobs run when they leave this process: what a pool is, and this machine's own."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Protocol

_PARENT_POLL_SECONDS = 0.25
_MOST_ON_WINDOWS = 60
"""It cannot wait on more processes at once, so loky refuses them."""


class Pool(Protocol):
    size: int
    """How many jobs it runs at once."""
    died: type[Exception]
    """What a future raises if its worker died."""

    def submit(self, function: Callable[[Any], Any], argument: Any) -> Future[Any]: ...

    def first_done(self, futures: Sequence[Future[Any]]) -> Future[Any]: ...


class LocalPool:
    """Processes of this machine. If one dies, so do the others, and the next job gets new ones."""

    def __init__(self, size: int) -> None:
        import loky

        self.size = min(size, _MOST_ON_WINDOWS) if os.name == "nt" else size
        self.died: type[Exception] = loky.BrokenProcessPool
        self._unfinished: set[Future[Any]] = set()
        self._start()

    def _start(self) -> None:
        # loky starts fresh interpreters, as Windows and macOS must, without running the user's
        # `__main__` again; and it pickles lambdas.
        import loky

        self._executor = loky.ProcessPoolExecutor(
            self.size, initializer=_serve, initargs=(os.getpid(),)
        )

    def submit(self, function: Callable[[Any], Any], argument: Any) -> Future[Any]:
        with _interrupts_held():
            try:
                future: Future[Any] = self._executor.submit(function, argument)
            except self.died:
                self._executor.shutdown()
                self._start()
                future = self._executor.submit(function, argument)
            self._unfinished.add(future)
        return future

    def first_done(self, futures: Sequence[Future[Any]]) -> Future[Any]:
        future = wait(futures, return_when=FIRST_COMPLETED).done.pop()
        self._unfinished.remove(future)
        return future

    def close(self) -> None:
        self._executor.shutdown(kill_workers=bool(self._unfinished))


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that was killed."""

    def follow() -> None:
        while os.getppid() == parent:
            time.sleep(_PARENT_POLL_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=follow, daemon=True).start()


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers that start inside inherit the mask, so Ctrl-C cannot reach them while they boot."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
