"""One template as a grid of codes with its doors and spots, and that grid turned and mirrored."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import NamedTuple

import numpy as np

from pcg.core.arrays import ByteArray, Point
from pcg.grid.directions import AROUND, LEFT, STEPS

from .doorways import Doorway
from .marks import Mark
from .room_template import Template

ANY_USE = -1
"""The `uses` of a spot, which is a place that is kept for nothing in particular."""
_MOST_SPOTS = 40


class Oriented(NamedTuple):
    """A template in one orientation, at its full size. Tiles that it does not claim are 0."""

    codes: ByteArray
    doors: list[Doorway]
    spots: list[Mark]
    transform: int
    """An index into `TRANSFORMS`."""


def orientations(template: Template, upright: Oriented) -> Iterator[Oriented]:
    """Those that the header allows. Two that are alike count once, unless the room has a drawing,
    which may tell them apart.
    """
    seen = set()
    for room in (upright, _mirrored(upright)._replace(transform=4))[: 1 + template.header.mirror]:
        for turns in range(4 if template.header.rotate else 1):
            if turns:
                room = _mirrored(_transposed(room))._replace(transform=room.transform + 1)
            reserved = frozenset(spot for spot in room.spots if spot.uses != ANY_USE)
            key = room.codes.shape, room.codes.tobytes(), frozenset(room.doors), reserved
            if template.drawing is not None or key not in seen:
                seen.add(key)
                yield room


def _transposed(room: Oriented) -> Oriented:
    """x and y change places, and so do right and down, and left and up."""
    doors = [Doorway(door.y, door.x, door.facing ^ 1, *door[3:]) for door in room.doors]
    spots = [Mark(y, x, uses) for x, y, uses in room.spots]
    return Oriented(room.codes.T, doors, spots, room.transform)


def _mirrored(room: Oriented) -> Oriented:
    last, doors = room.codes.shape[1] - 1, []
    for door in room.doors:
        x = door.x if STEPS[door.facing][0] else door.x + door.width - 1
        doors.append(Doorway(last - x, door.y, (LEFT - door.facing) % 4, *door[3:]))
    spots = [Mark(last - x, y, uses) for x, y, uses in room.spots]
    return Oriented(room.codes[:, ::-1], doors, spots, room.transform)


def claimed_tiles(template: Template, doorways: list[Doorway], whole: bool) -> set[Point]:
    """The tiles that no other room or corridor may take: at least the inside and its walls.

    A drawing claims what it covers. Other rooms claim their rectangle if told to be `whole`.
    """
    width, height = len(template.rows[0]), len(template.rows)
    mask = np.full((height, width), whole)
    if template.drawing is not None:
        mask[:] = True if template.claimed is None else template.claimed
    xs, ys = np.array(list(template.inside)).T
    for dx, dy in ((0, 0), *AROUND):
        mask[ys + dy, xs + dx] = True
    tiles = {(x, y) for y, x in np.argwhere(mask).tolist()}
    return tiles.union(*(door.tiles(margin=1) for door in doorways))


def reserved_of(template: Template, doorways: list[Doorway]) -> list[Mark]:
    """The marks; then, with no use, the taken tiles where a boss might stand, and the spawners."""
    thresholds = {tile for door in doorways for tile in door.threshold()}
    blocked = [*sorted(thresholds.intersection(template.taken)), *(s.at for s in template.spawners)]
    marks = [mark for mark in template.marks if (mark.x, mark.y) in template.floor]
    return marks + [Mark(x, y, 0) for x, y in blocked]


def spots_of(template: Template, doorways: list[Doorway]) -> list[Mark]:
    """The prizes and posts, and between them others that are apart and in nobody's way."""
    floor: Set[Point] = template.floor
    thresholds = {tile for door in doorways for tile in door.threshold()}
    usable = floor - thresholds if "boss" in template.header.tags else floor  # The boss takes one.
    prizes = [spot for spot in template.prizes if spot in usable]
    posts = [spot for spot in template.posts if spot in usable and spot not in prizes]
    middle_x, middle_y = (sum(axis) / len(floor) for axis in zip(*floor, strict=True))
    marked = [(mark.x, mark.y) for mark in template.marks]
    kept = {*marked, *template.taken}
    crowded = {(x + dx, y + dy) for x, y in prizes + posts + marked for dx, dy in ((0, 0), *AROUND)}
    crowded |= thresholds | kept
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
    spots = list(dict.fromkeys([*prizes, *others, *reversed(posts)]))
    spots = spots or [tile for tile in by_nearness if tile not in kept][:1]
    return [Mark(x, y, ANY_USE) for x, y in spots]
