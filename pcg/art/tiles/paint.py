"""Painting one tile, as RGBA pixels."""

from __future__ import annotations

import functools
import zlib

import numpy as np
from PIL import Image, ImageColor

from ...core.arrays import ByteArray, IntArray
from .catalogue import Area, Texture, Wall, catalogue, data_file
from .joins import NW, N, W, depth

TILE = 16
Colour = tuple[int, ...]

_OUTLINED = ("creatures", "items", "furniture", "mechanisms")
_FACE = 9
"""How many pixels of a wall's front show, where there is floor below it."""
_LEAST_DETAILED = 6
"""On smaller tiles a wall is one flat colour, so that a maze stays crisp."""


@functools.lru_cache(maxsize=1024)
def rgba(colour: str) -> Colour:
    return tuple(ImageColor.getcolor(colour, "RGBA"))  # type: ignore[arg-type]


def resized(pixels: ByteArray, size: int) -> ByteArray:
    if size == len(pixels):
        return pixels
    method = Image.Resampling.NEAREST if size % TILE == 0 else Image.Resampling.BOX
    return np.asarray(Image.fromarray(pixels).resize((size, size), method))


def over(below: ByteArray, above: ByteArray) -> ByteArray:
    return np.array(Image.alpha_composite(Image.fromarray(below), Image.fromarray(above)))


def sprite(name: str, tint: str = "grey") -> ByteArray:
    file = next(file for file in (*_OUTLINED, "marks") if name in data_file(file))
    palette = {letter: rgba(colour) for letter, colour in catalogue().palette.items()}
    base = np.array(rgba(tint))
    palette |= {".": (0, 0, 0, 0), "2": rgba(tint), "1": (base + 255) // 2}
    palette["3"] = (base * 5 + np.array(palette["k"]) * 3) // 8
    lines = data_file(file)[name].split()
    rows = [row[:-1] + row[-2::-1] if row.endswith("|") else row for row in lines]
    pixels = np.zeros((TILE, TILE, 4), np.uint8)
    width = max(map(len, rows))
    top, left = (TILE - len(rows)) // 2, (TILE - width) // 2
    drawn = [[palette[letter] for letter in row.ljust(width, ".")] for row in rows]
    pixels[top : top + len(rows), left : left + width] = drawn
    if file in _OUTLINED:
        body = np.pad(pixels[..., 3] > 0, 1)
        outline = body[:-2, 1:-1] | body[2:, 1:-1] | body[1:-1, :-2] | body[1:-1, 2:]
        pixels[outline & (pixels[..., 3] == 0)] = palette["k"]
        shadow = np.pad(outline, 1)[:-2, :-2]
        pixels[shadow & (pixels[..., 3] == 0)] = palette["-"]
    return pixels


def turned(name: str, quarters: int) -> ByteArray:
    """A sprite after so many quarter turns clockwise."""
    return np.ascontiguousarray(np.rot90(sprite(name), -quarters))


def lock_for(item: str) -> ByteArray:
    """A door that shows the item which opens it."""
    return over(sprite("item_door"), sprite(item))


def mounted(name: str, side: int) -> ByteArray:
    """A sprite for a wall's front, moved onto the masonry along another side."""
    pixels = sprite(name)
    rows = np.flatnonzero(pixels[..., 3].any(axis=1))
    down = -rows[0] if side == N else (TILE - 1 - rows[0] - rows[-1]) // 2
    across = {N: 0, W: -3}.get(side, 3)
    return np.roll(pixels, (down, across), (0, 1))


@functools.cache
def texture(look: Texture, variant: int = 0) -> ByteArray:
    light = np.zeros((TILE, TILE), int)
    if look.stone:
        (width, height), (y, x) = look.stone, np.indices((TILE, TILE))
        x = (x + y // height * look.stagger) % TILE
        stone = y // height * TILE + x // width
        noise = _noise(look.colour, variant)
        light += noise[stone] % 9 - 4 - (y // height + x // width) % 2 * look.chequer
        light -= (noise[y * TILE + x] < 8) * 7
        light += (y % height == 0) * (look.seam // 3)
        light[(y % height == height - 1) | (x % width == width - 1)] = -look.seam
    pixels = np.empty((TILE, TILE, 4), np.uint8)
    pixels[:] = rgba(look.colour)
    pixels[..., :3] = (pixels[..., :3] + light[..., None]).clip(0, 255)
    if look.marks:
        shift = (0, 0) if look.regular else (5 * variant, 7 * variant)
        pixels = over(pixels, np.roll(sprite(look.marks), shift, (0, 1)))
    return pixels


def _noise(word: str, variant: int) -> IntArray:
    """A number below 256 for each pixel, the same on every machine."""
    seed = zlib.crc32(word.encode(), variant)
    mixed = (np.arange(TILE * TILE) + seed % 9973) ** 2 * 40503 % 65521
    return mixed * mixed % 65521 % 256


def wall(look: Wall, open_sides: int, size: int) -> ByteArray:
    """A band of stone along the open sides, with bare rock behind. It is painted at `size`, not
    scaled to it, so that its edges stay sharp."""
    pixels = np.empty((size, size, 4), np.uint8)
    if size < _LEAST_DETAILED:
        pixels[:] = rgba(look.face.colour if open_sides else look.rock)
        return pixels
    face, band = _FACE * size // TILE, (size + 1) // 2
    radius = look.round * size // TILE
    inside = depth(open_sides, size, south=face, radius=radius)
    pixels[:] = resized(texture(look.top), size)
    pixels[inside == 0] = rgba(look.edge)
    pixels[inside == band] = rgba(look.back)
    pixels[inside > band] = rgba(look.rock)
    pixels[inside < 0] = resized(np.roll(texture(look.face), 1, 0), size)[inside < 0]
    if radius:
        beyond = depth(open_sides, size, radius=radius) < 0
        pixels[beyond] = rgba(catalogue().floors[look.ground].colour)
    return pixels


def area(look: Area, open_sides: int, variant: int = 0) -> ByteArray:
    pixels = texture(look.fill, variant).copy()
    outer = depth(open_sides, TILE, radius=look.round)
    bank = {"south" if look.raised else "north": look.bank.pixels}
    inner = depth(open_sides, TILE, radius=look.round, **bank)
    *kerb, brim = look.rim
    pixels[inner == len(kerb)] = rgba(brim)
    pixels[inner < len(kerb)] = rgba(look.bank.colour)
    for ring, colour in enumerate(kerb):
        pixels[outer == ring] = rgba(colour)
    pixels[outer < 0] = 0
    return pixels


def shadow(walls: int) -> ByteArray:
    """What the walls to the north and west cast on a floor."""
    pixels = np.zeros((TILE, TILE, 4), np.uint8)
    inside = depth(walls & (N | W | NW), TILE, north=1)
    pixels[inside < 3] = rgba(catalogue().palette["-"])
    pixels[inside < 1] = rgba(catalogue().palette["="])
    return pixels


def glow() -> ByteArray:
    """The floor below a torch."""
    y, x = np.indices((TILE, TILE))
    reach = (2 * x - TILE + 1) ** 2 + 3 * y * y
    pixels = np.full((TILE, TILE, 4), rgba("#ffcf66"), np.uint8)
    pixels[..., 3] = 55 * (reach < 110) + 55 * (reach < 260)
    return over(shadow(N), pixels)
