"""Templates in every orientation that they allow, packed into arrays for kernels."""

from __future__ import annotations

import functools
import string
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import ByteArray, Point
from pcg.core.errors import InputError
from pcg.grid.directions import AROUND, DX, LEFT, STEPS
from pcg.kinds.dungeon.records import Records, record_type
from pcg.kinds.grid.level import FLOOR, WALL, Terrain

from .files import read_template, template_paths
from .plain import plain_rooms
from .room_template import DATA, DOOR, Doorway, Template, built_in_legend
from .widening import widened

BUILT_IN, PLAIN, CAVES = "built-in", "plain", "caves"

# A tile while a dungeon is being built: untouched rock, or a glyph with a flag.
ROCK, WALKABLE = 0, 128
WALL_CODE, FLOOR_CODE, DOOR_CODE = ord(WALL), ord(FLOOR) | WALKABLE, ord(DOOR) | WALKABLE

SHAPE = record_type("width height first_pixel first_door first_spot end template limit")
"""A shape's `points` are its doors, and then, up to `end`, the spots where things may be put."""
POINT = record_type("x y facing")

MAX_TEMPLATES, MAX_TILES = 2_000, 1_000_000
_MOST_SPOTS = 40
_BUILT_IN_FOLDERS = {BUILT_IN: "rooms", CAVES: "caves"}


class Shapes(NamedTuple):
    """A shape is a template in one orientation, walls included."""

    table: Records
    pixels: ByteArray
    points: Records
    """Only a door has a facing. Items take spots from the front, enemies from the back."""


class Library:
    def __init__(self, templates: Sequence[Template], corridor_width: int) -> None:
        self.legend = dict(built_in_legend())
        self.templates: list[Template] = []
        self.too_narrow: list[Template] = []
        table, pixels, points = [], [], []
        pixel_count = point_count = 0
        for template in templates:
            if not (template.header.weight and template.header.limit):
                continue
            if not (fitted := widened(template, corridor_width)):
                self.too_narrow.append(template)
                continue
            for codes, doors, spots in self._orientations(*fitted, corridor_width):
                ends = point_count, point_count + len(doors), point_count + len(doors) + len(spots)
                source = len(self.templates), template.header.limit
                table.append((*codes.shape[::-1], pixel_count, *ends, *source))
                pixels.append(codes.ravel())
                points += [doors, spots]
                pixel_count, point_count = pixel_count + codes.size, ends[-1]
            self.templates.append(template)
        if not table:
            cause = "is too narrow for this corridor_width" if self.too_narrow else "is never used"
            raise InputError(
                f"the room {cause}, and there is no other to use",
                "change it, or add one",
                place=(self.too_narrow or templates)[0].place(),
            )
        self.shapes = Shapes(np.array(table, SHAPE), np.concatenate(pixels), np.concatenate(points))

    def _orientations(
        self, template: Template, doorways: list[Doorway], width: int
    ) -> Iterator[tuple[ByteArray, Records, Records]]:
        codes, (left, top) = self._codes(template)
        spots = np.array([(x - left, y - top, 0) for x, y in _spots(template, doorways)], POINT)
        doors = np.array([(x - left, y - top, facing) for x, y, facing in doorways], POINT)
        seen = set()
        for _ in range(1 + template.header.mirror):
            for _ in range(4 if template.header.rotate else 1):
                key = codes.shape, codes.tobytes(), frozenset(doors.tolist())
                if key not in seen:
                    seen.add(key)
                    yield codes, doors, spots
                if template.header.rotate:  # A quarter turn is a transposition and a mirror.
                    doors, spots = _transposed(doors), _transposed(spots)
                    codes, doors, spots = _mirrored(codes.T, doors, spots, width)
            codes, doors, spots = _mirrored(codes, doors, spots, width)

    def _codes(self, template: Template) -> tuple[ByteArray, Point]:
        """The inside and the walls that touch it, cut to size; and where the cut begins."""
        codes = {ord(WALL): WALL_CODE, ord(FLOOR): FLOOR_CODE}
        text = "".join(template.rows)
        for glyph in sorted(set(text) & template.legend.keys()):
            terrain = template.legend[glyph]
            code = ord(self._glyph(terrain, glyph, template)) | WALKABLE * terrain.walkable
            codes[ord(glyph)] = WALL_CODE if terrain.name == "door" else code
        grid = np.frombuffer(text.translate(codes).encode("latin-1"), np.uint8)
        claimed = np.zeros((len(template.rows), len(template.rows[0])), bool)
        xs, ys = np.array(list(template.inside)).T
        for dx, dy in ((0, 0), *AROUND):
            claimed[ys + dy, xs + dx] = True
        left, top = xs.min() - 1, ys.min() - 1
        cut = (grid.reshape(claimed.shape) * claimed)[top : ys.max() + 2, left : xs.max() + 2]
        return cut, (left, top)

    def _glyph(self, terrain: Terrain, drawn: str, template: Template) -> str:
        """One glyph for each terrain, though two templates may draw different ones alike."""
        if self.legend.get(drawn) == terrain:
            return drawn
        choices = [glyph for glyph, known in self.legend.items() if known == terrain]
        usable = string.ascii_letters + string.digits + "()[]{}<>/_`$"
        choices += [g for g in drawn + usable if g in usable and g not in self.legend]
        if not choices:
            raise InputError("too many kinds of terrain", "reuse some", place=template.place())
        self.legend[choices[0]] = terrain
        return choices[0]


def _transposed(points: Records) -> Records:
    """x and y change places, and so do right and down, and left and up."""
    return np.array([(y, x, facing ^ 1) for x, y, facing in points.tolist()], POINT)


def _mirrored(
    codes: ByteArray, doors: Records, spots: Records, width: int
) -> tuple[ByteArray, Records, Records]:
    last = codes.shape[1] - 1
    doors, spots = doors.copy(), spots.copy()
    in_side_wall = DX[doors["facing"]] != 0
    doors["x"] = last - doors["x"] - np.where(in_side_wall, 0, width - 1)
    doors["facing"] = (LEFT - doors["facing"]) % 4
    spots["x"] = last - spots["x"]
    return codes[:, ::-1], doors, spots


def _spots(template: Template, doorways: list[Doorway]) -> list[Point]:
    """The marked places, and between them others that are apart and in nobody's way."""
    floor = template.floor
    thresholds = {(x - STEPS[facing][0], y - STEPS[facing][1]) for x, y, facing in doorways}
    usable = floor - thresholds if "boss" in template.header.tags else floor  # The boss takes one.
    prizes = [spot for spot in template.prizes if spot in usable]
    posts = [spot for spot in template.posts if spot in usable and spot not in prizes]
    middle_x, middle_y = (sum(axis) / len(floor) for axis in zip(*floor, strict=True))
    crowded = {(x + dx, y + dy) for x, y in prizes + posts for dx, dy in ((0, 0), *AROUND)}
    crowded |= {*thresholds, *template.taken}
    others: list[Point] = []
    by_nearness = sorted(floor, key=lambda t: (abs(t[0] - middle_x) + abs(t[1] - middle_y), t))
    for x, y in by_nearness:
        if (x, y) in crowded or len(others) == _MOST_SPOTS:
            continue
        ring = [(x + dx, y + dy) for dx, dy in AROUND]
        free = [tile in floor for tile in ring]
        if sum(free[n] and not free[n - 1] for n in range(8)) <= 1:
            others.append((x, y))
            crowded.update(ring)
    return list(dict.fromkeys([*prizes, *others, *reversed(posts)])) or by_nearness[:1]


def library_of(
    sources: Sequence[str], folder: Path, corridor_width: int, pinned: Sequence[Template] = ()
) -> Library:
    """The library of `options.templates`. Those of built-in rooms alone are made once."""
    if not sources:
        raise InputError(f'name a folder, or "{BUILT_IN}"', place="options.templates")
    sources = tuple(dict.fromkeys(sources))
    if set(sources) <= {PLAIN, *_BUILT_IN_FOLDERS} and not pinned:
        return _built_in_library(sources, corridor_width)
    templates, tiles = [], 0
    for template in (template for source in sources for template in _templates(source, folder)):
        templates.append(template)
        tiles += sum(map(len, template.rows))
        if len(templates) > MAX_TEMPLATES or tiles > MAX_TILES:
            raise InputError(
                f"they are more than the limit of {MAX_TEMPLATES:,} rooms, or of {MAX_TILES:,} "
                "tiles in all",
                "name fewer",
                place="options.templates",
            )
    return Library([*templates, *pinned], corridor_width)


@functools.cache
def _built_in_library(sources: tuple[str, ...], corridor_width: int) -> Library:
    return Library([t for source in sources for t in _templates(source, DATA)], corridor_width)


def _templates(source: str, folder: Path) -> Iterable[Template]:
    if source == PLAIN:
        return plain_rooms()
    if source in _BUILT_IN_FOLDERS:
        paths = sorted((DATA / _BUILT_IN_FOLDERS[source]).glob("*.txt"), key=Path.as_posix)
    else:
        paths = template_paths(folder / source)
    return map(read_template, paths)
