"""What an arm's results are stored under, so that none from another recipe or code is mixed in."""

from __future__ import annotations

import inspect
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cloudpickle

from ... import __version__
from ...core.files import digest
from ...output.fingerprint import fingerprint
from ...recipe.level_setup import LevelSetup
from ...recipe.recipe import Keys, Recipe


def key_of(recipe: Recipe, setup: LevelSetup, extra: Keys, folder: Path) -> str:
    """`extra` names more files, relative to `folder`. The seed is left out."""
    defaults = {
        "generator": setup.generator.name,
        "search": dict(sorted(setup.recipe["search"].items())),
    }
    resolved = recipe.data | defaults | {"seed": 0}
    plugins = [type(setup.kind), type(setup.generator), type(setup.search)]
    functions = [metric.function for metric in setup.metrics.values()]
    parts = [
        __version__,
        fingerprint(resolved, recipe.folder),
        fingerprint(extra, folder),
        *sorted(set(map(_imported_source, [*plugins, *functions]))),
        *map(_pickled, _objects_in(recipe.data)),
    ]
    return digest(" ".join(parts).encode())


def _imported_source(plugin: object) -> str:
    """A digest of the module that a plug-in from outside this package was imported from."""
    module = inspect.getmodule(plugin)
    file = getattr(module, "__file__", None)
    if module is None or module.__name__.partition(".")[0] in ("pcg", "__main__"):
        return ""
    return digest(Path(file).read_bytes()) if file and Path(file).is_file() else ""


def _objects_in(value: Any) -> Iterator[object]:
    """The functions and classes of a recipe that was made in Python."""
    value = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, list):
        for item in value:
            yield from _objects_in(item)
    elif not isinstance(value, str | int | float):
        yield value


def _pickled(value: object) -> str:
    """A digest of its code. If it cannot be pickled, the digest is random, so no run is reused."""
    try:
        return digest(cloudpickle.dumps(value))
    except Exception:
        return os.urandom(16).hex()
