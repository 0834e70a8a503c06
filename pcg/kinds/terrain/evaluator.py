"""From trees to heightmaps: a stack machine whose values are blocks that stay in the cache."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy import float32 as f32

from ...core.arrays import Array, FloatArray, IntArray, Point
from ...core.kernel import kernel
from .expression import BLEND, CARVE, CLIFF, COAST, HIGHER, LOWER, MIX, PEAKS, PRODUCT, Tree
from .noise import ROWS, X, Y, ease, terminal

BLOCK = 512
_CACHE_LINE = 64
TOP = 65_535
"""The sample for the full relief."""
HEADROOM = 0.03
"""Left above and below, for the summits and hollows that a finer grid finds between samples."""
FLAT = 0.01


def evaluate(tree: Tree, size: Point, shape: Point) -> FloatArray:
    """The tree's values as [y, x], on `size` samples that span a map of `shape` samples."""
    longest = max(shape) - 1
    xs, ys = (
        ((np.arange(count) / (count - 1) - 0.5) * ((side - 1) / longest)).astype(f32)
        for count, side in zip(size, shape, strict=True)
    )
    values = np.empty(size[0] * size[1], f32)
    # Vectors that straddle two cache lines are slower to load.
    room = np.empty((ROWS + len(tree) + 1) * BLOCK, f32)
    blocks = room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][: len(room) - BLOCK]
    scratch, stack = np.split(blocks.reshape(-1, BLOCK), [ROWS])
    _evaluate(np.array(tree, np.int64), xs, ys, stack, scratch, values)
    return values.reshape(size[::-1])


def quantised(values: FloatArray, measured: FloatArray) -> Array:
    """16-bit samples, on the scale at which the `measured` values fill the relief."""
    low, span = float(measured.min()), float(np.ptp(measured))
    if span < FLAT:
        return np.full(values.shape, TOP // 2, np.uint16)
    gain = (1 - 2 * HEADROOM) * TOP / span
    samples = values * f32(gain)
    samples += f32(HEADROOM * TOP - low * gain)
    return np.asarray(samples.clip(0, TOP, out=samples).astype(np.uint16))


@kernel(allocates=False)
def _evaluate(
    tree: IntArray,
    columns: FloatArray,
    rows: FloatArray,
    stack: FloatArray,
    scratch: FloatArray,
    out: FloatArray,
) -> None:
    xs, ys, x, y = scratch[X], scratch[Y], 0, 0
    for first in range(0, len(out), BLOCK):
        block = out[first : first + BLOCK]
        filled = 0
        while filled < len(block):  # A row's stretch at a time, so that the copy is vectorised.
            stretch = columns[x : x + len(block) - filled]
            to_x, to_y, row = xs[filled:], ys[filled:], rows[y]
            for i in range(len(stretch)):
                to_x[i], to_y[i] = stretch[i], row
            filled, x = filled + len(stretch), x + len(stretch)
            if x == len(columns):
                x, y = 0, y + 1
        # Prefix order read backwards leaves a primitive's first operand on top of the stack.
        top = -1
        for node in range(len(tree) - 1, -1, -1):
            code, number = tree[node, 0], tree[node, 1]
            if code <= COAST:
                top += 1
                terminal(code, number, tree[node, 2], scratch, stack[top, : len(block)])
            elif code < MIX:
                _shape(code, f32(number), stack[top])
            elif code < BLEND:
                top -= 1
                _combine(code, f32(number) / f32(100), stack[top + 1], stack[top])
            else:
                top -= 2
                a, b, mask = stack[top + 2], stack[top + 1], stack[top]
                for i in range(len(block)):
                    mask[i] = a[i] + (b[i] - a[i]) * _step(mask[i], f32(0.5), f32(2.5))
        for i in range(len(block)):
            block[i] = stack[0, i]


@kernel(allocates=False)
def _shape(code: int, number: Any, a: FloatArray) -> None:
    if code == PEAKS:
        for i in range(len(a)):
            a[i] = min(a[i] * a[i], f32(2))
    elif code == CLIFF:
        for i in range(len(a)):
            a[i] = f32(0.8) * a[i] + f32(0.2) * _step(a[i], number / f32(100), f32(8))
    else:
        for i in range(len(a)):
            tread = np.floor(a[i] * number)
            stepped = (tread + _step(a[i] * number - tread, f32(0.5), f32(2))) / number
            a[i] = f32(0.4) * a[i] + f32(0.6) * stepped


@kernel(allocates=False)
def _combine(code: int, share: Any, a: FloatArray, b: FloatArray) -> None:
    """The result takes the place of `b`."""
    if code == MIX:
        for i in range(len(a)):
            b[i] = a[i] + (b[i] - a[i]) * share
    elif code == PRODUCT:
        for i in range(len(a)):
            b[i] = min(max(a[i] * b[i], f32(-1)), f32(2))
    elif code in (HIGHER, LOWER):
        side = f32(0.5 if code == HIGHER else -0.5)
        for i in range(len(a)):
            gap = a[i] - b[i]
            b[i] = f32(0.5) * (a[i] + b[i]) + side * np.sqrt(gap * gap + f32(0.002))
    elif code == CARVE:
        for i in range(len(a)):
            bank = min(abs(b[i] - f32(0.45)) / share, f32(1))
            b[i] = a[i] * (f32(0.3) + f32(0.7) * ease(bank))


@kernel(allocates=False)
def _step(value: Any, level: Any, sharpness: Any) -> Any:
    """0 well below `level`, and 1 well above it."""
    return ease(min(max((value - level) * sharpness + f32(0.5), f32(0)), f32(1)))
