"""Tournaments, crossover and mutation, for searches that keep their population in rank order."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from ..core.arrays import Array
from ..core.search import Task
from ..core.validation import Table, about
from ..rng import integers, uniforms

MAX_POPULATION = 10_000


class BreedingOptions(Table):
    population: Annotated[int, about("Genomes in a generation", ge=2, le=MAX_POPULATION)] = 64
    crossover: Annotated[float, about("Share of children with two parents", ge=0, le=1)] = 0.8
    tournament: Annotated[int, about("Genomes that vie to be a parent", ge=1, le=100)] = 4


def breed(task: Task, ranked: Array, count: int, crossover: float, tournament: int = 1) -> Array:
    """`count` mutated children of `ranked`, whose best row is its first."""

    def winners(count: int) -> Array:
        entrants = integers(task.rng, len(ranked), count * tournament).reshape(count, tournament)
        return np.asarray(ranked[entrants.min(axis=1)])

    children = winners(count)
    crossed = int((uniforms(task.rng, count) < crossover).sum())
    task.genome.crossover(children[:crossed], winners(crossed), task.rng)
    task.genome.mutate(children, task.rng)
    return children
