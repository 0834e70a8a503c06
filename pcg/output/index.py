"""The index of a recipe's levels, from which a game picks one as it runs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from ..recipe.resolver import Resolver

Entry = dict[str, Any]


def entry_of(
    resolver: Resolver, index: int, files: Iterable[str], metrics: Mapping[str, float]
) -> Entry:
    stem = resolver.stem(index)
    options = resolver.resolved(index).get("options", {})
    numbers = {key: value for key, value in options.items() if isinstance(value, int | float)}
    return {
        "name": stem,
        "index": index,
        "files": {name.removeprefix(stem).lstrip("."): name for name in sorted(files)},
        "options": {key: _plain(value) for key, value in numbers.items()},
        "metrics": dict(sorted(metrics.items())),
    }


def _plain(number: float) -> float:
    """A ramp may give 1.0, which a typed language refuses to read as a whole number."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def index_of(resolver: Resolver, entries: Iterable[Entry]) -> bytes:
    """A line for each level, so that a change to one is a small diff."""
    head = {"format": "pcg-index", "version": 1, "kind": resolver.kind.name}
    lines = b",\n".join(map(msgspec.json.encode, entries))
    return msgspec.json.encode(head)[:-1] + b',"levels":[\n' + lines + b"\n]}\n"
