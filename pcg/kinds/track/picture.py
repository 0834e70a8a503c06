"""A track's map as pixels."""

from __future__ import annotations

import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .drawing import GRASS, WHITE, Area, Drawing, Label
from .level import Track
from .plane import Points, norm

_THIN = 4
"""Pixels. The gaps at a thinner line's joints do not show."""
_DISCS_A_WIDTH = 6
_LARGEST_CANVAS = 2400
"""Pillow draws hard edges, so a map is drawn several times too large, and then reduced."""


def draw(track: Track, width: int | None, route: bool) -> Image.Image:
    drawing = Drawing(track, width, route)
    zoom = max(1, min(3, _LARGEST_CANVAS // drawing.width))
    image = Image.new("RGB", (drawing.width * zoom, drawing.height * zoom), GRASS)
    pen, font = ImageDraw.Draw(image), functools.cache(ImageFont.load_default)
    for shape in drawing.shapes():
        if isinstance(shape, Label):
            at = round(shape.centre.real * zoom), round(shape.centre.imag * zoom)
            pen.text(at, shape.text, WHITE, font(shape.size * zoom), anchor="mm")
        elif isinstance(shape, Area):
            pen.polygon(_pixels(shape.points * zoom), shape.colour)
        else:
            pen.line(_pixels(shape.points * zoom), shape.colour, max(1, round(shape.width * zoom)))
            if shape.width > _THIN:
                _round_joints(pen, shape.points * zoom, shape.colour, shape.width * zoom)
    return image.reduce(zoom)


def _pixels(points: Points) -> list[float]:
    return list(points.view(float).round().tolist())


def _round_joints(pen: ImageDraw.ImageDraw, line: Points, colour: str, width: float) -> None:
    """A disc every so often. Pillow's own joints take longer than all the rest of the picture."""
    along = norm(np.diff(line[:-1])).cumsum() * (_DISCS_A_WIDTH / width)
    for centre in line[1:-1][np.diff(along.astype(int), prepend=-1) > 0].tolist():
        low, high = centre - (width - 1) * (0.5 + 0.5j), centre + (width - 1) * (0.5 + 0.5j)
        pen.ellipse([round(at) for at in (low.real, low.imag, high.real, high.imag)], colour)
