"""Edits that pass `check` but spoil a level, such as a hole in the wall beside a lock."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from ...core.arrays import BoolArray, IntArray
from ...kinds.grid.level import GridLevel

_BARRIERS = ("lock", "gate", "one_way", "secret")


class SideEffects:
    def __init__(self, original: GridLevel) -> None:
        self._walls = ~original.walkable
        self._blemishes = _blemishes(original)
        self._locks, self._jambs = np.zeros((2, *self._walls.shape), bool)
        for lock in (entity for entity in original.entities if entity.role in _BARRIERS):
            (x, y), (width, height) = lock.at, lock.span
            right, bottom = x + width, y + height
            self._locks[y:bottom, x:right] = True
            self._jambs[max(y - 1, 0) : bottom + 1, x:right] = True
            self._jambs[y:bottom, max(x - 1, 0) : right + 1] = True

    @cached_property
    def _before(self) -> tuple[IntArray, IntArray]:
        """The original's regions, with its locks shut and with them open."""
        return _regions(~self._walls & ~self._locks), _regions(~self._walls)

    def is_in(self, level: GridLevel) -> bool:
        """Whether an edit of the original has a way round a lock, or another new blemish."""
        dug = level.walkable & self._walls
        if self._locks.any() and dug.any() and ((dug & self._jambs).any() or self._joins(level)):
            return True
        return _blemishes(level) > self._blemishes

    def _joins(self, level: GridLevel) -> bool:
        """Whether two regions that only locks parted are now one."""
        now = _regions(level.walkable & ~self._locks)
        kept = (now > 0) & ~self._walls
        shut, open = (np.unique(now[kept] << 32 | was[kept]) for was in self._before)
        return len(shut) > len(open)


def _blemishes(level: GridLevel) -> int:
    """How much it breaks of what only generated levels promise."""
    kind: Any = level.kind
    return len(kind.verify(kind.finish(level), generated=True)) - len(kind.verify_draft(level))


def _regions(floor: BoolArray) -> IntArray:
    """A number from 1 for each connected region."""
    from scipy.ndimage import label

    return np.asarray(label(floor)[0], np.int64)
