"""Trying every genome."""

from __future__ import annotations

import math

import numpy as np

from ..core.arrays import Array, IntArray
from ..core.errors import InputError
from ..core.genome import Bits, Genome, Integers, Joined
from ..core.search import Search, Task
from ..core.validation import MAX_BUDGET
from ..rng import below


class Exhaustive(Search):
    """Tries every genome of a small space: it finds the optimum, or proves that there is none."""

    name = "exhaustive"
    genomes = (Bits, Integers)
    complete = True

    @classmethod
    def suits(cls, genome: Genome) -> bool:
        if isinstance(genome, Joined):
            return all(map(cls.suits, genome.parts))
        return super().suits(genome)

    def check(self, genome: Genome, budget: int) -> None:
        radices = _radices(genome)
        digits = float(np.log10(radices).sum())
        size = math.prod(radices.tolist()) if digits < 18 else math.inf
        if size > budget:
            written = f"{size:,}" if digits < 18 else f"about 10^{digits:.0f}"
            fix = "raise the budget to that" if size <= MAX_BUDGET else "shrink the level"
            raise InputError(
                f"exhaustive would have to try {written} genomes, and the budget is {budget:,}",
                f"{fix}, or use another search, such as es",
            )

    def run(self, task: Task) -> None:
        radices = _radices(task.genome)
        size, places = int(radices.prod()), radices.cumprod() // radices
        # Any stride that shares no factor with the size visits each genome once. Drawing it
        # makes the first level to be found, and the winner of a tie, depend on the seed.
        first, stride = below(task.rng, size), 1 + below(task.rng, size)
        while math.gcd(stride, size) > 1:
            stride += 1
        for at in range(0, size, task.batch_size):
            numbers = (first + stride * np.arange(at, min(at + task.batch_size, size))) % size
            task.evaluate(_rows(task.genome, numbers[:, None] // places % radices))


def _radices(genome: Genome) -> IntArray:
    """How many values each gene can take."""
    if isinstance(genome, Joined):
        return np.concatenate([_radices(part) for part in genome.parts])
    if isinstance(genome, Integers):
        return np.asarray(genome.high.astype(np.int64) - genome.low + 1)
    return np.full(genome.width, 2, np.int64)


def _rows(genome: Genome, digits: IntArray) -> Array:
    if isinstance(genome, Joined):
        ends = np.cumsum([len(_radices(part)) for part in genome.parts])
        return genome.join(list(map(_rows, genome.parts, np.hsplit(digits, ends[:-1]))))
    return np.asarray(digits + (genome.low if isinstance(genome, Integers) else 0), genome.dtype)
