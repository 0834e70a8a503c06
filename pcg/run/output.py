"""An output folder: files appear whole, and only our own unedited ones are replaced."""

from __future__ import annotations

import contextlib
import itertools
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Self

import filelock
import msgspec

from ..errors import InputError, located
from ..files import PARTIAL_SUFFIX, explained, read_text, write_atomically
from .fingerprint import JOURNAL, MANIFEST, digest

_LOCK = ".pcg-lock"
_MAX_MANIFEST_BYTES = 2**30


class Manifest(msgspec.Struct):
    format: Literal["pcg-manifest"] = "pcg-manifest"
    version: Literal[1] = 1
    files: dict[str, str] = {}
    """The digest of each file as we wrote it, by name."""


def fresh_folder(parent: Path, name: str) -> Path:
    """Make `parent/name-1`, or the first after it that does not exist."""
    with located(parent), explained("make a folder there"):
        parent.mkdir(parents=True, exist_ok=True)
        for number in itertools.count(1):
            with contextlib.suppress(FileExistsError):
                (folder := parent / f"{name}-{number}").mkdir()
                break
    return folder


class OutputFolder:
    """Use it in a `with`, which waits for any other run that is writing to the same folder.

    Each file is noted in a journal before it appears, so after a crash the next run still knows
    it for ours. The journal is folded into the manifest at the end.
    """

    def __init__(self, path: Path, *, force: bool = False) -> None:
        self.path = path
        self.force = force
        self._lock = filelock.FileLock(path / _LOCK)

    def __enter__(self) -> Self:
        with located(self.path), explained("write to this folder"):
            if self.path.exists() and not self.path.is_dir():
                raise InputError("it is a file, not a folder; choose another output folder")
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            try:
                self.manifest = self._read_manifest()
                for leftover in self.path.glob(f".*{PARTIAL_SUFFIX}"):
                    leftover.unlink()
                self._journal = (self.path / JOURNAL).open("ab", buffering=0)
            except BaseException:
                self._unlock()
                raise
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._journal.close()
            with located(self.path / MANIFEST), explained("write it"):
                if self.manifest.files or (self.path / MANIFEST).exists():
                    encoded = msgspec.json.encode(self.manifest, order="deterministic")
                    write_atomically(self.path / MANIFEST, msgspec.json.format(encoded) + b"\n")
                (self.path / JOURNAL).unlink()
        finally:
            self._unlock()

    def _unlock(self) -> None:
        with contextlib.suppress(OSError):
            (self.path / _LOCK).unlink()
        self._lock.release()

    def _read_manifest(self) -> Manifest:
        manifest = Manifest()
        if (self.path / MANIFEST).exists():
            try:
                text = read_text(self.path / MANIFEST, _MAX_MANIFEST_BYTES)
                manifest = msgspec.json.decode(text, type=Manifest)
            except (msgspec.DecodeError, InputError) as error:
                if not self.force:
                    fix = "restore it, or use --force to start a new one"
                    raise InputError(f"cannot read {MANIFEST} ({error}); {fix}") from None
        if (self.path / JOURNAL).exists():
            for line in (self.path / JOURNAL).read_bytes().splitlines():
                with contextlib.suppress(ValueError):  # A crash can cut a line short.
                    name, written = json.loads(line)
                    if self._digest_of(name) == written:
                        manifest.files[name] = written
        return manifest

    def _digest_of(self, name: str) -> str | None:
        path = self.path / name
        return digest(path.read_bytes()) if path.is_file() else None

    def is_foreign(self, name: str) -> bool:
        """Whether there is a file of this name that a person made or edited."""
        with located(self.path / name), explained("read it"):
            return self._digest_of(name) not in (None, self.manifest.files.get(name))

    def claim(self, names: Iterable[str]) -> None:
        """Refuse now if one of these files could not be replaced later."""
        for name in () if self.force else filter(self.is_foreign, names):
            history = "has been edited" if name in self.manifest.files else "was not written by pcg"
            raise InputError(
                f"{self.path / name} {history}; choose another folder, or replace it with --force"
            )

    def write(self, name: str, data: bytes) -> Path:
        path = self.path / name
        if Path(name).name != name or name == "..":
            raise InputError(f"{name!r} is not a plain file name")
        written = digest(data)
        with located(path), explained("write it"):
            if self._digest_of(name) != written:
                self.claim([name])
                self._journal.write(b"\n" + json.dumps([name, written]).encode())
                write_atomically(path, data)
        self.manifest.files[name] = written
        return path
