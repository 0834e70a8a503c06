"""Drawing a grid level with the built-in tileset, or over the game's own art."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...art.tiles import paint
from ...art.tiles.catalogue import catalogue
from ...art.tiles.layers import layers
from ...art.tiles.paint import TILE
from ...art.tiles.sprites import Sprites
from ...art.tiles.tileset import laid_out, pixels
from ...core.arrays import ByteArray, IntArray
from .level import Entity, GridLevel, strokes_of
from .mechanisms import MECHANISM_TYPES

MAX_PIXELS_A_SIDE = 4096
_LANDMARKS = (*MECHANISM_TYPES, "lock", "key", "start", "exit", "checkpoint", "hero")
"""These stay large enough to find on a small picture, and are drawn last, in this order."""
_HALOED = ("key", "start", "exit")
_LEAST_LANDMARK = 10


def draw(level: GridLevel, width: int | None, moves: str | None) -> Image.Image:
    scene = Scene(level, width)
    if moves and level.start:
        kind: Any = level.kind
        lines = scene.lines(kind.path(level, moves), moves)
        pen, thickness = ImageDraw.Draw(scene.terrain), scene.tile // 6 | 1
        if scene.tile >= 2 * (thickness + 2):
            for line in lines:
                pen.line(line, "white", thickness + 2)  # So that it shows on carpets and lava.
        for line in lines:
            pen.line(line, catalogue().route, thickness)
    return scene.frame(level.entities)


class Scene:
    """A level's terrain, drawn once, for any number of frames.

    Tiles are a whole number of pixels: as many as fit `width`, and fewer on a huge map.
    """

    def __init__(self, level: GridLevel, width: int | None = None) -> None:
        most = max(1, MAX_PIXELS_A_SIDE // max(level.width, level.height))
        art = self._art = level.art
        usual = art.tile_size(level) if art and not width else TILE
        self.tile = tile = min(most, max(1, width // level.width) if width else usual)
        own = art.picture(level, tile) if art else None
        self.terrain = own or Image.fromarray(_terrain(level, tile))
        self._sprites = Sprites(level.entities)
        legible = min(TILE, max(_LEAST_LANDMARK, 2 * self.tile), self.terrain.width // 16)
        self._landmark = max(self.tile, legible, self.terrain.width // 100)

    def lines(self, path: IntArray, moves: str) -> list[list[int]]:
        """The pixels that a pen goes through, for each unbroken stretch of a path."""
        return [(s * self.tile + self.tile // 2).ravel().tolist() for s in strokes_of(path, moves)]

    def frame(self, entities: Iterable[Entity], over: Image.Image | None = None) -> Image.Image:
        """A new image of the entities on the terrain, or `over` an altered copy of it."""
        image = (over or self.terrain).copy()
        order = {type: rank for rank, type in enumerate(_LANDMARKS)}
        order["switch"] = -2  # It is set in the floor, and a boss may stand on it.
        for entity in sorted(entities, key=lambda entity: order.get(entity.type, -1)):
            is_the_rooms_own = self._art and "budget" in entity.properties  # As a spawner is.
            if not is_the_rooms_own:
                self._draw(entity, image)
        return image

    def _draw(self, entity: Entity, image: Image.Image) -> None:
        sprite, (width, height) = self._sprites.of(entity), entity.span
        if width * height > 1:
            for down, across in itertools.product(range(height), range(width)):
                corner = (entity.x + across) * self.tile, (entity.y + down) * self.tile
                filler = _image(sprite.filler, self.tile)
                image.paste(filler, corner, filler)
        side = self._landmark if entity.type in _LANDMARKS else self.tile
        x = entity.x * self.tile + (width * self.tile - side) // 2
        y = entity.y * self.tile + (height * self.tile - side) // 2
        if (side > self.tile or self._art) and entity.type in _HALOED:
            rim = side // 6
            disc = x - rim, y - rim, x + side + rim - 1, y + side + rim - 1
            ImageDraw.Draw(image).ellipse(disc, "white", catalogue().palette["k"])
        shown = _image(sprite.tile, side)
        if width * height == 1 or sprite.filler != sprite.tile:
            image.paste(shown, (x, y), shown)
        if sprite.badge:
            pen, font = ImageDraw.Draw(image), ImageFont.load_default(max(9, side // 2))
            place = x + side // 6, y + side
            pen.text(place, str(sprite.badge), "white", font, "ms", stroke_width=1, stroke_fill=0)


@functools.lru_cache(maxsize=256)
def _image(number: int, side: int) -> Image.Image:
    return Image.fromarray(pixels(number, side))


def _terrain(level: GridLevel, size: int) -> ByteArray:
    """Each different stack of tiles is put together once, and then copied to its places."""
    shown = layers(level)
    codes = (shown.terrain.astype(np.int64) << 16 | shown.decor) << 16 | shown.features
    stacks = np.unique(codes)
    numbers = [stacks >> shift & 0xFFFF for shift in (32, 16, 0)]
    strips = [np.concatenate([pixels(n, size) for n in layer.tolist()]) for layer in numbers]
    tiles = functools.reduce(paint.over, strips)[..., :3].copy().reshape(-1, size, size, 3)
    return laid_out(tiles[stacks.searchsorted(codes)])
