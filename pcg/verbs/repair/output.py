"""A repair's files, and its changes marked on the map."""

from __future__ import annotations

from pathlib import Path

from PIL import Image, ImageDraw

from ...core.arrays import Point
from ...core.errors import InputError
from ...core.level_files import files_of, formats_named_by, main_file, stem_of_file, writers
from ...formats.png import encoded
from ...formats.txt import Text
from ...output.folder import OutputFolder
from ..check import Checker
from .repair import Repair

_TAKEN, _GIVEN = "#ff3b30", "#00e05a"
_GAP = 16
_MARGIN = 4
"""The tiles of context round the changes, in text."""
_WIDEST_EXCERPT = 58


def write_repair(
    repair: Repair, source: Path, checker: Checker, output: Path, *, force: bool
) -> list[Path]:
    """Write the level in its source's format. Outside a build's folder, which is shipped with the
    game and gets its other files from the build, there is also its JSON and a picture."""
    kind, registry, recipe = repair.level.kind, checker.registry, checker.recipe
    suited = (format for format in registry.formats() if kind.is_among(format.writes))
    own = [format.name for format in formats_named_by(source.name, suited)[:1]] or ["json"]
    stem = stem_of_file(source, registry)
    with OutputFolder(output, force=force) as folder:
        in_a_build = bool(folder.manifest.levels)
        table = recipe.data.get("output", {}) | {"formats": own if in_a_build else [*own, "json"]}
        formats = writers(table | {"route": False}, kind, registry, recipe.folder)
        files = files_of(repair.level, stem, formats, folder.path)
        if repair.changes and not in_a_build:
            files.own[f"{stem}-changes.png"] = encoded(picture(repair))
        return folder.write_from(source, stem, files, main_file(repair.level, stem, formats))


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


def excerpts(repair: Repair) -> tuple[Point, list[list[str]]] | None:
    """The corner of the part that changed, and its rows before and after, as in a text map.

    None if that part is too large for a terminal, or if text cannot show the level.
    """
    xs, ys = zip(*set.union(*marks(repair)), strict=True)
    left, top = max(min(xs) - 2 * _MARGIN, 0), max(min(ys) - _MARGIN, 0)
    writer, sides = Text(Text.Options(), Path()), []
    for level in (repair.original, repair.level):
        try:
            rows = writer.write(level, "").decode().splitlines()[top : max(ys) + _MARGIN + 1]
        except InputError:
            return None
        sides.append([row[left : max(xs) + 2 * _MARGIN + 1] for row in rows])
    fits = max(len(sides[0]), len(sides[0][0])) <= _WIDEST_EXCERPT
    return ((left, top), sides) if fits else None
