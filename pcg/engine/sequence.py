"""A batch of levels, accepted in order, each different enough from those before it."""

from __future__ import annotations

import collections
import contextlib
import hashlib
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any

from ..core.errors import ImpossibleError, InputError
from ..core.goals import show
from ..core.level import Level
from ..jobs.runner import run_jobs
from ..output.fingerprint import digest
from ..recipe.resolver import Resolver
from .attempt import Attempt, Outcome

Watch = Callable[[Attempt], None]


@dataclass
class LevelJob:
    resolver: Resolver
    index: int
    attempt: int = 0
    watch: Watch | None = None
    """Called after every batch of evaluations. It stays behind when the job goes to a worker."""

    def __call__(self) -> Outcome:
        try:
            setup = self.resolver.setup(self.index)
        except ImpossibleError as error:  # A ramp whose ends are possible may pass through one.
            return Outcome(self.index, None, error.inside(f"level {self.index}"))
        return Attempt(setup, self.index, self.attempt, self.watch).run()

    def __reduce__(self) -> tuple[Any, ...]:
        return LevelJob, (self.resolver, self.index, self.attempt)


class Accepted:
    """The levels so far, or the last `memory` of them, to tell whether another is new."""

    def __init__(self, min_difference: float, memory: int | None = None) -> None:
        self.min_difference = min_difference
        self.history = ""
        """A digest of them all, in order."""
        self._memory = memory
        self._levels: collections.OrderedDict[str, Level | None] = collections.OrderedDict()

    def difference(self, identity: str, level: Level | None) -> float:
        """How unlike a level is to the nearest of them; -1 if it is one of them.

        Here and in `add`, the level itself is needed only if there is a `min_difference`.
        """
        if identity in self._levels:
            return -1.0
        if level is None or not self.min_difference:
            return 1.0
        others = filter(None, self._levels.values())
        return min((level.kind.difference(level, other) for other in others), default=1.0)

    def add(self, identity: str, level: Level | None) -> None:
        self.history = digest(f"{self.history}{identity}".encode())
        self._levels[identity] = level if self.min_difference else None
        if self._memory is not None and len(self._levels) > self._memory:
            self._levels.popitem(last=False)


def identity_of(level: Level) -> str:
    return hashlib.blake2b(level.kind.identity(level), digest_size=16).hexdigest()


def run_sequence(
    resolver: Resolver, workers: int | None = None, watch: Watch | None = None
) -> Generator[Outcome, None, None]:
    """An outcome for each level of the recipe, in order."""
    count = resolver.keys.count
    accepted = Accepted(resolver.keys.variety.min_difference)
    jobs = (LevelJob(resolver, index, 0, watch) for index in range(count))
    with contextlib.closing(run_jobs(jobs, count, workers)) as firsts:
        for first in firsts:
            yield accept(first, accepted, resolver, watch)[0]


def accept(
    first: Outcome, accepted: Accepted, resolver: Resolver, watch: Watch | None
) -> tuple[Outcome, int]:
    """The first attempt that is unlike those `accepted`, which it joins; and its number."""
    if first.level is None:
        return first, 0
    outcome, furthest, attempts = first, 0.0, resolver.keys.variety.attempts
    for number in range(attempts):
        if number:
            outcome = LevelJob(resolver, first.index, number, watch)()
        if outcome.level is None:
            continue
        identity = identity_of(outcome.level)
        difference = accepted.difference(identity, outcome.level)
        if difference >= accepted.min_difference:
            accepted.add(identity, outcome.level)
            return outcome, number
        furthest = max(furthest, difference)
    if accepted.min_difference:
        cause = (
            f"none of {attempts} attempts met variety.min_difference="
            f"{show(accepted.min_difference)} (closest: {furthest:.3g}). Lower it or the count"
        )
    else:
        cause = f"none of {attempts} attempts gave a level unlike those before. Lower the count"
    return Outcome(first.index, None, f"{cause}, loosen the recipe, or raise the size"), 0


def run_front(resolver: Resolver, watch: Watch | None = None) -> Generator[Outcome, None, None]:
    """An outcome for each level on the Pareto front of one search."""
    setup = resolver.setup(0)
    if len(setup.brief.objectives) < 2 and not setup.features:
        raise InputError("a front needs two or more objectives", "add --maximize or --minimize")

    def outcomes() -> Generator[Outcome, None, None]:
        best, levels = Attempt(setup, 0, 0, watch).run_for_front()
        for index, level in enumerate(levels or [best.level]):
            yield replace(best, index=index, level=level)

    return outcomes()
