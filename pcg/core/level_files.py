"""Loading and saving single levels, in whichever format a file's name calls for."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from .errors import InputError, located, unknown
from .files import digest, explained, read_bytes, write_atomically
from .format import Format, Reading
from .kind import Kind
from .level import Level
from .plugin import ANY_KIND, first_paragraph
from .registry import Registry
from .validation import convert

LEVEL_FILE = ".json"
INDEX_SUFFIX = "-index.json"
_OUTPUT_KEYS = ("formats", "route", "index")
Keys = dict[str, Any]


class LevelFiles(NamedTuple):
    """Contents by file name."""

    own: dict[str, bytes]
    companions: dict[str, bytes]
    """Those that it shares with other levels, such as a tileset."""


def read(path: Path, reading: Reading) -> Level:
    with located(path):
        reader = reader_of(path, reading.registry)
        return _whole(reader.read(path, reading), path, reader, reading)


def read_batch(path: Path, reading: Reading) -> dict[str, Level]:
    with located(path):
        reader = reader_of(path, reading.registry)
        levels = reader.read_batch(path, reading).items()
        return {stem: _whole(level, path, reader, reading) for stem, level in levels}


def _whole(level: Level, path: Path, reader: Format, reading: Reading) -> Level:
    """A file that holds only part of a level stands for the level file that it was written with.

    That one lies beside it, and gives this very file when it is written again.
    """
    stem = path.name[: -len(reader.suffix)]
    beside = path.with_name(stem + LEVEL_FILE)
    if type(reader).holds is Format.holds or not beside.is_file():
        return level
    with contextlib.suppress(InputError):
        whole = read(beside, reading)
        is_partial = whole.kind.is_among(reader.writes) and not reader.holds(whole)
        if is_partial and digest(reader.write(whole, stem)) == digest(read_bytes(path)):
            note = f"with what only {beside.name} holds"
            return dataclasses.replace(whole, provenance=whole.provenance | {"note": note})
    return level


def formats_named_by(name: str, formats: Iterable[type[Format]]) -> list[type[Format]]:
    """Those with the longest suffix that a file's name ends in: .game.txt comes before .txt."""
    named = [format for format in formats if name.lower().endswith(format.suffix)]
    longest = max((len(format.suffix) for format in named), default=0)
    return [format for format in named if len(format.suffix) == longest]


def stem_of_file(path: Path, registry: Registry) -> str:
    named = formats_named_by(path.name, registry.formats())
    return path.name[: -len(named[0].suffix)] if named else path.stem


def reader_of(path: Path, registry: Registry) -> Format:
    with explained("read it"):
        path.stat()
    if path.is_dir():
        raise InputError("it is a folder", "name the level files in it")
    named = formats_named_by(path.name, registry.formats())
    readers = [format for format in named if format.reads]
    # One that can tell its own files gets to look before one that takes any with its suffix.
    for reader in sorted(readers, key=lambda format: "recognises" not in vars(format)):
        if reader.recognises(path):
            return reader(reader.Options(), path.parent)
    if readers:
        forms = " Or: ".join(map(first_paragraph, readers))
        raise InputError(f"it is none of what a {path.suffix} can hold. {forms}")
    if named:
        kinds = " or ".join(named[0].writes).replace(ANY_KIND, "level")
        raise InputError(
            f"a {kinds}'s {named[0].name} can be written but not read", "use its .json file"
        )
    suffixes = ", ".join(sorted({format.suffix for format in registry.formats() if format.reads}))
    raise InputError("no format reads this file", f"the ones that can be read end in {suffixes}")


def save(
    level: Level, path: str | PathLike[str], format: str | None = None, **options: Any
) -> None:
    path, registry = Path(path), Registry()
    with located(path):
        if format is None:
            suited = [f for f in registry.formats() if level.kind.is_among(f.writes)]
            if not (named := formats_named_by(path.name, suited)):
                suffixes = (format.suffix for format in suited)
                raise unknown(f"{level.kind.name} file suffix", path.suffix, suffixes)
            format = named[0].name
        [writer] = writers({"formats": [format], format: options}, level.kind, registry, Path.cwd())
        named_so = path.name.lower().endswith(writer.suffix)
        stem = path.name[: -len(writer.suffix)] if named_so else path.stem
        level = moved(level, path.parent, [path.name])
        files = {stem + suffix: data for suffix, data in writer.parts(level).items()}
        files[path.name] = writer.write(level, stem)
        with explained("write it"):
            path.parent.mkdir(parents=True, exist_ok=True)
            for name, companion in writer.companions(level).items():
                if not (path.parent / name).exists():
                    write_atomically(path.parent / name, companion)
            for name, data in files.items():
                write_atomically(path.parent / name, data)


def writers(
    output: Mapping[str, Any], kind: Kind[Any], registry: Registry, folder: Path
) -> list[Format]:
    """The formats that a recipe's `[output]` table asks for, each with its own options."""
    names = convert(output.get("formats", kind.default_formats), list[str], "output.formats")
    if not names:
        raise InputError("name at least one format", place="output.formats")
    for key in output.keys() - {*_OUTPUT_KEYS, *names}:
        known = [f.name for f in registry.formats() if kind.is_among(f.writes)]
        if key not in known:
            with located("output"):
                raise unknown("key", key, [*_OUTPUT_KEYS, *known])
    formats = [registry.writer(name, kind) for name in dict.fromkeys(map(str.lower, names))]
    tables = {f: convert(output.get(f.name, {}), Keys, f"output.{f.name}") for f in formats}
    convert(output.get("index", False), bool, "output.index")
    if convert(output.get("route", False), bool, "output.route"):
        pictures = [f for f in formats if "route" in f.Options.__struct_encode_fields__]
        if not pictures:
            cause = f"there is no picture to draw it on among {', '.join(names)}"
            raise InputError(cause, "add png to the formats", place="route")
        tables |= {format: tables[format] | {"route": True} for format in pictures}
    return [f(convert(tables[f], f.Options, f"output.{f.name}"), folder) for f in formats]


def moved(level: Level, folder: Path | None, names: list[str]) -> Level:
    """The level as it is written to `folder`, beside files with these `names`."""
    if folder is None or level.document is None:
        return level
    return dataclasses.replace(level, document=level.document.moved_to(folder, names))


def files_of(
    level: Level, stem: str, formats: list[Format], folder: Path | None = None
) -> LevelFiles:
    """A level in each format. Beside a file that reads back as less, there is its JSON too.

    The links of a level that was read from an editor's file resolve from `folder`.
    """
    has_json = any(format.suffix == LEVEL_FILE for format in formats)
    if not (has_json or all(format.holds(level) for format in formats)):
        formats = [*formats, *writers({"formats": ["json"]}, level.kind, Registry(), Path())]
    level = moved(level, folder, [stem + format.suffix for format in formats])
    files = LevelFiles({}, {})
    for format in formats:
        files.companions.update(format.companions(level))
        files.own.update({stem + suffix: data for suffix, data in format.parts(level).items()})
        files.own[stem + format.suffix] = format.write(level, stem)
    return files


def main_file(level: Level, stem: str, formats: list[Format]) -> str:
    """Of a level's files, the one that has the most: all of its document, or else the level."""
    whole = [f for f in formats if level.kind.is_among(f.reads) and f.holds(level)]
    with_document = [f for f in whole if level.document and f.family == level.document.family]
    return next((stem + format.suffix for format in with_document + whole), stem + LEVEL_FILE)
