"""Edits that pass `check` but spoil a level, such as a hole in the wall beside a lock."""

from __future__ import annotations

import numpy as np

from ..arrays import BoolArray
from ..grid import distance_field
from ..kinds.grid.level import GridLevel


class Spoiling:
    def __init__(self, original: GridLevel) -> None:
        self._walls = ~original.walkable
        self._blemishes = _blemishes(original)
        self._locks, self._jambs = np.zeros((2, *self._walls.shape), bool)
        for lock in original.find("lock"):
            (x, y), sides = lock.at, lock.properties
            right, bottom = x + sides.get("width", 1), y + sides.get("height", 1)
            self._locks[y:bottom, x:right] = True
            self._jambs[max(y - 1, 0) : bottom + 1, x:right] = True
            self._jambs[y:bottom, max(x - 1, 0) : right + 1] = True
        self._zones: list[tuple[BoolArray, BoolArray]] = []
        """Each area that a lock opens on, and the floor that only locks part it from."""
        left = original.walkable & ~self._locks
        while (seeds := self._jambs & left).any():
            zone = _region(left, seeds)
            self._zones.append((zone, _region(original.walkable, zone) & ~zone))
            left &= ~zone

    def is_in(self, level: GridLevel) -> bool:
        """Whether an edit of the original has a way round a lock, or another new blemish."""
        dug, floor = level.walkable & self._walls, level.walkable & ~self._locks
        if dug.any() and (
            (dug & self._jambs).any()
            or any((_region(floor, zone) & beyond).any() for zone, beyond in self._zones)
        ):
            return True
        return _blemishes(level) > self._blemishes


def _blemishes(level: GridLevel) -> int:
    """How much it breaks of what only generated levels promise."""
    kind = level.kind
    return len(kind.verify(kind.finish(level), generated=True)) - len(kind.verify(level))


def _region(floor: BoolArray, seeds: BoolArray) -> BoolArray:
    """The floor that is connected to the first of the `seeds` on it."""
    y, x = divmod(int((seeds & floor).argmax()), floor.shape[1])
    return distance_field(floor, (x, y)) >= 0
