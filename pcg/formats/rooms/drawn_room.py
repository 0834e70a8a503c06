"""A room's drawing, as a level file keeps it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np

from ...core.arrays import BoolArray, ByteArray, Point
from ...core.errors import InputError

Editor = Literal["tiled", "ldtk"]

EMPTY, SOLID, OPEN, SHUT_DOOR, OPEN_DOOR = b" #.+-"
"""What a drawing has at a tile. A door is shut if it is drawn solid."""
MAX_WALL_HEIGHT = 8

WallHeight = Annotated[int, msgspec.Meta(ge=1, le=MAX_WALL_HEIGHT)]
_Row = Annotated[str, msgspec.Meta(pattern=r"^[ #.+-]+\Z", max_length=2048)]


class DrawnSpawner(msgspec.Struct):
    """A spawner as an entity, at its tile in the room and before it gets a budget."""

    type: str
    x: Annotated[int, msgspec.Meta(ge=0, le=2048)]
    y: Annotated[int, msgspec.Meta(ge=0, le=2048)]
    properties: dict[str, Any]


class DrawnRoom(msgspec.Struct, omit_defaults=True):
    tiles: Annotated[list[_Row], msgspec.Meta(min_length=1, max_length=2048)]
    map: dict[str, Any]
    """A Tiled map or an LDtk level, as the editor's JSON has it, with plain names for links."""
    wall_height: WallHeight = 1
    is_corridor: bool = False
    """Whether it has the tag `corridor`, and so shows how corridors should look."""
    spawners: list[DrawnSpawner] = []
    """Where a level's entities differ from these, they have been edited."""

    def __post_init__(self) -> None:
        if len({*map(len, self.tiles)}) > 1:
            raise ValueError("its rows differ in length")

    @property
    def size(self) -> Point:
        return len(self.tiles[0]), len(self.tiles)

    @property
    def plan(self) -> ByteArray:
        """Its `tiles` as [y, x]."""
        return np.frombuffer("".join(self.tiles).encode(), np.uint8).reshape(self.size[::-1])


class RoomFile(NamedTuple):
    """A room as it was read."""

    name: str
    place: str
    """The file, and for LDtk the level, as an error names them."""
    editor: Editor
    grid: Point
    """A tile's size in pixels."""
    map: dict[str, Any]
    covered: BoolArray
    """Where it has a tile on any layer."""
    files: Mapping[str, bytes]
    """The contents of the files that it links to, by file name."""
    cannot_turn: str = ""
    """What stops it from being turned, if anything does."""
    cannot_mirror: str = ""
    project: dict[str, Any] | None = None
    """Its LDtk project, without the levels."""


def shows_open_doors(layer_name: str) -> bool:
    return bool(re.match(r"(?i)open[ _-]?doors?(?![a-z])", layer_name.strip()))


def plan_of(solid: BoolArray, covered: BoolArray, doors: Iterable[Point]) -> ByteArray:
    plan = np.where(solid, np.where(covered, SOLID, EMPTY), OPEN).astype(np.uint8)
    for x, y in doors:
        if 0 <= y < len(plan) and 0 <= x < plan.shape[1]:
            plan[y, x] = SHUT_DOOR if solid[y, x] else OPEN_DOOR
    return plan


def wall_height_of(plan: ByteArray) -> int:
    """1, plus the tiles by which the top wall is thicker than the thinnest other wall."""

    def thickness(turns: int) -> int:
        turned = np.rot90(plan, turns)
        columns = turned[:, (turned == OPEN).any(axis=0)]
        rows = np.arange(len(turned))[:, None]
        above_floor = rows < (columns == OPEN).argmax(axis=0)
        counts = (above_floor & (columns != EMPTY)).sum(axis=0)
        return max(1, int(counts.min())) if counts.size else 1

    face = thickness(0) - min(map(thickness, (1, 2, 3)))
    return min(1 + max(0, face), MAX_WALL_HEIGHT)


def require_alike(files: Iterable[RoomFile]) -> None:
    """Refuse rooms that could not lie on one map."""
    first: RoomFile | None = None
    owners: dict[str, tuple[RoomFile, str]] = {}
    for file in files:
        first = first or file
        if file.editor != first.editor:
            cause = f"it and {first.place} were drawn in different editors"
            raise InputError(cause, "use rooms of Tiled or of LDtk", place=file.place)
        if file.grid != first.grid:
            sizes = ("{}x{}".format(*one.grid) for one in (file, first))
            cause = "its tiles are {} pixels, but {} in ".format(*sizes) + first.place
            raise InputError(cause, "draw all rooms on one grid", place=file.place)
        if file.project and first.project and file.project["defs"] != first.project["defs"]:
            cause = f"its layers, entities or tilesets are not those of {first.place}"
            raise InputError(cause, "keep all rooms in one project", place=file.place)
        for name, data in file.files.items():
            owner, spelled = owners.setdefault(name.lower(), (file, name))
            if spelled != name or owner.files[name] != data:
                cause = f"it and {owner.place} use different files that are both named {name}"
                raise InputError(cause, "rename one: both go beside the map", place=file.place)
