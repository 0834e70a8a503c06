"""Four searches that neither deap nor pymoo has, written as plug-ins.

Name this file in a recipe, and choose one:

    plugins = ["searches.py"]

    [search]
    algorithm = "tabu"

A search loops on `task.evaluate`, which ends the run when the budget is spent. The task keeps the
best level. All chance comes from `task.rng`, and no formula calls `exp` or `pow`, whose last bit
differs between CPUs: so a seed gives the same level everywhere.
"""

import collections
from typing import Annotated

import numpy as np

import pcg
from pcg.rng import integers, uniforms


def paired(scores):
    """A (violation, cost) pair for each genome. The smaller pair is the better one."""
    return list(zip(scores.violation.tolist(), scores.cost.tolist(), strict=True))


def best_first(pairs):
    return sorted(range(len(pairs)), key=pairs.__getitem__)


def neighbours(task, genome):
    """A batch of mutated copies."""
    copies = np.tile(genome, (task.batch_size, 1))
    task.genome.mutate(copies, task.rng)
    return copies


def noise(task, shape):
    """Uniform numbers from -1 to 1."""
    return 2 * uniforms(task.rng, shape[0] * shape[1]).reshape(shape) - 1


class Tabu(pcg.Search):
    """Always moves to the best neighbour, even a worse one, but never to where it has just been."""

    name = "tabu"

    class Options(pcg.Table):
        tenure: Annotated[int, pcg.about("Moves for which a genome is barred", ge=1, le=10**4)] = 50

    def run(self, task):
        recent = collections.deque(maxlen=self.options.tenure)
        choices, scores = task.populate(task.batch_size)
        while True:
            ranked = choices[best_first(paired(scores))]
            here = next((row for row in ranked if row.tobytes() not in recent), ranked[0])
            recent.append(here.tobytes())
            choices = neighbours(task, here)
            scores = task.evaluate(choices)


class Memetic(pcg.Search):
    """A genetic algorithm in which each child climbs for a while before it joins the population."""

    name = "memetic"

    class Options(pcg.Table):
        population: Annotated[int, pcg.about("Genomes that are kept", ge=2, le=1000)] = 4
        steps: Annotated[int, pcg.about("Batches that a child climbs for", ge=1, le=1000)] = 5

    def run(self, task):
        size = self.options.population
        genomes, scores = task.populate(max(size, task.batch_size))
        pairs = paired(scores)
        while True:
            kept = best_first(pairs)[:size]
            genomes, pairs = genomes[kept], [pairs[row] for row in kept]
            mother, father = integers(task.rng, size, 4).reshape(2, 2).min(axis=1)
            child = genomes[[mother]]
            task.genome.crossover(child, genomes[[father]], task.rng)
            child, pair = self.climb(task, child[0])
            genomes, pairs = np.vstack([child, genomes]), [pair, *pairs]

    def climb(self, task, genome):
        reached = (np.inf, np.inf)
        for _ in range(self.options.steps):
            choices = neighbours(task, genome)
            pairs = paired(task.evaluate(choices))
            row = best_first(pairs)[0]
            if pairs[row] <= reached:
                genome, reached = choices[row], pairs[row]
        return genome, reached


class Cuckoo(pcg.Search):
    """After Yang and Deb: heavy-tailed flights from each nest, and some nests are rebuilt."""

    name = "cuckoo"
    genomes = (pcg.Reals,)

    class Options(pcg.Table):
        nests: Annotated[int, pcg.about("Genomes that are kept", ge=2, le=1000)] = 15
        discovery: Annotated[float, pcg.about("Share of genes rebuilt", gt=0, le=1)] = 0.25

    def run(self, task):
        count = self.options.nests
        nests, scores = task.populate(count)
        pairs = paired(scores)

        def lay(eggs):
            eggs = eggs.clip(task.genome.low, task.genome.high)
            for row, pair in enumerate(paired(task.evaluate(eggs))):
                if pair <= pairs[row]:
                    nests[row], pairs[row] = eggs[row], pair

        while True:
            # A ratio of two uniform numbers is mostly small and sometimes huge, like a Lévy step.
            flights = noise(task, nests.shape) / (np.abs(noise(task, nests.shape)) + 1e-9)
            towards_best = nests[best_first(pairs)[0]] - nests
            lay(nests + 0.3 * flights * towards_best)
            first, second = nests[integers(task.rng, count, 2 * count).reshape(2, count)]
            found = np.abs(noise(task, nests.shape)) < self.options.discovery
            lay(nests + found * noise(task, (count, 1)) * 2 * (first - second))


class Firefly(pcg.Search):
    """After Yang: each firefly drifts towards every brighter one, the more so the nearer it is."""

    name = "firefly"
    genomes = (pcg.Reals,)

    class Options(pcg.Table):
        fireflies: Annotated[int, pcg.about("Genomes in the swarm", ge=2, le=1000)] = 20
        absorption: Annotated[float, pcg.about("How fast light fades", ge=0, le=1000)] = 10.0
        cooling: Annotated[float, pcg.about("Jitter kept by each step", gt=0, lt=1)] = 0.97

    def run(self, task):
        while True:
            self.swarm(task)

    def swarm(self, task):
        low, span = task.genome.low, task.genome.high - task.genome.low
        genomes, scores = task.populate(self.options.fireflies)
        places = (genomes - low) / np.where(span > 0, span, 1)
        jitter = 0.2
        while jitter > 1e-4:
            places = places[best_first(paired(scores))]
            for rank, light in reversed(list(enumerate(places.copy()))):
                gaps = light - places[rank + 1 :]
                squared = (gaps * gaps).mean(axis=1, keepdims=True).round(9)
                places[rank + 1 :] += 0.5 * gaps / (1 + self.options.absorption * squared)
            places = (places + jitter * noise(task, places.shape)).clip(0, 1)
            scores = task.evaluate(low + places * span)
            jitter *= self.options.cooling
