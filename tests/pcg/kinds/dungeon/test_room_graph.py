"""A dungeon's rooms, doors and depths follow its tiles."""

import dataclasses

import numpy as np
import pytest
from scipy import ndimage

import pcg
from pcg.core.registry import Registry
from pcg.recipe.resolver import Resolver
from pcg.rng import stream
from pcg.verbs.check import Checker

# Rooms 0, 1 and 2 along the top, and 3 below 0. They are linked 3 - 0 - 1 - 2.
TILES = [
    "###################",
    "#...###...###...###",
    "#...............###",
    "#...###...###...###",
    "##.################",
    "##.################",
    "##.################",
    "#...###############",
    "#...###############",
    "###################",
]
ROOMS = [
    {"bounds": [0, 0, 5, 5], "doors": [(4, 2, 1), (2, 4, 3)], "depth": 0},
    {"bounds": [6, 0, 5, 5], "doors": [(6, 2, 0), (10, 2, 2)], "depth": 1},
    {"bounds": [12, 0, 5, 5], "doors": [(12, 2, 1)], "depth": 2},
    {"bounds": [0, 6, 5, 4], "doors": [(2, 6, 0)], "depth": 1, "tags": ["shop"]},
]


def dungeon(floor=(), wall=(), start=(1, 1)):
    rows = [list(row) for row in TILES]
    for glyph, places in ((".", floor), ("#", wall)):
        for x, y in places:
            rows[y][x] = glyph
    rooms = [
        room
        | {"doors": [{"x": x, "y": y, "to": to} for x, y, to in room["doors"]]}
        | {"neighbours": sorted(to for *_, to in room["doors"])}
        for room in ROOMS
    ]
    ends = [{"type": "start", "x": start[0], "y": start[1]}, {"type": "exit", "x": 15, "y": 1}]
    data = {"tiles": list(map("".join, rows)), "entities": ends, "rooms": rooms}
    return Registry().kind("dungeon").from_json(data)


def figures(level):
    metrics = pcg.check(level, require="shop_rooms>=0").metrics
    return [metrics[name] for name in ("rooms", "shop_rooms", "loops", "dead_end_rooms")]


def finished(level):
    return level.kind.finish(level).rooms


SHOP_TO_ROOM_1 = [*((x, 7) for x in range(4, 9)), (8, 6), (8, 5), (8, 4)]


def test_a_dug_passage_is_a_link_with_doors():
    assert figures(dungeon()) == [4, 1, 0, 1] and finished(dungeon()) == dungeon().rooms
    level = dungeon(floor=SHOP_TO_ROOM_1)
    assert figures(level) == [4, 1, 1, 0]
    assert [(door.x, door.y, door.to) for door in finished(level)[3].doors] == [
        (2, 6, 0),
        (4, 7, 1),
    ]


def test_a_walled_up_passage_is_none_and_depths_follow():
    level = dungeon(floor=SHOP_TO_ROOM_1, wall=[(5, 2)])
    assert figures(level) == [4, 1, 0, 0]
    assert [room.neighbours for room in finished(level)] == [(3,), (2, 3), (1,), (0, 1)]
    assert [room.depth for room in finished(level)] == [0, 2, 3, 1]
    assert [room.depth for room in finished(dungeon(start=(8, 1)))] == [1, 0, 1, 2]


def test_a_fork_is_one_more_link_and_a_nook_is_none():
    assert figures(dungeon(floor=[(4, 7), *((5, y) for y in range(3, 8))]))[2] == 1
    assert finished(dungeon(floor=[(4, 7), (5, 7)])) == dungeon().rooms


def test_a_moved_door_is_listed_where_it_is():
    level = dungeon(floor=[(10, 1), (11, 1)], wall=[(10, 2)])
    assert (10, 1, 2) in [(door.x, door.y, door.to) for door in finished(level)[1].doors]


def test_a_room_that_is_filled_in_is_gone():
    level = dungeon(wall=[(x, y) for x in range(1, 4) for y in range(4, 9)])
    assert figures(level) == [3, 0, 0, 0]
    assert [room.neighbours for room in finished(level)] == [(1,), (0, 2), (1,)]


def candidates(generator, width):
    keys = {"seed": 1, "options": {"corridor_width": width}, "require": {"loops": 3}}
    generator = Resolver(pcg.Recipe(f"dungeon.{generator}", **keys)).setup(0).generator
    batch = generator.express(generator.genome.sample(200, stream(width)))
    levels = [batch.level(row) for row in np.flatnonzero(batch.flaws == 0)[:20]]
    assert len(levels) > 4
    return levels


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("generator", ["rooms", "cave", "tree", "templates"])
def test_a_generated_dungeon_keeps_exactly_its_rooms(generator, width):
    for level in candidates(generator, width):
        assert finished(dataclasses.replace(level)) == level.rooms


def links(rooms):
    return sum(len(room.doors) for room in rooms) // 2


def test_walling_up_a_door_takes_a_loop_or_cuts_the_floor_in_two():
    for level in candidates("rooms", 1)[:3]:
        loops = links(level.rooms) - len(level.rooms) + 1
        for door in (door for room in level.rooms for door in room.doors):
            rows = list(level.tiles)
            rows[door.y] = rows[door.y][: door.x] + "#" + rows[door.y][door.x + 1 :]
            walled = dataclasses.replace(level, tiles=tuple(rows))
            in_one_piece = ndimage.label(walled.walkable)[1] == 1
            measured = Checker().check(walled, thorough=False).metrics["loops"]
            assert measured == loops - in_one_piece
