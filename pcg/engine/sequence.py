"""A recipe's levels, accepted in order, each different enough from those before it."""

from __future__ import annotations

import collections
import contextlib
import hashlib
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..core.errors import ImpossibleError
from ..core.files import digest
from ..core.goals import show
from ..core.level import Level
from ..jobs.runner import run_jobs
from ..recipe.resolver import Resolver
from .attempt import Attempt, Outcome

Watch = Callable[[Attempt], None]


@dataclass
class LevelJob:
    """One search for one level, which can be sent to a worker."""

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


class LevelSequence:
    """Finds levels that are unlike those accepted so far, or unlike the last `memory` of them."""

    def __init__(
        self, resolver: Resolver, watch: Watch | None = None, memory: int | None = None
    ) -> None:
        self.min_difference = resolver.keys.variety.min_difference
        self.history = ""
        """A digest of all the accepted levels, in order."""
        self._resolver, self._watch, self._memory = resolver, watch, memory
        self._accepted: collections.OrderedDict[str, Level | None] = collections.OrderedDict()

    def search(self, index: int) -> Outcome:
        return self._accept(LevelJob(self._resolver, index, 0, self._watch)())

    def search_all(
        self, indices: Sequence[int], workers: int | None
    ) -> Generator[Outcome, None, None]:
        """Workers search ahead, but each level is accepted only when it is asked for."""
        jobs = (LevelJob(self._resolver, index, 0, self._watch) for index in indices)
        with contextlib.closing(run_jobs(jobs, len(indices), workers)) as first_attempts:
            yield from map(self._accept, first_attempts)

    def difference(self, identity: str, level: Level | None) -> float:
        """How unlike a level is to the nearest accepted one; -1 if it is one of them.

        Here and in `add`, the level itself is needed only if there is a `min_difference`.
        """
        if identity in self._accepted:
            return -1.0
        if level is None or not self.min_difference:
            return 1.0
        others = filter(None, self._accepted.values())
        return min((level.kind.difference(level, other) for other in others), default=1.0)

    def add(self, identity: str, level: Level | None) -> None:
        self.history = digest(f"{self.history}{identity}".encode())
        self._accepted[identity] = level if self.min_difference else None
        if self._memory is not None and len(self._accepted) > self._memory:
            self._accepted.popitem(last=False)

    def _accept(self, first: Outcome) -> Outcome:
        """`first`, or else the earliest further attempt that is unlike the accepted levels."""
        if first.level is None:
            return first
        outcome, furthest, attempts = first, 0.0, self._resolver.keys.variety.attempts
        for number in range(attempts):
            if number:
                retry = LevelJob(self._resolver, first.index, number, self._watch)()
                outcome = replace(retry, attempt=number, after=self.history)
            if outcome.level is None:
                continue
            identity = identity_of(outcome.level)
            difference = self.difference(identity, outcome.level)
            if difference >= self.min_difference:
                self.add(identity, outcome.level)
                return outcome
            furthest = max(furthest, difference)
        if self.min_difference:
            cause = (
                f"none of {attempts} attempts met variety.min_difference="
                f"{show(self.min_difference)} (closest: {furthest:.3g}). Lower it or the count"
            )
        else:
            cause = f"none of {attempts} attempts gave a level unlike those before. Lower the count"
        return Outcome(first.index, None, f"{cause}, loosen the recipe, or raise the size")


def identity_of(level: Level) -> str:
    return hashlib.blake2b(level.kind.identity(level), digest_size=16).hexdigest()


def search_front(resolver: Resolver, watch: Watch | None = None) -> Generator[Outcome, None, None]:
    """An outcome for each level on the Pareto front of one search."""
    best, levels = Attempt(resolver.setup(0), 0, 0, watch).run_for_front()
    for index, level in enumerate(levels or [best.level]):
        yield replace(best, index=index, level=level)
