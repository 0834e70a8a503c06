"""A kind of content: its level type, rules, verification and picture."""

from __future__ import annotations

import dataclasses
import functools
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

import msgspec

from .brief import Brief, Limit
from .errors import InputError
from .level import Batch, L, Level, LevelList, Problem
from .metric import Metric
from .plugin import ANY_KIND, Plugin
from .validation import Table, convert

if TYPE_CHECKING:
    from PIL.Image import Image


class Kind(Plugin, Generic[L]):
    """Subclass it with a `name` and a `level_type`. Every method has a default for a plain kind."""

    level_type: type[L]
    families: ClassVar[tuple[str, ...]] = ()
    """Wider groups that metrics, formats and agents can name in place of this kind."""
    default_generator: ClassVar[str] = ""
    """What the bare kind means, as `kind.name`. Empty: its first generator."""
    default_size: ClassVar[tuple[int, int]] = (0, 0)
    default_formats: ClassVar[tuple[str, ...]] = ("json",)
    headline: ClassVar[tuple[str, ...]] = ()
    """The metrics that label a level in tables and on contact sheets."""
    example_require: ClassVar[Mapping[str, Any]] = {}
    """The `[require]` table that `pcg init` starts from."""
    Settings: ClassVar[type[Table]] = Table
    """The kind's own top-level tables in a recipe, one a field."""

    def is_among(self, kinds: Sequence[str]) -> bool:
        return any(map(kinds.__contains__, (self.name, ANY_KIND, *self.families)))

    def to_json(self, level: L) -> dict[str, Any]:
        """The level's content as JSON data, without the keys that every level file has."""
        names = _content_of(self.level_type).__struct_fields__
        content = {name: getattr(level, name) for name in names}
        data: dict[str, Any] = msgspec.to_builtins(content, enc_hook=_from_numpy)
        return data

    def from_json(self, data: dict[str, Any]) -> L:
        """The reverse of `to_json`. Raises `InputError` for data that is not a level."""
        content = convert(data, _content_of(self.level_type))
        return self.level_type(kind=self, **msgspec.structs.asdict(content))

    def file_types(self) -> list[Any]:
        """The types that `from_json` holds a level file to. `pcg schema level` describes them."""
        return [_content_of(self.level_type)]

    def identity(self, level: L) -> bytes:
        """Bytes that are equal for two levels exactly when their content is."""
        return msgspec.json.encode(self.to_json(level), order="sorted")

    def difference(self, first: L, second: L) -> float:
        """How unlike two levels are, from 0 to 1."""
        return float(self.identity(first) != self.identity(second))

    def size_of(self, level: L) -> tuple[int, int] | None:
        """The recipe's `size` for such a level: its `width` and `height`, if it has whole ones."""
        width, height = getattr(level, "width", None), getattr(level, "height", None)
        return (width, height) if isinstance(width, int) and isinstance(height, int) else None

    def size_problems(self, level: L, wanted: tuple[int, int]) -> list[Problem]:
        """How the level misses a recipe's `size`."""
        size = self.size_of(level)
        if size is None or size == wanted:
            return []
        message = "the recipe's size is {}x{}, but the level's is {}x{}".format(*wanted, *size)
        return [Problem("size", message)]

    def notes(self, level: L) -> list[str]:
        """What may surprise in how a level was read. `pcg check` prints these."""
        return [str(note)] if (note := level.provenance.get("note")) else []

    def is_large(self, level: L) -> bool:
        """Whether its costly metrics take so long that `check` measures only those asked for."""
        return False

    def admit(self, level: L) -> None:
        """Raise `InputError` if what a generator's `build` returned is not safe to measure."""
        if not isinstance(level, self.level_type):
            wanted, actual = self.level_type.__name__, type(level).__name__
            raise InputError(f"it must return a {wanted}, not {actual}")

    def batch(self, levels: Sequence[L]) -> Batch[L]:
        """Levels, broken ones too, in the form that this kind's metrics measure."""
        return LevelList(self, levels)

    def finish(self, level: L) -> L:
        """Add what only a search's winner needs, such as its solution."""
        return level

    def with_settings(self, level: L, settings: Any) -> L:
        """The level under a recipe's `Settings`, for `check --recipe`."""
        return level

    def verify(self, level: L, *, generated: bool = False) -> list[Problem]:
        """The guarantees that the level breaks. Those we `generated` are held to stricter ones."""
        return []

    def own_metrics(self, settings: Any) -> Iterable[Metric]:
        """Metrics that a recipe's `Settings` bring into being, such as a count of each entity."""
        return ()

    def limits(self, brief: Brief) -> Mapping[str, Limit]:
        """What metrics cannot go beyond. May raise `InputError`, say for a size out of range."""
        return {}

    def picture(self, level: L, *, width: int | None = None, route: bool = False) -> Image:
        """A drawing that is about `width` pixels wide, if given; with the `route` on request."""
        raise InputError(f"the kind {self.name!r} has no picture", "leave png out of the formats")

    def preview(self, level: L, columns: int) -> str | None:
        """The level for a terminal, in rich's markup, if it fits in so many columns."""
        return None


def _from_numpy(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"JSON has no {type(value).__name__}; give the kind to_json and from_json")
    return value.tolist()


def _content_struct(level_type: Any) -> Any:
    """A struct of the fields that a level type adds to `Level`."""
    common = {field.name for field in dataclasses.fields(Level)}
    hints = typing.get_type_hints(level_type, localns={"Kind": Kind}, include_extras=True)
    fields = []
    for field in dataclasses.fields(level_type):
        defaults: dict[str, Any] = {
            "default": field.default,
            "default_factory": field.default_factory,
        }
        stated = {key: value for key, value in defaults.items() if value is not dataclasses.MISSING}
        if field.name not in common:
            fields.append((field.name, hints[field.name], msgspec.field(**stated)))
    return msgspec.defstruct("Content", fields, kw_only=True)


_content_of: Callable[[Any], Any] = functools.cache(_content_struct)
