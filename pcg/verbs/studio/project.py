"""The recipe that the studio was started with, and what a request's edits make of it."""

from __future__ import annotations

import copy
import functools
from typing import Any

import msgspec

from ... import __version__
from ...core.errors import InputError, located, unknown
from ...core.judge import Report
from ...core.kind import Kind
from ...core.level import Level
from ...core.validation import convert
from ...formats.png import encoded
from ...kinds.grid.kind import GridKind
from ...kinds.grid.level import GridLevel
from ...output.fingerprint import fingerprint
from ...output.writer import headline_of
from ...recipe.level_setup import LevelSetup
from ...recipe.recipe import Keys, Recipe, merged, split
from ...recipe.resolver import Resolver
from ..check import Checker
from .messages import MAX_SIDE, Edits

_SKETCH_OPTIONS = {"sketch", "pin", "unpin"}


class Project:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        resolver = Resolver(recipe)
        resolver.validate(endless=True)
        self.name, self.seed, self.folder = resolver.name, resolver.seed, recipe.folder
        self.kind, self.registry = resolver.kind, resolver.registry
        self.is_grid = isinstance(self.kind, GridKind)
        self.has_picture = type(self.kind).picture is not Kind.picture
        prefix, known = f"{self.kind.name}.", self.registry.generators()
        self.generators = {one.name: one for one in known if one.name.startswith(prefix)}
        self.base = fingerprint(recipe.data | {"pcg": __version__}, recipe.folder)
        """The recipe's fingerprint. Stored genomes and edits are valid only under the same one."""
        self._cached_resolver = functools.lru_cache(maxsize=16)(self._resolver)
        self._cached_checker = functools.lru_cache(maxsize=16)(Checker)

    def formats(self) -> list[str]:
        names = [f.name for f in self.registry.formats() if self.kind.is_among(f.writes)]
        return [name for name in dict.fromkeys(names) if self.has_picture or name != "png"]

    def png(self, level: Level, width: int, *, route: bool = False) -> bytes:
        return encoded(level.kind.picture(level, width=width, route=route))

    def with_art(self, level: Level) -> Level:
        """In the art that the recipe's rooms have today."""
        dressed: Level = self.setup(Edits()).generator.with_art(level)
        return dressed

    def headline(self, edits: Edits) -> list[str]:
        return headline_of(self.resolver(edits))

    def recipe(self, edits: Edits) -> Recipe:
        data = dict(self._recipe.data)
        options = data.get("options", {})
        if edits.generator:
            name = edits.generator
            name = self.registry.generator(name).name if name == self.kind.name else name
            if name not in self.generators:
                raise unknown("generator", name, self.generators)
            data["generator"] = name
            options = split(options, self.generators[name].Options)[0]
        if edits.sketch:
            kept = {key: value for key, value in options.items() if key not in _SKETCH_OPTIONS}
            options = kept | {"sketch": edits.sketch}
        if edits.size:
            data["size"] = list(edits.size)
        require = data.get("require", {}) | edits.require
        require = {name: band for name, band in require.items() if band is not None}
        for key, table in {"options": options, "require": require}.items():
            if table or key in data:
                data[key] = table
        recipe = copy.copy(self._recipe)
        recipe.data = data
        return recipe.override(objectives=edits.objectives)

    def resolver(self, edits: Edits, **keys: Any) -> Resolver:
        """`keys` override the edited recipe. They never come from a request unchecked."""
        return self._cached_resolver(msgspec.json.encode([edits, keys]))

    def setup(self, edits: Edits, **keys: Any) -> LevelSetup:
        return self.resolver(edits, **keys).setup(0)

    def _resolver(self, key: bytes) -> Resolver:
        edits, keys = msgspec.json.decode(key, type=tuple[Edits, Keys])
        recipe = self.recipe(edits)
        recipe.data = merged({"seed": self.seed} | recipe.data, keys)
        recipe.source = None  # An error in an edit must not name the recipe's file.
        resolver = Resolver(recipe)
        resolver.setup(0)  # Refuses bad edits before they are cached.
        return resolver

    def as_written(self, level: Level, edits: Edits) -> tuple[Level, Report]:
        """The level as every command writes it under the edited recipe, and the verdict on it."""
        written, problems = self._cached_checker(self.resolver(edits)).as_written(level, 0)
        return written, Report(problems, dict(written.metrics))

    def edits_behind(self, level: Level) -> Edits:
        """What a game changed in the recipe when it asked for this level."""
        made, own = level.provenance.get("recipe", {}), self.setup(Edits()).recipe
        changed = {key: value for key, value in made.items() if value != own.get(key)}
        edits = {key: changed[key] for key in ("generator", "size") if key in changed}
        if made.get("require") != own.get("require"):
            edits["require"] = dict.fromkeys(own.get("require", {})) | made.get("require", {})
        sketch = changed.get("options", {}).get("sketch")
        if isinstance(sketch, list) and sketch != own.get("options", {}).get("sketch"):
            edits["sketch"] = sketch
        return convert(edits, Edits)

    def check(self, data: dict[str, Any], edits: Edits) -> tuple[Level, Report]:
        """A level that a request holds, and the verdict on it. Its own recipe is ignored."""
        with located("level"):
            if data.get("kind", self.kind.name) != self.kind.name:
                raise InputError(f"this studio checks a {self.kind.name}, and no other kind")
            level = self.kind.from_json(data)
            if isinstance(level, GridLevel) and max(level.width, level.height) > MAX_SIDE:
                raise InputError(f"it is over {MAX_SIDE} tiles a side", "use the pcg check command")
        return self.as_written(self.with_art(level), edits)
