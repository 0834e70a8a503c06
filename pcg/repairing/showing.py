"""A repair's changes, marked on the map."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from ..arrays import Point
from ..formats.txt import Text
from .repair import Repair

_TAKEN, _GIVEN = "#ff3b30", "#00e05a"
_GAP = 16
_MARGIN = 4
"""The tiles of context round the changes, in text."""


def marks(repair: Repair) -> tuple[set[Point], set[Point]]:
    """The tiles to look at in the original, and in the repaired level."""
    changes = repair.changes
    before = {change.origin or change.at for change in changes if change.action != "add"}
    return before, {change.at for change in changes if change.action != "remove"}


def picture(repair: Repair) -> Image.Image:
    """Before and after, side by side, with each change ringed and the new route drawn."""
    sides = []
    for level, tiles, colour in zip(
        (repair.original, repair.level), marks(repair), (_TAKEN, _GIVEN), strict=True
    ):
        sides.append(level.kind.picture(level, route=level is repair.level).convert("RGB"))
        pen, size = ImageDraw.Draw(sides[-1]), sides[-1].width / level.width
        radius = max(size * 0.9, sides[-1].width / 100)
        for x, y in sorted(tiles):
            pen.circle(
                ((x + 0.5) * size, (y + 0.5) * size), radius, None, colour, round(radius / 4)
            )
    both = Image.new("RGB", (2 * sides[0].width + _GAP, sides[0].height))
    for number, side in enumerate(sides):
        both.paste(side, (number * (side.width + _GAP), 0))
    return both


def excerpts(repair: Repair) -> Iterator[tuple[Point, list[str]]]:
    """The corner and rows of the part that changed, before and after, as in a text map."""
    xs, ys = zip(*set.union(*marks(repair)), strict=True)
    left, top = max(min(xs) - 2 * _MARGIN, 0), max(min(ys) - _MARGIN, 0)
    writer = Text(Text.Options(), Path())
    for level in (repair.original, repair.level):
        rows = writer.write(level, "").decode().splitlines()[top : max(ys) + _MARGIN + 1]
        yield (left, top), [row[left : max(xs) + 2 * _MARGIN + 1] for row in rows]
