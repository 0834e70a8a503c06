"""`pcg.generate` and `pcg.stream`, which give levels as objects."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping
from threading import Event, Lock
from typing import Any

from ...core.errors import GenerationError, InputError
from ...core.level import Level
from ...engine.sequence import LevelSequence, Watch, search_front
from ...engine.watching import CancelledError, Progress, watching
from ...recipe.recipe import Recipe
from ...recipe.resolver import Resolver

_FAILURES_SHOWN = 5
_LISTED_IN_A_ROW = 4


def generate(
    recipe: Any = None,
    /,
    *,
    workers: int | None = None,
    front: bool = False,
    watch: Callable[[Progress], object] | None = None,
    cancel: Event | None = None,
    **keys: Any,
) -> list[Any]:
    """Search for the levels that a recipe asks for.

    `recipe` is a generator, a `Recipe` or the path of one; the keywords override its keys. With
    `front`, the result is the Pareto front of one search. `workers` changes only the speed.
    `watch` is called, and `cancel` is looked at, after every batch of evaluations; with either,
    the search stays in this thread.

    Raises `GenerationError`, which carries the levels that were found, if any was not.
    """
    levels: list[Level] = []
    failures = {}
    watcher = watching(watch, cancel)
    if watcher and workers not in (None, 1):
        raise InputError(
            "a search that is watched or cancelled has one", "leave it out", place="workers"
        )
    resolver = resolve(Recipe.of(recipe).override(**keys), front=front)
    if front:
        outcomes = search_front(resolver, watcher)
    else:
        indices = range(resolver.keys.count)
        outcomes = LevelSequence(resolver, watcher).search_all(indices, 1 if watcher else workers)
    try:
        for outcome in outcomes:
            if outcome.level is None:
                failures[outcome.index] = outcome.failure
            else:
                levels.append(outcome.level)
    except CancelledError as error:
        error.levels, error.failures = levels, failures
        raise
    if failures:
        raise GenerationError(describe_failures(failures), levels=levels, failures=failures)
    return levels


def stream(
    recipe: Any = None,
    /,
    *,
    start: int = 0,
    memory: int = 100,
    watch: Callable[[Progress], object] | None = None,
    cancel: Event | None = None,
    **keys: Any,
) -> LevelStream:
    """Levels without end, from number `start`, each searched for only when it is asked for.

    They are those that `generate` gives, except that each is only compared for variety with the
    `memory` before it. A ramp runs over the recipe's `count`, and then stays at its end.
    """
    for name, value in (("start", start), ("memory", memory)):
        if not (isinstance(value, int) and value >= 0):
            raise InputError(f"expected a whole number >= 0, got {value!r}", place=name)
    resolver = Resolver(Recipe.of(recipe).override(**keys))
    resolver.validate(endless=True)
    return LevelStream(resolver, start, memory, watching(watch, cancel))


class LevelStream(Iterator[Any]):
    """It outlives an error: the next call skips a level that failed, and redoes a cancelled one.

    Threads that share it take turns, and get each level once.
    """

    def __init__(self, resolver: Resolver, start: int, memory: int, watch: Watch | None) -> None:
        self.seed = resolver.seed
        self.index = start
        """The number of the next level."""
        self._sequence = LevelSequence(resolver, watch, memory)
        self._turn = Lock()

    def __next__(self) -> Any:
        with self._turn:
            outcome = self._sequence.search(self.index)
            self.index += 1
        if outcome.level is None:
            failures = {outcome.index: outcome.failure}
            raise GenerationError(describe_failures(failures), failures=failures)
        return outcome.level


def resolve(recipe: Recipe, *, front: bool = False) -> Resolver:
    """A recipe, validated and ready to search: for its sequence of levels, or for one front."""
    if front:
        recipe = recipe.with_defaults(search={"algorithm": "sms-emoa"}).override(count=1)
    resolver = Resolver(recipe)
    resolver.validate()
    if front and len(resolver.setup(0).brief.objectives) < 2 and not resolver.setup(0).features:
        raise InputError("a front needs two or more objectives", "add --maximize or --minimize")
    return resolver


def describe_failures(failures: Mapping[int, str]) -> str:
    """A line for each cause, after the levels that it stopped."""
    by_cause: dict[str, list[int]] = {}
    for index, cause in failures.items():
        by_cause.setdefault(cause, []).append(index)
    lines = [f"{_levels(indices)}: {cause}" for cause, indices in by_cause.items()]
    rest = [index for indices in list(by_cause.values())[_FAILURES_SHOWN:] for index in indices]
    if rest:
        lines[_FAILURES_SHOWN:] = [f"{_levels(sorted(rest))}: likewise"]
    return "\n".join(lines)


def _levels(indices: list[int]) -> str:
    """As in "levels 1, 2, 7-99"."""
    words: list[str] = []
    for _, pairs in itertools.groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        run = [str(index) for _, index in pairs]
        words += run if len(run) <= _LISTED_IN_A_ROW else [f"{run[0]}-{run[-1]}"]
    return f"{'level' if len(indices) == 1 else 'levels'} {', '.join(words)}"
