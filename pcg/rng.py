"""Random numbers that are the same on every machine, in Python and in kernels.

A stream is a one-element array that holds SplitMix64's state. Nothing here touches `random` or
`numpy.random`'s global state, nor calls the C library's transcendental functions.
"""

from __future__ import annotations

import hashlib
from typing import Any, TypeAlias

import numpy as np

from .core.arrays import Array, FloatArray, IntArray
from .core.kernel import kernel

Rng: TypeAlias = Array

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


def stream(*parts: int | str | bytes) -> Rng:
    """A new stream, seeded by all of `parts` together."""
    digest = hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()
    return np.array([int.from_bytes(digest, "little")], np.uint64)


def numpy_generator(rng: Rng) -> np.random.Generator:
    """A NumPy generator seeded from the stream, for libraries and plain-Python plug-ins."""
    return np.random.default_rng(bits(rng))


@kernel(allocates=False)
def bits(rng: Rng) -> Any:
    """64 random bits, unsigned."""
    rng[0] += _GOLDEN_GAMMA
    z = rng[0]
    z = (z ^ (z >> np.uint64(30))) * _MIX_1
    z = (z ^ (z >> np.uint64(27))) * _MIX_2
    return z ^ (z >> np.uint64(31))


@kernel(allocates=False)
def below(rng: Rng, bound: int) -> Any:
    """A whole number in [0, bound), for a bound up to 2**32."""
    return np.int64(((bits(rng) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))


@kernel(allocates=False)
def uniform(rng: Rng) -> Any:
    """A real number in [0, 1)."""
    return np.int64(bits(rng) >> np.uint64(11)) * 2.0**-53


@kernel(allocates=False)
def normal(rng: Rng) -> Any:
    """A bell-shaped number with mean 0 and deviation 1: a sum of four uniform ones."""
    return (uniform(rng) + uniform(rng) + uniform(rng) + uniform(rng) - 2.0) * 1.7320508075688772


@kernel(allocates=False)
def heavy_tailed(rng: Rng, most: int) -> Any:
    """A count in [1, most] that is at least k with chance about 1/k: so mostly small."""
    return int(1.0 / (1.0 - uniform(rng) * most / (most + 1.0)))


@kernel(allocates=False)
def fill_below(rng: Rng, bound: int, out: IntArray) -> None:
    for i in range(len(out)):
        out[i] = below(rng, bound)


@kernel(allocates=False)
def fill_uniform(rng: Rng, out: FloatArray) -> None:
    for i in range(len(out)):
        out[i] = uniform(rng)


def integers(rng: Rng, bound: int, count: int) -> IntArray:
    """`count` whole numbers in [0, bound)."""
    out = np.empty(count, np.int64)
    fill_below(rng, bound, out)
    return out


def uniforms(rng: Rng, count: int) -> FloatArray:
    """`count` real numbers in [0, 1)."""
    out = np.empty(count)
    fill_uniform(rng, out)
    return out
