"""The level file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, Literal

import msgspec

from ..errors import InputError, located
from ..files import read_text
from ..plugin.base import ANY_KIND
from ..plugin.format import Format, Reading
from ..plugin.level import Level
from ..validation import convert

VERSION = 1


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
            raise InputError(f"it has version {envelope.version}, not {VERSION}; upgrade pcg")
        with located("kind"):
            kind = reading.registry.kind(envelope.kind.lower())
        level: Level = kind.from_json(data)
        level.metrics, level.provenance = envelope.metrics or {}, envelope.provenance or {}
        return level


def read_json(path: Path) -> Any:
    text = read_text(path)
    try:
        data = json.loads(text)
        msgspec.json.encode(data)  # Refuses half of a surrogate pair, which could never be saved.
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON: {error}") from None
    return data


_line = json.JSONEncoder(ensure_ascii=False).encode


def _block(value: Any) -> str:
    """A list of rows, points or entities gets a line for each, so that it reads and diffs well."""
    if isinstance(value, list | tuple) and value and not isinstance(value[0], int | float):
        return "[\n    " + ",\n    ".join(map(_line, value)) + "\n  ]"
    return _line(value)
