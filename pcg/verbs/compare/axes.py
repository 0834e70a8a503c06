"""An experiment's `[vary]` table: its axes, and what each of their values changes in the recipe."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...core.errors import InputError, located
from ...recipe.recipe import Keys, SequenceKeys

MAX_AXES = 32
MAX_LABEL = 100
SEQUENCE_KEYS = set(SequenceKeys.__struct_fields__) - {"plugins"}

_SEVERAL_KEYS = "recipe"
"""The axis whose values are tables of any recipe keys."""
_NOT_TABLES = ("size", "plugins", _SEVERAL_KEYS)
_EXAMPLES = {
    _SEVERAL_KEYS: 'small = { generator = "maze", size = [21, 21] }',
    "search": 'brief = { algorithm = "ga", budget = 1000 }',
    "objectives": 'long = { path_length = "max" }',
    "options": "NAME = { OPTION = VALUE }",
}
"""For the axes whose values must be tables."""

Values = Keys | list[Any]


@dataclass(frozen=True, eq=False)
class Setting:
    """One value of an axis."""

    label: str
    """Its cell in the axis's column."""
    name: str
    """Its label, after its key if a bare value would say little: "budget 100"."""
    changes: Keys

    def replaces(self) -> Iterator[str]:
        """The recipe keys that it sets. A table is set key by key, except the objectives."""
        for key, value in self.changes.items():
            if isinstance(value, dict) and key != "objectives":
                yield from (f"{key}.{inner}" for inner in value)
            elif key != "plugins":
                yield key


def axes_of(vary: dict[str, Values]) -> dict[str, list[Setting]]:
    written = [pair for axis, values in vary.items() for pair in _unfolded(axis, values)]
    if len(written) > MAX_AXES:
        raise InputError(f"there are over {MAX_AXES} axes", "split the experiment", place="vary")
    axes: dict[str, list[Setting]] = {}
    owners: dict[str, str] = {}
    for axis, values in written:
        with located(f"vary.{axis}"):
            if axis in axes:
                raise InputError("it is given twice", "leave one out")
            axes[axis] = list(_settings(axis, values))
        # The later axis would win, and arms would be named after settings that they do not have.
        for key in itertools.chain.from_iterable(map(Setting.replaces, axes[axis])):
            if owners.setdefault(key, axis) != axis:
                raise InputError(
                    f"vary.{owners[key]} and vary.{axis} both set {key}", "leave it to one of them"
                )
    return axes


def _unfolded(axis: str, values: Values) -> Iterator[tuple[str, Values]]:
    """TOML reads `search.budget = [100, 1000]` as a table `search` that holds a list."""
    if not values or isinstance(values, list) or axis in _NOT_TABLES or "." in axis:
        yield axis, values
        return
    lists = {key: value for key, value in values.items() if _is_axis(axis, value)}
    if named := {label: value for label, value in values.items() if label not in lists}:
        yield axis, named
    yield from ((f"{axis}.{key}", value) for key, value in lists.items())


def _is_axis(table: str, value: Any) -> bool:
    """A list is an axis, unless it holds requirements as text, as in ["keys>=2"]."""
    if not isinstance(value, list):
        return False
    return table != "require" or not all(isinstance(item, str) for item in value)


def _settings(axis: str, values: Values) -> Iterator[Setting]:
    if not values:
        raise InputError("give it at least one value")
    named = values if isinstance(values, dict) else {_label(value): value for value in values}
    if len(named) < len(values):
        raise InputError("a value is listed twice", "leave one out")
    table, _, inner = axis.partition(".")
    for label, value in named.items():
        if not (label.strip() and label.isprintable() and len(label) <= MAX_LABEL):
            raise InputError(
                f"{label[:20]!r} will not do as a name",
                f"give each value one of 1 to {MAX_LABEL} printable characters, as in: short = "
                "VALUE",
            )
        if axis in _EXAMPLES and not isinstance(value, dict):
            raise InputError(f"each value is a named table, as in: {_EXAMPLES[axis]}", place=label)
        changes = {inner: value} if inner else value
        changes = changes if table == _SEVERAL_KEYS else {table: changes}
        if key := min(SEQUENCE_KEYS & changes.keys(), default=None):
            raise InputError(f"{key!r} concerns several levels, and a run makes one", "remove it")
        is_bare = named is not values and inner not in ("", "algorithm")
        yield Setting(label, f"{inner} {label}" if is_bare else label, changes)


def _label(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key}={_label(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list):
        return "x".join(map(_label, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
