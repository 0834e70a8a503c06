"""A strategy map: rock in relief, each base's territory in its colour, and the choke points."""

from __future__ import annotations

import itertools

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from ...core.arrays import Array, FloatArray
from ...grid import find_path
from ...rng import stream, uniforms
from ..grid.level import Entity, GridLevel
from .analysis import chokes, over_squares, territories
from .batch import StrategyBatch, bases_of, deposits_of

PLAYERS = (
    (226, 58, 58),
    (48, 116, 240),
    (245, 200, 30),
    (16, 140, 76),
    (156, 78, 230),
    (250, 132, 30),
    (24, 196, 210),
    (245, 110, 190),
)
_GROUND, _CLIFF, _PLATEAU = (208, 202, 164), (96, 84, 80), (134, 124, 108)
_INK, _CHOKE = "#1b1a29", (255, 226, 74)
_TILE, _MOST_PIXELS = 10, 2048
_SHADES = np.linspace(0, 1, 256)
_SMOOTH = 4
"""Markers are drawn this much too large, and then shrunk."""


def draw(level: GridLevel, batch: StrategyBatch, width: int | None, *, route: bool) -> Image.Image:
    """With `route`, the shortest way between each two bases is drawn."""
    most = _MOST_PIXELS // max(level.width, level.height)
    tile = max(1, min(width // level.width if width else _TILE, most))
    size = level.width * tile, level.height * tile
    # Whatever is soft is worked out with fewer pixels to a tile, and only edges with them all.
    soft = max(2, tile // 3)

    def smooth(tiles: Array, blur: float) -> Image.Image:
        """A mask of the batch's tiles, blurred."""
        inside = tiles.reshape(batch.floor.shape[1:])[1:-1, 1:-1] * np.uint8(255)
        mask = Image.fromarray(inside).resize((level.width * soft, level.height * soft), 0)
        return mask.filter(ImageFilter.GaussianBlur(blur * soft))

    def full(picture: Image.Image) -> Image.Image:
        return picture.resize(size, Image.Resampling.BILINEAR)

    def edge(at: float) -> FloatArray:
        """For each shade of a blurred mask, how much of its pixel is inside this contour."""
        return np.clip((_SHADES - at) * 1.3 * tile + 0.5, 0, 1)

    rock = batch.floor[0] == 0
    outline, rough = smooth(rock, 0.4), smooth(uniforms(stream("rough"), rock.size) < 0.5, 0.45)
    ground = _mapped(rough.convert("RGB"), np.outer(_GROUND, 0.96 + 0.08 * _SHADES) / 255)
    image = full(ground)
    if not batch.flaws[0]:
        owner = territories(batch).owner.reshape(batch.floor.shape)
        for player, base in enumerate(bases_of(level)):
            # It runs on under the rock, so that it has no border of its own there.
            own = owner == player
            land = full(smooth(own | rock & over_squares(np.bitwise_or, own, 2), 0.6))
            tint = _mapped(land, 0.85 * edge(0.5) - 0.53 * edge(0.68))
            image.paste(_colour(base, player), mask=tint)
        crossing = full(smooth(chokes(batch).crossings[0], 0.55))
        image.paste(_INK, mask=_mapped(crossing, edge(0.56)))
        stripes = np.arange(size[1])[:, None] // max(2, tile // 3) % 2 == 1
        striped = Image.fromarray(np.asarray(_mapped(crossing, edge(0.64))) * stripes)
        image.paste(_CHOKE, mask=striped)
    cliffs = full(outline)
    image.paste("black", (tile // 2, tile // 2), _mapped(cliffs, 0.35 * _SHADES))
    stone = _stone(outline, smooth(rock, 1.3), rough, soft)
    image.paste(full(stone), mask=_mapped(cliffs, edge(0.5)))
    if route:
        _draw_routes(image, level, tile)
    _draw_markers(image, level, tile)
    return image


def _mapped(picture: Image.Image, shares: FloatArray) -> Image.Image:
    """With each band's `_SHADES` replaced by `shares`."""
    return picture.point((255 * shares).round().astype(int).ravel().tolist())


def _stone(outline: Image.Image, bulk: Image.Image, rough: Image.Image, tile: int) -> Image.Image:
    """Cliffs and plateaus, lit from the north-west."""
    stone = Image.new("RGB", bulk.size, _CLIFF)
    stone.paste(_PLATEAU, mask=_mapped(bulk, np.clip(5 * _SHADES - 3.3, 0, 1)))
    heights = sum(np.asarray(m, np.float32) * w for m, w in ((outline, 1), (bulk, 2), (rough, 0.8)))
    south, east = np.gradient(heights)
    light = np.clip(1 + (south + east) * (tile * 0.45 / 255), 0.5, 1.9)
    return Image.fromarray((light[..., None] * np.asarray(stone)).astype(np.uint8))


def _colour(base: Entity, place: int) -> tuple[int, int, int]:
    return PLAYERS[(int(base.properties.get("player", place + 1)) - 1) % len(PLAYERS)]


def _draw_routes(image: Image.Image, level: GridLevel, tile: int) -> None:
    for first, second in itertools.combinations(bases_of(level), 2):
        if (path := find_path(level.walkable, first.at, second.at)) is not None:
            line = (path * tile + tile // 2).ravel().tolist()
            ImageDraw.Draw(image).line(line, _INK, max(1, tile // 5))


def _draw_markers(image: Image.Image, level: GridLevel, tile: int) -> None:
    def paste(marker: Image.Image, thing: Entity) -> None:
        x, y = (at * tile + (tile - marker.width) // 2 for at in thing.at)
        image.paste(marker, (x, y), marker)

    # Markers grow with the picture only so far, or a base would hide its nearest deposits.
    unit = max(tile, min(min(image.size) // 80, _TILE), 3)
    markers = {"minerals": _minerals(5 * unit // 2), "gas": _gas(5 * unit // 2)}
    for deposit in deposits_of(level):
        paste(markers[deposit.type], deposit)
    for place, base in enumerate(bases_of(level)):
        paste(_base(4 * unit, _colour(base, place), base.properties.get("player", place + 1)), base)


def _shapes(side: int, *polygons: tuple[object, list[float]]) -> Image.Image:
    """Outlined polygons, each a colour and its corners in a square of 10 by 10."""
    image = Image.new("RGBA", (side * _SMOOTH,) * 2, (27, 26, 41, 0))
    for colour, corners in polygons:
        points = [corner * image.width / 10 for corner in corners]
        ImageDraw.Draw(image).polygon(points, colour, _INK, max(_SMOOTH, image.width // 20))  # type: ignore[arg-type]
    return image.reduce(_SMOOTH)


def _minerals(side: int) -> Image.Image:
    return _shapes(
        side,
        ("#3aa8f5", [3, 9.6, 0.2, 5.5, 0.6, 2.8, 3.4, 4.2, 5, 9.6]),
        ("#3aa8f5", [7, 9.6, 9.8, 6, 9.4, 3.4, 6.6, 4.8, 5, 9.6]),
        ("#b5ecff", [3.6, 9.8, 2.8, 3, 5, 0, 7.2, 3, 6.4, 9.8]),
    )


def _gas(side: int) -> Image.Image:
    return _shapes(
        side,
        ("#4d5a4a", [0.2, 9.8, 2.6, 6, 7.4, 6, 9.8, 9.8]),
        ("#6ef04a", [3.6, 7.6, 1.8, 4.6, 2.4, 2, 4.2, 2.6, 5.6, 0, 8, 2.6, 8.2, 4.8, 6.4, 7.6]),
    )


def _base(side: int, colour: tuple[int, int, int], player: object) -> Image.Image:
    octagon = [3, 0.2, 7, 0.2, 9.8, 3, 9.8, 7, 7, 9.8, 3, 9.8, 0.2, 7, 0.2, 3]
    image = _shapes(side, ("#faf7ee", octagon), (colour, [5 + (c - 5) * 0.78 for c in octagon]))
    font = ImageFont.load_default(max(7, side // 2))
    pen = ImageDraw.Draw(image)
    pen.text(
        (side / 2, side / 2), str(player), "white", font, "mm", stroke_width=1, stroke_fill=_INK
    )
    return image
