"""Which tiles a level's terrain shows where."""

from __future__ import annotations

import functools
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, IntArray
from ...kinds.grid.level import WALL, GridLevel
from .catalogue import catalogue
from .joins import NW, SHAPE_OF, SHAPES, E, N, S, W, around
from .tileset import LITTER, MOUNTS, SHADOWS, TURNING, VARIANTS, Group, tileset, words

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
    groups = tileset().terrain_groups(level.legend)
    places = {glyph: level.glyphs == ord(glyph) for glyph in groups}

    def showing(*names: str) -> BoolArray:
        found = [places[glyph] for glyph, group in groups.items() if group.name in names]
        return functools.reduce(np.logical_or, found, np.zeros(level.glyphs.shape, bool))

    fittings = showing(*catalogue().furniture["on_walls"].split())
    wall, chance = (level.glyphs == ord(WALL)) | fittings, scatter(level.glyphs.shape)
    open_sides = around(~wall)
    walls = (wall_group(level).first + SHAPE_OF[open_sides]) * wall
    features = np.zeros_like(walls)
    for glyph, group in groups.items():
        here = places[glyph]
        features[here] = group.first
        if group.name in TURNING:
            features += here & _runs_down(wall, here)
    facing = [open_sides[fittings] & side > 0 for side in (S, *MOUNTS)]
    features[fittings] += np.argmax(facing, axis=0).astype(np.uint16)
    decor = _decor(wall, features, chance)
    furniture = (
        showing(*(g.name for g in groups.values() if not g.joined)) & ~wall & ~showing("door")
    )
    for glyph, group in groups.items():
        if group.joined:
            here, look = places[glyph], catalogue().areas[group.name]
            # Furniture stands on a carpet that it is half within, but only well out in a pool.
            beside = around(here)
            amid = np.bitwise_count(beside & (N | E | S | W)) >= (2 if look.walkable else 3)
            beneath = furniture & amid & (np.bitwise_count(beside) > 3) & (not look.raised)
            beneath &= look.walkable | ~level.walkable
            joined = _joined(group, here | beneath | showing(*look.meets), chance)
            features[here], decor[beneath] = joined[here], joined[beneath]
    return Layers(_floors(level) + chance % VARIANTS, walls, decor, features)


def scatter(shape: tuple[int, ...]) -> IntArray:
    """A byte for each tile that looks random, and depends only on its place."""
    y, x = np.ogrid[: shape[0], : shape[1]]
    mixed = x.astype(np.uint32) * 374761393 + y.astype(np.uint32) * 668265263
    mixed = (mixed ^ mixed >> 13) * 1274126177
    return (mixed >> 24).astype(np.uint16)


def _ground(level: GridLevel) -> str | None:
    """The one floor of a level that has it throughout. A level may name it as its `ground`."""
    rooms = getattr(level, "rooms", ())
    for tag, floor in catalogue().rooms.throughout.items():
        if rooms and all(tag in room.tags for room in rooms):
            return floor
    return getattr(level, "ground", None)


def wall_group(level: GridLevel) -> Group:
    ground = _ground(level)
    fitting = (name for name, look in catalogue().walls.items() if look.ground == ground)
    return tileset().groups[next(fitting, "wall")]


def _floors(level: GridLevel) -> IntArray:
    """The first tile of the floor that each place has: rooms differ, and corridors are darker."""
    looks, tiles, ground = catalogue().rooms, tileset(), _ground(level)
    rooms = () if ground else getattr(level, "rooms", ())
    outside = ground or (looks.corridor if rooms else looks.plain[0])
    floors = np.full(level.glyphs.shape, tiles[outside], np.uint16)
    for number, room in enumerate(rooms):
        said = set(words(" ".join([*room.tags, room.template])))
        fitting = (name for name, known in looks.words.items() if said & set(known.split()))
        name = next(fitting, looks.plain[number % len(looks.plain)])
        x, y, width, height = room.bounds
        floors[y + 1 : y + height - 1, x + 1 : x + width - 1] = tiles[name]
    return floors


def _joined(group: Group, inside: BoolArray, chance: IntArray) -> IntArray:
    shapes, variant = SHAPE_OF[around(~inside)], chance % VARIANTS
    return group.first + np.where((shapes == 0) & (variant > 0), len(SHAPES) - 1 + variant, shapes)


def _runs_down(wall: BoolArray, run: BoolArray) -> BoolArray:
    """Where a line of doors or bars, and of the wall that it is set in, goes north to south."""
    beside = around(wall | run)
    down: BoolArray = np.bitwise_count(beside & (N | S)) > np.bitwise_count(beside & (E | W))
    return down


@functools.cache
def _shadows() -> IntArray:
    """The shadow on a tile, by the walls `around` it."""
    casts = (sides & (N | W) or sides & NW for sides in range(256))
    return np.array([cast and tileset()["shadow"] + SHADOWS.index(cast) for cast in casts], "u2")


def _decor(wall: BoolArray, features: IntArray, chance: IntArray) -> IntArray:
    """Only floor with room around it gets any litter, so passages stay clear."""
    tiles, walls = tileset(), around(wall)
    decor = np.where(wall, 0, _shadows()[walls])
    bare = ~wall & (features == 0)
    littered = bare & (walls & (N | W | NW) == 0) & (chance // VARIANTS % _LITTER_ONE_IN == 0)
    decor[littered] = tiles["litter"] + chance[littered] % len(LITTER)
    decor[1:][(features[:-1] == tiles["torch"]) & ~wall[1:]] = tiles["glow"]
    return decor
