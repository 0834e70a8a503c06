"""Tiles that join up: the 47 shapes that a tile's eight neighbours can call for."""

from __future__ import annotations

import numpy as np

from ...core.arrays import BoolArray, ByteArray, IntArray

N, NE, E, SE, S, SW, W, NW = BITS = [1 << bit for bit in range(8)]
"""Clockwise from the top, which is also the order of a Wang tile's colours in Tiled."""
OFFSETS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
_CORNERS = {NE: (N, E), SE: (S, E), SW: (S, W), NW: (N, W)}
_FAR = 99


def matters(neighbour: int, open_sides: int) -> bool:
    """A corner beside an open side looks the same whether or not it is open itself."""
    return not open_sides & sum(_CORNERS.get(neighbour, ()))


def _filled(sides: int) -> int:
    return sides | sum(bit for bit in BITS if not matters(bit, sides))


SHAPES = sorted({_filled(sides) for sides in range(256)})
SHAPE_OF = np.array([SHAPES.index(_filled(sides)) for sides in range(256)], np.uint16)


def around(marked: BoolArray) -> ByteArray:
    """For each tile, the bits of its neighbours that are marked. None beyond the map is."""
    height, width = marked.shape
    padded = np.zeros((height + 2, width + 2), np.uint8)
    padded[1:-1, 1:-1] = marked
    bits = np.zeros((height, width), np.uint8)
    for bit, (dx, dy) in zip(BITS, OFFSETS, strict=True):
        bits |= padded[1 + dy :, 1 + dx :][:height, :width] * np.uint8(bit)
    return bits


def depth(
    open_sides: int, size: int, *, radius: int = 0, north: int = 0, south: int = 0
) -> IntArray:
    """How far each pixel of a tile lies inside its shape: 0 on the edge, and less outside.

    `north` and `south` move those edges inwards, and `radius` rounds the outer corners.
    """
    y, x = np.indices((size, size))
    gap = {N: y - north, E: size - 1 - x, S: size - 1 - y - south, W: x}
    depths = [np.full((size, size), _FAR), *(gap[side] for side in gap if open_sides & side)]
    for corner, sides in _CORNERS.items():
        a, b = (gap[side] for side in sides)
        if open_sides & corner:
            depths.append(np.maximum(a, b))
        if radius and open_sides & sum(sides) == sum(sides):
            curve = radius - np.sqrt((radius - a) ** 2 + (radius - b) ** 2).round().astype(int)
            depths.append(np.where((a < radius) & (b < radius), curve, _FAR))
    deepest: IntArray = np.min(depths, axis=0)
    return deepest
