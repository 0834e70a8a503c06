"""Which tiles a level's terrain shows where."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ....arrays import BoolArray, IntArray
from ..level import WALL, GridLevel
from .catalogue import catalogue
from .joins import NW, SHAPE_OF, SHAPES, E, N, S, W, around
from .tileset import LITTER, SHADOWS, VARIANTS, Group, tileset, words

_LITTER_ONE_IN = 14


class Layers(NamedTuple):
    """Tile numbers as [y, x], from the lowest layer up."""

    floors: IntArray
    """Everywhere, beneath walls too."""
    walls: IntArray
    decor: IntArray
    """Shadows, litter, and the grass or carpet beneath furniture."""
    features: IntArray
    """The terrain of the level's legend: pools, carpets, furniture."""

    @property
    def terrain(self) -> IntArray:
        return np.where(self.walls, self.walls, self.floors)


def layers(level: GridLevel) -> Layers:
    tiles = tileset()
    groups = tiles.terrain_groups(level.legend)
    places = {glyph: level.glyphs == ord(glyph) for glyph in groups}

    def showing(*names: str) -> BoolArray:
        found = [places[glyph] for glyph, group in groups.items() if group.name in names]
        return np.any([np.zeros(level.glyphs.shape, bool), *found], axis=0)  # type: ignore[no-any-return]

    wall = (level.glyphs == ord(WALL)) | showing(*catalogue().furniture["on_walls"].split())
    chance = scatter(wall.shape)
    walls = (tiles["wall"] + SHAPE_OF[around(~wall)]) * wall
    features = np.zeros_like(walls)
    for glyph, group in groups.items():
        features[places[glyph]] = group.first
    doors = showing("door")
    features += doors & _runs_down(wall | doors)
    decor = _decor(wall, features, chance)
    furniture = showing(*(group.name for group in groups.values() if not group.joined))
    for glyph, group in groups.items():
        if group.joined:
            here, look = places[glyph], catalogue().areas[group.name]
            beneath = furniture & ~wall & ~doors & _amid(here) & look.walkable
            joined = _joined(group, here | beneath | showing(*look.meets), chance)
            features[here], decor[beneath] = joined[here], joined[beneath]
    return Layers(_floors(level) + chance % VARIANTS, walls, decor, features)


def scatter(shape: tuple[int, ...]) -> IntArray:
    """A byte for each tile that looks random, and depends only on its place."""
    y, x = np.ogrid[: shape[0], : shape[1]]
    mixed = x.astype(np.uint32) * 374761393 + y.astype(np.uint32) * 668265263
    mixed = (mixed ^ mixed >> 13) * 1274126177
    return (mixed >> 24).astype(np.uint16)


def _floors(level: GridLevel) -> IntArray:
    """The first tile of the floor that each place has: rooms differ, and corridors are darker.

    A level may name one of the tileset's floors as its `ground`.
    """
    looks, tiles = catalogue().rooms, tileset()
    rooms = getattr(level, "rooms", ())
    ground = getattr(level, "ground", looks.corridor if rooms else looks.plain[0])
    floors = np.full(level.glyphs.shape, tiles[ground], np.uint16)
    for number, room in enumerate(rooms):
        said = set(words(" ".join([*room.tags, room.template])))
        fitting = (name for name, known in looks.words.items() if said & set(known.split()))
        name = next(fitting, looks.plain[number % len(looks.plain)])
        x, y, width, height = room.bounds
        floors[y : y + height, x : x + width] = tiles[name]
    return floors


def _joined(group: Group, inside: BoolArray, chance: IntArray) -> IntArray:
    shapes, variant = SHAPE_OF[around(~inside)], chance % VARIANTS
    return group.first + np.where((shapes == 0) & (variant > 0), len(SHAPES) - 1 + variant, shapes)


def _amid(area: BoolArray) -> BoolArray:
    """Where furniture stands on an area, rather than beside it."""
    beside = around(area)
    amid: BoolArray = (np.bitwise_count(beside & (N | E | S | W)) > 1) & (
        np.bitwise_count(beside) > 3
    )
    return amid


def _runs_down(wall: BoolArray) -> BoolArray:
    """Where a wall runs from north to south."""
    beside = around(wall)
    down: BoolArray = (beside & (N | S) == N | S) & (beside & (E | W) != E | W)
    return down


def _decor(wall: BoolArray, features: IntArray, chance: IntArray) -> IntArray:
    """Only floor with room around it gets any litter, so passages stay clear."""
    tiles, walls = tileset(), around(wall)
    shadows = np.zeros(256, np.uint16)
    for sides in range(256):
        if cast := sides & (N | W) or sides & NW:
            shadows[sides] = tiles["shadow"] + SHADOWS.index(cast)
    decor = np.where(wall, 0, shadows[walls])
    bare = ~wall & (features == 0)
    littered = bare & (walls & (N | W | NW) == 0) & (chance // VARIANTS % _LITTER_ONE_IN == 0)
    decor[littered] = tiles["litter"] + chance[littered] % len(LITTER)
    decor[1:][(features[:-1] == tiles["torch"]) & ~wall[1:]] = tiles["glow"]
    return decor
