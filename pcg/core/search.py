"""A search: it sees genomes, violations and objectives, and nothing of levels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from ..rng import Rng
from .arrays import Array, FloatArray, IntArray
from .genome import Genome
from .plugin import Plugin


class Scores(NamedTuple):
    """A row for each genome. Lower is better throughout, and nothing is NaN."""

    violation: FloatArray
    """0 when every guarantee and requirement is met. It ranks before all else."""
    objectives: FloatArray
    """A column for each objective, scaled but not weighted. 0 where there is a violation."""
    cost: FloatArray
    """The weighted sum of the objectives."""
    features: FloatArray
    """A column for each of `Task.features`. 0 where there is a violation, or it does not apply."""


class Elites(NamedTuple):
    """The best genome in each occupied cell of a grid over some metrics, a row each."""

    features: Sequence[str]
    widths: FloatArray
    """Of a cell, along each feature. Cell n holds the values from n widths up to n + 1."""
    cells: IntArray
    genomes: Array
    cost: FloatArray


class Task(Protocol):
    """What a search works on. The task keeps the best level itself, and decides when to stop."""

    genome: Genome
    rng: Rng
    objective_count: int
    batch_size: int
    """A good number of genomes to evaluate at once: fewer when metrics are costly."""
    evaluations: int
    features: Sequence[str]
    """The metrics of `Scores.features`, as `Search.features` chose them."""
    elites: Elites | None
    """Where a search that fills a grid leaves it, to be drawn, and to be written as its front."""

    def evaluate(self, genomes: Array) -> Scores:
        """Score the rows. When the search is over, this does not return."""

    def populate(self, count: int) -> tuple[Array, Scores]:
        """`count` fresh genomes and their scores."""


class Search(Plugin):
    """Subclass it with a `name`, and a `run` that keeps evaluating genomes."""

    genomes: ClassVar[tuple[type[Genome], ...]] = (Genome,)
    """The genome classes that it suits."""
    complete: ClassVar[bool] = False
    """True if it tries every genome, so that finding no level proves that there is none."""

    def __init__(self, options: Any) -> None:
        self.options = options

    @classmethod
    def suits(cls, genome: Genome) -> bool:
        return isinstance(genome, cls.genomes)

    def check(self, genome: Genome, budget: int) -> None:
        """Raise `InputError` for what it cannot do, before any search begins."""

    def holds(self) -> int:
        """How many genomes its options make it keep. A recipe that needs too much is refused."""
        return getattr(self.options, "population", 0)

    def features(self, suggested: Sequence[str]) -> Sequence[str]:
        """The metrics that it tells levels apart by. With any, it gets its whole budget."""
        return ()

    def run(self, task: Task) -> None:
        """Loop on `task.evaluate`, which ends the run. Draw all chance from `task.rng`."""
        raise NotImplementedError
