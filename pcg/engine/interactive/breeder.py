"""From the picks in one gallery to the next gallery, in which every level meets the recipe."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from ...core.arrays import Array
from ...core.errors import GenerationError
from ...core.level import Level
from ...recipe.level_setup import LevelSetup
from ...rng import Rng
from ..failure import explain
from .hill_climbing import Climber, HillClimbing, differ
from .preference import Preference, Round

GALLERY = 9
BUDGET = 8_000

_DRIFTS = (3, 8, 2, 5, 13, 4, 21, 6)
"""The mutations between a pick and each of its relatives."""
_LATE_DRIFT = 3
"""The most mutations that a relative may still take once time is up."""
_GUESSES = ((None, 0), (3, 6), (1, 0), (2, 16), (1, 3), (4, None))
"""A guess is a level that climbs towards the learned taste. Each has a number of sampled tastes to
average (None: all), and of mutations to its parent (None: it has none). The safest comes first."""
_FIRST_STYLE, _LATER_STYLE = 2.0, 0.15
"""The `style_weight` of a fresh level, and of a guess."""

T = TypeVar("T")

IsTimeUp = Callable[[int], bool]
"""It is called with the evaluations so far, and may raise to cancel the search."""


@dataclasses.dataclass(frozen=True)
class Candidate:
    level: Level
    genome: Array | None
    """None for a level that the generator cannot express, such as one that was painted."""
    origin: str
    """"fresh"; a "kept" pick; a "relative" of the picks; or the preference model's "guess"."""


def traits(setup: LevelSetup) -> list[str]:
    """The metrics that a taste can be about: those that are cheap, and not made of others."""
    return [n for n, m in setup.metrics.items() if m.is_routine and m.takes != "metrics"]


def liked(shown: Sequence[T], merits: Sequence[float]) -> list[T]:
    """Those whose merit is above 0, the best first."""
    order = sorted(range(len(shown)), key=lambda row: -merits[row])
    return [shown[row] for row in order if merits[row] > 0]


class Breeder:
    """Makes one gallery."""

    def __init__(
        self, setup: LevelSetup, rng: Rng, size: int = GALLERY, watch: IsTimeUp = lambda _: False
    ) -> None:
        self._setup, self._rng, self._size, self._watch = setup, rng, size, watch
        self._climbing = HillClimbing(setup, traits(setup), rng)
        self._gallery: list[Candidate] = []

    @property
    def evaluations(self) -> int:
        return self._climbing.evaluations

    def breed(
        self, picks: Sequence[Candidate], preference: Preference | None, budget: int = BUDGET
    ) -> list[Candidate]:
        """The best of the `picks`, relatives of them all, and what `preference` leads to.

        With no picks it starts afresh. With no preference, it only crosses and mutates.
        """
        for pick in picks[: max(1, self._size // 4)]:
            self._offer(dataclasses.replace(pick, origin="kept"), must_differ=False)
        parents = [pick.genome for pick in picks if pick.genome is not None]
        room = self._size - len(self._gallery)
        if parents:
            climbers = self._guesses(parents, preference, room)
            climbers += self._relatives(parents, room - len(climbers))
            self._run(climbers, preference, budget)
        else:
            climbers = self._afresh(preference, room, budget)
        self._collect(climbers, must_differ=bool(parents))
        found = [shown.genome for shown in self._gallery if shown.genome is not None]
        for must_differ in (True, False, False):  # Fill the places left, less and less strictly.
            spares = self._relatives(found, self._size - len(self._gallery)) if found else []
            self._run(spares, None, 0)
            self._collect(spares, must_differ)
        if not self._gallery:
            closest = min(climbers, key=lambda climber: climber.violation).genome
            raise GenerationError(explain(self._setup, closest, self.evaluations))
        return self._gallery

    def _afresh(self, preference: Preference | None, count: int, budget: int) -> list[Climber]:
        """Each climber gets a taste of its own. Before any pick, those are drawn at random."""
        starts = itertools.cycle([None] if self._setup.starts is None else self._setup.starts)
        climbers = [Climber("fresh", next(starts), style_weight=_FIRST_STYLE) for _ in range(count)]
        self._run(climbers, None, budget // 8, patience=2 * self._setup.budget)
        feasible = [climber for climber in climbers if climber.violation == 0]
        if feasible and (preference is None or not preference.choices):
            names = self._climbing.names
            seen = [dict(zip(names, climber.values.tolist(), strict=True)) for climber in feasible]
            preference = Preference([Round(seen, [0] * len(seen))], names)
        for climber in feasible:
            climber.curves = preference.curves(1) if preference else None
        self._run(feasible, preference, budget)
        return climbers

    def _guesses(self, parents: list[Array], taste: Preference | None, room: int) -> list[Climber]:
        """At most one guess for each metric: a few metrics say little about how a level looks."""
        if taste is None:
            return []
        climbers = []
        for number in range(min(room - room // 4, len(taste.names))):
            blend, mutations = _GUESSES[number % len(_GUESSES)]
            if self._climbing.is_costly:  # There is no time to climb back to the requirements.
                mutations = 0
            child = self._child(parents, number)
            for _ in range(mutations or 0):
                self._setup.generator.genome.mutate(child[None], self._rng)
            start = None if mutations is None else child
            climbers.append(Climber("guess", start, taste.curves(blend), _LATER_STYLE))
        return climbers

    def _relatives(self, parents: list[Array], count: int) -> list[Climber]:
        drifts, children = itertools.cycle(_DRIFTS), (self._child(parents, n) for n in range(count))
        return [Climber("relative", child, steps_left=next(drifts)) for child in children]

    def _child(self, parents: list[Array], number: int) -> Array:
        """The parents take turns, and every second child is crossed with another parent."""
        turn, place = divmod(number, len(parents))
        child = parents[place][None].copy()
        if len(parents) > 1 and (turn + place) % 2:
            mate = parents[(place + 1 + turn % (len(parents) - 1)) % len(parents)]
            self._setup.generator.genome.crossover(child, np.array([mate]), self._rng)
        return np.asarray(child[0])

    def _run(
        self, climbers: list[Climber], preference: Preference | None, budget: int, patience: int = 0
    ) -> None:
        """Climb until `budget` or the time is spent. Past that, relatives still take their steps,
        and climbers that miss the requirements get `patience` more evaluations.
        """
        limit = self.evaluations + patience
        while True:
            late = self._watch(self.evaluations)
            over = late or self.evaluations >= budget
            if late and self._climbing.is_costly:  # Each step is slow, so any one child will do.
                climbers = [climber for climber in climbers if not climber.recent]
            active = [
                climber
                for climber in climbers
                if climber.violation == math.inf  # It has not been scored yet.
                or (climber.violation > 0 and self.evaluations < limit)
                or (climber.steps_left > 0 if climber.drifts else not over)
            ]
            if not active:
                return
            for climber in active:
                if late and climber.drifts:
                    climber.steps_left = min(climber.steps_left - 0.5, _LATE_DRIFT)
            self._climbing.step(active, preference)

    def _collect(self, climbers: list[Climber], must_differ: bool) -> None:
        """Take from each climber its latest level that is verified, and new to the gallery."""
        for climber in climbers:
            for genome in reversed(climber.recent):
                self._watch(self.evaluations)
                level, problems = self._setup.finish(genome, 0)
                candidate = Candidate(without_seed(level), genome, climber.origin)
                if not problems and self._offer(candidate, must_differ):
                    break

    def _offer(self, candidate: Candidate, must_differ: bool) -> bool:
        """Add a new level. With `must_differ`, its metrics must be unlike those of each other."""
        is_new = all(candidate.level != shown.level for shown in self._gallery)
        if is_new and must_differ and self._gallery and not self._climbing.is_costly:
            metrics = [one.level.metrics for one in (candidate, *self._gallery)]
            rows = np.array([[of.get(name, 0) for name in self._climbing.names] for of in metrics])
            is_new = bool(differ(rows[1:], rows[0]).all())
        if is_new:
            self._gallery.append(candidate)
        return is_new


def without_seed(level: Level) -> Level:
    """A seed does not repeat a level that a person steered, so its provenance names none."""
    kept = {key: value for key, value in level.provenance.items() if key not in ("seed", "index")}
    return dataclasses.replace(level, provenance=kept | {"interactive": True})
