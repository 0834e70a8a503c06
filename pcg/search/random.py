"""Generate and retry."""

from __future__ import annotations

from ..core.search import Search, Task


class RandomSearch(Search):
    """Fresh genomes until one will do: the baseline that every other search must beat."""

    name = "random"

    def run(self, task: Task) -> None:
        task.populate(task.batch_size)
        while True:
            task.evaluate(task.genome.sample(task.batch_size, task.rng))
