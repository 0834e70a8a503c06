"""NSGA-II (Deb et al., 2002), on pymoo's non-dominated sorting and crowding distance."""

from __future__ import annotations

import numpy as np

from ..arrays import IntArray
from ..plugin.search import Scores, Search, Task
from .breeding import BreedingOptions, breed


class Nsga2(Search):
    """For several objectives at once: keeps a well-spread Pareto front."""

    name = "nsga2"
    Options = BreedingOptions

    def run(self, task: Task) -> None:
        size = self.options.population
        genomes, scores = task.populate(size)
        while True:
            kept = _ranked(scores, size)
            parents = genomes[kept]
            children = breed(task, parents, size, self.options.crossover)
            # Children go first, so that they win ties.
            pairs = zip(task.evaluate(children), scores, strict=True)
            scores = Scores(*(np.concatenate([new, old[kept]]) for new, old in pairs))
            genomes = np.concatenate([children, parents])


def _ranked(scores: Scores, count: int) -> IntArray:
    """The best rows, best first: by violation, then by front, then the least crowded.

    pymoo's own survival step breaks ties with an unstable sort, which differs between CPUs.
    """
    from pymoo.operators.survival.rank_and_crowding.metrics import calc_crowding_distance
    from pymoo.util.nds.non_dominated_sorting import NonDominatedSorting

    total = len(scores.violation)
    fronts, crowding = np.full(total, total), np.zeros(total)
    feasible = np.flatnonzero(scores.violation == 0)
    if len(feasible) and scores.objectives.shape[1]:
        # Copies of a point add nothing to a front, so they rank after every distinct one.
        distinct = {scores.objectives[row].tobytes(): row for row in feasible[::-1].tolist()}
        rows = np.array(sorted(distinct.values()))
        points = scores.objectives[rows]
        for rank, front in enumerate(NonDominatedSorting().do(points, n_stop_if_ranked=count)):
            members = np.sort(front)
            fronts[rows[members]] = rank
            few = len(members) <= 2
            crowding[rows[members]] = np.inf if few else calc_crowding_distance(points[members])
    return np.lexsort((-crowding.round(12), fronts, scores.violation))[:count]
