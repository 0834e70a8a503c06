"""A track's map as pixels."""

from __future__ import annotations

import functools

from PIL import Image, ImageDraw, ImageFont

from .drawing import GRASS, WHITE, Area, Drawing, Label
from .level import Track
from .plane import pairs

_THIN = 4
"""Pixels. Joints are slow to draw, and do not show on a thinner line."""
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
            continue
        points = pairs(shape.points * zoom).round().ravel().tolist()
        if isinstance(shape, Area):
            pen.polygon(points, shape.colour)
        else:
            joint = "curve" if shape.width > _THIN else None
            pen.line(points, shape.colour, max(1, round(shape.width * zoom)), joint)
    return image.reduce(zoom)
