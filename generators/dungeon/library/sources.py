"""`options.templates`: the rooms that its folders, files and built-in sets hold."""

from __future__ import annotations

import collections
import dataclasses
import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

from pcg.core.errors import InputError

from .files import read_template, template_paths
from .plain import plain_rooms
from .room_template import DATA, Template

BUILT_IN, PLAIN, CAVES = "built-in", "plain", "caves"
MAX_TEMPLATES, MAX_TILES = 2_000, 1_000_000
SETS = (BUILT_IN, PLAIN, CAVES)

_FOLDERS = {BUILT_IN: "rooms", CAVES: "caves"}


def templates_of(sources: Sequence[str], folder: Path) -> list[Template]:
    if not sources:
        raise InputError(f'name a folder, or "{BUILT_IN}"', place="options.templates")
    templates, tiles = [], 0
    for template in (template for source in sources for template in _read(source, folder)):
        templates.append(template)
        tiles += sum(map(len, template.rows))
        if len(templates) > MAX_TEMPLATES or tiles > MAX_TILES:
            raise InputError(
                f"they are more than the limit of {MAX_TEMPLATES:,} rooms, or of {MAX_TILES:,} "
                "tiles in all",
                "name fewer",
                place="options.templates",
            )
    return _with_unique_names(templates)


def _with_unique_names(templates: Sequence[Template]) -> list[Template]:
    """A level names its rooms' templates, so no two may share a name. The first of the user's own
    keeps it. A built-in one becomes `built-in/shop`, and any other `shop-2`, `shop-3` and so on.
    """
    taken = {template.name for template in templates}
    holders = collections.Counter[str]()
    named = {}
    for number, template in sorted(enumerate(templates), key=lambda entry: entry[1].built_in):
        name = template.name
        holders[name] += 1
        if holders[name] > 1:
            unique = f"{BUILT_IN}/{name}" if template.built_in else name
            while unique in taken:
                unique = f"{name}-{holders[name]}"
                holders[name] += unique in taken
            taken.add(unique)
            template = dataclasses.replace(template, name=unique)
        named[number] = template
    return [named[number] for number in range(len(templates))]


def _read(source: str, folder: Path) -> Iterator[Template]:
    if source in SETS:
        yield from _built_in(source)
        return
    for path in template_paths(folder / source):
        if path.suffix.lower() == ".ldtk":
            from .drawn import ldtk_templates

            yield from ldtk_templates(path)
        else:
            yield read_template(path)


@functools.cache
def _built_in(name: str) -> list[Template]:
    if name == PLAIN:
        return plain_rooms()
    paths = sorted((DATA / _FOLDERS[name]).glob("*.txt"), key=Path.as_posix)
    return [read_template(path) for path in paths]
