"""The file that a level was read from, kept whole so that changes can be written back into it."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .errors import GenerationError, InputError
from .files import read_bytes, read_text


@dataclass(frozen=True, eq=False)
class Document:
    """It is plain text, so a writer parses a copy of its own, and may change that freely."""

    family: str
    """The formats that can write into it: "tiled", "ldtk" or "json"."""
    text: str
    path: Path
    """Where it was read, as an absolute path. Its links start from that folder."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """The user's legend, without which it would stand for another level."""
    part: int = 0
    """The level's number in a file that holds several."""
    destination: Path | None = None
    """The folder that it is about to be written to, if that is known."""
    taken: Collection[str] = ()
    """The names of other files that are about to be written there."""
    _linked: dict[Path, str] = field(default_factory=dict)

    @classmethod
    def read(cls, family: str, path: Path, meanings: Mapping[str, str] | None = None) -> Document:
        return cls(family, read_text(path), path.parent.resolve() / path.name, dict(meanings or {}))

    def moved_to(self, folder: Path, taken: Collection[str] = ()) -> Document:
        """The document as seen from another folder: written there, its links still resolve."""
        return dataclasses.replace(self, destination=folder.resolve(), taken=tuple(taken))

    def linked(self, link: str | Path) -> str:
        """The text of a file that the level depends on, as it was when it was first read."""
        path = self.path.parent / link
        if path not in self._linked:
            self._linked[path] = read_text(path)
        return self._linked[path]


def cannot_write_back(document: Document, cause: str) -> GenerationError:
    return GenerationError(
        f"the level cannot be written back into {document.path.name}: {cause}",
        "make this change in the editor, or export to another format to leave that file behind",
    )


class Relocation:
    """What becomes of a document's links in the folder that it is written to.

    A file that lies beside the document comes along as it is, if all that it links to does too.
    Every other link is rewritten to lead to where the file is. `links_in` gives a file's own
    links, and raises `InputError` for one that must not be copied.
    """

    def __init__(self, document: Document, links_in: Callable[[Path], Iterable[str]]) -> None:
        self._document, self._links_in = document, links_in
        self._folder = document.path.parent
        self._bundles: dict[str, dict[str, bytes] | None] = {}
        self.companions: dict[str, bytes] = {}
        """The files that come along with the links that have been asked about, by name."""

    def link(self, link: str) -> str:
        destination = self._document.destination
        if destination == self._folder or not self._leads_to_a_file(link):
            return link
        if bundle := self._bundle(link):
            self.companions |= bundle
            return link
        if destination is None:
            return link
        target = os.path.normpath(self._folder / link)
        try:
            return Path(os.path.relpath(target, destination)).as_posix()
        except ValueError:  # Windows has no path from one drive to another.
            return Path(target).as_posix()

    def _leads_to_a_file(self, link: str) -> bool:
        """One that is absolute, or that only the game can resolve, is left as it is."""
        try:
            return bool(link) and not Path(link).is_absolute() and (self._folder / link).exists()
        except OSError:
            return False

    def _bundle(self, link: str) -> dict[str, bytes] | None:
        """A file with all that it links to, if they can all be copied."""
        name = os.path.normpath(link)
        if name not in self._bundles:
            self._bundles[name] = None  # Files that link in a circle stay where they are.
            try:
                self._bundles[name] = self._gather(name)
            except (InputError, RecursionError):
                return None
        return self._bundles[name]

    def _gather(self, name: str) -> dict[str, bytes] | None:
        document = self._document
        if Path(name).name != name or name.lower() in map(str.lower, document.taken):
            return None
        bundle = {name: read_bytes(self._folder / name)}
        there = document.destination / name if document.destination else None
        if there and os.path.lexists(there) and read_bytes(there) != bundle[name]:
            return None
        for link in filter(self._leads_to_a_file, self._links_in(self._folder / name)):
            if (inner := self._bundle(link)) is None:
                return None
            bundle |= inner
        return bundle
