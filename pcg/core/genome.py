"""Genomes and their compiled operators. A population is a 2-D array, one genome a row."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..rng import Rng, below, heavy_tailed, integers, normal, uniform, uniforms
from .arrays import Array, ByteArray, FloatArray, IntArray
from .errors import InputError
from .kernel import kernel


class Genome:
    """Fixed-width rows. Subclass it, with `sample` and `mutate`, for a genotype of your own."""

    width: int
    dtype: Any

    def sample(self, count: int, rng: Rng) -> Array:
        """`count` fresh rows."""
        raise NotImplementedError

    def mutate(self, rows: Array, rng: Rng) -> None:
        """Change every row a little, in place."""
        raise NotImplementedError

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        """Mix each row with its mate, in place. By default it takes a run of the mate's genes."""
        _two_point(rows, mates, rng)

    def fault(self, rows: Array) -> str:
        """What is wrong with rows that a plug-in made, if they are not all safe to express."""
        return ""

    @property
    def row_bytes(self) -> int:
        return int(self.width * np.dtype(self.dtype).itemsize)


class Bits(Genome):
    """`width` bits, a byte each. A fresh bit is 1 with the chance `density`.

    If they are the tiles of a grid, give its `columns`: mutations then also move a bit to a
    neighbouring tile, which shifts a wall without breaking it.
    """

    dtype = np.uint8

    def __init__(self, width: int, density: float = 0.5, columns: int = 0) -> None:
        self.width = width
        self.density = density
        self.columns = columns

    def sample(self, count: int, rng: Rng) -> Array:
        rows = np.empty((count, self.width), self.dtype)
        _sample_bits(rows, self.density, rng)
        return rows

    def mutate(self, rows: Array, rng: Rng) -> None:
        _flip(rows, self.columns, _most_changes(self.width), rng)

    def fault(self, rows: Array) -> str:
        return f"a bit is {rows.max()}, not 0 or 1" if rows.max() > 1 else ""


class _Bounded(Genome):
    def __init__(self, low: ArrayLike, high: ArrayLike, width: int | None = None) -> None:
        self.width = np.broadcast(low, high).size if width is None else width
        self.low, self.high = np.empty((2, self.width), self.dtype)
        self.low[:], self.high[:] = low, high
        if np.count_nonzero(self.low > self.high):
            raise InputError("a genome's `low` is above its `high`", "swap them")

    def fault(self, rows: Array) -> str:
        slack = (self.high * 1.0 - self.low) * 1e-9  # `low + span` can pass `high` by a rounding.
        inside = (rows >= self.low - slack) & (rows <= self.high + slack)
        if inside.all():
            return ""
        row, gene = divmod(inside.argmin(), self.width)
        return f"gene {gene} is {rows[row, gene]}, outside {self.low[gene]} to {self.high[gene]}"


class Integers(_Bounded):
    """Whole numbers from `low` to `high`, both included: one pair a gene, or one and a `width`."""

    dtype = np.int32

    def __init__(self, low: ArrayLike, high: ArrayLike, width: int | None = None) -> None:
        super().__init__(low, high, width)
        if np.count_nonzero((self.low != low) | (self.high != high)):
            raise InputError("a genome's `low` and `high` must be whole numbers that fit 32 bits")

    def sample(self, count: int, rng: Rng) -> Array:
        rows = np.empty((count, self.width), self.dtype)
        _sample_integers(rows, self.low, self.high, rng)
        return rows

    def mutate(self, rows: Array, rng: Rng) -> None:
        _creep(rows, self.low, self.high, _most_changes(self.width), rng)


class Reals(_Bounded):
    """Real numbers from `low` to `high`: one pair a gene, or one and a `width`."""

    dtype = np.float64

    def __init__(self, low: ArrayLike, high: ArrayLike, width: int | None = None) -> None:
        super().__init__(low, high, width)
        if not np.isfinite([self.low, self.high]).all():
            raise InputError("a genome's `low` and `high` must be finite")

    def sample(self, count: int, rng: Rng) -> Array:
        shares = uniforms(rng, count * self.width).reshape(count, self.width)
        return np.asarray(self.low + shares * (self.high - self.low))

    def mutate(self, rows: Array, rng: Rng) -> None:
        _perturb(rows, self.low, self.high, _most_changes(self.width), rng)


class Seed(Genome):
    """Only a seed: each row is itself a random stream. Copy it before drawing from it."""

    dtype = np.uint64
    width = 1

    def sample(self, count: int, rng: Rng) -> Array:
        return integers(rng, 2**32, 2 * count).astype("<u4").view("<u8").reshape(count, 1)

    def mutate(self, rows: Array, rng: Rng) -> None:
        rows[:] = self.sample(len(rows), rng)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        """Seeds have no parts to mix."""


class Joined(Genome):
    """Several genomes side by side, as bytes. A mutation changes one, chosen by `weights`."""

    dtype = np.uint8

    def __init__(self, parts: Sequence[Genome], weights: Sequence[float]) -> None:
        if len(weights) != len(parts) or min(weights, default=-1) < 0 or not sum(weights):
            raise InputError("a joined genome needs a weight >= 0 for each part, and one above 0")
        self.parts = parts
        *sums, total = accumulate(weights)
        self._thresholds = np.array([weight / total for weight in sums])
        ends = [0, *accumulate(part.row_bytes for part in parts)]
        self._columns = [slice(*span) for span in pairwise(ends)]
        self.width = ends[-1]

    def split(self, rows: Array) -> list[Array]:
        """A copy of each part's rows."""
        parts = zip(self.parts, self._columns, strict=True)
        return [rows[:, columns].copy().view(part.dtype) for part, columns in parts]

    def join(self, parts: Sequence[Array]) -> Array:
        return np.concatenate([part.view(np.uint8) for part in parts], axis=1)

    def sample(self, count: int, rng: Rng) -> Array:
        return self.join([part.sample(count, rng) for part in self.parts])

    def mutate(self, rows: Array, rng: Rng) -> None:
        choices = self._thresholds.searchsorted(uniforms(rng, len(rows)))
        for index, part in enumerate(self.parts):
            chosen = (choices == index).nonzero()[0]
            genes = rows[chosen, self._columns[index]].view(part.dtype)
            part.mutate(genes, rng)
            rows[chosen, self._columns[index]] = genes.view(np.uint8)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        ours = self.split(rows)
        for part, genes, theirs in zip(self.parts, ours, self.split(mates), strict=True):
            part.crossover(genes, theirs, rng)
        rows[:] = self.join(ours)

    def fault(self, rows: Array) -> str:
        for index, genes in enumerate(self.split(rows)):
            if fault := self.parts[index].fault(genes):
                return f"in part {index}, {fault}"
        return ""


def _most_changes(width: int) -> int:
    return max(min(width, 4), width // 100)


@kernel(allocates=False)
def _two_point(rows: Array, mates: Array, rng: Rng) -> None:
    count, width = rows.shape
    for i in range(count):
        a, b = below(rng, width + 1), below(rng, width + 1)
        row, mate = rows[i, min(a, b) : max(a, b)], mates[i, min(a, b) : max(a, b)]
        for gene in range(len(row)):
            row[gene] = mate[gene]


@kernel(allocates=False)
def _sample_bits(rows: ByteArray, density: float, rng: Rng) -> None:
    for i in range(rows.shape[0]):
        for gene in range(rows.shape[1]):
            rows[i, gene] = uniform(rng) < density


@kernel(allocates=False)
def _flip(rows: ByteArray, columns: int, most: int, rng: Rng) -> None:
    count, width = rows.shape
    for i in range(count):
        for _ in range(heavy_tailed(rng, most) + below(rng, 2)):
            gene = below(rng, width)
            old = rows[i, gene]
            if columns and below(rng, 2):
                rows[i, (gene + (below(rng, 3) - 1) * columns + below(rng, 3) - 1) % width] = old
            rows[i, gene] = old ^ 1


@kernel(allocates=False)
def _sample_integers(rows: IntArray, low: IntArray, high: IntArray, rng: Rng) -> None:
    for i in range(rows.shape[0]):
        for gene in range(rows.shape[1]):
            rows[i, gene] = low[gene] + below(rng, high[gene] - low[gene] + 1)


@kernel(allocates=False)
def _creep(rows: IntArray, low: IntArray, high: IntArray, most: int, rng: Rng) -> None:
    """Step genes up or down, wrapping round, by anything from 1 to their whole range."""
    for i in range(rows.shape[0]):
        for _ in range(heavy_tailed(rng, most)):
            gene = below(rng, rows.shape[1])
            span = high[gene] - low[gene]
            reach = span
            while reach > 1 and uniform(rng) < 0.75:
                reach //= 2
            step = (1 + below(rng, reach)) * (2 * below(rng, 2) - 1)
            rows[i, gene] = low[gene] + (rows[i, gene] - low[gene] + step) % (span + 1)


@kernel(allocates=False)
def _perturb(rows: FloatArray, low: FloatArray, high: FloatArray, most: int, rng: Rng) -> None:
    """Nudge genes on a scale from a third of their range down to a thousandth."""
    for i in range(rows.shape[0]):
        for _ in range(heavy_tailed(rng, most)):
            gene = below(rng, rows.shape[1])
            deviation = (high[gene] - low[gene]) / (3 << below(rng, 9))
            value = rows[i, gene] + deviation * normal(rng)
            rows[i, gene] = min(max(value, low[gene]), high[gene])
