"""Running picklable jobs in order, on as many cores as they gain from."""

from __future__ import annotations

import collections
import contextlib
import itertools
import signal
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from ..errors import InputError, PluginError

R = TypeVar("R")

MAX_WORKERS = 256
WORTH_A_POOL_SECONDS = 2.5
"""Workers take most of a second to start, so less work than this stays in this process."""
CHUNK_SECONDS = 0.1


def run_jobs(
    jobs: Iterable[Callable[[], R]], count: int, workers: int | None = None
) -> Generator[R, None, None]:
    """The result of each job, in order. Only a few are computed ahead, so memory stays flat.

    With `workers=None`, jobs run here until their pace shows that the rest are worth a pool.
    """
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MAX_WORKERS):
        raise InputError(f"workers: expected a whole number from 1 to {MAX_WORKERS}")
    waiting = iter(jobs)
    if workers is None:
        workers = 1
        spent = 0.0
        for done, job in enumerate(waiting, 1):
            began = time.perf_counter()
            result = job()
            took = time.perf_counter() - began
            yield result
            # The first job also pays for loading kernels, so it sets the pace only if it is long.
            spent += took if done > 1 else 0.0
            pace = spent / (done - 1) if done > 1 else took - WORTH_A_POOL_SECONDS
            left = count - done
            settled = done == 1 or spent > CHUNK_SECONDS
            if settled and left > 1 and pace * left > WORTH_A_POOL_SECONDS:
                workers, count = _cores_for(job), left
                break
    if min(workers, count) > 1:
        yield from _in_pool(waiting, min(workers, count))
    else:
        yield from (job() for job in waiting)


def _cores_for(job: object) -> int:
    """Every core, unless the job holds something of the user's that cannot leave this process."""
    import cloudpickle
    import loky

    try:
        cloudpickle.dumps(job)
    except Exception:
        return 1
    return int(loky.cpu_count())


def _in_pool(jobs: Iterator[Callable[[], R]], workers: int) -> Iterator[R]:
    # loky starts fresh interpreters, as Windows and macOS must, without running the user's
    # `__main__` again; and it pickles lambdas.
    import pickle

    import loky

    pool = loky.ProcessPoolExecutor(workers, initializer=_ignore_interrupts)
    ahead: collections.deque[Any] = collections.deque()
    size = 1
    try:
        while True:
            while len(ahead) < 4 * workers and (chunk := list(itertools.islice(jobs, size))):
                with _interrupts_held():
                    ahead.append(pool.submit(_run_chunk, chunk))
            if not ahead:
                return
            results, seconds, error = ahead.popleft().result()
            yield from results
            if error:
                raise error
            size = max(1, min(2 * size, int(CHUNK_SECONDS * len(results) / (seconds + 1e-9))))
    except loky.BrokenProcessPool as error:
        cause = "a worker process died: it ran out of memory, was killed, or a plug-in crashed"
        raise PluginError(f"{cause}; try one worker") from error
    except pickle.PicklingError as error:
        raise PluginError("a plug-in cannot be sent to other processes; use one worker") from error
    finally:
        pool.shutdown(kill_workers=bool(ahead))


def _run_chunk(jobs: list[Callable[[], R]]) -> tuple[list[R], float, Exception | None]:
    """An error is passed back with the results before it, as it would come in one process."""
    began = time.perf_counter()
    results: list[R] = []
    try:
        results.extend(job() for job in jobs)
    except Exception as error:
        return results, 0.0, error
    return results, time.perf_counter() - began, None


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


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
