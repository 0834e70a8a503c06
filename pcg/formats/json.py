"""The level file."""

from __future__ import annotations

import gc
import json
import re
from pathlib import Path
from typing import Any, Literal

import msgspec

from ..core.errors import InputError, located
from ..core.files import read_text
from ..core.format import Format, Reading
from ..core.level import Level
from ..core.plugin import ANY_KIND
from ..core.validation import convert

VERSION = 1
MAX_DEPTH = 64
MAX_PARTS = 2_000_000
"""Objects in a JSON file, or tags in an XML one."""


class Envelope(msgspec.Struct):
    kind: str
    format: Literal["pcg-level"] = "pcg-level"
    version: int = VERSION
    metrics: dict[str, Any] | None = None
    provenance: dict[str, Any] | None = None


class Json(Format):
    """The whole level, with its solution, its metrics and the recipe that made it."""

    name = "json"
    suffix = ".json"
    reads = writes = (ANY_KIND,)

    def write(self, level: Level, stem: str) -> bytes:
        data = {"format": "pcg-level", "version": VERSION, "kind": level.kind.name}
        data |= level.kind.to_json(level)
        data |= {"metrics": dict(level.metrics), "provenance": level.provenance}
        entries = ",\n".join(f"  {_line(key)}: {_block(value)}" for key, value in data.items())
        return f"{{\n{entries}\n}}\n".encode()

    def read(self, path: Path, reading: Reading) -> Level:
        data = read_json(path)
        if not isinstance(data, dict) or "kind" not in data:
            raise InputError('it is not a level file: it has no "kind"')
        envelope = convert(data, Envelope)
        if not 1 <= envelope.version <= VERSION:
            raise InputError(f"it has version {envelope.version}, not {VERSION}", "upgrade pcg")
        with located("kind"):
            kind = reading.registry.kind(envelope.kind.lower())
        level: Level = kind.from_json(data)
        level.metrics, level.provenance = envelope.metrics or {}, envelope.provenance or {}
        return level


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


_line = json.JSONEncoder(ensure_ascii=False).encode


def _block(value: Any) -> str:
    """A list of rows, points or entities gets a line for each, so that it reads and diffs well."""
    if isinstance(value, list | tuple) and value and not isinstance(value[0], int | float):
        return "[\n    " + ",\n    ".join(map(_line, value)) + "\n  ]"
    return _line(value)
