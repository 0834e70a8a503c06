"""The tiles of a whole level: its rooms pasted, their doors opened, and corridors drawn between.

A tile is a number here, and 0 is none. What the numbers mean is up to the editor.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from ...art.tiles.catalogue import catalogue
from ...core.arrays import BoolArray, ByteArray, IntArray, Point
from ...core.errors import InputError
from ...kinds.dungeon.level import DungeonLevel
from ..editor.drawing import window
from ..editor.examples import near
from .corridors import Example, Style
from .drawn_room import EMPTY, OPEN, OPEN_DOOR, SHUT_DOOR, DrawnRoom
from .placing import Placing
from .structure import FACES, FLOOR, TOP, VOID, parts_of, parts_of_room
from .terrain_set import TerrainSet


class Piece(NamedTuple):
    room: DrawnRoom
    placing: Placing
    layers: Mapping[int, IntArray]
    """The room's tiles after it is turned, by the number of the map's layer."""


class Layers(NamedTuple):
    total: int
    open_doors: Set[int]
    """The layers that show only at the doors that are used."""
    telling: Sequence[int]
    """The layers that tell floor from wall. If floor has no tile in them, empty space has to be
    drawn as wall.
    """


def placings(
    level: DungeonLevel, rooms: Mapping[str, DrawnRoom], grid: Point
) -> Iterator[tuple[int, str, Placing]]:
    """The number, template and placing of each of the level's rooms that has a drawing."""
    for number, room in enumerate(level.rooms):
        if room.template in rooms and room.origin:
            placing = Placing(
                rooms[room.template].size, grid, room.origin, room.transform or "none"
            )
            if placing.turns % 2 and grid[0] != grid[1]:
                cause = "a room cannot be turned, since the tiles are not square"
                raise InputError(cause, place=f"rooms[{number}]")
            yield number, room.template, placing


def painted(
    level: DungeonLevel,
    pieces: Sequence[Piece],
    upright: Sequence[Piece],
    layers: Layers,
    sets: Sequence[TerrainSet] = (),
) -> IntArray:
    """The tiles of the whole level, as [layer, y, x]. Corridors look like the `upright` rooms."""
    style = Style([_example(piece, layers) for piece in upright], sets)
    tiles = np.zeros((layers.total, level.height, level.width), np.int64)
    floor = level.walkable
    kept, drawn_floor = np.zeros((2, *floor.shape), bool)
    parts = np.full(floor.shape, VOID, np.uint8)
    for piece in pieces:
        plan, (left, top) = piece.placing.array(piece.room.plan), piece.placing.origin
        here = window(left, top, plan.shape[1], plan.shape[0])
        height, width = floor[here].shape
        own = window(max(0, -left), max(0, -top), width, height)
        walkable = np.zeros(plan.shape, bool)
        walkable[own] = floor[here]
        for number, layer in _with_doors_opened(piece, plan, walkable, layers.open_doors):
            np.copyto(tiles[number][here], layer[own], where=layer[own] > 0)
        was_floor = np.isin(plan, (OPEN, OPEN_DOOR))
        stays = (plan != EMPTY) & (walkable | ~was_floor)
        own_parts = piece.placing.array(parts_of_room(piece.room.plan, piece.room.wall_height))
        np.copyto(parts[here], np.where(walkable, FLOOR, own_parts)[own], where=stays[own])
        kept[here] |= stays[own]
        drawn_floor[here] |= was_floor[own]

    on_walls = catalogue().furniture["on_walls"].split()
    solid = (g for g, own in level.legend.items() if not own.walkable and own.name not in on_walls)
    furniture = np.isin(level.glyphs, [ord(glyph) for glyph in solid]) & ~kept
    furniture &= style.has_blocks
    new_floor = floor & ~(kept & drawn_floor)
    beside = parts_of(new_floor, furniture, style.wall_height)
    whole = parts_of(floor, furniture, style.wall_height)
    beside_new = near(new_floor | furniture | ((beside >= FACES) & (whole >= FACES) & ~kept))
    where = ~kept & (beside_new | near(floor) | drawn_floor)
    parts[where] = np.where(whole == VOID, TOP, whole)[where]
    if where.any():
        tiles[:, where] = style.draw(parts, where)
    if not style.commonest(FLOOR)[list(layers.telling)].any():
        for number in layers.telling:
            tiles[number][~kept & ~where] = style.commonest(TOP)[number]
    return tiles


def _example(piece: Piece, layers: Layers) -> Example:
    room = piece.room
    tiles = np.zeros((layers.total, *room.plan.shape), np.int64)
    for number in piece.layers.keys() - layers.open_doors:
        tiles[number] = piece.layers[number]
    return Example(room.plan, tiles, room.wall_height, room.is_corridor)


def _with_doors_opened(
    piece: Piece, plan: ByteArray, walkable: BoolArray, open_doors: Set[int]
) -> Iterator[tuple[int, IntArray]]:
    """Where the level has floor and the drawing has wall, each layer gets what it has on most of
    the room's floor. A floor that was drawn beneath the wall stays."""
    opened = walkable & ~np.isin(plan, (OPEN, OPEN_DOOR, EMPTY))
    for number, layer in piece.layers.items():
        if number in open_doors:
            yield number, layer * _by_used_doors(layer > 0, plan, walkable)
            continue
        on_floor, counts = np.unique(layer[plan == OPEN], return_counts=True)
        if 2 * counts[on_floor > 0].sum() > counts.sum():
            on_floor, counts = on_floor[on_floor > 0], counts[on_floor > 0]
            usual = on_floor[counts.argmax()]
            yield number, np.where(opened & ~np.isin(layer, on_floor), usual, layer)
        else:
            yield number, layer * ~opened


def _by_used_doors(drawn: BoolArray, plan: ByteArray, walkable: BoolArray) -> BoolArray:
    """The `drawn` tiles whose nearest door is used."""
    doors, shown = np.argwhere(np.isin(plan, (SHUT_DOOR, OPEN_DOOR))), np.zeros_like(drawn)
    for place in np.argwhere(drawn) if len(doors) else ():
        nearest = doors[((doors - place) ** 2).sum(axis=1).argmin()]
        shown[tuple(place)] = walkable[tuple(nearest)]
    return shown
