"""A kind whose level is its genome, so that a search's right answer is known. A plug-in file."""

from dataclasses import dataclass

import numpy as np

import pcg


@dataclass(eq=False, kw_only=True)
class Vector(pcg.Level):
    genes: list[float]


class VectorKind(pcg.Kind):
    name = "vector"
    level_type = Vector
    headline = ("first", "last")

    def batch(self, levels):
        return Vectors(self, np.array([level.genes for level in levels]))


class Vectors(pcg.Batch):
    def __init__(self, kind, rows):
        super().__init__(kind, np.zeros(len(rows)))
        self.rows = rows.astype(float)

    def level(self, row):
        return Vector(kind=self.kind, genes=self.rows[row].tolist())


class RealVector(pcg.Generator):
    name = "vector.reals"

    class Options(pcg.Table):
        width: int = 10

    def __init__(self, brief, options):
        super().__init__(brief, options)
        self.genome = pcg.Reals(-5, 5, options.width)

    def express(self, genomes):
        return Vectors(self.kind, genomes)


class DigitVector(pcg.Generator):
    name = "vector.digits"
    genome = pcg.Joined([pcg.Integers([-2, 0, 3], [4, 5, 3]), pcg.Bits(4)], [1, 1])

    def express(self, genomes):
        return Vectors(self.kind, np.hstack(self.genome.split(genomes)))


@pcg.batch_metric(kinds=("vector",))
def first(batch):
    return batch.rows[:, 0]


@pcg.batch_metric(kinds=("vector",))
def last(batch):
    return batch.rows[:, -1]


@pcg.batch_metric(kinds=("vector",))
def miss(batch):
    """The squared distance from (1, 1, ...)."""
    return ((batch.rows - 1) ** 2).sum(axis=1)


@pcg.batch_metric(kinds=("vector",))
def other_miss(batch):
    """The squared distance from (-1, -1, ...)."""
    return ((batch.rows + 1) ** 2).sum(axis=1)
