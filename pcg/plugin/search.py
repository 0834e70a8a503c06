"""A search: it sees genomes, violations and objectives, and nothing of levels."""

from __future__ import annotations

from typing import Any, ClassVar, NamedTuple, Protocol

from ..arrays import Array, FloatArray
from ..rng import Rng
from .base import Plugin
from .genome import Genome


class Scores(NamedTuple):
    """A row for each genome. Lower is better throughout, and nothing is NaN."""

    violation: FloatArray
    """0 when every guarantee and requirement is met. It ranks before all else."""
    objectives: FloatArray
    """A column for each objective, scaled but not weighted. 0 where there is a violation."""
    cost: FloatArray
    """The weighted sum of the objectives."""


class Task(Protocol):
    """What a search works on. The task keeps the best level itself, and decides when to stop."""

    genome: Genome
    rng: Rng
    objective_count: int
    batch_size: int
    """A good number of genomes to evaluate at once: fewer when metrics are costly."""
    evaluations: int

    def evaluate(self, genomes: Array) -> Scores:
        """Score the rows. When the search is over, this does not return."""

    def populate(self, count: int) -> tuple[Array, Scores]:
        """`count` fresh genomes and their scores."""


class Search(Plugin):
    """Subclass it with a `name`, and a `run` that keeps evaluating genomes."""

    genomes: ClassVar[tuple[type[Genome], ...]] = (Genome,)
    """The genome classes that it suits."""

    def __init__(self, options: Any) -> None:
        self.options = options

    def run(self, task: Task) -> None:
        """Loop on `task.evaluate`, which ends the run. Draw all chance from `task.rng`."""
        raise NotImplementedError
