"""A terrain from above, coloured by height and steepness, under a low sun."""

from __future__ import annotations

import numpy as np
from PIL import Image

from ...core.arrays import FloatArray
from .level import TerrainLevel

_WIDTH, _MOST_PIXELS = 512, 2048
SEA = (56, 134, 172)
_DEPTHS = {0: (104, 180, 190), 0.15: SEA, 1: (24, 68, 122)}
_LAND = {
    0: (222, 208, 160),
    0.012: (206, 200, 144),
    0.03: (132, 170, 92),
    0.2: (92, 142, 72),
    0.42: (112, 136, 76),
    0.62: (150, 140, 104),
    0.76: (150, 140, 130),
    0.86: (246, 248, 252),
}
_ROCK = (138, 122, 106)
_OUTLINE = (232, 67, 12)
_SUN = 0.55
"""How far it climbs for each metre towards it. It stands in the north-west."""


def ground_colours(level: TerrainLevel, metres: FloatArray, spacing: float) -> FloatArray:
    """The ground's own colour, unlit: RGB from 0 to 255, as [y, x]."""
    landscape, sea = level.landscape, level.landscape.sea
    land = _ramp(_LAND, (metres - sea) / (landscape.relief - sea))
    south, east = np.gradient(metres, spacing)
    steep = np.sqrt(south * south + east * east) / landscape.max_grade
    bare = np.clip((steep - 0.85) * 1.2, 0, 0.85) * np.clip(4.2 - land[..., 2] / 60, 0.3, 1)
    land += (_ROCK - land) * bare[..., None]
    wet = metres < sea
    land[wet] = _ramp(_DEPTHS, (sea - metres[wet]) / (0.12 * landscape.relief))
    return land


def draw(level: TerrainLevel, width: int | None, *, outline: bool) -> Image.Image:
    """With `outline`, the edge of the accessible area is traced."""
    longer = (width or _WIDTH) * max(level.width, level.height) // level.width
    resolution = max(2, min(longer if width else _WIDTH, _MOST_PIXELS))
    metres, spacing = level.metres(resolution), level.spacing(resolution)
    surface = np.maximum(metres, level.landscape.sea)
    pixels = (ground_colours(level, metres, spacing) * _light(surface, spacing)).clip(0, 255)
    if outline:
        area = Image.fromarray(level.walkability.accessible * np.uint8(255))
        inside = np.asarray(area.resize(metres.shape[::-1], Image.Resampling.BILINEAR)) > 127
        edge = (inside[1:, 1:] != inside[:-1, 1:]) | (inside[1:, 1:] != inside[1:, :-1])
        pixels[1:, 1:][edge] = _OUTLINE
    return Image.fromarray(pixels.astype(np.uint8))


def _ramp(stops: dict[float, tuple[int, int, int]], values: FloatArray) -> FloatArray:
    steps = np.linspace(0, 1, 1024)
    channels = [np.interp(steps, list(stops), channel) for channel in np.array([*stops.values()]).T]
    table: FloatArray = np.stack(channels, -1).round()
    return np.asarray(table.take((values.clip(0, 1) * 1023).astype(int), axis=0))


def _light(metres: FloatArray, spacing: float) -> FloatArray:
    """Warm sunlight where no hill is in its way, and blue light from the sky."""
    south, east = np.gradient(metres, spacing / 1.5)
    upright = 1 / np.sqrt(1 + south * south + east * east)
    facing = np.maximum((0.55 * (east + south) + 0.63) * upright, 0) / 0.63
    shade = metres.copy()
    for y in range(1, len(shade)):
        np.maximum(shade[y, 1:], shade[y - 1, :-1] - _SUN * 1.414 * spacing, out=shade[y, 1:])
    lit = facing * np.clip(1 - (shade - metres) / (4 * spacing), 0.25, 1)
    return np.asarray(lit[..., None] * (0.62, 0.57, 0.46) + upright[..., None] * (0.4, 0.45, 0.54))
