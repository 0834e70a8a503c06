"""A generator: a genome, and the way in which it becomes a level."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar

from .arrays import Array
from .brief import Brief, Limit
from .errors import InputError, located
from .genome import Genome
from .kind import Kind
from .level import Batch, Level, Problem
from .plugin import Plugin

OptionCheck = Callable[[Any], list[Problem]]


class Generator(Plugin):
    """Subclass it with a `name` of the form `kind.name`, a `genome`, and `build` or `express`.

    One instance serves every level of a brief, in any order, so it keeps no state between calls.
    `__init__` raises `InputError` for bad options, and `ImpossibleError` for a brief that no level
    can meet. It calls no kernel: recipes are validated without importing numba.
    """

    genome: Genome
    search: Mapping[str, Any] = {}
    """Defaults for the recipe's `[search]` table. Options apply to their own algorithm only."""
    style_budget = 2_000
    """Evaluations that are spent on `style` once the requirements are met."""
    batch_limit = 256
    """The most genomes that one call of `express` gets: lower it where levels are large."""
    chooses_size = False
    """True if each level gets the size that it needs, where the recipe gives none."""
    constructive: ClassVar[bool] = False
    """True if the genome is only a seed, so that retrying is the default search."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls) and "." not in cls.name:
            raise TypeError(f"a generator's name starts with its kind, as in 'maze.{cls.name}'")

    def __init__(self, brief: Brief, options: Any) -> None:
        self.brief = brief
        self.kind = brief.kind
        self.options = options

    @classmethod
    def size_for(cls, options: Any, kind: Kind[Any], folder: Path) -> tuple[int, int] | None:
        """The size that the options imply, as a sketch does, for a recipe that gives none."""
        return None

    def with_art(self, level: Any) -> Any:
        """A finished level with the `art` that the options give it, if they give any."""
        return level

    def express(self, genomes: Array) -> Batch[Any]:
        """A candidate for each row, which it leaves unchanged. Equal rows give equal levels."""
        levels = [self.build(genome) for genome in genomes.copy()]
        with located(f"{self.name}: build"):
            for level in levels:
                self.kind.admit(level)
        return self.kind.batch(levels)

    def build(self, genome: Array) -> Level:
        """One level from one row: the plain-Python alternative to `express`."""
        raise NotImplementedError(f"{self.name} defines neither build nor express")

    def encode(self, level: Any) -> Array:
        """The row that expresses `level`, for a search to start from."""
        raise InputError(f"{self.name} cannot start from an existing level")

    def verify(self, level: Any) -> list[Problem]:
        """What the options promise and a finished level breaks."""
        return []

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        """A finer form of `verify`: for each option that shows in a level, what breaks it.

        Only the checks of options that the recipe writes are run. They also get hand-made levels,
        of any size, under briefs that this generator could not meet itself.
        """
        return {}

    def structure_problems(self, level: Any) -> list[Problem]:
        """How one of its own levels misses what it set out to build. No hand-made one is asked."""
        return []

    def style(self) -> Mapping[str, Any]:
        """Default objectives, as an `[objectives]` table. Those on required metrics are dropped."""
        return {}

    def limits(self) -> Mapping[str, Limit]:
        """What this genotype cannot go beyond, on top of the kind's limits."""
        return {}
