"""Gathering the files that a drawing links to, so that they can all lie in one folder."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ...core.document import Document
from ...core.errors import InputError, located
from ...core.files import read_bytes, read_text
from ..json import laid_out
from ..tiled.document import is_xml, parsed
from ..tiled.links import links_of
from ..tiled.tileset import IMAGE, image
from ..tiled.xml import as_element, as_xml, parse_xml

_WITH_LINKS = ("source", "template")
_NEEDED = (*_WITH_LINKS, "image", "relPath", "__tilesetRelPath")
"""The keys whose files must exist. Any other link is a property's, and may lead to something that
only the game can find.
"""
_LEVELS = (".tmx", ".tmj", ".world", ".ldtk")
_MAX_DEPTH = 8

Link = tuple[Any, Any]
"""The table that holds a link, and its key."""


class Bundle:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._paths: dict[str, str] = {}

    def gather(self, links: Iterable[Link], folder: Path, depth: int = 0) -> None:
        """Read each linked file, and shorten its link to the file's name."""
        for owner, key in links:
            path = folder / owner[key].replace("\\", "/")
            is_file = os.path.isfile(path)  # noqa: PTH113 (pathlib raises for a long name.)
            if owner[key] and (key in _NEEDED or (is_file and path.suffix.lower() not in _LEVELS)):
                with located(owner[key]):
                    self._add(path, depth, has_links=key in _WITH_LINKS)
                owner[key] = path.name

    def _add(self, path: Path, depth: int, *, has_links: bool) -> None:
        if self._paths.get(path.name) == os.path.normpath(path):
            return
        if depth > _MAX_DEPTH:
            raise InputError("its links lead round in a circle", "save it again in the editor")
        if has_links:
            data = self._relinked(path, depth)
        else:
            data = image() if path.name == IMAGE and not path.exists() else read_bytes(path)
        if self.files.setdefault(path.name, _shared(data)) != data:
            raise InputError("another file that the room uses has this name", "rename one")
        self._paths[path.name] = os.path.normpath(path)

    def _relinked(self, path: Path, depth: int) -> bytes:
        """The contents of a tileset or an object template, with its own links shortened too."""
        text = read_text(path)
        links = [({key: link}, key) for key, link in _links_in(text)]
        self.gather(links, path.parent, depth + 1)
        return _with_links(text, tuple(owner[key] for owner, key in links))


@functools.lru_cache(maxsize=256)
def _shared(data: bytes) -> bytes:
    """One copy of an image, however many rooms use it."""
    return data


@functools.lru_cache(maxsize=64)
def _links_in(text: str) -> list[tuple[str, str]]:
    return [(key, owner[key]) for owner, key in links_of(parsed(text))]


@functools.lru_cache(maxsize=64)
def _with_links(text: str, links: tuple[str, ...]) -> bytes:
    if list(links) == [link for _, link in _links_in(text)]:
        return text.encode()
    table = parsed(text)
    for (owner, key), link in zip(links_of(table), links, strict=True):
        owner[key] = link
    if is_xml(text):
        return as_xml(as_element(parse_xml(text).tag, table))
    return laid_out(table, 2) + b"\n"


def in_memory(family: str, text: str, files: Mapping[str, bytes]) -> Document:
    """A document whose links lead to these files, and to none on disk."""
    folder = Path(os.devnull)
    texts = {
        folder / name: data.decode(errors="replace")
        for name, data in files.items()
        if data[:64].lstrip()[:1] in (b"<", b"{")
    }
    return Document(family, text, folder / "the map of its rooms", _linked=texts)
