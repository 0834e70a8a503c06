"""MAP-Elites (after Mouret and Clune, 2015), on pyribs' grid archive."""

from __future__ import annotations

import functools
import importlib
import random
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from ..core.arrays import Array, FloatArray
from ..core.errors import InputError
from ..core.search import Elites, Scores, Search, Task
from ..core.validation import Table, about
from .breeding import breed
from .ranking import genes_of, survivors

_FINEST_CELL = 2.0**-20
_CLIMBERS = 2


class MapElites(Search):
    """Keeps the best level in each cell of a grid of two metrics, and draws that grid."""

    name = "map-elites"

    class Options(Table):
        features: Annotated[
            tuple[str, ...], about("The grid's metrics; none: two of the kind's", max_length=2)
        ] = ()
        cells: Annotated[int, about("The most cells along each metric", ge=2, le=128)] = 20
        crossover: Annotated[float, about("Share of children with two parents", ge=0, le=1)] = 0.1

    def features(self, suggested: Sequence[str]) -> Sequence[str]:
        features = self.options.features or suggested[:2]
        if not features:
            raise InputError('name the metrics of the grid, as in features = ["a", "b"]')
        return features

    def holds(self) -> int:
        return int(self.options.cells ** (len(self.options.features) or 2))

    def run(self, task: Task) -> None:
        offspring = task.batch_size
        genomes, scores = task.populate(offspring)
        # Only levels that meet the requirements enter the grid, so first climb to one.
        closest = survivors([], genomes, scores, _CLIMBERS)
        while scores.violation.all():
            genomes = breed(task, genes_of(closest), offspring, 0)
            scores = task.evaluate(genomes)
            closest = survivors(closest, genomes, scores, _CLIMBERS)
        grid = _Grid(task, self.options.cells)
        try:
            while True:
                grid.offer(genomes, scores)
                genomes = breed(task, grid.genomes(), offspring, self.options.crossover)
                scores = task.evaluate(genomes)
        finally:
            task.elites = grid.elites()


@functools.cache
def _archives() -> Any:
    """pyribs' archives. Importing them loads rich, which draws from the host's `random`."""
    state = random.getstate()
    importlib.import_module("rich.style")
    random.setstate(state)
    return importlib.import_module("ribs.archives")


class _Grid:
    """An archive that needs no ranges: when a level falls outside, it shifts, or its cells double.

    Cells are a power of two wide and start at multiples of that, so doubling merges them exactly.
    """

    def __init__(self, task: Task, cells: int) -> None:
        self._task, self._cells = task, cells
        count = len(task.features)
        self._low, self._high = np.full(count, np.inf), np.full(count, -np.inf)
        self._whole = np.ones(count, bool)
        self._widths, self._first = np.ones(count), np.zeros(count)
        self._archive: Any = None

    def offer(self, genomes: Array, scores: Scores) -> None:
        rows = np.flatnonzero(scores.violation == 0)
        if len(rows):
            values = scores.features[rows]
            self._cover(values)
            self._add(genomes[rows], -scores.cost[rows], values)

    def genomes(self) -> Array:
        return np.asarray(self._archive.data("solution"))

    def elites(self) -> Elites | None:
        if self._archive is None:
            return None
        genomes, merit, values = self._archive.data(["solution", "objective", "values"], "tuple")
        cells = (values // self._widths).astype(np.int64)
        order = np.lexsort(cells.T[::-1])
        return Elites(
            self._task.features, self._widths, cells[order], genomes[order], -merit[order]
        )

    def _add(self, genomes: Array, merit: FloatArray, values: FloatArray) -> None:
        centres = values // self._widths - self._first + 0.5
        self._archive.add(genomes, merit, centres, values=values)

    def _cover(self, values: FloatArray) -> None:
        low = self._low = np.minimum(self._low, values.min(axis=0))
        high = self._high = np.maximum(self._high, values.max(axis=0))
        self._whole &= (values % 1 == 0).all(axis=0)
        # However large the values, a cell's number must be an exact whole one.
        widths = np.maximum(np.where(self._whole, 1.0, _FINEST_CELL), np.spacing(abs(high)))
        while (tight := high // widths - low // widths >= self._cells).any():
            widths[tight] *= 2
        old, first = self._archive, low // widths
        if old is not None and (widths == self._widths).all() and (first == self._first).all():
            return
        genome, count = self._task.genome, len(widths)
        self._widths, self._first = widths, first
        self._archive = _archives().GridArchive(
            solution_dim=genome.width,
            solution_dtype=genome.dtype,
            dims=[self._cells] * count,
            ranges=[(0, self._cells)] * count,
            seed=0,
            extra_fields={"values": ((count,), np.float64)},
        )
        if old is not None:
            self._add(*old.data(["solution", "objective", "values"], "tuple"))
