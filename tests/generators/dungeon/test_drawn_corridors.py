"""Corridors between rooms that were drawn in an editor."""

import statistics

import pytest
from scipy import ndimage

import pcg
from support.drawn_rooms import tiled_rooms
from support.rooms import in_any_room

DOOR_WIDTH = 2
LOOPS = ["start - a - b - c - a", "b - d - e - c", "e - exit"]


def assert_has_own_walls(level, corridors, wall_height):
    """A corridor comes within a wall's reach of a room only straight outside one of its doors."""
    for room in level.rooms:
        left, top, width, height = room.bounds
        near = corridors.copy()
        for door in room.doors:
            rows, columns = slice(door.y, door.y + door.height), slice(door.x, door.x + door.width)
            if door.x == left:
                near[rows, :left] = False
            elif door.x + door.width == left + width:
                near[rows, left + width :] = False
            elif door.y == top:
                near[:top, columns] = False
            else:
                near[top + height :, columns] = False
        rows = slice(max(top - 1, 0), top + height + wall_height)
        assert not near[rows, max(left - 1, 0) : left + width + 1].any(), room


@pytest.mark.parametrize("wall_height", [1, 3])
@pytest.mark.parametrize(
    ("generator", "graph"),
    [("dungeon", ()), ("dungeon.templates", ()), ("dungeon", LOOPS)],
    ids=["free", "constructive", "graph"],
)
def test_corridors_are_short_and_have_their_own_walls_and_no_kink(
    tmp_path, generator, graph, wall_height
):
    tiled_rooms(tmp_path, face=wall_height - 1)
    options = {"templates": [str(tmp_path / "rooms")], "graph": graph}
    require = ["rooms=7", "loops>=1"]
    keys = {"size": (80, 70), "fights": False, "objectives": {}, "workers": 1}
    lengths, bent = [], 0
    for level in pcg.generate(generator, options=options, require=require, seed=1, count=8, **keys):
        corridors = level.walkable & (in_any_room(level) == 0)
        assert_has_own_walls(level, corridors, wall_height)
        labels, _ = ndimage.label(corridors)
        for number, box in enumerate(ndimage.find_objects(labels), 1):
            corridor = labels[box] == number
            lengths.append(corridor.sum() / DOOR_WIDTH)
            bent += not corridor.all()
            for way in corridor, corridor.T:
                if way[0].sum() == way[-1].sum() == DOOR_WIDTH:
                    sidestep = abs(way[0].argmax() - way[-1].argmax())
                    assert sidestep == 0 or sidestep > DOOR_WIDTH
    assert bent and statistics.median(lengths) <= 5
