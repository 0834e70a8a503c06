"""The Pareto front of everything that a search has evaluated."""

from __future__ import annotations

import numpy as np

from ..core.arrays import Array, BoolArray, FloatArray
from ..core.kernel import kernel

MAX_FRONT = 2_000


class Front:
    def __init__(self, objective_count: int) -> None:
        self.genomes: list[Array] = []
        self.objectives = np.empty((0, objective_count))

    def offer(self, genomes: Array, objectives: FloatArray, feasible: BoolArray) -> None:
        old = len(self.genomes)
        points = np.concatenate([self.objectives, objectives])
        kept = np.concatenate([np.ones(old, bool), feasible])
        _drop_dominated(points, kept, old)
        rows = np.flatnonzero(kept)[:MAX_FRONT].tolist()
        self.genomes = [self.genomes[i] if i < old else genomes[i - old].copy() for i in rows]
        self.objectives = points[rows]

    def in_order(self) -> list[Array]:
        """The genomes, from best to worst on the first objective."""
        points = self.objectives.tolist()
        return [self.genomes[i] for i in sorted(range(len(points)), key=points.__getitem__)]


@kernel(allocates=False)
def _drop_dominated(points: FloatArray, kept: BoolArray, first_new: int) -> None:
    """Compare each new point with those before it. Of equal points, the earliest stays."""
    for new in range(first_new, len(points)):
        for old in range(new):
            if not kept[new]:
                break
            if not kept[old]:
                continue
            better = worse = False
            for column in range(points.shape[1]):
                better |= points[new, column] < points[old, column]
                worse |= points[new, column] > points[old, column]
            if not better:
                kept[new] = False
            elif not worse:
                kept[old] = False
