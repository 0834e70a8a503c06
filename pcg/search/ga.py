"""The genetic algorithm."""

from __future__ import annotations

from typing import Annotated

from ..core.search import Search, Task
from ..core.validation import about
from .breeding import BreedingOptions, breed
from .ranking import genes_of, survivors


class GeneticAlgorithm(Search):
    """Tournaments, crossover and mutation. Each generation replaces all but an elite."""

    name = "ga"

    class Options(BreedingOptions):
        elite: Annotated[int, about("The best few, which live on unchanged", ge=0)] = 2

    def run(self, task: Task) -> None:
        options = self.options
        elite = min(options.elite, options.population - 1)
        population = survivors([], *task.populate(options.population), options.population)
        while True:
            count = options.population - elite
            children = breed(
                task, genes_of(population), count, options.crossover, options.tournament
            )
            scores = task.evaluate(children)
            population = survivors(population[:elite], children, scores, options.population)
