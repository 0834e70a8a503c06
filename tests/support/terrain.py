"""Terrain's primitives over NumPy arrays, for deap.gp: the evaluator's reference, and its peer."""

import numpy as np
from deap import gp

from pcg.kinds.terrain.expression import PRIMITIVES
from pcg.kinds.terrain.noise import (
    BEARINGS,
    FINEST,
    HASH_SEED,
    HASH_X,
    HASH_Y,
    LACUNARITY,
    SCRAMBLE,
)

f32, u32 = np.float32, np.uint32


def ease(t):
    return t * t * (3 - 2 * t)


def step(value, level, sharpness):
    return ease(((value - level) * sharpness + 0.5).clip(0, 1))


def corner(cell, u, v):
    bits = (cell ^ cell >> 15) * u32(SCRAMBLE)
    return bits.view(np.int32).astype(f32) * u + (bits << 12).view(np.int32).astype(f32) * v


def octave(x, y, frequency, key):
    sine, cosine = frequency * BEARINGS[key * 7 // 3 % 16]
    u = cosine * x - sine * y + (2 * frequency + f32(key % 89) / 89)
    v = sine * x + cosine * y + (2 * frequency + f32(key % 97) / 97)
    column, row = np.floor(u), np.floor(v)
    u -= column
    v -= row
    cell = column.astype(np.int32).view(u32) * HASH_X + row.astype(np.int32).view(u32) * HASH_Y
    cell += key * HASH_SEED % 2**32
    right, below, u1, v1 = cell + HASH_X, cell + HASH_Y, u - 1, v - 1
    a, b = corner(cell, u, v), corner(right, u1, v)
    c, d = corner(below, u, v1), corner(right + HASH_Y, u1, v1)
    across = ease(u)
    top, bottom = a + across * (b - a), c + across * (d - c)
    return (top + ease(v) * (bottom - top)) * f32(1.3 / 2**31)


def primitives(side):
    x, y = np.meshgrid(*[np.linspace(-0.5, 0.5, side).astype(f32)] * 2)

    def fractal(waves, seed, ridged=False):
        total, weight, warp = np.zeros_like(x), f32(1), f32(0)
        frequency, amplitude, key = f32(0.75 * waves), f32(1), seed * 16
        while frequency < FINEST:
            noise = octave(x + warp, y - warp, frequency, key)
            part = np.maximum(1 - 1.5 * abs(noise), 0) ** 2 * weight if ridged else noise * weight
            total += amplitude * part
            weight = np.minimum(1.5 * part, 1) if ridged else (0.8 + total).clip(0.4, 1.2)
            warp = warp + noise * (amplitude * 0.05)
            frequency, amplitude, key = frequency * LACUNARITY, amplitude * 0.48, key + 1
        return total

    def island(radius, seed):
        noise, dome = fractal(3, seed), 1 / (1 + (x * x + y * y) * (100 / radius) ** 2)
        return dome * dome * (0.8 + 0.3 * noise) + 0.2 * noise

    def coast(bearing, seed):
        east, south = BEARINGS[bearing]
        return 0.5 - 0.5 * (east * x + south * y) + 0.3 * fractal(3, seed)

    def terraces(a, steps):
        tread = np.floor(a * steps)
        return 0.4 * a + 0.6 * (tread + step(a * steps - tread, 0.5, 2)) / steps

    return {
        "hills": lambda waves, seed: 0.45 + 0.55 * fractal(waves, seed),
        "ridges": lambda waves, seed: 0.1 + 0.46 * fractal(waves, seed, ridged=True),
        "island": island,
        "coast": coast,
        "peaks": lambda a: np.minimum(a * a, 2),
        "cliff": lambda a, level: 0.8 * a + 0.2 * step(a, level / 100, 8),
        "terraces": terraces,
        "mix": lambda a, b, percent: a + (b - a) * (percent / 100),
        "product": lambda a, b: (a * b).clip(-1, 2),
        "higher": lambda a, b: (a + b + np.sqrt((a - b) ** 2 + 0.002)) / 2,
        "lower": lambda a, b: (a + b - np.sqrt((a - b) ** 2 + 0.002)) / 2,
        "carve": lambda a, b, w: a * (0.3 + 0.7 * ease(np.minimum(abs(b - 0.45) * (100 / w), 1))),
        "blend": lambda a, b, mask: a + (b - a) * step(mask, 0.5, 2.5),
    }


def primitive_set(side):
    """With it, `gp.compile` of a terrain's expression gives its values on a square grid."""
    functions, found = primitives(side), gp.PrimitiveSet("terrain", 0)
    for name, operands, numbers in PRIMITIVES:
        found.addPrimitive(functions[name], operands + len(numbers), name)
    return found
