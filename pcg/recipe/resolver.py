"""From a recipe to the set-up of each of its levels: it settles ramps and `[level.N]`."""

from __future__ import annotations

import os
from typing import Any

from ..core.errors import InputError, UnknownNameError, located, unknown
from ..core.format import Format
from ..core.level_files import writers
from ..core.registry import Registry
from ..core.validation import convert
from .criteria import declarations
from .level_setup import LevelSetup
from .ramps import Position, along, has_ramp, rounded
from .recipe import Keys, LevelKeys, Recipe, SearchKeys, SequenceKeys, merged, split
from .start_from import starting_levels
from .user_code import load_file

_AT_THE_TOP = "at the top of the recipe, above any [table]"


class Resolver:
    """A recipe with its plug-ins loaded and its seed drawn. It pickles as that recipe."""

    def __init__(self, recipe: Recipe) -> None:
        if "seed" not in recipe.data:
            recipe = recipe.with_defaults(seed=int.from_bytes(os.urandom(4)) % 1_000_000_000)
        self.recipe = recipe
        self.seed: int = recipe.data["seed"]
        with located(recipe.source):
            batch, self._data = split(recipe.data, SequenceKeys)
            self.keys = convert(batch, SequenceKeys)
            self.registry = Registry(
                load_file(recipe.folder / plugin) if isinstance(plugin, str) else plugin
                for plugin in self.keys.plugins
            )
            self._overrides = dict(map(_override, self.keys.level.items()))
            if len(self._overrides) < len(self.keys.level):
                raise InputError("two tables name the same level", "join them", place="level")
            self.kind = self.registry.kind(self._generator(self._data).name.partition(".")[0])
        self.name = recipe.source.stem if recipe.source else self.kind.name
        self._ramped = any(has_ramp(self._data.get(key)) for key in ("size", "options", "require"))
        self._latest: tuple[int | None, LevelSetup] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Resolver, (self.recipe,)

    def validate(self, *, endless: bool = False) -> None:
        """Raise what is wrong with the recipe, or plainly impossible, before any search."""
        count = self.keys.count
        if not endless and (last := max(self._overrides, default=0)) >= count:
            with located(self.recipe.source):
                raise InputError(
                    f"there is no such level: the count is {count}, and levels count from 0",
                    "raise the count, or delete this table",
                    place=f"level.{last}",
                )
        ordinary = next(index for index in range(count + 1) if index not in self._overrides)
        try:
            for index in sorted({count - 1, ordinary, *self._overrides}, reverse=True):
                if index < count or index in self._overrides:
                    self.setup(index)
            if self.keys.output:
                self.writers()
        except UnknownNameError as error:
            if home := self._home_of_misplaced(error.name):
                error.hint = f"it belongs {home}"
            raise

    def _home_of_misplaced(self, name: object) -> str | None:
        """Where a key should be, if the recipe has it in another table, or outside any."""
        top = (LevelKeys, SequenceKeys, self.kind.Settings)
        homes = {
            "": [key for table in top for key in table.__struct_encode_fields__],
            "options": self._generator(self._data).Options.__struct_encode_fields__,
            "require": self.registry.metrics(self.kind),
            "search": SearchKeys.__struct_encode_fields__,
            "output": ["formats"],
        }
        tables = {"": self.recipe.data} | self.recipe.data
        found = {key for key, table in tables.items() if isinstance(table, dict) and name in table}
        for home, keys in homes.items():
            if name in keys and found - {home, "objectives"}:
                return f"under [{home}] in a recipe" if home else _AT_THE_TOP
        return None

    def stem(self, index: int) -> str:
        """A level's file name, without a suffix."""
        return f"{self.name}-{index:03}"

    def writers(self) -> list[Format]:
        with located(self.recipe.source):
            return writers(self.keys.output, self.kind, self.registry, self.recipe.folder)

    def setup(self, index: int) -> LevelSetup:
        own = index if self._ramped or index in self._overrides else None
        if self._latest is None or self._latest[0] != own:
            with located(self.recipe.source), located(own is not None and f"level {index}"):
                self._latest = (
                    own,
                    LevelSetup(self.resolved(index), self.registry, self.recipe.folder),
                )
        return self._latest[1]

    def resolved(self, index: int) -> Keys:
        """The recipe of one level, without the keys of the batch."""
        data = merged(self._data, self._overrides.get(index, {}))
        generator = self._generator(data)
        if not generator.name.startswith(f"{self.kind.name}."):
            raise InputError(
                f"every level of this batch must be a {self.kind.name}", place="generator"
            )
        last = max(self.keys.count - 1, 1)
        position = Position(min(index, last) / last, f"{data['seed']}.{index}")
        self._refuse_borrowed_options(data.get("options"), generator)
        if has_ramp(data.get("size")):
            with located("size"):
                data["size"] = along(data["size"], position, whole=True)
        if has_ramp(data.get("options")):
            data["options"] = {
                key: _option_along(key, value, position.under(key), generator.Options)
                for key, value in data["options"].items()
            }
        if has_ramp(data.get("require")):
            data["require"] = self._requirements_along(data, position)
        if "size" not in data and (size := self._implied_size(data, generator)):
            data["size"] = list(size)
        return data

    def _refuse_borrowed_options(self, options: Any, generator: Any) -> None:
        """Name the generators that have an option which this one lacks."""
        if not isinstance(options, dict):
            return
        for key in split(options, generator.Options)[1]:
            kin = (g for g in self.registry.generators() if g.name.startswith(f"{self.kind.name}."))
            if names := [g.name for g in kin if key in g.Options.__struct_encode_fields__]:
                raise InputError(
                    f"{generator.name} has no such option",
                    f"use {' or '.join(names)}",
                    place=f"options.{key}",
                )

    def _implied_size(self, data: Keys, generator: Any) -> tuple[int, int] | None:
        """That of the first level to start from, or else the one that the options imply."""
        folder, search = self.recipe.folder, data.get("search")
        options = convert(data.get("options", {}), generator.Options, "options")
        written = search.get("start_from") if isinstance(search, dict) else None
        starts = starting_levels(written, self.kind, self.registry, folder)
        sizes = (self.kind.size_of(level) for _, level in starts)
        return next(sizes, None) or generator.size_for(options, self.kind, folder)

    def _requirements_along(self, data: Keys, position: Position) -> Keys:
        keys, _, metrics = declarations(data, self.kind, self.registry, self.recipe.folder)
        require = {}
        for name, value in keys.require.items():
            with located(f"require.{name}"):
                require[name] = along(
                    value, position.under(name), name in metrics and bool(metrics[name].whole)
                )
            if name in metrics and (step := metrics[name].step) and require[name] is not value:
                require[name] = rounded(require[name], step)
        return require

    def _generator(self, data: Keys) -> Any:
        name = data.get("generator")
        if not isinstance(name, str):
            if name is None and (strays := list(split(data, LevelKeys)[1])):
                raise unknown("key", strays[0], LevelKeys.__struct_encode_fields__)
            raise InputError(f'name one {_AT_THE_TOP}, as in generator = "maze"', place="generator")
        with located(self.recipe.source and "generator"):
            return self.registry.generator(name)


def _override(entry: tuple[str, Keys]) -> tuple[int, Keys]:
    number, keys = entry
    if not (number.isdecimal() and len(number) < 10):
        raise InputError("expected a level's number, as in [level.17]", place=f"level.{number}")
    if key := next(iter(split(keys, SequenceKeys)[0]), None):
        raise InputError(
            f"{key!r} concerns the whole batch", "move it to the top", place=f"level.{number}"
        )
    return int(number), keys


def _option_along(key: str, value: Any, position: Position, options: Any) -> Any:
    """A ramped option, rounded unless the generator takes a real number for it."""
    with located(f"options.{key}"):
        real = along(value, position, whole=False)
    try:
        convert({key: real}, options)
    except InputError:
        return along(value, position, whole=True)
    return real
