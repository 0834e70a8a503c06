"""The level type that mazes and dungeons share."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ...core.arrays import BoolArray, ByteArray, IntArray, Point
from ...core.level import Level
from ...grid.directions import LETTERS, STEPS, offsets
from .mechanisms import MECHANISM_TYPES, role_of

WALL, FLOOR = "#", "."
WIDE_TYPES = ("lock", *MECHANISM_TYPES)
"""The entities that are built into the map, and may have a `width` and a `height`."""
_GLYPHS = np.array([ord(WALL), ord(FLOOR)], np.uint8)


@dataclass(frozen=True)
class Entity:
    type: str
    x: int
    y: int
    properties: Mapping[str, Any] = field(default_factory=dict)
    """Every other key of the entity in a level file, such as a key's `color`."""

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def role(self) -> str:
        """Its type as the rules see it: a portal that leads nowhere, say, is "inert"."""
        return role_of(self.type, self.properties)

    @property
    def span(self) -> Point:
        """The tiles across and down that it covers. Only `WIDE_TYPES` cover more than one."""
        if self.role in WIDE_TYPES:
            width, height = self.properties.get("width", 1), self.properties.get("height", 1)
            if isinstance(width, int) and isinstance(height, int) and min(width, height) > 0:
                return width, height
        return 1, 1


@dataclass(frozen=True)
class Terrain:
    """What a glyph other than wall and floor stands for."""

    name: str
    walkable: bool


@dataclass(eq=False, kw_only=True)
class GridLevel(Level):
    """Treat it as immutable: `dataclasses.replace` makes a changed copy."""

    tiles: tuple[str, ...]
    """A string for each row, from the top."""
    entities: tuple[Entity, ...]
    legend: Mapping[str, Terrain] = field(default_factory=dict)
    solution: str | None = None
    """Moves, each U, D, L or R, that win."""

    @property
    def width(self) -> int:
        return len(self.tiles[0])

    @property
    def height(self) -> int:
        return len(self.tiles)

    @cached_property
    def glyphs(self) -> IntArray:
        """The code point of each tile, as [y, x]."""
        codes = np.frombuffer("".join(self.tiles).encode("utf-32-le"), "<u4")
        return codes.reshape(self.height, self.width)

    @cached_property
    def walkable(self) -> BoolArray:
        """As [y, x]."""
        walkable: BoolArray = self.glyphs == ord(FLOOR)
        for glyph, terrain in self.legend.items():
            if terrain.walkable:
                walkable |= self.glyphs == ord(glyph)
        return walkable

    def floor_bits(self, width: int) -> int:
        """`walkable` as one number, in rows of `width` bits: the quickest form to compare."""
        if width not in self._floor_bits:
            rows = np.zeros((self.height, width), bool)
            rows[:, : self.width] = self.walkable
            packed = np.packbits(rows, bitorder="little").tobytes()
            self._floor_bits[width] = int.from_bytes(packed, "little")
        return self._floor_bits[width]

    @cached_property
    def _floor_bits(self) -> dict[int, int]:
        return {}

    def find(self, type: str) -> list[Entity]:
        return [entity for entity in self.entities if entity.type == type]

    def with_role(self, *roles: str) -> list[Entity]:
        return [entity for entity in self.entities if entity.type in roles and entity.role in roles]

    @property
    def start(self) -> Point | None:
        return next((entity.at for entity in self.entities if entity.type == "start"), None)

    @property
    def exit(self) -> Point | None:
        return next((entity.at for entity in self.entities if entity.type == "exit"), None)


def rows_of(glyphs: ByteArray) -> tuple[str, ...]:
    """`tiles` from a [y, x] array of ASCII codes."""
    text, width = glyphs.tobytes().decode("ascii"), glyphs.shape[1]
    return tuple([text[at : at + width] for at in range(0, len(text), width)])


def rows_of_floor(floor: ByteArray) -> tuple[str, ...]:
    """`tiles` from a [y, x] array that is 1 on floor and 0 on wall."""
    return rows_of(_GLYPHS.take(floor))


_STEPS = np.zeros((256, 2), np.int64)  # By a letter's code.
_LETTERS = np.zeros(5, np.uint8)  # By dx + 2 dy, which is -2, -1, 1 or 2.
_STEPS[list(LETTERS.encode())], _LETTERS[offsets(2)] = STEPS, list(LETTERS.encode())


def moves_along(path: IntArray) -> str:
    """The moves that follow (n, 2) points."""
    places = path[:, 0] + 2 * path[:, 1]
    return str(_LETTERS[places[1:] - places[:-1]].tobytes().decode("ascii"))


def path_of(start: Point, moves: str) -> IntArray:
    """The (n, 2) points that moves visit, `start` included."""
    steps = _STEPS.take(np.frombuffer(b" " + moves.encode("ascii"), np.uint8), axis=0)
    steps[0] = start
    return steps.cumsum(axis=0)


def strokes_of(path: IntArray, moves: str) -> list[IntArray]:
    """The lines that draw a path. One ends wherever a move took the hero somewhere else."""
    aimed_at = path[:-1] + np.diff(path_of((0, 0), moves), axis=0)
    jumps = np.flatnonzero((aimed_at != path[1:]).any(axis=1))
    *broken, last = np.split(path, jumps + 1)
    return [*(np.vstack([s, aimed_at[n]]) for s, n in zip(broken, jumps, strict=True)), last]
