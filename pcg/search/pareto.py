"""The loop that the multi-objective searches share. They differ in how they thin out a front."""

from __future__ import annotations

import numpy as np

from ..core.arrays import FloatArray, IntArray
from ..core.search import Scores, Search, Task
from .breeding import BreedingOptions, breed


class ParetoSearch(Search):
    """Parents and children are ranked together: by violation, by front, and then by `worth`."""

    Options = BreedingOptions

    def worth(self, front: FloatArray, room: int) -> FloatArray:
        """What each of three or more distinct points adds to a front, of which `room` survive."""
        raise NotImplementedError

    def run(self, task: Task) -> None:
        size = self.options.population
        genomes, scores = task.populate(size)
        while True:
            kept = self._ranked(scores, size)
            parents = genomes[kept]
            children = breed(task, parents, size, self.options.crossover, self.options.tournament)
            # Children go first, so that they win ties.
            pairs = zip(task.evaluate(children), scores, strict=True)
            scores = Scores(*(np.concatenate([new, old[kept]]) for new, old in pairs))
            genomes = np.concatenate([children, parents])

    def _ranked(self, scores: Scores, count: int) -> IntArray:
        """The best rows, best first.

        pymoo's own survival step breaks ties with an unstable sort, which differs between CPUs.
        """
        from pymoo.util.nds.non_dominated_sorting import NonDominatedSorting

        total = len(scores.violation)
        fronts, worth = np.full(total, total), np.zeros(total)
        feasible = np.flatnonzero(scores.violation == 0)
        if len(feasible) and scores.objectives.shape[1]:
            # Copies of a point add nothing to a front, so they rank after every distinct one.
            distinct = {scores.objectives[row].tobytes(): row for row in feasible[::-1].tolist()}
            rows = np.array(sorted(distinct.values()))
            points, room = scores.objectives[rows], count
            for rank, front in enumerate(NonDominatedSorting().do(points, n_stop_if_ranked=count)):
                members = np.sort(front)
                fronts[rows[members]] = rank
                few = len(members) <= 2
                worth[rows[members]] = np.inf if few else self.worth(points[members], room)
                room -= len(members)
        return np.lexsort((-worth.round(12), fronts, scores.violation))[:count]
