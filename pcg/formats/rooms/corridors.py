"""Learning from rooms which tiles stand where, in order to draw corridors like them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...art.tiles.layers import scatter
from ...core.arrays import BoolArray, ByteArray, FloatArray, IntArray
from .drawn_room import OPEN, SOLID
from .structure import BLOCK, FACES, FLOOR, TOP, VOID, neighbours, parts_of_room
from .terrain_set import SIDE_WEIGHTS, TerrainSet, weighted

_UNLIKE = np.array([[0, 2, 5, 4], [2, 0, 4, 3], [5, 4, 0, 1], [4, 3, 1, 0]])
"""The cost of copying an example whose neighbour differs. Rows and columns are floor, face, void
and top.
"""
_CORRIDOR_WEIGHT = 10_000


class Example(NamedTuple):
    """A room as it was drawn."""

    plan: ByteArray
    tiles: IntArray
    """The room's tiles, as [layer, y, x]."""
    wall_height: int
    is_corridor: bool


class _Floor(NamedTuple):
    """The floor tiles of one layer that can be swapped for each other."""

    tiles: IntArray
    counts: FloatArray
    is_chequered: bool


class Style:
    def __init__(self, examples: Sequence[Example], sets: Sequence[TerrainSet]) -> None:
        self._sets = sets
        rows, weights = [], []
        for example in examples:
            parts = parts_of_room(example.plan, example.wall_height)
            usable = np.isin(example.plan, (OPEN, SOLID)) & (parts != VOID)
            stacks = example.tiles[:, usable].T
            rows.append(np.column_stack([parts[usable], neighbours(parts, usable), stacks]))
            weights.append(np.full(len(stacks), _CORRIDOR_WEIGHT if example.is_corridor else 1))
        seen, numbers = np.unique(np.concatenate(rows), axis=0, return_inverse=True)
        counts = np.bincount(numbers.ravel(), np.concatenate(weights))
        order = np.argsort(-counts, kind="stable")
        seen, self._counts = seen[order], counts[order]
        self._parts, self._rings, self._stacks = seen[:, 0], seen[:, 1:9], seen[:, 9:]
        self.has_blocks = bool((self._parts == BLOCK).any())
        preferred = [one for one in examples if one.is_corridor] or examples
        self.wall_height = max(example.wall_height for example in preferred)
        self._floors = [_floor_of(preferred, layer) for layer in range(self._stacks.shape[1])]

    def commonest(self, part: int) -> IntArray:
        """The tile of each layer that the rooms most often use for this part."""
        return np.asarray(self._stacks[self._like(part)[0]])

    def draw(self, parts: ByteArray, where: BoolArray) -> IntArray:
        """The tiles at `where`, as [layer, place]."""
        rings = neighbours(parts, where)
        wanted = np.column_stack([parts[where], rings])
        cases, numbers = np.unique(wanted, axis=0, return_inverse=True)
        chosen = np.array([self._nearest(case[0], case[1:]) for case in cases], np.int64)
        tiles = self._stacks[chosen[numbers.ravel()]].T.copy()
        chance, (ys, xs) = scatter(where.shape)[where] / 256, np.nonzero(where)
        tops, examples = parts[where] == TOP, self._like(TOP)
        for layer, floor in enumerate(self._floors):
            if floor:
                varied = floor.tiles[
                    (xs + ys) % 2 if floor.is_chequered else weighted(floor.counts, chance)
                ]
                tiles[layer] = np.where(np.isin(tiles[layer], floor.tiles), varied, tiles[layer])
            for terrain_set in self._sets:
                used = self._stacks[examples, layer], self._rings[examples], self._counts[examples]
                if brush := terrain_set.brush(*used):
                    tiles[layer, tops] = brush.draw(rings[tops], chance[tops])
                    break
        return np.asarray(tiles)

    def _like(self, part: int) -> IntArray:
        """The examples of a part, or of the nearest one that the rooms have, commonest first."""
        lower_faces = range(part - 1, FACES - 1, -1)
        for other in (part, *lower_faces, TOP, BLOCK):
            if len(found := np.flatnonzero(self._parts == other)):
                return found
        return np.arange(len(self._parts))

    def _nearest(self, part: int, ring: ByteArray) -> int:
        found = self._like(int(part))
        misses = _UNLIKE[ring, self._rings[found]] @ SIDE_WEIGHTS
        if part == FLOOR:  # An odd nook of one room must not lend its floor to every corridor.
            misses = misses + 1000 * (self._counts[found] * 50 < self._counts[found[0]])
        elif part != BLOCK:  # Nor may a torch on a wall, or a barrel that stands against one.
            misses = misses + 1000 * ~self._has_usual_layers(found)
        return int(found[misses.argmin()])

    def _has_usual_layers(self, examples: IntArray) -> BoolArray:
        """Whether each example has tiles on the same layers as most examples do."""
        _, numbers = np.unique(self._stacks[examples] > 0, axis=0, return_inverse=True)
        usual = np.bincount(numbers.ravel(), self._counts[examples]).argmax()
        return np.asarray(numbers.ravel() == usual)


def _floor_of(examples: Sequence[Example], layer: int) -> _Floor | None:
    """The commonest floor tile, and those that are scattered among it. A carpet is left out, since
    its tiles lie together.
    """
    pairs = []
    for example in examples:
        tiles = np.where(example.plan == OPEN, example.tiles[layer], -1)
        for a, b in ((tiles[1:], tiles[:-1]), (tiles[:, 1:], tiles[:, :-1])):
            both = (a >= 0) & (b >= 0)
            pairs += [np.stack([a[both], b[both]]), np.stack([b[both], a[both]])]
    own, other = np.concatenate(pairs, axis=1)
    tiles, numbers, counts = np.unique(own, return_inverse=True, return_counts=True)
    if not len(tiles) or not tiles[usual := counts.argmax()]:
        return None
    shares = counts / len(own)
    beside_usual = np.bincount(numbers, other == tiles[usual]) / counts
    beside_itself = np.bincount(numbers, other == own) / counts
    strewn = (beside_usual >= 0.7 * shares[usual]) & (beside_itself <= shares + 0.25) & (tiles > 0)
    strewn[usual] = False
    if beside_itself[usual] < 0.05 and strewn.any():
        partner = np.where(strewn, counts, 0).argmax()
        if beside_usual[partner] > 0.8:
            return _Floor(tiles[[usual, partner]], shares[[usual, partner]], True)
    strewn[usual] = True
    return _Floor(tiles[strewn], shares[strewn], False)
