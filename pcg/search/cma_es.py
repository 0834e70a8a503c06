"""CMA-ES, from Hansen's `cma`, which is also what pymoo wraps."""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np

from ..core.errors import InputError
from ..core.genome import Genome, Reals
from ..core.search import Search, Task
from ..core.validation import Table, about
from ..rng import numpy_generator
from .breeding import MAX_POPULATION

MAX_GENES = 2_000
"""Its matrix grows with the square of this, and the time to decompose it with the cube."""


class CmaEs(Search):
    """For real-valued genomes: learns which genes to change together, and by how much."""

    name = "cma-es"
    genomes = (Reals,)

    class Options(Table):
        population: Annotated[int, about("Genomes in a generation", ge=6, le=MAX_POPULATION)] = 16
        sigma: Annotated[float, about("First step, as a share of each range", gt=0, le=1)] = 0.15

    def check(self, genome: Genome, budget: int) -> None:
        if genome.width > MAX_GENES:
            raise InputError(f"cma-es takes at most {MAX_GENES:,} genes", "use de, pso or es")

    def run(self, task: Task) -> None:
        from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

        # On matrices this small, BLAS threads only spin.
        with threadpool_limits(1, "blas"):
            self._run(task)

    def _run(self, task: Task) -> None:
        genome = task.genome
        assert isinstance(genome, Reals)
        span = genome.high - genome.low
        while True:
            genomes, scores = task.populate(self.options.population)
            best = genomes[np.lexsort((scores.cost, scores.violation))[0]]
            strategy = self._strategy(task, (best - genome.low) / np.where(span > 0, span, 1))
            while not strategy.stop():
                points = strategy.ask()
                # The strategy roams freely, and mirrors at each bound fold its points back in.
                shares = 1 - np.abs(np.array(points)[:, : genome.width] % 2 - 1)
                scores = task.evaluate(genome.low + shares * span)
                # It goes by rank alone, which lets violation come before cost.
                pairs = np.column_stack([scores.violation, scores.cost])
                ranks = np.unique(pairs, axis=0, return_inverse=True)[1]
                strategy.tell(points, ranks.ravel().tolist())

    def _strategy(self, task: Task, mean: Any) -> Any:
        import cma

        random = numpy_generator(task.rng)
        options = {
            "popsize": self.options.population,
            # These two keep it away from NumPy's global generator.
            "seed": np.nan,
            "randn": lambda *shape: random.standard_normal(shape),
            "AdaptSigma": cma.sigma_adaptation.CMAAdaptSigmaCSA,
            # Ranks say nothing of progress, so only a vanishing step or a flat landscape ends it.
            "tolfun": 0,
            "tolfunhist": 0,
            "tolstagnation": 0,
            "tolflatfitness": 20,
            "tolx": 1e-7,
            "signals_filename": "",
            "verbose": -9,
        }
        # `cma` refuses a single gene, so such a genome gets a second one that is ignored.
        return cma.CMAEvolutionStrategy(
            np.resize(mean, max(2, len(mean))), self.options.sigma, options
        )
