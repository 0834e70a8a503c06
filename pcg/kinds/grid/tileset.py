"""The built-in tileset: its tiles as pixels, and which of them each tile of a level shows."""

from __future__ import annotations

import functools
import tomllib
from importlib import resources
from typing import Any

import numpy as np
from PIL import ImageColor

from ...arrays import ByteArray, IntArray
from .level import WALL, GridLevel

TILE = 16
_FACE = 6
"""How many pixels of a wall's front show, where there is floor below it."""

# A wall's tile depends on which of its eight neighbours are open; a floor's, on the walls that
# cast a shadow on it.
N, E, S, W, NE, SE, SW, NW = (1 << bit for bit in range(8))
_OFFSETS = {N: (0, -1), E: (1, 0), S: (0, 1), W: (-1, 0)}
_OFFSETS |= {NE: (1, -1), SE: (1, 1), SW: (-1, 1), NW: (-1, -1)}
_FLOORS = 256


@functools.cache
def _data() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("tileset.toml").read_text("utf-8"))


def colour(name: str) -> tuple[int, ...]:
    return ImageColor.getrgb(_data()["terrain"][name])


@functools.cache
def sprite(name: str) -> ByteArray:
    """RGBA pixels."""
    palette = {k: (*ImageColor.getrgb(v), 255) for k, v in _data()["palette"].items()}
    rows = _data()["sprites"].get(name, _data()["sprites"]["other"]).splitlines()
    return np.array([[palette.get(letter, (0,) * 4) for letter in row] for row in rows], np.uint8)


@functools.cache
def terrain_tile(number: int) -> ByteArray:
    """RGB pixels."""
    return _floor(number - _FLOORS) if number >= _FLOORS else _wall(number)


def terrain_numbers(level: GridLevel) -> IntArray:
    """The number of the terrain tile at each [y, x]."""
    is_open = np.pad(level.glyphs != ord(WALL), 1).astype(np.uint16)
    around = np.zeros((level.height, level.width), np.uint16)
    for bit, (dx, dy) in _OFFSETS.items():
        around += is_open[1 + dy :, 1 + dx :][: level.height, : level.width] * bit
    return np.where(level.walkable, _FLOORS + (~around & (N | W | NW)), around)


def _floor(walls: int) -> ByteArray:
    pixels = np.full((TILE, TILE, 3), colour("floor"), np.uint8)
    pixels[-1] = pixels[:, -1] = colour("floor_seam")
    for side, area in ((N, np.s_[:3]), (W, np.s_[:, :2]), (NW, np.s_[:3, :2])):
        if walls & side:
            pixels[area] = colour("shadow")
    return pixels


def _wall(open_sides: int) -> ByteArray:
    pixels = np.full((TILE, TILE, 3), colour("wall" if open_sides else "rock"), np.uint8)
    low = TILE - _FACE - 1
    edges: dict[int, Any] = {
        N: np.s_[:1],
        E: np.s_[:, -1:],
        S: np.s_[low:],
        W: np.s_[:, :1],
        NE: np.s_[:1, -1:],
        SE: np.s_[low:, -1:],
        SW: np.s_[low:, :1],
        NW: np.s_[:1, :1],
    }
    for side, area in edges.items():
        if open_sides & side:
            pixels[area] = colour("wall_edge")
    if open_sides & S:
        face = pixels[-_FACE:]
        face[:] = colour("wall_face")
        face[2::3] = face[:3, 3::8] = face[3:, 7::8] = colour("mortar")
    return pixels
