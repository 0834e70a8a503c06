"""What an output folder remembers: which files are ours, and what a build made them from."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import msgspec

from ..core.errors import InputError, located
from ..core.files import digest, explained, read_text

VERSION = 1
MANIFEST, JOURNAL, LOCK = ".pcg-manifest.json", ".pcg-journal", ".pcg-lock"
_MAX_MANIFEST_BYTES = 2**30


class LevelRecord(msgspec.Struct, omit_defaults=True, gc=False):
    """A level of a build, or one file of all its levels. It is noted before its files appear."""

    recipe: str
    pcg: str
    inputs: str
    """The fingerprint of all that decides its content."""
    output: str
    """The fingerprint of `[output]`."""
    files: dict[str, str]
    companions: tuple[str, ...] = ()
    """Files that it shares with other levels, such as a tileset."""
    identity: str = ""
    attempt: int = 0
    after: str = ""
    """If earlier attempts were turned down: a digest of the levels that they were too like."""
    metrics: dict[str, Any] = {}
    """Only for a recipe with an index."""
    follows: str = ""
    """Only release 0.1.0 set it: if its unedited files were written from an edited one."""


class RecipeRecord(msgspec.Struct, omit_defaults=True):
    """A recipe of a build."""

    source: str
    """Its file, from the output folder."""
    state: str = ""
    """What its last build found to be complete and valid; empty until one does."""
    kept: dict[str, str] = {}
    """What that build kept, and why."""
    packages: dict[str, str] = {}
    """The version of each installed package whose plug-ins that build used."""


class Manifest(msgspec.Struct):
    """Each line of the journal is one too, with the entries to add."""

    format: Literal["pcg-manifest"] = "pcg-manifest"
    version: int = VERSION
    recipes: dict[str, RecipeRecord] = {}
    levels: dict[str, LevelRecord] = msgspec.field(default_factory=dict, name="made")
    """By the stem of the files."""
    files: dict[str, str] = {}
    """The digest of each file as we wrote it, by name."""
    users: dict[str, list[str]] = {}
    """Outside a build: for each companion, the recipes whose levels were written with it."""
    left: dict[str, tuple[str, ...]] = {}
    """Edited files that no recipe makes any more, with the files that each needs to be read."""


class _Stamp(msgspec.Struct):
    """All that a manifest of any later version is sure to have."""

    version: int = VERSION


def _decoded(text: str | bytes) -> Manifest | None:
    """None if it is damaged. One from a later release is refused, and so never replaced."""
    try:
        if (version := msgspec.json.decode(text, type=_Stamp).version) <= VERSION:
            return msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    raise InputError(f"{MANIFEST} has version {version}, not {VERSION}", "upgrade pcg")


class FolderView:
    """An output folder, to look at only."""

    def __init__(self, path: Path, *, force: bool = False) -> None:
        self.path = path
        self.force = force
        self.manifest = Manifest()

    def load(self) -> None:
        """Read the manifest, and the journal of a run that was cut short."""
        with located(self.path), explained("read this folder"):
            if self.path.exists() and not self.path.is_dir():
                raise InputError("it is a file, not a folder", "choose another output folder")
            self.manifest = self._stored()
            with contextlib.suppress(FileNotFoundError), (self.path / JOURNAL).open("rb") as lines:
                for line in lines:
                    self._replay(_decoded(line) or Manifest())  # A crash can cut one short.

    def _stored(self) -> Manifest:
        if not (self.path / MANIFEST).exists():
            return Manifest()
        text = ""
        with contextlib.suppress(InputError):
            text = read_text(self.path / MANIFEST, _MAX_MANIFEST_BYTES)
        if (manifest := _decoded(text)) is None and not self.force:
            raise InputError(
                f"cannot read {MANIFEST}",
                "restore it, or delete it: a build then adopts the files that match, and keeps "
                "the others as edits",
            )
        return manifest or Manifest()

    def _replay(self, entry: Manifest) -> None:
        self.manifest.recipes |= entry.recipes
        self.manifest.levels |= entry.levels
        self.manifest.files |= {n: d for n, d in entry.files.items() if self.digest_of(n) == d}

    def listed(self) -> set[str]:
        """The names of all files that were written here, edited since or not."""
        with contextlib.suppress(InputError):
            self.load()
        records = self.manifest.levels.values()
        return {*self.manifest.files, *(name for record in records for name in record.files)}

    def is_in_use(self) -> bool:
        """Whether a run is writing here, or was killed while it did."""
        return (self.path / LOCK).exists() or (self.path / JOURNAL).exists()

    def file(self, name: str) -> Path:
        if name in ("", ".", "..") or "\0" in name or Path(name).name != name:
            raise InputError(f"{name!r} is not a plain file name", place=self.path)
        return self.path / name

    def digest_of(self, name: str) -> str | None:
        path = self.file(name)
        with located(path), explained("read it"), contextlib.suppress(FileNotFoundError):
            return digest(path.read_bytes())
        return None

    def is_foreign(self, name: str) -> bool:
        """Whether there is a file of this name that a person made or edited."""
        return self.digest_of(name) not in (None, self.manifest.files.get(name))

    def deviations(self, record: LevelRecord) -> dict[str, str | None]:
        """The digest of each of its files that is not as it was made; None for a missing one."""
        found = {name: self.digest_of(name) for name in record.files}
        missing = dict.fromkeys(n for n in record.companions if not self.file(n).exists())
        return {name: now for name, now in found.items() if now != record.files[name]} | missing

    def edits(self, record: LevelRecord) -> list[str]:
        """Those of its files that are a person's work."""
        ours, deviations = self.manifest.files, self.deviations(record)
        return [name for name, now in deviations.items() if now not in (None, ours.get(name))]


def files_with(name: str, names: Iterable[str]) -> list[str]:
    """Those of a level's files that are read together with this one: a CSV map, and its objects."""
    return [other for other in names if Path(other).suffix == Path(name).suffix]
