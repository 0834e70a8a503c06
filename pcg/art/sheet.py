"""A contact sheet: a batch at a glance, each level under its name and headline metrics."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw, ImageFont

from ..core.level import Level
from ..core.wording import short_number

_CELL = 512
_SHEET = 2600
_GAP, _LINE = 14, 18
_BACKGROUND, _NAME, _FIGURES = "#121119", "#f4efe1", "#a9abc4"


def contact_sheet(
    levels: Sequence[tuple[str, Level]], metrics: Sequence[str], *, route: bool = False
) -> Image.Image:
    """`levels` are (name, level) pairs, and `metrics` are those to print under each."""
    columns = _columns(len(levels))
    side = min(_CELL, _SHEET // columns)
    pictures = [level.kind.picture(level, width=side, route=route) for _, level in levels]
    for picture in pictures:
        picture.thumbnail((side, 2 * side))
    font = ImageFont.load_default(13)
    width = max(200, *(picture.width for picture in pictures))
    labels = [
        _wrapped(
            (f"{m} {short_number(level.metrics[m])}" for m in metrics if m in level.metrics),
            font,
            width,
        )
        for _, level in levels
    ]
    top = max(picture.height for picture in pictures)
    height = top + 4 + _LINE * (1 + max(map(len, labels)))
    rows = math.ceil(len(levels) / columns)
    size = columns * (width + _GAP) + _GAP, rows * (height + _GAP) + _GAP
    sheet = Image.new("RGB", size, _BACKGROUND)
    pen = ImageDraw.Draw(sheet)
    for number, ((name, _), picture, lines) in enumerate(
        zip(levels, pictures, labels, strict=True)
    ):
        row, column = divmod(number, columns)
        x, y = _GAP + column * (width + _GAP), _GAP + row * (height + _GAP)
        sheet.paste(picture, (x + (width - picture.width) // 2, y + (top - picture.height) // 2))
        for line, text in enumerate([name, *lines]):
            pen.text((x, y + top + 4 + line * _LINE), text, _FIGURES if line else _NAME, font)
    return sheet


def _columns(count: int) -> int:
    """About a square, with as full a last row as can be had."""
    least = math.ceil(math.sqrt(count))
    return min(
        range(least, least + 3), key=lambda columns: -count % columns + (columns - least) / 2
    )


def _wrapped(
    figures: Iterable[str], font: ImageFont.ImageFont | ImageFont.FreeTypeFont, width: int
) -> list[str]:
    lines: list[str] = []
    for text in figures:
        if lines and font.getlength(f"{lines[-1]}   {text}") <= width:
            lines[-1] += f"   {text}"
        else:
            lines.append(text)
    return lines
