"""The loop that `generate` and `build` share: search for each level, accept it, and write it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

from ..core.errors import GenerationError
from ..core.format import Format
from ..core.level import Level
from ..core.level_files import INDEX_SUFFIX
from ..engine.attempt import Outcome
from ..engine.sequence import LevelSequence
from ..engine.watching import watching
from ..recipe.resolver import Resolver

ProgressBar = Callable[[int], contextlib.AbstractContextManager[Any]]
"""From a number of searches, to something with `advance()` and `watch(progress)`."""
_LABELS = 5


class LevelWriter:
    """A subclass says how a level is stored, and which levels need no search."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.failures: dict[int, str] = {}

    def write_all(self, workers: int | None, progress: ProgressBar | None) -> None:
        indices = range(self.resolver.keys.count)
        due = dict.fromkeys(filter(self.needs_search, indices))
        with progress(len(due)) if progress else contextlib.nullcontext() as bar:
            sequence = LevelSequence(self.resolver, watching(bar and bar.watch, None))
            with contextlib.closing(sequence.search_all(list(due), workers)) as outcomes:
                for index in indices:
                    if index in due:
                        self.write(next(outcomes))
                        if bar:
                            bar.advance()
                    elif not self.keep(index, sequence):
                        self.write(sequence.search(index))

    def write(self, outcome: Outcome) -> None:
        """Store what a search came to. If it failed, the level's old files stay."""
        if outcome.level is None:
            self.failures[outcome.index] = outcome.failure
            return
        try:
            self.store(outcome, outcome.level)
        except GenerationError as error:  # A format may be unable to keep a guarantee.
            self.failures[outcome.index] = str(error)

    def needs_search(self, index: int) -> bool:
        return True

    def keep(self, index: int, sequence: LevelSequence) -> bool:
        """Add a level that exists already to the sequence. False if it is too like another."""
        return False

    def store(self, outcome: Outcome, level: Level) -> None:
        raise NotImplementedError


def headline_of(resolver: Resolver) -> list[str]:
    """The metrics that label a level: those that the recipe asks about, then the kind's."""
    setup = resolver.setup(0)
    asked = list(dict.fromkeys([*setup.brief.require, *setup.brief.objectives, *setup.features]))
    rest = [name for name in resolver.kind.headline if name not in asked]
    return asked + rest[: max(0, _LABELS - len(asked))]


class Overview(NamedTuple):
    """One file of a recipe's levels together, such as a contact sheet."""

    name: str
    format: Format | None
    """None for the index, which is written without the levels at hand."""
    shows: range

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0]


def overviews_of(name: str, formats: list[Format], count: int) -> list[Overview]:
    return [
        Overview(name + suffix, format, range(min(count, format.batch_limit)))
        for format in formats
        if (suffix := format.batch_suffix(count))
    ]


def all_overviews(resolver: Resolver, formats: list[Format], count: int) -> list[Overview]:
    overviews = overviews_of(resolver.name, formats, count)
    if resolver.keys.output.get("index"):
        overviews.append(Overview(resolver.name + INDEX_SUFFIX, None, range(0)))
    return overviews
