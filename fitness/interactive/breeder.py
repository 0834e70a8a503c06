"""From the picks in one gallery to the next gallery, in which every level meets the recipe."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from pcg.core.arrays import Array
from pcg.core.errors import GenerationError
from pcg.core.level import Level
from pcg.engine.failure import explain
from pcg.recipe.level_setup import LevelSetup
from pcg.rng import Rng

from .lines import Climb, Line, differ
from .preference import Preference, Round

GALLERY = 9
BUDGET = 8_000

_DRIFTS = (3, 8, 2, 5, 13, 4, 21, 6)
"""The mutations between a pick and each of its relatives."""
_LATE_DRIFT = 3
"""The most that remain once time is up."""
_GUESSES = ((None, 0), (3, 6), (1, 0), (2, 16), (1, 3), (4, None))
"""For each guess: how many sampled tastes it averages (None: all), and the mutations that first
take it away from its parent (None: it starts afresh). So the safest comes first, and all differ."""
_FIRST_STYLE, _LATER_STYLE = 2.0, 0.15

T = TypeVar("T")

Watch = Callable[[int], bool]
"""Told the evaluations so far. It returns True when time is up, and raises to cancel."""


@dataclass(frozen=True)
class Candidate:
    level: Level
    genome: Array | None
    """None for a level that the generator cannot express, such as one that was painted."""
    origin: str
    """"fresh"; a "kept" pick; a "relative" of the picks; or the preference model's "guess"."""


def traits(setup: LevelSetup) -> list[str]:
    """The metrics that a taste can be about: the cheap ones that no others make up."""
    return [n for n, m in setup.metrics.items() if not m.costly and m.takes != "metrics"]


def liked(shown: Sequence[T], merits: Sequence[float]) -> list[T]:
    """Those of some merit, the best first."""
    order = sorted(range(len(shown)), key=lambda row: -merits[row])
    return [shown[row] for row in order if merits[row] > 0]


class Breeder:
    """Makes one gallery."""

    def __init__(
        self, setup: LevelSetup, rng: Rng, size: int = GALLERY, watch: Watch = lambda _: False
    ) -> None:
        self._setup, self._rng, self._size, self._watch = setup, rng, size, watch
        self._climb = Climb(setup, traits(setup), rng)
        self._gallery: list[Candidate] = []

    @property
    def evaluations(self) -> int:
        return self._climb.evaluations

    def breed(
        self, picks: Sequence[Candidate], preference: Preference | None, budget: int = BUDGET
    ) -> list[Candidate]:
        """The best of the `picks`, relatives of them all, and what `preference` leads to.

        With no picks it starts afresh. With no preference, it only crosses and mutates.
        """
        for pick in picks[: max(1, min(len(picks), self._size // 4))]:
            self._offer(dataclasses.replace(pick, origin="kept"), choosy=False)
        parents = [pick.genome for pick in picks if pick.genome is not None]
        room = self._size - len(self._gallery)
        if parents:
            lines = self._guesses(parents, preference, room)
            lines += self._relatives(parents, room - len(lines))
            self._run(lines, preference, budget)
        else:
            lines = self._afresh(preference, room, budget)
        self._collect(lines, choosy=bool(parents))
        found = [shown.genome for shown in self._gallery if shown.genome is not None]
        for choosy in (True, False, False) if found else ():
            spares = self._relatives(found, self._size - len(self._gallery))
            self._run(spares, None, 0)
            self._collect(spares, choosy)
        if not self._gallery:
            closest = min(lines, key=lambda line: line.violation).genome
            raise GenerationError(explain(self._setup, closest, self.evaluations))
        return self._gallery

    def _afresh(self, preference: Preference | None, count: int, budget: int) -> list[Line]:
        """Each line gets a taste of its own. Before any pick, those are drawn at random."""
        starts = self._setup.starts
        lines = [
            Line("fresh", None if starts is None else starts[n % len(starts)], style=_FIRST_STYLE)
            for n in range(count)
        ]
        self._run(lines, None, budget // 8, patience=2 * self._setup.budget)
        sound = [line for line in lines if line.violation == 0]
        if sound and (preference is None or not preference.choices):
            names = self._climb.names
            seen = [dict(zip(names, line.values.tolist(), strict=True)) for line in sound]
            preference = Preference([Round(seen, [0] * len(seen))], names)
        for line in sound:
            line.curves = preference.curves(1) if preference else None
        self._run(sound, preference, budget)
        return lines

    def _guesses(self, parents: list[Array], taste: Preference | None, room: int) -> list[Line]:
        """Few metrics say little about a level's looks, so they get few of the places."""
        if taste is None:
            return []
        lines = []
        for number in range(min(room - room // 4, len(taste.names))):
            blend, shakes = _GUESSES[number % len(_GUESSES)]
            if self._climb.is_costly:  # There is no time to climb back to the requirements.
                shakes = 0
            child = self._child(parents, number)
            for _ in range(shakes or 0):
                self._setup.generator.genome.mutate(child[None], self._rng)
            start = None if shakes is None else child
            lines.append(Line("guess", start, taste.curves(blend), _LATER_STYLE))
        return lines

    def _relatives(self, parents: list[Array], count: int) -> list[Line]:
        return [
            Line("relative", self._child(parents, n), steps=_DRIFTS[n % len(_DRIFTS)])
            for n in range(count)
        ]

    def _child(self, parents: list[Array], number: int) -> Array:
        """Each parent in turn; and on every second turn, crossed with another."""
        turn, place = divmod(number, len(parents))
        child = parents[place][None].copy()
        if len(parents) > 1 and (turn + place) % 2:
            mate = parents[(place + 1 + turn % (len(parents) - 1)) % len(parents)]
            self._setup.generator.genome.crossover(child, np.array([mate]), self._rng)
        return np.asarray(child[0])

    def _run(
        self, lines: list[Line], preference: Preference | None, budget: int, patience: int = 0
    ) -> None:
        """Climb until `budget` or the time is spent. Drifting lines take their steps even so, and
        those short of the requirements get `patience` more evaluations, however long they take.
        """
        limit = self.evaluations + patience
        while True:
            late = self._watch(self.evaluations)
            over = late or self.evaluations >= budget
            if late and self._climb.is_costly:  # Each step is slow, so any one child will do.
                lines = [line for line in lines if not line.trail]
            going = [
                line
                for line in lines
                if line.violation == math.inf
                or (line.violation > 0 and self.evaluations < limit)
                or (line.steps > 0 if math.isfinite(line.steps) else not over)
            ]
            if not going:
                return
            for line in going:
                if late and math.isfinite(line.steps):
                    line.steps = min(line.steps - 0.5, _LATE_DRIFT)
            self._climb.step(going, preference)

    def _collect(self, lines: list[Line], choosy: bool) -> None:
        """From each line, the latest level that passes verification and is new to the gallery."""
        for line in lines:
            for genome in reversed(line.trail):
                self._watch(self.evaluations)
                level, problems = self._setup.finish(genome, 0)
                candidate = Candidate(by_eye(level), genome, line.origin)
                if not problems and self._offer(candidate, choosy):
                    break

    def _offer(self, candidate: Candidate, choosy: bool) -> bool:
        """To be `choosy` is to turn down what measures much like a level that is there already."""
        is_new = all(candidate.level != shown.level for shown in self._gallery)
        if is_new and choosy and self._gallery and not self._climb.is_costly:
            metrics = [one.level.metrics for one in (candidate, *self._gallery)]
            rows = np.array([[of.get(name, 0) for name in self._climb.names] for of in metrics])
            is_new = bool(differ(rows[1:], rows[0]).all())
        if is_new:
            self._gallery.append(candidate)
        return is_new


def by_eye(level: Level) -> Level:
    """A seed does not repeat a level that a person steered, so its provenance names none."""
    kept = {key: value for key, value in level.provenance.items() if key not in ("seed", "index")}
    return dataclasses.replace(level, provenance=kept | {"interactive": True})
