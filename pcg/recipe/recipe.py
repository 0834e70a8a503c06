"""A recipe as the user wrote it, and the tables that its keys must fit."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from os import PathLike
from pathlib import Path, PurePath
from typing import Annotated, Any

import msgspec

from ..core.errors import InputError, located
from ..core.goals import requirements
from ..core.validation import MAX_BUDGET, MAX_NESTING, Table, about, read_toml

MAX_COUNT = 1_000_000
_LARGEST_NUMBER = 1e300

Side = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]
Keys = dict[str, Any]

_folder = functools.lru_cache(Path)  # Parsing it anew is a fiftieth of a plain maze.


class Variety(Table):
    min_difference: Annotated[float, about("How unlike any two levels must be", ge=0, le=1)] = 0.0
    attempts: Annotated[int, about("Searches for a level that is new", ge=1, le=10_000)] = 30


class SequenceKeys(Table):
    """The keys that concern a batch as a whole."""

    count: Annotated[int, about("How many levels", ge=1, le=MAX_COUNT)] = 1
    plugins: Annotated[list[Any], about("Python files that define plug-ins")] = []
    variety: Variety = Variety()
    output: Keys = {}
    level: dict[str, Keys] = {}


class LevelKeys(Table):
    """The keys that decide one level. Its kind may add tables of its own."""

    generator: Annotated[str, about("A generator, or a kind for its best generator")]
    size: tuple[Side, Side] | None = None
    seed: Annotated[int, msgspec.Meta(ge=0)] | None = None
    options: Keys = {}
    require: Keys = {}
    objectives: Keys | None = None
    metrics: Keys = {}
    search: Keys = {}


class SearchKeys(Table):
    """The keys of `[search]` that every algorithm has."""

    algorithm: str = "es"
    budget: Annotated[int, about("Evaluations for each level", ge=1, le=MAX_BUDGET)] = 20_000
    start_from: Annotated[Any, about("A level file, or a list of them, to start from")] = None


class Recipe:
    """What to generate. Keywords mirror the keys of a recipe file; it is validated when used."""

    def __init__(self, /, generator: Any = None, **keys: Any) -> None:
        self.data = _keys(generator, **keys)
        self.source: Path | None = None
        """The file that it was read from."""
        self.folder = _folder(os.getcwd())  # noqa: PTH109
        """What its paths are relative to."""

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Recipe:
        recipe = cls()
        recipe.source = Path(path)
        recipe.folder = recipe.source.absolute().parent
        with located(path):
            recipe.data = _plain(read_toml(recipe.source))
        return recipe

    @classmethod
    def of(cls, recipe: Any) -> Recipe:
        """A recipe from a `Recipe`, the path of one, its keys, or a generator."""
        if isinstance(recipe, Recipe):
            return recipe
        if isinstance(recipe, Mapping):
            return cls(**{str(key): value for key, value in recipe.items()})
        if isinstance(recipe, PathLike) or str(recipe).lower().endswith(".toml"):
            return cls.load(recipe)
        return cls(recipe)

    def override(self, /, **keys: Any) -> Recipe:
        """A copy with these keys changed, for every level: they beat the recipe's `[level.N]`.

        Tables change key by key, but objectives are replaced.
        """
        changes = _keys(**keys)
        own, added = self.data.get("plugins"), changes.get("plugins")
        if isinstance(own, list) and isinstance(added, list):
            changes["plugins"] = added + own
        data = self.data
        if isinstance(data.get("level"), dict):
            data = data | {"level": _levels_under(data, changes)}
        return self._with(merged(data, changes))

    def with_defaults(self, /, **keys: Any) -> Recipe:
        """A copy with these keys, where it has none of its own."""
        return self._with(merged(_keys(**keys), self.data))

    def _with(self, data: Keys) -> Recipe:
        recipe = object.__new__(type(self))
        vars(recipe).update(vars(self), data=data)
        return recipe

    def __repr__(self) -> str:
        return f"Recipe({', '.join(f'{key}={value!r}' for key, value in self.data.items())})"


def _keys(generator: Any = None, **keys: Any) -> Keys:
    """Keywords in the form that a recipe file has."""
    data: Keys = _plain({"generator": generator} | keys)
    if "require" in data:
        data["require"] = requirements(data["require"])
    if isinstance(generator, type) and isinstance(data.get("plugins", []), list):
        data["generator"] = getattr(generator, "name", None)
        data["plugins"] = [generator, *data.get("plugins", ())]
    return data


def _levels_under(data: Keys, changes: Keys) -> Keys:
    """A recipe's `[level.N]` tables with the changes made in them too, less those cut off."""
    old_count, new_count = data.get("count", 1), changes.get("count")
    cut_off = range(0)
    if isinstance(old_count, int) and isinstance(new_count, int):
        cut_off = range(new_count, old_count)
    levels = {}
    for number, table in data["level"].items():
        if isinstance(table, dict):
            table = merged(table, {key: changes[key] for key in table if key in changes})
        if not (number.isdecimal() and len(number) < 10 and int(number) in cut_off):
            levels[number] = table
    return levels


def merged(keys: Keys, changes: Keys) -> Keys:
    result = dict(keys)
    for key, new in changes.items():
        old = keys.get(key)
        if key in ("objectives", "size") or not (isinstance(old, dict) and isinstance(new, dict)):
            result[key] = new
            continue
        if key == "search" and len({t["algorithm"] for t in (old, new) if _names_one(t)}) > 1:
            old = split(old, SearchKeys)[0]  # The old algorithm's options go with it.
        result[key] = old | new
    return result


def _names_one(search: Keys) -> bool:
    return isinstance(search.get("algorithm"), str)


def split(keys: Mapping[str, Any], table: type[Table]) -> tuple[Keys, Keys]:
    """The keys that `table` declares, and the rest."""
    declared = table.__struct_encode_fields__
    return (
        {key: value for key, value in keys.items() if key in declared},
        {key: value for key, value in keys.items() if key not in declared},
    )


def portable(value: Any) -> Any:
    """Recipe data for a level file: JSON, with no absolute path, and functions by name."""
    if isinstance(value, dict):
        return {key: portable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [portable(item) for item in value]
    if isinstance(value, str):
        return PurePath(value).name if os.path.isabs(value) else value  # noqa: PTH117
    if isinstance(value, int | float):
        return value
    return getattr(value, "name", None) or getattr(value, "__name__", type(value).__name__)


def _plain(value: Any, *keys: str | int) -> Any:
    """A copy as TOML would give it: dicts, lists, strings and Python's numbers, and no None.

    What no key can take is refused here, so that no table's reader need think of it.
    """
    if len(keys) > MAX_NESTING:
        raise InputError(f"its lists or tables are nested more than {MAX_NESTING} deep")
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if isinstance(value, (int, float, str)):
        if "\0" in value if isinstance(value, str) else not abs(value) < _LARGEST_NUMBER:
            wanted = "text without a NUL character" if isinstance(value, str) else "a finite number"
            raise InputError(f"expected {wanted}", place=".".join(map(str, keys)))
        return value
    if isinstance(value, (list, tuple)):
        return [_plain(item, *keys, at) for at, item in enumerate(value)]
    if isinstance(value, (dict, Mapping)):
        return {str(k): _plain(v, *keys, k) for k, v in value.items() if v is not None}
    return value.as_posix() if isinstance(value, PurePath) else value
