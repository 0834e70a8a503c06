"""What a job depends on: its recipe, and the contents of every file that the recipe leads to.

A build with nothing to do runs little more than this, so it imports no NumPy.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..core.errors import InputError, located
from ..core.files import MAX_FILE_BYTES, digest, explained, read_bytes, read_text
from ..recipe.recipe import Keys, portable
from ..recipe.user_code import neighbours
from .manifest import FolderView

MAX_FOLDER_FILES = 50_000

_NAMES_NOT_PATHS = {"generator", "algorithm", "formats", "formula", "require", "objectives"}
_XML_SUFFIXES = {".tmx", ".tsx", ".tx"}
_JSON_SUFFIXES = {".tmj", ".tsj", ".tj", ".json", ".ldtk"}
_PARTIAL_SUFFIXES = {".txt", ".csv"}
_LINK_KEYS = ("source", "template", "image", "relPath", "externalRelPath")


def fingerprint(data: Keys, folder: Path, seen: dict[str, list[str]] | None = None) -> str:
    """A digest of recipe data and of its input files, wherever `folder` is.

    It leaves out the toolkit's version. Pass one `seen` to many calls to read each file once.
    """
    seen = {} if seen is None else seen
    contents = []
    for text in _texts(data):
        if text not in seen:
            seen[text] = [_described(path, folder) for path in _files_named(text, folder)]
        contents += seen[text]
    return digest(json.dumps([sorted(portable(data).items()), sorted(contents)]).encode())


def input_files(data: Keys, folder: Path) -> list[Path]:
    """Every file that a string in the recipe names, alone or by its folder, and those they link to.

    Each is `folder` joined with the path as it was written, so it may be outside `folder`.
    """
    paths = {path for text in _texts(data) for path in _files_named(text, folder)}
    return sorted(paths, key=Path.as_posix)


def files_under(folder: Path) -> Iterator[Path]:
    """A folder's files at any depth, through links too.

    It leaves out hidden files, bytecode, and the levels that were written to a folder inside it.
    """
    count, seen = 0, {os.path.realpath(folder)}
    for parent, folders, names in os.walk(folder, followlinks=True):
        inner = sorted(name for name in folders if name[0] != "." and name != "__pycache__")
        folders.clear()
        for name in inner:
            if (real := os.path.realpath(Path(parent, name))) not in seen:
                seen.add(real)
                folders.append(name)
        ours = FolderView(Path(parent)).listed() if parent != str(folder) else set()
        names = sorted(name for name in names if name[0] != "." and name not in ours)
        count += len(names)
        if count > MAX_FOLDER_FILES:
            raise InputError(
                f"{folder} has over {MAX_FOLDER_FILES:,} files", "name a smaller folder"
            )
        yield from (Path(parent, name) for name in names)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in _NAMES_NOT_PATHS:
                yield from _texts(item)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)


def _files_named(text: str, folder: Path) -> set[Path]:
    # os.path, unlike pathlib, answers False for text that is too long to be a path.
    waiting = [folder / text, folder / text.rpartition(":")[0]]  # As in "metrics.py:scary".
    if text.strip("/\\") and os.path.isdir(waiting[0]):  # noqa: PTH112
        waiting += files_under(waiting[0])
    found: dict[str, Path] = {}
    while waiting:
        path = waiting.pop()
        if os.path.isfile(path) and (real := os.path.realpath(path)) not in found:  # noqa: PTH113
            found[real] = path
            waiting += (path.parent / link for link in _links(path))
    return set(found.values())


def _links(path: Path) -> list[str]:
    """The other files that reading this one may open: tilesets, images, parts or imports.

    A broken file is left to its reader.
    """
    links: list[object] = []
    try:
        if path.suffix.lower() in _XML_SUFFIXES:
            from xml.etree import ElementTree

            for tag in ElementTree.fromstring(read_text(path)).iter():
                links += _links_of(tag.attrib)
        elif path.suffix.lower() in _JSON_SUFFIXES:
            json.loads(read_text(path), object_hook=lambda o: links.extend(_links_of(o)))
        elif path.suffix.lower() in _PARTIAL_SUFFIXES:
            links += (path.stem + suffix for suffix in (".objects.csv", ".json"))
        elif path.suffix == ".py":
            links += (file.name for file in neighbours(path, read_bytes(path)))
    except (InputError, OSError, SyntaxError, ValueError, LookupError, RecursionError):
        return []
    return [link for link in links if isinstance(link, str)]


def _links_of(part: Mapping[str, object]) -> list[object]:
    """Those of one tag or table. A property that names a file is one, unless that is a map."""
    links = [part.get(key) for key in _LINK_KEYS]
    if part.get("type") == "file" or part.get("__type") == "FilePath":
        link = str(part.get("value") or part.get("__value"))
        links += [] if link.lower().endswith((".tmx", ".tmj", ".ldtk")) else [link]
    return links


def _described(path: Path, folder: Path) -> str:
    name = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else path.name
    digests = [name]
    with located(name), explained("read it"), path.open("rb") as file:
        # It may be a whole game. One that large is not text, so no line ending is cut in two.
        while block := file.read(min(path.stat().st_size, MAX_FILE_BYTES)):
            digests.append(digest(block))
    return " ".join(digests)
