"""The evolution strategy."""

from __future__ import annotations

from typing import Annotated

from ..core.search import Search, Task
from ..core.validation import Table, about
from ..rng import integers
from .breeding import MAX_POPULATION
from .ranking import genes_of, survivors

_MOST_PARENTS = 1_000
"""All are ranked again in each generation, however few the children."""


class EvolutionStrategy(Search):
    """μ+λ: keeps the best few, refills with mutated copies, and starts afresh when it is stuck."""

    name = "es"

    class Options(Table, rename={"lambda_": "lambda"}):
        mu: Annotated[int, about("Parents that are kept", ge=1, le=_MOST_PARENTS)] = 2
        lambda_: Annotated[
            int,
            about("Children in a generation; 0 suits them to the cost", ge=0, le=MAX_POPULATION),
        ] = 0
        patience: Annotated[int, about("Evaluations without progress before a restart", ge=1)] = (
            3000
        )
        steady: Annotated[bool, about("Give a long climb no more patience, as for noise")] = False

    def holds(self) -> int:
        return int(self.options.mu + self.options.lambda_)

    def run(self, task: Task) -> None:
        while True:
            self._climb(task)

    def _climb(self, task: Task) -> None:
        mu, offspring = self.options.mu, self.options.lambda_ or task.batch_size
        patience, steady = self.options.patience, self.options.steady
        began = task.evaluations
        parents = survivors([], *task.populate(max(mu, offspring)), mu)
        improved = task.evaluations
        # A long climb earns more patience: its gains come ever further apart.
        while task.evaluations - improved < max(patience, 0 if steady else improved - began):
            children = genes_of(parents)[integers(task.rng, mu, offspring)]
            task.genome.mutate(children, task.rng)
            best = parents[0]
            parents = survivors(parents, children, task.evaluate(children), mu)
            if parents[0] > best:
                improved = task.evaluations
