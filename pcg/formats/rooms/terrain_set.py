"""Drawing a corridor's walls from the terrain (Wang) set that the rooms' walls are drawn with."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from ...core.arrays import ByteArray, FloatArray, IntArray
from ...core.validation import convert
from ..tiled.document import ID_BITS, Tile, Tileset
from ..tiled.meanings import is_solid
from ..tiled.properties import Table
from ..tiled.tileset_file import allowed_flips
from ..tiled.wang import FLIPS, flipped

SIDE_WEIGHTS = np.array([3, 1] * 4)
"""Clockwise from the top. A wrong side shows more than a wrong corner."""


class _Chance(msgspec.Struct):
    id: int
    probability: Annotated[float, msgspec.Meta(ge=0, le=1e9)] = 1


class _Choices(msgspec.Struct):
    tiles: list[_Chance] = []
    transformations: dict[str, object] = {}


def weighted(weights: FloatArray, chance: FloatArray) -> IntArray:
    """A weighted choice: an index into `weights` for each `chance`, which is from 0 up to 1."""
    totals = np.cumsum(weights if weights.any() else np.ones(len(weights)))
    return np.asarray(totals.searchsorted(chance * totals[-1], "right"))


def _at_places(rings: ByteArray) -> ByteArray:
    """What a tile has at each side and corner. A corner has the most open of its three tiles."""
    places = rings.copy()
    sides = np.minimum(rings[:, ::2], np.roll(rings[:, ::2], -1, axis=1))
    places[:, 1::2] = np.minimum(rings[:, 1::2], sides)
    return places


class Brush(NamedTuple):
    gids: IntArray
    colours: IntArray
    probabilities: FloatArray
    weights: IntArray
    """How much each side and corner counts. It is 0 for those that the set does not use."""
    towards: IntArray
    """The colour that a wall shows towards floor, face, void and top."""

    def draw(self, rings: ByteArray, chance: FloatArray) -> IntArray:
        cases, numbers = np.unique(self.towards[_at_places(rings)], axis=0, return_inverse=True)
        gids = np.zeros(len(rings), np.int64)
        for number, wanted in enumerate(cases):
            misses = 2 * (self.colours != wanted) @ self.weights + (self.gids & FLIPS > 0)
            best, here = misses == misses.min(), numbers.ravel() == number
            gids[here] = self.gids[best][weighted(self.probabilities[best], chance[here])]
        return gids


class TerrainSet(NamedTuple):
    colours: dict[int, tuple[int, ...]]
    """The colours of each tile's sides and corners, by gid."""
    probabilities: dict[int, float]
    solid: set[int]
    """The gids that stop a player."""
    flips: list[int]
    weights: IntArray

    def brush(self, gids: IntArray, rings: ByteArray, counts: FloatArray) -> Brush | None:
        """A brush that is learned from the tops of the rooms' walls. None unless most of those
        tiles are from this set and join up as it says.
        """
        ours = np.isin(gids & ID_BITS, list(self.colours))
        if 2 * counts[ours].sum() <= counts.sum():
            return None
        shown = np.array([self._shown(gid) for gid in gids[ours].tolist()])
        votes = np.zeros((4, 256))
        np.add.at(votes, (_at_places(rings[ours]), shown), counts[ours, None] * self.weights)
        if votes.max(axis=1).sum() < 0.75 * votes.sum():
            return None
        votes[0] += votes[1] * 1e-9  # Where the rooms never show one case, it is like the next.
        votes[1] += votes[0] * 1e-9
        votes[2] += votes[3] * 1e-9
        votes[3] += votes[2] * 1e-9
        all_solid = self.solid >= set((gids[ours] & ID_BITS).tolist())
        fit = [gid for gid in self.colours if gid in self.solid or not all_solid]
        choices = [gid | flips for flips in self.flips for gid in fit]
        colours = np.array([self._shown(gid) for gid in choices])
        chances = np.array([self.probabilities.get(gid & ID_BITS, 1) for gid in choices], float)
        return Brush(np.array(choices), colours, chances, self.weights, votes.argmax(axis=1))

    def _shown(self, gid: int) -> tuple[int, ...]:
        return flipped(self.colours[gid & ID_BITS], gid & FLIPS)


def terrain_sets(table: Table, first: int) -> Iterator[TerrainSet]:
    """The terrain sets of a tileset whose first gid is `first`."""
    tileset, choices = convert(table, Tileset), convert(table, _Choices)
    flips = allowed_flips(lambda name: bool(choices.transformations.get(name)))
    probabilities = {first + tile.id: tile.probability for tile in choices.tiles}
    for wang_set in tileset.wangsets:
        colours = {
            first + tile.tileid: tuple(tile.wangid)
            for tile in wang_set.wangtiles
            if tileset.has(tile.tileid) and len(tile.wangid) == 8
            if all(0 <= colour < 256 for colour in tile.wangid)
        }
        described = ((gid, tileset.described.get(gid - first, Tile(id=0))) for gid in colours)
        solid = {gid for gid, tile in described if is_solid(tile)}
        used = {"edge": [1, 0] * 4, "corner": [0, 1] * 4}.get(wang_set.type, [1] * 8)
        yield TerrainSet(colours, probabilities, solid, flips, SIDE_WEIGHTS * used)
