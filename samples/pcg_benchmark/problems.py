"""Binary and Zelda, from the PCG Benchmark of Khalifa et al. (2025), as kinds.

A level is rows of tile numbers, with no outer wall. Kernels see it flat, inside a border of wall.
"""

import difflib
import functools
from dataclasses import dataclass

import numpy as np
from PIL import Image

import pcg
from pcg.grid.flood import fill, flood
from pcg.rng import below, uniform

WALL, FLOOR, PLAYER, KEY, DOOR, ENEMY = range(6)
COLOURS = np.array(
    [(45, 46, 76), (227, 213, 179), (47, 180, 87), (250, 190, 20), (61, 139, 253), (226, 61, 61)],
    np.uint8,
)


@dataclass(eq=False, kw_only=True)
class Tiles(pcg.Level):
    content: list[list[int]]
    control: dict[str, int]

    @functools.cached_property
    def array(self):
        return np.array(self.content, np.uint8)

    @functools.cached_property
    def first_leg(self):
        """Zelda's way to the key as the benchmark spells it, mirrored to start at the top left."""
        height, width = self.array.shape
        tiles = np.pad(self.array, 1).ravel()
        distance, queue, unseen = scratch(len(tiles))
        moves = leg(tiles, width + 2, PLAYER, KEY, distance, queue, unseen)
        trail = [int(np.argmax(tiles == KEY))] if moves > 0 else []
        for left in reversed(range(moves)):
            steps = (trail[-1] + step for step in (-1, 1, -width - 2, width + 2))
            trail.append(next(tile for tile in steps if distance[tile] == left))
        points = [(tile % (width + 2) - 1, tile // (width + 2) - 1) for tile in reversed(trail)]
        if points and points[0][0] > width / 2:
            points = [(width - 1 - x, y) for x, y in points]
        if points and points[0][1] > height / 2:
            points = [(x, height - 1 - y) for x, y in points]
        return "".join(f"{x},{y}|" for x, y in points)


class TileBatch(pcg.Batch):
    def __init__(self, kind, grids, control):
        super().__init__(kind, np.zeros(len(grids)))
        self.grids, self.control = grids, control
        self.flat, self.stride = grids.reshape(len(grids), -1), grids.shape[2]
        height, width = grids.shape[1] - 2, grids.shape[2] - 2
        self.area, self.sides = width * height, width + height

    def level(self, row):
        content = self.grids[row, 1:-1, 1:-1].tolist()
        return Tiles(kind=self.kind, content=content, control=self.control)


class Problem(pcg.Kind):
    level_type = Tiles
    families = ("pcg_benchmark",)

    def from_json(self, data):
        level = super().from_json(data)
        rows = level.content
        if len({len(row) for row in rows}) != 1 or not 0 < len(rows) * len(rows[0]) <= 10**6:
            raise pcg.InputError("content: expected rows of one length, of 1 to 1,000,000 tiles")
        if not all(0 <= tile <= self.last_tile for row in rows for tile in row):
            raise pcg.InputError(f"content: a tile is a number from 0 to {self.last_tile}")
        return level

    def batch(self, levels):
        grids = np.pad([level.array for level in levels], ((0, 0), (1, 1), (1, 1)))
        return TileBatch(self, grids, levels[0].control)

    def picture(self, level, *, width=None, route=False):
        pixels = COLOURS[np.pad(level.array, 1)]
        side = max(1, (width or 480) // pixels.shape[1])
        return Image.fromarray(pixels.repeat(side, 0).repeat(side, 1))


class Binary(Problem):
    """One region of floor, with a long path in it."""

    name = "binary"
    last_tile = FLOOR
    default_size = (14, 14)
    headline = controls = ("path",)

    def difference(self, first, second):
        return min(1.0, np.count_nonzero(first.array != second.array) / (0.4 * first.array.size))


class Zelda(Problem):
    """A player, a key, a door and some enemies."""

    name = "zelda"
    last_tile = ENEMY
    default_size = (11, 7)
    headline = controls = ("player_key", "key_door")

    def difference(self, first, second):
        """The benchmark's diversity, which depends on the order: the lesser of the two."""
        legs = first.first_leg, second.first_leg
        alike = max(difflib.SequenceMatcher(None, *pair).ratio() for pair in (legs, legs[::-1]))
        return min(1.0, (1 - alike) / 0.3)


def enemy_range(area):
    return (2, 4) if area <= 11 * 7 else (6, 10)


# Metrics

METRIC = {"kinds": ("pcg_benchmark",), "whole": True}
ZELDA_METRIC = {"kinds": ("zelda",), "whole": True, "scale": 20}


def scratch(size):
    return np.empty(size, np.int32), np.empty(size, np.uint32), np.empty(size, np.uint8)


def survey(batch):
    figures = np.empty((2, len(batch)))
    _survey(batch.flat, batch.stride, *scratch(batch.flat.shape[1]), figures)
    return figures


def legs(batch):
    figures = np.empty((2, len(batch)))
    _legs(batch.flat, batch.stride, *scratch(batch.flat.shape[1]), figures)
    return figures


def count(batch, tile):
    return np.count_nonzero(batch.flat == tile, axis=1)


def plateau(values, *corners):
    """0 at and beyond the first and last of four corners, 1 between the others, linear between."""
    return np.where(
        (corners[1] <= values) & (values <= corners[2]), 1, np.interp(values, corners, (0, 1, 1, 0))
    )


@pcg.batch_metric(**METRIC, scale=10)
def regions(batch):
    """Separate areas of anything but wall."""
    return batch.shared(survey)[0]


@pcg.batch_metric(**METRIC, scale=100)
def path(batch):
    """Moves between a region's far ends, as two sweeps find them: the most of any region."""
    return batch.shared(survey)[1]


@pcg.batch_metric(kinds=("pcg_benchmark",), scale=1)
def floor_share(batch):
    """The share of tiles that are not wall."""
    return np.count_nonzero(batch.flat, axis=1) / batch.area


@pcg.batch_metric(**ZELDA_METRIC)
def player_key(batch):
    """Moves from the player to the key, not through the door; -1 if there is no way."""
    return batch.shared(legs)[0]


@pcg.batch_metric(**ZELDA_METRIC)
def key_door(batch):
    """Moves from the key to the door; -1 if there is no way."""
    return batch.shared(legs)[1]


def connected(batch):
    return plateau(regions(batch), 0, 1, 1, batch.area / 10)


@pcg.batch_metric(kinds=("binary",), name="quality", scale=1)
def binary_quality(batch):
    """The benchmark's score; 1 is feasible."""
    return (connected(batch) + plateau(path(batch), 0, batch.sides, batch.area, batch.area)) / 2


@pcg.batch_metric(kinds=("zelda",), name="quality", scale=1)
def zelda_quality(batch):
    """The benchmark's score; 1 is feasible."""
    area, (first, second) = batch.area, batch.shared(legs)
    ones = np.array([plateau(count(batch, tile), 0, 1, 1, area) for tile in (PLAYER, KEY, DOOR)])
    counts = (ones.sum(axis=0) + plateau(count(batch, ENEMY), 0, *enemy_range(area), area)) / 4
    length = plateau(first + second, 0, batch.sides, area, area) * ((first > 0) & (second > 0))
    play = (0.5 * (first > 0) + 0.5 * (second > 0) + length) * (ones == 1).all(axis=0)
    return (connected(batch) + counts + play) / 4


@pcg.kernel(allocates=False)
def _survey(grids, stride, distance, queue, unseen, out):
    for i in range(len(grids)):
        for tile in range(len(unseen)):
            unseen[tile] = grids[i, tile] != WALL
        found = longest = 0
        for first in range(len(unseen)):
            if unseen[first]:
                size = flood(unseen, stride, first, distance, queue)
                far = np.int64(queue[size - 1])
                for at in range(size):
                    unseen[queue[at]] = 1
                    if distance[queue[at]] == distance[far]:
                        far = min(far, queue[at])
                flood(unseen, stride, far, distance, queue)
                found, longest = found + 1, max(longest, distance[queue[size - 1]])
        out[0, i], out[1, i] = found, longest


@pcg.kernel(allocates=False)
def leg(tiles, stride, source, target, distance, queue, unseen):
    start = end = 0
    for tile in range(len(tiles) - 1, -1, -1):
        unseen[tile] = tiles[tile] != WALL and (tiles[tile] != DOOR or target == DOOR)
        start = tile if tiles[tile] == source else start
        end = tile if tiles[tile] == target else end
    fill(distance, -1)
    if start:
        flood(unseen, stride, start, distance, queue)
    return distance[end]


@pcg.kernel(allocates=False)
def _legs(grids, stride, distance, queue, unseen, out):
    for i in range(len(grids)):
        out[0, i] = leg(grids[i], stride, PLAYER, KEY, distance, queue, unseen)
        out[1, i] = leg(grids[i], stride, KEY, DOOR, distance, queue, unseen)


# Generators


class Passages(pcg.Bits):
    """A bit for each tile of the bordered grid. Fresh ones are trees of passages, not noise."""

    def __init__(self, width, height):
        super().__init__((width + 2) * (height + 2), columns=width + 2)
        self.inside = np.pad(np.ones((height, width), np.uint8), 1).ravel()

    def sample(self, count, rng):
        rows = np.zeros((count, self.width), np.uint8)
        _grow(rows, self.inside, self.columns, rng, np.empty(self.width, np.int64))
        return rows

    def expressed(self, rows):
        """Grids with only their largest region left."""
        grids = rows & self.inside
        _keep_largest(grids, self.columns, *scratch(self.width))
        return grids


@pcg.kernel(allocates=False)
def _can_dig(floor, inside, tile, stride):
    """Whether the tile would touch just one floor tile, so that it makes no shortcut."""
    if floor[tile] or not inside[tile]:
        return False
    return floor[tile - 1] + floor[tile + 1] + floor[tile - stride] + floor[tile + stride] == 1


@pcg.kernel(allocates=False)
def _grow(rows, inside, stride, rng, active):
    """Trees that range from bushes to snakes, so that every path length is near to one of them.

    A snake that is pulled towards a point behind its start sweeps the map, and leaves no gaps.
    """
    for floor in rows:
        winding, pull = min(1.0, 1.6 * uniform(rng)), 6 * uniform(rng) * below(rng, 2)
        from_x, from_y = (
            (3 * uniform(rng) - 1) * stride,
            (3 * uniform(rng) - 1) * (len(floor) // stride),
        )
        x, y = (
            min(max(int(from_x), 1), stride - 2),
            min(max(int(from_y), 1), len(floor) // stride - 2),
        )
        active[0], size = y * stride + x, 1
        floor[active[0]] = FLOOR
        while size:
            at = size - 1 if uniform(rng) < winding else below(rng, size)
            best, choice = -np.inf, 0
            for step in (-1, 1, -stride, stride):
                tile = active[at] + step
                if _can_dig(floor, inside, tile, stride):
                    across, down = tile % stride - from_x, tile // stride - from_y
                    appeal = uniform(rng) - pull * np.sqrt(across * across + down * down)
                    if appeal > best:
                        best, choice = appeal, tile
            if choice:
                floor[choice], active[size] = 1, choice
                size += 1
            else:
                size -= 1
                active[at] = active[size]


@pcg.kernel(allocates=False)
def _keep_largest(grids, stride, distance, queue, unseen):
    for floor in grids:
        for tile in range(len(floor)):
            unseen[tile] = floor[tile]
        most = largest = 0
        for first in range(len(floor)):
            size = flood(unseen, stride, first, distance, queue) if unseen[first] else 0
            if size > most:
                most, largest = size, first
        if most:
            flood(floor, stride, largest, distance, queue)
        fill(floor, WALL)
        for at in range(most):
            floor[queue[at]] = FLOOR


@pcg.kernel(allocates=False)
def _furnish(grids, places):
    """Put the player, the key, the door and the enemies on the first floor from their genes."""
    for i in range(len(grids)):
        for thing in range(places.shape[1]):
            for tile in range(places[i, thing] - grids.shape[1], places[i, thing]):
                if grids[i, tile] == FLOOR:
                    grids[i, tile] = min(PLAYER + thing, ENEMY)
                    break


class BinaryTiles(pcg.Generator):
    """A bit for each tile, of which only the largest region is kept."""

    name = "binary.tiles"

    def __init__(self, brief, options):
        super().__init__(brief, options)
        self.genome = self.passages = Passages(*brief.size)
        bands = {name: brief.require[name] for name in self.kind.controls if name in brief.require}
        middles = {name: (band.low + band.high) / 2 for name, band in bands.items()}
        self.control = {
            name: int(middle) for name, middle in middles.items() if np.isfinite(middle)
        }

    def express(self, genomes):
        grids = self.tiles(genomes).reshape(len(genomes), -1, self.passages.columns)
        return TileBatch(self.kind, grids, self.control)

    def tiles(self, genomes):
        return self.passages.expressed(genomes)


class ZeldaTiles(BinaryTiles):
    """The same walls, and a gene for the place of each thing."""

    name = "zelda.tiles"

    def __init__(self, brief, options):
        super().__init__(brief, options)
        things = 3 + sum(enemy_range(brief.size[0] * brief.size[1])) // 2
        places = pcg.Integers(0, self.passages.width - 1, things)
        self.genome = pcg.Joined([self.passages, places], weights=[1, 1])

    def tiles(self, genomes):
        walls, places = self.genome.split(genomes)
        grids = self.passages.expressed(walls)
        _furnish(grids, places)
        return grids
