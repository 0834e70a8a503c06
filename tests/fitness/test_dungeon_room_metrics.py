import itertools

import numpy as np
import pytest

import pcg
from pcg.core.registry import Registry
from pcg.grid import distance_field


def brute_force(level):
    rooms, covered = level.rooms, np.zeros_like(level.walkable)
    for x, y, width, height in (room.bounds for room in rooms):
        covered[y : y + height, x : x + width] = True
    void = ~covered & ~level.walkable
    side = next(
        side
        for side in itertools.count(1)
        if not np.lib.stride_tricks.sliding_window_view(void, (side, side)).all(axis=(2, 3)).any()
    )
    shut = level.walkable.copy()
    for lock in level.find("lock"):
        shut[lock.y, lock.x] = False
    stops = [level.start, level.exit, *(key.at for key in level.find("key"))]
    ends = [room for room in rooms if {"start", "exit"} & set(room.tags)]
    return {
        "rooms": len(rooms),
        "loops": sum(len(room.doors) for room in rooms) // 2 - len(rooms) + 1,
        "dead_end_rooms": sum(len(room.doors) == 1 and room not in ends for room in rooms),
        "largest_void": side - 1,
        "corridor_share": (level.walkable & ~covered).sum() / level.walkable.sum(),
        "room_variety": len({room.template for room in rooms}) / len(rooms),
        "exit_depth": ends[1].depth / max(room.depth for room in rooms),
        "smallest_zone": min((distance_field(shut, stop) >= 0).sum() for stop in stops),
        "key_distance": min(
            abs(key.x - other.x) + abs(key.y - other.y)
            for key in level.find("key")
            for other in level.find("lock") + level.find("start")
        ),
        "hall_rooms": sum("hall" in room.tags for room in rooms),
    }


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.templates"])
def test_room_metrics_agree_with_brute_force(generator):
    for level in pcg.generate(generator, seed=3, count=8, objectives={}, require="hall_rooms>=0"):
        expected = brute_force(level)
        assert {name: level.metrics[name] for name in expected} == pytest.approx(expected)


def test_a_level_without_rooms_has_no_room_metrics(tmp_path):
    (tmp_path / "map.txt").write_text("#######\n#S.k.E#\n#######\n")
    metrics = pcg.check(pcg.load(tmp_path / "map.txt")).metrics
    assert "rooms" in Registry().metrics(Registry().kind("dungeon"))
    assert not {"rooms", "loops", "dead_end_rooms", "largest_void"} & metrics.keys()
