"""The terminals of a terrain: fractal gradient noise, over a block of places at a time.

Everything is 32-bit arithmetic without tables or branches, which compiles to vector instructions
and gives the same bits on every processor. The casts stop numba from widening it to 64 bits.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy import float32 as f32
from numpy import uint32 as u32

from ...core.arrays import FloatArray
from ...core.kernel import kernel
from .expression import COAST, HILLS, ISLAND, RIDGES

FINEST = 128.0
"""No octave has more waves than this across the map."""
LACUNARITY = 2.03
X, Y, WARP, U, V, CELL, OCTAVE, WEIGHT = range(ROWS := 8)
"""The rows of a block's scratch space. The caller puts the places in the first two.
Named fields in place of these rows make a terrain take at least a tenth longer."""
HASH_X, HASH_Y, HASH_SEED, SCRAMBLE = 0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F
BEARINGS = np.round([[np.sin(a), -np.cos(a)] for a in np.arange(16) * np.pi / 8], 4).astype(f32)


@kernel(allocates=False)
def terminal(code: int, size: int, seed: int, scratch: FloatArray, out: FloatArray) -> None:
    """`hills`, `ridges`, `island` or `coast`. `size` is its first number."""
    xs, ys = scratch[X], scratch[Y]
    noise, weight, warp = scratch[OCTAVE], scratch[WEIGHT], scratch[WARP]
    for i in range(len(out)):
        out[i], weight[i], warp[i] = 0, 1, 0
    frequency = f32(size if code in (HILLS, RIDGES) else 3) * f32(0.75)
    amplitude, key = f32(1), seed * 16
    while frequency < FINEST:
        _octave(scratch, frequency, key, noise[: len(out)])
        if code == RIDGES:
            # Each octave is weighted by the one before: crests are rugged, and valleys smooth.
            for i in range(len(out)):
                crest = max(f32(1) - f32(1.5) * abs(noise[i]), f32(0))
                crest = crest * crest * weight[i]
                out[i] += amplitude * crest
                weight[i] = min(f32(1.5) * crest, f32(1))
        else:
            for i in range(len(out)):
                out[i] += amplitude * noise[i] * weight[i]
                weight[i] = min(max(f32(0.8) + out[i], f32(0.4)), f32(1.2))
        for i in range(len(out)):
            warp[i] += noise[i] * amplitude * f32(0.05)
        frequency, amplitude, key = frequency * f32(LACUNARITY), amplitude * f32(0.48), key + 1

    east, south = BEARINGS[size % 16, 0], BEARINGS[size % 16, 1]
    reach = f32(10_000) / f32(max(size * size, 1))
    if code == RIDGES:
        for i in range(len(out)):
            out[i] = f32(0.1) + f32(0.46) * out[i]
    elif code == ISLAND:
        for i in range(len(out)):
            dome = f32(1) / (f32(1) + reach * (xs[i] * xs[i] + ys[i] * ys[i]))
            out[i] = dome * dome * (f32(0.8) + f32(0.3) * out[i]) + f32(0.2) * out[i]
    elif code == COAST:
        for i in range(len(out)):
            out[i] = f32(0.5) - f32(0.5) * (east * xs[i] + south * ys[i]) + f32(0.3) * out[i]
    else:
        for i in range(len(out)):
            out[i] = f32(0.45) + f32(0.55) * out[i]


@kernel(allocates=False)
def _octave(scratch: FloatArray, frequency: Any, key: int, out: FloatArray) -> None:
    """Gradient noise from about -0.7 to 0.7, on a lattice that `key` turns, shifts and seeds."""
    xs, ys, warp = scratch[X], scratch[Y], scratch[WARP]
    us, vs, cells = scratch[U], scratch[V], scratch[CELL].view(u32)
    turn = key * 7 // 3 % 16
    sine, cosine = frequency * BEARINGS[turn, 0], frequency * BEARINGS[turn, 1]
    # The shift also keeps coordinates positive, so that truncation finds their cell.
    shift_u = f32(2) * frequency + f32(key % 89) / f32(89)
    shift_v = f32(2) * frequency + f32(key % 97) / f32(97)
    seed = u32(key * HASH_SEED)
    for i in range(len(out)):
        x, y = xs[i] + warp[i], ys[i] - warp[i]
        u, v = cosine * x - sine * y + shift_u, sine * x + cosine * y + shift_v
        column, row = np.int32(u), np.int32(v)
        us[i], vs[i] = u - f32(column), v - f32(row)
        cells[i] = u32(column * np.int32(HASH_X)) + u32(row * np.int32(HASH_Y)) + seed
    # As one loop, the chain of dependent steps is too long for the processor to overlap them.
    for i in range(len(out)):
        u, v, cell = us[i], vs[i], cells[i]
        a = _corner(cell, u, v)
        b = _corner(u32(cell + u32(HASH_X)), u - f32(1), v)
        c = _corner(u32(cell + u32(HASH_Y)), u, v - f32(1))
        d = _corner(u32(cell + u32(HASH_X) + u32(HASH_Y)), u - f32(1), v - f32(1))
        across, down = ease(u), ease(v)
        top, bottom = a + across * (b - a), c + across * (d - c)
        out[i] = (top + down * (bottom - top)) * f32(1.3 / 2**31)


@kernel(allocates=False)
def _corner(cell: Any, u: Any, v: Any) -> Any:
    """The slope that is hashed from a lattice point, at the offset (u, v) from it."""
    bits = u32(u32(cell ^ u32(cell >> u32(15))) * u32(SCRAMBLE))
    return f32(np.int32(bits)) * u + f32(np.int32(bits << u32(12))) * v


@kernel(allocates=False)
def ease(t: Any) -> Any:
    """An S-curve from (0, 0) to (1, 1)."""
    return t * t * (f32(3) - f32(2) * t)
