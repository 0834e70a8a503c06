"""An output folder: files appear whole, and only our own unedited ones are replaced."""

from __future__ import annotations

import contextlib
import itertools
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from pathlib import Path
from typing import Self

import msgspec

from ..core.errors import InputError, located
from ..core.files import PARTIAL_SUFFIX, digest, explained, write_atomically
from ..core.level_files import LevelFiles
from .manifest import JOURNAL, LOCK, MANIFEST, FolderView, Manifest, files_with


@contextlib.contextmanager
def fresh_folder(parent: Path, name: str) -> Iterator[Path]:
    """Make `parent/name-1`, or the first after it that is free. If it stays empty, it goes."""
    with located(parent), explained("make a folder there"):
        parent.mkdir(parents=True, exist_ok=True)
        for number in itertools.count(1):
            with contextlib.suppress(FileExistsError):
                (folder := parent / f"{name}-{number}").mkdir()
                break
    try:
        yield folder
    finally:
        with contextlib.suppress(OSError):
            folder.rmdir()
            parent.rmdir()


class OutputFolder(FolderView):
    """Use it in a `with`, which waits for any other run that is writing to the same folder.

    Each file is noted in a journal before it appears, so after a crash the next run still knows
    it for ours. The journal is folded into the manifest at the end.
    """

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as held:
            with located(self.path), explained("write to this folder"):
                if not self.path.is_file():
                    self.path.mkdir(parents=True, exist_ok=True)
                    self._lock(held)
                    for leftover in self.path.glob(f".*{PARTIAL_SUFFIX}"):
                        leftover.unlink()
            self.load()
            self._held = held.pop_all()
        return self

    def _lock(self, held: contextlib.ExitStack) -> None:
        import filelock  # Here, since `pcg.generate` writes no files, and should not wait for it.

        lock = filelock.FileLock(self.path / LOCK)
        try:
            lock.acquire(timeout=1)
        except filelock.Timeout:
            logging.getLogger("pcg").warning("Waiting for another run to finish in %s", self.path)
            lock.acquire()
        held.callback(lock.release)
        # Removed while it is held: a waiter that locks the old file sees that, and tries again.
        held.callback(_unlink_if_allowed, self.path / LOCK)

    def __exit__(self, failure: object, *_: object) -> None:
        with self._held, located(self.path / MANIFEST), explained("write it"):
            if failure:  # Ctrl-C can come between any two steps; the journal knows how far it got.
                self.load()
            before = self.digest_of(MANIFEST)
            if before or self.manifest != Manifest():
                data = msgspec.json.format(
                    msgspec.json.encode(self.manifest, order="deterministic")
                )
                if digest(data := data + b"\n") != before:
                    write_atomically(self.path / MANIFEST, data)
            (self.path / JOURNAL).unlink(missing_ok=True)

    def note(self, entry: Manifest) -> None:
        """Add to the manifest, in a way that outlasts a crash."""
        with located(self.path), explained("write to this folder"):
            with (self.path / JOURNAL).open("ab") as journal:
                journal.write(b"\n" + msgspec.json.encode(entry))
            self.manifest.recipes |= entry.recipes
            self.manifest.levels |= entry.levels

    def claim(self, names: Iterable[str]) -> None:
        """Refuse now if one of these files could not be replaced later."""
        if not self.force and (name := next(filter(self.is_foreign, names), None)):
            history = "has been edited" if name in self.manifest.files else "was not written by pcg"
            raise InputError(
                f"{self.path / name} {history}", "choose another folder, or replace it with --force"
            )

    def write(self, name: str, data: bytes, *, ours: bool = True) -> Path:
        """A file that is not `ours` carries a person's work, so no later run may replace it."""
        path, written = self.file(name), digest(data)
        if (present := self.digest_of(name)) != written:
            self.claim([name] if present else [])
            self.note(Manifest(files={name: written} if ours else {}))
            with located(path), explained("write it"):
                write_atomically(path, data)
        if ours:
            self.manifest.files[name] = written
        return path

    def write_level(
        self, stem: str, files: LevelFiles, theirs: Set[str] = frozenset()
    ) -> list[Path]:
        """Write all of a level's files, or refuse before the first. Returns its own.

        Those that are `theirs` carry a person's work. So does a person's file that has the very
        contents already, such as their tileset.
        """
        everything = files.companions | files.own
        foreign = list(filter(self.is_foreign, everything))
        same = {name for name in foreign if self.digest_of(name) == digest(everything[name])}
        self.claim(name for name in foreign if name not in same)
        self._share(files.companions, re.sub(r"-\d+$", "", stem))
        for name, data in everything.items():
            self.write(name, data, ours=name not in same and name not in theirs)
        return list(map(self.file, files.own))

    def _share(self, companions: Mapping[str, bytes], recipe: str) -> None:
        """Refuse to replace a tileset or an image that another recipe's levels are drawn with."""
        users = self.manifest.users
        for name, data in companions.items():
            if not self.force and self.digest_of(name) not in (None, digest(data)):
                built = (r.recipe for r in self.manifest.levels.values() if name in r.companions)
                if others := sorted({*users.get(name, ()), *built} - {recipe}):
                    raise InputError(
                        f"the levels of {others[0]} need {self.path / name} as it is",
                        "rename yours, choose another folder, or replace it with --force",
                    )
        users |= {name: sorted({*users.get(name, ()), recipe}) for name in companions}

    def write_from(self, source: Path, stem: str, files: LevelFiles, main: str) -> list[Path]:
        """Write a level that was made from a person's file, without disowning their work.

        A file that replaces its source stays theirs. So does the `main` one, if it comes from
        elsewhere to replace a level of a build. Such a level's edited tileset is left as it is.
        """
        if source.parent.resolve() == self.path.resolve():
            main = source.name
        elif source.resolve().parent == self.path.resolve():
            main = source.resolve().name
        elif stem not in self.manifest.levels:
            return self.write_level(stem, files)
        shared = {
            name: data for name, data in files.companions.items() if not self.is_foreign(name)
        }
        theirs = set(files_with(main, files.own))
        return self.write_level(stem, LevelFiles(files.own, shared), theirs)

    def remove(self, name: str) -> bool:
        """Delete a file if it is ours and unedited, and forget it. Returns whether it is gone."""
        gone = not self.is_foreign(name)
        if gone:
            with located(self.file(name)), explained("remove it"):
                self.file(name).unlink(missing_ok=True)
        self.manifest.files.pop(name, None)
        return gone


def _unlink_if_allowed(path: Path) -> None:
    with contextlib.suppress(OSError):  # Windows refuses; there, filelock removes it afterwards.
        path.unlink()
