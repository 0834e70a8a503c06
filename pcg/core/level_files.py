"""Loading and saving single levels, in whichever format a file's name calls for."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from .errors import InputError, located, unknown
from .files import explained, write_atomically
from .format import Format, Reading
from .kind import Kind
from .level import Level
from .plugin import ANY_KIND, first_paragraph
from .registry import Registry
from .validation import convert


def read(path: Path, reading: Reading) -> Level:
    with located(path):
        with explained("read it"):
            path.stat()
        if path.is_dir():
            raise InputError("it is a folder", "name the level files in it")
        readers = [format for format in reading.registry.formats() if format.reads]
        # One that can tell its own files gets to look before one that takes any with its suffix.
        for reader in sorted(readers, key=lambda format: "recognises" not in vars(format)):
            if reader.suffix == path.suffix.lower() and reader.recognises(path):
                return reader(reader.Options(), path.parent).read(path, reading)
        if forms := [first_paragraph(r) for r in readers if r.suffix == path.suffix.lower()]:
            raise InputError(f"it is none of what a {path.suffix} can hold. {' Or: '.join(forms)}")
        for format in reading.registry.formats():
            if format.suffix == path.suffix.lower() and not format.reads:
                kinds = " or ".join(format.writes).replace(ANY_KIND, "level")
                raise InputError(
                    f"a {kinds}'s {format.name} can be written but not read", "use its .json file"
                )
        suffixes = ", ".join(sorted({reader.suffix for reader in readers}))
        raise InputError(
            "no format reads this file", f"the ones that can be read end in {suffixes}"
        )


def save(
    level: Level, path: str | PathLike[str], format: str | None = None, **options: Any
) -> None:
    path, registry = Path(path), Registry()
    with located(path):
        if format is None:
            suited = [f for f in registry.formats() if level.kind.is_among(f.writes)]
            by_suffix = {format.suffix: format.name for format in reversed(suited)}
            endings = [suffix for suffix in by_suffix if path.name.lower().endswith(suffix)]
            if not endings:
                raise unknown(f"{level.kind.name} file suffix", path.suffix, by_suffix)
            format = by_suffix[max(endings, key=len)]
        [writer] = writers({"formats": [format], format: options}, level.kind, registry, Path.cwd())
        named_so = path.name.lower().endswith(writer.suffix)
        stem = path.name[: -len(writer.suffix)] if named_so else path.stem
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
    for key in output.keys() - {"formats", *names}:
        known = [f.name for f in registry.formats() if kind.is_among(f.writes)]
        if key not in known:
            with located("output"):
                raise unknown("key", key, ["formats", *known])
    formats = []
    for name in dict.fromkeys(name.lower() for name in names):
        format = registry.writer(name, kind)
        formats.append(
            format(convert(output.get(name, {}), format.Options, f"output.{name}"), folder)
        )
    return formats


def files_of(level: Level, stem: str, formats: list[Format]) -> dict[str, bytes]:
    """A level in each format, with the files that must lie beside it, by name."""
    files: dict[str, bytes] = {}
    for format in formats:
        files |= format.companions(level)
        files |= {stem + suffix: data for suffix, data in format.parts(level).items()}
        files[stem + format.suffix] = format.write(level, stem)
    return files
