"""What the studio does by breeding and learning, for a designer or for a running game."""

from __future__ import annotations

import contextlib
import json
import secrets
from typing import Any

import msgspec
import numpy as np

from ...core.errors import GenerationError, InputError
from ...engine.attempt import Attempt
from ...engine.interactive.breeder import BUDGET, Breeder, Candidate, liked, traits, without_seed
from ...engine.interactive.challenge import WIN_RATE, Challenge, search_level
from ...engine.interactive.plays import forecast
from ...engine.interactive.preference import MAX_CHOICES, Preference, Round
from ...engine.interactive.skill import Skill
from ...recipe.learned import Model
from ...recipe.level_setup import LevelSetup
from ...rng import stream
from .games import Games, TimedGame
from .jobs import Job, Jobs
from .messages import Edits, LevelRequest
from .store import Entry, Generation, Store

_QUICK_SECONDS = 0.3
"""A search with the default budget stops climbing after this long, to answer within a second."""
_AFRESH_SECONDS = 2.5
"""The same for the first gallery and for a map, which have no parents to start from."""
_MAP_CELLS = 8
_RANGES_KEPT = 32


class Studio:
    """A method that takes a `job` runs a search, and reports its progress to that job."""

    def __init__(self, store: Store) -> None:
        self.store, self.project = store, store.project
        self.jobs, self.games = Jobs(), Games(store)
        self._ranges: dict[bytes, tuple[float, float]] = {}

    def setup(self, generation: int | None) -> LevelSetup:
        return self.project.setup(self.store.edits(generation))

    def traits(self, generation: int) -> list[str]:
        return traits(self.setup(generation))

    def preference(self, generation: int) -> Preference:
        """The taste, learned from this generation and its ancestors. Later picks do not count."""
        galleries = map(self.store.entries, self.store.lineage(generation, MAX_CHOICES))
        rounds = [Round([e.metrics for e in of], [e.merit for e in of]) for of in galleries]
        return Preference(rounds, self.traits(generation))

    def model(self, generation: int, name: str) -> Model:
        """The taste, or the forecast of a play metric."""
        if name == "taste":
            return self.preference(generation).model()
        played = [(entry.metrics, entry.plays) for entry in self.store.played()]
        return forecast(name, played, self.traits(generation))

    def warm_up(self) -> None:
        """Load the code that the first request needs. That request will report any error."""
        with contextlib.suppress(Exception):
            setup, rng = self.setup(None), stream("warm-up")
            genome = setup.generator.genome
            rows = genome.sample(2, rng)
            genome.crossover(rows, rows.copy(), rng)
            genome.mutate(rows, rng)
            TimedGame(0, setup.finish(rows[0], 0)[0], None)

    def breed(self, job: Job, parent: int | None, edits: Edits, *, fresh: bool, steer: bool) -> int:
        """Add a generation: from the parent's picks unless `fresh`, and its taste if `steer`."""
        setup = self.project.setup(edits)
        picks = self._picks(parent, edits) if parent and not fresh else []
        preference = self.preference(parent) if parent and steer else None
        seconds = _QUICK_SECONDS if parent else _AFRESH_SECONDS

        def is_time_up(evaluations: int) -> bool:
            job.note(evaluations)
            return job.budget <= BUDGET and job.seconds > seconds

        rng = stream(setup.seed, "gallery", len(self.store.history()))
        breeder = Breeder(setup, rng, watch=is_time_up)
        gallery = breeder.breed(picks, preference, job.budget)
        generation = Generation(parent, self.project.base, edits, breeder.evaluations)
        return self.store.add_generation(generation, gallery)

    def _picks(self, parent: int, edits: Edits) -> list[Candidate]:
        """The liked levels. None under another recipe, where their genomes mean something else."""
        generation, entries = self.store.generation(parent), self.store.entries(parent)
        if generation.base != self.project.base or generation.edits != edits:
            return []
        genome = self.project.setup(edits).generator.genome
        return [
            Candidate(self.store.level(entry.id), self.store.genes(entry.id, genome), entry.origin)
            for entry in liked(entries, [entry.merit for entry in entries])
        ]

    def map_elites(self, job: Job, parent: int, features: tuple[str, str]) -> int:
        """Add a generation with the best level in each cell of a grid over two metrics."""
        if features[0] == features[1]:
            raise InputError("a map needs two different metrics")
        edits, budget = self.store.edits(parent), job.budget
        search = {"algorithm": "map-elites", "features": features, "cells": _MAP_CELLS}
        setup = self.project.setup(edits, search=search | {"budget": budget})

        def watch(attempt: Attempt) -> None:
            job.watch(attempt)
            if attempt.best[0] == 0 and budget <= BUDGET and job.seconds > _AFRESH_SECONDS:
                attempt.limit = attempt.evaluations

        outcome = Attempt(setup, 0, parent, watch).run()
        if outcome.elites is None and outcome.failure:
            raise GenerationError(outcome.failure)
        if (elites := outcome.elites) is None:
            raise GenerationError("the budget is too small for a map", "raise it")
        gallery, cells = [], []
        for genome, cell in zip(elites.genomes, elites.cells.tolist(), strict=True):
            job.note(outcome.evaluations)
            level, problems = setup.finish(genome, 0)
            if not problems:
                gallery.append(Candidate(without_seed(level), genome, "map"))
                cells.append(cell)
        if not gallery:
            raise GenerationError("no level of the map passed verification", "loosen the recipe")
        grid = {"features": features, "widths": elites.widths.tolist(), "cells": cells}
        generation = Generation(parent, self.project.base, edits, outcome.evaluations, grid)
        return self.store.add_generation(generation, gallery)

    def keep(self, generation: int, data: dict[str, Any]) -> Entry:
        """Add a painted level to a gallery, if it meets the guarantees and the recipe."""
        setup = self.setup(generation)
        level, report = self.project.check(data, self.store.edits(generation))
        if not report.ok:
            raise InputError(f"it cannot be kept: {report.problems[0].message}")
        genome = None
        with contextlib.suppress(InputError):
            genome = np.asarray(setup.generator.encode(level), setup.generator.genome.dtype)
        painted = Candidate(without_seed(level), genome, "painted")
        return self.store.entry(self.store.add_level(generation, painted))

    def generate(self, job: Job, request: LevelRequest) -> dict[str, Any]:
        """Make and store a level for a game: its `id`, its file, and how it suits the player."""
        edits = self.store.edits(request.generation).updated(request)
        keys: dict[str, Any] = {"search": {"budget": request.budget}} if request.budget else {}
        keys["seed"] = secrets.randbelow(10**9) if request.seed is None else request.seed
        resolver, steering = self.project.resolver(edits, **keys), {}
        if request.player is not None:
            challenge = Challenge(resolver, request.metric)
            metric = challenge.metric
            history = self.store.wins(request.player, metric)
            skill = Skill(*self._range(edits, metric, job), history)
            aim = skill.value_for(request.win_rate or WIN_RATE)
            level = challenge.level(aim, self.store.play_count(request.player), job.watch)
            value = level.metrics[metric]
            player = {"metric": metric, "value": value, "range": (skill.low, skill.high)}
            player |= {"win_chance": round(skill.chance(value), 3), "history": history}
            steering["player"] = player
        elif request.win_rate or request.metric:
            raise InputError("win_rate and metric steer by a player's plays", "name the player")
        else:
            level = search_level(resolver.setup(0), 0, job.watch)
        id = self.store.add_level(None, Candidate(level, None, "asked for"))
        return {"id": id, "level": json.loads(self.store.content(id).file)} | steering

    def _range(self, edits: Edits, metric: str, job: Job) -> tuple[float, float]:
        """Found once, under the studio's own seed, so that skill keeps its scale between levels."""
        key, resolver = msgspec.json.encode([edits, metric]), self.project.resolver(edits)
        found = self._ranges.get(key) or Challenge(resolver, metric).range(job.watch)
        self._ranges = dict([*self._ranges.items(), (key, found)][-_RANGES_KEPT:])
        return found
