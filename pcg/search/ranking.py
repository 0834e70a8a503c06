"""deap's fitness, as light handles on the rows of a population."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

import numpy as np
from deap import base

from ..core.arrays import Array
from ..core.search import Scores


class Individual(base.Fitness):  # type: ignore[misc]
    """A row and its fitness. deap compares weights in order, so violation ranks before cost."""

    weights = (-1.0, -1.0)

    def __init__(self, genes: Array, violation: float, cost: float) -> None:
        self.genes = genes
        self.wvalues = (-violation, -cost)  # Ten times quicker than setting `values`.


def survivors(
    parents: Sequence[Individual], genomes: Array, scores: Scores, count: int
) -> list[Individual]:
    """The best of parents and children, best first. Children win ties, to drift over plateaus."""
    # A handle costs as much as an evaluation, so only children that can survive are given one.
    rows = np.lexsort((scores.cost, scores.violation))[:count]
    fitness = zip(scores.violation[rows].tolist(), scores.cost[rows].tolist(), strict=True)
    children = [Individual(row, *pair) for row, pair in zip(genomes[rows], fitness, strict=True)]
    # This is `deap.tools.selBest`, whose package takes as long to import as a maze to search for.
    return sorted([*children, *parents], key=attrgetter("wvalues"), reverse=True)[:count]


def genes_of(individuals: Sequence[Individual]) -> Array:
    return np.array([individual.genes for individual in individuals])
