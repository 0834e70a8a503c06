"""Choosing the tiles that draw a level from a terrain (Wang) set, as Tiled's terrain brush does."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...art.tiles.joins import OFFSETS
from ...core.arrays import Array, BoolArray, FloatArray, IntArray
from ...core.errors import InputError
from .tileset_file import TilesetFile
from .wang import BACKGROUND, TOP_LEFT, Brush, Colours, flipped

_CORNER_OFFSETS = {1: (1, 0), 3: (1, 1), 5: (0, 1), TOP_LEFT: (0, 0)}
_COST_OF_A_MISS = np.array([3, 1] * 4)
"""At each of the eight places. A wrong edge shows more than a wrong corner."""


class Choice(NamedTuple):
    """A tile, as it is or flipped, and how often to choose it beside others that fit as well."""

    id: int
    probability: float
    flips: int = 0
    colours: Colours = ()


def pick(choices: Sequence[Choice], chance: FloatArray) -> IntArray:
    """A tile's number on the map for each `chance`, which is from 0 up to 1."""
    totals = np.cumsum([choice.probability for choice in choices])
    if not totals[-1]:  # A tile that never comes up is still better than a hole.
        totals = np.arange(1, len(choices) + 1)
    numbers = np.array([choice.id + 1 | choice.flips for choice in choices], np.int64)
    return np.asarray(numbers[totals.searchsorted(chance * totals[-1], "right")])


class Autotiler:
    """Draws each terrain on a background colour, which shows wherever unlike terrains meet."""

    def __init__(self, file: TilesetFile, brush: Brush) -> None:
        self._file, self._brush = file, brush
        self.on_corners = brush.type == "corner"
        self._choices = self._all_choices()
        self._background = self._find_background()

    def recorded_background(self) -> dict[str, str]:
        """What a reader must find in the mapping, unless it is the floor's colour or none."""
        if self._background in (0, self._brush.terrains.get("floor")):
            return {}
        return {BACKGROUND: self._brush.colour_names[self._background]}

    def full(self, terrain: str) -> list[Choice]:
        """The tiles that are all of one terrain."""
        found = self._made_of({self._brush.terrains[terrain]})
        if terrain == "floor":
            found = [choice for choice in found if not self._file.collides(choice.id)]
        if not found:
            clear = ", and without a collision shape" if terrain == "floor" else ""
            raise InputError(
                f"no tile of {self._brush.name!r} is wholly of this terrain{clear}",
                "mark one, or give tile ids",
                place=f"tiles.{terrain}",
            )
        return found

    def on_grid(self, terrain: str, here: BoolArray, chance: FloatArray) -> IntArray:
        """The tiles at `here`, from an edge or mixed set. Each joins its like."""
        colour = self._brush.terrains[terrain]
        if colour == self._background:
            return pick(self.full(terrain), chance[here])
        # A mass of wall runs on beyond the map, but a fence or a path would sprout stubs there.
        padded = np.pad(here, 1, "constant" if self._brush.type == "edge" else "edge")
        alike = np.stack([_shifted(padded, offset)[here] for offset in OFFSETS], -1)
        alike[:, 1::2] &= alike[:, ::2] & np.roll(alike[:, ::2], -1, -1)
        fit = self.full(terrain) + self._made_of({colour, self._background})
        if terrain == "wall" and self._background not in self._brush.terrains.values():
            # A wall that joins nothing has only the background's colour. Its shape gives it away.
            fit += [c for c in self._made_of({self._background}) if self._file.collides(c.id)]
        return self._matched(np.where(alike, colour, self._background), chance[here], fit)

    def off_grid(self, places: Mapping[str, BoolArray], chance: FloatArray) -> IntArray:
        """The tiles of a corner set, as [y, x]. Where it has none, the layers below show."""
        colours = {"floor": self._background} | self._brush.terrains
        own = np.full(chance.shape, -1, np.int16)
        for terrain, here in places.items():
            own[here] = colours.get(terrain, -1)
        # What lies off the map, or has plain tiles of its own, is -1 and is never covered.
        padded = np.pad(own, 1, constant_values=-1)
        wanted = np.zeros((*own.shape, 8), np.int16)
        for place, offset in _CORNER_OFFSETS.items():
            wanted[..., place] = _shifted(padded, offset)
        drawn = wanted.min(axis=-1) >= 0
        if "floor" not in self._brush.terrains:
            drawn &= (wanted[..., 1::2] != self._background).any(axis=-1)
        tiles = np.zeros(own.shape, np.int64)
        tiles[drawn] = self._matched(wanted[drawn], chance[drawn])
        return tiles

    def _matched(
        self, wanted: IntArray, chance: FloatArray, fit: Sequence[Choice] = ()
    ) -> IntArray:
        """For each row of eight colours, one of the tiles that come nearest to it."""
        places = self._brush.places
        codes = wanted.astype(np.uint8).view(np.uint64)[:, 0]
        tiles = np.zeros(len(codes), np.int64)
        for code in np.unique(codes):
            same = codes == code
            colours = wanted[same.argmax()]
            if choices := fit or self._for_corners(tuple(colours.tolist())):
                wrong = np.array([choice.colours for choice in choices]) != colours
                misses = wrong[:, places] @ _COST_OF_A_MISS[places]
                nearest = [choices[n] for n in np.flatnonzero(misses == misses.min()).tolist()]
                tiles[same] = pick(nearest, chance[same])
        return tiles

    def _for_corners(self, wanted: Colours) -> list[Choice]:
        """Off the grid, a tile's top left corner is what it means, so that must be right."""
        colours = {*wanted[1::2]}
        if colours == {self._brush.terrains.get("floor")}:
            return self.full("floor")
        return [c for c in self._made_of(colours) if c.colours[TOP_LEFT] == wanted[TOP_LEFT]]

    def _made_of(self, colours: set[int]) -> list[Choice]:
        """The tiles that have each of these colours, and no other."""
        return self._choices.get(frozenset(colours), [])

    def _all_choices(self) -> dict[frozenset[int], list[Choice]]:
        """Each tile in each way that the tileset lets it be flipped, by the colours that it has."""
        file, brush = self._file, self._brush
        of_colour = file.colour_probabilities(brush.name)
        needless = {*brush.tiles.values()} if file.allows("preferuntransformed") else set()
        choices: dict[frozenset[int], list[Choice]] = {}
        for flips in file.flips():
            for id, own in brush.tiles.items():
                colours = flipped(own, flips)
                if not flips or colours not in needless:
                    probability = file.probability(id) * math.prod(of_colour[c] for c in own)
                    used = frozenset(own[place] for place in brush.places)
                    choices.setdefault(used, []).append(Choice(id, probability, flips, colours))
        return choices

    def _find_background(self) -> int:
        """The colour on which the set has the most shapes of the terrains.

        An edge set may have every shape on every colour. Only its pictures then tell that paths
        are drawn on grass, and not grass on paths.
        """
        brush, floor = self._brush, self._brush.terrains.get("floor")
        if self.on_corners and floor:
            if brush.background not in (None, floor):
                raise InputError(
                    "in a corner set, the floor is the background",
                    "remove it",
                    place=f"tiles.{BACKGROUND}",
                )
            return floor
        named = {*brush.terrains.values()}
        others = [colour for colour in (0, *brush.colour_names) if colour not in named]
        # Wall or floor can only be the background if the other is drawn on it.
        if floor and "wall" in brush.terrains:
            others = [floor, *others, brush.terrains["wall"]]
        elif floor and len(named) > 1:
            others = [floor, *others]
        if brush.background is not None:
            if brush.background not in others:
                raise InputError(
                    "a terrain cannot be drawn on its own colour",
                    "name another, or remove it",
                    place=f"tiles.{BACKGROUND}",
                )
            return brush.background
        shapes = {
            under: min((self._shapes(colour, under) for colour in named - {under}), default=0)
            for under in others
        }
        best = [under for under in others if shapes[under] == max(shapes.values())]
        return max(best, key=self._share_drawn_over) if shapes[best[0]] and best[1:] else best[0]

    def _shapes(self, colour: int, background: int) -> int:
        """How many different outlines of one colour the set has on another."""
        outlines = {choice.colours for choice in self._made_of({colour, background})}
        if self._brush.type in ("corner", "edge"):
            return len(outlines)
        # In a blob, a corner is filled only between two filled edges.
        return sum(
            all(own[p] != colour or own[p - 1] == own[p - 7] == colour for p in _CORNER_OFFSETS)
            for own in outlines
        )

    def _share_drawn_over(self, background: int) -> float:
        """Of the tiles that mix it with another colour, those whose middle looks like the other."""
        verdicts = []
        for colour in self._brush.colour_names.keys() - {background}:
            mixed, plain = self._made_of({colour, background}), self._made_of({background})
            if mixed and plain and (other := self._made_of({colour})):
                looks = np.array([self._file.middle(tiles[0].id) for tiles in (plain, other)])
                for id in {choice.id for choice in mixed}:
                    to_plain, to_other = np.abs(looks - self._file.middle(id)).sum(axis=1)
                    verdicts.append(to_other <= to_plain)
        return float(np.mean(verdicts)) if verdicts else 1.0


def _shifted(padded: Array, offset: tuple[int, int]) -> Array:
    """Each tile's neighbour, from a grid with one more tile all round it."""
    (height, width), (dx, dy) = padded.shape, offset
    return padded[1 + dy : height - 1 + dy, 1 + dx : width - 1 + dx]
