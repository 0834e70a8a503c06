"""What a designer does: breed, chart, paint, and ask what has been learned."""

from __future__ import annotations

import contextlib
import dataclasses
from typing import Any

import numpy as np

from pcg.core.errors import GenerationError, InputError
from pcg.core.level import Level
from pcg.engine.attempt import Attempt
from pcg.fitness.interactive import (
    BUDGET,
    MAX_CHOICES,
    Breeder,
    Candidate,
    Preference,
    Round,
    by_eye,
    liked,
    traits,
)
from pcg.kinds.grid.level import GridLevel
from pcg.recipe.level_setup import LevelSetup
from pcg.rng import stream

from .jobs import Job
from .messages import Breed, Chart, Edits
from .project import Project
from .store import Entry, Generation, Store

QUICK_SECONDS = 0.3
"""A search with the default budget stops climbing after this long, to answer within a second."""
_AFRESH_SECONDS = 2.5
"""The same for the first gallery and for a map, which have no parents to start from."""
_MAP_CELLS = 8


class Workshop:
    def __init__(self, project: Project, store: Store) -> None:
        self.project, self.store = project, store

    def level(self, id: int) -> Level:
        return self.project.level(self.store.content(id)[0])

    def edits(self, generation: int | None) -> Edits:
        return self.project.edits_of(self.store.generation(generation) if generation else None)

    def setup(self, generation: int | None) -> LevelSetup:
        return self.project.setup(self.edits(generation))

    def preference(self, generation: int) -> Preference:
        """From this generation and its ancestors, so going back also takes back later picks."""
        galleries = map(self.store.entries, self.store.lineage(generation, MAX_CHOICES))
        rounds = [Round([e.metrics for e in of], [e.merit for e in of]) for of in galleries]
        return Preference(rounds, traits(self.setup(generation)))

    def warm_up(self) -> Level:
        """Load the code that a first click would otherwise wait for."""
        setup, rng = self.setup(None), stream("warm-up")
        genome = setup.generator.genome
        rows = genome.sample(2, rng)
        genome.crossover(rows, rows.copy(), rng)
        genome.mutate(rows, rng)
        return setup.finish(rows[0], 0)[0]

    def breed(self, request: Breed, job: Job) -> dict[str, int]:
        parent = request.parent
        edits = self.edits(parent) if request.edits is None else request.edits
        setup = self.project.setup(edits)
        picks = [] if request.fresh or not parent else self._picks(parent, edits, setup)
        preference = self.preference(parent) if parent and request.steer else None
        seconds = QUICK_SECONDS if parent else _AFRESH_SECONDS

        def watch(evaluations: int) -> bool:
            job.note(evaluations)
            return request.budget <= BUDGET and job.seconds > seconds

        rng = stream(setup.seed, "gallery", len(self.store.outline()))
        breeder = Breeder(setup, rng, watch=watch)
        gallery = breeder.breed(picks, preference, request.budget)
        return self._add(parent, edits, gallery, breeder.evaluations)

    def _picks(self, parent: int, edits: Edits, setup: LevelSetup) -> list[Candidate]:
        """The liked levels. None under another recipe, where their genomes mean something else."""
        if self.store.generation(parent).base != self.project.base or self.edits(parent) != edits:
            return []
        entries, picks = self.store.entries(parent), []
        for entry in liked(entries, [entry.merit for entry in entries]):
            file, data = self.store.content(entry.id)
            genome = np.frombuffer(data, setup.generator.genome.dtype).copy() if data else None
            if genome is not None and len(genome) != setup.generator.genome.width:
                genome = None
            picks.append(Candidate(self.project.level(file), genome, entry.origin))
        return picks

    def chart(self, parent: int, request: Chart, job: Job) -> dict[str, int]:
        """A MAP-Elites search of the recipe, stored as a generation that can be picked from."""
        if request.features[0] == request.features[1]:
            raise InputError("a map needs two different metrics")
        edits = self.edits(parent)
        search = {"algorithm": "map-elites", "features": request.features, "cells": _MAP_CELLS}
        setup = self.project.setup(edits, search=search | {"budget": request.budget})

        def watch(attempt: Attempt) -> None:
            job.watch(attempt)
            if attempt.best[0] == 0 and request.budget <= BUDGET and job.seconds > _AFRESH_SECONDS:
                attempt.limit = attempt.evaluations

        outcome = Attempt(setup, 0, parent, watch).run()
        if (elites := outcome.elites) is None:
            raise GenerationError(outcome.failure or "the budget is too small for a map; raise it")
        gallery, cells = [], []
        for genome, cell in zip(elites.genomes, elites.cells.tolist(), strict=True):
            job.note(outcome.evaluations)
            level, problems = setup.finish(genome, 0)
            if not problems:
                gallery.append(Candidate(by_eye(level), genome, "map"))
                cells.append(cell)
        if not gallery:
            raise GenerationError("no level of the map passed verification", "loosen the recipe")
        grid = {"features": request.features, "widths": elites.widths.tolist(), "cells": cells}
        return self._add(parent, edits, gallery, outcome.evaluations, grid)

    def _add(
        self,
        parent: int | None,
        edits: Edits,
        gallery: list[Candidate],
        evaluations: int,
        grid: dict[str, Any] | None = None,
    ) -> dict[str, int]:
        generation = Generation(0, parent, self.project.base, edits, evaluations, grid)
        levels = [self.project.stored(candidate) for candidate in gallery]
        return {"generation": self.store.add_generation(generation, levels)}

    def keep(self, generation: int, data: dict[str, Any]) -> Entry:
        """Add a painted level to a gallery, if it meets the guarantees and the recipe."""
        setup = self.setup(generation)
        level, report = self.project.check(data, setup)
        if isinstance(level, GridLevel) and (level.width, level.height) != setup.brief.size:
            raise InputError("it cannot be kept: this generation's recipe has another size")
        for problem in report.problems or setup.generator.verify(level):
            raise InputError(f"it cannot be kept: {problem.message}")
        level = dataclasses.replace(setup.kind.finish(level), metrics=report.metrics)
        genome = None
        with contextlib.suppress(InputError):
            genome = np.asarray(setup.generator.encode(level), setup.generator.genome.dtype)
        painted = self.project.stored(Candidate(by_eye(level), genome, "painted"))
        return self.store.entry(self.store.add_level(generation, painted))
