"""One search for one level: it keeps the best candidate, verifies it, and explains a failure."""

from __future__ import annotations

import collections
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Array, FloatArray
from ..core.errors import PcgError, PluginError, raised
from ..core.kernel import kernel
from ..core.level import Level
from ..core.search import Elites, Scores
from ..recipe.level_setup import MAX_POPULATION_BYTES, LevelSetup
from ..recipe.start_from import descendants
from ..rng import stream
from .failure import explain
from .front import Front
from .scoring import Scorer, concatenated

CHEAP_BATCH = 64
COSTLY_BATCH = 8

_UNVERIFIED = 1e-9
"""The violation of a candidate that scored as feasible, and then failed verification."""
_RUNNERS_UP = 64


@dataclass(frozen=True)
class Outcome:
    """What the search for level `index` came to: a verified level, or the reason for none."""

    index: int
    level: Level | None
    failure: str = ""
    evaluations: int = 0
    elites: Elites | None = None
    attempt: int = 0
    """How many earlier searches gave a level that was too like one before it."""
    after: str = ""
    """If there were any: a digest of the levels before it."""


class _Over(BaseException):
    """Ends a search from inside `evaluate`. A search's `except Exception` does not catch it."""


class Attempt:
    """The `Task` that a search runs on."""

    def __init__(
        self,
        setup: LevelSetup,
        index: int,
        number: int = 0,
        watch: Callable[[Attempt], None] | None = None,
    ) -> None:
        self.setup = setup
        self.index, self.number = index, number
        self.rng = stream(setup.seed, index, number)
        self.genome = setup.generator.genome
        self.objective_count = len(setup.objectives)
        self.evaluations = 0
        self.first_success = 0
        """The evaluations up to the first candidate that met the requirements, once one has."""
        self.features: Sequence[str] = setup.features
        self.elites: Elites | None = None
        self.limit = setup.budget
        """The evaluations at which the search ends. Style lowers it once requirements are met."""
        self.best = (math.inf, math.inf)
        """The violation and the cost of the best candidate so far."""
        self._score = Scorer(setup, self.rng)
        cheap = min(CHEAP_BATCH, max(setup.generator.batch_limit, COSTLY_BATCH))
        self.batch_size = COSTLY_BATCH if self._score.is_costly else cheap
        self._watch = watch
        self._closest: Array | None = None
        self._verified: Level | None = None
        runners_up = min(_RUNNERS_UP, 1 + MAX_POPULATION_BYTES // self.genome.row_bytes)
        self._improvements: collections.deque[Array] = collections.deque(maxlen=runners_up)
        self._front: Front | None = None
        self._names = f"{setup.generator.name} under {setup.search.name}"
        # The package's own operators are held to their bounds by its tests.
        modules = type(setup.generator).__module__, type(setup.search).__module__
        self._checks_genes = not all(module.startswith("pcg.") for module in modules)

    def run(self) -> Outcome:
        try:
            self.setup.search.run(self)
        except _Over:
            pass
        except PcgError:
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(f"{self._names} {raised(error)}") from error
        level = self.best_level()
        failure = "" if level is not None else explain(self.setup, self._closest, self.evaluations)
        return Outcome(self.index, level, failure, self.evaluations, self.elites)

    def best_level(self) -> Level | None:
        """The best verified level so far. Improvements are verified only now: most never are."""
        finished = (
            self.setup.finish(genome, self.index) for genome in reversed(self._improvements)
        )
        return next((level for level, problems in finished if not problems), self._verified)

    def run_for_front(self) -> tuple[Outcome, list[Level]]:
        """The best level, and the verified ones that no other beats on all objectives.

        Of a search that fills a grid, they are the best in each cell instead.
        """
        self._front = Front(self.objective_count)
        best = self.run()
        levels: list[Level] = []
        genomes = self._front.in_order() if self.elites is None else self.elites.genomes
        for genome in genomes:
            level, problems = self.setup.finish(genome, len(levels))
            if not problems:
                levels.append(level)
        return best, levels

    def populate(self, count: int) -> tuple[Array, Scores]:
        count = min(count, max(self.limit - self.evaluations, self.batch_size))
        if (starts := self.setup.starts) is not None:
            rows = descendants(starts, count, self.genome, self.rng, self.index, self.number)
            return rows, self.evaluate(rows)
        genomes, scores = [], []
        # Without objectives, the very first genome will often do: start small.
        size = count if self.objective_count else 1
        while count > 0:
            genomes.append(self.genome.sample(min(size, count), self.rng))
            scores.append(self.evaluate(genomes[-1]))
            count -= size
            size *= 4
        return np.concatenate(genomes), concatenated(scores)

    def evaluate(self, genomes: Array) -> Scores:
        genomes = np.ascontiguousarray(genomes, self.genome.dtype)
        if not len(genomes) or genomes.shape[1:] != (self.genome.width,):
            raise PluginError(
                f"expected one or more rows of {self.genome.width} genes to evaluate, got the "
                f"shape {genomes.shape}",
                place=self._names,
            )
        if self._checks_genes and (fault := self.genome.fault(genomes)):
            raise PluginError(fault, "keep genes within the genome's bounds", place=self._names)
        genomes = genomes[: self.limit - self.evaluations]
        scores = self._score(genomes)
        self.evaluations += len(genomes)
        if self._verified is None:
            self._find_first_winner(genomes, scores)
        row = _best_row(scores.violation, scores.cost)
        best = scores.violation.item(row), scores.cost.item(row)
        if best < self.best:
            self.best = best
            self._closest = genomes[row].copy()
            if best[0] == 0:
                self._improvements.append(self._closest)
        if self._front is not None:
            self._front.offer(genomes, scores.objectives, scores.violation == 0)
        elif self._verified is not None and not self.features:
            self._stop_at_targets(genomes, scores)
        if self._watch:
            self._watch(self)
        if self.evaluations >= self.limit:
            raise _Over
        return scores

    def _find_first_winner(self, genomes: Array, scores: Scores) -> None:
        """Until there is a verified level, no feasible score is believed unverified."""
        while scores.violation[row := _best_row(scores.violation, scores.cost)] == 0:
            self._verified = self._verify(self._score.candidate(genomes, row))
            if self._verified is not None:
                self.best = 0.0, scores.cost.item(row)
                before = self.evaluations - len(genomes)
                self.first_success = before + int(scores.violation.argmin()) + 1
                if (self.setup.styled or not self.objective_count) and not self.features:
                    style = self.setup.generator.style_budget if self.objective_count else 0
                    self.limit = min(self.limit, self.evaluations + style)
                return
            for column in scores:
                column[row] = 0
            scores.violation[row] = _UNVERIFIED

    def _stop_at_targets(self, genomes: Array, scores: Scores) -> None:
        if not self.objective_count or self._score.tolerances is None:
            return
        hit = (scores.objectives <= self._score.tolerances).all(axis=1) & (scores.violation == 0)
        for row in np.flatnonzero(hit).tolist():
            if (level := self._verify(self._score.candidate(genomes, row))) is not None:
                self._verified, self.limit = level, self.evaluations
                self._improvements.clear()
                return

    def _verify(self, candidate: Level) -> Level | None:
        level, problems = self.setup.finish_candidate(candidate, self.index)
        return None if problems else level


@kernel(allocates=False)
def _best_row(violation: FloatArray, cost: FloatArray) -> int:
    best = 0
    for row in range(1, len(cost)):
        if violation[row] < violation[best] or (
            violation[row] == violation[best] and cost[row] < cost[best]
        ):
            best = row
    return best
