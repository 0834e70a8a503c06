"""The level file."""

from __future__ import annotations

import gc
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from ..core.document import Document, cannot_write_back
from ..core.errors import InputError, located
from ..core.files import read_text
from ..core.format import Format, Reading
from ..core.level import Level
from ..core.level_files import INDEX_SUFFIX, read
from ..core.plugin import ANY_KIND
from ..core.validation import convert

VERSION = 1
ART = "room_art"
MAX_DEPTH = 64
MAX_PARTS = 2_000_000
"""Objects in a JSON file, or tags in an XML one."""


class Envelope(msgspec.Struct):
    kind: str
    format: Literal["pcg-level"] = "pcg-level"
    version: int = VERSION
    metrics: dict[str, Any] | None = None
    provenance: dict[str, Any] | None = None
    room_art: dict[str, Any] | None = None


class _Listed(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(pattern=r"^[^/\\]+$")]
    files: dict[str, Annotated[str, msgspec.Meta(pattern=r"^[^/\\]+\.\w+$")]]


class Json(Format):
    """The whole level, with its solution, its metrics and the recipe that made it."""

    name = "json"
    suffix = ".json"
    family = "json"
    reads = writes = (ANY_KIND,)

    def write(self, level: Level, stem: str) -> bytes:
        data = {"format": "pcg-level", "version": VERSION, "kind": level.kind.name}
        data |= _content(level)
        data |= {"metrics": dict(level.metrics), "provenance": level.provenance}
        data |= {ART: level.art.to_json()} if level.art else {}
        entries = ",\n".join(f"  {_line(key)}: {_block(value)}" for key, value in data.items())
        return f"{{\n{entries}\n}}\n".encode()

    def companions(self, level: Level) -> Mapping[str, bytes]:
        return level.art.companions(level, "json") if level.art else {}

    def read(self, path: Path, reading: Reading) -> Level:
        document = Document.read("json", path)
        data = parse_json(document.text)
        if not isinstance(data, dict) or "kind" not in data:
            raise InputError('it is not a level file: it has no "kind"')
        envelope = convert(data, Envelope)
        if not 1 <= envelope.version <= VERSION:
            raise InputError(f"it has version {envelope.version}, not {VERSION}", "upgrade pcg")
        with located("kind"):
            kind = reading.registry.kind(envelope.kind.lower())
        level: Level = kind.from_json(data)
        level.metrics, level.provenance = envelope.metrics or {}, envelope.provenance or {}
        level.document = document
        if envelope.room_art and kind.name == "dungeon":
            from .rooms.art import RoomArt

            level.art = RoomArt.from_json(envelope.room_art, document.path.parent)
        return level

    def read_batch(self, path: Path, reading: Reading) -> Mapping[str, Level]:
        """An index stands for the levels that it lists, each from its most complete file."""
        if not path.name.endswith(INDEX_SUFFIX):
            return super().read_batch(path, reading)
        data = parse_json(read_text(path))
        if not (isinstance(data, dict) and data.get("format") == "pcg-index"):
            return super().read_batch(path, reading)
        readable = [self.suffix, *(f.suffix for f in reading.registry.formats() if f.reads)]
        levels = {}
        for entry in convert(data.get("levels"), list[_Listed], "levels"):
            names = (entry.files[suffix[1:]] for suffix in readable if suffix[1:] in entry.files)
            if not (name := next(names, None)):
                raise InputError(f"{entry.name} has no file that can be read", "add json to them")
            levels[entry.name] = read(path.with_name(name), reading)
        return levels


def _content(level: Level) -> dict[str, Any]:
    """The kind's keys, with every key of the level's file that the kind does not read."""
    kind, document = level.kind, level.document
    content = kind.to_json(level)
    if document is None or document.family != "json":
        return content
    file = parse_json(document.text)
    was = kind.to_json(kind.from_json(file))
    own = {key: value for key, value in file.items() if key not in Envelope.__struct_fields__}
    whole: dict[str, Any] = _with_unread(content, was, own)
    if whole != content and kind.from_json(whole) != kind.from_json(content):
        raise cannot_write_back(document, "its other keys would make it another level")
    return whole


def _with_unread(new: Any, was: Any, file: Any) -> Any:
    """`new`, with the keys at any depth that the `file` has and that its reading, `was`, lacks."""
    if was == file:
        return new
    if isinstance(new, dict) and isinstance(was, dict) and isinstance(file, dict):
        known = {
            key: _with_unread(value, was.get(key), file.get(key)) for key, value in new.items()
        }
        return known | {key: file[key] for key in file if key not in was and key not in new}
    if all(isinstance(one, list | tuple) for one in (new, was, file)) and len(was) == len(file):
        return [
            item if at is None else _with_unread(item, was[at], file[at])
            for item, at in zip(new, _former_places(new, was), strict=True)
        ]
    return new


def _former_places(new: Sequence[Any], was: Sequence[Any]) -> list[int | None]:
    """Where each table of a list was: that of an equal one, or of one that starts the same, such
    as a room with the same bounds. Those left over go in order, if there are as many as before."""

    def start(item: Any) -> str:
        return _line(next(iter(item.values()), None))

    places: list[int | None] = [None] * len(new)
    free = [at for at, item in enumerate(was) if isinstance(item, dict)]
    unmatched = [n for n, item in enumerate(new) if isinstance(item, dict)]
    for likeness in (_line, start):
        waiting: dict[str, list[int]] = {}
        for at in reversed(free):
            waiting.setdefault(likeness(was[at]), []).append(at)
        for n in unmatched:
            if alike := waiting.get(likeness(new[n])):
                places[n] = alike.pop()
        free = sorted(at for alike in waiting.values() for at in alike)
        unmatched = [n for n in unmatched if places[n] is None]
    if len(free) == len(unmatched):
        for n, at in zip(unmatched, free, strict=True):
            places[n] = at
    return places


def read_json(path: Path) -> Any:
    return parse_json(read_text(path))


def parse_json(text: str, declared: Any = Any) -> Any:
    """Strict JSON, with no NaN and no half of a surrogate pair, so that it can be saved again.

    With a `declared` type, what that leaves out is skipped and takes no memory.
    """
    if not text.strip():
        raise InputError("it is empty")
    if text.count("{") > MAX_PARTS:
        raise InputError(f"it holds more than the limit of {MAX_PARTS:,} objects")
    if declared is not Any:
        try:
            return msgspec.json.decode(text, type=declared)
        except (msgspec.DecodeError, RecursionError):
            return convert(parse_json(text), declared)  # Slower, and says what is wrong.
    try:
        data = msgspec.json.decode(text)
    except RecursionError:
        raise too_deep() from None
    except msgspec.DecodeError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        if byte := re.search(r"\(byte (\d+)\)", cause):
            *above, line = text.encode()[: int(byte[1])].split(b"\n")
            cause = f"{cause[: byte.start()]}in line {len(above) + 1}, column {len(line) + 1}"
        raise InputError(f"it is not valid JSON: {cause}") from None
    require_shallow(data)
    return data


def require_shallow(data: object) -> None:
    """Plain lists and tables, which whatever copies or saves them can then recurse into.

    `get_referents` gives the items of a whole level of them at once, in C.
    """
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        if not (level := gc.get_referents(*level)):
            return
    raise too_deep()


def too_deep() -> InputError:
    return InputError(f"it is nested more than the limit of {MAX_DEPTH} deep")


def laid_out(data: Any, depth: int, indent: bytes = b"\n") -> bytes:
    """JSON with a line for each entry of its outer tables, down to `depth`, and compact within."""
    inner = indent + b" "
    if depth and data and isinstance(data, dict):
        keys = (msgspec.json.encode(key) + b": " for key in data)
        values = (laid_out(value, depth - 1, inner) for value in data.values())
        return b"{" + inner + (b"," + inner).join(map(bytes.__add__, keys, values)) + indent + b"}"
    if depth and data and isinstance(data, list) and isinstance(data[0], dict):
        items = (laid_out(item, depth - 1, inner) for item in data)
        return b"[" + inner + (b"," + inner).join(items) + indent + b"]"
    return msgspec.json.encode(data)


_line = json.JSONEncoder(ensure_ascii=False).encode


def _block(value: Any) -> str:
    """A list of rows, points or entities gets a line for each, so that it reads and diffs well."""
    if isinstance(value, list | tuple) and value and not isinstance(value[0], int | float):
        return "[\n    " + ",\n    ".join(map(_line, value)) + "\n  ]"
    return _line(value)
