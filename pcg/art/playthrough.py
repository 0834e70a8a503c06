"""Pictures of play on a grid: where agents went and died, the danger, and one game animated."""

from __future__ import annotations

import collections
import io
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..core.agent import Playthrough
from ..core.arrays import FloatArray
from ..kinds.grid.level import GridLevel
from ..kinds.grid.picture import Scene

MAX_FRAMES = 400
_MOST_WIDTH = 1024
_MOST_PIXELS = MAX_FRAMES * 1024 * 800
"""Of all frames together: Pillow holds them until it writes the file."""
_TILE = 16
_LEAST_WIDTH = 384
_BAR = 22
_TRAIL = 225, 30, 130
_FRAME_MS, _PAUSE_MS = 70, 2000
_RAMP = np.array([(40, 70, 200), (30, 200, 190), (250, 225, 60), (250, 120, 30), (235, 30, 40)])


def _scene(level: GridLevel, most: int) -> Scene:
    """Sprites are enlarged by a whole number, so that they stay sharp."""
    plain = level.width * _TILE
    return Scene(level, min(most, plain * -(-_LEAST_WIDTH // plain)))


def heat_map(level: GridLevel, plays: Sequence[Playthrough], caption: str) -> bytes:
    """A PNG that is hotter where more moves were made, with a cross wherever a hero died."""
    kind: Any = level.kind
    visits = np.zeros((level.height, level.width))
    deaths: collections.Counter[tuple[int, int]] = collections.Counter()
    for play in plays:
        path = kind.path(level, play.moves)
        np.add.at(visits, (path[:, 1], path[:, 0]), 1)
        if play.outcome == "died":
            deaths[tuple(path[-1].tolist())] += 1
    scene = _scene(level, 4 * _MOST_WIDTH)
    image = scene.frame(level.entities, _tinted(scene, visits / max(visits.max(), 3)))
    pen = ImageDraw.Draw(image)
    for (x, y), count in deaths.items():
        middle = np.array([x, y]) * scene.tile + scene.tile // 2
        arm = max(2, scene.tile * (0.2 + 0.35 * (count / max(deaths.values())) ** 0.5))
        for (colour, width), slope in itertools.product((("black", 5), ("white", 2)), (1, -1)):
            reach = np.array([arm, arm * slope])
            pen.line([*(middle - reach), *(middle + reach)], colour, width)
    return _png(image, caption)


def danger_picture(level: GridLevel) -> bytes:
    """A PNG that is hotter where enemies threaten more hit points."""
    kind: Any = level.kind
    danger, scene = kind.danger(level), _scene(level, 4 * _MOST_WIDTH)
    image = scene.frame(level.entities, _tinted(scene, danger / max(danger.max(), 1)))
    return _png(image, f"danger: up to {danger.max():.0f} hit points")


def _png(image: Image.Image, caption: str) -> bytes:
    buffer = io.BytesIO()
    _captioned(image, caption).save(buffer, "PNG")
    return buffer.getvalue()


def _tinted(scene: Scene, heat: FloatArray) -> Image.Image:
    """`heat` is from 0 to 1. Tiles without any are left dark."""
    places = np.linspace(0, 1, len(_RAMP))
    channels = [np.interp(np.sqrt(heat), places, channel) * (heat > 0) for channel in _RAMP.T]
    alpha = np.where(heat > 0, 110 + 100 * np.sqrt(heat), 90)
    tint = Image.fromarray(np.dstack([*channels, alpha]).astype(np.uint8))
    tint = tint.resize(scene.terrain.size, Image.Resampling.NEAREST)
    return Image.alpha_composite(scene.terrain.convert("RGBA"), tint).convert("RGB")


def animation(level: GridLevel, play: Playthrough, name: str) -> bytes:
    """A GIF of one game, in which the hero leaves a trail. A long game skips moves."""
    scene = _scene(level, _MOST_WIDTH)
    most = min(MAX_FRAMES, 1 + _MOST_PIXELS // math.prod(scene.terrain.size))
    frames = _frames(level, scene, play, name, every=1 + len(play.moves) // most)
    buffer = io.BytesIO()
    next(frames).save(buffer, "GIF", save_all=True, optimize=True, append_images=frames, loop=0)
    return buffer.getvalue()


def _frames(
    level: GridLevel, scene: Scene, play: Playthrough, name: str, every: int
) -> Iterator[Image.Image]:
    kind: Any = level.kind
    trail, palette = scene.terrain.copy(), None
    pen = ImageDraw.Draw(trail)
    path = kind.path(level, play.moves)
    for number, (entities, status) in enumerate(kind.frames(level, play.moves, every)):
        made = min(number * every, len(play.moves))
        last, since = made == len(play.moves), max(made - every, 0)
        for line in scene.lines(path[since : made + 1], play.moves[since:made]):
            pen.line(line, _TRAIL, max(1, scene.tile // 8))
        words = name, f"move {made}", status, play.outcome.replace("_", " ") if last else ""
        frame = _captioned(scene.frame(entities, trail), "   ".join(filter(None, words)))
        palette = palette or _palette(frame)
        frame = frame.quantize(palette=palette, dither=Image.Dither.NONE)
        frame.info["duration"] = _PAUSE_MS if last else _FRAME_MS
        yield frame


def _palette(first: Image.Image) -> Image.Image:
    """One for all frames, with a colour to spare, so that the file holds only what changes."""
    sample = first.copy()
    sample.paste(_TRAIL, (0, 0, _BAR, _BAR))
    return sample.quantize(255, Image.Quantize.MAXCOVERAGE)


def _captioned(image: Image.Image, text: str) -> Image.Image:
    whole = Image.new("RGB", (image.width, image.height + _BAR), (16, 14, 22))
    whole.paste(image)
    place = 6, image.height + _BAR // 2
    ImageDraw.Draw(whole).text(place, text, "white", ImageFont.load_default(13), "lm")
    return whole
