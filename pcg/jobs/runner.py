"""Running picklable jobs, on as many cores as they gain from, or on a cluster."""

from __future__ import annotations

import collections
import contextlib
import itertools
import pickle
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from ..core.errors import InputError, PluginError
from .pools import LocalPool, Pool

R = TypeVar("R")

MAX_WORKERS = 256
WORTH_A_POOL_SECONDS = 2.5
"""Workers take most of a second to start, so less work than this stays in this process."""
CHUNK_SECONDS = 0.1
WORKER_DIED = "a worker process died: it ran out of memory, was killed, or a plug-in crashed"


def run_jobs(
    jobs: Iterable[Callable[[], R]],
    count: int,
    workers: int | None = None,
    *,
    pool: Pool | None = None,
    lost: Callable[[Any], R] | None = None,
) -> Generator[R, None, None]:
    """The result of each job, in order. Only a few are computed ahead, so memory stays flat.

    With `workers=None`, jobs run here until their pace shows that the rest are worth a pool. A
    `pool` of the caller's, such as a cluster, takes the place of this machine's.

    With `lost`, results come as they finish, and a worker's death is survived: its jobs are run
    again one at a time, and `lost(job)` stands in for the result of one that kills a worker again.
    """
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MAX_WORKERS):
        raise InputError(f"expected a whole number from 1 to {MAX_WORKERS}", place="workers")
    waiting = iter(jobs)
    if pool is not None:
        yield from _in_pool(waiting, pool, lost)
        return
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
    if min(workers, count) > 1 and _may_start_workers():
        with contextlib.closing(LocalPool(min(workers, count))) as local:
            yield from _in_pool(waiting, local, lost)
    else:
        yield from (job() for job in waiting)


def _may_start_workers() -> bool:
    """A worker of a `multiprocessing` pool may not have children."""
    import multiprocessing

    return not multiprocessing.current_process().daemon


def _cores_for(job: object) -> int:
    """Every core, unless the job holds something of the user's that cannot leave this process."""
    import cloudpickle
    import loky

    try:
        cloudpickle.dumps(job)
    except Exception:
        return 1
    return int(loky.cpu_count())


def _in_pool(
    jobs: Iterator[Callable[[], R]], pool: Pool, lost: Callable[[Any], R] | None
) -> Iterator[R]:
    ahead: dict[Any, list[Callable[[], R]]] = {}
    suspects: collections.deque[Callable[[], R]] = collections.deque()
    size = 1

    def submit(chunk: list[Callable[[], R]]) -> None:
        ahead[pool.submit(_run_chunk, chunk)] = chunk

    try:
        while True:
            if on_trial := bool(suspects) and not ahead:
                submit([suspects.popleft()])
            elif not suspects:
                while len(ahead) < 4 * pool.size and (chunk := list(itertools.islice(jobs, size))):
                    submit(chunk)
            if not ahead:
                return
            future = pool.first_done(list(ahead)[: None if lost else 1])
            chunk = ahead.pop(future)
            try:
                results, seconds, error = future.result()
            except pool.died as death:
                if lost is None:
                    raise PluginError(WORKER_DIED, "try one worker") from death
                if on_trial:
                    yield lost(chunk[0])
                else:
                    suspects += chunk
                continue
            yield from results
            if error:
                raise error
            size = max(1, min(2 * size, int(CHUNK_SECONDS * len(results) / (seconds + 1e-9))))
    except pickle.PicklingError as error:
        raise PluginError(
            "a plug-in cannot be sent to other processes", "use one worker"
        ) from error


def _run_chunk(jobs: list[Callable[[], R]]) -> tuple[list[R], float, Exception | None]:
    """An error is passed back with the results before it, as it would come in one process."""
    began = time.perf_counter()
    results: list[R] = []
    try:
        results.extend(job() for job in jobs)
    except Exception as error:
        return results, 0.0, error
    return results, time.perf_counter() - began, None
