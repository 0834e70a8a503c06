"""The built-in tileset: every tile, its number, and the words that choose it.

Tiles count from 1, and 0 is no tile, as in Tiled. Pictures and exported maps use the same numbers,
and maps that people have edited rely on them: add new tiles only at the end.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...core.arrays import ByteArray
from ...kinds.grid.level import Terrain
from . import paint
from .catalogue import catalogue
from .joins import NW, SHAPES, E, N, W
from .paint import TILE

COLUMNS = 25
VARIANTS = 4
"""Of each floor, and of the middle of each area."""
SHADOWS = (N, W, N | W, NW)
MOUNTS = (N, W, E)
"""The sides, after the south, that a torch or a banner can face."""
TURNING = ("door", "bars")
"""These have a second tile, for a run from north to south."""
LITTER = ("crack", "pebbles", "weeds")
TINTED = ("key", "lock", "gate", "gem", "base")
IRON = "#6f7590"
SWITCHED = ("switch", "portcullis", "portcullis_open")
"""These have a tile for each colour, and then one for no colour."""
KEY_ITEMS = ("bombs", "hookshot", "bow", "boots", "hammer", "lantern")
"""Each has a tile for the item, and then one for its lock."""


@dataclass(frozen=True)
class Group:
    """Tiles that show one thing, with consecutive numbers."""

    name: str
    first: int
    count: int
    terrain: Terrain | None
    """What a tile means on a map. Decoration and sprites mean nothing."""
    joined: bool
    """Whether it starts with a tile for each of the `SHAPES`."""


class Tileset:
    def __init__(self) -> None:
        self.groups: dict[str, Group] = {}
        self._painters: list[Callable[..., ByteArray]] = []
        self._add_terrain()
        self._add("shadow", [partial(paint.shadow, walls) for walls in SHADOWS])
        self._add("glow", [paint.glow])
        self._add("litter", [partial(paint.sprite, name) for name in LITTER])
        for name in " ".join(catalogue().entities.values()).split():
            self._add(name, [partial(paint.sprite, name)])
        self._add("small_lock", [partial(paint.sprite, name, IRON) for name in ("lock", "gate")])
        for name in TINTED:
            self._add(name, [partial(paint.sprite, name, c) for c in catalogue().colours.values()])
        self._add("one_way", [partial(paint.turned, "one_way", way) for way in range(4)])
        for name in ("secret", "portal"):
            self._add(name, [partial(paint.sprite, name)])
        for name in SWITCHED:
            tints = *catalogue().colours.values(), IRON
            self._add(name, [partial(paint.sprite, name, tint) for tint in tints])
        for name in KEY_ITEMS:
            self._add(name, [partial(paint.sprite, name), partial(paint.lock_for, name)])

    def _add_terrain(self) -> None:
        data = catalogue()
        for name, wall in data.walls.items():
            walls = [partial(paint.wall, wall, shape) for shape in SHAPES]
            self._add(name, walls, Terrain("wall", False), joined=True)
        for name, look in data.floors.items():
            floors = [partial(paint.texture, look, variant) for variant in range(VARIANTS)]
            self._add(name, floors, Terrain("floor", True))
        for name, area in data.areas.items():
            tiles = [partial(paint.area, area, shape) for shape in SHAPES]
            tiles += [partial(paint.area, area, 0, variant) for variant in range(1, VARIANTS)]
            self._add(name, tiles, Terrain(name, area.walkable), joined=True)
        for category, names in data.furniture.items():
            for name in names.split():
                facings = [partial(paint.sprite, name)]
                if category == "on_walls":
                    facings += [partial(paint.mounted, name, side) for side in MOUNTS]
                elif name in TURNING:
                    facings += [partial(paint.sprite, f"{name}_turned")]
                self._add(name, facings, Terrain(name, category == "walkable"))
        for shape in ("block", "mat"):
            for colour, tint in reversed(data.colours.items()):
                name = f"{colour}_{shape}"
                self._add(name, [partial(paint.sprite, shape, tint)], Terrain(name, shape == "mat"))

    def _add(
        self,
        name: str,
        painters: Sequence[Callable[..., ByteArray]],
        terrain: Terrain | None = None,
        joined: bool = False,
    ) -> None:
        self.groups[name] = Group(name, len(self) + 1, len(painters), terrain, joined)
        self._painters += painters

    def __len__(self) -> int:
        return len(self._painters)

    def __getitem__(self, name: str) -> int:
        """The number of a group's first tile."""
        return self.groups[name].first

    def paint(self, number: int, size: int) -> ByteArray:
        painter = self._painters[number - 1]
        is_wall = number <= len(SHAPES) * len(catalogue().walls)
        return painter(size) if is_wall else paint.resized(painter(), size)

    @functools.cached_property
    def _own_terrains(self) -> dict[bool, dict[str, Group]]:
        """The groups that a legend can have, solid ones and walkable ones."""
        return {
            walkable: {
                name: group
                for name, group in self.groups.items()
                if group.terrain == Terrain(name, walkable) and name != "wall"
            }
            for walkable in (False, True)
        }

    def terrain_groups(self, legend: Mapping[str, Terrain]) -> dict[str, Group]:
        """The tiles for each glyph of a legend. No two glyphs share them, while any are spare."""
        free = {walkable: dict(groups) for walkable, groups in self._own_terrains.items()}
        chosen: dict[str, Group] = {}
        for glyph, terrain in sorted(
            legend.items(), key=lambda e: (e[1].name not in self.groups, e[0])
        ):
            left = free[terrain.walkable]
            shape = "_mat" if terrain.walkable else "_block"
            spares = (name for name in left if name.endswith(shape))
            name = named(terrain.name, left) or next(spares, None)
            chosen[glyph] = left.pop(name) if name else self.groups["grey" + shape]
        return chosen


@functools.cache
def tileset() -> Tileset:
    return Tileset()


@functools.lru_cache(maxsize=4096)
def pixels(number: int, size: int = TILE) -> ByteArray:
    """RGBA."""
    return tileset().paint(number, size) if number else np.zeros((size, size, 4), np.uint8)


def atlas() -> ByteArray:
    """Every tile, in rows of `COLUMNS`."""
    count = len(tileset())
    numbers = np.pad(np.arange(1, count + 1), (0, -count % COLUMNS))
    tiles = np.array([pixels(number) for number in numbers.tolist()])
    return laid_out(tiles.reshape(-1, COLUMNS, TILE, TILE, 4))


def laid_out(tiles: ByteArray) -> ByteArray:
    """One picture from the pixels of the tile at each [y, x]."""
    rows, columns, size, _, channels = tiles.shape
    return tiles.swapaxes(1, 2).reshape(rows * size, columns * size, channels)


def words(text: str) -> list[str]:
    return re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower())


def named(text: str, names: Container[str]) -> str | None:
    """Which of `names` a user's text means. Its last word counts most, as in "giant rat"."""
    if text in names:
        return text
    for word in reversed(words(text)):
        for form in (word, word.removesuffix("s")):
            synonyms = (name for name, same in catalogue().synonyms.items() if form in same.split())
            for name in (form, *synonyms):
                if name in names:
                    return name
    return None
