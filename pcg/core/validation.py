"""Checking users' tables against typed declarations, with errors that name the key and the fix."""

from __future__ import annotations

import contextlib
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar, dataclass_transform

import msgspec

from .errors import InputError, located, unknown
from .files import read_text

T = TypeVar("T")

MAX_TOML_BYTES = 4 * 2**20
MAX_NESTING = 32
MAX_BUDGET = 1_000_000_000
"""Evaluations for one level."""

_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^[ \t[]*+|[{{,])(?:{_KEY_PART}\.){{{MAX_NESTING}}}", re.MULTILINE)

_PLAIN_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Table(msgspec.Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    """The base of every table of options. Describe a field with `Annotated[int, about(...)]`."""


def about(description: str, **limits: Any) -> msgspec.Meta:
    """A field's line in `pcg list`, `pcg init` and the docs, and its limits (`ge`, `le` ...)."""
    return msgspec.Meta(description=description, **limits)


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file as plain data. The caller names the file."""
    text = read_text(path, MAX_TOML_BYTES)
    if _DEEP_KEY.search(text):  # tomllib's time and memory grow with the square of their number.
        raise InputError(f"a key has over {MAX_NESTING} parts; its tables are nested too deeply")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("its lists or tables are nested too deeply") from None
    except ValueError as error:
        raise InputError(f"it is not valid TOML: {error}") from None


def convert(data: object, declared: type[T], place: str = "") -> T:
    """`data` as the declared type. `place` is the dotted key that it came from."""
    try:
        return msgspec.convert(data, declared)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `")
    if cause.endswith("got `float`"):  # Engines such as Godot save every whole number as 3.0.
        with contextlib.suppress(msgspec.ValidationError):
            return msgspec.convert(data, declared, strict=False)
    path = path.removeprefix("key` in `").strip("`$")
    if "[...]" in path and isinstance(data, dict):
        path = _name_first_key(data, declared, path)
    with located((place + path).strip(".")):
        stray = re.fullmatch("Object contains unknown field `(.*)`", cause, re.DOTALL)
        if stray:
            raise unknown("key", stray[1], _keys_at(declared, path))
        raise InputError(_in_plain_words(cause))


def _name_first_key(data: dict[Any, Any], declared: Any, path: str) -> str:
    """msgspec writes `[...]` for the key of a mapping: find the one whose value is at fault."""
    field = path.partition("[...]")[0].lstrip(".")
    entries = data.get(field) if field else data
    if not isinstance(entries, dict):
        return path
    for key, value in entries.items():
        try:
            msgspec.convert(data | {field: {key: value}} if field else {key: value}, declared)
        except msgspec.ValidationError:
            return path.replace("[...]", f".{key}", 1)
    return path


def _keys_at(declared: Any, path: str) -> list[str]:
    """The keys that the table at `path` may have."""
    inspect = msgspec.inspect
    nodes = [inspect.type_info(declared)]
    keys: list[str] = []
    while nodes:
        node = nodes.pop()
        if isinstance(node, inspect.StructType):
            keys = [field.encode_name for field in node.fields]
            on_path = [f for f in node.fields if f".{f.encode_name}" in path]
            if on_path:
                field = min(on_path, key=lambda f: path.index(f".{f.encode_name}"))
                path = path.partition(f".{field.encode_name}")[2]
                nodes = [field.type]
        else:
            nodes += getattr(node, "types", ())
            inner = ("type", "item_type", "value_type")
            nodes += [getattr(node, name) for name in inner if hasattr(node, name)]
    return keys


def _in_plain_words(cause: str) -> str:
    def plain(match: re.Match[str]) -> str:
        names = [name for name in match[1].split(" | ") if name != "null"] or ["null"]
        return " or ".join(_PLAIN_TYPES.get(name, repr(name)) for name in names)

    if missing := re.fullmatch("Object missing required field `(.*)`", cause, re.DOTALL):
        return f"missing key {missing[1]!r}"
    cause = re.sub("`([^`]*)`", plain, cause.replace("Invalid enum value", "unknown choice"))
    return cause[:1].lower() + cause[1:]
