"""Driving one of pymoo's real-valued algorithms, with a fresh start whenever it is stuck."""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np

from ..core.genome import Reals
from ..core.search import Search, Task
from ..core.validation import Table, about
from ..rng import bits

_MOST_MEMBERS = 1_000
"""pymoo's memory grows with the square of their number."""
_PATIENCE = 60
"""Generations without progress before a restart."""


class SwarmOptions(Table):
    population: Annotated[int, about("Genomes in a generation", ge=5, le=_MOST_MEMBERS)] = 24


class RealValuedSearch(Search):
    genomes = (Reals,)

    def algorithm(self, **common: Any) -> Any:
        """pymoo's algorithm, made with the keywords that all of them take."""
        raise NotImplementedError

    def run(self, task: Task) -> None:
        from pymoo.core.problem import Problem

        genome, size = task.genome, self.options.population
        assert isinstance(genome, Reals)
        problem = Problem(genome.width, n_obj=1, n_ieq_constr=1, xl=genome.low, xu=genome.high)
        while True:
            genomes, scores = task.populate(size)
            algorithm = self.algorithm(pop_size=size, sampling=genomes)
            algorithm.setup(problem, seed=int(bits(task.rng)), termination=("n_gen", np.inf))
            children, best, waited = algorithm.ask(), (np.inf, np.inf), 0
            while waited < _PATIENCE:
                children.set(F=scores.cost[:, None], G=scores.violation[:, None])
                algorithm.tell(infills=children)
                found = min(zip(scores.violation, scores.cost, strict=True))
                best, waited = (found, 0) if found < best else (best, waited + 1)
                children = algorithm.ask()
                scores = task.evaluate(children.get("X"))
