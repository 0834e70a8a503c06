"""The four directions, numbered clockwise from the right. x grows rightwards and y downwards.

>>> LETTERS[opposite(DOWN)], int(DX[LEFT]), int(DY[LEFT])
('U', -1, 0)
>>> offsets(10).tolist()
[1, 10, -1, -10]
"""

from __future__ import annotations

import numpy as np

from ..core.arrays import ByteArray, IntArray
from ..core.kernel import kernel

RIGHT, DOWN, LEFT, UP = range(4)
LETTERS = "RDLU"
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
"""The (dx, dy) of each direction. Kernels index `DX` and `DY`."""
DX, DY = (np.array(axis) for axis in zip(*STEPS, strict=True))
AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
"""The eight neighbours of a tile, also clockwise from the right."""
HORIZONTAL_FIRST = (RIGHT, LEFT, DOWN, UP)
CLOCKWISE_FROM_UP = (UP, RIGHT, DOWN, LEFT)
"""Two orders in which to try the directions, where the first one tried wins a tie. Changing
either would change the levels of every seed."""

_NUMBERS = bytes(range(4))
_TO_NUMBERS = bytes.maketrans(LETTERS.encode(), _NUMBERS)
_TO_LETTERS = bytes.maketrans(_NUMBERS, LETTERS.encode())


@kernel(allocates=False)
def offset(direction: int, stride: int) -> int:
    """What one step adds to an index into a flat grid whose rows are `stride` long."""
    return int(DX[direction] + DY[direction] * stride)


def offsets(stride: int) -> IntArray:
    """The `offset` of each direction, for code that is not compiled."""
    return np.array([1, stride, -1, -stride])


@kernel(allocates=False)
def opposite(direction: int) -> int:
    return direction ^ 2


def to_letters(directions: ByteArray) -> str:
    return directions.astype(np.uint8, copy=False).tobytes().translate(_TO_LETTERS).decode()


def from_letters(moves: str) -> ByteArray:
    """Each of `moves` must be one of `LETTERS`."""
    return np.frombuffer(bytearray(moves.encode().translate(_TO_NUMBERS)), np.uint8)
