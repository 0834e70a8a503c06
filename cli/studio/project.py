"""The recipe that the studio was started with, and what a request's edits make of it."""

from __future__ import annotations

import copy
import functools
import json
from typing import Any

import msgspec

from pcg import Report, __version__
from pcg.core.errors import InputError, located, unknown
from pcg.core.level import Level
from pcg.fitness.interactive import Candidate
from pcg.formats.json import Json
from pcg.kinds.grid.level import GridLevel
from pcg.output.fingerprint import fingerprint
from pcg.recipe.level_setup import LevelSetup
from pcg.recipe.recipe import Keys, Recipe, merged, split
from pcg.recipe.resolver import Resolver

from .messages import MAX_SIDE, Edits
from .store import Generation, NewLevel

_SKETCH_OPTIONS = {"sketch", "pin", "unpin"}


class Project:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        resolver = Resolver(recipe)
        resolver.validate()
        self.name, self.seed = resolver.name, resolver.seed
        self.kind, self.registry = resolver.kind, resolver.registry
        self.generators = {
            generator.name: generator
            for generator in self.registry.generators()
            if generator.name.startswith(f"{self.kind.name}.")
        }
        self.base = fingerprint(recipe.data | {"pcg": __version__}, recipe.folder)
        """While this stays the same, stored genomes and edits mean what they did."""
        self._planners = functools.lru_cache(maxsize=16)(self._resolver)

    def edits_of(self, generation: Generation | None) -> Edits:
        return generation.edits if generation and generation.base == self.base else Edits()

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
        return self._planners(msgspec.json.encode([edits, keys]))

    def setup(self, edits: Edits, **keys: Any) -> LevelSetup:
        return self.resolver(edits, **keys).setup(0)

    def _resolver(self, encoded: bytes) -> Resolver:
        edits, keys = msgspec.json.decode(encoded, type=tuple[Edits, Keys])
        recipe = self.recipe(edits)
        recipe.data = merged({"seed": self.seed} | recipe.data, keys)
        recipe.source = None  # An edit's error is not the file's.
        resolver = Resolver(recipe)
        resolver.setup(0)
        return resolver

    def stored(self, candidate: Candidate) -> NewLevel:
        file = Json(None, self._recipe.folder).write(candidate.level, "").decode()
        genome = None if candidate.genome is None else candidate.genome.tobytes()
        return NewLevel(candidate.origin, candidate.level.metrics, genome, file)

    def level(self, file: str) -> Level:
        data = json.loads(file)
        level: Level = self.kind.from_json(data)
        level.metrics, level.provenance = data["metrics"], data["provenance"]
        return level

    def check(self, data: dict[str, Any], setup: LevelSetup) -> tuple[Level, Report]:
        """A level that a request holds, and the verdict on it. Its own recipe is ignored."""
        with located("level"):
            if data.get("kind", self.kind.name) != self.kind.name:
                raise InputError(f"this studio checks a {self.kind.name}, and no other kind")
            level = self.kind.from_json(data)
            if isinstance(level, GridLevel) and max(level.width, level.height) > MAX_SIDE:
                raise InputError(f"it is over {MAX_SIDE} tiles a side", "use the pcg check command")
        level = self.kind.with_settings(level, setup.brief.settings)
        return level, setup.criteria.judge(level, setup.stored, generated=False)
