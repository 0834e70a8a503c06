"""Drawing a grid level with the built-in tileset."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw

from . import tileset
from .level import GridLevel, path_of
from .tileset import TILE

MAX_PIXELS_A_SIDE = 4096
_LEAST_SPRITE = 10


def draw(level: GridLevel, width: int | None, moves: str | None) -> Image.Image:
    """Tiles are a whole number of pixels: as many as fit `width`, and fewer on a huge map."""
    most = max(1, MAX_PIXELS_A_SIDE // max(level.width, level.height))
    tile = min(most, max(1, width // level.width) if width else TILE)
    numbers = tileset.terrain_numbers(level)
    used = np.flatnonzero(np.bincount(numbers.ravel()))
    atlas = np.zeros((used[-1] + 1, tile, tile, 3), np.uint8)
    for number in used.tolist():
        atlas[number] = _resized(Image.fromarray(tileset.terrain_tile(number)), tile)
    pixels = atlas[numbers].swapaxes(1, 2).reshape(level.height * tile, level.width * tile, 3)
    image = Image.fromarray(pixels)
    if moves and level.start:
        points = path_of(level.start, moves) * tile + tile // 2
        line = points.ravel().tolist()
        ImageDraw.Draw(image).line(line, tileset.colour("route"), max(1, tile // 5) | 1)
    side = max(tile, _LEAST_SPRITE, image.width // 100)
    for entity in level.entities:
        sprite = _resized(Image.fromarray(tileset.sprite(entity.type)), side)
        corner = (entity.x * tile + (tile - side) // 2, entity.y * tile + (tile - side) // 2)
        image.paste(sprite, corner, sprite)
    return image


def _resized(image: Image.Image, side: int) -> Image.Image:
    method = Image.Resampling.NEAREST if side % TILE == 0 else Image.Resampling.BOX
    return image.resize((side, side), method)
