"""A Dask cluster as a pool. Its workers need the toolkit, but none of the user's files."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import io
import logging
import os
import pickle
import re
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from typing import Any

import cloudpickle

from .. import __version__
from ..core.errors import InputError, located
from ..core.files import explained

CONNECT_SECONDS = 5
PATIENCE_SECONDS = 30
"""How long the cluster may be without a worker."""
MAX_SHIPPED_BYTES = 2**30
_POLL_SECONDS = 1.0
_INSTALL = f"pip install 'pcg-toolkit[cluster]=={__version__}'"

_unpacking = threading.Lock()


class Cluster:
    """`files` are copied to each worker, and every path in a job is redirected to the copies.

    `folders` are made there too, even if they hold none of the files.
    """

    def __init__(self, address: str, files: Iterable[Path], folders: Iterable[Path]) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(f"a scheduler needs Dask: {_INSTALL}") from None
        # It logs a traceback if the scheduler goes during a send; we report that in one line.
        logging.getLogger("distributed.batched").setLevel(logging.WARNING)
        self.died: type[Exception] = distributed.KilledWorker
        self._place = f"scheduler {address}"
        files = set(files)
        self._named = {str(path) for file in files for path in (file, *file.parents[:-1])}
        bundle = _packed(files, folders)
        with located(self._place):
            self._client = _connected(distributed.Client, address)
        try:
            self._seen = time.monotonic()
            while not self._count_threads():
                time.sleep(_POLL_SECONDS / 4)
            self._check_versions()
            # As a task's result, it goes to each worker once, and is made again if it is lost.
            self._bundle = self._client.submit(bytes, bundle)
            self._executor = self._client.get_executor(pure=False)
        except BaseException:
            self.close()
            raise

    def submit(self, function: Callable[[Any], Any], argument: Any) -> Future[Any]:
        # As bytes, which the scheduler passes on without loading any plug-in.
        work = io.BytesIO()
        try:
            _Sender(work, self._named).dump((function, argument))
        except TypeError as error:
            raise pickle.PicklingError from error
        future: Future[Any] = self._ask(self._executor.submit, _work, self._bundle, work.getvalue())
        return future

    def first_done(self, futures: Sequence[Future[Any]]) -> Future[Any]:
        while True:
            done = wait(futures, _POLL_SECONDS, FIRST_COMPLETED).done
            if time.monotonic() - self._seen > _POLL_SECONDS:
                self._count_threads()
            if done:
                future = done.pop()
                if future.cancelled():
                    raise self._gone()
                return future

    def close(self) -> None:
        self._client.close()

    def _count_threads(self) -> int:
        threads: int = sum(self._ask(self._client.nthreads).values())
        self.size = max(threads, 1)
        if threads:
            self._seen = time.monotonic()
        elif time.monotonic() - self._seen > PATIENCE_SECONDS:
            raise InputError(
                f"it has had no workers for {PATIENCE_SECONDS} s",
                "start some with `dask worker`, and run this again",
                place=self._place,
            )
        return threads

    def _check_versions(self) -> None:
        # A lambda travels by value, so that it also runs where the toolkit is missing.
        run = functools.partial(self._client.run, on_error="return")
        for worker, version in self._ask(run, lambda: __import__("pcg").__version__).items():
            if version != __version__ and not isinstance(version, OSError):
                has = f"pcg {version}" if isinstance(version, str) else "no pcg"
                raise InputError(f"the worker {worker} has {has}", f"there, run: {_INSTALL}")

    def _ask(self, method: Callable[..., Any], *args: Any) -> Any:
        if self._client.status != "running":
            raise self._gone()
        try:
            return method(*args)
        except Exception as error:
            raise self._gone() from error

    def _gone(self) -> InputError:
        return InputError(
            "the connection was lost", "restart it, and run this again", place=self._place
        )


def _connected(client_type: Any, address: str) -> Any:
    class Client(client_type):  # type: ignore[misc]
        async def _start(self, **options: Any) -> Any:
            # Dask's own timeout misses a port that accepts the call and then says nothing.
            return await asyncio.wait_for(super()._start(**options), CONNECT_SECONDS)

        def __del__(self) -> None:
            """Dask would close it here, which deadlocks if another client is starting."""

    client: Any = Client.__new__(Client)
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
        return client
    except Exception as error:
        with contextlib.suppress(Exception):  # It may have failed before it had a loop.
            client.close()
        raise InputError(
            "cannot reach it",
            "start `dask scheduler` there, and give the address that it prints, as tcp://HOST:PORT",
        ) from error


def _packed(files: set[Path], folders: Iterable[Path]) -> bytes:
    with explained("read the files that the workers need"):
        if sum(file.stat().st_size for file in files) > MAX_SHIPPED_BYTES:
            limit = f"{MAX_SHIPPED_BYTES / 2**30:g} GiB"
            raise InputError(f"the recipe's files come to over {limit}, too much to send")
        in_order = sorted(files, key=Path.as_posix)
        contents = {_inside(f): (f.read_bytes(), f.stat().st_mode) for f in in_order}
    return pickle.dumps((contents, sorted(map(_inside, folders))))


def _inside(path: Path | str) -> str:
    """An absolute path as a relative one, to be put under a worker's copy of the root."""
    return Path(*Path(os.path.normpath(path)).parts[1:]).as_posix()


class _Sender(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, named: set[str]) -> None:
        super().__init__(file)
        self._named = named

    def persistent_id(self, value: object) -> tuple[bytes, bool] | None:
        """Absolute paths, and text that is the absolute path of something that was sent."""
        is_path = isinstance(value, Path) and value.is_absolute()
        if is_path or (isinstance(value, str) and re.sub(r":\w+$", "", value) in self._named):
            return _inside(str(value)).encode(), is_path
        return None


class _Receiver(pickle.Unpickler):
    root: Path

    def persistent_load(self, reference: tuple[bytes, bool]) -> Path | str:
        path = self.root / reference[0].decode()
        return path if reference[1] else str(path)


@functools.lru_cache(maxsize=4)
def _unpacked(bundle: bytes) -> tempfile.TemporaryDirectory[str]:
    """The folder is removed once nothing refers to it, or when the worker ends."""
    root = tempfile.TemporaryDirectory(prefix="pcg-", ignore_cleanup_errors=True)
    contents, folders = pickle.loads(bundle)
    for folder in folders:
        Path(root.name, folder).mkdir(parents=True, exist_ok=True)
    for name, (data, mode) in contents.items():
        path = Path(root.name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        path.chmod(mode)
    return root


def _work(bundle: bytes, work: bytes) -> Any:
    with _unpacking:
        root = _unpacked(bundle)
    receiver = _Receiver(io.BytesIO(work))
    receiver.root = Path(root.name)
    function, argument = receiver.load()
    return function(argument)
