"""Distances and paths on a grid. `walkable` is a bool array [y, x]; points are (x, y).

>>> import numpy as np
>>> walkable = np.array([[c == "." for c in row] for row in ("..#", "#..")])
>>> distance_field(walkable, (0, 0)).tolist()
[[0, 1, -1], [-1, 2, 3]]
>>> find_path(walkable, (0, 0), (2, 1)).tolist()
[[0, 0], [1, 0], [1, 1], [2, 1]]
"""

from __future__ import annotations

import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import ByteArray, IntArray, Point
from ..core.errors import InputError
from .astar import diagonal_path, straight_path
from .flood import distances

__all__ = ["distance_field", "find_path"]

MAX_TILES = 2**30


def distance_field(walkable: ArrayLike, start: Sequence[int]) -> IntArray:
    """The fewest moves from `start` to each tile, and -1 where there is no way."""
    grid = _grid(walkable)
    flat = distances(grid, *_point("start", start, grid))
    return flat.reshape(-1, grid.shape[1] + 2)[1:-1, 1:-1]


def find_path(
    walkable: ArrayLike, start: Sequence[int], goal: Sequence[int], diagonal: bool = False
) -> IntArray | None:
    """A shortest path as (n, 2) points, both ends included, or None if there is no way.

    A diagonal step costs √2, and never cuts the corner of a wall.
    """
    grid = _grid(walkable)
    search = diagonal_path if diagonal else straight_path
    path = search(grid, *_point("start", start, grid), *_point("goal", goal, grid))
    return path if len(path) else None


def _grid(walkable: ArrayLike) -> ByteArray:
    grid = np.ascontiguousarray(walkable, bool)
    if grid.ndim != 2 or (grid.shape[0] + 2) * (grid.shape[1] + 2) > MAX_TILES:
        raise InputError(f"walkable must be 2-D, of under 2**30 tiles; its shape is {grid.shape}")
    return grid.view(np.uint8)


def _point(name: str, point: Sequence[int], grid: ByteArray) -> Point:
    try:
        x, y = map(operator.index, point)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be two whole numbers, (x, y); got {point!r}") from None
    height, width = grid.shape
    if not (0 <= x < width and 0 <= y < height):
        raise InputError(
            f"{name} ({x}, {y}) is outside the {width}x{height} grid", "give it as (x, y)"
        )
    return x, y
