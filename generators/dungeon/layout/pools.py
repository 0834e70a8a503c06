"""Which shapes of a library a room may take, and why a library cannot make a dungeon."""

from __future__ import annotations

import math
from collections.abc import Collection

import numpy as np

from pcg.core.arrays import BoolArray, FloatArray, IntArray, Point
from pcg.core.errors import ImpossibleError, InputError
from pcg.kinds.dungeon.batch import MAX_TAGS

from ..library.plain import PLAIN_HEADER
from ..library.shapes import Library
from ..options import MAX_ROOMS
from .slots import CORRIDOR, KNOWN_TAGS, ROLE_TAGS

_NEVER = 2**40


class Pools:
    """Arrays have an entry for each shape. The library's last `pinned` shapes are in no pool."""

    def __init__(self, library: Library, size: Point, pinned: int) -> None:
        self.templates, self._table, self._size = library.templates, library.shapes.table, size
        own = (tag for template in self.templates for tag in template.header.tags)
        self._left_out = library.left_out
        # A room that is left out still has its tags, so that asking for one gets the true cause.
        unused = {tag for t in self._left_out if not t.built_in for tag in t.header.tags}
        self.tags = list(dict.fromkeys([*KNOWN_TAGS, *own, *sorted(unused - {CORRIDOR})]))
        if len(self.tags) > MAX_TAGS:
            raise InputError(f"use at most {MAX_TAGS} different tags", place="options.templates")
        table = self._table
        bits = [self.bits(template.header.tags) for template in self.templates]
        self.shape_tags: IntArray = np.array(bits)[table["template"]]
        self._marks = np.array([len(t.marks) for t in self.templates])[table["template"]]
        self.doors = np.array(library.most_links)
        self._shared, self._screen = library.shapes.shared, library.shapes.screen
        self.areas = (table["width"] - self._shared) * (table["height"] - self._shared)
        self._space = math.prod(
            (side - self._shared) // step * step
            for side, step in zip(size, self._screen, strict=True)
        )
        """The map's area. It and the shapes' `areas` leave out one row and one column where rooms
        may share a wall, so that no wall is counted twice.
        """
        self.fits = (table["width"] <= size[0]) & (table["height"] <= size[1])
        self.fits[len(table) - pinned :] = False
        if not self.fits.any():
            raise self._too_large(np.ones_like(self.fits), "the smallest room")

    def bits(self, tags: Collection[str]) -> int:
        return sum(1 << self.tags.index(tag) for tag in set(tags))

    def tagged(self, *tags: str) -> BoolArray:
        return np.asarray(self.shape_tags & self.bits(tags) != 0)

    def smallest(self, shapes: BoolArray) -> int:
        """The least area among those that fit; huge if none does."""
        return int(np.where(shapes & self.fits, self.areas, _NEVER).min())

    def capacity(self) -> int:
        """The most rooms that the map and the templates' limits allow."""
        by_area = self._space // self.smallest(self.fits)
        return min(by_area, sum(t.header.limit for t in self.templates), MAX_ROOMS)

    def pool(self, tag: str, doors: int, capped: Collection[str], name: str = "") -> FloatArray:
        """Each shape's weight for a room with `tag`, or for any room if that is empty. Shapes with
        another role or another `capped` tag are left out, unless nothing else is left.
        `name` is what a graph calls the room.
        """
        shapes = self.tagged(tag) if tag else np.ones_like(self.fits)
        room = f"the required {tag} room" if tag else "a room"
        room = f"the room {name!r} of the graph" if name else room
        if not shapes.any():
            raise self._without_tag(tag)
        if not (shapes & self.fits).any():
            raise self._too_large(shapes, room)
        shapes &= self.fits
        if self.doors[shapes].max() < doors:
            raise ImpossibleError(
                f"{room} needs {doors} doors, and none that fits has so many",
                "add doors, or give it fewer links" if name else "add doors",
                place=self._place(int((shapes * self.doors).argmax())),
            )
        shapes &= self.doors >= doors
        for others in (ROLE_TAGS, capped):
            rest = shapes & ~self.tagged(*(other for other in others if other != tag))
            shapes = rest if rest.any() else shapes
        sources = self._table["template"]
        weights = np.array([template.header.weight for template in self.templates])
        turns = np.bincount(sources[shapes], minlength=len(weights))
        return np.where(shapes, (weights / np.maximum(turns, 1))[sources], 0.0)

    def with_places(self, pool: FloatArray, places: int, name: str) -> FloatArray:
        """The part of a pool that has places for so many things. `name` is the graph's room."""
        offered = np.where(pool > 0, self._table["end"] - self._table["first_spot"], 0)
        offered += np.where(pool > 0, self._marks, 0)
        if offered.max() < places:
            raise ImpossibleError(
                f"the room {name!r} must hold {places} things, and its templates have places for "
                f"{offered.max()} at most",
                "give it fewer, or add a larger room",
                place="options.contents",
            )
        return np.where(offered >= places, pool, 0.0)

    def require_space(self, allowed: BoolArray) -> None:
        """Refuse a map too small for the required slots, each with a row of `allowed` shapes."""
        width, height = self._size
        smallest = np.where(allowed, self.areas, _NEVER).min(axis=1)
        largest = np.argsort(-smallest, kind="stable")[:2]
        side_by_side = any(
            np.where(allowed[largest], self._table[side], _NEVER).min(axis=1).sum()
            <= length + self._shared
            for side, length in (("width", width), ("height", height))
        )
        if smallest.sum() > self._space or not side_by_side:
            others = "the other" if len(allowed) == 2 else f"the {len(allowed) - 1} others"
            beside = f" beside {others} that the dungeon needs"
            raise self._too_large(allowed[largest[0]], "this room", beside)

    def require_limits(self, pools: FloatArray, slots: IntArray) -> None:
        """Refuse more required `slots` of a pool than the `limit`s of its templates allow."""
        kinds = [set(self._table["template"][pool > 0].tolist()) for pool in pools]
        counts = np.bincount(slots, minlength=len(pools)).tolist()
        for numbers in kinds:
            count = sum(n for n, own in zip(counts, kinds, strict=True) if own <= numbers)
            if count > (most := sum(self.templates[number].header.limit for number in numbers)):
                raise ImpossibleError(
                    f"{count} rooms need this template or one like it, and their `limit` "
                    f"allows {most}",
                    "raise it, or add a room",
                    place=self.templates[min(numbers)].place(),
                )

    def require_doors(self, allowed: BoolArray) -> None:
        """Corridors bend, so any two doors can meet; but n rooms take 2n - 2 doors to connect."""
        doors = (allowed * self.doors).max(axis=1)
        if doors.sum() < 2 * len(doors) - 2:
            raise ImpossibleError(
                "this room has one door, like the others, so the set can never connect",
                "give some a second door",
                place=self._place(int(allowed[doors.argmin()].argmax())),
            )

    def _without_tag(self, tag: str) -> ImpossibleError:
        tagged = [template for template in self._left_out if tag in template.header.tags]
        if not tagged:
            return ImpossibleError(f"no template has the tag {tag!r}", f"add `tags: {tag}` to one")
        template = min(tagged, key=lambda template: template.built_in)
        return ImpossibleError(
            f"this room has the tag {tag!r}, but is never used, since {self._left_out[template]}",
            "change that, or give the tag to another room",
            place=template.place(),
        )

    def _place(self, shape: int) -> str:
        return self.templates[int(self._table["template"][shape])].place()

    def _too_large(self, shapes: BoolArray, what: str, beside: str = "") -> ImpossibleError:
        shape = int(np.where(shapes, self.areas, _NEVER).argmin())
        room, (width, height) = self._table[shape], self._size
        if self.templates[room["template"]].header is PLAIN_HEADER:
            return ImpossibleError(
                f"a dungeon with these rooms does not fit a {width}x{height} map, and none fits "
                "below 10x10",
                "raise the size, or use dungeon.direct",
                place="size",
            )
        return ImpossibleError(
            f"{what} is {room['width']}x{room['height']}, and does not fit a "
            f"{width}x{height} map{beside}",
            "raise the size, add a smaller room, or use dungeon.direct",
            place=self._place(shape),
        )
